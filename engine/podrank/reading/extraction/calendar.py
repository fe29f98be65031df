"""When each row's game was played."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from itertools import pairwise

from podrank.model import values
from podrank.model.cells import Cell, Row
from podrank.model.nights import NIGHT_ENDS, has_time, night_at
from podrank.model.problems import Address, Problem
from podrank.model.settings import DAY_FIRST, MONTH_FIRST
from podrank.model.text import quote
from podrank.reading import dates
from podrank.reading.extraction.columns import Column, Columns
from podrank.reading.extraction.table import A_HABIT
from podrank.reading.headers.kinds import Kind

# Under the header Time, 1:30 is more likely how long a game took.
_EARLIEST_USUAL_START = time(6)
_RISES_FOR_EACH_FALL = 5
_A_DAY = timedelta(days=1)


class Calendar:
    def __init__(self, columns: Columns, is_quiz: bool = False) -> None:
        self._has_nights = not is_quiz  # an attempt keeps its calendar day
        self._table = table = columns.table
        self.stamp = columns.one(Kind.TIMESTAMP)
        self.dated = list(filter(None, (columns.one(Kind.DATE), self.stamp)))
        clock = columns.one(Kind.TIME) if self.dated else None
        self.clock = clock if clock and (clock.told or _holds_start_times(clock)) else None
        self.dates = {
            c: dates.read_dates([row.at(c.index) for row in table.rows], columns.settings.date_order, table.locale)
            for c in self.dated
        }
        self._moments = [(column.index, found.of) for column, found in self.dates.items()]
        self._offsets = {
            cell: offset for _, of in self._moments for cell in of if (offset := dates.offset(cell)) is not None
        }
        self.zone: timedelta | None = next(iter(self._offsets.values()), None)  # the first that a cell states

    def when(self, row: Row) -> datetime | None:
        """As it was typed."""
        for index, of in self._moments:
            if moment := of[row.at(index)]:
                clock = dates.time_of_day(row.at(self.clock.index)) if self.clock else None
                return moment if clock is None else datetime.combine(moment, clock)
        return None

    def nights(
        self, rows: Sequence[Row], whens: Iterable[datetime | None], newest_first: bool | None
    ) -> list[date | None]:
        """The night of each row that has a `when`. `newest_first` is None where only the dates can show that."""
        of_their_evening = self._rows_dated_by_their_evening(newest_first)
        return [
            self._night(row, when, row.number in of_their_evening) if when else None
            for row, when in zip(rows, whens, strict=True)
        ]

    def _night(self, row: Row, when: datetime, has_its_evenings_date: bool) -> date:
        """The small hours belong to the day before, unless the Date is already that of the evening."""
        day = when.date()
        is_late = self._is_in_small_hours(when) and not dates.is_in_utc(self._dated_cell(row))
        is_late = is_late and not has_its_evenings_date
        if self.stamp and (sent := self.dates[self.stamp].of[cell := row.at(self.stamp.index)]):
            was_sent_late = self._is_in_small_hours(sent) and not dates.is_in_utc(cell)
            if was_sent_late and sent.date() - day in (timedelta(), _A_DAY):
                return night_at(sent)
        return day - _A_DAY if is_late else day

    def _rows_dated_by_their_evening(self, newest_first: bool | None) -> set[int]:
        """Someone who types a Date and a Time may keep the Date after midnight, as in 22:50 and then 00:10."""
        if not self.clock:
            return set()
        timed = [(row.number, when) for row in self._table.rows if (when := self.when(row)) and has_time(when)]
        if newest_first is None:
            steps = [later.date() - earlier.date() for (_, earlier), (_, later) in pairwise(timed)]
            newest_first = sum(step.days < 0 for step in steps) > sum(step.days > 0 for step in steps)
        if newest_first:
            timed.reverse()
        found, evening = set(), None
        for number, when in timed:
            if not self._is_in_small_hours(when):
                evening = when.date()
            elif when.date() == evening:
                found.add(number)
        return found

    def _is_in_small_hours(self, moment: datetime) -> bool:
        return self._has_nights and has_time(moment) and night_at(moment) != moment.date()

    def time_in(self, night: date, row: Row, when: datetime, sent: datetime) -> datetime:
        """Where a game stands in its night: by its own time, else by when it was `sent`, else at the start."""
        if not has_time(when):
            start = datetime.combine(night, time()) + (NIGHT_ENDS if self._has_nights else timedelta())
            return start if sent <= start else min(sent, start + _A_DAY - timedelta.resolution)
        instant = self.instant(row) or when
        if self._has_nights and night != night_at(when) and not dates.is_in_utc(self._dated_cell(row)):
            return instant + (night - night_at(when))  # its time of day is right, and its Date is the night's
        return instant

    def _dated_cell(self, row: Row) -> Cell:
        """The one that `when` comes from."""
        return next(row.at(index) for index, of in self._moments if of[row.at(index)])

    def instant(self, row: Row) -> datetime | None:
        """`when`, in the log's own time zone."""
        moment = self.when(row)
        if not moment or not self._offsets:
            return moment
        return self._in_zone(moment, self._dated_cell(row))

    def stamped(self, row: Row) -> datetime | None:
        """When the row was sent, in the log's own time zone."""
        moment = self.dates[self.stamp].of[row.at(self.stamp.index)] if self.stamp else None
        return self._in_zone(moment, row.at(self.stamp.index)) if moment and self.stamp else None

    def _in_zone(self, moment: datetime, cell: Cell) -> datetime:
        offset = self._offsets.get(cell)
        return moment if offset is None or self.zone is None else moment - offset + self.zone

    @property
    def remarks(self) -> list[str]:
        return list({f"dates {found.order}": None for found in self.dates.values() if found.order})

    def guesses(self) -> Iterator[Problem]:
        for column, found in self.dates.items():
            if found.guessed:
                what = f"These dates could be {DAY_FIRST} or {MONTH_FIRST}. They were read {found.order}."
                yield Problem(self._address(self._table.rows[0], column), what, 'Set "Date order" in Settings.')

    def problem(self, row: Row, today: date) -> Problem | None:
        """With a rated game's date: it is unreadable, or has not come yet."""
        for column, found in self.dates.items():
            cell = row.at(column.index)
            if moment := found.of[cell]:
                if moment.date() <= today:
                    return None
                what = f"{quote(cell.text)} is after today. The game was rated."
                return Problem(self._address(row, column), what, "Check the date.")
            if not values.is_nobody(cell):
                what = f"{quote(cell.text)} is not a whole date, so the game was rated where it stands in the log."
                return Problem(self._address(row, column), what, "Write it like 2026-01-31.")
        return None

    def _address(self, row: Row, column: Column) -> Address:
        return Address(self._table.tab, row.number, column.index)


def _holds_start_times(column: Column) -> bool:
    """They are late enough, or they keep rising, as lengths of games do not."""
    times = [dates.time_of_day(cell) or time() for cell in column.cells]
    are_late = 2 * sum(start >= _EARLIEST_USUAL_START for start in times) > len(times)
    rises, falls = sum(a < b for a, b in pairwise(times)), sum(a > b for a, b in pairwise(times))
    return are_late or rises > max(A_HABIT, _RISES_FOR_EACH_FALL * falls)
