"""The rows below one header, and what each column's cells look like."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from podrank.model import values
from podrank.model.cells import EMPTY, Cell, Row
from podrank.model.lazy import lazy
from podrank.model.problems import Address, column_letters
from podrank.model.text import fold
from podrank.reading.dates import is_date
from podrank.reading.names import is_private, looks_like_name

A_HABIT = 3  # games; fewer alike may be chance
NEARLY_ALL = 0.8
_ROWS_AT_EACH_END = 250
_ROWS_AROUND = 25
_PARTS = re.compile(r"[/+&=,;|>]| (?:vs?\.?|and|[-–—]) ")


def parts_of(cell: Cell) -> set[str]:
    """Whatever in the cell may be one name."""
    return {part for text in _PARTS.split(fold(cell.text)) if (part := text.strip())}


class Cells(list[Cell]):
    """The filled cells of one column, in the sample."""

    @lazy
    def counts(self) -> Counter[Cell]:
        return Counter(self)

    def share(self, test: Callable[[Cell], object]) -> float:
        return sum(times for cell, times in self.counts.items() if test(cell)) / len(self) if self else 0

    def mostly(self, test: Callable[[Cell], object]) -> bool:
        return self.share(test) > 1 / 2

    @lazy
    def are_numbers(self) -> bool:
        """007 is a name."""
        return self.mostly(lambda cell: values.score(cell) is not None and not cell.text.startswith("00"))

    @lazy
    def are_results(self) -> bool:
        return self.share(values.is_result) > (1 - self.share(values.is_absent)) / 2

    @lazy
    def are_dates(self) -> bool:
        """A plain 25000 is more likely a score."""
        return self.mostly(
            lambda c: is_date(c) and not values.scoreline(c) and not re.fullmatch(r"[\d.,]{5,7}", c.text)
        )

    @lazy
    def are_scorelines(self) -> bool:
        in_words = self.share(lambda cell: values.is_agreed_draw(cell) or values.says_all_lost(cell))
        return self.share(values.scoreline) > (1 - in_words) / 2

    @lazy
    def are_names(self) -> bool:
        def is_name(cell: Cell) -> bool:
            return not is_private(cell.text) and any(map(looks_like_name, parts_of(cell))) and not values.is_error(cell)

        return (
            self.mostly(is_name)
            and self.share(values.is_absent) < 1
            and not (self.are_results or self.are_dates or self.are_scorelines)
        )

    @lazy
    def pool(self) -> set[str]:
        return {part for cell in self.counts for part in parts_of(cell)}


@dataclass(frozen=True)
class Table:
    tab: str
    header: Row  # numbered 0 if there is none
    rows: Sequence[Row]
    locale: str = ""
    listed: Collection[str] = ()  # the folded names in Players
    totals: Sequence[int] = ()  # the rows that were left out as sums
    turned_from: Sequence[int] = ()  # if the tab was turned on its side: the row that each of these columns was
    not_games: Sequence[Row] = ()  # and its columns that are not games, each as a row with just its header

    def address(self, row: int, column: int) -> Address:
        """Where a cell of this table is in its tab."""
        if self.turned_from:
            return Address(self.tab, self.turned_from[column], row - 1)
        return Address(self.tab, row, column)

    def where(self, row: int) -> str:
        """Such as "Row 7", or "Column G" if the tab was turned."""
        return f"Column {column_letters(row - 1)}" if self.turned_from else f"Row {row}"

    def turned(self, names: int, games: Sequence[int]) -> "Table":
        """With the column of `names` as the header, and each column of `games` as a row that starts with its header."""
        rows = [self.header, *(row for row in self.rows if not values.is_nobody(row.at(names)))]
        header = Row(names + 1, (EMPTY, *(row.at(names) for row in rows[1:])))
        turned = [Row(index + 1, tuple(row.at(index) for row in rows)) for index in games]
        used = {names, *games}
        others = [Row(index + 1, (cell,)) for index, cell in enumerate(self.header.cells) if index not in used]
        return replace(self, header=header, rows=turned, turned_from=[row.number for row in rows], not_games=others)

    @lazy
    def width(self) -> int:
        return max(len(row.cells) for row in (self.header, *self.rows))

    @lazy
    def sample(self) -> "Table":
        """Both ends of a long log, since groups add columns as they go, and the start of any column between them."""
        rows, end = self.rows, _ROWS_AT_EACH_END
        if len(rows) <= 2 * end:
            return self
        kept = {*range(end), *range(len(rows) - end, len(rows))}
        unseen = set(range(self.width)) - {i for at in kept for i, cell in enumerate(rows[at].cells) if cell.text}
        for at in range(end, len(rows) - end):
            if not unseen or len(kept) > 4 * end:
                break
            if found := {index for index in unseen if rows[at].at(index).text}:
                unseen -= found
                kept.update(range(at - _ROWS_AROUND, at + _ROWS_AROUND))
        sample = replace(self, rows=[rows[at] for at in sorted(kept)])
        vars(sample).update(sample=sample, width=self.width)
        return sample

    @lazy
    def cells(self) -> list[Cells]:
        """For each column."""
        if self.sample is not self:
            return self.sample.cells
        columns = [Cells() for _ in range(self.width)]
        for row in self.rows:
            for cells, cell in zip(columns, row.cells, strict=False):
                if cell.text and not values.is_nobody(cell):
                    cells.append(cell)
        return columns
