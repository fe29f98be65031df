"""Files as people really save them, and the workbooks that Podrank writes."""

import json
import re
import zipfile
from datetime import date

import openpyxl
import pytest
import xlsxwriter
from openpyxl.chart import BarChart

from podrank.files.reader import File
from podrank.model.cells import TabBuilder
from podrank.model.problems import Refusal
from podrank.reading.log import read_log
from podrank.report.report import rate
from tests.logs import ROOT, TODAY, ratings_of, rows_of, save
from tests.running import is_ours, sheet_ratings

A, B = "2026-01-13", "2026-02-03"
LOGS = {
    "order": f'Date,1st,2nd,3rd,Draw,Notes|{A},Zoë,Ben,Cy,FALSE,"long, but fun; really"|{B},Cy,Zoë,Ben,TRUE,',
    "headerless": f"{A},Zoë,Ben,Cy|{B},Cy,Zoë,Ben",
    "seats": f'Date,Player 1,Deck 1,Player 2,Deck 2,Winner|{A},Zoë,"Io, Imp",Ben,Rats,P2|{B},Cy,Owls,Ben,Rats,Cy',
    "winners": f"Timestamp,Winner,Loser 1,Loser 2|{A},Zoë,Ben,Cy|{B},Cy,Zoë,",
    "scores": f"Date,Player 1,Score 1,Player 2,Score 2|{A},Zoë,9.5,Ben,10|{B},Cy,7,Ben,3",
    "rows": f"Game ID,Date,Player,Won|1,{A},Zoë,yes|1,{A},Ben,no|2,{B},Cy,yes|2,{B},Zoë,no",
    "columns": f"Date,Zoë,Ben,Cy|{A},1st,3rd,2nd|{B},2nd,,1st",
    "quiz": f"Date,Player,Quiz,Score|{A},Zoë,Practice,96%|{B},Ben,Brain Buster,17/20",
}


def each_cell(change):
    return lambda rows: [[change(cell) for cell in row] for row in rows]


def dates_as(pattern):
    return each_cell(lambda cell: date.fromisoformat(cell).strftime(pattern) if cell in (A, B) else cell)


WAYS = {
    "semicolons": (each_cell(lambda cell: cell.replace("9.5", "9,5")), {"delimiter": ";"}),
    "tabs": (list, {"delimiter": "\t"}),
    "byte-order mark": (list, {"encoding": "utf-8-sig"}),
    "Windows": (list, {"encoding": "cp1252", "delimiter": ";"}),
    "Unicode text": (list, {"encoding": "utf-16", "delimiter": "\t"}),
    "old Mac": (list, {"lineterminator": "\r"}),
    "title": (lambda rows: [["Fridays, at the shop"], [], *rows], {"delimiter": ";"}),
    "export details": (lambda rows: [["Exported", "2026-03-01"], ["Owner", "Someone"], [], *rows], {}),
    "blank rows": (lambda rows: [line for row in rows for line in (row, [""] * len(row), [" "])], {}),
    "margins": (lambda rows: [["", *row, ""] for row in rows], {}),
    "spaces": (each_cell(" {} ".format), {}),
    "capitals": (each_cell(str.upper), {}),
    "small letters": (each_cell(str.lower), {}),
    "day first": (dates_as("%d/%m/%Y"), {}),
    "month first": (dates_as("%m/%d/%y"), {}),
    "dots": (dates_as("%d.%m.%Y"), {}),
    "month names": (dates_as("%B %d, %Y"), {}),
}


def summary(path):
    report = rate(read_log(File(path).read(), TODAY))
    ratings = {name.lower(): rating for name, rating in ratings_of(report).items()}
    return ratings, [str(game.occasion.day) for game in report.played], report.log.problems


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("layout", LOGS)
def test_however_it_was_saved(layout, way, tmp_path):
    change, options = WAYS[way]
    clean = summary(save(tmp_path / "clean.csv", LOGS[layout]))
    assert clean[1:] == ([A, B], []) and "zoë" in clean[0]
    assert summary(save(tmp_path / "saved.CSV", change(rows_of(LOGS[layout])), **options)) == clean


