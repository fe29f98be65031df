"""What cells look like, whatever their headers say. It decides only what is offered and what starts out ticked."""

from collections.abc import Iterable, Sequence

from podrank.model import values
from podrank.model.cells import Cell, Row
from podrank.reading.extraction.columns import MOST_COMPARED, Column
from podrank.reading.extraction.groups import Group
from podrank.reading.extraction.table import NEARLY_ALL, parts_of
from podrank.reading.headers.kinds import Kind, Owner


def people_in(columns: Iterable[Column]) -> list[Column]:
    """The columns that seem to hold people's names. Decks stand in for them if there are no others."""
    named_ones = [c for c in columns if c.cells.are_names or (c.role.kind is Kind.PLAYER and c.cells)][:MOST_COMPARED]
    people = [column for column in named_ones if column.role.kind in (Kind.UNKNOWN, Kind.PLAYER)]
    if all(column.role.owner is Owner.WINNER for column in people):
        return [column for column in named_ones if column in people or column.role.kind in (Kind.DECK, Kind.TEAM)]
    return people


def may_be_names(column: Column) -> bool:
    """Players may go by number, or by an initial."""
    cells = column.cells
    is_figure = cells.mostly(lambda cell: values.score(cell) is not None and not cell.text.isdecimal())
    return not (cells.are_dates or cells.are_scorelines or is_figure or _is_private(column))


def may_be_results(column: Column) -> bool:
    return (column.cells.are_scorelines or not column.cells.are_dates) and not _is_private(column)


def _is_private(column: Column) -> bool:
    return column.role.kind is Kind.NOTES and not column.cells.are_results


def echoes(column: Column, others: Sequence[Column], games: Sequence[Group]) -> bool:
    """Whether it nearly always repeats a name that the `others` have in the same game, as a winner's column does."""
    found = []
    for rows in games:
        seated = {part for row in rows for other in others if other != column for part in parts_of(row.at(other.index))}
        cells = (row.at(column.index) for row in rows)
        found += [parts_of(cell) <= seated for cell in cells if not values.is_nobody(cell) and not values.is_draw(cell)]
    return bool(found) and sum(found) >= NEARLY_ALL * len(found)


def cells_by_row(rows: Sequence[Row], columns: Sequence[Column]) -> list[list[Cell]]:
    """The filled cells of these columns, in each row."""
    wanted = {column.index for column in columns}
    return [[cell for index, cell in enumerate(row.cells) if cell.text and index in wanted] for row in rows]
