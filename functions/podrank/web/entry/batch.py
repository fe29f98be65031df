"""Saving to a Google Sheet: two reads, one write of all the changes that are waiting, and one of the ratings.

The log is read once, as it will be after the changes. Nothing is written again without reading the spreadsheet first.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from threading import Lock
from weakref import WeakValueDictionary

from podrank.model.problems import OverLimit, Refusal
from podrank.sheets.client import Json
from podrank.sheets.entered import with_lines, with_round
from podrank.sheets.errors import SheetsError
from podrank.sheets.spreadsheet import Snapshot, Spreadsheet
from podrank.web.cache import Cached
from podrank.web.entry.ledger import Change
from podrank.web.entry.links import MARK_KEY
from podrank.web.entry.sheet_rating import ended, rated, state_in
from podrank.web.entry.sheet_state import is_quiz, ledger_in
from podrank.web.entry.store import REFUSALS, LogState, NoEntryPage, Receipt
from podrank.web.errors import HttpError
from podrank.web.logs import log
from podrank.web.service import Service

_MOST_WRITES = 3
_SECONDS_FOR_A_WRITE_TO_LAND = 1


@dataclass(eq=False)
class PendingChange:
    change: Change
    mark: str  # of the link that it came through
    was_written: bool = False  # by this request, though perhaps without an answer
    outcome: Receipt | Exception | None = None


class WaitingChanges:
    """For each spreadsheet, the changes that wait for its turn."""

    def __init__(self) -> None:
        self._guard = Lock()
        self._lines: WeakValueDictionary[str, deque[PendingChange]] = WeakValueDictionary()

    @contextmanager
    def holding(self, spreadsheet_id: str, pending: PendingChange) -> Iterator[deque[PendingChange]]:
        with self._guard:
            line = self._lines.setdefault(spreadsheet_id, deque())
        line.append(pending)
        try:
            yield line
        finally:
            with suppress(ValueError):  # a batch has taken it
                line.remove(pending)


@dataclass
class _Decision:
    """What the changes come to, for the spreadsheet as it was read."""

    before: Snapshot
    requests: list[Json]
    makers: list[PendingChange]  # those that change something
    refusals: dict[PendingChange, Exception]


class Batch:
    """One turn at a spreadsheet."""

    _decision: _Decision  # from the latest read

    def __init__(self, service: Service, spreadsheet: Spreadsheet, line: deque[PendingChange]) -> None:
        self._service, self._cache, self._spreadsheet, self._line = service, service.cache, spreadsheet, line
        self._id = spreadsheet.id
        self._taken: list[PendingChange] = []

    def run(self, own: PendingChange) -> Receipt | Exception:
        """Gives an outcome to each change that it takes from the line. It takes none unless its reads succeed."""
        try:
            state = self._rate(self._write(own.mark))
        except Exception as error:
            for pending in self._taken:
                pending.outcome = error
            raise
        for pending in self._taken:
            pending.outcome = Receipt(state, pending.was_written, self._decision.refusals.get(pending))
        return own.outcome or _unconfirmed()

    def _write(self, mark: str) -> Snapshot:
        """Gives the spreadsheet as it is with the changes."""
        snapshot, writes = self._read(mark), 0
        while self._decision.requests:
            if writes == _MOST_WRITES:
                raise _unconfirmed()
            writes += 1
            for pending in self._decision.makers:
                pending.was_written = True
            try:
                self._spreadsheet.write(self._decision.requests)
            except SheetsError as error:
                if not (error.may_have_landed or error.is_conflict):
                    raise
                log("append unconfirmed", "WARNING", self._id, code=error.code, google_status=error.google_status)
                self._spreadsheet.client.sleep(_SECONDS_FOR_A_WRITE_TO_LAND if error.may_have_landed else 0)
                snapshot = self._read_again(mark)
            else:
                log("appended", "INFO", self._id, changes=len(self._decision.makers))
                break
        return snapshot

    def _read_again(self, mark: str) -> Snapshot:
        """Reads after a write that was not confirmed. If that fails too, the write may still have landed."""
        try:
            return self._read(mark)
        except (SheetsError, HttpError, Refusal):
            raise _unconfirmed() from None

    def _read(self, mark: str) -> Snapshot:
        try:
            structure = self._spreadsheet.structure()
            if mark not in (marks := tuple(structure.values_of(MARK_KEY))):
                self._cache.amend(self._id, lambda cached: replace(cached, entry_marks=marks))
                raise ended(self._service, mark)
            with self._spreadsheet.opened(structure, with_ours=True, amended=self._with_changes) as snapshot:
                return self._checked(snapshot)
        except SheetsError as error:
            if not error.is_shut_out:
                raise
            self._cache.note_shut_out(self._id, error)
            raise ended(self._service, mark, error) from None

    def _with_changes(self, before: Snapshot) -> Snapshot:
        first = ledger = ledger_in(before, self._service.now())
        with suppress(IndexError):  # the line is empty
            while True:
                self._taken.append(self._line.popleft())
        makers, refusals = [], dict[PendingChange, Exception]()
        for pending in self._taken:
            try:
                if pending.mark not in before.structure.values_of(MARK_KEY):
                    raise ended(self._service, pending.mark)
                if (changed := pending.change(ledger)) is not ledger:
                    makers.append(pending)
                    ledger = changed
            except REFUSALS as refusal:
                refusals[pending] = refusal
        after, requests = before, list[Json]()
        if ledger.added:
            after, requests = with_lines(after, first.entered.appendix(ledger.added), ledger.entered.tab)
        if ledger.stored_round and ledger.stored_round != first.stored_round:
            after, more = with_round(after, ledger.stored_round.as_text())
            requests += more
        self._decision = _Decision(before, requests, makers, refusals)
        return after

    def _checked(self, after: Snapshot) -> Snapshot:
        """What only the whole log can show."""
        if is_quiz(after, self._cache.entry_state(self._id)):
            raise NoEntryPage
        if isinstance(after.result, OverLimit) and not isinstance(self._decision.before.result, OverLimit):
            raise after.result
        return after

    def _rate(self, snapshot: Snapshot) -> LogState:
        """Even with nothing to write, since an earlier try may have ended between its two writes."""
        if all(pending in self._decision.refusals for pending in self._taken):
            return state_in(self._cache.keep_read(self._id, snapshot))
        state = state_in(self._cache.keep_read(self._id, snapshot, is_being_rated=True))
        if latest := rated(self._service, self._spreadsheet, snapshot):
            return latest
        if not snapshot.structure.unrated_marks:
            return state
        self._cache.amend(self._id, Cached.awaiting_a_rating)
        return state.awaiting_a_rating()


def _unconfirmed() -> HttpError:
    return HttpError(503, "unconfirmed", "Google Sheets did not confirm it. Try again in a minute.")
