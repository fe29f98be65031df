"""Simulated time. Each actor is a thread, only one runs at a time, and the clock moves when all are asleep."""

import heapq
import threading
from collections.abc import Callable
from itertools import count


class Simulation:
    def __init__(self, now: float) -> None:
        self.now = now
        self._due: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()
        self._is_quiet = threading.Semaphore(0)
        self._failures: list[BaseException] = []

    def at(self, moment: float, work: Callable[[], object]) -> None:
        def act() -> None:
            try:
                work()
            except BaseException as failure:
                self._failures.append(failure)
            finally:
                self._is_quiet.release()

        heapq.heappush(
            self._due, (moment, next(self._order), lambda: threading.Thread(target=act, daemon=True).start())
        )

    def sleep(self, seconds: float) -> None:
        """For an actor to call."""
        alarm = threading.Event()
        heapq.heappush(self._due, (self.now + seconds, next(self._order), alarm.set))
        self._is_quiet.release()
        alarm.wait()

    def run(self) -> None:
        while self._due:
            self.now, _, wake = heapq.heappop(self._due)
            wake()
            self._is_quiet.acquire()
            if self._failures:
                raise self._failures[0]
