"""One thing that is shown. Its rows and fields give its tab, JSON, schema, terminal table and scoreboard card."""

from collections.abc import Sequence
from enum import Flag, auto
from typing import Any, Generic, TypeVar

from podrank.report.base import Report
from podrank.report.words import headed
from podrank.sections.fields import Field, Item, JsonType, list_of, record, tabulate
from podrank.sections.table import OutputTable, notes_of

T = TypeVar("T")

NO_TAB = -1
THE_REST = "`podrank rate --out` writes them all."


class Outlet(Flag):
    """Where a section appears, besides its tab."""

    NONE = 0
    JSON = auto()  # podrank rate --format json
    TERMINAL = auto()  # podrank rate
    PUBLIC_JSON = auto()  # ratings.json
    CARD = auto()  # the scoreboard's front page, and a page of its own with every row
    DATA = JSON | PUBLIC_JSON
    ALL = DATA | TERMINAL | CARD


class Section(Generic[Item]):
    """A section with no rows has no tab, table or card. Override a method where an outlet needs another form."""

    key: str  # in the JSON, and in its page's address
    title: str
    number: int = NO_TAB  # part of the tab's id in users' spreadsheets: never change or reuse one
    outlets: Outlet = Outlet.ALL
    fields: Sequence[Field[Item]] = ()
    note: str = ""  # above the tab's header, and below the card
    noun: str = "row"  # as in "12 more rows"
    follows_standings: bool = False  # whether its card is of the latest season when Standings is
    most_in_sheet: int = 200  # a change near the top moves every row below, and one game may write only so much

    def rows(self, report: Report) -> Sequence[Item]:
        return ()

    def covered(self, report: Report) -> Report:
        """The report of the games that its rows come from."""
        return report

    def heading(self, report: Report) -> str:
        """The title above its card, and above its table in the terminal."""
        return headed(self.title, self.covered(report).span)

    def captions(self, report: Report) -> list[str]:
        """The lines above the tab's header."""
        return [self.note]

    def build(self, report: Report, in_sheet: bool) -> OutputTable | None:
        """The tab. `in_sheet` asks for a Sheet's size limits."""
        rows = self.rows(report)
        shown, cut = self.cut(rows, in_sheet)
        first, *others = self.captions(report)
        notes = notes_of(first + cut, *others)
        return OutputTable(notes, *tabulate(self.fields, shown, report)) if rows else None

    def cut(self, rows: Sequence[T], in_sheet: bool) -> tuple[Sequence[T], str]:
        """The rows that fit, and what to add to the caption if some do not."""
        shown = rows[: self.most_in_sheet] if in_sheet else rows
        return shown, f" The first {len(shown):,} of {len(rows):,}: {THE_REST}" if len(shown) < len(rows) else ""

    def brief(self, report: Report, rows: Sequence[Item]) -> OutputTable:
        """These rows for the terminal or a card: the fields marked as brief, or all if none is."""
        return OutputTable([], *tabulate([field for field in self.fields if field.brief] or self.fields, rows, report))

    def rows_on_card(self, report: Report) -> int:
        return 10

    @property
    def json_type(self) -> JsonType:
        return list_of(record(self.fields))

    def data(self, report: Report) -> Any:
        """The section's JSON, which `json_type` describes."""
        return self.rows(report)
