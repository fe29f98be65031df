"""One player's own record, or one deck's."""

from typing import NamedTuple

from podrank.model.text import fold, fold_deck
from podrank.rating.decks import Deck
from podrank.rating.own_decks import OwnDeck
from podrank.rating.rivals import Rivalry, rivalries
from podrank.rating.standings import Standing
from podrank.rating.trend import Trend
from podrank.reading.names import Names
from podrank.report.base import Report


class Profile(NamedTuple):
    trend: Trend
    rivals: list[tuple[str, Rivalry]]  # most often met first
    decks: list[OwnDeck]  # best first


def find_player(report: Report, name: str) -> Standing | None:
    """Finds a player by any spelling or alias."""
    key = Names(report.log.roster, guests=()).key(name)
    return next((player for player in report.players.values() if fold(player.name) == key), None)


def profile_of(report: Report, player: Standing) -> Profile:
    games = [report.game_list[number - 1] for number in player.numbers] if report.has_tables else []
    rivals = [(rival, record) for (_, rival), record in rivalries(games, {player.name}, report.players).items()]
    return Profile(
        report.trend_of([player], player.numbers),
        sorted(rivals, key=lambda pair: (-pair[1].games, fold(pair[0]))),
        [own for own in report.own_decks if own.player == player.name],
    )


class DeckProfile(NamedTuple):
    name: str
    rated: Deck | None  # None if only its wins are known
    wins_apart: int  # from games with only the winner's deck
    players: list[OwnDeck]


def find_deck(report: Report, name: str) -> DeckProfile | None:
    """Finds a deck by any spelling."""
    decks, key = {seat.deck for game in report.game_list for seat in game.seats if seat.deck}, fold_deck(name)
    found = name if name in decks else next((deck for deck in sorted(decks) if fold_deck(deck) == key), None)
    if not found:
        return None
    players = report.players_of(found)
    rated = next((deck for deck in report.decks if deck.standing.name == found), None)
    return DeckProfile(found, rated, sum(own.wins for own in players if own.games is None), players)
