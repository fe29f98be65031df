"""Anything that a log can be read from."""

from pathlib import Path
from typing import Protocol

from podrank.model.cells import Book
from podrank.sheets.address import is_url, spreadsheet_id_of


class Workbook(Protocol):
    def read(self) -> Book: ...


def open_workbook(location: str, api_key: str | None = None) -> Workbook:
    if is_url(location):
        from podrank.sheets.client import connect
        from podrank.sheets.spreadsheet import Spreadsheet

        spreadsheet_id = spreadsheet_id_of(location)
        return Spreadsheet(connect(api_key), spreadsheet_id)
    from podrank.files.reader import File

    return File(Path(location))
