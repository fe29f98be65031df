"""The games of a whole table under one mapping."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from podrank.model import limits
from podrank.model.games import Attempt, Game, Unrated
from podrank.model.lazy import lazy
from podrank.model.problems import OverLimit, Skip
from podrank.reading.extraction.attempts import AttemptReader
from podrank.reading.extraction.bonuses import Bonuses
from podrank.reading.extraction.calendar import Calendar
from podrank.reading.extraction.cells import Cast, CellReader
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.direction import Direction, Sign, lowest_won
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
    mapping: Mapping
    cast: Cast

    @lazy
    def calendar(self) -> Calendar:
        return Calendar(self.mapping.columns, is_quiz=self.mapping.layout is Layout.QUIZ)

    @lazy
    def grouping(self) -> Grouping:
        return group_rows(self.mapping, self.calendar)

    @lazy
    def season(self) -> Column | None:
        """Seasons are public, so a private column never gives them."""
        name, columns = self.mapping.settings.season_column, self.mapping.columns
        named = (column for column in columns.called(name) if column.role.kind not in PRIVATE_KINDS)
        return next(named, None) if name else columns.one(Kind.SEASON)

    @lazy
    def schedule(self) -> Schedule:
        return schedule(self.grouping, self.calendar, self.cells, self.season, self.mapping.columns.one(Kind.TITLE))

    @lazy
    def cells(self) -> CellReader:
        return CellReader(self.mapping, self.cast)

    @lazy
    def direction(self) -> Direction:
        return Direction(self.mapping.settings, self._signs_of_direction)

    @lazy
    def reader(self) -> GameReader | AttemptReader:
        if self.mapping.layout is Layout.QUIZ:
            return AttemptReader(self.mapping, self.cells)
        return GameReader(self.mapping, self.cells, self.calendar, self.grouping, self.direction)

    @lazy
    def used(self) -> set[Column]:
        occasion = (*self.calendar.dated, self.calendar.clock, self.season, self.mapping.columns.one(Kind.TITLE))
        return set(
            filter(
                None,
                (
                    *self.reader.columns,
                    *occasion,
                    *self.grouping.ids,
                    *self.grouping.keys,
                    *Bonuses(self.mapping).columns,
                ),
            )
        )

    def _signs_of_direction(self) -> Iterator[Sign]:
        reader = self.reader
        if self.mapping.by_scores or not isinstance(reader, GameReader):
            return
        for rows, occasion in zip(self.grouping.groups, self.schedule.occasions, strict=True):
            with suppress(Skip):
                entrants = reader.entrants(rows)
                reader.judge.mark_winners(rows, entrants)
                if (is_lowest := lowest_won(entrants)) is not None:
                    yield occasion, is_lowest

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
