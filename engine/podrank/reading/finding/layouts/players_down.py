"""Players down the side: a row for each player, and a column for each game. It is read once the table is turned."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from podrank.model import values
from podrank.model.answers import (
    NAME_COLUMNS,
    RESULT_COLUMNS,
)
from podrank.model.cells import Cell
from podrank.model.text import fold
from podrank.reading.dates import is_date
from podrank.reading.extraction.columns import Column, Columns
from podrank.reading.extraction.mapping import Layout, Mapping
from podrank.reading.extraction.table import Table
from podrank.reading.finding.interview.names import ask_names
from podrank.reading.finding.interview.steps import Interview, Step
from podrank.reading.finding.layouts.looks import has_results, may_be_names, may_be_results, people_in
from podrank.reading.finding.layouts.player_columns import with_results
from podrank.reading.headers.kinds import Kind, Role

_PLAYERS = Step("players", NAME_COLUMNS, "Which column has the names of the players or teams?", "The names are in {}")
_GAMES = Step(
    "result",
    RESULT_COLUMNS,
    "Which columns are games? Leave out totals and averages. Later games with similar headers count by themselves.",
    "The games are in {}",
)


def by_answers(interview: Interview) -> Mapping:
    columns, usable = interview.columns, interview.usable
    names = interview.pick(_PLAYERS, lambda: list(filter(may_be_names, usable)), lambda: _likely_names(usable))
    if len(names) > 1:
        raise interview.again(_PLAYERS, "Tick just one.")
    ask_names(interview, (cell.text for cell in names[0].cells))
    others = [column for column in usable if column not in names and may_be_results(column)]
    games = interview.pick_growing(_GAMES, lambda: others, lambda: _likely_games(others), _later_games)
    table = columns.table.turned(names[0].index, [column.index for column in games])
    dates = Column(0, "", Role(Kind.DATE if table.cells[0].are_dates else Kind.UNKNOWN), table.cells[0])
    players = [
        Column(i, cell.text, Role(Kind.UNKNOWN), table.cells[i]) for i, cell in enumerate(table.header.cells) if i
    ]
    turned = Columns(table, (dates, *players), columns.settings)
    mapping = with_results(interview, turned, {column: column.header for column in players}, shown=games)
    return replace(mapping, layout=Layout.PLAYERS_DOWN)


def looks_like_it(columns: Columns) -> bool:
    """One column names everyone once, no column has dates, and others have results."""
    people = _likely_names(list(columns))
    is_a_roll = people and len(people[0].cells) == len(people[0].cells.counts) > 1
    has_dates = any(column not in people for column in columns.having(Kind.DATE))
    return bool(is_a_roll) and not has_dates and len(_likely_games(list(columns))) > 1


def _likely_names(columns: Sequence[Column]) -> list[Column]:
    """The cell above them may describe the top row instead, as Date or Week does."""
    return people_in(columns)[:1] or [column for column in columns[:1] if column.cells.are_names]


def starts_with_numbered_games(table: Table) -> bool:
    """Whether a first row that looks like results is a header all the same: it has no name, or counts 1, 2, 3."""
    if not table.rows:
        return False
    first = table.rows[0]
    numbers = [number for cell in first.cells if (number := values.number(cell)) is not None]
    has_a_name = any(cell.text and not values.is_result(cell) and not is_date(cell) for cell in first.cells)
    return not has_a_name or numbers == list(range(1, len(numbers) + 1))


def _may_be_a_game(column: Column) -> bool:
    is_a_summary = column.role.kind in (Kind.SCORE, Kind.PLACE, Kind.FACT) and not any(map(str.isdigit, column.header))
    return has_results(column) and not is_a_summary and column.words not in (("#",), ("no",), ("nr",), ("id",))


def _form_of(column: Column) -> object:
    """Equal for headers such as Quiz 1 and Quiz 2, and for all dates."""
    return is_date(Cell(column.header)) or re.sub(r"\d+", "0", fold(column.header))


def _later_games(new: list[Column], games: list[Column]) -> list[Column]:
    forms = set(map(_form_of, games))
    return [column for column in new if may_be_results(column) and _may_be_a_game(column) and _form_of(column) in forms]


def _likely_games(others: Sequence[Column]) -> list[Column]:
    found = list(filter(_may_be_a_game, others))
    for form, times in Counter(map(_form_of, found)).most_common(1):
        if times > 1:
            return [column for column in found if _form_of(column) == form]
    return found
