"""Which spreadsheets are public, and their latest ratings, with few Sheets calls however many people look."""

import hmac
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from threading import Lock

from cachetools import LRUCache

from podrank.model import limits
from podrank.model.problems import Refusal
from podrank.model.settings import wants_publishing
from podrank.report.base import Report
from podrank.report.report import rate_or_refuse
from podrank.sheets.client import Client
from podrank.sheets.errors import SheetsError
from podrank.sheets.link import nonce_in
from podrank.sheets.spreadsheet import Spreadsheet
from podrank.web.allowance import Allowance
from podrank.web.board import Edition, weight_of
from podrank.web.errors import HttpError, not_found
from podrank.web.keys import Keys
from podrank.web.locks import Turns
from podrank.web.logs import log

FRESH_SECONDS = 60
OLD_SECONDS = 600  # how long the last good ratings outlive a failure
_OLD_SECONDS_WHEN_BUSY = 180
# Three reads each, which leaves 36 of Google's 60 reads a minute to recalculations.
LOADS_A_MINUTE = 8
_MOST_SECONDS_IN_LINE = 40
_TIMEOUT_SECONDS = 12


@dataclass(frozen=True)
class _Entry:
    checked: float  # when Google was last asked
    nonce: str | None = None
    report: Report | None = None
    loaded: float = 0  # when the report was last known to be right
    known: bool = True  # false until Google has answered once, so there is no nonce to check


class Published:
    def __init__(self, keys: Keys, client: Callable[[], Client], clock: Callable[[], float] = time.monotonic) -> None:
        self._keys, self._client, self._clock = keys, client, clock
        self._guard = Lock()
        self._entries: LRUCache[str, _Entry] = LRUCache(2 * limits.SEATS, lambda entry: weight_of(entry.report))
        self._allowance = Allowance(LOADS_A_MINUTE)
        self._turns = Turns(_MOST_SECONDS_IN_LINE)
        self._reading = Turns(_MOST_SECONDS_IN_LINE)

    def edition(self, token: str) -> Edition:
        spreadsheet_id, nonce = self._keys.open(token) or ("", "")
        if not spreadsheet_id:
            raise not_found()
        with self._turns.take(spreadsheet_id):
            entry = self._get(spreadsheet_id)
            if not entry or self._clock() - entry.checked >= FRESH_SECONDS:
                entry = self._reload(spreadsheet_id, entry)
        if entry.known and not hmac.compare_digest(entry.nonce or "", nonce):
            raise not_found()
        age = self._clock() - entry.loaded
        if not entry.report or age >= OLD_SECONDS:
            raise HttpError(503, "unavailable", "These ratings cannot be shown just now. Try again in a minute.")
        return Edition(entry.report, stale=entry.loaded < entry.checked)

    def refresh(self, spreadsheet_id: str, nonce: str | None, result: Report | Refusal) -> None:
        self._put(spreadsheet_id, self._entry(self._clock(), nonce, result, self._get(spreadsheet_id)))

    def withdraw(self, spreadsheet_id: str) -> None:
        self._put(spreadsheet_id, _Entry(self._clock()))

    def _get(self, spreadsheet_id: str) -> _Entry | None:
        with self._guard:
            return self._entries.get(spreadsheet_id)

    def _put(self, spreadsheet_id: str, entry: _Entry) -> None:
        with self._guard:
            self._entries[spreadsheet_id] = entry

    @staticmethod
    def _entry(now: float, nonce: str | None, result: Report | Refusal | None, last: _Entry | None) -> _Entry:
        if nonce and result and not isinstance(result, Refusal):
            return _Entry(now, nonce, result, now)
        return replace(last, checked=now) if nonce and last and last.nonce == nonce else _Entry(now, nonce)

    def _reload(self, spreadsheet_id: str, last: _Entry | None) -> _Entry:
        now = self._clock()
        # Without an answer from Google, a link that was refused stays refused and one that worked grows old.
        unanswered = replace(last, checked=now) if last else _Entry(now, known=False)
        if not self._allowance.take(spreadsheet_id, now):
            # Google is well, so an unshared or unticked sheet must not linger for long just because we are busy.
            return unanswered if now - unanswered.loaded < _OLD_SECONDS_WHEN_BUSY else replace(unanswered, report=None)
        try:
            entry = self._entry(now, *self._load(spreadsheet_id), last)
        except SheetsError as error:
            log("load failed", "WARNING", spreadsheet_id, code=error.code, google_status=error.google_status)
            entry = unanswered if error.is_passing or error.is_conflict else _Entry(now)
        with self._guard:
            # A recalculation or an untick that came during the load knows better.
            current = self._entries.get(spreadsheet_id)
            if current is not None and current is not last:
                return current
            self._entries[spreadsheet_id] = entry
        return entry

    def _load(self, spreadsheet_id: str) -> tuple[str | None, Report | Refusal | None]:
        spreadsheet = Spreadsheet(replace(self._client(), attempts=1, timeout=_TIMEOUT_SECONDS), spreadsheet_id)
        structure = spreadsheet.structure()
        nonce = nonce_in(structure.link, spreadsheet_id)
        if not nonce:
            return None, None
        with self._reading.take():
            book, _ = spreadsheet.cells(structure, structure.theirs)
            if not wants_publishing(book):
                return None, None
            return nonce, rate_or_refuse(book, datetime.now(structure.zone).date())
