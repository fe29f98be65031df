"""Reading what is posted, field by field. A field goes by its path, such as `sides.1.players.0`."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from podrank.model import limits, values
from podrank.model.cells import Cell
from podrank.model.text import clip, quote, tidy
from podrank.reading.names import Names, person_called

_EARLIEST_DAY = date(1970, 1, 1)
_AHEAD = timedelta(1)  # a phone may be in another time zone than the spreadsheet
_MOST_FAULTS = 50
_LARGEST_SCORE = 10**12
_SCORE_DECIMALS = 3
_MARKS = (values.is_nobody, values.is_draw, values.is_bye, lambda cell: values.is_placeholder(cell.text))


class BadFields(Exception):
    def __init__(self, fields: dict[str, str]) -> None:
        self.fields = fields


class FieldReader:
    """Reads values, and collects what is wrong with them. A value that is wrong is read as a blank one."""

    def __init__(self) -> None:
        self.faults: dict[str, str] = {}

    def fault(self, field: str, message: str) -> None:
        if len(self.faults) < _MOST_FAULTS:
            self.faults.setdefault(field, message)

    def close(self) -> None:
        if self.faults:
            raise BadFields(self.faults)

    def record(self, prefix: str, value: object, known: Collection[str]) -> dict[str, Any]:
        found = value if isinstance(value, dict) else {}
        for key in (key for key in found if key not in known):
            self.fault(prefix + clip(tidy(key)), f"There is no such field. There are: {', '.join(known)}.")
        return found

    def items(self, field: str, value: object, most: int, what: str) -> list[Any]:
        if isinstance(value, list) and 0 < len(value) <= most:
            return value
        self.fault(field, f"Give a list of 1 to {most} {what}.")
        return []

    def text(self, field: str, value: object) -> str:
        text = tidy(value) if isinstance(value, str) else ""
        if not isinstance(value, str | None):
            self.fault(field, "This must be text.")
        elif len(text) > limits.NAME_LENGTH:
            self.fault(field, f"This is past the limit of {limits.NAME_LENGTH} characters. Shorten it.")
        elif values.is_error(Cell(text)):
            self.fault(field, f"{quote(text)} would be read as a spreadsheet's error. Spell it another way.")
        return text

    def name(self, field: str, value: object) -> str:
        if not (name := self.text(field, value)):
            self.fault(field, "Give a name.")
        return name

    def label(self, field: str, value: object) -> str:
        if (text := self.text(field, value)) and values.is_nobody(Cell(text)):
            self.fault(field, f"{quote(text)} would be read as a blank. Leave it out, or spell it another way.")
        return text

    def whole(self, field: str, value: object, least: int, most: int) -> int:
        if type(value) is int and least <= value <= most:
            return value
        self.fault(field, f"Use a whole number from {least} to {most}.")
        return least

    def flag(self, field: str, value: object) -> bool:
        if not isinstance(value, bool | None):
            self.fault(field, "Use true or false.")
        return value is True

    def day(self, field: str, value: object) -> date | None:
        if value in (None, ""):
            return None
        with suppress(ValueError):
            if isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", value):
                return date.fromisoformat(value)
        self.fault(field, "Write the date like 2026-01-31.")
        return None

    def id(self, field: str, value: object) -> str:
        text = self.text(field, value)
        if not text or text != value or text.startswith("/"):
            self.fault(field, "Give a random text, of letters and digits for example.")
        return text

    def score(self, field: str, value: object) -> float:
        if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < _LARGEST_SCORE:
            if round(value, _SCORE_DECIMALS) == value:
                return int(value) if value == int(value) else value
            self.fault(field, f"A score can have {_SCORE_DECIMALS} decimals at most.")
        self.fault(field, f"Use a number of fewer than {len(str(_LARGEST_SCORE))} digits.")
        return 0

    def check_day(self, field: str, day: date | None, today: date) -> None:
        if day and not _EARLIEST_DAY <= day <= today + _AHEAD:
            self.fault(field, f"Use a day from {_EARLIEST_DAY.year} up to today.")

    def check_people(self, people: Mapping[str, str], names: Names, where: str) -> None:
        """`people` has a name for each field. Only guests may be there twice."""
        seen = set()
        for field, name in people.items():
            if fault := name_fault(name, names):
                self.fault(field, fault)
            elif person_called(name, names) in seen and not names.is_guest(name):
                self.fault(field, f"{quote(name)} is in {where} twice.")
            seen.add(person_called(name, names))


def name_fault(name: str, names: Names) -> str | None:
    """What is wrong with a name, if anything. A name that Players lists is always right."""
    if any(is_mark(Cell(name)) for is_mark in _MARKS) and not names.is_listed(name):
        return f"{quote(name)} would be read as a mark, not a player. Add an initial, or list the name in Players."
    return None
