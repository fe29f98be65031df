"""Who beat whom in one game, in a line, and each player's sum."""

from podrank.model.games import Game
from podrank.model.text import listed, ordinal
from podrank.rating.methods import Method
from podrank.rating.methods.base import Duel
from podrank.rating.replay import HistoryRow, Played, entries_of, side_ratings
from podrank.rating.standings import DRAW, WIN
from podrank.report.story import Account, NameInStory, Phrase, Story, sides_in_a_row
from podrank.report.words import isolated
from podrank.report.working import Means, SumLine, game_working

_WON, _DREW, _LOST = "Won", "Drew", "Lost"
# What leads from a finish to the sides that were ahead, level and behind.
_LINKS = {_WON: ("", "jointly with", "against"), _DREW: ("", "against", ""), _LOST: ("to", "as did", "")}
_LINKS_OF_A_PLACE = ("behind", "level with", "ahead of")


def game_story(played: Played, method: Method, only: str | None, with_means: bool) -> Story:
    game = played.game
    teams = [[NameInStory(seat.player, seat.deck) for seat in game.seats[span]] for span in game.spans()]
    ratings, spans = side_ratings(game, played.before), list(game.spans())
    duels = method.duels(ratings, game.places, game.sizes)

    def means(side: int) -> Means:
        of_table = method.averaged(ratings, side) if method.meets_table else []
        return Means(played.before[spans[side]], of_table) if with_means else Means()

    def account(entry: HistoryRow) -> Account:
        finish, own = _finish(entry, game), duels[entry.side]
        named = [(_opponent(duel, teams), duel) for duel in own]
        working = [*_preamble(entry, game, method), *game_working(entry, named, method, means(entry.side))]
        change = None if entry.seat.guest else entry.change
        who = NameInStory(entry.seat.player, entry.seat.deck)
        return Account(who, finish, _view(entry, finish, game, teams), change, working, entry.before)

    accounts = [account(entry) for entry in entries_of(played, method) if only in (None, entry.seat.player)]
    winners, losers = teams[: game.winners], teams[game.winners :]
    result = (
        [*sides_in_a_row(winners, decks=True), " beat ", *sides_in_a_row(losers)]
        if winners
        else [*sides_in_a_row(losers), " drew"]
    )
    changes = {account.change for account in accounts if account.finish in (_WON, _DREW)}
    return Story(played.number, game.occasion, result, accounts, changes.pop() if len(changes) == 1 else None)


def _finish(entry: HistoryRow, game: Game) -> str:
    """A place is named only where the losers have an order."""
    if entry.result in (WIN, DRAW):
        return _WON if entry.result == WIN else _DREW
    return f"{ordinal(entry.place)} of {len(game.places)}" if len(set(game.places)) > 2 else _LOST


def _view(entry: HistoryRow, finish: str, game: Game, teams: list[list[NameInStory]]) -> Phrase:
    """The other players, as one of them saw it."""
    others = [
        (place, team) for side, (place, team) in enumerate(zip(game.places, teams, strict=True)) if side != entry.side
    ]
    mates = teams[entry.side].copy()
    mates.remove(NameInStory(entry.seat.player, entry.seat.deck))
    ahead, level, behind = _LINKS.get(finish, _LINKS_OF_A_PLACE)
    clauses = [
        (ahead, [team for place, team in others if place < entry.place]),
        (level, [team for place, team in others if place == entry.place]),
        (behind, [team for place, team in others if place > entry.place]),
        ("teamed with", [[who] for who in mates]),
    ]
    phrase: Phrase = []
    for link, sides in clauses:
        if sides:
            phrase += [f"{',' if phrase else ''} {link} ", *sides_in_a_row(sides)]
    return phrase


def _preamble(entry: HistoryRow, game: Game, method: Method) -> list[SumLine]:
    """Says where the figures come from that are not the player's own rating or place."""
    tied, lines = game.places.count(entry.place), []
    if method.meets_table and tied > 1:
        lines.append(SumLine(f"Places {entry.place} to {entry.place + tied - 1} tie, and share their rewards."))
    if method.cuts_duels and tied > 1:
        lines.append(SumLine("Sides that tie play as one team, at their mean rating."))
    elif entry.team_rating is not None:
        lines.append(SumLine("A team plays at its members' mean rating."))
    if method.cuts_duels and len(set(game.places)) > 2:
        lines.append(SumLine("The duels run from the top down, each from the ratings that the one before left."))
    return lines


def _opponent(duel: Duel, teams: list[list[NameInStory]]) -> str:
    if not duel.rivals:
        return f"the table average{', plus its adjustment' if duel.adjustment else ''}"
    return listed(" + ".join(isolated(who.name) for who in teams[side]) for side in duel.rivals)
