"""One recalculation: read, rate, and write what differs. The write's reply shows whether the input stood still."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise, zip_longest

from podrank.model.cells import EMPTY, Book, Cell, Tab
from podrank.model.problems import Refusal
from podrank.reading.finding.interview.question import Question
from podrank.reading.log import NeedsWhole
from podrank.report.base import Report
from podrank.sections import OUTPUTS, STANDINGS, standings
from podrank.sections.reading_tab import reading_table
from podrank.sheets import cosmetics, edits, grids, link, memory, script
from podrank.sheets.client import Json
from podrank.sheets.errors import SheetsError
from podrank.sheets.link import PublicLink
from podrank.sheets.plan import Plan
from podrank.sheets.spreadsheet import Snapshot, Spreadsheet
from podrank.sheets.structure import LINK_ID, Structure, stored

MOST_PASSES = 4
_NEW_PASS_WITHIN_SECONDS = 40  # the add-on is waiting, and calls again if need be
_REFUSALS_BEFORE_GOING_PLAIN = 2  # the first may be a race, even where Google's words do not show it

Spot = tuple[str, int, int]  # a tab, a row and a column


@dataclass(frozen=True)
class Recalculation:
    snapshot: Snapshot  # as it was read, before the write
    nonce: str | None  # of the public link, while there is one
    changed: bool = False
    settled: bool = False
    left_out: Sequence[str] = ()  # the kinds of cosmetic request that Google refused

    @property
    def result(self) -> Report | Refusal:
        return self.snapshot.result


@dataclass
class Reconciler:
    spreadsheet: Spreadsheet
    url_for: Callable[[str], str] | None = None  # makes a link from a nonce. Without it, the link is left alone
    unpublish: bool = False
    on_untick: Callable[[], None] = lambda: None  # called before anything that could fail
    script_version: int | None = None  # of the add-on, if that is who asked
    _changed: bool = field(default=False, init=False)
    _refusals: int = field(default=0, init=False)
    _left_out: list[str] = field(default_factory=list, init=False)
    _moved_before: set[Spot] = field(default_factory=set, init=False)

    def run(self, just_read: Snapshot | None = None) -> Recalculation:
        """A save has `just_read` the spreadsheet with our tabs, so its first pass needs no reads."""
        deadline, done = None, 0
        while True:
            done += 1
            in_hand, just_read = None if self.unpublish else just_read, None
            try:
                structure = in_hand.structure if in_hand else self.spreadsheet.structure()
                deadline = deadline or time.monotonic() + _NEW_PASS_WITHIN_SECONDS  # from its first read
                if self.unpublish:
                    structure, self.unpublish = self._revoke(structure), False
                opening = self.spreadsheet.kept(in_hand) if in_hand else self.spreadsheet.opened(structure, True)
                with opening as snapshot:
                    outcome = self._pass(snapshot)
                if outcome.settled or done == MOST_PASSES or time.monotonic() > deadline:
                    return outcome
                del snapshot, outcome  # or the next pass would hold two copies of the log
            except SheetsError as error:
                # Reading again shows whether a failed write landed, or what another run has just done.
                is_last = done == MOST_PASSES or not deadline or time.monotonic() > deadline
                if is_last or not (error.is_conflict or error.may_have_landed):
                    raise
                self._refusals += error.is_conflict and not (error.refused and error.refused.is_race)
                if self._refusals == _REFUSALS_BEFORE_GOING_PLAIN:
                    self._left_out.append(cosmetics.EVERY_KIND)
                self.spreadsheet.client.sleep(done if error.may_have_landed else 0)

    def _pass(self, snapshot: Snapshot) -> Recalculation:
        structure, result, publish = snapshot.structure, snapshot.result, snapshot.publish
        public, plan = self._link(structure, publish), Plan(structure, snapshot.held)
        if isinstance(result, Refusal):
            plan.refuse(standings.refused(result), public.text)
            if isinstance(result, Question):
                plan.ask(reading_table(result))
            # A stop changes nothing that is remembered, but what format 1 knew must outlive its status line.
            rated = snapshot.book.rated_last if structure.rated_last is None else None
        else:
            now = self.spreadsheet.clock().astimezone(structure.zone)
            tables = {output: output.build(result, True) for output in OUTPUTS}
            if table := tables[STANDINGS]:
                tables[STANDINGS] = script.with_notice(table, self.script_version, snapshot.held.get(STANDINGS, []))
            plan.show(tables, public.text, now)
            entered = structure.entered and structure.entered.title
            rated = tuple(reading.tab for reading in result.log.readings if reading.tab != entered)

        first = [*public.requests, *(memory.remember(structure, rated) if rated else [])]
        batches = plan.batches(first, last=list(map(edits.remove_metadata, structure.unrated_marks)))
        reply = self._send(batches, [*_watched(snapshot), *plan.ranges_to_check])
        # With nothing to write, the one read has shown input and output agreeing at the same moment.
        settled = reply is None or self._stood_still(snapshot, plan, public, reply)
        nonce = link.nonce_in(public.stored, self.spreadsheet.id)
        return Recalculation(snapshot, nonce, self._changed, settled, self._left_out)

    def _link(self, structure: Structure, publish: link.PublishSetting) -> PublicLink:
        if not self.url_for:
            return PublicLink(structure.link, None, [])
        if publish.is_ticked:
            return link.published(structure, self.spreadsheet.id, self.url_for)
        if publish.is_unticked and structure.link is not None:
            self.on_untick()
            structure = self._revoke(structure)
        return link.paused(structure, publish)

    def _revoke(self, structure: Structure) -> Structure:
        """In a write of its own, so that nothing else that goes wrong can keep a link alive."""
        if structure.link is not None:
            self.spreadsheet.write(link.REVOKE)
            self._changed = True
        return replace(structure, metadata=[item for item in structure.metadata if item.get("metadataId") != LINK_ID])

    def _send(self, batches: Iterator[list[Json]], ranges: Sequence[str]) -> Json | None:
        """Gives the last reply, or None if there was nothing to write."""
        replies = [self._send_one(batch, () if more else ranges) for batch, more in pairwise(chain(batches, [[]]))]
        return next((reply for reply in reversed(replies) if reply is not None), None)

    def _send_one(self, batch: list[Json], ranges: Sequence[str]) -> Json | None:
        for kind in self._left_out:
            batch = cosmetics.without(batch, kind)
        while batch:
            try:
                reply = self.spreadsheet.write(batch, ranges, with_formulas=bool(self._moved_before))
            except SheetsError as error:
                if not error.refused or not cosmetics.can_do_without(error.refused, batch):
                    raise
                self._left_out.append(error.refused.kind)
                batch = cosmetics.without(batch, error.refused.kind)
            else:
                self._changed = True
                return reply
        return None

    def _stood_still(self, before: Snapshot, plan: Plan, public: PublicLink, reply: Json) -> bool:
        found = grids.grids_in(reply)
        is_same_link = stored(reply.get("developerMetadata", []), LINK_ID) == public.stored
        if not (found and is_same_link and plan.has_landed(found)):
            return False
        after = before.with_cells(found)
        moved = set(_differences(before.book, after.book))
        if not moved or _meaning(after) == _meaning(before):
            return True
        # Formulas that move with every write are volatile or look at our tabs, and no further pass would catch up.
        have_moved_twice, self._moved_before = moved <= self._moved_before, moved
        return have_moved_twice and moved <= set(_filled(before.with_cells(grids.formulas_in(reply)).book))


def _watched(snapshot: Snapshot) -> list[str]:
    """The ranges to read back after the write. Once a log has been found, the users' other tabs are left out."""
    is_lost = isinstance(snapshot.result, Refusal)
    read = (sheet for sheet in snapshot.structure.theirs if snapshot.book.tab(sheet.title))
    return [snapshot.range_of(sheet) for sheet in read if is_lost or sheet.id in snapshot.whole]


