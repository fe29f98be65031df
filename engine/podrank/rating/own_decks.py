"""How each player does with each of their decks."""

from collections.abc import Sequence
from dataclasses import dataclass

from podrank.model.games import Game
from podrank.model.text import fold
from podrank.rating.replay import results_of
from podrank.rating.standings import LOSS, WIN, comparable


@dataclass(slots=True)
class OwnDeck:
    player: str
    deck: str
    wins: int = 0
    # Neither is known where only the winner's deck is logged.
    games: int | None = 0
    expected_wins: float | None = 0.0

    @property
    def surplus(self) -> float:
        return comparable(self.wins - (self.expected_wins or 0))


def own_decks(games: Sequence[Game]) -> list[OwnDeck]:
    """By player, and then best first: by wins above the expected."""
    seated = [
        (game, seat, result)
        for game in games
        if any(seat.deck for seat in game.seats)
        for seat, result in zip(game.seats, results_of(game), strict=True)
        if seat.deck
    ]
    tabs_with_losers = {game.occasion.tab for game, _, result in seated if result == LOSS}
    found: dict[tuple[str, str], OwnDeck] = {}
    for game, seat, result in seated:
        if seat.guest:
            continue
        own = found.setdefault((seat.player, seat.deck), OwnDeck(seat.player, seat.deck))
        own.wins += result == WIN
        if result == WIN and game.occasion.tab not in tabs_with_losers:
            own.games = own.expected_wins = None
        elif own.games is not None and own.expected_wins is not None:
            own.games += 1
            own.expected_wins += game.winners / len(game.places)
    return sorted(found.values(), key=lambda own: (fold(own.player), -own.surplus, -(own.games or 0), fold(own.deck)))
