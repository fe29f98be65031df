"""A workbook as the engine sees it, whether it came from a Sheet or a file."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import NamedTuple

from podrank.model import limits
from podrank.model.imports import Import
from podrank.model.problems import OverLimit
from podrank.model.text import fold, quote, tidy

_SERIAL_ZERO = datetime(1899, 12, 30)
_SECONDS_A_DAY = 86_400


class Cell(NamedTuple):
    text: str  # what the user sees; a checkbox is TRUE or FALSE
    number: float | None = None  # what is stored, if that is a number or a date


EMPTY = Cell("")
UNSAVED = "#UNSAVED!"  # stands for a formula whose value the file does not hold


class Merge(NamedTuple):
    """Merged cells, of which only the first has the value."""

    rows: range  # from 1
    columns: range  # from 0


class Row(NamedTuple):
    number: int
    cells: tuple[Cell, ...]

    def at(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else EMPTY


@dataclass(frozen=True)
class Tab:
    name: str
    rows: list[Row]  # without the empty ones
    is_entered: bool = False  # the entry page appends to it
    is_cut: bool = False  # only its top was read
    imported: Import | None = None  # another app's plays, which it holds instead of rows


@dataclass(frozen=True)
class Book:
    tabs: list[Tab]
    title: str = ""
    locale: str = ""
    unread: Mapping[str, OverLimit] = field(default_factory=dict)  # tabs that are too large, which may not matter
    # What the tabs that were rated last time are called now. Empty if they are gone, and None if nothing is remembered.
    rated_last: tuple[str, ...] | None = None

    def tab(self, name: str) -> Tab | None:
        return next((tab for tab in self.tabs if fold(tab.name) == fold(name)), None)


def to_serial(moment: date) -> float:
    """A date as spreadsheets store it."""
    if isinstance(moment, datetime):
        return (moment.replace(tzinfo=None) - _SERIAL_ZERO).total_seconds() / _SECONDS_A_DAY
    return (moment - _SERIAL_ZERO.date()).days


def from_serial(serial: float) -> datetime:
    return _SERIAL_ZERO + timedelta(seconds=round(serial * _SECONDS_A_DAY))


class TabBuilder(dict[str | Cell, Cell]):
    """Builds the tabs of one workbook within the limits. Equal cells share one object."""

    def __init__(self) -> None:
        self._cells = 0

    def __missing__(self, raw: str | Cell) -> Cell:
        cell = Cell(tidy(raw)) if isinstance(raw, str) else Cell(tidy(raw.text), raw.number)
        self[raw] = cell = EMPTY if cell == EMPTY else cell
        return cell

    def build(self, name: str, rows: Iterable[Iterable[str | Cell]], merges: Iterable[Merge] = ()) -> Tab:
        kept: list[Row] = []
        for number, raw in enumerate(rows, 1):
            cells = list(map(self.__getitem__, raw))
            width = len(cells)
            while cells and cells[-1] is EMPTY:
                cells.pop()
            if cells:
                kept.append(Row(number, tuple(cells)))
            if len(kept) > limits.ROWS:
                raise OverLimit(
                    f"The tab {quote(name)} has more than {limits.ROWS:,} rows.",
                    f"The limit is {limits.SEATS:,} seats (one player in one game): move older games to another file.",
                )
            if len(cells) > limits.COLUMNS:
                raise OverLimit(
                    f"Row {number} of {quote(name)} is past the limit of {limits.COLUMNS:,} columns.",
                    "Delete the columns that are not part of the log.",
                )
            self._count(width or 1)
        for merge in merges:
            self._spread(merge, kept)
        return Tab(name, kept)

    def _spread(self, merge: Merge, rows: list[Row]) -> None:
        """A merged cell counts in each of its columns, in each of its rows that holds anything."""
        first, stop = (
            bisect_left(rows, end, key=lambda row: row.number) for end in (merge.rows.start, merge.rows.stop)
        )
        if first == stop or rows[first].number != merge.rows.start:
            return
        value, left, right = rows[first].at(merge.columns.start), merge.columns.start, merge.columns.stop
        if not value.text:
            return
        for index in range(first, stop):
            number, cells = rows[index]
            rows[index] = Row(number, (*(*cells, *[EMPTY] * left)[:left], *[value] * (right - left), *cells[right:]))
            self._count(max(1, right - len(cells)))

    def _count(self, cells: int) -> None:
        self._cells += cells
        if self._cells > limits.CELLS:
            raise too_many_cells()


def too_many_cells() -> OverLimit:
    return OverLimit(
        f"The workbook is past the limit of {limits.CELLS:,} cells.",
        "Delete spare rows and columns, or move the tabs that are not the log to another file.",
    )
