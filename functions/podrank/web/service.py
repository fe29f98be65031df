"""What every route of the function shares: the keys, Google's quota, the cache, and each spreadsheet's turn."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime

from flask import url_for

from podrank.sheets.client import Client
from podrank.sheets.errors import SheetsError, disconnected
from podrank.sheets.reconcile import Recalculation, Reconciler
from podrank.sheets.spreadsheet import Snapshot, Spreadsheet
from podrank.web.cache import Cache, Cached
from podrank.web.ended_links import EndedLinks
from podrank.web.keys import Keys
from podrank.web.locks import MemoryBudget, NamedLocks
from podrank.web.logs import log
from podrank.web.quota import USUAL_CALLS_A_MINUTE, Pace, Quota, Urgency

_MOST_SECONDS_IN_LINE = 75  # longer than a run that has started may wait for the quota
_MOST_SECONDS_FOR_MEMORY = 45
_VISITORS_TIMEOUT_SECONDS = 12


class Service:
    def __init__(
        self,
        keys: Keys,
        client: Callable[[], Client],
        calls_a_minute: int = USUAL_CALLS_A_MINUTE,
        now: Callable[[], float] = time.time,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        """`client` is not called until a key, a link or an invite has been checked. `now` is in seconds since 1970."""
        self.keys, self.now, self._client = keys, now, client
        self._quota = Quota(calls_a_minute, now, sleep)
        self._turns = NamedLocks(_MOST_SECONDS_IN_LINE, is_waiting_on_google=True)
        self._memory = MemoryBudget(_MOST_SECONDS_FOR_MEMORY)
        self.ended = EndedLinks(now)
        self.cache = Cache(self.spreadsheet, self._public_address, self.ended, now)

    def _public_address(self, spreadsheet_id: str, nonce: str, is_absolute: bool = False) -> str:
        return url_for("scoreboard.home", token=self.keys.token(spreadsheet_id, nonce), _external=is_absolute)

    def end_public_link(self, spreadsheet_id: str) -> None:
        self.ended.end_public_link(spreadsheet_id)
        self.cache.amend(spreadsheet_id, Cached.without_public_link)

    def disconnect(self, spreadsheet_id: str) -> None:
        self.ended.disconnect(spreadsheet_id)
        self.ended.end_public_link(spreadsheet_id)
        self.cache.note_shut_out(spreadsheet_id, disconnected())

    def spreadsheet(self, spreadsheet_id: str, urgency: Urgency) -> Spreadsheet:
        """The spreadsheet for one run that only reads. Its calls wait for their turn inside the quota."""
        return self._paced(spreadsheet_id, urgency, self._quota.pace(spreadsheet_id, urgency))

    def _paced(self, spreadsheet_id: str, urgency: Urgency, pace: Pace) -> Spreadsheet:
        def before_each_call(is_write: bool) -> None:
            pace(is_write)
            if is_write and self.ended.is_disconnected(spreadsheet_id):
                raise disconnected()  # or a run under way could publish it again, before Google has unshared it

        client = replace(self._client(), pace=before_each_call)
        if urgency in (Urgency.VISIT, Urgency.AHEAD):
            client = replace(client, attempts=1, timeout=_VISITORS_TIMEOUT_SECONDS)
        return Spreadsheet(client, spreadsheet_id, lambda: datetime.fromtimestamp(self.now(), UTC), self._memory.take)

    @contextmanager
    def turn(
        self, spreadsheet_id: str, urgency: Urgency, is_needed: Callable[[], bool] = lambda: True
    ) -> Iterator[Spreadsheet]:
        """The spreadsheet for one run that writes. Writers take turns, and one that waits for quota lets others by."""
        pace = self._quota.pace(spreadsheet_id, urgency)
        with pace.holding(lambda: self._turns.take(spreadsheet_id), is_needed):
            yield self._paced(spreadsheet_id, urgency, pace)

    def recalculate(self, spreadsheet_id: str, urgency: Urgency, script_version: int | None = None) -> Recalculation:
        with self.turn(spreadsheet_id, urgency) as spreadsheet:
            try:
                return self.recalculate_in_turn(spreadsheet, script_version)
            except SheetsError as error:
                if error.code != "busy":
                    self.cache.expire(spreadsheet_id)  # the edit may have taken something off the public link
                raise

    def recalculate_in_turn(
        self, spreadsheet: Spreadsheet, script_version: int | None = None, just_read: Snapshot | None = None
    ) -> Recalculation:
        """Recalculates, and fills the cache. The caller has the spreadsheet's turn."""
        untick = self.ended.untick(spreadsheet.id)

        def link(nonce: str) -> str:
            return self._public_address(spreadsheet.id, nonce, is_absolute=True)

        def note_an_untick() -> None:
            nonlocal untick
            self.end_public_link(spreadsheet.id)
            untick = self.ended.untick(spreadsheet.id)

        try:
            outcome = Reconciler(spreadsheet, link, bool(untick), note_an_untick, script_version).run(just_read)
        except SheetsError as error:
            if error.is_shut_out:
                self.cache.note_shut_out(spreadsheet.id, error)
            raise
        self.cache.keep_recalculated(spreadsheet.id, outcome)
        self.ended.note_carried_out(spreadsheet.id, untick)
        if outcome.left_out:
            log("google refused", "WARNING", spreadsheet.id, requests=outcome.left_out)
        return outcome
