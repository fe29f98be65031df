"""Records, statuses and ranks: the same for players, decks and countries."""

from bisect import bisect_right
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum

from podrank.model.games import Country, Occasion
from podrank.model.settings import Settings
from podrank.model.text import fold

WIN, DRAW, LOSS = "W", "D", "L"
_EQUAL_TO_DECIMALS = 7


class Status(StrEnum):
    RANKED = "ranked"
    PROVISIONAL = "provisional"
    INACTIVE = "inactive"
    RETIRED = "retired"
    HOUSE = "house"


@dataclass(slots=True)
class Standing:
    name: str
    ratings: list[float]  # at the start, then after each game
    results: list[str] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)  # the numbers of their games
    zaps: int = 0
    expected_wins: float = 0.0
    last_played: datetime | None = None
    last_day: date | None = None
    status: Status = Status.RANKED
    rank: int | None = None
    night_change: float | None = None  # over the latest night, if they played in it
    country: Country | None = None
    country_rank: int | None = None
    mean_score: float | None = None  # in a quiz

    def add(self, rating: float, result: str, number: int, occasion: Occasion) -> None:
        self.ratings.append(rating)
        self.results.append(result)
        self.numbers.append(number)
        self.last_played = occasion.when or self.last_played
        self.last_day = occasion.day

    def change_over(self, numbers: Container[int]) -> float | None:
        """The net change in these games, or None for someone who played in none of them."""
        own = [index for index, number in enumerate(self.numbers) if number in numbers]
        return sum(self.ratings[index + 1] - self.ratings[index] for index in own) if own else None

    def games_by(self, number: int) -> int:
        """How many they had played once the game with this number was over."""
        return bisect_right(self.numbers, number)

    @property
    def rating(self) -> float:
        return self.ratings[-1]

    @property
    def last_change(self) -> float:
        return self.ratings[-1] - self.ratings[-2] if self.results else 0.0

    @property
    def peak(self) -> float:
        return max(self.ratings)

    @property
    def games(self) -> int:
        return len(self.results)

    @property
    def wins(self) -> int:
        return self.results.count(WIN)

    @property
    def draws(self) -> int:
        return self.results.count(DRAW)

    @property
    def win_share(self) -> float:
        return self.wins / self.games if self.results else 0.0

    @property
    def streak(self) -> str:
        """W3 is three wins in a row."""
        results = "".join(self.results)
        return results and f"{results[-1]}{len(results) - len(results.rstrip(results[-1]))}"


def ranked(
    standings: list[Standing],
    settings: Settings,
    latest: date | None,
    retired: Container[str] = (),
    provisional_order: Callable[[Standing], float] = lambda standing: 0,
    rated_games: Callable[[Standing], int] = lambda standing: standing.games,
) -> list[Standing]:
    """Give each a status and a rank, and sort them. Without the `latest` game's day, nobody is inactive."""
    for standing in standings:
        if standing.name in retired:
            standing.status = Status.RETIRED
        elif rated_games(standing) < max(1, settings.games_to_be_ranked):
            standing.status = Status.PROVISIONAL
        elif latest and standing.last_day and (latest - standing.last_day).days > settings.days_until_inactive:
            standing.status = Status.INACTIVE
    if sum(standing.status is Status.RANKED for standing in standings) < 2:
        for standing in standings:
            if rated_games(standing) and standing.name not in retired:
                standing.status = Status.RANKED

    def order(standing: Standing) -> tuple[int, float, float, str]:
        first = provisional_order(standing) if standing.status is Status.PROVISIONAL else 0
        return [*Status].index(standing.status), first, -_level(standing), fold(standing.name)

    standings = sorted(standings, key=order)
    with_ranks = [standing for standing in standings if standing.status is Status.RANKED]
    for standing, rank in zip(with_ranks, ranks(with_ranks), strict=True):
        standing.rank = rank
    return standings


def ranks(best_first: list[Standing]) -> list[int]:
    """Equal ratings share a rank."""
    first: dict[float, int] = {}
    return [first.setdefault(_level(standing), rank) for rank, standing in enumerate(best_first, 1)]


def _level(standing: Standing) -> float:
    return comparable(standing.rating)


def comparable(figure: float) -> float:
    """The figure without a float's noise, so that figures which are equal on paper tie."""
    return round(figure, _EQUAL_TO_DECIMALS)
