"""Entering games under `podrank serve`, into a file, with the round in another beside it."""

import time
from collections.abc import Callable
from hashlib import sha256
from threading import Lock

from dateutil import tz

from podrank.files.entered import EnteredFile
from podrank.reading.entered import EnteredTab
from podrank.reading.extraction.extract import check_seats
from podrank.reading.names import person_called
from podrank.reading.roster import check_player_count
from podrank.web.board import CurrentReport
from podrank.web.entry.ledger import Change, Ledger
from podrank.web.entry.rounds import stored_round
from podrank.web.entry.store import REFUSALS, LogState, NoEntryPage, Receipt

_GROUP_LENGTH = 16


class FileStore:
    def __init__(
        self,
        file: EnteredFile,
        current: Callable[[], CurrentReport],
        screen_token: str,
        scoreboard: str,
        now: Callable[[], float] = time.time,
    ) -> None:
        self._file, self._current, self._scoreboard = file, current, scoreboard
        self.screen_token, self.now = screen_token, now
        self.group = sha256(bytes(file.path.resolve())).hexdigest()[:_GROUP_LENGTH]
        self._lock = Lock()
        self._last: tuple[object, LogState] | None = None  # with what it was made from

    def look(self, in_background: bool = False) -> LogState:
        with self._lock:
            return self._state()

    recall = look

    def _state(self) -> LogState:
        """Every phone asks every few seconds, so the files are read again only when they have changed."""
        report, is_stale, _ = self._current()
        made_from = report, is_stale, self._file.version
        if not self._last or self._last[0] != made_from:
            entered, stored = EnteredTab(self._file.read()), stored_round(self._file.read_round())
            is_quiz, zone = report.log.is_quiz, tz.tzlocal()
            state = LogState(entered, stored, report, not is_stale, zone, self.now(), is_quiz, self._scoreboard)
            self._last = made_from, state
        return self._last[1]

    def commit(self, change: Change) -> Receipt:
        with self._lock:
            state = self._state()
            if state.is_quiz:
                raise NoEntryPage
            before = state.ledger(self.now())
            try:
                after = change(before)
            except REFUSALS as refusal:
                return Receipt(state, False, refusal)
            self._last = None
            if after.added:
                _check_room(state, after)
                self._file.append(before.entered.appendix(after.added))
            # The byes go first. If the round then fails and is sent again, they are not added twice.
            if after.stored_round and after.stored_round != before.stored_round:
                self._file.write_round(after.stored_round.as_text())
            return Receipt(self._state(), after is not before)


def _check_room(state: LogState, after: Ledger) -> None:
    """So that nothing is added that would put the log past its limits."""
    names = [str(line["Player"]) for line in after.added if "Player" in line]
    if names:
        newcomers = {person_called(name, after.names) for name in names if not state.regulars.known_as(name)}
        check_player_count(len(state.regulars.players) + len(newcomers))
        check_seats(state.last_rated.log.seats + len(names))
