"""Everything that a log gives. Each part is worked out when it is first asked for."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, Self

from podrank.model.cells import Book
from podrank.model.games import Attempt, Game
from podrank.model.problems import Refusal
from podrank.model.text import Spellings
from podrank.rating import rivals
from podrank.rating.decks import Deck, rate_decks
from podrank.rating.ladder import Ladders, Rules, Step, climb
from podrank.rating.methods import Method, method_for
from podrank.rating.replay import Entry, Played, entries_of, replay, tally
from podrank.rating.standings import Standing, Status, ranked, ranks
from podrank.rating.trend import LINES, Move, Trend, trend_for
from podrank.reading.countries import country_of
from podrank.reading.log import Log, read_log

if TYPE_CHECKING:
    from podrank.rating.forecast.outlook import Outlook


class Period(NamedTuple):
    """Both ends are included."""

    start: date | None = None
    end: date | None = None

    def holds(self, day: date | None) -> bool:
        return not any(self) or (day is not None and (self.start or day) <= day <= (self.end or day))


ALL_TIME = Period()


class Season(NamedTuple):
    name: str
    games: int
    standings: list[Standing]


class Report(ABC):
    unit = "game"

    def __init__(self, log: Log, period: Period, played: Sequence[Game | Attempt]) -> None:
        self.log, self.period, self.played = log, period, played
        self.settings = log.settings

    @property
    def games(self) -> int:
        return len(self.played)

    @property
    @abstractmethod
    def method_name(self) -> str: ...

    @property
    @abstractmethod
    def history_length(self) -> int: ...

    @abstractmethod
    def _standings(self) -> list[Standing]: ...

    @abstractmethod
    def _moves(self) -> Iterator[tuple[date | None, Iterable[Move]]]: ...

    @cached_property
    def standings(self) -> list[Standing]:
        return self._standings()

    @cached_property
    def players(self) -> dict[str, Standing]:
        """The standings by name, without the house."""
        return {standing.name: standing for standing in self.standings if standing.status is not Status.HOUSE}

    @cached_property
    def trend(self) -> Trend:
        return self.trend_of(list(islice(self.players, LINES)))

    def trend_of(self, players: Sequence[str]) -> Trend:
        return trend_for(players, self.games, self._moves())

    @cached_property
    def _latest_day(self) -> date | None:
        """A date after today is probably a slip, and must not make everyone else inactive."""
        days = (game.occasion.day for game in self.played)
        return max((day for day in days if day and day <= self.log.today), default=None)

    @cached_property
    def years(self) -> list[int]:
        return sorted({game.occasion.day.year for game in self.played if game.occasion.day})

    @cached_property
    def seasons(self) -> list[Season]:
        """In the order that they began, each rated as if it were the whole log."""
        named = self.settings.season_column or any(game.occasion.season for game in self.played)
        if not named and len(self.years) < 2:
            return []
        seasons = defaultdict(list)
        for game in self.played:
            day = game.occasion.day
            if name := game.occasion.season if named else str(day.year) if day else "":
                seasons[name].append(game)
        return [Season(name, len(games), self._only(games).standings) for name, games in seasons.items()]

    def _only(self, played: Sequence[Game | Attempt]) -> Self:
        return type(self)(self.log, self.period, played)


class GameReport(Report):
    @cached_property
    def method(self) -> Method:
        return method_for(self.settings)

    @property
    def method_name(self) -> str:
        return self.method.name

    @cached_property
    def game_list(self) -> list[Game]:
        return [game for game in self.played if isinstance(game, Game)]

    @cached_property
    def history(self) -> list[Played]:
        return replay(self.game_list, self.method, self.log.roster.starts)

    @property
    def history_length(self) -> int:
        return sum(len(game.seats) for game in self.game_list)

    def entries(self, skip: int = 0) -> Iterator[Entry]:
        for played in self.history:
            if skip < len(played.before):
                yield from islice(entries_of(played, self.method), max(skip, 0), None)
            skip -= len(played.before)

    def _standings(self) -> list[Standing]:
        return ranked(tally(self.history), self.settings, self._latest_day)

    def _moves(self) -> Iterator[tuple[date | None, Iterable[Move]]]:
        for _, game, before, after in self.history:
            yield game.occasion.day, zip([seat.player for seat in game.seats], before, after, strict=True)

    @cached_property
    def decks(self) -> list[Deck]:
        return rate_decks(self.game_list, self.method, self.settings)

    @cached_property
    def most_active(self) -> list[str]:
        return sorted(self.players, key=lambda name: (-self.players[name].games, name))[: rivals.MOST_ACTIVE]

    @cached_property
    def head_to_head(self) -> dict[tuple[str, str], rivals.Rivalry]:
        return rivals.rivalries(self.game_list, set(self.most_active), set(self.most_active))

    @cached_property
    def outlook(self) -> "Outlook | None":
        """The forecast is about now, so a period has none."""
        if any(self.period) or len(self.players) < 2:
            return None
        from podrank.rating.forecast.outlook import outlook

        return outlook(self.game_list)


class QuizReport(Report):
    unit = "attempt"

    @cached_property
    def rules(self) -> Rules:
        return Rules(**self.settings.tuning)

    @property
    def method_name(self) -> str:
        return "ladder"

    @cached_property
    def _ladders(self) -> Ladders:
        attempts = [attempt for attempt in self.played if isinstance(attempt, Attempt)]
        return climb(attempts, self.rules, self.settings, self.log.roster.starts)

    @property
    def steps(self) -> list[Step]:
        return self._ladders.steps

    @property
    def history_length(self) -> int:
        return self.games

    def _standings(self) -> list[Standing]:
        standings = self._ladders.players.standings(self.settings, self._latest_day)
        teams, compatriots = Spellings(self._ladders.countries.records), defaultdict(list)
        for standing in standings:
            if listed := self.log.roster.countries.get(standing.name):
                standing.country = country_of(teams[listed])
            if standing.country and standing.rank:
                compatriots[standing.country].append(standing)
        for players in compatriots.values():
            for standing, rank in zip(players, ranks(players), strict=True):
                standing.country_rank = rank
        return standings

    @cached_property
    def countries(self) -> list[Standing]:
        ladder = self._ladders.countries
        return ladder.standings(self.settings, self._latest_day) if ladder.records else []

    def _moves(self) -> Iterator[tuple[date | None, Iterable[Move]]]:
        for step in self.steps:
            yield step.attempt.occasion.day, [(step.attempt.player, step.player.before, step.player.after)]


AnyReport = GameReport | QuizReport


def rate(log: Log, period: Period = ALL_TIME) -> AnyReport:
    everything: list[Game | Attempt] = [*log.games, *log.attempts]
    played = [game for game in everything if period.holds(game.occasion.day)] if any(period) else everything
    return (QuizReport if log.is_quiz else GameReport)(log, period, played)


def rate_or_refuse(book: Book, today: date) -> AnyReport | Refusal:
    try:
        return rate(read_log(book, today))
    except Refusal as refusal:
        return refusal
