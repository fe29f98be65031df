"""What cells look like, whatever their headers say. It raises doubts, and suggests ticks."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto

from podrank.model import values
from podrank.model.cells import Cell, Row
from podrank.model.text import fold
from podrank.reading.extraction.columns import MOST_COMPARED, Column
from podrank.reading.extraction.groups import Group
from podrank.reading.extraction.table import A_HABIT, NEARLY_ALL, Table, parts_of
from podrank.reading.headers.kinds import Kind, Owner

_MARKED_NUMBER = re.compile(r"[\d.,]+\W*\w?")  # such as 2n
_ONES_FOR_EACH_NUMBER = 4  # with more, a 1 is a tick and the other numbers are slips


class Notation(Enum):
    """How results are written."""

    MONEY = auto()
    TIMES = auto()
    ORDINALS = auto()  # 1st, or a medal
    TICKS = auto()  # yes and no, or 1 and 0
    WORDS = auto()  # W, lost or draw
    NUMBERS = auto()


def notation_of(cells: Iterable[Cell]) -> Notation | None:
    """That of most of these cells, or None if they do not show one."""
    notations, ones = Counter[Notation](), 0
    for cell, times in Counter(cells).items():
        if cell.text == "1":
            ones += times
        elif notation := _notation_of_one(cell):
            notations[notation] += times
    if ones:
        notations[
            Notation.NUMBERS if _ONES_FOR_EACH_NUMBER * notations[Notation.NUMBERS] >= ones else Notation.TICKS
        ] += ones
    return max(notations, key=notations.__getitem__, default=None)


def _notation_of_one(cell: Cell) -> Notation | None:
    """0, x and DNF turn up among results in any notation."""
    if values.score(cell) == 0 or fold(cell.text) == "x" or values.did_not_finish(cell) or not values.is_result(cell):
        return None
    if values.is_money(cell) or values.duration(cell):
        return Notation.MONEY if values.is_money(cell) else Notation.TIMES
    if values.result(cell) is not None:
        return Notation.TICKS if values.flag(cell) is not None or values.score(cell) else Notation.WORDS
    return (
        Notation.ORDINALS
        if values.score(cell) is None and not _MARKED_NUMBER.fullmatch(cell.text)
        else Notation.NUMBERS
    )


def fits_in(column: Column, notation: Notation | None) -> bool:
    """Whether its cells could stand among results in that notation. 1 is a number too, and money may lack its sign."""
    own = notation_of(column.cells)
    are_figures = column.cells.are_numbers and notation in (Notation.NUMBERS, Notation.MONEY, Notation.TICKS)
    return own is None or notation is None or own is notation or are_figures


def people_in(columns: Iterable[Column]) -> list[Column]:
    """The columns that seem to hold people's names. Decks stand in for them if there are no others."""
    named_ones = [c for c in columns if c.cells.are_names or (c.role.kind is Kind.PLAYER and c.cells)][:MOST_COMPARED]
    people = [column for column in named_ones if column.role.kind in (Kind.UNKNOWN, Kind.PLAYER)]
    if all(column.role.owner is Owner.WINNER for column in people):
        return [column for column in named_ones if column in people or column.role.kind in (Kind.DECK, Kind.TEAM)]
    return people


def may_be_names(column: Column) -> bool:
    """Players may go by number, or by an initial."""
    cells = column.cells
    is_figure = cells.mostly(lambda cell: values.score(cell) is not None and not cell.text.isdecimal())
    is_one_number = cells.are_numbers and len(cells.counts) == 1 < len(cells)
    return not (cells.are_dates or cells.are_scorelines or is_figure or is_one_number or _is_private(column))


def may_be_results(column: Column) -> bool:
    return (column.cells.are_scorelines or not column.cells.are_dates) and not _is_private(column)


def _is_private(column: Column) -> bool:
    return column.role.kind is Kind.NOTES and not column.cells.are_results


def echoes(column: Column, others: Sequence[Column], games: Sequence[Group]) -> bool:
    """Whether it nearly always repeats a name that the `others` have in the same game, as a winner's column does."""
    found = []
    for rows in games:
        seated = {part for row in rows for other in others if other != column for part in parts_of(row.at(other.index))}
        cells = (row.at(column.index) for row in rows)
        found += [parts_of(cell) <= seated for cell in cells if not values.is_nobody(cell) and not values.is_draw(cell)]
    return bool(found) and sum(found) >= NEARLY_ALL * len(found)


def cells_by_row(rows: Sequence[Row], columns: Sequence[Column]) -> list[list[Cell]]:
    """The filled cells of these columns, in each row."""
    wanted = {column.index for column in columns}
    return [[cell for index, cell in enumerate(row.cells) if cell.text and index in wanted] for row in rows]


def may_be_result(cell: Cell) -> bool:
    """A slip such as `2?` must skip its game, not make a rare player's column vanish."""
    tests = (values.is_result, values.is_error, values.is_absent, values.is_agreed_draw)
    return any(test(cell) for test in tests) or cell.text[:1].isdigit()


def has_results(column: Column) -> bool:
    return column.cells.share(may_be_result) >= 1 / 2 and not column.cells.are_dates


def is_mostly_filled(column: Column, table: Table) -> bool:
    return len(column.cells) > max(A_HABIT - 1, NEARLY_ALL * len(table.sample.rows))
