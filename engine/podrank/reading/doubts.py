"""Unknown columns that could change who played or who won. Reading stops to ask about them."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from podrank.model import values
from podrank.model.cells import Cell, Row
from podrank.model.problems import Refusal
from podrank.model.text import fold, quote
from podrank.reading import roles
from podrank.reading.columns import Column
from podrank.reading.roles import RESULT_KINDS, Group, Kind
from podrank.reading.source import Source

_MOST_SETS = 4
_SCORELINE = re.compile(r"\d{1,3} ?[-–] ?\d{1,3}|\d\d?:\d|\d\d:\d\d")


class _Table(NamedTuple):
    row: Row
    players: set[str]
    decks: set[str]


def ask(column: Column, what: str, meaning: str) -> Refusal:
    return Refusal(
        f"The column {quote(column.label)} {what}.",
        f'In Settings, set "Column {column.label}" to {meaning}, or to ignore.',
    )


def _tables(source: Source) -> list[_Table]:
    players = [column for column in source.used if column.role.kind is Kind.PLAYER]
    decks = [column for column in source.used if column.role.kind is Kind.DECK]
    return [
        _Table(
            row,
            {key for c in players for key in source.names.keys_in(row.at(c.index), roles.is_list(c.title))},
            {fold(row.at(column.index).text) for column in decks},
        )
        for row in source.sample
    ]


def _share(tables: list[_Table], column: Column, test: Callable[[Cell, _Table], object]) -> int:
    return sum(
        bool(test(cell, t)) for t in tables if t.players and not values.is_nobody(cell := t.row.at(column.index))
    )


def check_no_hidden_player(source: Source) -> None:
    """A column of the group's own names, who are not otherwise in that row's game."""
    unused = [column for column in source.unused() if not column.numeric and column.role.kind is not Kind.TALLY]
    tables = _tables(source) if unused else []
    everyone = set().union(*(table.players for table in tables))

    def is_another_player(cell: Cell, table: _Table) -> bool:
        return (key := source.names.key(cell.text)) in everyone and key not in table.players

    sides = {column.role.side for column in source.used if column.role.group is Group.NAMED}
    seats = {column.index for column in source.used if column.role.kind is Kind.PLAYER}
    for column in unused:
        if not column.header and column.index - 1 in seats and column.index < max(seats):
            raise ask(column, "has no header but stands among the players", "what it is, such as Winner 2 or Deck 1")
        if column.role.kind is Kind.UNKNOWN and (side := column.role.side.partition(" ")[0]) in sides:
            raise ask(column, f"may hold another of {side}'s players", f"{side} 2")
        if 2 * _share(tables, column, is_another_player) > len(column.cells):
            raise ask(column, "names players who are not otherwise in the game", "what it is, such as 3rd or Player 3")


def check_no_hidden_result(source: Source) -> None:
    """Before Player 1 is taken for the winner, make sure that no other column says who won."""
    unused = source.unused()
    tables = _tables(source) if unused else []
    games = sum(bool(table.players) for table in tables)

    def names_a_seat(cell: Cell, table: _Table) -> bool:
        keys = source.names.keys_in(cell, as_list=True)
        return keys <= table.players or fold(cell.text) in table.decks or roles.role_of(cell.text).group is Group.SEAT

    def numbers_a_seat(cell: Cell, table: _Table) -> bool:
        return values.number(cell) in range(1, len(table.players) + 1)

    def says_a_result(cell: Cell) -> bool:
        return bool(_SCORELINE.fullmatch(cell.text)) or (
            values.result(cell) is not None and cell.text.isalpha() and values.flag(cell) is None
        )

    stems = Counter(_stem(column) for column in unused if column.holds_results)
    for column in unused:
        kind, group = column.role[:2]
        named = _share(tables, column, names_a_seat)
        if 2 * named > games or (group is Group.PLACE and named):
            raise ask(column, "names one of the row's players, so it may say who won", "Winner")
        # The turn or the score of a win is a larger number than a seat or a count of sets.
        is_figure = kind is Kind.TALLY or column.mostly(lambda cell: (values.number(cell) or 0) > _MOST_SETS)
        about_winning = roles.speaks_of_winning(column.header) and (named or column.holds_results)
        if (group is Group.WINNER or about_winning) and not is_figure:
            raise ask(column, "may say who won", "Winner or Result 1")
        if kind in (Kind.TALLY, Kind.TABLE, Kind.TIME):
            continue
        is_size = _share(tables, column, lambda cell, table: values.number(cell) == len(table.players)) == games
        counts_rows = [values.number(cell) for cell in column.cells] == list(range(1, games + 1))
        varies = len(set(column.cells)) > 1 and not is_size and not counts_rows
        if varies and _share(tables, column, numbers_a_seat) == games:
            raise ask(column, "holds seat numbers, so it may say who won", "Winner")
        is_result = kind in RESULT_KINDS and group not in (Group.NAMED, Group.WINNER)
        if is_result or column.mostly(says_a_result) or (column.holds_results and stems[_stem(column)] > 1):
            raise ask(column, "may hold results, but it is not clear whose", "Score 1, Place 1, Result 1 or the like")


def _stem(column: Column) -> str:
    """Punkte 1 and Punkte 2 share one. So do Sets A and Sets B, and Red goals and Blue goals."""
    kind = (
        Kind.RESULT if roles.speaks_of_winning(column.header) and column.role.kind is Kind.UNKNOWN else column.role.kind
    )
    return kind if kind in RESULT_KINDS else re.sub(r"\d|\b[a-d]\b", "", fold(column.header))
