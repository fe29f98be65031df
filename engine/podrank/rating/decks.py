"""The log replayed with decks in place of players."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from podrank.model.games import Game, Seat
from podrank.model.settings import Settings
from podrank.rating.methods import Method
from podrank.rating.replay import replay, tally
from podrank.rating.standings import Standing, ranked


class Deck(NamedTuple):
    standing: Standing
    players: list[str]  # who plays it, most often first


def rate_decks(games: Sequence[Game], method: Method, settings: Settings) -> list[Deck]:
    """Games with a missing or repeated deck are left out."""
    pilots: defaultdict[str, Counter[str]] = defaultdict(Counter)
    deck_games = []
    for game in games:
        decks = {seat.deck for seat in game.seats}
        if len(decks) == len(game.seats) and "" not in decks:
            seats = tuple(Seat(seat.deck, "", False, seat.row, seat.column) for seat in game.seats)
            deck_games.append(game._replace(seats=seats))
            for seat in game.seats:
                pilots[seat.deck][seat.player] += 1
    # Most decks have too few games for their ratings to say much, so those go by games played.
    standings = ranked(
        tally(replay(deck_games, method, {})), settings, None, provisional_order=lambda deck: -deck.games
    )
    return [Deck(deck, [player for player, _ in pilots[deck.name].most_common()]) for deck in standings]
