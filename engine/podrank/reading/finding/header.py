"""Finding the log within a tab: its header row, if it has one, and the rows of its games."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import median

from podrank.model import limits, values
from podrank.model.answers import COLUMNS_SEEN, NAME_COLUMNS, tab_key
from podrank.model.cells import EMPTY, Cell, Row, Tab
from podrank.model.settings import Settings
from podrank.model.text import fold
from podrank.reading.dates import is_date
from podrank.reading.extraction.table import A_HABIT, Cells, Table, parts_of
from podrank.reading.finding.interview.answers import items_of
from podrank.reading.finding.layouts.every import by_headers
from podrank.reading.finding.layouts.slots import NoMapping
from podrank.reading.finding.settle import columns_of
from podrank.reading.headers.kinds import Kind, Owner
from podrank.reading.headers.roles import role_of

NO_HEADER = Row(0, ())
_ROWS_SEARCHED = 30
_ROWS_BELOW_A_CANDIDATE = 50
_AS_FULL = 0.6  # of a usual row's cells; a title has fewer
_WIDTH_OF_A_BANNER = 3
_KEYS = (Kind.GAME_ID, Kind.DATE, Kind.TIMESTAMP)
_TOTAL = re.compile(r"(?i)(grand |sub ?)?(totals?|sum|summe|gesamt|totaal|totale|averages?|avg)\b[\w ]{0,12}:?")
_LETTERS = re.compile(r"\$?[A-Z]{1,2}")
_RULE = re.compile(r":?[-=_–—]{3,}:?")


def find_table(
    tab: Tab, settings: Settings, locale: str, listed: Collection[str], has_header: bool | None = None
) -> Table:
    """`has_header` is None unless the keeper has said whether the table starts with headers."""
    rows = [row for row in tab.rows if not _is_decoration(row)]
    whole = Table(tab.name, NO_HEADER, rows, locale, listed)
    start, seems_to_have = _by_known_headers(whole, settings) or _by_cells(whole, settings)
    start, seems_to_have = _by_answers(rows[: start + 1], tab.name, settings) or (start, seems_to_have)
    has_header = bool(rows) and (seems_to_have if has_header is None else has_header)
    header = _with_row_above(rows, start) if has_header else NO_HEADER
    below = [row for row in rows[start + has_header :] if not has_header or row.cells != rows[start].cells]
    totals = {row.number for row in below if _is_total(row, header)}
    return replace(whole, header=header, rows=[row for row in below if row.number not in totals], totals=sorted(totals))


def _is_decoration(row: Row) -> bool:
    """A rule of dashes, or a heading merged across the table."""
    last = row.cells[-1]
    if _RULE.fullmatch(last.text):
        return all(not cell.text or _RULE.fullmatch(cell.text) for cell in row.cells)
    if row.cells.count(last) < _WIDTH_OF_A_BANNER or any(cell.text and cell != last for cell in row.cells):
        return False
    return not (values.is_result(last) or values.is_error(last) or _is_known(last))


def _is_known(cell: Cell, told: Collection[str] = ()) -> bool:
    return role_of(cell.text).kind is not Kind.UNKNOWN or fold(cell.text) in told


def _told(settings: Settings) -> set[str]:
    """The headers that Settings names. A lone letter is taken for a column's, and says nothing about a header."""
    names = (name for setting in settings.columns for name in (setting.header, setting.header.partition("!")[2]))
    return {fold(name) for name in names if len(name) > 1}


def _below(whole: Table, index: int) -> Table:
    """As if that row were the header, which may be typed again further down."""
    header, rows = whole.rows[index], whole.rows[index + 1 : index + 1 + _ROWS_BELOW_A_CANDIDATE]
    is_header = sum(_is_known(cell) for cell in header.cells) > 1
    return replace(whole, header=header, rows=[row for row in rows if not is_header or row.cells != header.cells])


def _signs(table: Table, told: set[str]) -> tuple[int, int]:
    """How many of the top row's cells are unlike those below them, as headers are, and how many are like them."""
    unlike = like = 0
    names = _names_below(table)
    for cell, below in zip(table.header.cells, table.cells, strict=False):
        if not cell.text:
            continue
        over_values = below.are_results or below.are_dates or below.are_scorelines
        heads_a_game = is_date(cell) and below.are_results and not below.are_dates
        if not heads_a_game and (is_date(cell) or (over_values and _is_value(cell, below))):
            like += 1
        elif over_values or _is_known(cell, told):
            unlike += 1
        else:
            like += not names.isdisjoint(parts_of(cell))
    return unlike, like


