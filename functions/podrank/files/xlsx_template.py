"""Writing the input tabs as an .xlsx workbook."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any

from podrank.files.xlsx_writer import HEADER, new_workbook
from podrank.model.cells import to_serial
from podrank.model.tabs import PLAYERS_TAB
from podrank.model.template import ROWS, CellKind, Choices, InputTab, Offer, forms
from podrank.report.tidy import TidyRow, TidyValue
from podrank.sections.table import NOTE_INK, PIXELS_A_LETTER, Style

# In a file a checkbox is a cell that holds FALSE, so there are fewer of them than rows.
_CHECKBOX_ROWS = 300
_FORMATS: dict[CellKind, dict[str, object]] = {
    CellKind.TEXT: {"num_format": "@"},
    CellKind.PLAYER: {"num_format": "@"},
    CellKind.DATE: {"num_format": Style.DATE.value.pattern, "align": "left"},
    CellKind.HELP: {"font_color": NOTE_INK, "text_wrap": True, "valign": "top"},
}


def write_template(path: Path, quiz: bool) -> None:
    with new_workbook(path) as workbook:
        for form in forms(quiz):
            write_form(workbook, workbook.add_worksheet(form.title), form)


def write_form(workbook: Any, sheet: Any, form: InputTab, filled_rows: int = 0) -> None:
    """Its dropdowns reach past the `filled_rows` that `write_rows` is to add."""
    # A program without checkboxes shows these signs instead.
    checkbox = workbook.add_format({"num_format": '"☑";"☑";"☐"', "align": "left", "valign": "top"})
    alignment = {"align": "left"} if filled_rows else {}  # numbers stand under their headers
    for column, field in enumerate(form.fields):
        looks = _FORMATS.get(field.offer, {}) if isinstance(field.offer, CellKind) else {}
        sheet.set_column_pixels(
            column, column, field.width, workbook.add_format({"valign": "top", **alignment, **looks})
        )
        sheet.write_string(0, column, field.header, workbook.add_format(HEADER))
        if field.hint:
            sheet.write_comment(0, column, field.hint)
        _offer(sheet, field.offer, 1, filled_rows + ROWS - 1, column)
        if field.offer is CellKind.CHECKBOX:
            for row in range(1, _CHECKBOX_ROWS + 1):
                sheet.insert_checkbox(row, column, False, checkbox)
    left = workbook.add_format({"align": "left", "valign": "top"})
    text = workbook.add_format({"align": "left", "valign": "top", **_FORMATS[CellKind.TEXT]})
    for row, setting in enumerate(form.settings, 1):
        sheet.set_row_pixels(row, 22 + 18 * int(PIXELS_A_LETTER * len(setting.help) / form.fields[2].width))
        sheet.write_string(row, 0, setting.name)
        if setting.offer is CellKind.CHECKBOX:
            sheet.insert_checkbox(row, 1, setting.value, checkbox)
        else:
            _write_value(sheet, row, 1, setting.value, text if setting.offer is CellKind.TEXT else left)
        sheet.write_string(row, 2, setting.help)
        _offer(sheet, setting.offer, row, row, 1)
    sheet.freeze_panes(1, 0)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)


def write_rows(sheet: Any, form: InputTab, rows: Sequence[TidyRow]) -> None:
    """Each cell takes the format that `write_form` gave its column."""
    for number, row in enumerate(rows, 1):
        for column, field in enumerate(form.fields):
            if (value := row.get(field.header)) not in (None, ""):
                _write_value(sheet, number, column, value)


def _write_value(sheet: Any, row: int, column: int, value: TidyValue, cell_format: Any = None) -> None:
    """Text stays text. Left to itself, XlsxWriter makes formulas and links of some, and takes <r>...</r> for XML."""
    if isinstance(value, str):
        sheet.write_string(row, column, f"{value} " if value.endswith("</r>") else value, cell_format)
    else:
        sheet.write(row, column, to_serial(value) if isinstance(value, date) else value, cell_format)


def _offer(sheet: Any, offer: Offer, first: int, last: int, column: int) -> None:
    rule: dict[str, object]
    if isinstance(offer, Choices):
        rule = {"validate": "list", "source": list(offer.options), "show_error": offer.strict}
    elif offer is CellKind.PLAYER:
        rule = {"validate": "list", "source": f"={PLAYERS_TAB}!$A$2:$A${ROWS}", "show_error": False}
    elif offer is CellKind.DATE:
        rule = {"validate": "date", "criteria": ">", "value": date(1954, 12, 31), "error_type": "warning"}
    else:
        return
    sheet.data_validation(first, column, last, column, rule)
