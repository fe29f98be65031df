"""What every route of the function shares: the keys, Google's quota, and each spreadsheet's turn."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import UTC, datetime

from flask import url_for

from podrank.sheets.client import Client
from podrank.sheets.errors import SheetsError
from podrank.sheets.reconcile import Outcome, Reconciler
from podrank.sheets.spreadsheet import Spreadsheet
from podrank.web.keys import Keys
from podrank.web.locks import Room, Turns
from podrank.web.logs import log
from podrank.web.published import Published
from podrank.web.quota import USUAL_CALLS_A_MINUTE, Quota, Urgency

_MOST_SECONDS_IN_LINE = 45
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
        self._turns, self._room = Turns(_MOST_SECONDS_IN_LINE, is_waiting_on_google=True), Room(_MOST_SECONDS_IN_LINE)
        self.published = Published(keys, self.spreadsheet, now)

    def spreadsheet(self, spreadsheet_id: str, urgency: Urgency) -> Spreadsheet:
        """For one run, whose calls wait for their turn inside the quota."""
        client = replace(self._client(), pace=self._quota.pace(spreadsheet_id, urgency))
        if urgency in (Urgency.VISIT, Urgency.AHEAD):
            client = replace(client, attempts=1, timeout=_VISITORS_TIMEOUT_SECONDS)
        return Spreadsheet(client, spreadsheet_id, lambda: datetime.fromtimestamp(self.now(), UTC), self._room.take)

    def turn(self, spreadsheet_id: str) -> AbstractContextManager[None]:
        """One writer at a time."""
        return self._turns.take(spreadsheet_id)

    def recalculate(self, spreadsheet_id: str, urgency: Urgency, script_version: int | None = None) -> Outcome:
        published = self.published
        untick: object = None

        def link(nonce: str) -> str:
            return url_for("scoreboard.home", token=self.keys.token(spreadsheet_id, nonce), _external=True)

        def note_an_untick() -> None:
            nonlocal untick
            published.withdraw(spreadsheet_id)
            untick = published.untick(spreadsheet_id)

        with self.turn(spreadsheet_id):
            untick = published.untick(spreadsheet_id)
            try:
                outcome = Reconciler(
                    self.spreadsheet(spreadsheet_id, urgency), link, bool(untick), note_an_untick, script_version
                ).run()
            except SheetsError as error:
                if error.is_shut_out:
                    published.shut_out(spreadsheet_id)
                raise
            published.refresh(spreadsheet_id, outcome, untick)
        if outcome.left_out:
            log("google refused", "WARNING", spreadsheet_id, requests=outcome.left_out)
        return outcome
