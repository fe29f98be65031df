"""Version 1 of Dylan Lott's pod scoreboard, to the point."""

from collections.abc import Sequence
from itertools import pairwise

from podrank.rating.methods.base import Duel, Method, Sums, expectation, shares_for


class Cascade(Method):
    name = "cascade"
    meets_table = False
    cuts_duels = cuts_change = True

    def rate(self, ratings: Sequence[float], places: tuple[int, ...], sizes: tuple[int, ...]) -> Sums:
        members = dict.fromkeys(places, 0)
        for place, size in zip(places, sizes, strict=True):
            members[place] += size
        by_place = dict(zip(members, shares_for(tuple(members.values())), strict=True))
        shares, duels = [by_place[place] for place in places], self.duels(ratings, places, sizes)
        return Sums(
            [sum(duel.reward for duel in own) for own in duels],
            [sum(duel.expected for duel in own) for own in duels],
            shares,
            [sum(map(self.points, own)) * share for own, share in zip(duels, shares, strict=True)],
        )

    def duels(self, ratings: Sequence[float], places: tuple[int, ...], sizes: tuple[int, ...]) -> list[list[Duel]]:
        # Sides that tie act as one team, so everything here is keyed by place.
        teams: dict[int, tuple[int, ...]] = {}
        for side, place in enumerate(places):
            teams[place] = (*teams.get(place, ()), side)
        now = {
            place: sum(ratings[side] * sizes[side] for side in team) / sum(sizes[side] for side in team)
            for place, team in teams.items()
        }
        fought: dict[int, list[Duel]] = {place: [] for place in teams}
        for upper, lower in pairwise(teams):
            chance = expectation(now[upper], now[lower], self.scale)
            won = Duel(teams[lower], now[upper], now[lower], 1.0, chance)
            fought[upper].append(won)
            fought[lower].append(Duel(teams[upper], now[lower], now[upper], 0.0, 1 - chance))
            now[lower] -= self.points(won)
        return [fought[place] for place in places]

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
            (
                "Change",
                f"Each duel is worth {self.k:g} × (1 for a win or 0 for a loss − your chance), cut to a whole number. "
                "Your change is their sum.",
            ),
        ]
