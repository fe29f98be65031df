"""The requests that lay out an input tab, or add rows to one."""

from collections.abc import Iterator, Mapping, Sequence

from podrank.model.tabs import GAMES_TAB
from podrank.model.template import ROWS, CellKind, Choices, InputTab, Offer, SettingRow
from podrank.sections.table import Style
from podrank.sheets import edits
from podrank.sheets.client import Json
from podrank.sheets.edits import area, one
from podrank.sheets.structure import Sheet

TEXT = {"numberFormat": {"type": "TEXT"}}
_SPARE_SETTINGS_ROWS = 30
_TOP_LEFT = {"horizontalAlignment": "LEFT", "verticalAlignment": "TOP"}
_FORMATS: dict[CellKind, Json] = {
    CellKind.TEXT: TEXT,
    CellKind.PLAYER: TEXT,
    CellKind.DATE: {**edits.format_of(Style.DATE), "horizontalAlignment": "LEFT"},
    CellKind.HELP: edits.note_format(Style.PROSE),
}
_RULES = {CellKind.DATE: edits.rule("DATE_IS_VALID"), CellKind.CHECKBOX: edits.rule("BOOLEAN")}


def rows_of(form: InputTab) -> int:
    return len(form.settings) + _SPARE_SETTINGS_ROWS if form.settings else ROWS


def add_tab(form: InputTab, sheet_id: int) -> Json:
    grid = {"rowCount": rows_of(form), "columnCount": len(form.fields), "frozenRowCount": 1}
    first = {"index": 0} if form.title == GAMES_TAB else {}
    return {"addSheet": {"properties": {"sheetId": sheet_id, "title": form.title, "gridProperties": grid, **first}}}


def make_room(form: InputTab, sheet: Sheet) -> Json:
    grid = {"rowCount": max(sheet.rows, rows_of(form)), "columnCount": max(sheet.columns, len(form.fields))}
    return edits.set_grid(sheet.id, {**grid, "frozenRowCount": 1})


def lay_out(form: InputTab, sheet_id: int, player_names: str | None) -> Iterator[Json]:
    """`player_names` is the range that the players' dropdowns offer. Without one, there are no such dropdowns."""
    body = range(1, rows_of(form))
    headers = [{**edits.cell(field.header), "note": field.hint} for field in form.fields]
    where = area(sheet_id, one(0), range(len(headers)))
    yield {"updateCells": {"range": where, "rows": [{"values": headers}], "fields": "userEnteredValue,note"}}
    yield edits.paint(where, edits.header_format("left"))
    yield from edits.set_widths(sheet_id, [field.width for field in form.fields])
    for columns, offer in edits.runs([field.offer for field in form.fields]):
        if isinstance(offer, CellKind) and offer in _FORMATS:
            yield edits.paint(area(sheet_id, body, columns), _FORMATS[offer])
        if rule := _rule(offer, player_names):
            yield edits.set_rule(area(sheet_id, body, columns), rule)


def insert_columns(sheet_id: int, columns: range, inherit_from_before: bool = True) -> Json:
    """New columns take the formats and rules of the column before them, or else of the one after."""
    span = {"sheetId": sheet_id, "dimension": "COLUMNS", "startIndex": columns.start, "endIndex": columns.stop}
    return {"insertDimension": {"range": span, "inheritFromBefore": inherit_from_before}}


def add_blank_columns(sheet: Sheet, columns: range, width: int) -> Iterator[Json]:
    """Inserts columns with no formats or rules, so nothing that was typed there since the read is overwritten."""
    # A type that came from a table's last column, such as checkbox, could not be wiped away.
    follows_typed_column = columns.start - 1 in sheet.typed_columns
    if follows_typed_column and columns.start == sheet.columns:
        yield edits.set_grid(sheet.id, {"columnCount": columns.start + 1})
    yield (insertion := insert_columns(sheet.id, columns, inherit_from_before=not follows_typed_column))
    yield from wipe(area(sheet.id, None, columns))
    span = insertion["insertDimension"]["range"]
    yield {"updateDimensionProperties": {"range": span, "properties": {"pixelSize": width}, "fields": "pixelSize"}}


def wipe(where: Json) -> list[Json]:
    """Rules go first, since a checkbox would put its FALSE back."""
    return [edits.set_rule(where, None), edits.put(where, [])]


def append(sheet_id: int, rows: Sequence[Mapping[int, Json]]) -> Json:
    """Appends rows of cells, given by column. Google finds the first free row, so nothing typed is overwritten."""
    data = [{"values": [row.get(column, {}) for column in range(max(row) + 1)]} for row in rows]
    fields = "userEnteredValue,userEnteredFormat,dataValidation"
    return {"appendCells": {"sheetId": sheet_id, "rows": data, "fields": fields}}


def name_cell(name: str) -> Json:
    return {**edits.cell(name), "userEnteredFormat": TEXT}


def setting_cells(row: SettingRow) -> list[Json]:
    """Its name, its value and its help."""
    rule = _rule(row.offer, None)
    value = {
        **edits.cell("" if row.value is None else row.value),
        "userEnteredFormat": _TOP_LEFT | (TEXT if row.offer is CellKind.TEXT else {}),
        **({"dataValidation": rule} if rule else {}),
    }
    name = {**edits.cell(row.name), "userEnteredFormat": _TOP_LEFT}
    return [name, value, {**edits.cell(row.help), "userEnteredFormat": _FORMATS[CellKind.HELP]}]


def _rule(offer: Offer, player_names: str | None) -> Json | None:
    if isinstance(offer, Choices):
        return edits.rule("ONE_OF_LIST", *offer.options, strict=offer.strict)
    if offer is CellKind.PLAYER and player_names:
        return edits.rule("ONE_OF_RANGE", player_names)
    return _RULES.get(offer)
