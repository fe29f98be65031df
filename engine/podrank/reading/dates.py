"""Dates as people type them, with day-or-month order settled once for the column."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime, time, timedelta
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from podrank.model import values
from podrank.model.cells import Cell, from_serial
from podrank.model.settings import DAY_FIRST, MONTH_FIRST
from podrank.model.text import fold, squash
from podrank.reading.headers.translations import MONTHS

_FIRST_SERIAL, _LAST_SERIAL = 20_000, 2_958_465  # 1954 to 9999: a smaller number is a count, not a date
_LAST_TYPED_SERIAL = 80_000
_LONGEST = 60
_CENTURY_TURN = 70  # 69 is 2069 and 70 is 1970
_NUMERIC = re.compile(
    r"(?:[a-z]{3,9},? )?(\d{1,4}) ?[-/.] ?(\d{1,2}) ?[-/.] ?(\d{1,4})\.?(?:(?:,? |[t_-])(.+))?", re.ASCII
)
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:[ t_-]?(\d{4}|\d{6}|\d\d[:-].+))?z?", re.ASCII)
_UNIX = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?", re.ASCII)  # seconds or milliseconds since 1970, from 2001 to 2033
_TIME = re.compile(r"(\d{1,2})(?:[:.h](\d\d))?(?::(\d\d)(?:\.\d+)?)? ?([ap]\.?m\.?)? ?(?:z|[a-z]{3,4})?(?:[+-][\d:]+)?")
_PACKED_TIME = re.compile(r"(\d\d)[-_]?(\d\d)(?:[-_]?(\d\d))?", re.ASCII)
_OFFSET = re.compile(r":\d\d(?:\.\d+)? ?(?:[ap]m)? ?(?:(?:gmt|utc)?([+-])(\d\d?):?(\d\d)?|([a-z]{1,4}))$", re.ASCII)
_ZONE_NAME = re.compile(r"(?<=[+-]\d{4}) \(.*")  # as JavaScript prints it: GMT-0500 (Eastern Standard Time)
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "est": -5, "edt": -4, "cst": -6, "cdt": -5}
_ZONES |= {"mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
_DAY_MONTH_YEAR = re.compile(r"(\d\d?)(?:\.|er)? (?:de )?([^\W\d]+)\.? (?:de )?(\d{4})")
_MONTH_NAME = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec")
_MONTH_FIRST_LOCALES = re.compile(r"en|.*_(US|PH)|(ja|zh|ko|hu|lt|mn)(_.*)?")


class Readings(NamedTuple):
    day_first: datetime | None
    month_first: datetime | None


class Dates(NamedTuple):
    of: dict[Cell, datetime | None]
    order: str = ""  # which way was used, where the cells left it open
    guessed: bool = False  # nothing at all spoke for that way
    clash: tuple[Cell, Cell] | None = None  # one can only be day first, and the other only month first
    evident_order: str = ""  # the way that a date decides


def time_of_day(cell: Cell) -> time | None:
    if cell.number is not None:
        return from_serial(cell.number).time() if 0 <= cell.number < 1 else None
    match = _TIME.fullmatch(fold(cell.text[:_LONGEST]))
    if not match or not (match[2] or match[4]):
        return None
    hour, minute, second = (int(part or 0) for part in match.groups()[:3])
    if match[4]:
        hour = hour % 12 + 12 * match[4].startswith("p")
    return time(hour, minute, second) if hour < 24 and minute < 60 and second < 60 else None


def _clock(text: str) -> time | None:
    """The time after a date, where it may also be written 2130 or 21-30-00."""
    packed = _PACKED_TIME.fullmatch(text)
    return time_of_day(Cell(":".join(filter(None, packed.groups())) if packed else text))


def offset(cell: Cell) -> timedelta | None:
    """How far ahead of UTC the cell's time is, if it says."""
    match = _OFFSET.search(_text_of(cell)) if ":" in cell.text else None
    if match and match[1]:
        return timedelta(hours=int(match[2]), minutes=int(match[3] or 0)) * (-1 if match[1] == "-" else 1)
    return timedelta(hours=_ZONES[match[4]]) if match and match[4] in _ZONES else None


def is_in_utc(cell: Cell) -> bool:
    """Such a time says nothing about the clock on the wall where the game was played."""
    text = _text_of(cell)
    is_compact_utc = text.endswith("z") and _COMPACT.fullmatch(text)
    return offset(cell) == timedelta() or bool(is_compact_utc or _UNIX.fullmatch(text))


