"""The shape of every rating method, and the rules that they share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import copysign, floor, trunc
from typing import ClassVar, NamedTuple

_REWARDS = (1.0, 0.5, 0.25, 0.12, 0.05)
# Odds beyond 10^15 to 1 are certainty in a float, and far beyond it they overflow.
MAX_EXPONENT = 15.0
# Beyond these is a float's noise. A share of 5/3 can leave a whole change a hair short, which must not cost a point.
_TRUE_DECIMALS = 9


class Sums(NamedTuple):
    """One game's sums, with a value for each side. A member's change is K x share x (reward - expected)."""

    rewards: Sequence[float]
    expected: Sequence[float]
    shares: Sequence[float]
    changes: Sequence[float]
    adjustment: float | None = None


class Duel(NamedTuple):
    """One comparison in a side's sum. It is worth K x (reward - expected)."""

    rivals: tuple[int, ...]  # the sides that it meets; none where it meets the table's average
    rating: float
    rival_rating: float
    reward: float
    expected: float
    adjustment: float = 0.0  # added to the rival's rating


@dataclass(frozen=True)
class Method(ABC):
    k: float = 32
    scale: float = 400
    start: float = 1500.0

    name: ClassVar[str]
    meets_table: ClassVar[bool] = True  # a side meets the table's average, rather than other sides one by one
    # Where the method makes whole numbers.
    cuts_duels: ClassVar[bool] = False
    cuts_change: ClassVar[bool] = False
    rounds_rating: ClassVar[bool] = False
    floors_average: ClassVar[bool] = False
    rounding: ClassVar[str] = ""  # in words, where it happens once

    @abstractmethod
    def rate(self, ratings: Sequence[float], places: tuple[int, ...], sizes: tuple[int, ...]) -> Sums:
        """Rate one game from its sides' ratings, best place first."""

    @abstractmethod
    def explain(self) -> list[tuple[str, str]]:
        """The method in plain words, as topics and their text."""

    def duels(self, ratings: Sequence[float], places: tuple[int, ...], sizes: tuple[int, ...]) -> list[list[Duel]]:
        """What each side's change is made of, for those who want to redo the sum."""
        sums = self.rate(ratings, places, sizes)
        sides = zip(ratings, self.table_averages(ratings), sums.rewards, sums.expected, strict=True)
        return [[Duel((), *figures, round(sums.adjustment or 0.0, _TRUE_DECIMALS))] for figures in sides]

    def points(self, duel: Duel) -> float:
        exact = self.k * (duel.reward - duel.expected)
        return cut(exact) if self.cuts_duels else exact

    def after(self, before: float, change: float) -> float:
        rating = before + (cut(change) if self.cuts_change else change)
        return nearest_whole(rating) if self.rounds_rating else rating

    def averaged(self, ratings: Sequence[float], side: int) -> list[float]:
        """The ratings that make up a side's table average."""
        return [rating for other, rating in enumerate(ratings) if other != side]

    def table_averages(self, ratings: Sequence[float]) -> list[float]:
        """What each side is up against."""
        total = sum(ratings)
        return [(total - rating) / (len(ratings) - 1) for rating in ratings]

    def win_chances(self, ratings: Sequence[float]) -> list[float]:
        best = max(ratings)
        strengths = [odds(rating - best, self.scale) for rating in ratings]
        total = sum(strengths)
        return [strength / total for strength in strengths]


def cut(points: float) -> int:
    """Drops the fraction, which rounds toward zero."""
    return trunc(round(points, _TRUE_DECIMALS))


def nearest_whole(rating: float) -> float:
    """Halves go away from zero."""
    return copysign(floor(abs(rating) + 0.5), rating)


def odds(lead: float, scale: float) -> float:
    return float(10.0 ** max(-MAX_EXPONENT, min(MAX_EXPONENT, lead / scale)))


def expectation(rating: float, rival: float, scale: float) -> float:
    """Elo's expected score."""
    return 1 / (1 + odds(rival - rating, scale))


@lru_cache(maxsize=1024)
def rewards_for(places: tuple[int, ...]) -> tuple[float, ...]:
    """Tied sides share the mean reward of the places that they cover."""
    curve = list(_REWARDS[: len(places) - 1])
    while len(curve) < len(places) - 1:
        curve.append(curve[-1] / 2)
    curve.append(0.0)
    return tuple(sum(curve[place - 1 : place - 1 + places.count(place)]) / places.count(place) for place in places)


@lru_cache(maxsize=1024)
def shares_for(sizes: tuple[int, ...]) -> tuple[float, ...]:
    """What each member gets of a side's change, so that uneven teams trade equal totals."""
    return tuple(sum(sizes) / len(sizes) / size for size in sizes)


def explain_rewards() -> tuple[str, str]:
    curve = ", ".join(f"{reward:g}" for reward in _REWARDS)
    return "Reward", (
        f"From first place down, the rewards are {curve}, and then half of the one before. But last place always "
        "earns 0. Tied sides share the rewards of the places that they cover."
    )
