"""The games of a whole table under one mapping."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from podrank.model import limits
from podrank.model.games import Attempt, Game, Unrated
from podrank.model.lazy import lazy
from podrank.model.problems import OverLimit, Skip
from podrank.reading.extraction.attempts import AttemptReader
from podrank.reading.extraction.calendar import Calendar
from podrank.reading.extraction.cells import Cast, CellReader
from podrank.reading.extraction.columns import Column, Columns
from podrank.reading.extraction.entrants import Entrant
from podrank.reading.extraction.games import GameReader
from podrank.reading.extraction.groups import Group, Grouping, group_rows
from podrank.reading.extraction.mapping import Layout, Mapping
from podrank.reading.extraction.order import Schedule, schedule
from podrank.reading.headers.kinds import PRIVATE_KINDS, Kind

Outcome = Game | Attempt | Unrated


class Play(NamedTuple):
    """One group of rows, and what came of it."""

    rows: Group
    entrants: list[Entrant]
    outcome: Outcome | Skip | None


@dataclass(frozen=True)
class Extraction:
    mapping: Columns
    shape: Mapping
    cast: Cast

    @lazy
    def calendar(self) -> Calendar:
        return Calendar(self.mapping, is_quiz=self.shape.layout is Layout.QUIZ)

    @lazy
    def grouping(self) -> Grouping:
        return group_rows(self.mapping, self.shape, self.calendar)

    @lazy
    def season(self) -> Column | None:
        """Seasons are public, so a private column never gives them."""
        name = self.mapping.settings.season_column
        named = (column for column in self.mapping.called(name) if column.role.kind not in PRIVATE_KINDS)
        return next(named, None) if name else self.mapping.one(Kind.SEASON)

    @lazy
    def schedule(self) -> Schedule:
        return schedule(self.grouping, self.calendar, self._cells, self.season, self.mapping.one(Kind.TITLE))

    @lazy
    def _cells(self) -> CellReader:
        return CellReader(self.mapping.table, self.cast, [slot.score for slot in self.shape.slots if slot.score])

    @lazy
    def reader(self) -> GameReader | AttemptReader:
        if self.shape.layout is Layout.QUIZ:
            return AttemptReader(self.mapping, self.shape, self._cells)
        return GameReader(self.mapping, self.shape, self._cells, self.calendar, self.grouping)

    @lazy
    def used(self) -> set[Column]:
        occasion = (*self.calendar.dated, self.calendar.clock, self.season, self.mapping.one(Kind.TITLE))
        return set(filter(None, (*self.reader.columns, *occasion, *self.grouping.ids, *self.grouping.parted_by)))

    def plays(self) -> Iterator[Play]:
        """Down the sheet, so that a name keeps its first spelling."""
        reader, seats = self.reader, 0
        outcome: Outcome | Skip | None
        for rows, occasion in zip(self.grouping.groups, self.schedule.occasions, strict=True):
            entrants: list[Entrant] = []
            try:
                entrants = reader.entrants(rows)
                outcome = reader.outcome(rows, entrants, occasion)
                if outcome:
                    seats += 1 if isinstance(outcome, Attempt) else len(outcome.seats)
                    check_seats(seats)
            except Skip as skip:
                outcome = skip.with_traceback(None)
            yield Play(rows, entrants, outcome)


def check_seats(seats: int) -> None:
    if seats > limits.SEATS:
        raise OverLimit(
            f"The log is past the limit of {limits.SEATS:,} seats (a seat is one player in one game).",
            "Move older games to another file, and carry the ratings over as Start rating in Players.",
        )
