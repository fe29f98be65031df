"""Games and columns in words. A game is told so that someone who was there can tell whether it was read right."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from podrank.model.games import Attempt, Game, Seat, Unrated, UnratedReason
from podrank.model.text import listed, ordinal, quote
from podrank.reading.extraction.columns import Column

_MOST_NAMED = 4
_UNRATED = {
    UnratedReason.BYE: "{} had a bye",
    UnratedReason.VOID: "a void game of {}",
    UnratedReason.WON_TOGETHER: "{} won together",
    UnratedReason.LOST_TOGETHER: "{} lost together",
    UnratedReason.ALL_LOST: "{} all lost",
}


def in_words(game: Game | Attempt | Unrated, typed: Mapping[str, str] = {}) -> str:
    """`typed` has what to show in brackets after a player's side."""
    if isinstance(game, Unrated):
        return _UNRATED[game.why].format(listed(seat.player for seat in game.seats))
    if isinstance(game, Attempt):
        score = "" if game.score is None else f" with {game.score:.4g}%"
        return f"{game.player} {'won' if game.won else 'lost'}{score}"
    sides = [_side(game.seats[span], typed) for span in game.spans()]
    by_place = groupby(zip(game.places, sides, strict=True), key=lambda pair: pair[0])
    places = [(place, listed(side for _, side in tied)) for place, tied in by_place]
    if len(places) == 1:
        return f"{places[0][1]} drew"
    if len(places) == 2:
        return f"{places[0][1]} beat {places[1][1]}"
    return ", ".join(f"{ordinal(place)} {names}" for place, names in places)


def _side(seats: Sequence[Seat], typed: Mapping[str, str]) -> str:
    result = next(filter(None, (typed.get(seat.player) for seat in seats)), "")
    return " + ".join(seat.player for seat in seats) + (f" ({result})" if result else "")


def named(columns: Iterable[Column]) -> str:
    """`"Ann" and "Ben"`, or `columns B and C` where there are no headers."""
    columns = list(columns)
    are_bare = not any(column.header for column in columns)
    labels = [column.label if are_bare else quote(column.label) for column in columns]
    if len(labels) > _MOST_NAMED + 1:
        labels[_MOST_NAMED:] = [f"{len(labels) - _MOST_NAMED} more"]
    return f"column{'s' * (len(columns) > 1)} " * are_bare + listed(labels)
