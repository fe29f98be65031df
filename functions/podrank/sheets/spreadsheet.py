"""Reading one Google Sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from podrank.model import limits
from podrank.model.cells import Book, Cell, TabBuilder, too_many_cells
from podrank.model.problems import OverLimit
from podrank.sections import STANDINGS
from podrank.sheets import memory, structure
from podrank.sheets.client import Client, Json
from podrank.sheets.structure import Sheet, Structure

Grid = list[list[Any]]
NO_ROW: Sequence[Any] = ()


@dataclass(frozen=True)
class Spreadsheet:
    client: Client
    id: str

    def structure(self) -> Structure:
        return structure.parse(self.client.get(self.id, structure.FIELDS))

    def read(self) -> Book:
        found = self.structure()
        return self.cells(found, found.theirs)[0]

    def cells(
        self, found: Structure, inputs: Sequence[Sheet], outputs: Sequence[Sheet] = ()
    ) -> tuple[Book, list[Grid]]:
        """Two reads: the inputs as users see them, then the stored values of the inputs and outputs."""
        unread, cells = {}, 0
        for sheet in sorted(inputs, key=lambda sheet: sheet.rows * sheet.columns):
            cells += sheet.rows * sheet.columns
            if cells > limits.CELLS:
                unread[sheet.title] = too_many_cells()
        titles = [sheet.title for sheet in inputs if sheet.title not in unread]
        shown = self.client.values(self.id, titles, "FORMATTED_VALUE")
        stored = self.client.values(self.id, [*titles, *(sheet.title for sheet in outputs)], "UNFORMATTED_VALUE")
        merges, held = {sheet.title: sheet.merges for sheet in inputs}, stored[len(titles) :]
        standings = next((grid for sheet, grid in zip(outputs, held, strict=True) if sheet.output is STANDINGS), [])
        rated_last = memory.rated_last(found, str(standings[1][0]) if standings[1:] and standings[1] else "")
        builder, tabs = TabBuilder(), []
        for title, *grids in zip(titles, shown, stored, strict=False):
            try:
                tabs.append(builder.build(title, _rows(*grids), merges[title]))
            except OverLimit as too_large:
                unread[title] = too_large
        return Book(tabs, found.title, found.locale, unread, rated_last), held

    def write(self, batch: Sequence[Json]) -> None:
        self.client.write(self.id, batch)


def _rows(shown: Grid, stored: Grid) -> Iterator[list[str | Cell]]:
    for texts, values in zip_longest(shown, stored, fillvalue=NO_ROW):
        yield [_cell(text, value) for text, value in zip_longest(texts, values, fillvalue="")]


def _cell(text: str, value: str | float | bool) -> str | Cell:
    if isinstance(value, str):
        # A stored error has an explanation after its code.
        return text if value.startswith("#") and text else value
    if isinstance(value, bool):
        return str(value).upper()  # whatever the spreadsheet's language calls it
    return Cell(text or f"{value:.15g}", value)
