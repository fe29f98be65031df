"""A log without a header: a date, then names in finishing order."""

from collections.abc import Sequence

from podrank.model import values
from podrank.model.cells import Cell, Row
from podrank.model.problems import Refusal
from podrank.model.settings import ColumnSetting
from podrank.model.text import fold, ordinal
from podrank.reading import doubts
from podrank.reading.columns import GAMES_THAT_SHOW_A_HABIT, Column, Columns, read_columns
from podrank.reading.dates import is_date
from podrank.reading.roles import Group, Kind, Role, role_of


def headerless_columns(
    rows: Sequence[Row], searched: int, settings: Sequence[ColumnSetting]
) -> tuple[Columns, Sequence[Row]] | None:
    """The columns and the rows below any title, or None if the tab is not such a log."""
    starts = ((i, at) for i, row in enumerate(rows[:searched]) for at in range(len(row.cells)) if _begins_game(row, at))
    start, date_at = next(starts, (0, -1))
    if date_at < 0:
        return None
    # A row above is a game if it has a date, or players who play again. With two other texts it is an unknown header.
    while start and (above := _texts(rows[start - 1], date_at)):
        label = rows[start - 1].at(date_at)
        if not is_date(label):
            if len(above) < 2:
                break
            is_header = role_of(label.text).kind is not Kind.UNKNOWN
            if is_header or above.isdisjoint(text for row in rows[start:] for text in _texts(row, date_at)):
                return None
        start -= 1
    rows = rows[start:]
    columns = read_columns(Row(0, ()), rows, settings)
    if not columns[date_at].mostly(is_date):
        return None
    if not columns[date_at].told:
        columns[date_at].role = Role(Kind.DATE)
    filled = {i for row in rows for i, cell in enumerate(row.cells) if cell.text}
    end = next(i for i in range(date_at + 1, len(columns) + 1) if i not in filled)
    block = [c for c in columns[date_at + 1 : end] if not c.told or c.role.group is Group.PLACE]
    _check(block, rows, runs_to_the_edge=end == len(columns))
    seats = any(column.role[:2] == (Kind.PLAYER, Group.WINNER) for column in columns[date_at + 2 :])
    for place, column in enumerate(block, 1 + (columns[date_at + 1].role.group is Group.WINNER)):
        if not column.told:
            column.role = Role(Kind.PLAYER, Group.SEAT if seats else Group.PLACE, str(place))
    return columns, rows


def _is_name(cell: Cell) -> bool:
    return not values.is_nobody(cell) and values.number(cell) is None and not is_date(cell)


def _begins_game(row: Row, column: int) -> bool:
    names = (1 + cell.text.count("=") for cell in row.cells[column + 1 : column + 5] if _is_name(cell))
    return is_date(row.at(column)) and sum(names) > 1


def _texts(row: Row, date_at: int) -> set[str]:
    return {fold(cell.text) for cell in row.cells[date_at + 1 :] if cell.text}


def _check(block: list[Column], rows: Sequence[Row], runs_to_the_edge: bool) -> None:
    pools = [{fold(text) for row in rows if (text := row.at(column.index).text)} for column in block]
    for place, (column, pool) in enumerate(zip(block, pools, strict=True), 1):
        if column.told:
            continue
        if column.numeric or column.mostly(lambda cell: "@" in cell.text[1:]):
            raise Refusal(
                f"The log has no header, and column {column.label} does not hold names.",
                f'Add a header row, or set "Column {column.label}" to ignore in Settings.',
            )
        before = [other.index for other in block[: place - 1]]
        repeats = sum(
            fold(text) in {fold(row.at(index).text) for index in before}
            for row in column.sample
            if not values.is_nobody(row.at(column.index)) and (text := row.at(column.index).text)
        )
        if place > 2 and 2 * repeats > len(column.sample):
            raise doubts.ask(column, "repeats one of the row's players, so it may say who won", "Winner")
        others = set().union(*pools[: place - 1], *pools[place:])
        is_last = place == len(block) > 2 and runs_to_the_edge
        # Titles never turn up in another column. Decks take every other one.
        varied = len(pool) > 1 and len(rows) >= GAMES_THAT_SHOW_A_HABIT and len(block) > 2
        is_title = varied and place == 1 and pool.isdisjoint(others) and not pools[1].isdisjoint(pools[-1])
        is_deck = varied and place == 2 and not pools[0].isdisjoint(pools[2]) and pool.isdisjoint(pools[0] | pools[2])
        is_deck = is_deck and len(rows) >= 2 * GAMES_THAT_SHOW_A_HABIT
        if (is_last and pool.isdisjoint(others)) or is_title or is_deck:
            raise doubts.ask(column, "has no header, and may hold notes rather than players", ordinal(place))
