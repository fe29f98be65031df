"""Multiplayer Elo as every pair of sides, as a relative of Dylan Lott's scoreboard computes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import copysign, floor

from podrank.rating.methods.base import Method, Outcome, expectation, shares_for


@dataclass(frozen=True)
class Pairwise(Method):
    k: float = 40
    scale: float = 800

    name = "pairwise"
    rounding = "rounded to a whole number"

    def rate(self, ratings: Sequence[float], places: tuple[int, ...], sizes: tuple[int, ...]) -> Outcome:
        shares = shares_for(sizes)
        # Each sum also meets the side itself, which is worth one half.
        rewards = [sum((place < other) + (place == other) / 2 for other in places) - 0.5 for place in places]
        expected = [sum(expectation(rating, other, self.scale) for other in ratings) - 0.5 for rating in ratings]
        changes = [self.k * share * (got - due) for share, got, due in zip(shares, rewards, expected, strict=True)]
        return Outcome(rewards, expected, shares, changes)

    def after(self, before: float, change: float) -> float:
        return copysign(floor(abs(before + change) + 0.5), before + change)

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
