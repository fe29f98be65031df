"""Everything that a log gives for a selection. Each part is worked out when it is first asked for."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from podrank.model.lazy import lazy
from podrank.model.problems import Refusal
from podrank.model.settings import YEAR
from podrank.model.text import count
from podrank.rating import rivals
from podrank.rating.decks import Deck, rate_decks
from podrank.rating.methods import method_for
from podrank.rating.own_decks import OwnDeck, WinningDeck, own_decks, tabs_with_losing_decks, winning_decks
from podrank.rating.standings import Standing, Status
from podrank.rating.trend import LINES, Trend, trend_for
from podrank.report.scope import Scope
from podrank.report.story import Story
from podrank.report.words import Topics

if TYPE_CHECKING:
    from podrank.rating.forecast.outlook import Outlook


class Season(NamedTuple):
    name: str
    games: int
    standings: list[Standing]


class Move(NamedTuple):
    """What one game did for one player."""

    player: str
    result: str
    change: float


class Yardstick(NamedTuple):
    """Another rating that a player's own attempts have moved."""

    standing: Standing
    attempts: int
    change: float  # from those attempts alone


class Report(Scope, ABC):
    """Games and quiz ladders answer the same questions. Where one has nothing to say, its answer is empty."""

    unit: ClassVar[str]  # what one of its games is called
    has_tables: ClassVar[bool]  # whether players meet each other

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
    def story(self, number: int, only: str | None = None, with_means: bool = False) -> Story:
        """A game in words, with every player's sum, or `only` that one's.

        `with_means` also works out each team's mean and each table average from the ratings before the game.
        """

    @abstractmethod
    def moves(self, number: int) -> list[Move]:
        """What a game did for each of its players, except guests."""

    @abstractmethod
    def _rules(self) -> Topics: ...

    @abstractmethod
    def _standings(self) -> list[Standing]: ...

    def _countries(self) -> list[Standing]:
        return []

    def yardsticks(self, player: Standing) -> list[Yardstick]:
        """Other ratings that this player's games have moved."""
        return []

    def require_tables(self) -> None:
        if not self.has_tables:
            raise Refusal("This log is a quiz ladder, which has no tables to forecast or seat.", "Use `podrank rate`.")

    # How everyone stands.

    @lazy
    def seasons(self) -> list[Season]:
        """The seasons, each rated as if it were the whole log. A lone unnamed one would only repeat the standings."""
        is_named = self.whole.has_labelled_seasons or self.settings.seasons != YEAR
        if self.selection.season or (len(self.season_names) < 2 and not is_named):
            return []
        return [Season(name, season.games, season.standings) for name, season in self.by_season()]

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
        have_played = (player for player in self.players.values() if player.games)
        return self.trend_of(list(islice(have_played, LINES)), range(1, self.games + 1))

    def trend_of(self, standings: Sequence[Standing], numbers: Sequence[int]) -> Trend:
        return trend_for(standings, numbers, [self.occasions[number - 1].day for number in numbers])

    @lazy
    def _tabs_with_losing_decks(self) -> set[str]:
        return tabs_with_losing_decks(self._log_with_titles.games)

    @lazy
    def decks(self) -> list[Deck]:
        games = self._own_games(self._log_with_titles)
        return rate_decks(games, self._tabs_with_losing_decks, method_for(self.settings), self.settings)

    @lazy
    def own_decks(self) -> list[OwnDeck]:
        return own_decks(self._own_games(self._log_with_titles), self._tabs_with_losing_decks)

    def players_of(self, deck: str) -> list[OwnDeck]:
        """How each player and guest has done with a deck, most games first."""
        games = [
            game for game in self._own_games(self._log_with_titles) if any(seat.deck == deck for seat in game.seats)
        ]
        rows = [own for own in own_decks(games, self._tabs_with_losing_decks, with_guests=True) if own.deck == deck]
        return sorted(rows, key=lambda own: (-(own.games or 0), -own.wins))

    @lazy
    def winning_decks(self) -> list[WinningDeck]:
        """The decks that won, if some are known from their wins alone and so cannot be rated."""
        return winning_decks(self.game_list) if any(own.games is None for own in self.own_decks) else []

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

        return outlook(self._own_games(self._log_with_titles))

    @lazy
    def before_the_forecast(self) -> list[str]:
        """The players whose games are all older than those that the forecast learns from, as Standings orders them."""
        if not (self.outlook and self.outlook.is_cut):
            return []
        return [name for name in self.players if name not in self.outlook.grounds]

    @property
    def rules(self) -> Topics:
        """The method in plain words, with this group's settings."""
        settings, unit = self.settings, self.unit
        ranks = (
            f"With fewer than {count(settings.games_to_be_ranked, unit)} a player is provisional. With none in the "
            f"{count(settings.days_until_inactive, 'day')} before the latest {unit} they are inactive. Both are listed "
            "without a rank, unless that would leave fewer than two ranked. Within a season nobody is inactive."
        )
        topics = [*self._rules(), ("Ranks", ranks + (" Retired players have no rank." if self.retired else ""))]
        if self.featured is not self:
            others = "titles, decks, seats, the forecast" if self.has_tables else "countries"
            apart = f"The history, the records, {others} and the {unit} below are of all time."
            topics.append(("Seasons", f"Standings shows the latest season, rated from scratch. {apart}"))
        return topics
