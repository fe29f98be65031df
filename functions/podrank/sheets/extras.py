"""Columns that a log can be given, for decks and for titles. They are new columns, after its last one."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from podrank.model.answers import LAYOUT, NAME_COLUMNS, ROW_PER_GAME, ROW_PER_PLAYER
from podrank.model.cells import EMPTY, Cell, Row, Tab
from podrank.model.problems import Refusal
from podrank.reading.extraction.columns import Columns
from podrank.reading.finding.header import find_table
from podrank.reading.finding.interview.answers import answers_for, items_of
from podrank.reading.finding.settle import columns_of
from podrank.reading.headers.kinds import Kind, Owner
from podrank.reading.log import Log, read_log
from podrank.sheets import edits, forms
from podrank.sheets.client import Json
from podrank.sheets.edits import area, one
from podrank.sheets.spreadsheet import Snapshot
from podrank.sheets.structure import Sheet

EXTRAS = {"titles": Kind.TITLE, "decks": Kind.DECK}
_WIDTH = 130


class Extras(NamedTuple):
    tab: Tab
    sheet: Sheet
    header_row: int  # from 1
    headers: dict[str, list[str]]  # by the name of what is offered

    def requests(self, headers: list[str]) -> Iterator[Json]:
        sheet_id, first = self.sheet.id, _width(self.tab)
        columns = range(first, first + len(headers))
        yield from forms.add_blank_columns(self.sheet, columns, _WIDTH)
        yield edits.paint({**area(sheet_id, None, columns), "startRowIndex": self.header_row}, forms.TEXT)
        yield edits.put(area(sheet_id, one(self.header_row - 1), columns), [headers])


def extras_for(snapshot: Snapshot, log: Log) -> Extras | None:
    """The columns that set-up can offer: those that would be read as meant, and would change no game."""
    book, reading = snapshot.book, log.readings[0]
    tab = book.tab(reading.tab)
    if log.is_quiz or not tab or tab.is_entered:
        return None

    def columns_in(of: Tab) -> Columns:
        return columns_of(find_table(of, log.settings, book.locale, log.roster.names), log.settings)

    now = columns_in(tab)
    header_row = now.table.header.number

    def works(kind: Kind, headers: list[str]) -> bool:
        wider = _with_headers(tab, header_row, headers)
        try:
            after = read_log(replace(book, tabs=[wider if each is tab else each for each in book.tabs]), log.today)
        except Refusal:
            return False
        kinds = [column.role.kind for column in columns_in(wider) if column.header in headers]
        return kinds == [kind] * len(headers) and after.played == log.played

    wanted = {"titles": ["Title"], "decks": _deck_headers_by_answers(now) or _deck_headers(now)}
    lacking = (name for name, kind in EXTRAS.items() if wanted[name] and not now.having(kind, *Owner))
    sheet = next(sheet for sheet in snapshot.structure.theirs if sheet.title == tab.name)
    return Extras(tab, sheet, header_row, {name: wanted[name] for name in lacking if works(EXTRAS[name], wanted[name])})


def _deck_headers_by_answers(columns: Columns) -> list[str]:
    """Where the keeper has ticked the columns of names, Deck 2 goes with the second of them."""
    answers = {name: value for name, (_, value) in answers_for(columns.settings, columns.table.tab, True).items()}
    seats = len(items_of(answers.get(NAME_COLUMNS, "")))
    if answers.get(LAYOUT) == ROW_PER_GAME and seats > 1:
        return [f"Deck {seat}" for seat in range(1, seats + 1)]
    return ["Deck"] if answers.get(LAYOUT) == ROW_PER_PLAYER else []


def _deck_headers(columns: Columns) -> list[str]:
    players = columns.players(Owner.SEAT) or columns.players()
    if len(players) == 1:
        return ["Deck"] if players[0].role.owner is Owner.NONE else []
    return [f"{column.header} Deck" for column in players]


def _width(tab: Tab) -> int:
    return max(len(row.cells) for row in tab.rows)


def _with_headers(tab: Tab, header_row: int, headers: list[str]) -> Tab:
    width = _width(tab)

    def widened(row: Row) -> Row:
        return Row(row.number, (*row.cells, *[EMPTY] * (width - len(row.cells)), *map(Cell, headers)))

    return replace(tab, rows=[widened(row) if row.number == header_row else row for row in tab.rows])
