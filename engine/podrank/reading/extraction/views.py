"""How each column was read, for the Reading tab and `podrank columns`."""

from collections.abc import Collection
from typing import NamedTuple

from podrank.model.cells import Cell, Row
from podrank.model.problems import column_letters
from podrank.model.text import clip, ordinal
from podrank.reading.extraction.columns import MOST_COMPARED, Column, Columns
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import PRIVATE_KINDS, Kind, Owner
from podrank.reading.names import is_private

IGNORED = "ignore"
_EXAMPLES, _ROWS_AT_THE_TOP = 3, 6
_EXAMPLE_LENGTH = 30
_SEATS = range(1, 7)
# What the dropdown offers. Any other header that Podrank knows can be typed.
MEANINGS = (
    *(IGNORED, "date", "timestamp", "game id", "title", "season", "round", "table", "notes", "winner", "loser"),
    *map(ordinal, _SEATS),
    *(f"{kind} {seat}" for kind in ("player", "score", "place", "deck") for seat in _SEATS),
    *(f"{side} {member}" for side in ("winner", "loser", "team 1 player", "team 2 player") for member in (1, 2)),
    *(
        "player",
        "team",
        "team-mate",
        "score",
        "place",
        "won",
        "deck",
        "seat",
        "players",
        "players in order",
        roles.OWN_RESULTS,
    ),
    *("scoreline", "result 1", "winner deck", "went first", "table zap", "draw", "void", "bonus", "penalty"),
    *("quiz", "correct", "questions", "country"),
)


class ColumnView(NamedTuple):
    tab: str
    header: str  # or its letter
    meaning: str
    examples: list[str]
    setting: str  # the name of the setting that changes its meaning


class TableTop(NamedTuple):
    """The corner of a table, for its keeper to point at."""

    tab: str
    letters: list[str]
    headers: list[str]
    rows: list[tuple[int, list[str]]]  # each with its number
    more_rows: int
    more_columns: int


def top_of(columns: Columns) -> TableTop:
    present = [column for column in columns if column.header or column.cells]
    table, shown = columns.table, present[:MOST_COMPARED]

    def text(row: Row, column: Column) -> str:
        typed = row.at(column.index).text
        return "…" if typed and (_is_headed_as_private(column) or "@" in typed[1:]) else clip(typed, _EXAMPLE_LENGTH)

    rows = [(row.number, [text(row, column) for column in shown]) for row in table.rows[:_ROWS_AT_THE_TOP]]
    letters, headers = [column_letters(c.index) for c in shown], [clip(c.header, _EXAMPLE_LENGTH) for c in shown]
    return TableTop(table.tab, letters, headers, rows, len(table.rows) - len(rows), len(present) - len(shown))


def _is_headed_as_private(column: Column) -> bool:
    """Over results, Note may be somebody's name."""
    kinds = (column.role.kind, roles.role_of(column.header).kind)
    return (kinds[0] is Kind.NOTES or kinds[1] in PRIVATE_KINDS) and not (column.cells.are_results and not column.told)


def setting_name(columns: Columns, column: Column, among_tabs: bool) -> str:
    """A tab's own setting beats a general one, so only another of its kind can replace it."""
    name = columns.name_of(column)
    own = (s.header for s in columns.settings.columns if "!" in s.header and columns.called(s.header) == [column])
    return f"Column {next(own, None) or (f'{columns.table.tab}!{name}' if among_tabs else name)}"


def views_of(columns: Columns, used: Collection[Column] | None, among_tabs: bool) -> list[ColumnView]:
    """Without `used`, nothing was rated, and each column shows what its header means."""
    return [
        ColumnView(
            columns.table.tab,
            column.label,
            _meaning(column, used),
            examples_of(column),
            setting_name(columns, column, among_tabs),
        )
        for column in columns
        if column.header or column.cells
    ]


def _meaning(column: Column, used: Collection[Column] | None) -> str:
    role = column.role
    if used is not None and column in used:
        return "season" if role.kind in (Kind.UNKNOWN, Kind.FACT) else str(role)
    is_known = role.kind not in (Kind.UNKNOWN, Kind.FACT) and role.owner is not Owner.HEADER
    return str(role) if role.kind is Kind.NOTES or (used is None and is_known) else IGNORED


def examples_of(column: Column) -> list[str]:
    """A few of its cells. There are none of notes or e-mail addresses, nor of a column that may hold them."""
    kind, cells = column.role.kind, column.cells

    def may_be_private(cell: Cell) -> bool:
        return "@" in cell.text[1:] or (kind not in (Kind.DECK, Kind.TITLE) and is_private(cell.text))

    is_bare_text = kind is Kind.UNKNOWN and not (column.header or cells.are_results or cells.are_dates)
    never_repeats = len(cells.counts) == len(cells)
    if _is_headed_as_private(column) or (is_bare_text and never_repeats) or cells.mostly(may_be_private):
        return []
    shown = [cell for cell in cells.counts if not may_be_private(cell)]
    return [clip(cell.text, _EXAMPLE_LENGTH) for cell in shown[:_EXAMPLES]]
