"""The requests that turn what our tabs hold into what they should. All are absolute, so repeats are harmless."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime
from itertools import zip_longest

from podrank.model.cells import to_serial
from podrank.sections import OUTPUTS, READING, STANDINGS, Output
from podrank.sections.standings import LINK_CELL, TIME_CELL
from podrank.sections.table import STORED_DECIMALS, Dropdown, OutputTable, OutputValue, Style, TickBox
from podrank.sheets import chart, edits, grids, styling
from podrank.sheets.client import Json, serialise
from podrank.sheets.edits import area, one
from podrank.sheets.errors import REVERT_THE_TABLE
from podrank.sheets.grids import Grid, Stored
from podrank.sheets.structure import HIDDEN, MARK_KEY, Sheet, Structure, mark_of
from podrank.sheets.styling import MOST_CELLS

MOST_BYTES = 1_950_000  # in one request
_FEWEST_ROWS = 30
# A larger tab is not read back. Its rows keep their places, so what a sort does to it is whole rows for the next run.
_MOST_CELLS_CHECKED = 50_000
_NO_ROW: Sequence[Stored] = ()
_NO_CHOICES = ("Table", f"This tab was converted to a table, so nothing can be ticked or picked. {REVERT_THE_TABLE}")

Step = list[Json]  # requests that must land together
StoredRows = list[list[Stored]]
Change = tuple[range, range]  # rows and columns


class Plan:
    def __init__(self, structure: Structure, held: Mapping[Output, StoredRows]) -> None:
        self._structure, self._held = structure, held
        self._ours = structure.ours
        self._visible_ids = {sheet.id for sheet in structure.sheets if not sheet.hidden}
        self._shaping: list[Step] = []
        self._filling: dict[Output, list[Step]] = {output: [] for output in OUTPUTS}
        self._to_check: dict[Output, StoredRows] = {}
        self._is_news = False

    def show(self, tables: Mapping[Output, OutputTable | None], link: str | None, now: datetime) -> None:
        """A `link` of None leaves that cell alone."""
        for output, table in tables.items():
            if table:
                self._fill(output, table, link)
            elif sheet := self._ours.get(output):
                self._empty(output, sheet)
        if self._is_news:
            where = area(self._id(STANDINGS), *map(one, TIME_CELL))
            stamp = [edits.put(where, [[_stored(now)]]), edits.paint(where, edits.note_format(Style.TIME))]
            self._filling[STANDINGS].append(stamp)

    def ask(self, table: OutputTable) -> None:
        self._fill(READING, table, None)

    def refuse(self, status: OutputTable, link: str | None) -> None:
        """Change only the status line, so the last good ratings and their time stay."""
        wanted, top = self._wanted(STANDINGS, status, link), status.header_row
        sheet, held = self._ours.get(STANDINGS), self._held.get(STANDINGS, [])
        if sheet and len(held) > top and sheet.columns > LINK_CELL[1]:
            self._write(STANDINGS, _changes(held[:top], wanted[:top], sheet.columns), wanted, restyled=False)
        else:
            self._fill(STANDINGS, status, link)

    def batches(self, first: Step, last: Step) -> Iterator[list[Json]]:
        """One batch if it fits. Standings goes last, so that it never runs ahead of its History."""
        order = sorted(OUTPUTS, key=lambda output: output is STANDINGS)
        steps = [first, *self._shaping, *(step for output in order for step in self._filling[output]), last]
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

    @property
    def ranges_to_check(self) -> list[str]:
        """Only some of a tab's cells are written, so a sort that comes between the read and the write garbles it."""
        return [grids.whole(self._ours[output].title) for output in self._to_check]

    def has_landed(self, after: Mapping[int, Grid]) -> bool:
        """A cell that the write left as it was is under a merge or a checkbox, and no other write would change it."""
        for output, wanted in self._to_check.items():
            if self._id(output) not in after:
                return False
            found = grids.as_stored(after[self._id(output)])
            for row, cells in enumerate(zip_longest(found, wanted, fillvalue=_NO_ROW)):
                for column, (cell, planned) in enumerate(zip_longest(*cells, fillvalue="")):
                    is_garbled = cell != planned and cell != self._held_at(output, row, column)
                    if is_garbled and (output, (row, column)) != (STANDINGS, TIME_CELL):
                        return False
        return True

    def _id(self, output: Output) -> int:
        return self._ours[output].id if output in self._ours else self._structure.free_id(output)

    def _held_at(self, output: Output, row: int, column: int) -> Stored:
        held = self._held.get(output, [])
        found: Stored = held[row][column] if row < len(held) and column < len(held[row]) else ""
        return found

    def _wanted(self, output: Output, table: OutputTable, link: str | None) -> StoredRows:
        rows = [*table.notes, [column.header for column in table.columns], *table.rows]
        wanted = [[_stored(value) for value in row] for row in rows]
        if output is STANDINGS:
            kept = self._held_at(output, *LINK_CELL)
            wanted[TIME_CELL[0]] += [self._held_at(output, *TIME_CELL), kept if link is None else link]
        return [grids.trimmed(row) for row in wanted]

    def _fill(self, output: Output, table: OutputTable, link: str | None) -> None:
        sheet, sheet_id, held = self._ours.get(output), self._id(output), self._held.get(output, [])
        if output is READING and sheet and 0 in sheet.typed_columns:
            table = replace(table, rows=[_NO_CHOICES, [], *table.rows])
        wanted = self._wanted(output, table, link)
        width, top = len(table.columns), table.header_row
        rows = max(len(wanted), sheet.rows if sheet else _FEWEST_ROWS, top + 2)
        changes = _changes(held, wanted, width)
        restyle = not sheet or sheet.columns != width or bool(sheet.state) or any(top in span for span, _ in changes)

        grid = {"rowCount": rows, "columnCount": width}
        frozen = {"frozenRowCount": top + 1, "frozenColumnCount": table.frozen_columns}
        step = (
            self._resized(sheet, grid, frozen if restyle else {}, bool(held))
            if sheet
            else self._added(output, grid | frozen)
        )
        if output is READING:  # it has no protection, which would question every tick
            if restyle or any(0 in columns for _, columns in changes):
                step += styling.offers(sheet_id, table, sheet.typed_columns if sheet else ())
        elif sheet_id not in self._structure.protected:
            step.append(styling.warning(sheet_id))
        if restyle:
            step += styling.frame(sheet_id, table)
        # Formats go with every write, so that new rows have them wherever they came from.
        touched = range(top + 1, rows) if restyle else _reach(changes, top + 1, len(wanted))
        step += styling.body(sheet_id, table, touched)
        self._shaping.append(step)
        if sheet and sheet.is_filtered:
            self._shaping += ([request] for request in styling.hidden_rows(sheet_id, table, touched))
        self._write(output, changes, wanted, restyle)
        if table.chart:
            drawn = self._structure.charts.get(sheet_id)
            self._filling[output].append(chart.draw(sheet_id, table.chart, range(top, len(wanted)), drawn))
        # A new tab is written whole, so it needs no check. Google may also refuse a range in a tab that the write adds.
        if sheet and changes and len(wanted) * width <= _MOST_CELLS_CHECKED:
            self._to_check[output] = wanted

    def _added(self, output: Output, grid: dict[str, int]) -> Step:
        sheet_id = self._id(output)
        properties = {"sheetId": sheet_id, "title": self._structure.free_title(output.title), "gridProperties": grid}
        mark = edits.add_metadata(MARK_KEY, mark_of(output, sheet_id), {"sheetId": sheet_id})
        return [{"addSheet": {"properties": properties}}, mark]

    def _resized(self, sheet: Sheet, grid: dict[str, int], frozen: dict[str, int], is_filled: bool) -> Step:
        """Requests that grow, freeze and unhide a tab. One that its users hid stays hidden."""
        step = [edits.set_grid(sheet.id, grid)] if frozen or grid["rowCount"] > sheet.rows else []
        step += [edits.set_grid(sheet.id, frozen)] if frozen else []
        step += [edits.set_hidden(sheet.id, False)] if sheet.hidden and (sheet.state == HIDDEN or not is_filled) else []
        return step + (edits.set_state(sheet.id, "") if sheet.state else [])

    def _write(self, output: Output, changes: list[Change], wanted: StoredRows, restyled: bool) -> None:
        sheet_id, self._is_news = self._id(output), self._is_news or bool(changes)
        for rows, columns in changes:
            block = [row[columns.start : columns.stop] for row in wanted[rows.start : rows.stop]]
            self._filling[output].append([edits.put(area(sheet_id, rows, columns), block)])
        if output is STANDINGS and (restyled or any(LINK_CELL[0] in rows for rows, _ in changes)):
            link = "".join(map(str, wanted[LINK_CELL[0]][LINK_CELL[1] :]))
            cell_format = {"textFormat": {"link": {"uri": link}}} if link.startswith("http") else edits.note_format()
            self._filling[output].append([edits.paint(area(sheet_id, *map(one, LINK_CELL)), cell_format)])

    def _empty(self, output: Output, sheet: Sheet) -> None:
        """Hides the tab too, unless it is the only visible one, which Google refuses to hide."""
        can_hide = self._visible_ids != {sheet.id}
        if self._held.get(output) or (can_hide and not sheet.hidden):
            self._is_news = True
            step = [edits.put(area(sheet.id), [])]
            if can_hide:
                step += [edits.set_hidden(sheet.id, True), *edits.set_state(sheet.id, HIDDEN)]
                self._visible_ids.discard(sheet.id)
            self._shaping.append(step)


