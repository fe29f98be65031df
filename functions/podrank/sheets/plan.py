"""The requests that turn what our tabs hold into what they should. All are absolute, so repeats are harmless."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime
from itertools import zip_longest

from podrank.model.cells import to_serial
from podrank.sections import OUTPUTS, READING, STANDINGS, Output
from podrank.sections.standings import LINK_CELL, TIME_CELL
from podrank.sections.table import Pick, Style, Table, Tick, Value
from podrank.sheets import edits
from podrank.sheets.client import Json, serialise
from podrank.sheets.edits import Stored, area, one
from podrank.sheets.spreadsheet import NO_ROW, Grid
from podrank.sheets.structure import MARK_KEY, Sheet, Structure, mark_of

MOST_BYTES = 1_950_000  # a request
_MOST_CELLS = 8_000  # in one updateCells
_DECIMALS = 9  # few enough digits to come back from Google unchanged
_FEWEST_ROWS = 30

Step = list[Json]  # requests that must land together


class Plan:
    def __init__(self, structure: Structure, held: Mapping[Output, Grid]) -> None:
        self._structure, self._held = structure, held
        self._ours = structure.ours
        self._shaping: list[Step] = []
        self._filling: dict[Output, list[Step]] = {output: [] for output in OUTPUTS}

    def show(self, tables: Mapping[Output, Table | None], link: str | None, now: datetime) -> None:
        """A `link` of None leaves that cell alone."""
        for output, table in tables.items():
            if table:
                self._fill(output, table, self._wanted(output, table, link))
            elif sheet := self._ours.get(output):
                self._empty(output, sheet)
        if self._shaping or any(self._filling.values()):
            where = area(self._id(STANDINGS), *map(one, TIME_CELL))
            stamp = [edits.put(where, [[_stored(now)]]), edits.paint(where, edits.note_look(Style.TIME))]
            self._filling[STANDINGS].append(stamp)

    def ask(self, table: Table) -> None:
        self._fill(READING, table, self._wanted(READING, table, None))

    def refuse(self, status: Table, link: str | None) -> None:
        """Change only the status line, so the last good ratings and their time stay."""
        wanted = self._wanted(STANDINGS, status, link)
        sheet, held = self._ours.get(STANDINGS), self._held.get(STANDINGS, [])
        if sheet and len(held) > status.header_row and sheet.columns > LINK_CELL[1]:
            self._write(
                STANDINGS, _changes(held[: status.header_row], wanted[: status.header_row], sheet.columns), wanted
            )
        else:
            self._fill(STANDINGS, status, wanted)

    def batches(self, first: Step) -> Iterator[list[Json]]:
        """One batch if it fits. Standings goes last, so that it never runs ahead of its History."""
        order = sorted(OUTPUTS, key=lambda output: output is STANDINGS)
        steps = [first, *self._shaping, *(step for output in order for step in self._filling[output])]
        batch: list[Json] = []
        size = 0
        for step in filter(None, steps):
            length = len(serialise(step))
            if batch and size + length > MOST_BYTES:
                yield batch
                batch, size = [], 0
            batch += step
            size += length
        if batch:
            yield batch

    def _id(self, output: Output) -> int:
        return self._ours[output].id if output in self._ours else self._structure.free_id(output)

    def _held_at(self, output: Output, row: int, column: int) -> Stored:
        held = self._held.get(output, [])
        found: Stored = held[row][column] if row < len(held) and column < len(held[row]) else ""
        return found

    def _wanted(self, output: Output, table: Table, link: str | None) -> list[list[Stored]]:
        rows = [*table.notes, [column.header for column in table.columns], *table.rows]
        wanted = [[_stored(value) for value in row] for row in rows]
        if output is STANDINGS:
            kept = self._held_at(output, *LINK_CELL)
            wanted[TIME_CELL[0]] += [self._held_at(output, *TIME_CELL), kept if link is None else link]
        return [_trimmed(row) for row in wanted]

    def _fill(self, output: Output, table: Table, wanted: list[list[Stored]]) -> None:
        sheet, sheet_id, held = self._ours.get(output), self._id(output), self._held.get(output, [])
        width, top = len(table.columns), table.header_row
        rows = max(len(wanted), sheet.rows if sheet else _FEWEST_ROWS, top + 2)
        grid = {"rowCount": rows, "columnCount": width}
        frozen = {"frozenRowCount": top + 1, "frozenColumnCount": table.frozen_columns}
        changes = _changes(held, wanted, width)
        restyle = not sheet or sheet.columns != width or any(top in span for span, _ in changes)

        step: Step = []
        if not sheet:
            properties = {
                "sheetId": sheet_id,
                "title": self._structure.free_title(output),
                "gridProperties": grid | frozen,
            }
            step.append({"addSheet": {"properties": properties}})
            step.append(edits.add_metadata(MARK_KEY, mark_of(output, sheet_id), {"sheetId": sheet_id}))
        elif restyle or rows > sheet.rows:
            step.append(edits.set_grid(sheet_id, grid | frozen if restyle else grid))
        if sheet and sheet.hidden and not held:
            step.append(edits.set_hidden(sheet_id, False))
        if output is READING:  # it has no protection, which would question every tick
            step += _offers(sheet_id, table) if restyle or any(0 in columns for _, columns in changes) else []
        elif sheet_id not in self._structure.protected:
            warning = {"protectedRangeId": sheet_id, "range": area(sheet_id), "warningOnly": True}
            step.append(
                {"addProtectedRange": {"protectedRange": {**warning, "description": "Podrank writes this tab"}}}
            )
        if restyle:
            step += _frame(sheet_id, table)
        # Formats go with every write, so that new rows have them wherever they came from.
        touched = range(top + 1, rows) if restyle else _reach(changes, top + 1, len(wanted))
        for columns, style in edits.runs([column.style for column in table.columns]) if touched else ():
            step.append(edits.paint(area(sheet_id, touched, columns), edits.look_of(style)))
        if table.chart and (changes or sheet_id not in self._structure.chart_ids):
            step.append(
                edits.draw(sheet_id, table.chart, range(top, len(wanted)), sheet_id in self._structure.chart_ids)
            )
        if step:
            self._shaping.append(step)
        self._write(output, changes, wanted, restyle)

    def _write(
        self, output: Output, changes: list[tuple[range, range]], wanted: list[list[Stored]], restyled: bool = False
    ) -> None:
        sheet_id = self._id(output)
        for rows, columns in changes:
            block = [row[columns.start : columns.stop] for row in wanted[rows.start : rows.stop]]
            self._filling[output].append([edits.put(area(sheet_id, rows, columns), block)])
        if output is STANDINGS and (restyled or any(LINK_CELL[0] in rows for rows, _ in changes)):
            link = "".join(map(str, wanted[LINK_CELL[0]][LINK_CELL[1] :]))
            look = {"textFormat": {"link": {"uri": link}}} if link.startswith("http") else edits.note_look()
            self._filling[output].append([edits.paint(area(sheet_id, *map(one, LINK_CELL)), look)])

    def _empty(self, output: Output, sheet: Sheet) -> None:
        if self._held.get(output) or not sheet.hidden:
            self._shaping.append([edits.put(area(sheet.id), []), edits.set_hidden(sheet.id, True)])


def _frame(sheet_id: int, table: Table) -> Iterator[Json]:
    yield from edits.set_widths(sheet_id, [column.width for column in table.columns])
    yield edits.paint(area(sheet_id, range(table.header_row)), edits.note_look())
    for columns, align in edits.runs([column.style.value.align for column in table.columns]):
        yield edits.paint(area(sheet_id, one(table.header_row), columns), edits.header_look(align))


def _offers(sheet_id: int, table: Table) -> Iterator[Json]:
    """The first column's tick boxes and dropdowns, in place of any that were there."""
    yield edits.offer(area(sheet_id), "")
    firsts = [row[0] if row else None for row in table.rows]
    kinds = [
        ("ONE_OF_LIST", *v.choices) if isinstance(v, Pick) else ("BOOLEAN",) if isinstance(v, Tick) else ()
        for v in firsts
    ]
    for rows, kind in edits.runs([()] * (table.header_row + 1) + kinds):
        if kind:
            yield edits.offer(area(sheet_id, rows, one(0)), *kind)


