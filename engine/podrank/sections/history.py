"""The History tab: every sum, oldest first."""

from collections.abc import Iterator
from math import ceil

from podrank.rating.ladder import Duel
from podrank.report.report import AnyReport, GameReport, QuizReport
from podrank.sections.table import Column, Style, Table, Value, caption

# Dropping a block at a time leaves the other rows in place, so most games write only their own.
MOST_ROWS, BLOCK = 20_000, 5_000

_START = (Column("Game", Style.RANK, 56), Column("Date", Style.DATE, 96), Column("Log row", Style.RANK))
_GAME_COLUMNS = (
    *_START,
    Column("Player", Style.NAME, 130),
    Column("Place", Style.RANK, 52),
    Column("Rating before", Style.FINE, 100),
    Column("Table average", Style.FINE, 104),
    Column("Reward", Style.RATIO),
    Column("Expected", Style.RATIO, 76),
    Column("Change", Style.FINE_CHANGE),
    Column("Rating after", Style.FINE, 92),
    Column("K", Style.FINE, 56),
    Column("Adjustment", Style.FINE, 88),
    Column("Team rating", Style.FINE, 92),
)
_DUEL_STYLES = (Style.FINE, Style.FINE, Style.RATIO, Style.FINE_CHANGE, Style.FINE, Style.FINE_CHANGE, Style.FINE)


def _duel_columns(headers: str) -> list[Column]:
    pairs = zip(headers.split(", "), _DUEL_STYLES, strict=True)
    return [Column(header, style, 16 + 7 * len(header)) for header, style in pairs]


_QUIZ_COLUMNS = (
    *_START,
    Column("Player", Style.NAME, 130),
    Column("Quiz", Style.TEXT, 110),
    Column("Score", Style.DECIMAL, 56),
    Column("Mark", Style.DECIMAL, 56),
    Column("Result", Style.CENTRED),
    *_duel_columns("Rating before, House before, Expected, Change, Rating after, House change, House after"),
    Column("Country", Style.CENTRED, 160),
    *_duel_columns(
        "Country before, House team before, Country expected, Country change, Country after, House team change, "
        "House team after"
    ),
)


def history(report: AnyReport, in_sheet: bool) -> Table:
    dropped = BLOCK * ceil(max(0, report.history_length - MOST_ROWS) / BLOCK) if in_sheet else 0
    gone = f" The oldest {dropped:,} rows are dropped from this tab, but still count." if dropped else ""
    if isinstance(report, QuizReport):
        note = f"Change = {report.rules.k:g} × (1 for a win or 0 for a loss − Expected).{gone}"
        return Table([caption(note)], _QUIZ_COLUMNS, _quiz_rows(report, dropped))
    rounding = f", {report.method.rounding}" if report.method.rounding else ""
    note = f"Change = K × (Reward − Expected){rounding}. How it works explains each.{gone}"
    return Table([caption(note)], _GAME_COLUMNS, _game_rows(report, dropped))


def _game_rows(report: GameReport, dropped: int) -> Iterator[list[Value]]:
    for entry in report.entries(dropped):
        yield [
            *(entry.game, entry.occasion.when, entry.seat.row, entry.seat.player, entry.place),
            *(entry.before, entry.table_average, entry.reward, entry.expected, entry.change, entry.after),
            *(entry.k, entry.adjustment, entry.team_rating),
        ]


def _quiz_rows(report: QuizReport, dropped: int) -> Iterator[list[Value]]:
    for number, attempt, player, country in report.steps[dropped:]:
        yield [
            *(number, attempt.occasion.when, attempt.occasion.row, attempt.player),
            *(attempt.quiz, attempt.score, attempt.mark, "win" if attempt.won else "loss"),
            *_duel(player),
            *([str(attempt.country), *_duel(country)] if country else []),
        ]


def _duel(duel: Duel) -> list[Value]:
    return [duel.before, duel.house_before, duel.expected, duel.change, duel.after, -duel.change, duel.house_after]