def _stored(value: OutputValue) -> Stored:
    if isinstance(value, TickBox | Dropdown):
        return value.text if isinstance(value, Dropdown) else value.is_ticked
    if isinstance(value, date):
        value = to_serial(value)
    if isinstance(value, float):
        return int(value) if value.is_integer() else round(value, STORED_DECIMALS)
    return "" if value is None else value


def _changes(held: StoredRows, wanted: StoredRows, width: int) -> list[Change]:
    """Rectangles that cover every cell that differs."""
    found: list[Change] = []
    for index, (old, new) in enumerate(zip_longest(held, wanted, fillvalue=_NO_ROW)):
        if old == new:
            continue
        different = [i for i, (a, b) in enumerate(zip_longest(old[:width], new, fillvalue="")) if a != b]
        if not different:
            continue
        rows, columns = one(index), range(different[0], different[-1] + 1)
        if found and found[-1][0].stop == index and len(found[-1][0]) * width < MOST_CELLS:
            above, beside = found.pop()
            rows = range(above.start, index + 1)
            columns = range(min(columns.start, beside.start), max(columns.stop, beside.stop))
        found.append((rows, columns))
    return found


def _reach(changes: list[Change], first: int, stop: int) -> range:
    """The rows from the first change to the last, within these bounds."""
    body = [rows for rows, _ in changes if rows.stop > first]
    return range(max(first, body[0].start), min(stop, body[-1].stop)) if body else range(0)
