"""Finding the log within a tab: its header row, its layout and the rows of its games."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from podrank.model.cells import Row, Tab
from podrank.model.problems import NotALog, Refusal, column_letters
from podrank.model.settings import Settings
from podrank.model.text import fold, quote
from podrank.reading import grid
from podrank.reading.columns import Columns, is_result, read_columns
from podrank.reading.dates import is_date
from podrank.reading.headerless import headerless_columns
from podrank.reading.layouts import LAYOUTS
from podrank.reading.layouts.base import Layout
from podrank.reading.layouts.player_columns import PlayerColumns
from podrank.reading.layouts.player_rows import PlayerRows
from podrank.reading.roles import Kind, Role, role_of

_ROWS_SEARCHED = 30
_ROWS_BELOW_A_CANDIDATE = 50
_TOTAL = re.compile(r"(?i)(grand |sub ?)?(totals?|sum|averages?|avg)\b[\w ]{0,12}:?")


class Found(NamedTuple):
    header_row: int  # 0 if there is none
    columns: Columns
    rows: Sequence[Row]
    layout: type[Layout]


def find_log(tab: Tab, settings: Settings) -> Found:
    index = _header_index(tab, settings)
    if index is None:
        number, rows = 0, [row for row in tab.rows if not _is_total(row)]
        columns, games = headerless_columns(rows, _ROWS_SEARCHED, settings.columns) or (Columns(), rows)
    else:
        header = tab.rows[index]
        games = [row for row in tab.rows[index + 1 :] if row.cells != header.cells and not _is_total(row)]
        number, columns = header.number, read_columns(header, games, settings.columns)
        _set_aside_other_tables(columns, settings)
    layout = _layout_of(columns, settings)
    if not layout:
        raise _not_a_log(tab)
    return Found(number, columns, games, layout)


def _layout_of(columns: Columns, settings: Settings) -> type[Layout] | None:
    return next((layout for layout in LAYOUTS if layout.fits(columns, settings)), None)


def _header_index(tab: Tab, settings: Settings) -> int | None:
    """Titles and group names may stand above it, so the row that fits a layout with the most known headers wins."""
    told = {fold(setting.header) for setting in settings.columns}
    candidates = []
    for index, row in enumerate(tab.rows[:_ROWS_SEARCHED]):
        texts = [cell.text for cell in row.cells if cell.text]
        known = sum(role_of(text).kind is not Kind.UNKNOWN or fold(text) in told for text in texts)
        words = sum(text[0].isalpha() for text in texts)
        if len(texts) < 2 or not (known or words) or (known < 2 and any(map(is_date, row.cells))):
            continue
        below = tab.rows[index + 1 : index + 1 + _ROWS_BELOW_A_CANDIDATE]
        columns = read_columns(row, below, settings.columns)
        if layout := _layout_of(columns, settings):
            candidates.append((layout is not PlayerColumns, known, words, -index))
            players = [column for column in grid.candidates(columns) if column.holds_results]
            if layout is PlayerColumns and sum(is_result(below[0].at(column.index)) for column in players) > 1:
                break  # games start here, and a game such as `2nd, 1st, 3rd` looks like a header
    return -max(candidates)[-1] if candidates else None


def _set_aside_other_tables(columns: Columns, settings: Settings) -> None:
    """An empty column may part the log from a leaderboard, or from more games."""
    parts = groupby(columns, key=lambda column: bool(column.header or column.cells))
    blocks = [Columns(block) for is_filled, block in parts if is_filled]
    layout = _layout_of(blocks[0], settings) if blocks else None
    for block in blocks[1:] if layout else ():
        if _layout_of(block, settings) is layout and layout not in (PlayerColumns, PlayerRows):
            letter = column_letters(block[0].index)
            raise Refusal(
                f"A second table of games starts in column {letter}.",
                f'Move its rows below the first, or set "Column {letter}" and those after it to ignore in Settings.',
            )
        if block.having(Kind.PLAYER) and not any(column.told for column in block):
            for column in block:
                column.role = Role(Kind.IGNORE)


def _is_total(row: Row) -> bool:
    for index, cell in enumerate(row.cells):
        if cell.text:
            return bool(_TOTAL.fullmatch(cell.text)) and not any(c.text[:1].isalpha() for c in row.cells[index + 1 :])
    return False


def _not_a_log(tab: Tab) -> NotALog:
    simplest = "The simplest log has the headers Date, 1st, 2nd and 3rd, and a row per game."
    if not tab.rows:
        return NotALog(f"{quote(tab.name)} is empty.", simplest)
    top = max(tab.rows[:_ROWS_SEARCHED], key=lambda row: sum(bool(c.text) and not is_date(c) for c in row.cells))
    headers = [cell.text for cell in top.cells if cell.text]
    unknown = next((text for text in headers if role_of(text).kind is Kind.UNKNOWN), "")
    meanings = "Winner, Loser, 2nd, Player 1, Score 1, Player, Place or the like"
    return NotALog(
        f"The headers of {quote(tab.name)} do not say both who played and who won: "
        f"{', '.join(map(quote, headers[:8]))}{', …' * (len(headers) > 8)}.",
        f"In Settings, give each a meaning: set {quote(f'Column {unknown}')} to {meanings}." if unknown else simplest,
    )
