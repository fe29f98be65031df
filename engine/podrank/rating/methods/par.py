"""The default: `classic` with expectations that add up to the rewards, so no points leak."""

from collections.abc import Sequence
from math import log10

from podrank.rating.methods.base import Method, Sums, explain_rewards, odds, rewards_for, shares_for

_MAX_STEPS = 200
# Newton's error is the square of its last step, so stopping here leaves none that a float can show.
_LAST_STEP = 1e-8


class Par(Method):
    name = "par"

    def rate(self, ratings: Sequence[float], places: tuple[int, ...], sizes: tuple[int, ...]) -> Sums:
        rewards, shares = rewards_for(places), shares_for(sizes)
        total, others = sum(ratings), len(ratings) - 1
        strengths = [odds(rating - (total - rating) / others, self.scale) for rating in ratings]
        t = 1.0 if others == 1 else _balance(strengths, sum(rewards))
        expected = [q * t / (1 + q * t) for q in strengths]
        changes = [self.k * share * (got - due) for share, got, due in zip(shares, rewards, expected, strict=True)]
        return Sums(rewards, expected, shares, changes, self.scale * log10(1 / t))

    def explain(self) -> list[tuple[str, str]]:
        return [
            (
                "The idea",
                "Like par in golf, your rating sets the result that you are expected to get at this table. Beat it "
                "and you gain points; fall short and you lose some. What the table gains equals what it loses.",
            ),
            explain_rewards(),
            (
                "Expected",
                f"Expected = 1 / (1 + 10^((table average + adjustment − your rating) / {self.scale:g})). The table "
                "average is the mean rating of the other sides. The adjustment is the one number that makes the "
                "table's expectations add up to its rewards; with two sides it is 0.",
            ),
            ("Change", f"Change = {self.k:g} × (reward − expected). A sole winner never loses points."),
        ]


def _balance(strengths: list[float], rewards: float) -> float:
    """The t for which the expectations q t / (1 + q t) add up to the rewards.

    Their sum is concave in t, so Newton's method climbs to the root from below without overshooting.
    It starts from the answer for a table of equals, which is never above the root.
    """
    sides = len(strengths)
    t = rewards / (sides - rewards) * sides / sum(strengths)
    for _ in range(_MAX_STEPS):
        total = slope = 0.0
        for q in strengths:
            rest = 1 / (1 + q * t)
            total += q * rest
            slope += q * rest * rest
        step = (rewards - total * t) / slope
        t += step
        if step < t * _LAST_STEP:
            break
    return t