def _differences(before: Book, after: Book) -> Iterator[Spot]:
    for old, new in zip(before.tabs, after.tabs, strict=True):
        if old != new:
            olds, news = ({row.number: row.cells for row in tab.rows} for tab in (old, new))
            for number in olds.keys() | news.keys():
                pairs = zip_longest(olds.get(number, ()), news.get(number, ()), fillvalue=EMPTY)
                differing = (at for at, (a, b) in enumerate(pairs) if a != b and not _only_looks_different(old, a, b))
                yield from ((old.name, number, column) for column in differing)


def _only_looks_different(tab: Tab, one: Cell, other: Cell) -> bool:
    """A save rates its rows before Google has shown their numbers and dates, in the spreadsheet's own way."""
    return tab.is_entered and one.number is not None and one.number == other.number


def _filled(book: Book) -> Iterator[Spot]:
    for tab in book.tabs:
        yield from ((tab.name, row.number, at) for row in tab.rows for at, cell in enumerate(row.cells) if cell.text)


def _meaning(snapshot: Snapshot) -> object:
    """Equal for two snapshots that differ only in cells which are not read, such as a NOW() beside the header."""
    try:
        result = snapshot.result
    except NeedsWhole:
        return None
    said = (
        str(result)
        if isinstance(result, Refusal)
        else (result.log.played, result.log.problems, result.settings, result.log.roster, result.log.adjustments)
    )
    return said, snapshot.publish
