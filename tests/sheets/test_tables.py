"""Tabs that users converted to tables, whose typed columns refuse rules."""

import pytest

from stand_ins.sheets import batch
from tests.running import fresh_outputs, inputs_of, outputs_of, records, sheet_ratings

LOG = [["Winner", "Loser", "Draw"], ["Al", "Bo"]]
SETTINGS = [["Name", "Value"], ["K factor", "32"]]


@pytest.fixture(params=["English", "German"])
def in_any_language(request, monkeypatch):
    if request.param == "German":
        monkeypatch.setattr(batch, "TYPED_COLUMN", "Dieser Vorgang ist in typisierten Spalten nicht erlaubt.")


@pytest.mark.usefixtures("in_any_language")
@pytest.mark.parametrize("joins", [False, True])
@pytest.mark.parametrize("grid_width", [3, 26])
def test_columns_are_added_beside_a_table_whether_or_not_they_join_it(google, instance, joins, grid_width):
    sheet = google.create({"Plays": LOG}, new_columns_join_tables=joins)
    plays = sheet["Plays"]
    plays.column_count = grid_width
    plays.convert_to_table("A1:C5", ["TEXT", "TEXT", "BOOLEAN"])
    reply = instance.post("/setup", sheet, titles=True).json
    assert (reply["columns"], reply["added"]) == (1, ["Players", "Settings"])
    assert plays.values()[:2] == [["Winner", "Loser", "Draw", "Title"], ["Al", "Bo", False]]
    assert plays.tables[0]["range"]["endColumnIndex"] == 3 + joins
    assert sheet["Players"].rule_at(1, 4)  # the other tabs lose nothing
    plays.type(2, 3, "Golf")
    assert instance.recalculate(sheet)["problems"] == 0 and sheet_ratings(sheet) == {"Al": 1516, "Bo": 1484}


@pytest.mark.usefixtures("in_any_language")
def test_rows_are_added_inside_tables_in_three_tabs_at_once(google, instance):
    tabs = {"Plays": LOG, "Settings": SETTINGS, "Players": [["Player", "Aliases"]]}
    sheet = google.create(tabs, new_columns_join_tables=True)
    sheet["Plays"].convert_to_table("A1:C5", ["TEXT", "TEXT", "TEXT"])
    for title in ("Settings", "Players"):
        sheet[title].convert_to_table("A1:B50", ["TEXT", "TEXT"])
    reply = instance.post("/setup", sheet, titles=True).json
    assert reply["settings"] > 10 and (reply["players"], reply["columns"]) == (2, 1)
    assert sheet["Players"].values() == [["Player", "Aliases"], ["Al"], ["Bo"]]
    assert sheet["Settings"].values()[:2] == [["Name", "Value"], ["K factor", 32]]
    assert instance.recalculate(sheet)["problems"] == 0 and instance.post("/setup", sheet).json["settings"] == 0


def test_settings_below_a_table_keep_their_checkboxes(google, instance):
    sheet = google.create({"Plays": LOG, "Settings": SETTINGS})
    sheet["Settings"].convert_to_table("A1:B2", ["TEXT", "DOUBLE"])
    instance.post("/setup", sheet)
    row = [cells[0] for cells in sheet["Settings"].values()].index("Recalculate")
    assert sheet["Settings"].rule_at(row, 1)["condition"]["type"] == "BOOLEAN" and len(google.writes) == 1


def test_a_table_that_refuses_even_plain_rows_is_named(google, instance):
    sheet = google.create({"Plays": LOG, "settings": SETTINGS})
    sheet["settings"].convert_to_table("A1:B50", ["TEXT", "TEXT"])
    google.refuses, before = {"appendCells": batch.TYPED_COLUMN}, sheet.clone()
    error = instance.post("/setup", sheet).json["error"]
    assert error["code"] == "table_column" and '"settings"' in error["message"] and "Revert" in error["message"]
    assert sheet == before and len(google.writes) == 2


def test_a_refusal_for_another_reason_is_not_blamed_on_the_table(google, instance):
    sheet = google.create({"Plays": LOG, "Settings": SETTINGS})
    sheet["Settings"].convert_to_table("A1:B50", ["TEXT", "TEXT"])
    google.refuses = {"appendCells": "Not today."}
    assert instance.post("/setup", sheet).json["error"]["code"] == "rejected"


def test_an_unused_games_tab_with_typed_columns_becomes_a_quiz_once_it_is_reverted(google, instance):
    sheet = google.create({"Sheet1": []})
    instance.post("/setup", sheet)
    sheet["Games"].convert_to_table("A1:J20", ["DATE", *["TEXT"] * 6, "BOOLEAN", "BOOLEAN"])
    before = inputs_of(sheet)
    reply = instance.post("/setup", sheet, quiz=True)
    assert reply.status_code == 409 and inputs_of(sheet) == before
    assert '"Games"' in reply.json["error"]["message"] and "Revert" in reply.json["error"]["message"]
    sheet["Games"].tables.clear()
    assert instance.post("/setup", sheet, quiz=True).json["added"] == ["the quiz columns of Games"]


@pytest.mark.parametrize(("types", "has_dropdowns"), [([None, "TEXT"], True), (["TEXT", "TEXT"], False)])
def test_reading_as_a_table_keeps_its_dropdowns_or_says_how_to_get_them_back(google, instance, types, has_dropdowns):
    sheet = google.create({"Plays": LOG})
    instance.recalculate(sheet)
    reading = sheet["Reading"]
    reading.convert_to_table("A2:D30", types)
    sheet["Plays"].type(1, 3, "Notes")
    sheet["Plays"].type(2, 3, "close")
    google.calls.clear()
    instance.recalculate(sheet)
    assert instance.recalculate(sheet)["changed"] is False and len(google.writes) == 1
    notes_row = next(index for index, cells in enumerate(reading.values()) if "Notes" in cells)
    assert bool(reading.rule_at(notes_row, 0)) == has_dropdowns
    assert ("Revert to unformatted data" in str(records(reading))) != has_dropdowns
    reading.tables.clear()
    instance.recalculate(sheet)
    assert outputs_of(sheet) == fresh_outputs(google, sheet)
    assert reading.rule_at(next(index for index, cells in enumerate(reading.values()) if "Notes" in cells), 0)


def test_a_question_in_a_reading_that_is_a_table_says_why_it_cannot_be_ticked(google, instance):
    sheet = google.create({"Plays": LOG})
    instance.recalculate(sheet)
    sheet["Reading"].convert_to_table("A2:D30", ["TEXT"])
    sheet["Plays"].cells = [["Secret", "Names"], ["Ann", "Ben"]]
    assert instance.post("/recalculate", sheet).status_code == 422
    notice, _, question = sheet["Reading"].values()[2:5]
    assert "Revert to unformatted data" in notice[1] and question[0] == "Latest games"
