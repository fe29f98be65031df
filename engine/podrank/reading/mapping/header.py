"""Finding the log within a tab: its header row, if it has one, and the rows of its games."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import median

from podrank.model import limits, values
from podrank.model.cells import Cell, Row, Tab
from podrank.model.settings import Settings
from podrank.model.text import fold
from podrank.reading.dates import is_date
from podrank.reading.headers.kinds import Kind
from podrank.reading.headers.roles import role_of
from podrank.reading.mapping.settle import mapping_of
from podrank.reading.mapping.shape import Layout, NoShape, shape_of
from podrank.reading.mapping.table import A_HABIT, Cells, Table, parts_of

NO_HEADER = Row(0, ())
_ROWS_SEARCHED = 30
_ROWS_BELOW_A_CANDIDATE = 50
_AS_FULL = 0.6  # of a usual row's cells; a title has fewer
_WIDTH_OF_A_BANNER = 3
_TOTAL = re.compile(r"(?i)(grand |sub ?)?(totals?|sum|summe|gesamt|totaal|totale|averages?|avg)\b[\w ]{0,12}:?")
_RULE = re.compile(r":?[-=_–—]{3,}:?")


def find_table(tab: Tab, settings: Settings, locale: str, listed: Collection[str]) -> Table:
    rows = [row for row in tab.rows if not _is_decoration(row)]
    whole = Table(tab.name, NO_HEADER, rows, locale, listed)
    start, has_header = _by_known_headers(whole, settings) or _by_cells(whole, settings)
    header = _with_row_above(rows, start) if has_header else NO_HEADER
    below = [row for row in rows[start + has_header :] if not has_header or row.cells != rows[start].cells]
    totals = {row.number for row in below if _is_total(row, header)}
    return replace(whole, header=header, rows=[row for row in below if row.number not in totals], totals=sorted(totals))


def _is_decoration(row: Row) -> bool:
    """A rule of dashes, or a heading merged across the table."""
    last = row.cells[-1]
    if _RULE.fullmatch(last.text):
        return all(not cell.text or _RULE.fullmatch(cell.text) for cell in row.cells)
    is_banner = row.cells.count(last) >= _WIDTH_OF_A_BANNER and all(cell == last or not cell.text for cell in row.cells)
    return is_banner and not values.is_result(last) and not values.is_error(last) and not _is_known(last, set())


def _is_known(cell: Cell, told: set[str]) -> bool:
    return role_of(cell.text).kind is not Kind.UNKNOWN or fold(cell.text) in told


def _told(settings: Settings) -> set[str]:
    """The headers that Settings names. A lone letter is taken for a column's, and says nothing about a header."""
    names = (name for setting in settings.columns for name in (setting.header, setting.header.partition("!")[2]))
    return {fold(name) for name in names if len(name) > 1}


def _below(whole: Table, index: int) -> Table:
    """As if that row were the header, which may be typed again further down."""
    header, rows = whole.rows[index], whole.rows[index + 1 : index + 1 + _ROWS_BELOW_A_CANDIDATE]
    is_header = sum(_is_known(cell, set()) for cell in header.cells) > 1
    return replace(whole, header=header, rows=[row for row in rows if not is_header or row.cells != header.cells])


def _signs(table: Table, told: set[str]) -> tuple[int, int]:
    """How many of the top row's cells are unlike those below them, as headers are, and how many are like them."""
    unlike = like = 0
    top = {fold(cell.text) for cell in table.header.cells[: 2 * limits.SIDES]}
    # A column that holds only other columns' headers says which of them won.
    own = (
        cells
        for i, cells in enumerate(table.cells)
        if len(cells.pool) < 2 or cells.pool - (top - {fold(table.header.at(i).text)})
    )
    names = {name for cells in own if not cells.are_results for name in cells.pool}
    for cell, below in zip(table.header.cells, table.cells, strict=False):
        if not cell.text:
            continue
        over_values = below.are_results or below.are_dates or below.are_scorelines
        if is_date(cell) or (over_values and _is_value(cell, below)):
            like += 1
        elif over_values or _is_known(cell, told):
            unlike += 1
        else:
            like += not names.isdisjoint(parts_of(cell))
    return unlike, like


def _is_value(cell: Cell, below: Cells) -> bool:
    """Won may head a column of yes and no, but not one in which it stands again."""
    is_word = cell.text[0].isalpha() and values.place(cell) is None
    if is_word or (_is_known(cell, set()) and not below.mostly(values.place)):
        return cell in below.counts
    return values.is_result(cell) or bool(values.scoreline(cell))


