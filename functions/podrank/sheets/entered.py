"""Appending to the Entered games tab, and storing the round. No request here changes what users typed.

Each gives its requests, and the spreadsheet as it will be after them, so that it can be rated without another read.
"""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime
from itertools import count

from podrank.model.cells import Tab, to_serial
from podrank.model.entered import ENTERED_TAB, HEADERS, EnteredValue
from podrank.reading.entered import Appendix, EnteredTab, entered_tab
from podrank.sections.table import Style
from podrank.sheets import edits, forms
from podrank.sheets.client import Json
from podrank.sheets.edits import area, one
from podrank.sheets.spreadsheet import Snapshot
from podrank.sheets.structure import ENTERED, FIRST_ID, MARK_KEY, UNRATED_KEY, Sheet, Structure

ROUND_KEY = "podrank.round"
# Two instances choose the same id, so Google refuses the second one's whole batch, and the tab is made once.
_FIRST_ENTERED_ID = FIRST_ID - 2_000
# Each stored round takes the next of these ids. So of two instances that change the same round, one is refused.
_ROUND_IDS = range(FIRST_ID - 4_000, FIRST_ID - 3_000)
_UNRATED_IDS = range(1, _ROUND_IDS.start)  # each is new, so that an earlier recalculation cannot remove it
_WIDTHS = {"Game ID": 130, "Entered": 150, "Date": 95, "Title": 130, "Player": 150, "Deck": 170, "Table Zap": 85}
_NARROW, _OF_A_NEW_COLUMN = 55, 110
_MOMENT = {"numberFormat": {"type": "DATE_TIME", "pattern": "yyyy-mm-dd hh:mm:ss"}}


def entered_in(snapshot: Snapshot) -> EnteredTab:
    """The Entered games tab, which is blank if there is none yet."""
    sheet, book = snapshot.structure.entered, snapshot.book
    if sheet and sheet.title in book.unread:
        raise book.unread[sheet.title]
    blank = Tab(snapshot.structure.free_title(ENTERED_TAB), [], is_entered=True)
    return entered_tab(next((tab for tab in book.tabs if tab.is_entered), blank))


def round_in(structure: Structure) -> str | None:
    return next(reversed(structure.values_of(ROUND_KEY)), None)


def with_round(before: Snapshot, text: str) -> tuple[Snapshot, list[Json]]:
    taken = [item["metadataId"] for item in before.structure.metadata if item.get("metadataKey") == ROUND_KEY]
    following = _ROUND_IDS[(taken[-1] + 1 - _ROUND_IDS.start) % len(_ROUND_IDS) if taken else 0]
    return _with_only(before, ROUND_KEY, text, following)


def _with_only(before: Snapshot, key: str, value: str, metadata_id: int) -> tuple[Snapshot, list[Json]]:
    """Stores this metadata in place of any that has its key."""
    old = [item for item in before.structure.metadata if item.get("metadataKey") == key]
    add = edits.add_metadata(key, value, {"spreadsheet": True}, metadataId=metadata_id)
    kept = [item for item in before.structure.metadata if item not in old]
    structure = replace(before.structure, metadata=[*kept, add["createDeveloperMetadata"]["developerMetadata"]])
    return replace(before, structure=structure), [*(edits.remove_metadata(item["metadataId"]) for item in old), add]


def with_lines(before: Snapshot, appendix: Appendix, tab: Tab) -> tuple[Snapshot, list[Json]]:
    """`tab` is Entered games with the appendix. It gets no checkboxes, as Sheets would append below them all."""
    structure, width = before.structure, len(appendix.rows[0])
    rows = [list(map(_cell, row)) for row in appendix.rows]
    if appendix.starts_the_tab:
        rows[0] = list(map(_header, appendix.rows[0]))
    if sheet := structure.entered:
        requests = list(_widening(sheet, appendix) if appendix.new_headers else [])
        if appendix.starts_the_tab and sheet.columns < width:
            requests.append(edits.set_grid(sheet.id, {"columnCount": width}))
    else:
        taken = {sheet.id for sheet in structure.sheets}
        sheet_id = next(number for number in count(_FIRST_ENTERED_ID) if number not in taken)
        sheet = Sheet(sheet_id, tab.name, len(rows), width, hidden=False, output=None, is_entered=True)
        structure, requests = replace(structure, sheets=[*structure.sheets, sheet]), _new_tab(sheet, appendix.rows[0])
    data = {"sheetId": sheet.id, "rows": [{"values": row} for row in rows]}
    requests.append({"appendCells": {**data, "fields": "userEnteredValue,userEnteredFormat"}})

    book = replace(before.book, tabs=[*(other for other in before.book.tabs if not other.is_entered), tab])
    after = replace(before, structure=structure, book=book, whole=before.whole | {sheet.id})
    # The mark lands with the rows, so that any instance and the add-on can tell if the recalculation never came.
    after, marking = _with_only(after, UNRATED_KEY, ENTERED, secrets.choice(_UNRATED_IDS))
    return after, [*requests, *marking]


def _new_tab(sheet: Sheet, headers: Sequence[EnteredValue]) -> list[Json]:
    grid = {"rowCount": 2, "columnCount": sheet.columns, "frozenRowCount": 1}
    widths = [_WIDTHS.get(str(header), _NARROW if header in HEADERS else _OF_A_NEW_COLUMN) for header in headers]
    return [
        {"addSheet": {"properties": {"sheetId": sheet.id, "title": sheet.title, "gridProperties": grid}}},
        edits.add_metadata(MARK_KEY, f"{ENTERED}:{sheet.id}", {"sheetId": sheet.id}),
        *edits.set_widths(sheet.id, widths),
    ]


def _widening(sheet: Sheet, appendix: Appendix) -> Iterator[Json]:
    columns = range(min(appendix.new_headers), max(appendix.new_headers) + 1)
    yield from forms.add_blank_columns(sheet, columns, _OF_A_NEW_COLUMN)
    for column, text in appendix.new_headers.items():
        where, rows = area(sheet.id, one(appendix.header_row - 1), one(column)), [{"values": [_header(text)]}]
        yield {"updateCells": {"range": where, "rows": rows, "fields": "userEnteredValue,userEnteredFormat"}}


def _header(text: EnteredValue) -> Json:
    return edits.cell(str(text)) | {"userEnteredFormat": edits.header_format("left")}


def _cell(value: EnteredValue) -> Json:
    """Text gets the format for text, so that 007 stays 007 when someone corrects it."""
    if isinstance(value, date):
        cell_format = _MOMENT if isinstance(value, datetime) else edits.format_of(Style.DATE)
        return edits.cell(to_serial(value)) | {"userEnteredFormat": cell_format}
    return edits.cell(value) | ({"userEnteredFormat": forms.TEXT} if value and isinstance(value, str) else {})
