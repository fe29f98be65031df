"""The current round: who sits where. Users store it as JSON, in the form in which it is posted."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from podrank.model import limits
from podrank.model.emails import masked
from podrank.model.text import utf16_length
from podrank.report.seating import MOST_PEOPLE, SeatBy
from podrank.sections.export import Json
from podrank.web.entry.fields import BadFields, FieldReader

MOST_TABLES = MOST_PEOPLE
_MOST_VERSIONS = 10**6
_MOST_CHARACTERS = 25_000  # Google keeps 30,000 in all of a spreadsheet's metadata
_FIELDS = ("id", "version", "date", "title", "tables", "out", "number", "size", "by")


@dataclass(frozen=True)
class Round:
    id: str
    version: int  # counts all of a night's changes, across its rounds
    day: date
    title: str | None
    tables: list[list[str]]  # each in turn order. One that has emptied stays, so that the others keep their numbers
    out: list[str]  # who has the bye
    # So that any phone can seat the next round in the same way.
    number: int | None = None
    size: int | None = None
    by: str | None = None

    @property
    def people(self) -> dict[str, str]:
        """By field."""
        seated = {f"tables.{i}.{j}": name for i, table in enumerate(self.tables) for j, name in enumerate(table)}
        return seated | {f"out.{index}": name for index, name in enumerate(self.out)}

    @property
    def in_play(self) -> dict[int, list[str]]:
        """The tables that have enough people for a game, by their numbers."""
        return {number: table for number, table in enumerate(self.tables, 1) if len(table) > 1}

    def as_json(self) -> Json:
        own = (self.id, self.version, str(self.day), self.title, self.tables, self.out, self.number, self.size, self.by)
        return {field: value for field, value in zip(_FIELDS, own, strict=True) if value is not None}

    def as_text(self) -> str:
        return json.dumps(self.as_json(), ensure_ascii=False, separators=(",", ":"))


def posted_round(posted: object) -> Round:
    """Checks all that can be checked without the log. The screen shows it, so an e-mail address becomes its label."""
    fields = FieldReader()
    body = fields.record("", posted, _FIELDS)

    def names_in(field: str, value: object) -> list[str]:
        names = [] if value == [] else fields.items(field, value, MOST_PEOPLE, "names")
        return [masked(fields.name(f"{field}.{index}", name)) for index, name in enumerate(names)]

    def optional_whole(field: str, least: int, most: int) -> int | None:
        return None if body.get(field) is None else fields.whole(field, body[field], least, most)

    if not (day := fields.day("date", body.get("date"))):
        fields.fault("date", "Give the night, like 2026-01-31.")
    if body.get("by") not in (None, *SeatBy):
        fields.fault("by", "Use mix, level or swiss.")
    tables = fields.items("tables", body.get("tables"), MOST_TABLES, "tables")
    found = Round(
        fields.id("id", body.get("id")),
        fields.whole("version", body.get("version"), 0, _MOST_VERSIONS),
        day or date.min,
        None if body.get("title") is None else masked(fields.label("title", body["title"])),
        [names_in(f"tables.{index}", table) for index, table in enumerate(tables)],
        names_in("out", body.get("out", [])),
        optional_whole("number", 1, _MOST_VERSIONS),
        optional_whole("size", 2, limits.SIDES),
        body.get("by"),
    )
    fields.close()
    if len(found.people) > MOST_PEOPLE:
        fields.fault("tables", f"A round can have {MOST_PEOPLE} people at most.")
    if utf16_length(found.as_text()) > _MOST_CHARACTERS:
        fields.fault("tables", f"A round can have {_MOST_CHARACTERS:,} characters at most. Use shorter names.")
    fields.close()
    return found


def stored_round(text: str | None) -> Round | None:
    """One that has been damaged counts as none, so that the next can take its place."""
    with suppress(BadFields, ValueError, RecursionError):
        return posted_round(json.loads(text or ""))
    return None
