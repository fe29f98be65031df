"""Turn order, by side."""

from podrank.model.games import Game

Turns = tuple[int | None, ...]  # of each side; 1 went first


def turns_of(game: Game) -> Turns:
    """A team's turn is that of its first member to go."""
    turns = tuple(seat.turn for seat in game.seats)
    if len(turns) == len(game.sizes):
        return turns
    return tuple(min((turn for turn in turns[span] if turn is not None), default=None) for span in game.spans())
