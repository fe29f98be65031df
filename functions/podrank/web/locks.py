"""Waiting in turn, but not for ever."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from weakref import WeakValueDictionary

from podrank.web.errors import HttpError

# Each request in line holds a thread, so a long line behind one hung spreadsheet must clear quickly.
_PLACES_IN_LINE = 8
A_MOMENT = 2  # seconds


class Busy(HttpError):
    def __init__(self) -> None:
        super().__init__(503, "busy", "Podrank is busy just now. Try again in a minute.")


class _Turn:
    def __init__(self) -> None:
        self.lock = Lock()
        self.in_line = 0


class Turns:
    """A lock for each name, kept only while someone holds it or waits for it."""

    def __init__(self, most_seconds: float, is_waiting_on_google: bool = False) -> None:
        self._most_seconds, self._may_hang = most_seconds, is_waiting_on_google
        self._guard = Lock()
        self._turns: WeakValueDictionary[str, _Turn] = WeakValueDictionary()

    @contextmanager
    def take(self, name: str = "", most_seconds: float | None = None) -> Iterator[None]:
        with self._guard:
            turn = self._turns.setdefault(name, _Turn())
            turn.in_line += 1
            is_long = self._may_hang and turn.in_line > _PLACES_IN_LINE
        is_mine = turn.lock.acquire(timeout=A_MOMENT if is_long else most_seconds or self._most_seconds)
        with self._guard:
            turn.in_line -= 1
        if not is_mine:
            raise Busy
        try:
            yield
        finally:
            turn.lock.release()
