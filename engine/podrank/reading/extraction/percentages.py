"""Quiz scores in every spelling, as exact percentages. They go by the text: a form stores `19 / 20` as plain 19."""

import re
from fractions import Fraction

from podrank.model import values
from podrank.model.cells import Cell, Row
from podrank.model.problems import Skip
from podrank.model.text import fold, quote
from podrank.reading.extraction.cells import CellReader
from podrank.reading.extraction.columns import Column
from podrank.reading.headers import roles

_LONGEST = 40
_OUT_OF = re.compile(r"(.+?) ?(?:/|out of|of) ?(.+)")
_FIX = "Write it like 96, 96% or 19/20."
# This many attempts without one above _LOW look like counts of right answers, not percentages.
_MANY, _LOW = 8, 25


def _exact(text: str) -> Fraction | None:
    """In floats, 0.07 x 100 is more than 7."""
    found = values.number(Cell(text.strip()), decimal_mark="," if "," in text else ".")
    return None if found is None else Fraction(repr(found))


class Percentages:
    """What a bare number means is settled once for the column."""

    def __init__(
        self, cells: CellReader, score: Column | None, correct: Column | None, questions: Column | None
    ) -> None:
        lacks_a_total = correct and not questions and not score
        if lacks_a_total:
            score = correct
        rows = cells.table.rows
        self._cells, self._score, self._questions = cells, score, questions
        self._correct = correct if questions else None
        self.column = score or self._correct
        self._out_of = roles.out_of(score.wording) if score else None
        texts = [fold(row.at(score.index).text[:_LONGEST]) for row in rows] if score else []
        exact = {text: _exact(text) for text in set(texts)}
        bare = [(number, row) for text, row in zip(texts, rows, strict=False) if (number := exact[text]) is not None]
        # Most, not all: one slip of the thumb must not rescale the column.
        self._is_fraction = 2 * sum(0 < number <= 1 for number, _ in bare) > sum(number != 0 for number, _ in bare)
        if self._is_fraction and any(1 < number <= 100 for number, _ in bare):
            self._is_fraction = sum(0 < number < 1 for number, _ in bare) > sum(1 < number <= 100 for number, _ in bare)
        within = sum(number <= (self._total(row) or -1) for number, row in bare)
        self._is_count = not correct and 2 * within > len(bare) and not any(0 < number < 1 for number, _ in bare)
        self._totals = {total for text in exact if (match := _OUT_OF.fullmatch(text)) and (total := _exact(match[2]))}
        self.columns = [score, self._correct, questions if self._correct or self._is_count else None]
        is_explained = self._is_count or self._is_fraction or self._correct or self._totals or self._out_of
        are_low = len(bare) >= _MANY and 1 < max(number for number, _ in bare) <= _LOW
        # The highest of them, if they may be counts of right answers with no total.
        self.highest_count = (
            max(n for n, _ in bare) if bare and not is_explained and (are_low or lacks_a_total) else None
        )

    def _total(self, row: Row) -> Fraction | None:
        return _exact(row.at(self._questions.index).text if self._questions else str(self._out_of))

    def read(self, row: Row, mark: float | None) -> float | None:
        """Correct and Questions come first, since a Score beside them is often rounded."""
        for column in (self._correct, self._score):
            if column and not values.is_nobody(cell := row.at(column.index)):
                found = self._percentage(row, column, fold(cell.text[:_LONGEST]), mark)
                if found is None or not 0 <= found <= 100:
                    raise self._cells.unreadable(row, column, "a score from 0 to 100%", _FIX)
                return float(found)
        return None

    def _percentage(self, row: Row, column: Column, text: str, mark: float | None) -> Fraction | None:
        if text.endswith("%"):
            return _exact(text[:-1])
        if match := _OUT_OF.fullmatch(text):
            number, total = _exact(match[1]), _exact(match[2])
            return 100 * number / total if number is not None and total and total > 0 else None
        number = _exact(text)
        if number is None:
            return None
        if self._questions and (column is self._correct or self._is_count):
            total = self._total(row)
            if not total or total < 0:
                raise self._cells.unreadable(
                    row, self._questions, "a number of questions", "Fill in how many there were."
                )
            return 100 * number / total
        if self._out_of or self._is_fraction:
            return 100 * number / (self._out_of or 1)
        # Read on the column's scale it loses, but the player probably meant a winning score.
        meant = [
            100 * number / total for total in (*self._totals, Fraction(1)) if number < total or (number == total > 1)
        ]
        if mark is not None and number <= mark < max(meant, default=0):
            what = f"{quote(text)} would be {text}%, which looks like a slip in this column."
            raise Skip(self._cells.address(row, column), what, _FIX)
        return number
