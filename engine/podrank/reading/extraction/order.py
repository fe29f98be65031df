"""The order of play, and each game's occasion."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from itertools import groupby, pairwise, repeat
from typing import NamedTuple, TypeVar

from podrank.model import values
from podrank.model.games import Occasion
from podrank.reading.extraction.calendar import Calendar
from podrank.reading.extraction.cells import CellReader
from podrank.reading.extraction.groups import Group, Grouping
from podrank.reading.headers.kinds import Kind
from podrank.reading.mapping.columns import Column

_FALLS_THAT_TURN_A_LOG = 2  # one is a backdated game
_GAMES_FOR_EACH_SLIP = 10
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
    """By date and time, then by Timestamp, then by Game ID, then as the sheet runs."""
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

    moments = _moments(played, sent or [None] * len(groups), as_it_runs)
    order = sorted(as_it_runs, key=moments.__getitem__)
    if numbers:
        order = [i for _, same in groupby(order, key=moments.__getitem__) for i in _by_number(list(same), numbers)]
    days = _days(whens, as_it_runs)
    seasons = _running_on(_labels(groups, season, Kind.SEASON, cells), order)
    titles = _labels(groups, title, Kind.TITLE, cells)
    occasions = list(map(Occasion, (rows[0].number for rows in groups), whens, days, seasons, titles, repeat(tab)))
    return Schedule(order, moments, occasions, newest_first)


def _moments(played: Sequence[datetime | None], sent: Sequence[datetime | None], as_it_runs: range) -> list[Moment]:
    """Undated games at the start have the first date that follows."""
    moment = Moment(next(filter(None, map(played.__getitem__, as_it_runs)), datetime.min), datetime.min)
    moments = [moment] * len(played)
    for index in as_it_runs:
        moments[index] = moment = Moment(played[index] or moment.played, sent[index] or moment.sent)
    return moments


def _days(whens: Sequence[datetime | None], as_it_runs: range) -> list[date | None]:
    """Each game's own day, or that of the game before it."""
    days = [when.date() if when else None for when in whens]
    day = next(filter(None, map(days.__getitem__, as_it_runs)), None)
    for index in as_it_runs:
        days[index] = day = days[index] or day
    return days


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
