"""Running totals, turned into what each player gained in each game."""

from collections.abc import Collection, Sequence

from podrank.model import values
from podrank.model.cells import Cell, Row

_DECIMALS = 9  # a difference of two floats is exact to about this many


def gains(rows: Sequence[Row], totals: Collection[int]) -> list[Row]:
    """The rows, given oldest first, with gains in the columns of `totals`. A row in which nobody moves is left out."""
    before: dict[int, float | None] = {}
    found = []
    for row in rows:
        cells, has_moved = list(row.cells), False
        for index, cell in enumerate(row.cells):
            if index not in totals or values.is_absent(cell):
                continue
            total, earlier = values.score(cell), before.get(index, 0)
            if total is not None and earlier is None:
                cells[index] = Cell(f"{cell.text} after an unreadable total")  # which skips this game too
            elif total is not None and earlier is not None:
                gain = round(total - earlier, _DECIMALS)
                cells[index] = Cell(f"{gain:g}", gain)
            has_moved = has_moved or total != earlier
            before[index] = total
        if has_moved:
            found.append(Row(row.number, tuple(cells)))
    return found
