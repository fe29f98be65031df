"""From sides and their places to a game, in one standard form."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from operator import lt

from podrank.model.games import Game, Occasion, Seat, Unrated, UnratedReason
from podrank.reading.extraction.entrants import Entrant


def game_of(occasion: Occasion, entrants: Sequence[Entrant], places: Sequence[float], zap: bool) -> Game:
    """Best first, and tied sides by name, so that how they were listed cannot matter."""
    if zap:
        places = [1 + (place > min(places)) for place in places]
    sides = list(map(_seats, entrants, _turns(entrants)))
    if all(map(lt, places, places[1:])):
        counted = tuple(range(1, len(sides) + 1))
    else:
        placed = sorted(zip(places, sides, strict=True), key=lambda pair: (pair[0], pair[1][0].player))
        in_order, sides = [place for place, _ in placed], [seats for _, seats in placed]
        counted = tuple(in_order.index(place) + 1 for place in in_order)
    return Game(occasion, tuple(chain(*sides)), _shared(counted), _shared(tuple(map(len, sides))), zap)


def unrated(occasion: Occasion, entrants: Sequence[Entrant], why: UnratedReason) -> Unrated:
    sides = [_seats(entrant, None) for entrant in entrants]
    return Unrated(occasion, tuple(chain(*sides)), why, sizes=_shared(tuple(map(len, sides))))


def _turns(entrants: Sequence[Entrant]) -> list[int | None]:
    """Counted from 1. Turns that repeat, or pass the number of sides, are not known."""
    typed = [entrant.turn for entrant in entrants if entrant.turn is not None]
    if not typed or len(set(typed)) < len(typed):
        return [None] * len(entrants)
    if len(typed) == len(entrants):
        return [sorted(typed).index(turn) + 1 for turn in typed]
    return [int(e.turn) if e.turn and e.turn in range(1, len(entrants) + 1) else None for e in entrants]


def _seats(entrant: Entrant, turn: int | None) -> tuple[Seat, ...]:
    seats, score = entrant.seats, entrant.score
    if score is not None or turn:
        seats = tuple([Seat(*seat[:5], score if seat.score is None else seat.score, turn) for seat in seats])
    if len(seats) == 1:
        return seats
    # A name in both slots of a team is that player alone.
    players = {seat.player: seat for seat in reversed(seats) if not seat.guest}
    return tuple(sorted([*players.values(), *(seat for seat in seats if seat.guest)], key=lambda seat: seat[:2]))


@lru_cache(maxsize=1024)
def _shared(numbers: tuple[int, ...]) -> tuple[int, ...]:
    """A log has few patterns of places and sizes, so its games can share them."""
    return numbers
