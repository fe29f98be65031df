"""The checks on a game, whatever layout it came from."""

from functools import lru_cache

from podrank.model import limits
from podrank.model.games import Game, Occasion, Seat, Side
from podrank.model.problems import Address, Skip
from podrank.model.text import quote
from podrank.reading.source import Source


def checked_game(source: Source, occasion: Occasion, sides: list[Side], zap: bool, draw: bool) -> Game:
    """The game in a standard order, so that how tied sides were listed cannot matter."""
    check_table(source, [side.seats for side in sides])
    if draw:
        sides = [Side(1, side.seats) for side in sides]
    elif zap:
        best = min(side.place for side in sides)
        sides = [Side(1 + (side.place > best), side.seats) for side in sides]
    sides = sorted(side if len(side.seats) == 1 else Side(side.place, _team(side.seats)) for side in sides)
    places = [side.place for side in sides]
    return Game(
        occasion,
        tuple([seat for side in sides for seat in side.seats]),
        _shared(tuple([places.index(place) + 1 for place in places])),
        _shared(tuple([len(side.seats) for side in sides])),
        zap,
    )


def check_table(source: Source, sides: list[tuple[Seat, ...]]) -> None:
    def skip(seat: Seat, what: str, fix: str) -> Skip:
        return Skip(Address(source.tab, seat.row, seat.column), what, fix)

    if len(sides) == 1:
        seat = sides[0][0]
        alone = f"{quote(seat.player)} is the only player" if len(sides[0]) == 1 else "This team is the only side"
        raise skip(seat, f"{alone} in this game so far.", "Add the others.")
    side_of: dict[str, int] = {}
    for index, seats in enumerate(sides):
        for seat in seats:
            if not seat.guest and side_of.setdefault(seat.player, index) != index:
                fix = "Correct one of them, or give two people of one name an initial each."
                raise skip(seat, f"{quote(seat.player)} is in this game twice.", fix)
    if len(sides) > (most := source.settings.max_sides):
        fix = f'Raise "Max sides" in Settings; it goes up to {limits.SIDES}.'
        raise skip(sides[most][0], f'This game has {len(sides)} sides, and "Max sides" is {most}.', fix)


def _team(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """A name in both slots of a team is that player alone."""
    players = {seat.player: seat for seat in reversed(seats) if not seat.guest}
    return tuple(sorted([*players.values(), *(seat for seat in seats if seat.guest)]))


@lru_cache(maxsize=1024)
def _shared(numbers: tuple[int, ...]) -> tuple[int, ...]:
    """A log has few patterns of places and sizes, so its games can share them."""
    return numbers
