"""Version 2 of Dylan Lott's pod scoreboard, to the point."""

from collections.abc import Sequence
from math import floor

from podrank.rating.methods.base import Method, Sums, expectation, explain_rewards, rewards_for, shares_for


class Classic(Method):
    name = "classic"
    cuts_change = floors_average = True
    rounding = "cut to a whole number"

    def rate(self, ratings: Sequence[float], places: tuple[int, ...], sizes: tuple[int, ...]) -> Sums:
        rewards, shares = rewards_for(places), shares_for(sizes)
        average = self.table_averages(ratings)[0]
        expected = [expectation(rating, average, self.scale) for rating in ratings]
        changes = [self.k * share * (got - due) for share, got, due in zip(shares, rewards, expected, strict=True)]
        return Sums(rewards, expected, shares, changes)

    def averaged(self, ratings: Sequence[float], side: int) -> list[float]:
        return list(ratings)

    def table_averages(self, ratings: Sequence[float]) -> list[float]:
        return [floor(sum(ratings) / len(ratings))] * len(ratings)

    def explain(self) -> list[tuple[str, str]]:
        return [
            (
                "The idea",
                "This is the original version 2 formula: each player meets the table's average. At tables of four "
                "or more it pays out less than it takes, so people who play a lot drift down. The method par does not.",
            ),
            explain_rewards(),
            (
                "Expected",
                f"Expected = 1 / (1 + 10^((table average − your rating) / {self.scale:g})). The table average "
                "includes you and is rounded down.",
            ),
            ("Change", f"Change = {self.k:g} × (reward − expected), {self.rounding}."),
        ]