def _text_of(cell: Cell) -> str:
    is_packed = cell.number is not None and cell.number > _LAST_SERIAL  # shown as 2.026E+11, perhaps
    return f"{cell.number:.0f}" if is_packed else _ZONE_NAME.sub("", fold(cell.text[:_LONGEST]))


def readings(cell: Cell) -> Readings:
    text = _text_of(cell)
    match = _COMPACT.fullmatch(text) or (cell.number is None and _NUMERIC.fullmatch(text))
    if match:
        first, second, third = (int(part) for part in match.groups()[:3])
        clock = _clock(match[4]) if match[4] else time()
        if len(match[1]) == 4:
            return Readings(moment := _moment(first, second, third, clock), moment)
        year = third + {2: 2000 if third < _CENTURY_TURN else 1900}.get(len(match[3]), 0)
        return Readings(_moment(year, second, first, clock), _moment(year, first, second, clock))
    if unix := _UNIX.fullmatch(text):
        return Readings(moment := datetime(1970, 1, 1) + timedelta(seconds=int(unix[1])), moment)
    serial = values.number(cell)
    if serial is not None:
        last = _LAST_SERIAL if cell.number is not None and values.number(Cell(text)) is None else _LAST_TYPED_SERIAL
        moment = from_serial(serial) if _FIRST_SERIAL <= serial < last else None
    else:
        moment = _spelled_out(text)
    return Readings(moment, moment)


@lru_cache(maxsize=4096)
def is_date(cell: Cell) -> bool:
    return any(readings(cell))


def _moment(year: int, month: int, day: int, clock: time | None) -> datetime | None:
    try:
        return datetime.combine(datetime(year, month, day), clock or time()) if year >= 1900 else None
    except ValueError:
        return None


def _spelled_out(text: str) -> datetime | None:
    """31 Jan 2026. A date that leaves out a part comes out differently from two defaults, and is not taken."""
    if match := _DAY_MONTH_YEAR.fullmatch(text):
        months = (number for number, starts in enumerate(MONTHS, 1) if squash(match[2]).startswith((*starts.split(),)))
        return _moment(int(match[3]), next(months, 0), int(match[1]), None)
    if not _MONTH_NAME.search(text) or not re.search(r"\d", text):
        return None
    from dateutil import parser

    try:
        one, other = (parser.parse(text.upper(), default=datetime(2000 + 4 * n, n, n), ignoretz=True) for n in (1, 3))
    except (ValueError, ArithmeticError):
        return None
    return one if one == other and one.year >= 1900 else None


def _deciding_cells(both: dict[Cell, Readings]) -> tuple[Cell | None, Cell | None]:
    """The first date that can only be day first, and the first that can only be month first."""
    day_only = next((cell for cell, r in both.items() if r.day_first and not r.month_first), None)
    month_only = next((cell for cell, r in both.items() if r.month_first and not r.day_first), None)
    return day_only, month_only


def order_shown_by(cells: Iterable[Cell]) -> str:
    """Day first or month first, if some of these dates can only be read that way and none only the other way."""
    day_only, month_only = map(bool, _deciding_cells({cell: readings(cell) for cell in set(cells)}))
    return "" if day_only == month_only else DAY_FIRST if day_only else MONTH_FIRST


def read_dates(cells: Sequence[Cell], date_order: str, locale: str) -> Dates:
    """The order comes from a date that decides it, else `Date order`, else the locale, else the log's own order."""
    both = {cell: readings(cell) for cell in dict.fromkeys(cells)}
    day_only, month_only = _deciding_cells(both)
    clash = (day_only, month_only) if day_only and month_only and not date_order else None
    decided, guessed = bool(day_only) != bool(month_only), False
    open_cells = [cell for cell, r in both.items() if r.day_first != r.month_first]
    if decided or not open_cells:
        day_first = bool(day_only)
    elif date_order or locale:
        day_first = date_order == DAY_FIRST if date_order else not _MONTH_FIRST_LOCALES.fullmatch(locale)
    else:
        by_day, by_month = (_disorder([both[cell][way] for cell in cells]) for way in (0, 1))
        guessed = by_day == by_month
        day_first = "." in open_cells[0].text[:3] if guessed else by_day < by_month
    order = "" if decided or not open_cells else DAY_FIRST if day_first else MONTH_FIRST
    of = {cell: r.day_first if day_first else r.month_first for cell, r in both.items()}
    return Dates(of, order, guessed, clash, (DAY_FIRST if day_first else MONTH_FIRST) if decided else "")


def _disorder(moments: Sequence[datetime | None]) -> int:
    """How many steps go against the log's direction."""
    steps = list(pairwise(filter(None, moments)))
    return min(sum(a > b for a, b in steps), sum(a < b for a, b in steps))