def _stored(value: Value) -> Stored:
    if isinstance(value, Tick | Pick):
        return value.text if isinstance(value, Pick) else False
    if isinstance(value, date):
        value = to_serial(value)
    if isinstance(value, float):
        return int(value) if value.is_integer() else round(value, _DECIMALS)
    return "" if value is None else value


def _trimmed(row: list[Stored]) -> list[Stored]:
    while row and row[-1] == "":
        row.pop()
    return row


def _changes(held: Grid, wanted: Sequence[list[Stored]], width: int) -> list[tuple[range, range]]:
    """Rectangles that cover every cell that differs."""
    found: list[tuple[range, range]] = []
    for index, (old, new) in enumerate(zip_longest(held, wanted, fillvalue=NO_ROW)):
        if old == new:
            continue
        different = [i for i, (a, b) in enumerate(zip_longest(old[:width], new, fillvalue="")) if a != b]
        if not different:
            continue
        rows, columns = one(index), range(different[0], different[-1] + 1)
        if found and found[-1][0].stop == index and len(found[-1][0]) * width < _MOST_CELLS:
            above, beside = found.pop()
            rows = range(above.start, index + 1)
            columns = range(min(columns.start, beside.start), max(columns.stop, beside.stop))
        found.append((rows, columns))
    return found


def _reach(changes: list[tuple[range, range]], first: int, stop: int) -> range:
    """The rows from the first change to the last, within these bounds."""
    body = [rows for rows, _ in changes if rows.stop > first]
    return range(max(first, body[0].start), min(stop, body[-1].stop)) if body else range(0)
