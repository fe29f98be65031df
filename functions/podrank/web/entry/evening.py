"""What the page is told: names to offer, the round, the games so far and who leads. Never a note or a problem."""

from datetime import date, datetime, time, timedelta
from itertools import islice

from flask import request

from podrank.model.games import Game, Unrated
from podrank.model.nights import NIGHT_ENDS, night_at
from podrank.reading.wording import in_words
from podrank.report.chat import chat_text
from podrank.report.recap import recaps_of
from podrank.report.seating import USUAL_SIZE
from podrank.sections.export import Json
from podrank.web.entry.games import Numbered, numbered, told
from podrank.web.entry.leaders import leaders_of, swiss_points
from podrank.web.entry.ledger import CHANGE_WITHIN, Ledger
from podrank.web.entry.screen import screen_path
from podrank.web.entry.store import LogState, Store

_AN_EVENING = timedelta(hours=6)  # how long a game that was entered for another day stays in the list
_MOST_GAMES = 60  # of the evening. The night's own list has them all, a page at a time
_GAMES_A_PAGE = 100
_MOST_USUAL_DECKS = 8
_GAMES_THAT_SHOW_A_HABIT, _A_HABIT = 20, 0.8  # a habit is what that share of those games have in common


def evening(store: Store, state: LogState, ledger: Ledger) -> Json:
    log, regulars, tonight = state.report.log, state.regulars, night_at(ledger.now)
    games, changeable = _listed(state), ledger.entered_within(CHANGE_WITHIN)
    just_entered = {game_id for game_id in changeable if ledger.age_of(game_id) < _AN_EVENING}
    latest = [
        (n, game) for n, game in games if game.occasion.day == tonight or game.occasion.entered_as in just_entered
    ]
    to_change = set(filter(ledger.can_change, changeable))
    nights = {game.occasion.day for _, game in games if game.occasion.entered_as in to_change} | {tonight}
    lately = log.games[-_GAMES_THAT_SHOW_A_HABIT:]
    large = list(islice((game for game in reversed(log.games) if len(game.places) > 2), _GAMES_THAT_SHOW_A_HABIT))
    plays_duels = bool(lately) and all(len(game.places) == 2 for game in lately)
    league_titles = list(log.settings.league_titles if log.settings.place_points else ())
    next_night = datetime.combine(tonight + timedelta(1), time(), ledger.now.tzinfo) + NIGHT_ENDS
    return {
        "name": log.title,
        "group": store.group,
        "read_at": state.read_at,
        "today": str(tonight),
        "seconds_left_tonight": next_night.timestamp() - ledger.now.timestamp(),
        "players": [{"name": name, "decks": regulars.decks_of(name)[:_MOST_USUAL_DECKS]} for name in regulars.players],
        "guest": next(iter(log.settings.guests), None),
        "decks": regulars.decks,
        "titles": regulars.titles or league_titles,
        "league_titles": league_titles,
        "scored": [{"title": title, "lowest_wins": lowest} for title, lowest in regulars.scored_titles.items()],
        "most_sides": log.settings.most_sides,
        "usual_size": 2 if plays_duels else min(USUAL_SIZE, log.settings.most_sides),
        "winner_only": sum(len(set(game.places)) <= 2 for game in large) > _A_HABIT * len(large),
        "games": [told(state, ledger, *each) for each in reversed(latest[-_MOST_GAMES:])],
        "nights": [str(day) for day in sorted(filter(None, nights), reverse=True)],
        "round": ledger.round and ledger.round.as_json(),
        "results": _results(games, ledger),
        "points": swiss_points(state, ledger),
        "leaders": _leaders(state),
        "rated": state.is_current,
        "scoreboard": state.scoreboard,
        "screen": screen_path(store.screen_token),
    }


def _listed(state: LogState) -> list[Numbered]:
    """A game that was corrected is listed once, as it is now."""
    return [(number, game) for number, game in numbered(state) if isinstance(game, Game) or not game.is_replaced]


def _results(games: list[Numbered], ledger: Ledger) -> dict[int, Json]:
    """The game of each table that has one."""
    table_of = {game: table for table, game in ledger.results_in(ledger.round.id).items()} if ledger.round else {}
    found: dict[str, Game | Unrated] = {game.occasion.entered_as: game for _, game in games} if table_of else {}
    words = {game: in_words(found[game]) if game in found else "Entered" for game in table_of}
    return {table: {"id": game, "words": words[game]} for game, table in table_of.items()}


def _leaders(state: LogState) -> Json | None:
    if not state.is_current:
        return None
    leaders = leaders_of(state.report)
    return leaders._asdict() | {"rows": [row._asdict() for row in leaders.rows]}


def night(state: LogState, ledger: Ledger, day: date, page: int) -> Json:
    """A night's games, newest first, and its recap. Before the last two weeks, it has only games that can change."""
    is_recent = day >= night_at(ledger.now) - CHANGE_WITHIN
    games = [
        (number, game)
        for number, game in reversed(_listed(state))
        if game.occasion.day == day and (is_recent or ledger.can_change(game.occasion.entered_as))
    ]
    shown = games[(page - 1) * _GAMES_A_PAGE : page * _GAMES_A_PAGE]
    return {
        "date": str(day),
        "page": page,
        "games": [told(state, ledger, *each) for each in shown],
        "earlier": max(0, len(games) - page * _GAMES_A_PAGE),
        "recap": _recap(state, day) if is_recent and state.is_current else None,
    }


def _recap(state: LogState, day: date) -> str | None:
    recap = next((each for each in recaps_of(state.report.whole) if each.day == day), None)
    if not recap:
        return None
    is_public = state.scoreboard and state.scoreboard.startswith(f"{request.script_root}/p/")
    link = f"{request.host_url.rstrip('/')}{state.scoreboard}night?date={day}" if is_public else ""
    return chat_text(recap.as_in_standings, link)
