"""Version 1 of Dylan Lott's pod scoreboard, to the point."""

from collections.abc import Sequence
from itertools import pairwise
from math import trunc

from podrank.rating.methods.base import Method, Outcome, expectation, shares_for


class Cascade(Method):
    name = "cascade"
    rounding = "with each duel cut to a whole number"

    def rate(self, ratings: Sequence[float], places: tuple[int, ...], sizes: tuple[int, ...]) -> Outcome:
        # Sides that tie act as one team, so everything here is keyed by place.
        members = dict.fromkeys(places, 0)
        totals = dict.fromkeys(places, 0.0)
        for rating, place, size in zip(ratings, places, sizes, strict=True):
            members[place] += size
            totals[place] += rating * size
        won, expected, moved = (dict.fromkeys(places, 0.0) for _ in range(3))
        for upper, lower in pairwise(members):
            chance = expectation(
                totals[upper] / members[upper] + moved[upper], totals[lower] / members[lower], self.scale
            )
            taken = trunc(self.k * (1 - chance))
            won[upper] = 1.0
            expected[upper] += chance
            expected[lower] += 1 - chance
            moved[upper] += taken
            moved[lower] -= taken
        shares = dict(zip(members, shares_for(tuple(members.values())), strict=True))
        return Outcome(
            [won[place] for place in places],
            [expected[place] for place in places],
            [shares[place] for place in places],
            [moved[place] * shares[place] for place in places],
        )

    def after(self, before: float, change: float) -> float:
        return before + trunc(change)

    def explain(self) -> list[tuple[str, str]]:
        return [
            (
                "The idea",
                "This is the original version 1 formula, a chain of duels. First beats second; then second, already "
                "updated, beats third; and so on down. Sides that tie act as one team.",
            ),
            ("Reward", "The number of duels that you won: 1, or 0 in last place."),
            (
                "Expected",
                f"Your chances in your duels, added up. Each is 1 / (1 + 10^((rival − you) / {self.scale:g})).",
            ),
            ("Change", f"Change = {self.k:g} × (reward − expected), {self.rounding}."),
        ]
