"""The report behind a scoreboard request. Visitors' replays run one at a time, and periods are remembered."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cachetools import LRUCache

from podrank.model import limits
from podrank.report.report import AnyReport, Period, rate
from podrank.web.locks import Turns

_MOST_SECONDS_IN_LINE = 30
_LEAST_WEIGHT = 2_000


class Edition(NamedTuple):
    report: AnyReport
    stale: bool = False


def weight_of(report: AnyReport | None) -> int:
    """Caches are bounded by the seats that they keep in memory."""
    return _LEAST_WEIGHT + (report.log.seats if report else 0)


class Boards:
    def __init__(self, edition_for: Callable[[str], Edition]) -> None:
        self._edition_for = edition_for
        self._turns = Turns(_MOST_SECONDS_IN_LINE)
        # A report keeps its log alive, so no other log can take that id while the entry is here.
        self._periods: LRUCache[tuple[int, Period], AnyReport] = LRUCache(2 * limits.SEATS, weight_of)

    @contextmanager
    def open(self, token: str, period_of: Callable[[], Period]) -> Iterator[tuple[Edition, AnyReport]]:
        """The whole log's edition and the period's report. Reports are lazy, so the turn lasts while they are used."""
        edition = self._edition_for(token)
        period, log = period_of(), edition.report.log
        with self._turns.take():
            if not any(period):
                yield edition, edition.report
                return
            if (id(log), period) not in self._periods:
                self._periods[id(log), period] = rate(log, period)
            yield edition, self._periods[id(log), period]
