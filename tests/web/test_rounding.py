"""A half is rounded the same way wherever it is shown."""

import pytest
from openpyxl import load_workbook

from podrank.report.words import fixed, signed
from tests.entry.phones import Phone, game
from tests.logs import save
from tests.running import path_of, records


@pytest.mark.parametrize(
    ("number", "texts"),
    [
        (11.25, ("11.3", "+11.3")),
        (-11.25, ("-11.3", "−11.3")),
        (11.2499999999998, ("11.3", "+11.3")),
        (-0.04, ("0.0", "0.0")),
    ],
)
def test_a_half_goes_away_from_zero(number, texts):
    assert (fixed(number), signed(number)) == texts


def test_the_phone_the_pages_and_the_sheet_agree(google, instance):
    sheet = google.create({"Games": [["Date", "1st", "2nd"]], "Settings": [["Publish", "TRUE"], ["K factor", "22.5"]]})
    winner, loser = Phone.linked(instance, sheet).save(game("Ines", "Otto")).json["players"]
    assert (winner["change"], winner["change_text"], loser["change_text"]) == (11.25, "+11.3", "−11.3")
    assert "1500 + 11.25 = 1511.3" in records(sheet["How it works"])[-2]["In plain words"]
    for route in ("", "embed", "night", "player?name=Ines", "standings"):
        page = instance.get(path_of(sheet) + route).text
        assert "1511.3" in page and "+11.3" in page and "11.2" not in page.replace("11.25", "")


def test_a_workbook_holds_no_float_error_for_a_spreadsheet_to_round_down(cli, tmp_path):
    log = save(tmp_path / "log.csv", "1st,2nd|Ines,Otto")
    assert "+11.2" in cli("rate", log, "--set", "K factor=22.3", "--out", tmp_path / "out.xlsx").stdout
    assert load_workbook(tmp_path / "out.xlsx")["Standings"]["D5"].value == 11.15
