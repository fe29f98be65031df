"""The shape of every rating method, and the rules that they share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple

_REWARDS = (1.0, 0.5, 0.25, 0.12, 0.05)
# Odds beyond 10^15 to 1 are certainty in a float, and far beyond it they overflow.
MAX_EXPONENT = 15.0


class Outcome(NamedTuple):
    """One game's sums, with a value for each side. A member's change is K x share x (reward - expected)."""

    rewards: Sequence[float]
    expected: Sequence[float]
    shares: Sequence[float]
    changes: Sequence[float]
    adjustment: float | None = None


@dataclass(frozen=True)
class Method(ABC):
    k: float = 32
    scale: float = 400
    start: float = 1500.0

    name: ClassVar[str]
    rounding: ClassVar[str] = ""  # how a change becomes a whole number, if it does

    @abstractmethod
    def rate(self, ratings: Sequence[float], places: tuple[int, ...], sizes: tuple[int, ...]) -> Outcome:
        """Rate one game from its sides' ratings, best place first."""

    @abstractmethod
    def explain(self) -> list[tuple[str, str]]:
        """The method in plain words, as topics and their text."""

    def after(self, before: float, change: float) -> float:
        return before + change

    def table_averages(self, ratings: Sequence[float]) -> list[float]:
        """What each side is up against."""
        total = sum(ratings)
        return [(total - rating) / (len(ratings) - 1) for rating in ratings]

    def win_chances(self, ratings: Sequence[float]) -> list[float]:
        best = max(ratings)
        strengths = [odds(rating - best, self.scale) for rating in ratings]
        total = sum(strengths)
        return [strength / total for strength in strengths]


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
