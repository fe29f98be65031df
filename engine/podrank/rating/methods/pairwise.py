"""Multiplayer Elo as every pair of sides, as a relative of Dylan Lott's scoreboard computes it."""

from collections.abc import Sequence
from dataclasses import dataclass

from podrank.rating.methods.base import Duel, Method, Sums, expectation, shares_for


@dataclass(frozen=True)
class Pairwise(Method):
    k: float = 40
    scale: float = 800

    name = "pairwise"
    meets_table = False
    rounds_rating = True
    rounding = "rounded to a whole number"

    def rate(self, ratings: Sequence[float], places: tuple[int, ...], sizes: tuple[int, ...]) -> Sums:
        shares = shares_for(sizes)
        # Each sum also meets the side itself, which is worth one half.
        rewards = [sum(_score(place, other) for other in places) - 0.5 for place in places]
        expected = [sum(expectation(rating, other, self.scale) for other in ratings) - 0.5 for rating in ratings]
        changes = [self.k * share * (got - due) for share, got, due in zip(shares, rewards, expected, strict=True)]
        return Sums(rewards, expected, shares, changes)

    def duels(self, ratings: Sequence[float], places: tuple[int, ...], sizes: tuple[int, ...]) -> list[list[Duel]]:
        def duel(side: int, rival: int) -> Duel:
            expected = expectation(ratings[side], ratings[rival], self.scale)
            return Duel((rival,), ratings[side], ratings[rival], _score(places[side], places[rival]), expected)

        sides = range(len(places))
        return [[duel(side, rival) for rival in sides if rival != side] for side in sides]

    def explain(self) -> list[tuple[str, str]]:
        return [
            ("The idea", "A game counts as a duel against each other side, all from the ratings before the game."),
            ("Reward", "The number of sides that you finished ahead of. A tie counts one half."),
            (
                "Expected",
                f"Your chances in those duels, added up. Each is 1 / (1 + 10^((rival − you) / {self.scale:g})).",
            ),
            ("Change", f"Change = {self.k:g} × (reward − expected), {self.rounding}."),
        ]


def _score(place: int, other: int) -> float:
    return (place < other) + (place == other) / 2
