"""A tab's contents and looks, in terms that both a Sheet and an xlsx file can follow."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum
from itertools import zip_longest
from typing import NamedTuple

from podrank.model.tabs import SIGNATURE
from podrank.report.words import fixed, plain, signed


class TickBox(NamedTuple):
    """The add-on turns a tick into rows of Settings."""

    is_ticked: bool = False


class Dropdown(NamedTuple):
    """A text with a dropdown of others. The add-on turns a choice into a row of Settings."""

    text: str
    choices: Sequence[str]


OutputValue = str | float | date | TickBox | Dropdown | None

HEADER_FILL, HEADER_INK, NOTE_INK = "#1F3A5F", "#FFFFFF", "#555F6D"
LINE_COLOURS = (
    *("#2F7ED8", "#E8710A", "#1E9E6A", "#D6455D", "#8E6AD8"),
    *("#17A2B8", "#8C6D4F", "#D45FB5", "#7A9A01", "#7D8794"),
)
PIXELS_A_LETTER = 6.4
# Few enough to come back from Google unchanged, and for a spreadsheet to round a half as the pages do.
STORED_DECIMALS = 9


class CellFormat(NamedTuple):
    pattern: str = ""
    align: str = "right"
    bold: bool = False
    wrap: bool = False

    @property
    def is_change(self) -> bool:
        """Whether it is a gain or a loss, which is coloured."""
        return self.pattern.startswith("+")

    @property
    def is_figure(self) -> bool:
        return bool(self.pattern) or self.align == "right"


class Style(Enum):
    TEXT = CellFormat(align="left")
    NAME = CellFormat(align="left", bold=True)
    TOPIC = CellFormat(align="left", bold=True, wrap=True)
    PROSE = CellFormat(align="left", wrap=True)
    CENTRED = CellFormat(align="center")
    RANK = CellFormat("0", align="center")
    COUNT = CellFormat("0")
    FIGURE = CellFormat()  # whole, or with the decimals that it needs
    DECIMAL = CellFormat("0.0")
    RATING = CellFormat("0.0", bold=True)
    CHANGE = CellFormat("+0.0;-0.0;0.0")
    FINE_CHANGE = CellFormat("+0.00;-0.00;0.00")
    FINE = CellFormat("0.00")
    RATIO = CellFormat("0.0000")
    PERCENT = CellFormat("0%")
    FINE_PERCENT = CellFormat("0.0%", align="center")
    DATE = CellFormat("yyyy-mm-dd", align="center")
    TIME = CellFormat("yyyy-mm-dd hh:mm", align="left")

    def written(self, value: OutputValue) -> str:
        """What a spreadsheet would show, for the terminal and the pages."""
        if isinstance(value, date):
            return date.isoformat(value)
        if not isinstance(value, int | float):
            return value if isinstance(value, str) else ""
        pattern = self.value.pattern
        decimals = pattern.partition(";")[0].partition(".")[2].count("0")
        if self.value.is_change:
            return signed(value, decimals)
        if "%" in pattern:
            return f"{fixed(100 * value, decimals)}%"
        return fixed(value, decimals) if pattern else plain(value)


class OutputColumn(NamedTuple):
    header: str
    style: Style = Style.COUNT
    width: int = 64  # pixels


class Chart(NamedTuple):
    """Lines over the table's own columns, drawn in its first column."""

    x: int
    lines: range
    x_title: str
    low: int
    high: int
    width: int = 640
    height: int = 400


@dataclass(frozen=True)
class OutputTable:
    notes: Sequence[Sequence[OutputValue]]  # the rows above the header
    columns: Sequence[OutputColumn]
    rows: Iterable[Sequence[OutputValue]]  # may be good for one pass only
    frozen_columns: int = 0
    chart: Chart | None = None

    @property
    def header_row(self) -> int:
        return len(self.notes)


def caption(text: str) -> list[OutputValue]:
    return [f"{text} {SIGNATURE}".lstrip()]


def notes_of(first: str, *others: str) -> list[list[OutputValue]]:
    """A row for each line that says something."""
    rows: list[list[OutputValue]] = [[line] for line in others if line]
    return [caption(first), *rows]


def side_by_side(tables: Sequence[OutputTable]) -> OutputTable | None:
    """With an empty column between them, so that no table moves when another grows."""
    gap = OutputColumn("", Style.TEXT, 24)

    def joined(rows: Iterable[Iterable[Sequence[OutputValue]]]) -> list[list[OutputValue]]:
        return [
            [
                cell
                for table, part in zip(tables, parts, strict=True)
                for cell in (*part, *[None] * (len(table.columns) + 1 - len(part)))
            ][:-1]
            for parts in zip_longest(*rows, fillvalue=())
        ]

    columns = [column for table in tables for column in (*table.columns, gap)][:-1]
    return OutputTable(joined(t.notes for t in tables), columns, joined(t.rows for t in tables)) if tables else None


def widened(columns: Sequence[OutputColumn], notes: Sequence[Sequence[OutputValue]]) -> list[OutputColumn]:
    """A note runs on over the cells beside it and stops at the last column, so the table must be as wide."""
    needed = PIXELS_A_LETTER * max(len(str(note[0])) for note in notes)
    stretch = max(1.0, needed / sum(column.width for column in columns))
    return [column._replace(width=round(column.width * stretch)) for column in columns]
