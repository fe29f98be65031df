"""The scoreboard's pages. Each gathers what its template shows, and nothing private: no notes, problems or columns."""

import unicodedata
from collections import Counter
from datetime import date
from itertools import groupby
from math import ceil
from typing import Any, NamedTuple

from flask import render_template, request

from podrank.model.games import Occasion
from podrank.model.problems import Refusal
from podrank.model.text import clip, count, fold, ordinal
from podrank.rating.replay import Entry, entries_of, results_of
from podrank.rating.rivals import rivalries
from podrank.rating.standings import WIN, Standing
from podrank.rating.trend import trend_for
from podrank.reading.names import Names
from podrank.report import explain
from podrank.report.report import GameReport, QuizReport
from podrank.web.errors import HttpError, not_found
from podrank.web.scoreboard import charts
from podrank.web.scoreboard.visit import Visit, whole_number

_LATEST_GAMES = 5
_GAMES_A_PAGE = 50
_MOST_RIVALS = 15
_THEMES = ("auto", "light", "dark")


class Sum(NamedTuple):
    """One game on a player's page."""

    number: int
    occasion: Occasion
    finish: str
    change: float
    table: str
    text: str


def _render(template: str, visit: Visit, **context: Any) -> str:
    report = visit.report
    leaders = [f"{player.rank}. {player.name} {player.rating:.0f}" for player in report.standings[:3] if player.rank]
    return render_template(
        template,
        visit=visit,
        url=visit.url,
        report=report,
        title=report.log.title or "Podrank",
        summary=f"{' · '.join(leaders)}, after {count(report.games, report.unit)}" if leaders else "No games yet",
        is_quiz=isinstance(report, QuizReport),
        signed=explain.signed,
        count=count,
        ordinal=ordinal,
        sparkline=charts.sparkline,
        **context,
    )


def home(visit: Visit) -> str:
    report = visit.report
    latest: list[Any]
    if isinstance(report, GameReport):
        latest = [list(entries_of(played, report.method)) for played in report.history[-_LATEST_GAMES:]]
    else:
        latest = report.steps[-_LATEST_GAMES:]
    years = [(year, date(year, 1, 1), date(year, 12, 31)) for year in reversed(visit.whole.years)]
    return _render("home.html", visit, plot=charts.plot(report.trend), latest=latest[::-1], years=years)


def _player_named(visit: Visit, name: str) -> Standing:
    key = Names(visit.report.log.roster, guests=()).key(name)
    found = next((player for player in visit.report.players.values() if fold(player.name) == key), None)
    if not found:
        raise not_found()
    return found


def player(visit: Visit) -> str:
    report, standing = visit.report, _player_named(visit, request.args.get("name", ""))
    last = max(1, ceil(standing.games / _GAMES_A_PAGE))
    page = whole_number("page", 1, last)
    shown = slice((page - 1) * _GAMES_A_PAGE, page * _GAMES_A_PAGE)
    own = (
        _pod_player(report, standing.name, shown)
        if isinstance(report, GameReport)
        else _quiz_player(report, standing.name, shown)
    )
    ratings = standing.ratings
    moves = (
        (day, [(standing.name, old, new)]) for day, old, new in zip(own.pop("days"), ratings, ratings[1:], strict=False)
    )
    plot = charts.plot(trend_for([standing.name], standing.games, moves))
    return _render("player.html", visit, player=standing, plot=plot, page=page, pages=last, **own)


def _pod_player(report: GameReport, name: str, shown: slice) -> dict[str, Any]:
    history = [played for played in report.history if any(seat.player == name for seat in played.game.seats)]
    games = [played.game for played in history]
    decks: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    for game in games:
        for seat, result in zip(game.seats, results_of(game), strict=True):
            if seat.player == name and seat.deck:
                decks[seat.deck] += 1
                wins[seat.deck] += result == WIN
    rivals = sorted(rivalries(games, {name}, report.players).items(), key=lambda pair: (-pair[1].games, pair[0]))
    return {
        "days": [game.occasion.day for game in games],
        "rivals": [(rival, record) for (_, rival), record in rivals[:_MOST_RIVALS]],
        "decks": [(deck, played, wins[deck]) for deck, played in decks.most_common()],
        "sums": [_game_sum(list(entries_of(played, report.method)), name, report) for played in history[::-1][shown]],
    }


def _game_sum(entries: list[Entry], name: str, report: GameReport) -> Sum:
    own = next(entry for entry in entries if entry.seat.player == name)
    sides = groupby(entries, key=lambda entry: (entry.side, entry.place))
    table = ", ".join(f"{place}. {' + '.join(entry.seat.player for entry in side)}" for (_, place), side in sides)
    return Sum(own.game, own.occasion, explain.finish(own), own.change, table, explain.game_sum(own, report.method))


def _quiz_player(report: QuizReport, name: str, shown: slice) -> dict[str, Any]:
    steps = [step for step in report.steps if step.attempt.player == name]
    sums = [
        Sum(
            number,
            attempt.occasion,
            "Win" if attempt.won else "Loss",
            duel.change,
            explain.verdict(attempt),
            explain.duel_sum(duel, attempt.won, report.rules),
        )
        for number, attempt, duel, _ in steps[::-1][shown]
    ]
    return {"days": [step.attempt.occasion.day for step in steps], "sums": sums}


def predict(visit: Visit) -> str:
    from podrank.report.predict import predict as chances_at

    if not isinstance(visit.whole, GameReport):
        raise not_found()
    picked, chances, trouble = request.args.getlist("name"), [], ""
    try:
        chances = sorted(chances_at(visit.whole, picked), key=lambda side: -side[1]) if picked else []
    except Refusal as refusal:
        trouble = str(refusal)
    visit = Visit(visit.whole, visit.whole, visit.stale)
    return _render("predict.html", visit, picked=picked, chances=chances, trouble=trouble)


def how_it_works(visit: Visit) -> str:
    return _render("how.html", visit, rules=explain.rules_of(visit.report), latest=explain.latest_of(visit.report))


def embed(visit: Visit) -> str:
    theme = request.args.get("theme") or _THEMES[0]
    if theme not in _THEMES:
        raise HttpError(400, "bad_parameter", "theme must be auto, light or dark.")
    return _render("embed.html", visit, theme=theme, top=whole_number("top", 10))


def badge(visit: Visit) -> str:
    """The leader, or the player in `?name=`."""
    name = request.args.get("name")
    shown = _player_named(visit, name) if name else next(iter(visit.report.players.values()), None)
    label = "Podrank" + (f" #{shown.rank}" if shown and shown.rank else "") + (" (old)" if visit.stale else "")
    value = f"{clip(shown.name, 40)} {shown.rating:.0f}" if shown else "no games yet"
    left, right = (
        14 + sum(12 if unicodedata.east_asian_width(c) in "WF" else 7 for c in text) for text in (label, value)
    )
    return render_template("badge.svg", label=label, value=value, left=left, right=right)