def workbook(path, rows, formats=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell, pattern in (formats or {}).items():
        book.active[cell].number_format = pattern
    book.save(path)
    return path


@pytest.mark.parametrize("layout", LOGS)
def test_the_same_from_csv_xlsx_and_a_sheet(layout, tmp_path, google, instance):
    def typed(text):
        known = {A: date.fromisoformat(A), B: date.fromisoformat(B), "TRUE": True, "FALSE": False, "": None}
        return float(text) if re.fullmatch(r"[\d.]+", text) else known.get(text, text)

    rows = rows_of(LOGS[layout])
    expected = summary(save(tmp_path / "log.csv", rows))
    assert summary(workbook(tmp_path / "log.xlsx", each_cell(typed)(rows))) == expected
    sheet = google.create({"Bob's log": rows}, locale="de_DE")
    instance.recalculate(sheet)
    assert {name.lower(): rating for name, rating in sheet_ratings(sheet).items()} == pytest.approx(expected[0])


def test_xlsx_cells_go_by_what_they_show(tmp_path):
    rows = [["Player", "Quiz", "Score"], [7, "Practice", 20], ["Al", "Practice", 0.95], ["Al", "Practice", 0.955]]
    path = workbook(tmp_path / "quiz.xlsx", rows, {"A2": "000", "C2": '0" / 20"', "C3": "0%", "C4": "0.0%"})
    attempts = read_log(File(path).read(), TODAY).attempts
    assert [(attempt.player, attempt.score) for attempt in attempts] == [("007", 100), ("Al", 95), ("Al", 95.5)]


def test_an_understated_dimension_drops_no_game(tmp_path):
    whole, cut = workbook(tmp_path / "whole.xlsx", rows_of(LOGS["order"])), tmp_path / "cut.xlsx"
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(cut, "w") as target:
        for name in source.namelist():
            target.writestr(name, re.sub(rb'<dimension ref="[^"]*"', b'<dimension ref="A1:C2"', source.read(name)))
    assert summary(cut) == summary(whole)


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("log.csv", b"", "no tab with games"),
        ("log.csv", b'1st,2nd,Notes\nA,B,"oops\nB,A,\n', "Line 2"),
        ("log.csv", bytes(range(256)), "Nothing is rated"),
        ("log.xlsx", b"1st,2nd", "damaged"),
        ("log.ods", b"x", ".xlsx"),
    ],
)
def test_an_unreadable_file_is_a_message(name, content, said, tmp_path, cli):
    (tmp_path / name).write_bytes(content)
    result = cli("rate", tmp_path / name)
    assert (result.exit_code, result.stdout) == (2, "") and said in result.stderr


@pytest.mark.parametrize("example", ["pod.csv", "quiz.csv"])
def test_out_has_the_tabs_that_a_sheet_gets(example, tmp_path, cli, google, instance):
    path = ROOT / "examples" / example
    assert cli("rate", path, "--out", tmp_path / "out.xlsx", "--strict").exit_code == 0
    sheet = google.create({"Games": rows_of(path)})
    instance.recalculate(sheet)
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    ours = [tab for tab in sheet.tabs if is_ours(tab)]
    assert book.sheetnames == [tab.title for tab in ours]
    for tab in ours:
        texts = [cell for row in book[tab.title].values for cell in row if cell and isinstance(cell, str)]
        assert texts == [cell for row in tab.values() for cell in row if cell and isinstance(cell, str)]
    written = {row[1]: row[2] for row in list(book["Standings"].values)[4:]}
    assert written == pytest.approx(sheet_ratings(sheet))
    assert [str(rules.sqref)[0] for rules in book["Standings"].conditional_formatting] == ["D"]
    assert len(book["Trend"]._charts[0].series) == len(sheet["Trend"].charts[0]["spec"]["basicChart"]["series"]) > 5


