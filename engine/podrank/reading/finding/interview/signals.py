"""What the cells suggest about columns, whatever their headers say."""

from collections.abc import Sequence
from itertools import pairwise
from math import isclose

from podrank.model import values
from podrank.model.cells import Cell
from podrank.model.lazy import lazy
from podrank.model.text import fold
from podrank.reading.extraction.columns import Column, Columns
from podrank.reading.extraction.table import NEARLY_ALL, Cells, parts_of
from podrank.reading.headers.kinds import PRIVATE_KINDS, RESULT_KINDS, Kind, Owner
from podrank.reading.headers.roles import role_of, words_of

_MOST_COLUMNS = 60  # looked at, from the left
_PEOPLE = (Kind.UNKNOWN, Kind.PLAYER, Kind.TEAM)
_FIGURES = (Kind.UNKNOWN, Kind.PLAYER, *RESULT_KINDS)


class Signals:
    def __init__(self, mapping: Columns) -> None:
        guessed = (column for column in mapping if not column.told and _is_a_last_resort(column))
        mapping = mapping.with_roles({column: role_of(column.header) for column in guessed})
        self.mapping, self.rows = mapping, mapping.table.rows
        self.columns = [c for c in mapping if c.cells and c.role.kind not in PRIVATE_KINDS][:_MOST_COLUMNS]

    @lazy
    def date(self) -> Column | None:
        dated = (c for c in self.columns if c.role.kind is Kind.UNKNOWN and c.cells.are_dates)
        return self.mapping.one(Kind.DATE) or self.mapping.one(Kind.TIMESTAMP) or next(dated, None)

    @lazy
    def people(self) -> list[Column]:
        """Initials count as names here."""
        return [
            column
            for column in self.columns
            if column.role.kind in _PEOPLE
            and (column.cells.are_names or (column.role.kind is Kind.PLAYER and column.cells.mostly(_is_initial)))
        ]

    def names_a_header(self, column: Column) -> bool:
        """Whether its cells are words from other columns' headers, as blue is of Blue 1 and Blue 2."""
        words = {word for other in self.people if other != column for word in other.words}
        return column.cells.mostly(lambda cell: words.issuperset(words_of(cell.text)))

    @lazy
    def figures(self) -> list[Column]:
        """Numbers, places and times that could be results."""
        return [
            column
            for column in self.columns
            if column.role.kind in _FIGURES and column != self.date and not self.counts_rows(column)
            if column.cells.mostly(lambda c: values.score(c) is not None or values.place(c) or values.duration(c))
        ]

    @lazy
    def marks(self) -> list[Column]:
        """Ticks, or won and lost."""
        marks = (c for c in self.columns if c.cells.share(lambda cell: values.result(cell) is not None) >= NEARLY_ALL)
        return [column for column in marks if column.role.kind in _FIGURES]

    @lazy
    def scorelines(self) -> list[Column]:
        kinds = (*_FIGURES, Kind.SCORELINE)
        return [c for c in self.columns if c.role.kind in kinds and c != self.date and _may_be_scorelines(c.cells)]

    def counts_rows(self, column: Column) -> bool:
        numbers = [values.number(cell) or 0 for cell in column.cells]
        steps = [b - a for a, b in pairwise(numbers)]
        return len(steps) > 2 and max(steps.count(1), steps.count(-1)) >= NEARLY_ALL * len(steps)

    def echoes(self, column: Column, others: Sequence[Column]) -> bool:
        """Whether it repeats a name from its own row, nearly always."""
        found = [
            parts_of(cell) <= {part for other in others if other != column for part in parts_of(row.at(other.index))}
            for row in self.rows
            if not values.is_nobody(cell := row.at(column.index)) and not values.is_draw(cell)
        ]
        return bool(found) and sum(found) >= NEARLY_ALL * len(found)

    def is_total(self, column: Column) -> bool:
        """Whether it is the sum of the figures just before it, or just after it."""
        at = self.figures.index(column)
        runs = [self.figures[start:at] for start in range(at - 1)]
        runs += [self.figures[at + 1 : stop + 1] for stop in range(at + 2, len(self.figures))]
        rows = self.rows[:_MOST_COLUMNS]

        def adds_up(parts: Sequence[Column]) -> bool:
            sums = (
                isclose(values.score(row.at(column.index)) or 0, sum(values.score(row.at(c.index)) or 0 for c in parts))
                for row in rows
            )
            return sum(sums) >= NEARLY_ALL * len(rows)

        return any(map(adds_up, runs))

    def runs(self, column: Column) -> list[range]:
        """The stretches of rows that share a cell, which may be typed on the first of them only."""
        starts, last = [], None
        for index, row in enumerate(self.rows):
            if (text := fold(row.at(column.index).text)) and text != last:
                starts.append(index)
                last = text
        return [range(start, stop) for start, stop in pairwise([*starts, len(self.rows)])]


def _is_a_last_resort(column: Column) -> bool:
    """A header is taken for a player's name, and a team for a player, only for want of a better idea."""
    return column.role.owner is Owner.HEADER or role_of(column.header).kind is Kind.TEAM


def _may_be_scorelines(cells: Cells) -> bool:
    """Not if they are all out of one total, or all lengths of time."""
    totals = {cell.text.partition("/")[2] for cell in cells.counts}
    are_marks = len(totals) == 1 and "" not in totals
    return cells.mostly(values.any_scoreline) and not are_marks and cells.share(_is_a_duration) < NEARLY_ALL


def _is_a_duration(cell: Cell) -> bool:
    """As a scoreline, 1:45 would always be won by the second side."""
    return values.duration(cell) is not None and all(a < b for a, b in values.scoreline(cell))


def _is_initial(cell: Cell) -> bool:
    return len(cell.text) == 1 and cell.text.isalpha()
