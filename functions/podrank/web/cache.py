"""What each spreadsheet's links show, so that any number of visitors cost few Sheets calls.

Every read fills it, whether it was made for a visit, a save or a recalculation.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from podrank.model import limits
from podrank.model.problems import Refusal
from podrank.report.base import Report
from podrank.report.privacy import PrivacyChoices, privacy_choices
from podrank.sheets.errors import SheetsError, unavailable
from podrank.sheets.link import nonce_in
from podrank.sheets.reconcile import Recalculation
from podrank.sheets.spreadsheet import Snapshot, Spreadsheet
from podrank.web.board import weight_of
from podrank.web.ended_links import EndedLinks
from podrank.web.entry.links import MARK_KEY
from podrank.web.entry.sheet_state import state_of
from podrank.web.entry.store import LogState
from podrank.web.locks import A_MOMENT, Busy, NamedLocks
from podrank.web.logs import log
from podrank.web.quota import Urgency

FRESH_SECONDS = 180  # every edit and save fills the cache, so only other changes wait this long
RETRY_SECONDS = 60  # while something is wrong
OLD_SECONDS = 600  # nothing older is shown, even while Google is failing
# More spreadsheets than this cannot all be read in the minute that they fall due, so they start early.
_MANY, _EARLY_SECONDS = 15, 120
_MOST_SECONDS_IN_LINE = 40
_CACHED_SEATS = 4 * limits.SEATS


class EnteredTabFault(NamedTuple):
    """Why the Entered games tab cannot be read. The exception itself would keep its whole run in memory."""

    code: str
    message: str


@dataclass(frozen=True)
class Cached:
    """One spreadsheet. Times are in seconds since 1970."""

    asked_at: float  # when Google was last asked
    read_at: float = -inf  # when it last answered
    error: SheetsError | None = None  # why it did not answer, the last time
    needs_fix: bool = False  # the log could not be rated

    nonce: str | None = None  # of the public link
    is_paused: bool = False
    report: Report | None = None  # the last good ratings, while there is a public link
    rated_at: float = -inf
    privacy: PrivacyChoices | None = None  # under which they were rated

    entry_marks: tuple[str, ...] = ()  # of the entry links
    state: LogState | EnteredTabFault | None = None  # while there is an entry link

    @property
    def was_read(self) -> bool:
        return self.read_at > -inf

    @property
    def awaits_rating(self) -> bool:
        return isinstance(self.state, LogState) and self.state.awaits_rating

    @property
    def seconds_fresh(self) -> float:
        return RETRY_SECONDS if self.error or self.needs_fix else FRESH_SECONDS

    def without_public_link(self) -> "Cached":
        state = replace(self.state, scoreboard=None) if isinstance(self.state, LogState) else self.state
        return replace(self, nonce=None, report=None, state=state)

    def awaiting_a_rating(self) -> "Cached":
        return replace(self, state=self.state.awaiting_a_rating()) if isinstance(self.state, LogState) else self

    @property
    def weight(self) -> int:
        entry_report = self.state.last_rated if isinstance(self.state, LogState) else None
        return weight_of(self.report) + (weight_of(entry_report) if entry_report is not self.report else 0)


class Cache:
    def __init__(
        self,
        spreadsheet: Callable[[str, Urgency], Spreadsheet],
        public_path: Callable[[str, str], str],
        ended: EndedLinks,
        clock: Callable[[], float],
    ) -> None:
        """`public_path` takes a spreadsheet's id and a nonce."""
        self._spreadsheet, self._public_path, self._ended, self._clock = spreadsheet, public_path, ended, clock
        self._guard = Lock()
        self._all: LRUCache[str, Cached] = LRUCache(_CACHED_SEATS, lambda cached: cached.weight)
        self._readers = NamedLocks(_MOST_SECONDS_IN_LINE, is_waiting_on_google=True)

    def is_recent(self, moment: float) -> bool:
        return self._clock() - moment < OLD_SECONDS

    def recall(self, spreadsheet_id: str, seconds_fresh: Callable[[Cached], float]) -> tuple[Cached, bool]:
        """Reads the spreadsheet again if that is due, once for all who wait. Also says whether this call read it."""
        last = self._get(spreadsheet_id)
        if last and not self._urgency(last, seconds_fresh(last)):
            return last, False
        try:
            with self._readers.take(spreadsheet_id, A_MOMENT if last and self.is_recent(last.read_at) else None):
                last = self._get(spreadsheet_id)
                if not last:
                    return self._read_again(spreadsheet_id, None, Urgency.VISIT), True
                if urgency := self._urgency(last, seconds_fresh(last)):
                    return self._read_again(spreadsheet_id, last, urgency), True
                return last, False
        except Busy:
            if not last:
                raise
            return replace(last, error=unavailable()), False  # another visitor's read is slow

    def keep_read(self, spreadsheet_id: str, snapshot: Snapshot, is_being_rated: bool = False) -> Cached:
        """Stores what a save has read and added, in place of anything that a visitor has."""
        cached = self._as_read(spreadsheet_id, snapshot, is_being_rated)
        return self._keep(
            spreadsheet_id, cached.without_public_link() if self._ended.untick(spreadsheet_id) else cached
        )

    def entry_state(self, spreadsheet_id: str) -> LogState | None:
        """What the entry page was last told, however old."""
        cached = self._get(spreadsheet_id)
        return cached.state if cached and isinstance(cached.state, LogState) else None

    def keep_recalculated(self, spreadsheet_id: str, run: Recalculation) -> None:
        """Stores what a recalculation has left, whose write may have made or ended the public link."""
        self._keep(spreadsheet_id, self._from_snapshot(spreadsheet_id, run.snapshot, run.nonce, awaits_rating=False))

    def _keep(self, spreadsheet_id: str, cached: Cached) -> Cached:
        with self._guard:
            self._all[spreadsheet_id] = cached
        return cached

    def amend(self, spreadsheet_id: str, change: Callable[[Cached], Cached]) -> None:
        with self._guard:
            if last := self._all.get(spreadsheet_id):
                self._all[spreadsheet_id] = change(last)

    def expire(self, spreadsheet_id: str) -> None:
        self.amend(spreadsheet_id, lambda last: replace(last, asked_at=-inf))

    def note_shut_out(self, spreadsheet_id: str, error: SheetsError) -> Cached:
        """The links of a spreadsheet that was unshared must not work again when it is shared again."""
        with self._guard:
            last = self._all.get(spreadsheet_id)
            self._all[spreadsheet_id] = cached = Cached(self._clock(), self._clock(), error.bare_copy())
        if last and error.code == "not_shared":
            self._ended.note_unshared(last.entry_marks)
            if last.nonce:
                self._ended.end_public_link(spreadsheet_id)
        return cached

    def _get(self, spreadsheet_id: str) -> Cached | None:
        with self._guard:
            return self._all.get(spreadsheet_id)

    def _urgency(self, cached: Cached, seconds_fresh: float) -> Urgency | None:
        """How urgent it is to read the spreadsheet again, or None if what is cached is fresh."""
        age = self._clock() - cached.asked_at
        if age >= seconds_fresh:
            return Urgency.VISIT
        if age < _EARLY_SECONDS or seconds_fresh > FRESH_SECONDS:
            return None
        with self._guard:
            are_many = sum(bool(each.report) for each in self._all.values()) > _MANY
        return Urgency.AHEAD if are_many else None

    def _read_again(self, spreadsheet_id: str, last: Cached | None, urgency: Urgency) -> Cached:
        try:
            cached = self._read(self._spreadsheet(spreadsheet_id, urgency))
        except SheetsError as error:
            last = self._get(spreadsheet_id)  # a save or a recalculation may have had better luck meanwhile
            unanswered = last or Cached(self._clock())
            if error.code == "busy":  # Google was not asked, so the next visitor may try
                return unanswered if urgency is Urgency.AHEAD else replace(unanswered, error=error)
            log("load failed", "WARNING", spreadsheet_id, code=error.code, google_status=error.google_status)
            if error.is_shut_out:
                return self.note_shut_out(spreadsheet_id, error)
            cached = replace(unanswered, asked_at=self._clock(), error=error.bare_copy())
        with self._guard:
            newer = self._all.get(spreadsheet_id)
            if newer is None or newer is last:
                self._all[spreadsheet_id] = cached
                return cached
        # What was stored during the read stays. The visitor still gets what they read, unless the public link changed.
        return newer if newer.nonce != cached.nonce else cached

    def _read(self, spreadsheet: Spreadsheet) -> Cached:
        structure = spreadsheet.structure()
        if not nonce_in(structure.link, spreadsheet.id) and not structure.values_of(MARK_KEY):
            return Cached(self._clock(), self._clock())
        return self._as_read(spreadsheet.id, spreadsheet.snapshot(structure))

    def _as_read(self, spreadsheet_id: str, snapshot: Snapshot, is_being_rated: bool = False) -> Cached:
        nonce = nonce_in(snapshot.structure.link, spreadsheet_id)
        awaits_rating = bool(snapshot.structure.unrated_marks) and not is_being_rated
        return self._from_snapshot(spreadsheet_id, snapshot, nonce, awaits_rating)

    def _from_snapshot(self, spreadsheet_id: str, snapshot: Snapshot, nonce: str | None, awaits_rating: bool) -> Cached:
        now, result, publish = self._clock(), snapshot.result, snapshot.publish
        last = self._get(spreadsheet_id) or Cached(now)
        nonce = None if publish.is_unticked else nonce
        marks = tuple(snapshot.structure.values_of(MARK_KEY))
        needs_fix = isinstance(result, Refusal)
        cached = Cached(now, now, needs_fix=needs_fix, nonce=nonce, is_paused=not publish.is_ticked, entry_marks=marks)

        scoreboard = None
        if nonce and publish.is_ticked:
            scoreboard, privacy = self._public_path(spreadsheet_id, nonce), privacy_choices(snapshot.book)
            if not isinstance(result, Refusal):
                cached = replace(cached, report=result, rated_at=now, privacy=privacy)
            elif (last.nonce, last.privacy) == (nonce, privacy):  # or they may show what the group has hidden since
                cached = replace(cached, report=last.report, rated_at=last.rated_at, privacy=privacy)
        if not marks:
            return cached
        try:
            earlier = self.entry_state(spreadsheet_id)
            return replace(cached, state=state_of(snapshot, earlier, now, scoreboard, awaits_rating))
        except Refusal as fault:
            return replace(cached, state=EnteredTabFault(fault.code, str(fault)))