def _names_below(table: Table) -> set[str]:
    """Not those of a column that holds only other columns' headers: it says which of them won."""
    top = {fold(cell.text) for cell in table.header.cells[: 2 * limits.SIDES]}
    names: set[str] = set()
    for index, cells in enumerate(table.cells):
        names_headers = len(cells.pool) > 1 and cells.pool <= top - {fold(table.header.at(index).text)}
        if not cells.are_results and not names_headers:
            names |= cells.pool
    return names


def _is_value(cell: Cell, below: Cells) -> bool:
    """Won may head a column of yes and no, but not one in which it stands again."""
    is_word = cell.text[0].isalpha() and values.place(cell) is None
    if is_word or (_is_known(cell) and not below.mostly(values.place)):
        return cell in below.counts
    return values.is_result(cell) or bool(values.scoreline(cell))


def _by_answers(top: Sequence[Row], tab: str, settings: Settings) -> tuple[int, bool] | None:
    """The row with the headers by which the answers name columns, even if a game now looks like headers."""
    answers = settings.answers.get(tab_key(tab)) or settings.answers.get("", {})
    names = items_of(answers.get(COLUMNS_SEEN) or answers.get(NAME_COLUMNS, ""))
    headers = {fold(name) for name in names if not _LETTERS.fullmatch(name)}
    for index, row in enumerate(top):
        if 2 * len(headers.intersection(fold(cell.text) for cell in row.cells)) > len(headers):
            return index, True
    return None


def _by_known_headers(whole: Table, settings: Settings) -> tuple[int, bool] | None:
    """Titles and group names may stand above it, so the row that gives a mapping with the most known headers wins."""
    told, rows = _told(settings), whole.rows
    games = 0
    merits: dict[int, tuple[bool, int, int]] = {}
    for index, row in enumerate(rows[:_ROWS_SEARCHED]):
        if _filled(row) < min(2, whole.width):
            continue
        table = _below(whole, index)
        unlike, like = _signs(table, told)
        games += like > unlike
        if games >= A_HABIT or (merits and like and (like >= unlike or any(map(is_date, row.cells)))):
            break  # the games have begun
        if like > unlike or not unlike:
            continue
        known = sum(_is_known(cell, told) for cell in row.cells if cell.text)
        columns = columns_of(replace(table, header=_with_row_above(rows, index)), settings)
        if any(column.role.owner is Owner.HEADER for column in columns):
            merits[index] = (False, known, unlike)  # nearly any row over numbers could be players' names
            continue
        try:
            by_headers(columns)
            merits[index] = (True, known, unlike)
        except NoMapping:
            if known == whole.width and not any(map(_repeats_a_header, rows[index + 1 : index + 2])):
                break  # plainly the header, though it does not say enough
    return (max(merits, key=merits.__getitem__), True) if merits else None


def _filled(row: Row) -> int:
    return sum(bool(cell.text) for cell in row.cells)


def _by_cells(whole: Table, settings: Settings) -> tuple[int, bool]:
    """The table starts at the first row that is about as full as the rest. That is a header unless it is a game."""
    rows = whole.rows
    counts = list(map(_filled, rows[: _ROWS_SEARCHED + _ROWS_BELOW_A_CANDIDATE]))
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


def _repeats_a_header(row: Row) -> bool:
    """As the lower half of a header of two rows does."""
    known = [cell for cell in row.cells if _is_known(cell)]
    return len(set(known)) < len(known)


def _with_row_above(rows: Sequence[Row], index: int) -> Row:
    """`Place, Deck, Place, Deck` under `Ann, , Ben` is Ann Place, Ann Deck and so on."""
    header, above = rows[index], rows[index - 1]
    times = Counter(cell.text for cell in header.cells if cell.text)
    if above.number != header.number - 1 or len(times) == times.total() or any(map(is_date, above.cells)):
        return header
    joined, group = [], ""
    for column, cell in enumerate(header.cells):
        group = above.at(column).text or group
        if times[cell.text] < 2:
            joined.append(cell.text or above.at(column).text)
        elif group:
            joined.append(f"{group} {cell.text}")
        else:
            return header
    tells_apart = len(set(filter(None, joined))) > len(times)
    return Row(header.number, tuple(map(Cell, joined))) if tells_apart else header


def _is_total(row: Row, header: Row) -> bool:
    """Someone called Sum is told from a sum by having a Game ID or a date."""
    at = 0 if row.cells[0].text else next(index for index, cell in enumerate(row.cells) if cell != EMPTY)
    if not _TOTAL.fullmatch(row.cells[at].text):
        return False
    rest = [(cell, role_of(header.at(index).text).kind) for index, cell in enumerate(row.cells) if index > at]
    return not any(cell.text[:1].isalpha() or (cell.text and kind in _KEYS) for cell, kind in rest)
