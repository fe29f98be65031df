"""The Standings tab, with the status line above it."""

from collections.abc import Callable, Sequence

from podrank.model.problems import Refusal
from podrank.model.text import clip, count, listed, quote
from podrank.rating.standings import Standing
from podrank.report.report import AnyReport, GameReport, QuizReport
from podrank.sections.table import Column, Style, Table, Value, caption

# The writer fills these two cells (row, column). The add-on reports a failed call in the first cell of the tab.
TIME_CELL, LINK_CELL = (2, 1), (2, 2)
_THIRD_LINE = ["Updated"]
_LONGEST_LINE = 2_000

Field = tuple[Column, Callable[[Standing], Value]]

RANK: Field = Column("Rank", Style.RANK, 60), lambda standing: standing.rank
PLAYER: Field = Column("Player", Style.NAME, 140), lambda standing: standing.name
RATING: Field = Column("Rating", Style.RATING, 68), lambda standing: standing.rating
CHANGE: Field = Column("Last change", Style.CHANGE, 92), lambda standing: standing.last_change
GAMES: Field = Column("Games"), lambda standing: standing.games
WINS: Field = Column("Wins", width=56), lambda standing: standing.wins
WIN_SHARE: Field = Column("Win %", Style.PERCENT), lambda standing: standing.win_share
STATUS: Field = Column("Status", Style.CENTRED, 96), lambda standing: standing.status.value
FORM: Sequence[Field] = (
    (Column("Streak", Style.CENTRED), lambda standing: standing.streak),
    (Column("Peak", Style.DECIMAL), lambda standing: standing.peak),
    (Column("Last played", Style.DATE, 104), lambda standing: standing.last_played),
    STATUS,
)
_GAME_FIELDS: Sequence[Field] = (
    *(RANK, PLAYER, RATING, CHANGE, GAMES, WINS),
    (Column("Draws", width=56), lambda standing: standing.draws),
    (Column("Zaps", width=56), lambda standing: standing.zaps),
    WIN_SHARE,
    (Column("Wins by luck", Style.DECIMAL, 96), lambda standing: standing.wins_by_luck),
    *FORM,
)
_QUIZ_FIELDS: Sequence[Field] = (
    *(RANK, PLAYER, RATING, CHANGE),
    (Column("Rank in country", Style.RANK, 116), lambda standing: standing.country_rank),
    (Column("Country", Style.TEXT, 150), lambda standing: str(standing.country or "")),
    *(GAMES, WINS, WIN_SHARE, *FORM),
)


def columns_of(fields: Sequence[Field]) -> list[Column]:
    return [column for column, _ in fields]


def row_of(fields: Sequence[Field], standing: Standing) -> list[Value]:
    return [value(standing) for _, value in fields]


def headline(report: AnyReport) -> str:
    log = report.log
    rated = count(report.games, report.unit)
    skipped = sum(problem.skipped for problem in log.problems)
    parts = [
        f"{rated} rated by {report.method_name}" if isinstance(report, GameReport) else f"{rated} rated",
        f"{count(len(log.problems), 'problem')}" + (f" ({skipped:,} skipped)" if skipped else ""),
    ]
    if report.period.start or report.period.end:
        parts[0] += f", from {report.period.start or 'the start'} to {report.period.end or 'the end'}"
    others = f' Not rated: the games in {listed(map(quote, log.other_logs))} (see "Log tab").' if log.other_logs else ""
    return f"{', '.join(parts)}.{others}"


def standings(report: AnyReport, in_sheet: bool) -> Table:
    fields = _QUIZ_FIELDS if isinstance(report, QuizReport) else _GAME_FIELDS
    notes: list[Sequence[Value]] = [
        caption(headline(report)),
        [clip(report.log.describe(), _LONGEST_LINE)],
        _THIRD_LINE,
    ]
    return Table(notes, columns_of(fields), [row_of(fields, standing) for standing in report.standings])


def refused(refusal: Refusal) -> Table:
    """The status line of a run that stopped. Any ratings below it stay."""
    notes = [[f"⚠ Not updated. {refusal.what}"], [refusal.fix], _THIRD_LINE]
    return Table(notes, columns_of(_GAME_FIELDS), [])
