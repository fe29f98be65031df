"""Writing any log as a tidy .xlsx workbook, with a row per player."""

from pathlib import Path

from podrank.reading.log import Log
from podrank.report.tidy import tidy_tabs


def write_tidy(path: Path, log: Log) -> None:
    from podrank.files.xlsx_template import write_form, write_rows
    from podrank.files.xlsx_writer import new_workbook

    with new_workbook(path, constant_memory=True) as workbook:
        for form, rows in tidy_tabs(log):
            sheet = workbook.add_worksheet(form.title)
            write_form(workbook, sheet, form, filled_rows=len(rows))
            write_rows(sheet, form, rows)
