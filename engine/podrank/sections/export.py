"""A report as JSON and CSV. `ratings` and `history` are safe to publish; `everything` is not."""

import csv
import io
from collections.abc import Iterator
from datetime import date, datetime
from itertools import islice
from typing import Any

from podrank.model.problems import Problem
from podrank.rating.ladder import Duel, Step
from podrank.rating.replay import Entry
from podrank.rating.standings import Standing
from podrank.report.report import AnyReport, GameReport, QuizReport

Json = dict[str, Any]

_CSV_FIELDS = (
    *("rank", "player", "rating", "last_change", "games", "wins", "draws", "zaps", "win_share", "wins_by_luck"),
    *("streak", "peak", "last_played", "status"),
)
_FORMULA_STARTS = ("=", "+", "-", "@")


def ratings(report: AnyReport) -> Json:
    found: Json = {
        "layout": report.log.layout,
        "method": report.method_name,
        "games": report.games,
        "start": _day(report.period.start),
        "end": _day(report.period.end),
        "standings": _standings(report, report.standings),
        "seasons": [
            {"season": season.name, "games": season.games, "standings": _standings(report, season.standings)}
            for season in report.seasons
        ],
        "trend": {
            "players": report.trend.players,
            "points": [{"game": p.game, "date": _day(p.day), "ratings": p.ratings} for p in report.trend.points],
        },
        "countries": [],
        "decks": [],
        "head_to_head": [],
        "forecast": None,
    }
    if isinstance(report, QuizReport):
        found["countries"] = [
            {**_standing("country", row), "flag": row.country.flag if row.country else ""} for row in report.countries
        ]
        return found
    found["decks"] = [{**_standing("deck", deck.standing), "players": deck.players} for deck in report.decks]
    found["head_to_head"] = [
        {"player": player, "rival": rival, "games": record.games, "ahead": record.ahead, "behind": record.behind}
        for (player, rival), record in sorted(report.head_to_head.items())
    ]
    if outlook := report.outlook:
        players = [prospect._asdict() for prospect in outlook.prospects]
        found["forecast"] = {"games": outlook.games, "verdict": outlook.verdict, "players": players}
    return found


def history(report: AnyReport, skip: int = 0, most: int | None = None) -> Iterator[Json]:
    if isinstance(report, GameReport):
        return map(_entry, islice(report.entries(skip), most))
    return map(_step, report.steps[skip:][:most])


def everything(report: AnyReport) -> Json:
    reading = report.log.readings[0]
    return {
        **ratings(report),
        "tab": reading.tab,
        "columns": [{"header": header, "meaning": meaning} for header, meaning in reading.meanings],
        "ignored": reading.ignored,
        "problems": [_problem(problem) for problem in report.log.problems],
        "history": list(history(report)),
    }


def standings_csv(report: AnyReport) -> str:
    """A name that a spreadsheet would run as a formula gets a leading apostrophe."""
    fields = [*_CSV_FIELDS, "country", "country_rank"] if isinstance(report, QuizReport) else _CSV_FIELDS
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(fields)
    for row in _standings(report, report.standings):
        cells = (row[field] for field in fields)
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell for cell in cells
        )
    return out.getvalue()


def _day(moment: date | None) -> str | None:
    return (moment.date() if isinstance(moment, datetime) else moment).isoformat() if moment else None


def _standings(report: AnyReport, standings: list[Standing]) -> list[Json]:
    rows = [_standing("player", standing) for standing in standings]
    if isinstance(report, QuizReport):
        for row, standing in zip(rows, standings, strict=True):
            name, flag = standing.country or (None, "")
            row.update(country=name, flag=flag, country_rank=standing.country_rank)
    return rows


def _standing(noun: str, standing: Standing) -> Json:
    return {
        "rank": standing.rank,
        noun: standing.name,
        "rating": standing.rating,
        "last_change": standing.last_change,
        "games": standing.games,
        "wins": standing.wins,
        "draws": standing.draws,
        "zaps": standing.zaps,
        "win_share": standing.win_share,
        "wins_by_luck": standing.wins_by_luck,
        "streak": standing.streak,
        "peak": standing.peak,
        "last_played": _day(standing.last_played),
        "status": standing.status.value,
    }


def _entry(entry: Entry) -> Json:
    return {
        "game": entry.game,
        "row": entry.seat.row,
        "date": _day(entry.occasion.when),
        "player": entry.seat.player,
        "deck": entry.seat.deck or None,
        "place": entry.place,
        "before": entry.before,
        "team_rating": entry.team_rating,
        "table_average": entry.table_average,
        "adjustment": entry.adjustment,
        "k": entry.k,
        "reward": entry.reward,
        "expected": entry.expected,
        "change": entry.change,
        "after": entry.after,
    }


def _step(step: Step) -> Json:
    attempt = step.attempt
    return {
        "game": step.number,
        "row": attempt.occasion.row,
        "date": _day(attempt.occasion.when),
        "player": attempt.player,
        "quiz": attempt.quiz,
        "score": attempt.score,
        "mark": attempt.mark,
        "result": "win" if attempt.won else "loss",
        "reward": float(attempt.won),
        **_duel(step.player),
        "country": attempt.country.name if attempt.country else None,
        "country_ladder": _duel(step.country) if step.country else None,
    }


def _duel(duel: Duel) -> Json:
    return {**duel._asdict(), "after": duel.after, "house_after": duel.house_after}


def _problem(problem: Problem) -> Json:
    at = problem.address
    place = {"tab": at.tab, "cell": at.cell, "row": at.row} if at else dict.fromkeys(["tab", "cell", "row"])
    return {**place, "message": problem.message, "skipped": problem.skipped}
