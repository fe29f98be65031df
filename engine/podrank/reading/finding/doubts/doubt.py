"""A doubt about a reading.

One that games could raise by chance names the games that it touches, and those are skipped until it is settled. It
stops the log only if they are most of the games and include the first, so one more good game cannot stop a rated log.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from podrank.model import values
from podrank.model.cells import Cell, Row
from podrank.model.lazy import lazy
from podrank.reading.extraction.columns import Column, Columns
from podrank.reading.extraction.extract import Play
from podrank.reading.extraction.views import IGNORED, setting_name
from podrank.reading.finding.interview.answers import Answers
from podrank.reading.finding.interview.question import COLUMN, Option, Question
from podrank.reading.finding.trial import Trial
from podrank.reading.wording import named

Test = Callable[[Play], object]


class Doubt(NamedTuple):
    reason: str
    question: Question | None = None  # without one, it takes the whole interview to settle it
    touches: Test | None = None  # whether a game could be wrong while the doubt stands
    column: Column | None = None  # where it shows
    stops: bool = True  # whether it stops the log, if it has no `touches`

    def where_filled(self, column: Column) -> "Doubt":
        """This doubt, about the games that have anything in that column."""
        return self._replace(touches=partial(is_filled, column), column=column)


@dataclass(frozen=True)
class Inquiry(Trial):
    """A trial on a table's sample, with what it takes to word a question about it."""

    answers: Answers
    source: Columns  # as the tab has them, where the mapping's are turned
    every_row: Sequence[Row]  # of the whole table
    new_columns: Sequence[Column]  # since the answers were confirmed

    @property
    def chairs(self) -> list[Column]:
        return [chair.column for slot in self.mapping.slots for chair in slot.chairs]

    @lazy
    def unexplained_names(self) -> Counter[str]:
        """What the players' cells hold in every game, with lists taken apart. Empty once the keeper has said."""
        items: Counter[str] = Counter()
        if not (self.mapping.names_are or self.mapping.settings.names_hold):
            for chair in (chair for slot in self.mapping.slots for chair in slot.chairs):
                for cell, times in Counter(row.at(chair.column.index) for row in self.every_row).items():
                    for item in self.cells.name_cells.items(cell.text, chair.is_list):
                        items[item] += times
        return items

    def meaning(self, label: str, meanings: Mapping[Column, str]) -> Option:
        """The option that gives these columns these meanings, in `Column` settings."""
        columns, among_tabs = self.source, self.answers.among_tabs
        settings = [(setting_name(columns, column, among_tabs), meaning) for column, meaning in meanings.items()]
        return Option(label, next(iter(meanings.values())).casefold(), settings)

    def ignoring(self, columns: Sequence[Column]) -> Option:
        return self.meaning(f"No, leave out {named(columns)}", dict.fromkeys(columns, IGNORED))

    def doubt(self, reason: str, text: str, options: Sequence[Option], topic: str = COLUMN) -> Doubt:
        return Doubt(reason, Question(topic, text, options, reason=reason))

    def if_usual(
        self,
        doubt: Doubt,
        column: Column | None,
        sign: Callable[[Play], bool | None],
        share: float = 1 / 2,
        touches: Test | None = None,
    ) -> Iterator[Doubt]:
        """Yields the doubt if more than this share of games show its `sign`, which is None where one cannot tell."""
        signs = [found for play in self.in_order if play.entrants and (found := sign(play)) is not None]
        if sum(signs) > share * len(signs):
            yield doubt._replace(touches=touches or sign, column=column)


Check = Callable[[Inquiry], Iterator[Doubt]]


def filled_in(play: Play, column: Column) -> list[Cell]:
    """The game's cells in this column that hold anything."""
    return [cell for row in play.rows if not values.is_nobody(cell := row.at(column.index))]


def is_filled(column: Column, play: Play) -> bool | None:
    """As a sign: a game with a blank in this column cannot tell."""
    return bool(filled_in(play, column)) or None
