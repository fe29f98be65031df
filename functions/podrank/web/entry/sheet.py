"""Entering games on the function, into a Google Sheet."""

from contextlib import suppress
from hashlib import sha256

from podrank.sheets.errors import SheetsError, unavailable
from podrank.web.cache import OLD_SECONDS, RETRY_SECONDS, Cached
from podrank.web.entry.batch import Batch, PendingChange, WaitingChanges
from podrank.web.entry.ledger import Change
from podrank.web.entry.links import ScreenLink
from podrank.web.entry.sheet_rating import ended, rated, state_in
from podrank.web.entry.store import LogState, Receipt
from podrank.web.locks import Busy
from podrank.web.quota import Urgency
from podrank.web.service import Service

_GROUP_LENGTH = 16


class SheetStore:
    def __init__(self, service: Service, waiting: WaitingChanges, link: ScreenLink) -> None:
        """An entry link gives its screen's, which has all that is needed to tell whether both have ended."""
        self._service, self._waiting, self._cache = service, waiting, service.cache
        self._id, self._mark, self.now = link.spreadsheet_id, link.mark, service.now
        self.group = sha256(f"group:{self._id}".encode()).hexdigest()[:_GROUP_LENGTH]
        self.screen_token = link.token(service.keys)

    def look(self, in_background: bool = False) -> LogState:
        return state_in(self._cached(in_background, seconds_while_unrated=None)[0])

    def recall(self, in_background: bool = False) -> LogState:
        """If Standings lacks an entered game, it recalculates too, about once a minute until that works."""
        cached, was_read_now = self._cached(in_background, seconds_while_unrated=RETRY_SECONDS)
        state = state_in(cached)
        if state.awaits_rating and was_read_now and not cached.error:
            with suppress(SheetsError, Busy), self._service.turn(self._id, Urgency.ROUTINE) as spreadsheet:
                return rated(self._service, spreadsheet) or state
        return state

    def _cached(self, in_background: bool, seconds_while_unrated: float | None) -> tuple[Cached, bool]:
        def seconds_fresh(cached: Cached) -> float:
            if self._mark not in cached.entry_marks:
                return 0  # the link may be newer than the cache
            if cached.awaits_rating and seconds_while_unrated:
                return seconds_while_unrated
            return OLD_SECONDS if in_background and not cached.error else cached.seconds_fresh

        cached, was_read_now = self._cache.recall(self._id, seconds_fresh)
        has_this_link = self._mark in cached.entry_marks
        if not has_this_link and (not cached.error or cached.error.is_shut_out):
            raise ended(self._service, self._mark, cached.error)
        if not has_this_link or not self._cache.is_recent(cached.read_at):
            raise cached.error.bare_copy() if cached.error else unavailable()
        return cached, was_read_now

    def commit(self, change: Change) -> Receipt:
        """Whoever gets the spreadsheet's turn makes the changes of all who are waiting for it."""
        own = PendingChange(change, self._mark)
        with (
            self._waiting.holding(self._id, own) as line,
            self._service.turn(self._id, Urgency.SAVING, is_needed=lambda: own.outcome is None) as spreadsheet,
        ):
            outcome = own.outcome or Batch(self._service, spreadsheet, line).run(own)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome
