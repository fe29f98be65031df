"""Google's quota of Sheets calls, which all of a deployment's spreadsheets share. They are served in turn."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from itertools import count
from threading import Lock

from podrank.sheets.errors import busy

USUAL_CALLS_A_MINUTE = 60
_WINDOW_SECONDS = 62  # a call reaches Google a little after it is counted here
_SECONDS_BETWEEN_LOOKS = 0.25
_READS_A_RUN = 2


class Urgency(Enum):
    """Most urgent first. Each may fill only its share of the quota, which leaves room for those above it."""

    SAVING = 1.0, 70
    EDIT = 0.9, 70
    VISIT = 0.8, 10
    ROUTINE = 0.7, 10
    AHEAD = 0.5, 0  # of a visit that will come

    def __init__(self, share: float, patience: float) -> None:
        self.share, self.patience = share, patience  # the second is in seconds


Ticket = tuple[int, int]  # lower goes first


class _Window:
    def __init__(self, calls: int) -> None:
        self._calls, self._guard = calls, Lock()
        self._made: deque[float] = deque()
        self._waiting: set[Ticket] = set()

    def try_to_take(self, ticket: Ticket, calls: int, share: float, now: float) -> bool:
        """If it fails, the ticket keeps its place until `leave`."""
        with self._guard:
            while self._made and now - self._made[0] >= _WINDOW_SECONDS:
                self._made.popleft()
            self._waiting.add(ticket)
            ahead = sum(other < ticket for other in self._waiting)
            if len(self._made) + calls + ahead * _READS_A_RUN > max(calls, share * self._calls):
                return False
            self._made.extend([now] * calls)
            return True

    def leave(self, ticket: Ticket) -> None:
        with self._guard:
            self._waiting.discard(ticket)


class Quota:
    def __init__(self, calls_a_minute: int, clock: Callable[[], float], sleep: Callable[[float], None]) -> None:
        self.calls_a_minute, self._clock, self._sleep = calls_a_minute, clock, sleep
        self._reads, self._writes = _Window(calls_a_minute), _Window(calls_a_minute)
        self._arrivals = count()

    def pace(self, urgency: Urgency) -> "Pace":
        return Pace(self, urgency, ([*Urgency].index(urgency), next(self._arrivals)))

    def wait_for(self, ticket: Ticket, urgency: Urgency, calls: int, is_write: bool) -> None:
        window, deadline = self._writes if is_write else self._reads, self._clock() + urgency.patience
        try:
            while not window.try_to_take(ticket, calls, urgency.share, self._clock()):
                if self._clock() >= deadline:
                    raise busy()
                self._sleep(_SECONDS_BETWEEN_LOOKS)
        finally:
            window.leave(ticket)


@dataclass
class Pace:
    """One run's calls. Its usual reads are taken together, so that no run is left waiting half way."""

    quota: Quota
    urgency: Urgency
    ticket: Ticket
    reads_left: int | None = None

    def __call__(self, is_write: bool) -> None:
        if not is_write and self.reads_left is None:
            self.quota.wait_for(self.ticket, self.urgency, _READS_A_RUN, is_write)
            self.reads_left = _READS_A_RUN
        if not is_write and self.reads_left:
            self.reads_left -= 1
        else:
            self.quota.wait_for(self.ticket, self.urgency, 1, is_write)
