"""The sides of an imported play, and their places. The mark for a winner is the surest thing that an app records."""

from collections.abc import Sequence

from podrank.model import values
from podrank.model.cells import Row
from podrank.model.games import Seat
from podrank.model.imports import ImportedSeat
from podrank.model.problems import Address, Skip
from podrank.reading.extraction.entrants import Entrant
from podrank.reading.extraction.mapping import Slot

_NO_COLUMNS = Slot()


def is_one_team(seats: Sequence[ImportedSeat]) -> bool:
    return all(seat.team and seat.team == seats[0].team for seat in seats)


def sides_of(recorded: Sequence[ImportedSeat], seats: Sequence[Seat], address: Address) -> list[Entrant]:
    """`seats` are the same players, with their names and scores read. One team alone has no opponent, so it is none."""
    has_teams = not is_one_team(recorded)
    teams: dict[str | int, list[tuple[ImportedSeat, Seat]]] = {}
    for index, (own, seat) in enumerate(zip(recorded, seats, strict=True)):
        teams.setdefault(own.team if has_teams and own.team else index, []).append((own, seat))
    return [_side(mates, address) for mates in teams.values()]


def _side(mates: Sequence[tuple[ImportedSeat, Seat]], address: Address) -> Entrant:
    recorded, seats = [own for own, _ in mates], tuple(seat for _, seat in mates)
    if len({own.won for own in recorded}) > 1:
        raise Skip(address, "Only part of a team is marked as the winner.", "Correct the teams or winners in the app.")
    scores = [seat.score for seat in seats if seat.score is not None]
    if len(set(scores)) == 1:
        scores = scores[:1]  # each member repeats the team's score
    return Entrant(
        seats,
        _NO_COLUMNS,
        Row(address.row, ()),
        place=min((own.rank for own in recorded if own.rank), default=None),
        score=sum(scores) if scores else None,
        won=values.WON if recorded[0].won else values.LOST,
        turn=min((own.turn for own in recorded if own.turn), default=None),
    )


def places_in(sides: Sequence[Entrant]) -> list[float]:
    """Winners share first place. Losers go by rank, or else by score, if that agrees with who won. Else they tie."""
    by_rank = [side.place for side in sides]
    lowest_first = [side.score for side in sides]
    highest_first = [None if score is None else -score for score in lowest_first]
    if _ranks_agree(sides):
        keys = by_rank
    else:
        fitting = (keys for keys in (highest_first, lowest_first) if _winners_are_best(sides, keys))
        keys = next(fitting, [0.0] * len(sides))
    return [float("-inf") if side.won else key or 0 for side, key in zip(sides, keys, strict=True)]


def _ranks_agree(sides: Sequence[Entrant]) -> bool:
    worst_winner = max(side.place or 1 for side in sides if side.won)
    return all(side.place and side.place > worst_winner for side in sides if not side.won)


def _winners_are_best(sides: Sequence[Entrant], keys: Sequence[float | None]) -> bool:
    """Whether every side has a key, and no loser's is lower than a winner's. A tiebreak may part equal ones."""
    winners = [key for side, key in zip(sides, keys, strict=True) if side.won and key is not None]
    losers = [key for side, key in zip(sides, keys, strict=True) if not side.won and key is not None]
    return None not in keys and max(winners) <= min(losers)
