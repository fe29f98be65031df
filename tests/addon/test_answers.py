"""Answering in the Reading tab, through the real add-on."""

from pathlib import Path

import pytest
import requests

from stand_ins.apps_script.script import Script
from tests.logs import rows_of
from tests.running import link_of, sheet_ratings, status_line

LOG = "Player 1,Player 2,Voittaja,Email|Al,Bo,Bo,al@example.com|Al,Bo,Bo,bo@example.com|Al,Cy,Cy"


def row_of(sheet, text):
    return next(number for number, row in enumerate(sheet["Reading"].values(), 1) if text in row[1:2])


def rule_at(sheet, row):
    rule = sheet["Reading"].rule_at(row - 1, 0)
    return rule and rule["condition"]["type"]


@pytest.mark.parametrize("settings", [None, "Help,Name,Value|,K factor,32", ",Method,par"])
def test_one_tick_gives_the_right_standings(deployed, connected, settings):
    sheet = deployed.create({"Games": rows_of(LOG), **({"Settings": rows_of(settings)} if settings else {})})
    if settings:
        sheet["Settings"].row_count = len(rows_of(settings))
    script, before = connected(sheet), sheet["Games"].clone()
    assert "Reading" in script.shown[0] and "Voittaja" in status_line(sheet)
    assert "example.com" not in str(sheet["Reading"].values())
    row = row_of(sheet, "Yes, it says who won")
    assert (rule_at(sheet, row), sheet["Reading"].values()[row - 1][2]) == ("BOOLEAN", "Row 2: Bo beat Al")
    script.edit("Reading", row, 0, "TRUE")
    assert list(sheet_ratings(sheet)) == ["Bo", "Cy", "Al"] and "⚠" not in status_line(sheet)
    assert sheet["Settings"].values()[-1][-2:] == ["Column Voittaja", "Winner"] and sheet["Games"] == before
    assert [rule_at(sheet, row) for row in range(1, 30)].count("BOOLEAN") == 1  # to read it another way


def test_a_choice_replaces_only_its_own_row_of_settings(deployed, connected):
    settings = rows_of("Name,Value|column voittaja:,Winner|Method,par")
    sheet = deployed.create({"Games": rows_of(LOG), "Settings": settings})
    script = connected(sheet)
    script.choose("Automatic updates on/off")
    assert rule_at(sheet, row_of(sheet, "Voittaja")) == "ONE_OF_LIST"
    script.edit("Reading", row_of(sheet, "Voittaja"), 0, "ignore")
    assert next(iter(sheet_ratings(sheet))) == "Al"
    assert sheet["Settings"].values() == [["Name", "Value"], ["column voittaja:", "ignore"], ["Method", "par"]]


def test_a_tick_is_not_applied_once_the_tab_has_been_written_again(deployed, connected):
    sheet = deployed.create({"Games": rows_of(LOG)})
    script = connected(sheet)
    row, settings = row_of(sheet, "Yes, it says who won"), sheet.find("Settings")
    before = settings and settings.clone()
    script.edit("Reading", row, 0, "TRUE", then=lambda: sheet["Reading"].type(row, 0, "FALSE"))
    script.edit("Reading", 1, 0, "a doodle")
    assert sheet.find("Settings") == before and script.fetches == []


@pytest.mark.parametrize("damage", ["clear", "#REF!", "delete"])
def test_a_private_tab_is_never_published_in_place_of_the_log(deployed, connected, damage):
    sheet = deployed.create({"Plays": rows_of("Winner,Loser|Al,Bo"), "Settings": [["Publish", "TRUE"]]})
    script = connected(sheet)
    sheet["Plays"].title = "Renamed"
    sheet.add("Private", rows_of("Winner,Loser|Vera,Wim"))
    script.fire("hourly")
    assert "Al" in sheet_ratings(sheet) and "Private" in str(sheet["Problems"].values())
    if damage == "delete":
        sheet.tabs.remove(sheet["Renamed"])
    else:
        sheet["Renamed"].cells = [[damage]] if damage != "clear" else []
    script.fire("hourly")
    assert "Which tab has your games?" in status_line(sheet) and "Vera" not in sheet_ratings(sheet)
    assert "Vera" not in requests.get(link_of(sheet) + "ratings.json", timeout=30).text
    script.edit("Reading", row_of(sheet, "Private"), 0, "TRUE")
    assert "Vera" in sheet_ratings(sheet)


BEST_OF_THREE = "Date,Al,Bo,Kitty|2026-01-05,2,1,30|2026-01-06,2,0,40|2026-01-07,2,1,10"


def tick(script, start, value="TRUE"):
    rows = script.spreadsheet["Reading"].values()
    row = next(number for number, row in enumerate(rows, 1) if len(row) > 1 and str(row[1]).startswith(start))
    script.edit("Reading", row, 0, value)


def test_several_boxes_are_sent_at_once(deployed, connected):
    sheet = deployed.create({"Games": rows_of(BEST_OF_THREE)})
    script = connected(sheet)
    tick(script, "Change this: The players are")
    script.fetches.clear()
    tick(script, "Kitty", "FALSE"), tick(script, "Bo", "FALSE"), tick(script, "Bo")
    assert script.fetches == []
    tick(script, "Done")
    assert len(script.fetches) == 1 and ["Name columns", "Al, Bo"] in [row[:2] for row in sheet["Settings"].values()]
    tick(script, "Points or money"), tick(script, "Yes, rate")
    assert list(sheet_ratings(sheet)) == ["Al", "Bo"] and "⚠" not in status_line(sheet)


def test_an_answer_is_changed_from_reading_after_the_log_is_rated(deployed, connected):
    sheet = deployed.create({"Games": rows_of("Date,Al,Bo|2026-01-05,2,1")})
    script = connected(sheet)
    tick(script, "Yes, rate")
    assert list(sheet_ratings(sheet)) == ["Bo", "Al"]
    (
        tick(script, 'Change this: "Al" and "Bo": Places'),
        tick(script, "Points or money"),
        tick(script, "Yes, rate"),
    )
    assert list(sheet_ratings(sheet)) == ["Al", "Bo"]


def test_the_script_of_0_2_0_ignores_done_and_takes_a_typed_list(deployed, code_for):
    sheet = deployed.create({"Games": rows_of(BEST_OF_THREE)})
    script = Script(sheet, Path(__file__).with_name("Code-0.2.0.js"))
    script.clipboard = code_for(sheet)
    script.choose("Connect...")
    tick(script, "Change this: The players are")
    script.fetches.clear()
    tick(script, "Done")
    assert script.fetches == []
    tick(script, "If nothing happens", "Al, Bo"), tick(script, "Points or money"), tick(script, "Yes, rate")
    assert list(sheet_ratings(sheet)) == ["Al", "Bo"]


def test_an_offer_is_pointed_at_from_standings_and_never_published(deployed, connected):
    log = "Game ID,Player,Score|1,Al,1|1,Bo,2|2,Al,3|2,Bo,poorly|3,Al,4|3,Bo,poorly"
    sheet = deployed.create({"Games": rows_of(log), "Settings": [["Publish", "TRUE"]]})
    script = connected(sheet)
    assert "Reading has a question" in status_line(sheet)
    for path in ("", "ratings.json", "questions"):
        assert "poorly" not in requests.get(link_of(sheet) + path, timeout=30).text
    tick(script, "They played, and lost")
    assert list(sheet_ratings(sheet)) == ["Al", "Bo"] and "question" not in status_line(sheet)
