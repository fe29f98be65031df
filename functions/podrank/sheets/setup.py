"""Adding the input tabs that a spreadsheet lacks. Tabs that exist are never touched."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from podrank.model.cells import Book
from podrank.model.problems import column_letters
from podrank.model.tabs import GAMES_TAB, PLAYERS_TAB
from podrank.model.template import ROWS, Choices, Form, Input, Offer, forms
from podrank.reading.log import log_kind
from podrank.reading.roster import find_header
from podrank.sections.table import Style
from podrank.sheets import edits
from podrank.sheets.client import Json
from podrank.sheets.edits import area, one
from podrank.sheets.errors import SheetsError
from podrank.sheets.spreadsheet import Spreadsheet
from podrank.sheets.structure import FIRST_ID

_FIRST_INPUT_ID = FIRST_ID - 1_000
_SPARE_SETTINGS_ROWS = 30
_TEXT = {"numberFormat": {"type": "TEXT"}}
_LOOKS: dict[Input, Json] = {
    Input.TEXT: _TEXT,
    Input.PLAYER: _TEXT,
    Input.DATE: {**edits.look_of(Style.DATE), "horizontalAlignment": "LEFT"},
    Input.HELP: edits.note_look(Style.PROSE),
}


def add_missing_tabs(spreadsheet: Spreadsheet, quiz: bool) -> list[str]:
    """Returns their titles. If the write fails, a second look shows whether it landed or someone else was quicker."""
    try:
        return _add(spreadsheet, quiz)
    except SheetsError as error:
        if not (error.is_conflict or error.may_have_landed):
            raise
        return _add(spreadsheet, quiz)


def _add(spreadsheet: Spreadsheet, quiz: bool) -> list[str]:
    structure = spreadsheet.structure()
    snapshot = spreadsheet.snapshot(structure)
    book = snapshot.book
    kind = log_kind(replace(book, tabs=[replace(tab, is_cut=False) for tab in book.tabs]), snapshot.today)
    present = {sheet.title.strip().casefold() for sheet in structure.sheets} | (
        {GAMES_TAB.casefold()} if kind else set()
    )
    missing = [form for form in forms(quiz or kind == "quiz") if form.title.casefold() not in present]
    ids = (number for number in count(_FIRST_INPUT_ID) if number not in {sheet.id for sheet in structure.sheets})
    # All the tabs come first, because a dropdown in one points at another.
    tabs = list(zip(missing, ids, strict=False))
    batch = [_add_tab(form, sheet_id) for form, sheet_id in tabs]
    batch += [request for form, sheet_id in tabs for request in _fill(form, sheet_id, _player_names(book))]
    if batch:
        spreadsheet.write(batch)
    return [form.title for form in missing]


def _player_names(book: Book) -> str:
    tab = book.tab(PLAYERS_TAB)
    row, columns = (tab and find_header(tab)) or (1, {"player": 0})
    letter = column_letters(columns["player"])
    return f"='{tab.name if tab else PLAYERS_TAB}'!${letter}${row + 1}:${letter}"


def _rows(form: Form) -> int:
    return len(form.settings) + _SPARE_SETTINGS_ROWS if form.settings else ROWS


def _add_tab(form: Form, sheet_id: int) -> Json:
    grid = {"rowCount": _rows(form), "columnCount": len(form.fields), "frozenRowCount": 1}
    first = {"index": 0} if form.title == GAMES_TAB else {}
    return {"addSheet": {"properties": {"sheetId": sheet_id, "title": form.title, "gridProperties": grid, **first}}}


def _fill(form: Form, sheet_id: int, player_names: str) -> Iterator[Json]:
    body = range(1, _rows(form))
    headers = [{**edits.cell(field.header), "note": field.hint} for field in form.fields]
    where = area(sheet_id, one(0), range(len(headers)))
    yield {"updateCells": {"range": where, "rows": [{"values": headers}], "fields": "userEnteredValue,note"}}
    yield edits.paint(where, edits.header_look("left"))
    yield from edits.set_widths(sheet_id, [field.width for field in form.fields])
    for columns, offer in edits.runs([field.offer for field in form.fields]):
        if isinstance(offer, Input) and offer in _LOOKS:
            yield edits.paint(area(sheet_id, body, columns), _LOOKS[offer])
        yield from _offer(area(sheet_id, body, columns), offer, player_names)
    if form.settings:
        rows = [[row.name, "" if row.value is None else row.value, row.help] for row in form.settings]
        yield edits.put(area(sheet_id, range(1, 1 + len(rows)), range(3)), rows)
        yield edits.paint(area(sheet_id, body, range(2)), {"horizontalAlignment": "LEFT", "verticalAlignment": "TOP"})
    for row, setting in enumerate(form.settings, 1):
        yield from _offer(area(sheet_id, one(row), one(1)), setting.offer, player_names)


def _offer(where: Json, offer: Offer, player_names: str) -> Iterator[Json]:
    if isinstance(offer, Choices):
        yield edits.offer(where, "ONE_OF_LIST", *offer.options, strict=offer.strict)
    elif offer is Input.PLAYER:
        yield edits.offer(where, "ONE_OF_RANGE", player_names)
    elif offer is Input.DATE:
        yield edits.offer(where, "DATE_IS_VALID")
    elif offer is Input.CHECKBOX:
        yield edits.offer(where, "BOOLEAN")
