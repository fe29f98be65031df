"""How each player does with each of their decks."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from podrank.model.games import Game, Seat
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
        """Wins above the expected, or just the wins where nothing else is known."""
        return comparable(self.wins - (self.expected_wins or 0))


class WinningDeck(NamedTuple):
    deck: str
    wins: int
    players: list[str]  # who won with it, most often first


def tabs_with_losing_decks(games: Sequence[Game]) -> set[str]:
    """The other tabs record only the winner's deck."""
    return {game.occasion.tab for game, _, result in _with_decks(games) if result == LOSS}


def has_only_the_winners_deck(game: Game, full_tabs: Container[str]) -> bool:
    """`full_tabs` record the losers' decks too."""
    return game.occasion.tab not in full_tabs and game.winners > 0


def own_decks(games: Sequence[Game], full_tabs: Container[str], with_guests: bool = False) -> list[OwnDeck]:
    """By player, and then best first. Wins from a log of winners' decks are a row apart, as they are no record."""
    found: dict[tuple[str, str, bool], OwnDeck] = {}
    for game, seat, result in _with_decks(games):
        if seat.guest and not with_guests:
            continue
        is_wins_only = has_only_the_winners_deck(game, full_tabs)
        key = seat.player, seat.deck, is_wins_only
        own = found.get(key) or found.setdefault(key, OwnDeck(seat.player, seat.deck))
        own.wins += result == WIN
        if is_wins_only:
            own.games = own.expected_wins = None
        elif own.games is not None and own.expected_wins is not None:
            own.games += 1
            own.expected_wins += game.winners / len(game.places)
    folded = cache(fold)
    return sorted(
        found.values(),
        key=lambda own: (folded(own.player), own.games is None, -own.surplus, -(own.games or 0), own.deck),
    )


def winning_decks(games: Sequence[Game]) -> list[WinningDeck]:
    """Most wins first."""
    winners: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for _, seat, result in _with_decks(games):
        if result == WIN:
            winners[seat.deck][seat.player] += 1
    decks = [WinningDeck(deck, own.total(), [name for name, _ in own.most_common()]) for deck, own in winners.items()]
    return sorted(decks, key=lambda each: (-each.wins, fold(each.deck)))


def _with_decks(games: Sequence[Game]) -> Iterator[tuple[Game, Seat, str]]:
    """Each seat that has a deck, with its result."""
    return (
        (game, seat, result)
        for game in games
        if any(seat.deck for seat in game.seats)
        for seat, result in zip(game.seats, results_of(game), strict=True)
        if seat.deck
    )
