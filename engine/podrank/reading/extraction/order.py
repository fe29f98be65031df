"""The order of play, and each game's occasion."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, time
from itertools import groupby, pairwise, repeat
from typing import NamedTuple, TypeVar

from podrank.model import values
from podrank.model.cells import Row
from podrank.model.games import Occasion
from podrank.reading.extraction.calendar import Calendar
from podrank.reading.extraction.cells import CellReader
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.groups import Group, Grouping
from podrank.reading.headers.kinds import Kind

_FALLS_THAT_TURN_A_LOG = 2  # one is a backdated game
_GAMES_FOR_EACH_SLIP = 10
_T = TypeVar("_T")
_Ordered = TypeVar("_Ordered", datetime, float)


class Moment(NamedTuple):
    """What games are sorted by. A game without one of these has that of the game before it."""

    played: datetime
    sent: datetime


class Schedule(NamedTuple):
    order: list[int]  # the groups' indexes, in order of play
    moments: list[Moment]  # these two are for each group
    occasions: list[Occasion]
    newest_first: bool


def schedule(
    grouping: Grouping, calendar: Calendar, cells: CellReader, season: Column | None, title: Column | None
) -> Schedule:
    """By night and time, then by Timestamp, then by Game ID, then as the sheet runs."""
    groups, tab = grouping.groups, cells.table.tab
    dated = [rows[0] if len(rows) == 1 else next(filter(calendar.when, rows), rows[0]) for rows in groups]
    whens = list(map(calendar.when, dated))
    played = whens if calendar.zone is None else list(map(calendar.instant, dated))
    sent = list(map(calendar.stamped, dated)) if calendar.stamp else []
    are_numbered = grouping.are_numbered and len(grouping.ids) == 1
    numbers = [values.number(rows[0].at(grouping.ids[0].index)) for rows in groups] if are_numbered else []
    direction = _falls(sent) or _falls(numbers)
    newest_first = direction > 0 if direction else _falls(played) >= _FALLS_THAT_TURN_A_LOG
    as_it_runs = range(len(groups))[:: -1 if newest_first else 1]

    nights = calendar.nights(dated, whens, newest_first if direction else None)
    moments = _moments(dated, whens, nights, sent or [None] * len(groups), calendar, as_it_runs)
    order = sorted(as_it_runs, key=moments.__getitem__)
    if numbers:
        order = [i for _, same in groupby(order, key=moments.__getitem__) for i in _by_number(list(same), numbers)]
    days = _carried_on(nights, as_it_runs, _first(nights, as_it_runs))
    whens = list(map(on_its_night, whens, nights))
    seasons = _running_on(_labels(groups, season, Kind.SEASON, cells), order)
    titles = _labels(groups, title, Kind.TITLE, cells)
    occasions = list(map(Occasion, (rows[0].number for rows in groups), whens, days, seasons, titles, repeat(tab)))
    return Schedule(order, moments, occasions, newest_first)


def _moments(
    rows: Sequence[Row],
    whens: Sequence[datetime | None],
    nights: Sequence[date | None],
    stamps: Sequence[datetime | None],
    calendar: Calendar,
    as_it_runs: range,
) -> list[Moment]:
    """Undated games at the start stand with the first dated one."""
    times: list[datetime | None] = [None] * len(rows)
    sent = _carried_on(stamps, as_it_runs, first=datetime.min)
    for index, (row, when, night) in enumerate(zip(rows, whens, nights, strict=True)):
        if when and night:
            times[index] = calendar.time_in(night, row, when, sent[index])
    return list(map(Moment, _carried_on(times, as_it_runs, _first(times, as_it_runs) or datetime.min), sent))


def on_its_night(when: datetime | None, night: date | None) -> datetime | None:
    """A game after midnight is shown under its night's date."""
    return datetime.combine(night, time()) if when and night and when.date() != night else when


def _first(items: Sequence[_T | None], as_it_runs: range) -> _T | None:
    return next(filter(None, map(items.__getitem__, as_it_runs)), None)


def _carried_on(items: Sequence[_T | None], as_it_runs: range, first: _T) -> list[_T]:
    """Each game's own item, or that of the game before it."""
    filled, item = [first] * len(items), first
    for index in as_it_runs:
        filled[index] = item = items[index] or item
    return filled


def _falls(items: Iterable[_Ordered | None]) -> int:
    """How many more steps go down than up."""
    return sum((a > b) - (a < b) for a, b in pairwise(item for item in items if item is not None))


def _by_number(indexes: list[int], numbers: Sequence[float | None]) -> list[int]:
    """Numbers that start again, as they may each season, say nothing about the order."""
    typed = [numbers[index] for index in indexes if numbers[index] is not None]
    if len(set(typed)) < len(typed) - len(typed) // _GAMES_FOR_EACH_SLIP:
        return indexes
    keys, number = {}, 0.0
    for index in indexes:
        keys[index] = number = number if (own := numbers[index]) is None else own
    return sorted(indexes, key=keys.__getitem__)


def _labels(groups: Sequence[Group], column: Column | None, kind: Kind, cells: CellReader) -> list[str]:
    if not column:
        return [""] * len(groups)
    return [next(filter(None, (cells.label(row, column, kind) for row in rows)), "") for rows in groups]


def _running_on(labels: list[str], order: Sequence[int]) -> list[str]:
    """Where each season's label is typed only once, it runs on to the next."""
    typed = list(filter(None, labels))
    if not typed or len(set(typed)) < len(typed):
        return labels
    filled, label = labels.copy(), ""
    for index in order:
        filled[index] = label = labels[index] or label
    return filled