def test_names_stay_text_in_a_workbook(tmp_path, cli):
    cli("rate", save(tmp_path / "log.csv", "1st,2nd|=1+1,007"), "--out", tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert [book["Standings"][cell].value for cell in ("B5", "B6")] == ["=1+1", "007"]
    assert not [cell for tab in book for row in tab.iter_rows() for cell in row if cell.data_type == "f"]


def test_out_replaces_only_its_own_work(tmp_path, cli):
    log, other = (workbook(tmp_path / name, rows_of(LOGS["order"])) for name in ("log.xlsx", "other.xlsx"))
    (tmp_path / "link.xlsx").symlink_to(log)
    before = log.read_bytes(), other.read_bytes()
    assert [cli("rate", log, "--out", out).exit_code for out in (log, tmp_path / "link.xlsx", other)] == [2, 2, 2]
    assert (log.read_bytes(), other.read_bytes()) == before
    assert [cli("rate", log, "--out", tmp_path / "out.xlsx").exit_code for _ in range(2)] == [0, 0]
    assert cli("rate", tmp_path / "out.xlsx").exit_code == 2


@pytest.mark.parametrize(("options", "row"), [([], ["Al", "Bo"]), (["--quiz"], ["Al", "Practice", "20/20"])])
def test_a_template_can_be_filled_in_and_rated(options, row, tmp_path, cli):
    path = tmp_path / "ours.xlsx"
    assert cli("template", path, *options).exit_code == 0
    assert json.loads(cli("rate", path, "--format", "json").stdout)["games"] == 0
    book = openpyxl.load_workbook(path)
    assert book.sheetnames == ["Games", "Players", "Settings"]
    for column, value in enumerate([date(2026, 1, 5), *row], 1):
        book["Games"].cell(2, column, value)
    book.save(path)
    found = json.loads(cli("rate", path, "--format", "json").stdout)
    assert (found["games"], found["standings"][0]["player"], found["problems"]) == (1, "Al", [])
    assert cli("template", path).exit_code == 2


@pytest.mark.parametrize("add", ["copy", "copy under one of our names", "chart sheet", "empty tab"])
def test_out_refuses_a_workbook_with_a_tab_that_it_would_not_write(add, tmp_path, cli):
    log, out = save(tmp_path / "log.csv", LOGS["order"]), tmp_path / "out.xlsx"
    cli("rate", log, "--out", out)
    book = openpyxl.load_workbook(out)
    book.save(out)
    assert cli("rate", log, "--out", out).exit_code == 0
    if add == "chart sheet":
        book.create_chartsheet().add_chart(BarChart())
    elif add == "empty tab":
        book.create_sheet()
    else:
        book.copy_worksheet(book["Standings"]).title = "Mine" if add == "copy" else "Decks"
    book.save(out)
    before = out.read_bytes()
    assert (cli("rate", log, "--out", out).exit_code, out.read_bytes()) == (2, before)


@pytest.mark.parametrize("writer", ["openpyxl", "xlsxwriter"])
def test_a_formula_whose_value_was_never_saved_skips_its_game_and_says_so(writer, tmp_path):
    rows = rows_of("Player 1,Score 1,Player 2,Score 2|Al,3,Bo,1|Al,=1+1,Bo,1|=A2,1,=C2,2")
    path = workbook(tmp_path / "log.xlsx", rows)
    if writer == "xlsxwriter":
        with xlsxwriter.Workbook(path) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    log = read_log(File(path).read(), TODAY)
    assert len(log.games) == 1
    assert [(p.address.cell, "never saved" in p.what) for p in log.problems] == [("B3", True), ("A4", True)]


def test_a_scoreline_that_became_a_date_in_a_workbook(tmp_path):
    path = workbook(tmp_path / "log.xlsx", [["Home", "Away", "Score"], ["Al", "Bo", date(2026, 1, 2)]], {"C2": "m-d"})
    assert [seat.score for seat in read_log(File(path).read(), TODAY).games[0].seats] == [2, 1]


def test_a_fault_of_our_own_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    openpyxl.Workbook().save(path := tmp_path / "log.xlsx")
    monkeypatch.setattr(TabBuilder, "build", lambda *_: {}["a fault"])
    with pytest.raises(KeyError):
        File(path).read()


@pytest.mark.parametrize(
    "pair", [r'(<row r="2".*?</row>)(<row r="3".*?</row>)', r'(<c r="A2".*?</c>)(<c r="B2".*?</c>)']
)
def test_a_workbook_whose_xml_is_out_of_order_is_refused_rather_than_cut(tmp_path, pair):
    whole, swapped = workbook(tmp_path / "whole.xlsx", rows_of("Winner,Loser|A,B|C,D")), tmp_path / "swapped.xlsx"
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(swapped, "w") as target:
        for name in source.namelist():
            target.writestr(name, re.sub(pair, r"\2\1", source.read(name).decode()))
    with pytest.raises(Refusal, match="save it again"):
        File(swapped).read()


@pytest.mark.parametrize(("between_cells", "in_lists"), ["|;", ";|", ",;"])
def test_the_mark_in_a_list_is_not_taken_for_the_separator(between_cells, in_lists, tmp_path):
    text = "2026-01-05!Al?Bo!1?2\n2026-01-06!Al?Bo?Cy!3?1?2\n".replace("!", between_cells).replace("?", in_lists)
    (tmp_path / "log.csv").write_text(text)
    assert [len(row.cells) for row in File(tmp_path / "log.csv").read().tabs[0].rows] == [3, 3]
