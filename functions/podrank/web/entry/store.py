"""Where entered games are kept, as the entry page sees it."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, tzinfo
from typing import Protocol

from podrank.model.entered import EnteredRow
from podrank.model.lazy import lazy
from podrank.reading.entered import EnteredTab
from podrank.reading.extraction.reading import Reading
from podrank.report.base import Report
from podrank.report.regulars import Regulars
from podrank.report.report import rate


@dataclass(frozen=True)
class LogState:
    """A log and its entered games, as they were when they were read."""

    entered: EnteredTab
    last_rated: Report
    is_current: bool  # whether `last_rated` is. It is not while the log has a question, or a new game is unrated
    zone: tzinfo
    read_at: float  # in seconds since 1970
    is_quiz: bool = False
    scoreboard: str | None = None  # the scoreboard's address, if there is one
    awaits_rating: bool = False  # whether a game was entered, and no recalculation has put it in Standings

    def with_lines(self, lines: list[EnteredRow]) -> "LogState":
        return replace(self, entered=self.entered.with_lines(lines), is_current=False)

    def read_entered(self) -> Reading:
        log = self.last_rated.log
        return self.entered.read_alone(log.settings, log.roster, log.today)

    @lazy
    def times(self) -> dict[str, datetime | None]:
        """When each id was entered."""
        return self.entered.times(self.last_rated.settings, self.moment(self.read_at).date())

    @lazy
    def report(self) -> Report:
        """Every game that is known, as pages may show it. Its ratings are right only if `is_current`."""
        if self.is_current:
            return self.last_rated.masked
        log = self.last_rated.log
        typed = [game for game in log.played if not game.occasion.entered_as]
        entered = [game for _, game in self.read_entered().played]
        return rate(replace(log, played=[*typed, *entered], entered=self.times)).masked

    @lazy
    def regulars(self) -> Regulars:
        return Regulars(self.report.log)

    def moment(self, seconds: float) -> datetime:
        """A time in seconds since 1970, in the log's time zone."""
        return datetime.fromtimestamp(int(seconds), self.zone)


def age(entered: datetime | None, now: datetime) -> timedelta:
    """How long ago a game was entered. Where the clocks went back and its time could be either, the nearer counts."""
    if not entered:
        return timedelta.max
    readings = (entered.replace(tzinfo=now.tzinfo, fold=fold) for fold in (0, 1))
    return timedelta(seconds=min(abs(now.timestamp() - reading.timestamp()) for reading in readings))


class ReadAgain(Exception):
    """An append may or may not have landed, or it met another writer's."""


class Store(Protocol):
    """Serves one request. `recall` and `read` raise the usual 404 if its link has ended."""

    def now(self) -> float: ...

    def recall(self, in_background: bool = False) -> LogState:
        """The state to show. It may be a little old, and older still for a page that is updating `in_background`."""

    def turn(self) -> AbstractContextManager[object]:
        """The lock that is held from a `read` to its `append`."""

    def read(self) -> LogState: ...

    def append(self, state: LogState, lines: list[EnteredRow]) -> None:
        """Appends to the tab that the latest `read` saw. It sends once, and raises ReadAgain if in doubt."""

    def rate(self, state: LogState) -> LogState:
        """Brings the ratings up to date. If it cannot, the state that it gives is not current."""