def _by_known_headers(whole: Table, settings: Settings) -> tuple[int, bool] | None:
    """Titles and group names may stand above it, so the row that gives a shape with the most known headers wins."""
    told, rows = _told(settings), whole.rows
    games = 0
    found: list[tuple[bool, int, int, int]] = []
    for index, row in enumerate(rows[:_ROWS_SEARCHED]):
        if sum(bool(cell.text) for cell in row.cells) < min(2, whole.width):
            continue
        table = _below(whole, index)
        unlike, like = _signs(table, told)
        games += like > unlike
        if games >= A_HABIT or (found and like and like >= unlike):
            break  # the games have begun
        if like > unlike or not unlike:
            continue
        try:
            layout = shape_of(mapping_of(replace(table, header=_with_row_above(rows, index)), settings)).layout
        except NoShape:
            if (
                all(_is_known(cell, told) for cell in row.cells)
                and len(row.cells) == whole.width
                and not _repeats(rows, index + 1)
            ):
                break  # plainly the header, though it does not say enough
            continue
        known = sum(_is_known(cell, told) for cell in row.cells if cell.text)
        found.append((layout is not Layout.PLAYER_COLUMNS, known, unlike, -index))
    return (-max(found)[-1], True) if found else None


def _by_cells(whole: Table, settings: Settings) -> tuple[int, bool]:
    """The table starts at the first row that is about as full as the rest. That is a header unless it is a game."""
    rows = whole.rows
    counts = [sum(bool(cell.text) for cell in row.cells) for row in rows[: _ROWS_SEARCHED + _ROWS_BELOW_A_CANDIDATE]]
    if not counts:
        return 0, False
    told, usual, start = _told(settings), median(counts[len(counts) // 2 :]), None
    for index, count in enumerate(counts[:_ROWS_SEARCHED]):
        if count < 2:
            continue
        table = _below(whole, index)
        unlike, like = _signs(table, told)
        if like and like >= unlike and (count > 2 or count >= _AS_FULL * usual):
            return (index, False) if start is None else (start, True)
        is_by_letter = settings.columns and told.isdisjoint(fold(cell.text) for cell in rows[index].cells if cell.text)
        if count >= _AS_FULL * usual and (start is None or count > counts[start]):
            if is_by_letter and not unlike and start is None:
                return index, False
            start = index
    return (0, False) if start is None else (start, True)


def _repeats(rows: Sequence[Row], index: int) -> bool:
    """Whether that row has a known header twice, as the lower half of a header does."""
    known = [cell for row in rows[index : index + 1] for cell in row.cells if _is_known(cell, set())]
    return len(set(known)) < len(known)


def _with_row_above(rows: Sequence[Row], index: int) -> Row:
    """`Place, Deck, Place, Deck` under `Ann, , Ben` is Ann Place, Ann Deck and so on."""
    header, above = rows[index], rows[index - 1]
    texts = [cell.text for cell in header.cells]
    if not index or above.number != header.number - 1 or len(set(filter(None, texts))) == sum(map(bool, texts)):
        return header
    joined, group = [], ""
    for column, text in enumerate(texts):
        group = above.at(column).text or group
        joined.append(f"{group} {text}".strip() if text and texts.count(text) > 1 else text or above.at(column).text)
    tells_apart = len({text for text in joined if text}) > len(set(filter(None, texts))) and all(
        above.at(column).text or any(cell.text for cell in above.cells[:column])
        for column, text in enumerate(texts)
        if text and texts.count(text) > 1
    )
    is_groups = tells_apart and not any(map(is_date, above.cells))
    return Row(header.number, tuple(map(Cell, joined))) if is_groups else header


def _is_total(row: Row, header: Row) -> bool:
    """Someone called Sum is told from a sum by having a Game ID or a date."""
    at = next(index for index, cell in enumerate(row.cells) if cell.text or cell.number is not None)
    if not _TOTAL.fullmatch(row.cells[at].text) or any(cell.text[:1].isalpha() for cell in row.cells[at + 1 :]):
        return False
    keys = (Kind.GAME_ID, Kind.DATE, Kind.TIMESTAMP)
    is_in_a_game = any(
        cell.text and role_of(header.at(i).text).kind in keys for i, cell in enumerate(row.cells) if i > at
    )
    return not is_in_a_game
