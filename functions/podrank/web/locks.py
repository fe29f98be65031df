"""Waiting in turn, but not for ever."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from weakref import WeakValueDictionary

from podrank.web.errors import HttpError


class _Turn:
    def __init__(self) -> None:
        self.lock = Lock()


class Turns:
    """A lock for each name, kept only while someone holds it or waits for it."""

    def __init__(self, most_seconds: float) -> None:
        self._most_seconds = most_seconds
        self._guard = Lock()
        self._turns: WeakValueDictionary[str, _Turn] = WeakValueDictionary()

    @contextmanager
    def take(self, name: str = "") -> Iterator[None]:
        with self._guard:
            turn = self._turns.setdefault(name, _Turn())
        if not turn.lock.acquire(timeout=self._most_seconds):
            raise HttpError(503, "busy", "Podrank is busy just now. Try again in a minute.")
        try:
            yield
        finally:
            turn.lock.release()
