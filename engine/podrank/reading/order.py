"""When each game was played, and so the order of the replay."""

from collections.abc import Sequence
from datetime import date, datetime, time
from itertools import pairwise
from typing import NamedTuple

from podrank.model import values
from podrank.model.cells import Cell, Row
from podrank.model.games import Occasion
from podrank.model.problems import BadSetting, Problem
from podrank.model.settings import DAY_FIRST, MONTH_FIRST
from podrank.model.text import fold, quote
from podrank.reading.columns import Column
from podrank.reading.dates import read_dates, time_of_day
from podrank.reading.roles import Kind
from podrank.reading.source import Source

# Under the header Time, 1:30 is more likely how long a game took.
_EARLIEST_USUAL_START = time(6)


class _Stamp(NamedTuple):
    when: datetime | None
    number: float | None


class Calendar:
    """The columns that any layout may have to say when a game was."""

    def __init__(self, source: Source) -> None:
        self._source = source
        columns = source.columns
        self.id = columns.first(Kind.GAME_ID)
        self.dated = list(filter(None, (columns.first(Kind.DATE), columns.first(Kind.TIMESTAMP))))
        clock = columns.first(Kind.TIME)
        self._clock = clock if clock and self.dated and (clock.told or clock.mostly(_is_start_time)) else None
        self._season = self._season_column()
        source.use(self.id, *self.dated, self._clock)
        if self._season:
            source.used.setdefault(self._season, "season")
        self._dates = {column: self._read(column) for column in self.dated}

    def _season_column(self) -> Column | None:
        name = self._source.settings.season_column
        column = self._source.columns.called(name) if name else self._source.columns.first(Kind.SEASON)
        if name and not column:
            raise BadSetting(
                f'The setting "Season column" is {quote(name)}, but the log has no such column.',
                "Use one of its headers, or leave it blank to split by year.",
            )
        return column

    def _read(self, column: Column) -> dict[Cell, datetime | None]:
        source = self._source
        dates = read_dates([row.at(column.index) for row in source.rows], source.settings.date_order, source.locale)
        if dates.order and (remark := f"dates {dates.order}") not in source.remarks:
            source.remarks.append(remark)
        if dates.guessed:
            what = f"These dates could be {DAY_FIRST} or {MONTH_FIRST}. They were read {dates.order}."
            source.problems.append(
                Problem(source.address(source.rows[0], column), what, 'Set "Date order" in Settings.')
            )
        return dates.of

    def when(self, row: Row) -> datetime | None:
        for column, dates in self._dates.items():
            if moment := dates[row.at(column.index)]:
                clock = time_of_day(row.at(self._clock.index)) if self._clock else None
                return moment if clock is None else datetime.combine(moment, clock)
        return None

    def in_order(self, groups: Sequence[Sequence[Row]]) -> list[tuple[int, Occasion]]:
        """Each group's index and occasion: by date and time, then by Game ID, then as the sheet runs."""
        stamps = [
            _Stamp(
                next(filter(None, map(self.when, rows)), None),
                values.number(rows[0].at(self.id.index)) if self.id else None,
            )
            for rows in groups
        ]
        indexes = list(range(len(groups)))
        if _newest_first(stamps):
            self._source.remarks.append("newest first")
            indexes.reverse()
        # A game without a date or a number stays behind the game before it.
        when = next((stamps[index].when for index in indexes if stamps[index].when), None)
        number, keyed = 0.0, []
        for position, index in enumerate(indexes):
            stamp, rows = stamps[index], groups[index]
            when, number = stamp.when or when, number if stamp.number is None else stamp.number
            season = next(filter(None, (self._source.label(row, self._season, Kind.SEASON) for row in rows)), "")
            title = self._source.label(rows[0], self._source.columns.first(Kind.TITLE), Kind.TITLE)
            occasion = Occasion(
                rows[0].number, stamp.when, when.date() if when else None, season, title, self._source.tab
            )
            keyed.append((when or datetime.min, number, position, index, occasion))
        return [(index, occasion) for *_, index, occasion in sorted(keyed)]

    def check(self, row: Row, today: date) -> None:
        """Flag a rated game's date if it is unreadable or has not come yet."""
        source = self._source
        for column, dates in self._dates.items():
            cell = row.at(column.index)
            moment = dates[cell]
            if moment:
                if moment.date() > today:
                    what = f"{quote(cell.text)} is after today. The game was rated."
                    source.problems.append(Problem(source.address(row, column), what, "Check the date."))
                return
            if not values.is_nobody(cell):
                what = f"{quote(cell.text)} is not a whole date, so the game was rated where it stands in the log."
                source.problems.append(Problem(source.address(row, column), what, "Write it like 2026-01-31."))

    def check_ids(self, rows: Sequence[Row]) -> None:
        """Flag a Game ID that two one-row games share, unless the group numbers each day's games afresh."""
        if not self.id:
            return
        first: dict[str, Row] = {}
        ids = [(fold(text), row) for row in rows if (text := row.at(self.id.index).text)]
        repeats = [(row, earlier) for key, row in ids if (earlier := first.setdefault(key, row)) is not row]
        if len(repeats) > max(2, len(ids) // 3) and len({(key, self.when(row)) for key, row in ids}) == len(ids):
            return
        for row, earlier in repeats:
            what = f"Row {earlier.number} has the same Game ID. Both games were rated."
            fix = "Delete one if it was typed twice, or give it an ID of its own."
            self._source.problems.append(Problem(self._source.address(row, self.id), what, fix))


def _is_start_time(cell: Cell) -> bool:
    clock = time_of_day(cell)
    return clock is not None and clock >= _EARLIEST_USUAL_START


def _newest_first(stamps: Sequence[_Stamp]) -> bool:
    dates = [stamp.when for stamp in stamps if stamp.when]
    numbers = [stamp.number for stamp in stamps if stamp.number is not None]
    by_date = sum((a > b) - (a < b) for a, b in pairwise(dates))
    return (by_date or sum((a > b) - (a < b) for a, b in pairwise(numbers))) > 0
