"""Who finishes ahead of whom."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from podrank.model.games import Game

MOST_ACTIVE = 30


@dataclass(slots=True)
class Rivalry:
    games: int = 0  # a tie, or a game as team-mates, counts here and for neither
    ahead: int = 0
    behind: int = 0


def rivalries(
    games: Sequence[Game], players: Collection[str], rivals: Collection[str]
) -> dict[tuple[str, str], Rivalry]:
    """The record of each of `players` against each of `rivals` whom they have met."""
    found: defaultdict[tuple[str, str], Rivalry] = defaultdict(Rivalry)
    for game in games:
        sides = zip(game.seats, game.side_of_each_seat(), strict=True)
        table = [(seat.player, game.places[side]) for seat, side in sides if seat.player in rivals]
        for player, place in table:
            for rival, rival_place in table if player in players else ():
                if rival != player:
                    record = found[player, rival]
                    record.games += 1
                    record.ahead += place < rival_place
                    record.behind += place > rival_place
    return dict(found)
