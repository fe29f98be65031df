"""Everything that a log gives for a selection. Each part is worked out when it is first asked for."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from podrank.model.games import Attempt, Game, Occasion, Unrated
from podrank.model.problems import Refusal
from podrank.model.text import count
from podrank.rating import rivals
from podrank.rating.decks import Deck, rate_decks
from podrank.rating.methods import method_for
from podrank.rating.standings import Standing, Status
from podrank.rating.trend import LINES, Trend, trend_for
from podrank.reading.log import Log
from podrank.report.calendar import Night, nights_of, season_rule
from podrank.report.lazy import lazy
from podrank.report.privacy import public_log
from podrank.report.selection import EVERYTHING, Selection
from podrank.report.story import Story
from podrank.report.words import Topics

if TYPE_CHECKING:
    from podrank.rating.forecast.outlook import Outlook


class Season(NamedTuple):
    name: str
    games: int
    standings: list[Standing]


class Report(ABC):
    """Games and quiz ladders answer the same questions. Where one has nothing to say, its answer is empty.

    A report numbers its own games from 1.
    """

    unit: ClassVar[str]  # what one of its games is called
    has_tables: ClassVar[bool]  # whether players meet each other

    def __init__(self, log: Log, titled: Log | None = None) -> None:
        """`titled` is the same log before its titles were hidden. Only the forecast learns from it."""
        self.log, self.settings, self._titled = log, log.settings, titled or log
        self.selection = EVERYTHING
        self._whole: Self | None = None
        self._indexes: Sequence[int] = range(len(log.games) + len(log.attempts))  # of its games in the log

    # What each kind of log works out in its own way.

    @property
    @abstractmethod
    def method_name(self) -> str: ...

    @property
    @abstractmethod
    def history_length(self) -> int: ...

    @property
    @abstractmethod
    def formula(self) -> str:
        """How a row of the history gives its change."""

    @abstractmethod
    def entries(self, skip: int = 0) -> Iterator[Any]:
        """The rows of the history: one player's sum in one game, oldest first."""

    @abstractmethod
    def story(self, number: int, only: str | None = None) -> Story:
        """A game in words, with every player's sum, or `only` that one's."""

    @abstractmethod
    def _rules(self) -> Topics: ...

    @abstractmethod
    def _standings(self) -> list[Standing]: ...

    def _countries(self) -> list[Standing]:
        return []

    def yardsticks(self, player: Standing) -> list[Standing]:
        """Other ratings that this player's games move."""
        return []

    # Other reports on the same log.

    @property
    def whole(self) -> Self:
        """The report with nothing selected."""
        return self._whole or self

    def select(self, selection: Selection) -> Self:
        """Those games of the whole log, rated from scratch."""
        whole = self.whole
        if not selection:
            return whole
        selection = selection.spelled_as(whole.season_names, whole.titles)
        held = (selection.holds(occasion, whole.season_of(occasion)) for occasion in whole.occasions)
        return self._part(selection, [index for index, is_held in enumerate(held) if is_held])

    def by_season(self) -> Iterator[tuple[str, Self]]:
        return self._split(self.whole.season_of, lambda name: self.selection._replace(season=name))

    def by_title(self) -> Iterator[tuple[str, Self]]:
        return self._split(lambda occasion: occasion.title, lambda name: self.selection._replace(title=name))

    def _split(
        self, label_of: Callable[[Occasion], str], selection_of: Callable[[str], Selection]
    ) -> Iterator[tuple[str, Self]]:
        """A report for each label, in the order that they began. It takes one pass, however many there are."""
        groups = defaultdict(list)
        for index, occasion in zip(self._indexes, self.occasions, strict=True):
            groups[label_of(occasion)].append(index)
        return ((label, self._part(selection_of(label), indexes)) for label, indexes in groups.items() if label)

    def _part(self, selection: Selection, indexes: Sequence[int]) -> Self:
        part = type(self)(self.log, self._titled)
        part.selection, part._whole, part._indexes = selection, self.whole, indexes
        return part

    @property
    def public(self) -> "Report":
        """What a public link may show of this report."""
        return self._censored or self

    @lazy
    def _censored(self) -> "Report | None":
        log = public_log(self.log)
        return None if log is self.log else type(self)(log, self.log).select(self.selection)

    # What was played.

    @property
    def games(self) -> int:
        return len(self._indexes)

    @lazy
    def game_list(self) -> list[Game]:
        return self._own_games(self.log)

    @lazy
    def attempts(self) -> list[Attempt]:
        return [self.log.attempts[index] for index in self._indexes] if self.log.attempts else []

    def _own_games(self, log: Log) -> list[Game]:
        return [log.games[index] for index in self._indexes] if log.games else []

    @property
    def played(self) -> Sequence[Game | Attempt]:
        return self.game_list or self.attempts

    @lazy
    def occasions(self) -> list[Occasion]:
        return [game.occasion for game in self.played]

    @lazy
    def unrated(self) -> list[Unrated]:
        season_of = self.whole.season_of
        return [game for game in self.log.unrated if self.selection.holds(game.occasion, season_of(game.occasion))]

    @lazy
    def skipped(self) -> int:
        """Games that could not be rated. Their dates may be unknown, so every selection has them all."""
        return sum(problem.skipped for problem in self.log.problems)

    @lazy
    def titles(self) -> list[str]:
        """Most played first."""
        played = Counter(occasion.title for occasion in [*self.occasions, *(game.occasion for game in self.unrated)])
        return [title for title, _ in played.most_common() if title]

    @lazy
    def has_several_tabs(self) -> bool:
        return len({occasion.tab for occasion in self.whole.occasions}) > 1

    def require_tables(self) -> None:
        if not self.has_tables:
            raise Refusal("This log is a quiz ladder, which has no tables to forecast or seat.", "Use `podrank rate`.")

    # When it was played.

    @lazy
    def has_dates(self) -> bool:
        return any(occasion.day for occasion in self.occasions)

    @lazy
    def nights(self) -> list[Night]:
        return nights_of(self.occasions)

    @lazy
    def latest_night(self) -> Night | None:
        """A date after today is probably a slip, so it is passed over while there is any other night."""
        past = [night for night in self.nights if not night.day or night.day <= self.log.today]
        return (past or self.nights)[-1] if self.nights else None

    @property
    def _latest_day(self) -> date | None:
        """The day that inactivity is counted back from."""
        day = self.latest_night.day if self.latest_night else None
        return day if day and day <= self.log.today else None

    @lazy
    def season_of(self) -> Callable[[Occasion], str]:
        return season_rule(self.whole.occasions, self.settings)

    @lazy
    def season_names(self) -> list[str]:
        """In the order that they began."""
        return [name for name in dict.fromkeys(map(self.whole.season_of, self.occasions)) if name]

    @lazy
    def seasons(self) -> list[Season]:
        """Each rated as if it were the whole log. A lone season that nobody named would only repeat the standings."""
        is_named = any(occasion.season for occasion in self.occasions)
        if self.selection.season or (len(self.season_names) < 2 and not is_named):
            return []
        return [Season(name, season.games, season.standings) for name, season in self.by_season()]

    # How everyone stands.

    @lazy
    def standings(self) -> list[Standing]:
        return self._with_night_changes(self._standings())

    @lazy
    def countries(self) -> list[Standing]:
        return self._with_night_changes(self._countries())

    def _with_night_changes(self, standings: list[Standing]) -> list[Standing]:
        numbers = set(self.latest_night.numbers if self.latest_night else ())
        for standing in standings:
            standing.night_change = standing.change_over(numbers)
        return standings

    @lazy
    def players(self) -> dict[str, Standing]:
        """The standings by name, without the house."""
        return {standing.name: standing for standing in self.standings if standing.status is not Status.HOUSE}

    @lazy
    def trend(self) -> Trend:
        return self.trend_of(list(islice(self.players.values(), LINES)), range(1, self.games + 1))

    def trend_of(self, standings: Sequence[Standing], numbers: Sequence[int]) -> Trend:
        return trend_for(standings, numbers, [self.occasions[number - 1].day for number in numbers])

    @lazy
    def decks(self) -> list[Deck]:
        return rate_decks(self.game_list, method_for(self.settings), self.settings)

    @lazy
    def most_active(self) -> list[str]:
        return sorted(self.players, key=lambda name: (-self.players[name].games, name))[: rivals.MOST_ACTIVE]

    @lazy
    def head_to_head(self) -> Mapping[tuple[str, str], rivals.Rivalry]:
        return rivals.rivalries(self.game_list, set(self.most_active), set(self.most_active))

    @lazy
    def outlook(self) -> "Outlook | None":
        if not self.game_list or len(self.players) < 2:
            return None
        from podrank.rating.forecast.outlook import outlook

        return outlook(self._own_games(self._titled))

    @property
    def rules(self) -> Topics:
        """The method in plain words, with this group's settings."""
        settings, unit = self.settings, self.unit
        ranks = (
            f"With fewer than {count(settings.games_to_be_ranked, unit)} a player is provisional. With none in the "
            f"{count(settings.days_until_inactive, 'day')} before the latest {unit} they are inactive. Both are listed "
            "without a rank, unless that would leave fewer than two ranked."
        )
        return [*self._rules(), ("Ranks", ranks)]
