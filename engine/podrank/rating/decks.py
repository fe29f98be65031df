"""The log replayed with decks in place of players."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from podrank.model.games import Game, Seat
from podrank.model.settings import Settings
from podrank.rating.methods import Method
from podrank.rating.own_decks import has_only_the_winners_deck
from podrank.rating.replay import Played, replay, tally
from podrank.rating.standings import Standing, ranked


class Deck(NamedTuple):
    standing: Standing
    players: list[str]  # who plays it, most often first
    rated_games: int  # those of its games that could move its rating


def rate_decks(games: Sequence[Game], full_tabs: Container[str], method: Method, settings: Settings) -> list[Deck]:
    """Every game counts in its decks' records, but only one with all its decks known and different is rated.

    Where only the winner's deck is logged, a record would be all wins, so those games are left to `winning_decks`.
    """
    pilots: defaultdict[str, Counter[str]] = defaultdict(Counter)
    deck_games = []
    for game in games:
        if any(seat.deck for seat in game.seats) and not has_only_the_winners_deck(game, full_tabs):
            deck_games.append(_between_decks(game))
            for seat in game.seats:
                pilots[seat.deck][seat.player] += 1
    rated = Counter(seat.player for game in filter(_can_be_rated, deck_games) for seat in game.seats)
    standings = ranked(
        tally(list(_history(deck_games, method))),
        settings,
        None,
        # Most decks have too few games for their ratings to say much, so those go by games played.
        provisional_order=lambda deck: -deck.games,
        rated_games=lambda deck: rated[deck.name],
    )
    return [
        Deck(deck, [player for player, _ in pilots[deck.name].most_common()], rated[deck.name]) for deck in standings
    ]


def _between_decks(game: Game) -> Game:
    """A deck that a team shares has one seat. A missing deck sits as a guest, who has no standing."""
    if len(game.sizes) == len(game.seats):
        decks, sizes = [seat.deck for seat in game.seats], game.sizes
    else:
        sides = [dict.fromkeys(seat.deck for seat in game.seats[span]) for span in game.spans()]
        decks, sizes = [deck for side in sides for deck in side], tuple(map(len, sides))
    return game._replace(seats=tuple(Seat(deck, "", not deck, 0, 0) for deck in decks), sizes=sizes)


def _can_be_rated(game: Game) -> bool:
    decks = {seat.player for seat in game.seats}
    return len(decks) == len(game.seats) and "" not in decks


def _history(games: Sequence[Game], method: Method) -> Iterator[Played]:
    """The rated games, with the others between them, in which every rating stays as it was."""
    rated = iter(replay(filter(_can_be_rated, games), method, {}))
    ratings: dict[str, float] = {}
    for number, game in enumerate(games, 1):
        decks = [seat.player for seat in game.seats]
        if _can_be_rated(game):
            _, _, before, after = next(rated)
            ratings.update(zip(decks, after, strict=True))
        else:
            before = after = [ratings.get(deck, method.start) for deck in decks]
        yield Played(number, game, before, after)
