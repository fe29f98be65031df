"""Kinds of real logs, as files and as Sheets. cases/headers.toml says what each key means."""

import csv
import io
import tomllib
from pathlib import Path

import pytest
import xlsxwriter

from podrank.files.reader import File
from podrank.reading.finding.interview.question import Question
from podrank.reading.log import read_log
from podrank.sheets.spreadsheet import Spreadsheet
from tests.logs import TODAY, spell
from tests.reading.keeper import attempt, interviewed

FILES = sorted(Path(__file__).with_name("cases").glob("*.toml"))
KINDS = {name: case for file in FILES for name, case in tomllib.loads(file.read_text("utf-8")).items()}


def tabs_of(case):
    texts = case.get("tabs", {"Games": case.get("log")})
    return {
        name: list(csv.reader(io.StringIO(t), delimiter=max(",;|", key=t.split("\n")[0].count)))
        for name, t in texts.items()
    }


def as_file(case, tmp_path, google, instance):
    if "tabs" not in case and "merge" not in case:
        (tmp_path / "log.csv").write_text(case["log"], "utf-8")
        return File(tmp_path / "log.csv").read()
    with xlsxwriter.Workbook(tmp_path / "log.xlsx", {"strings_to_numbers": True}) as book:
        for name, rows in tabs_of(case).items():
            sheet = book.add_worksheet(name)
            for cells in case.get("merge", []):
                sheet.merge_range(cells, "")
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, [cell or None for cell in row])
    return File(tmp_path / "log.xlsx").read()


def as_sheet(case, tmp_path, google, instance):
    sheet = google.create(tabs_of(case))
    for cells in case.get("merge", []):
        sheet["Games"].merge(cells)
    return Spreadsheet(instance.sheets, sheet.id).read()


def standard(game):
    sides = (sorted("+".join(sorted(side.split(" + "))) for side in tied.split(" = ")) for tied in game.split(" > "))
    return ">".join(map("=".join, sides))


@pytest.mark.parametrize("save", [as_file, as_sheet])
@pytest.mark.parametrize("name", KINDS)
def test_a_kind_of_log(name, save, tmp_path, google, instance):
    case = KINDS[name]
    book, settings = save(case, tmp_path, google, instance), case.get("settings", [])

    def read(*lines):
        return read_log(book, TODAY, [tuple(line.split("=", 1)) for line in lines])

    games = list(map(standard, case["games"]))
    log, _, asked = interviewed(read, lambda log: list(map(spell, log.games)) == games, case.get("keeper"), settings)
    assert "asks" in case or not asked
    assert case.get("asks") != "must" or isinstance(attempt(read, settings), Question)
    assert {problem.address.row for problem in log.problems} >= set(case.get("flags", []))
    assert not (case.get("clean") and log.problems)
