"""A share of the Sheets quota, handed out fairly."""

from collections import deque
from threading import Lock

_MINUTE = 60
_KEEP_PLACE_SECONDS = 90


class Allowance:
    """So many turns a minute. Whoever was refused one comes first next time, for as long as they keep asking."""

    def __init__(self, turns: int) -> None:
        self._turns = turns
        self._guard = Lock()
        self._taken: deque[float] = deque()
        self._waiting: dict[str, float] = {}  # in order of first refusal, with when each last asked

    def take(self, name: str, now: float) -> bool:
        with self._guard:
            while self._taken and now - self._taken[0] >= _MINUTE:
                self._taken.popleft()
            self._waiting = {other: at for other, at in self._waiting.items() if now - at < _KEEP_PLACE_SECONDS}
            self._waiting[name] = now
            if list(self._waiting).index(name) >= self._turns - len(self._taken):
                return False
            del self._waiting[name]
            self._taken.append(now)
            return True
