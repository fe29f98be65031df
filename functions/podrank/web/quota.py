"""Google's quota of Sheets calls, which all of a deployment's spreadsheets share. They are served in turn."""

from collections import deque
from collections.abc import Callable
from enum import Enum
from itertools import count
from threading import Lock
from typing import NamedTuple

from podrank.sheets.errors import busy

USUAL_CALLS_A_MINUTE = 60
_WINDOW_SECONDS = 62  # a call reaches Google a little after it is counted here
_SECONDS_BETWEEN_LOOKS = 0.25
_READS_A_RUN = 2
# A spreadsheet that has had this much of the minute may fill only the hourly checks' share, whatever it is doing.
_NOISY_SHARE = 0.4
# The line holds about what one minute can serve. Any more would only hold threads until their patience ran out.
_LINE_SHARE = 0.8


class Urgency(Enum):
    """Most urgent first. Each may fill only its share of the quota, which leaves room for those above it."""

    SAVING = 1.0, 70
    EDIT = 0.9, 70
    VISIT = 0.8, 10
    ROUTINE = 0.7, 10
    AHEAD = 0.5, 0  # of a visit that will come

    def __init__(self, share: float, patience: float) -> None:
        self.share, self.patience = share, patience  # the second is in seconds


class Ticket(NamedTuple):
    """Lower goes first."""

    rank: int  # of its urgency
    arrival: int
    spreadsheet_id: str


class _Window:
    def __init__(self, calls: int) -> None:
        self._calls, self._guard = calls, Lock()
        self._made: deque[tuple[float, str]] = deque()  # when, and for which spreadsheet
        self._waiting: set[Ticket] = set()

    def try_to_take(self, ticket: Ticket, calls: int, urgency: Urgency, now: float) -> bool:
        """If it fails, the ticket keeps its place until `leave`."""
        with self._guard:
            while self._made and now - self._made[0][0] >= _WINDOW_SECONDS:
                self._made.popleft()
            self._waiting.add(ticket)
            ahead, room = sum(other < ticket for other in self._waiting), urgency.share * self._calls
            wanted = len(self._made) + calls + ahead * _READS_A_RUN
            if wanted > Urgency.ROUTINE.share * self._calls and self._is_noisy(ticket.spreadsheet_id):
                room = 0
            if wanted <= max(calls, room):
                self._made.extend([(now, ticket.spreadsheet_id)] * calls)
                return True
            if ahead * _READS_A_RUN >= _LINE_SHARE * self._calls:
                raise busy()
            return False

    def _is_noisy(self, spreadsheet_id: str) -> bool:
        return sum(whose == spreadsheet_id for _, whose in self._made) >= _NOISY_SHARE * self._calls

    def leave(self, ticket: Ticket) -> None:
        with self._guard:
            self._waiting.discard(ticket)


class Quota:
    def __init__(self, calls_a_minute: int, clock: Callable[[], float], sleep: Callable[[float], None]) -> None:
        self._clock, self._sleep = clock, sleep
        self._reads, self._writes = _Window(calls_a_minute), _Window(calls_a_minute)
        self._arrivals = count()

    def pace(self, spreadsheet_id: str, urgency: Urgency) -> Callable[[bool], None]:
        """For one run's calls. Its usual reads are taken together, so that no run is left waiting half way."""
        ticket, reads = Ticket([*Urgency].index(urgency), next(self._arrivals), spreadsheet_id), 0

        def before_a_call(is_write: bool) -> None:
            nonlocal reads
            if is_write:
                self._wait(self._writes, ticket, urgency, 1)
                return
            if reads == 0 or reads >= _READS_A_RUN:
                self._wait(self._reads, ticket, urgency, 1 if reads else _READS_A_RUN)
            reads += 1

        return before_a_call

    def _wait(self, window: _Window, ticket: Ticket, urgency: Urgency, calls: int) -> None:
        deadline = self._clock() + urgency.patience
        try:
            while not window.try_to_take(ticket, calls, urgency, self._clock()):
                if self._clock() >= deadline:
                    raise busy()
                self._sleep(_SECONDS_BETWEEN_LOOKS)
        finally:
            window.leave(ticket)
