"""One recalculation: read, rate, write what differs, then check that the input has not moved."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from podrank.model.cells import Book
from podrank.model.problems import Refusal
from podrank.model.settings import wants_publishing
from podrank.model.tabs import PLAYERS_TAB, SETTINGS_TAB, USUAL_LOG_TABS
from podrank.model.text import fold
from podrank.reading.questions.question import Question
from podrank.report.base import Report
from podrank.report.report import rate_or_refuse
from podrank.sections import OUTPUTS, standings
from podrank.sections.reading_tab import reading_table
from podrank.sheets import link, memory
from podrank.sheets.errors import SheetsError
from podrank.sheets.link import Link
from podrank.sheets.plan import Plan
from podrank.sheets.spreadsheet import Spreadsheet
from podrank.sheets.structure import Sheet, Structure

MOST_PASSES = 4
_NEW_PASS_WITHIN_SECONDS = 40  # the add-on is waiting, and calls again if need be


@dataclass(frozen=True)
class Outcome:
    result: Report | Refusal
    nonce: str | None  # of the public link, while there is one
    changed: bool = False
    settled: bool = False


@dataclass
class Reconciler:
    spreadsheet: Spreadsheet
    url_for: Callable[[str], str] | None = None  # from a nonce; without it, the nonce and the link are left alone
    unpublish: bool = False
    clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    _passes_left: int = field(default=MOST_PASSES, init=False)
    _changed: bool = field(default=False, init=False)

    def run(self) -> Outcome:
        deadline = time.monotonic() + _NEW_PASS_WITHIN_SECONDS

        def is_last() -> bool:
            return not self._passes_left or time.monotonic() > deadline

        while True:
            self._passes_left -= 1
            try:
                outcome = self._pass(is_first=self._passes_left == MOST_PASSES - 1)
            except SheetsError as error:
                # Reading again shows whether a failed write landed, or what another run has just done.
                if not (error.is_conflict or error.may_have_landed) or is_last():
                    raise
                self.spreadsheet.client.sleep(MOST_PASSES - self._passes_left if error.may_have_landed else 0)
                continue
            if outcome.settled or is_last():
                return outcome

    def _pass(self, is_first: bool) -> Outcome:
        spreadsheet = self.spreadsheet
        structure = spreadsheet.structure()
        if self.unpublish:
            structure = self._revoke(structure)
            self.unpublish = False
        now = self.clock().astimezone(structure.zone)
        book, held = spreadsheet.cells(structure, structure.theirs, list(structure.ours.values()))
        plan, result = Plan(structure, dict(zip(structure.ours, held, strict=True))), rate_or_refuse(book, now.date())

        public = Link(structure.link, None, [])
        if self.url_for and wants_publishing(book):
            public = link.published(structure.link, spreadsheet.id, self.url_for)
        elif self.url_for:
            public = Link(self._revoke(structure).link, "", [])

        if isinstance(result, Refusal):
            plan.refuse(standings.refused(result), public.text)
            if isinstance(result, Question):
                plan.ask(reading_table(result))
        else:
            plan.show({output: output.build(result, True) for output in OUTPUTS}, public.text, now)
        # A stop changes nothing that is remembered, but what format 1 knew must outlive its status line.
        migrated = book.rated_last if structure.rated_last is None else None
        rated = migrated if isinstance(result, Refusal) else [each.tab for each in result.log.readings]
        wrote = False
        for batch in plan.batches([*public.requests, *(memory.remember(structure, rated) if rated else [])]):
            spreadsheet.write(batch)
            wrote = self._changed = True
        del plan, held  # the check reads the log again, and needs the room

        # A later pass that finds nothing to write is the check. That also settles a log with RAND() in it.
        settled = not (wrote or is_first) or self._unmoved(structure, book, result, public.stored)
        return Outcome(result, link.nonce_in(public.stored, spreadsheet.id), self._changed, settled)

    def _revoke(self, structure: Structure) -> Structure:
        """In a write of its own, so that nothing else that goes wrong can keep a link alive."""
        if structure.link is not None:
            self.spreadsheet.write([link.REVOKE])
            self._changed = True
        return replace(structure, link=None)

    def _unmoved(self, before: Structure, book: Book, result: Report | Refusal, stored_link: str | None) -> bool:
        """Other tabs are left out where a log was found: a dashboard that quotes Standings moves with every write."""
        watched = before.theirs
        if not isinstance(result, Refusal):
            names = {
                fold(name)
                for name in (*(each.tab for each in result.log.readings), *USUAL_LOG_TABS, PLAYERS_TAB, SETTINGS_TAB)
            }
            watched = [sheet for sheet in watched if fold(sheet.title) in names]
        try:
            after = self.spreadsheet.structure()
            if after.link != stored_link or _names(after.theirs) != _names(before.theirs):
                return False
            again, _ = self.spreadsheet.cells(before, watched)
        except SheetsError as error:
            if error.is_passing:
                self._passes_left = 0  # the retries are spent, and the write has landed: answer "not settled"
            elif not error.is_conflict:
                raise
            return False
        return all(tab == book.tab(tab.name) for tab in again.tabs)


def _names(sheets: list[Sheet]) -> dict[int, str]:
    return {sheet.id: sheet.title for sheet in sheets}
