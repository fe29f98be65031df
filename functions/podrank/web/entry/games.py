"""A game as the entry page is told it: its result, each player's change, and all that a correction starts from."""

from bisect import bisect_left
from collections.abc import Iterator

from podrank.model.games import Game, Seat, Unrated, UnratedReason
from podrank.rating.contestants import Contestant
from podrank.reading.wording import in_words
from podrank.report.base import Report
from podrank.report.league import league_of, league_part, points_from
from podrank.report.words import fixed, league_points_in_words, plain, signed
from podrank.sections.export import Json
from podrank.web.entry.ledger import Ledger
from podrank.web.entry.store import LogState

_TOGETHER = {UnratedReason.WON_TOGETHER: "won", UnratedReason.LOST_TOGETHER: "lost"}

Numbered = tuple[int, Game | Unrated]  # an unrated game has the number of the game before it


def numbered(state: LogState) -> Iterator[Numbered]:
    number = 0
    for game in state.report.log.played:
        number += isinstance(game, Game)
        if isinstance(game, Game | Unrated):
            yield number, game


def game_with_id(state: LogState, ledger: Ledger, game_id: str) -> Json:
    """Describes a game that is in Entered games, even if a change there has made it unreadable."""
    for number, game in numbered(state):
        if game.occasion.entered_as == game_id:
            return told(state, ledger, number, game)
    blank: Json = {"title": "", "date": None, "void": False, "can_change": False, "players": [], "sides": []}
    return {"id": game_id, "words": "A game whose rows need a fix in the log", "rated": False, "ids": [], **blank}


def told(state: LogState, ledger: Ledger, number: int, game: Game | Unrated) -> Json:
    occasion, words = game.occasion, in_words(game)
    why = game.why if isinstance(game, Unrated) else None
    versions = ledger.entered.versions.get(occasion.entered_as)
    league = _league_texts(state.report, game) if state.is_current else {}
    return {
        "id": occasion.entered_as,
        "ids": [version.id for version in versions.all] if versions else [],  # its own and its other versions'
        "words": words[0].upper() + words[1:] if why is UnratedReason.VOID else words,
        "title": occasion.title,
        "date": occasion.day and str(occasion.day),
        "void": why is UnratedReason.VOID,
        "corrected": bool(versions and len(versions.standing) > 1),
        "rated": state.is_current,
        "can_change": ledger.can_change(occasion.entered_as),
        "zap": isinstance(game, Game) and game.zap,
        "together": _TOGETHER.get(why) if why else None,
        "sides": _sides(game),
        "players": [each | {"league_text": league.get(each["player"], "")} for each in _players(state, number, game)],
    }


def _league_texts(report: Report, game: Game | Unrated) -> dict[str, str]:
    """Each player's points from the game, and their total if the game is in the season that the league shows."""
    earned, season = points_from(game, report), league_part(report).selection.season
    is_shown = earned and season in (None, report.season_of(game.occasion))
    rows = {row.player: row for row in league_of(report) if row.player in earned} if is_shown else {}

    def in_all(row: Contestant) -> str:
        is_dropped = any(night.is_dropped and night.day == game.occasion.day for night in row.nights)
        return f", {plain(row.points)} in all" + " (this night is not among their best)" * is_dropped

    return {
        player: league_points_in_words(points) + (in_all(rows[player]) if player in rows else "")
        for player, points in earned.items()
    }


def _sides(game: Game | Unrated) -> list[Json]:
    """In the form in which they are posted. A game that every side lost has no such form."""
    if isinstance(game, Unrated) and game.is_lost_by_every_side:
        return []
    teams = [game.seats[span] for span in game.spans()] if isinstance(game, Game) else [game.seats]
    return [
        {
            "players": [seat.player for seat in team],
            "decks": [seat.deck for seat in team],
            "place": place,
            "score": team[0].score,
            "seat": team[0].turn,
        }
        for team, place in zip(teams, game.places if isinstance(game, Game) else [1], strict=True)
    ]


def _players(state: LogState, number: int, game: Game | Unrated) -> list[Json]:
    if isinstance(game, Unrated):
        return [result(seat.player, None) for seat in game.seats]
    rated = state.report.whole
    if featured := rated.featured_number(number):
        rated, number = rated.featured, featured  # as Standings shows it

    def player(seat: Seat, place: int) -> Json:
        if seat.guest or not state.is_current:
            return result(seat.player, place)
        standing = rated.players[seat.player]
        own = bisect_left(standing.numbers, number)
        before, after = standing.ratings[own : own + 2]
        return result(seat.player, place, after - before, after)

    return [player(seat, game.places[side]) for seat, side in zip(game.seats, game.side_of_each_seat(), strict=True)]


def result(player: str, place: int | None, change: float | None = None, rating: float | None = None) -> Json:
    """The page shows the two texts as they are, so that it never rounds a figure in a way of its own."""
    return {
        "player": player,
        "place": place,
        "change": change,
        "rating": rating,
        "change_text": "" if change is None else signed(change),
        "rating_text": "" if rating is None else fixed(rating, 0),
    }
