"""Reading an .xlsx workbook: each cell's value, and its text as near to what Excel shows as Podrank needs."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from itertools import repeat
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from podrank.model import limits
from podrank.model.cells import UNSAVED, Cell, Merge, Tab, TabBuilder, to_serial
from podrank.model.problems import OverLimit, Refusal
from podrank.model.text import quote

_LITERAL = r'(?:"[^"]*"|\\.|[ /])*'
_DIGITS_FORMAT = re.compile(rf"({_LITERAL})[#,]*(0*)(?:\.(0*)(#*))?(%?)({_LITERAL})")
_DAY_AND_MONTH = re.compile(r"(dd?|mm?)\\?([-/])(dd?|mm?)(?:;@)?")
_RECALCULATE = b'fullCalcOnLoad="1"'
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def read_xlsx(data: bytes, name: str) -> list[Tab]:
    builder = TabBuilder()
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
                what = f"{name} unpacks to more than the limit of {limits.UNPACKED_BYTES >> 20} MB."
                raise OverLimit(what, "Save a copy with only the log in it.")
            saves_zeros = any(
                _RECALCULATE in archive.read(n) for n in archive.namelist() if n.endswith("/workbook.xml")
            )
        # The warnings are about features, such as dropdowns, that would be lost on saving.
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as workbook,
        ):
            return [_tab(builder, sheet, saves_zeros) for sheet in workbook.worksheets]
    except Refusal:
        raise
    except Exception as error:  # a damaged file can fail in any layer: zip, XML or openpyxl
        raise Refusal(
            f"{quote(name)} is damaged, has a password, or is not an .xlsx workbook.",
            "Open it in a spreadsheet program and save it again as .xlsx.",
        ) from error


class _Parser(WorkSheetParser):
    """openpyxl's own reading gives a formula with no saved value as blank, and drops merged cells."""

    saves_zeros = False  # the file asks to be recalculated, and its writer put 0 for every formula

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        is_empty = cell["value"] is None and element.get("t") != "str"
        if (is_empty or (self.saves_zeros and cell["value"] == 0)) and element.find(FORMULA_TAG) is not None:
            cell["value"] = UNSAVED
        return cell


def _tab(builder: TabBuilder, sheet: Any, saves_zeros: bool) -> Tab:
    book = sheet.parent
    with sheet._get_source() as source:
        formats = book._date_formats, book._timedelta_formats
        parser = _Parser(source, sheet._shared_strings, True, book.epoch, *formats)
        parser.saves_zeros = saves_zeros
        return builder.build(sheet.title, _rows(sheet, parser), _merges(parser))


def _rows(sheet: Any, parser: _Parser) -> Iterator[list[str | Cell]]:
    """Whatever the sheet's stated size, which some programs understate."""
    last = 0
    for number, cells in parser.parse():
        yield from repeat([], number - last - 1)
        row: list[str | Cell] = [""] * max((cell["column"] for cell in cells if cell["value"] is not None), default=0)
        for cell in (cell for cell in cells if cell["value"] is not None):
            row[cell["column"] - 1] = _cell(cell["value"], ReadOnlyCell(sheet, **cell).number_format)
        yield row
        last = number


def _merges(parser: Any) -> Iterator[Merge]:
    """They come after the rows in the file, so they are known only once those are read."""
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        yield Merge(range(merged.min_row, merged.max_row + 1), range(merged.min_col - 1, merged.max_col))


@lru_cache(maxsize=4096, typed=True)
def _cell(value: object, number_format: str | None) -> str | Cell:
    match value:
        case bool():
            return str(value).upper()
        case int() | float():
            return Cell(_shown(value, number_format or ""), value)
        case date() if short := _DAY_AND_MONTH.fullmatch(number_format or ""):  # what became of a scoreline
            first, second = (value.day if part[0] == "d" else value.month for part in (short[1], short[3]))
            return Cell(f"{first}{short[2]}{second}", to_serial(value))
        case datetime():
            return Cell(value.isoformat(" ", "seconds").removesuffix(" 00:00:00"), to_serial(value))
        case date():
            return Cell(value.isoformat(), to_serial(value))
        case time():
            return _cell(timedelta(hours=value.hour, minutes=value.minute, seconds=value.second), None)
        case timedelta():
            return Cell(str(value), value / timedelta(days=1))
    return str(value)


def _shown(number: float, number_format: str) -> str:
    """Follows the formats that change what a name or a score says: 000, 0.0% and 0" / 20"."""
    match = _DIGITS_FORMAT.fullmatch(number_format.split(";")[0])
    if not match or not number_format:
        return f"{100 * number:.15g}%" if number_format.endswith("%") else f"{number:.15g}"
    before, zeros, decimals, optional, percent, after = (part or "" for part in match.groups())
    exact = Decimal(f"{number:.15g}") * (100 if percent else 1)
    rounded = exact.quantize(Decimal(1).scaleb(-len(decimals + optional)), context=_ROUNDING)
    whole, _, fraction = f"{rounded:f}".partition(".")
    fraction = fraction.rstrip("0").ljust(len(decimals), "0")
    text = f"{before}{whole.zfill(len(zeros))}{'.' * bool(fraction)}{fraction}{percent}{after}"
    return re.sub(r'["\\]', "", text)
