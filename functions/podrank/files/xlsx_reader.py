"""Reading an .xlsx workbook: each cell's value, and its text as near to what Excel shows as Podrank needs."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from podrank.model import limits
from podrank.model.cells import Cell, Tab, TabBuilder, to_serial
from podrank.model.problems import OverLimit, Refusal
from podrank.model.text import quote

_LITERAL = r'(?:"[^"]*"|\\.|[ /])*'
_DIGITS_FORMAT = re.compile(rf"({_LITERAL})[#,]*(0*)(?:\.(0*)(#*))?(%?)({_LITERAL})")
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def read_xlsx(data: bytes, name: str) -> list[Tab]:
    builder = TabBuilder()
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
                what = f"{name} unpacks to more than the limit of {limits.UNPACKED_BYTES >> 20} MB."
                raise OverLimit(what, "Save a copy with only the log in it.")
        # The warnings are about features, such as dropdowns, that would be lost on saving.
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as workbook,
        ):
            return [builder.build(sheet.title, _rows(sheet)) for sheet in workbook.worksheets]
    except Refusal:
        raise
    except Exception as error:  # a damaged file can fail in any layer: zip, XML or openpyxl
        raise Refusal(
            f"{quote(name)} is damaged, has a password, or is not an .xlsx workbook.",
            "Open it in a spreadsheet program and save it again as .xlsx.",
        ) from error


def _rows(sheet: Any) -> Iterator[list[str | Cell]]:
    sheet.reset_dimensions()  # some programs understate them, which would drop games silently
    for row in sheet.iter_rows():
        yield ["" if cell.value is None else _cell(cell.value, cell.number_format) for cell in row]


@lru_cache(maxsize=4096, typed=True)
def _cell(value: object, number_format: str | None) -> str | Cell:
    match value:
        case bool():
            return str(value).upper()
        case int() | float():
            return Cell(_shown(value, number_format or ""), value)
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
