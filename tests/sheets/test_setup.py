import pytest

from tests.fake_sheets import Dropped
from tests.running import inputs_of, records, sheet_ratings


def kind_of(tab, row, column):
    rule = tab.rule_at(row, column)
    return rule and (rule["condition"]["type"], rule["strict"])


def test_a_new_spreadsheet_gets_tabs_that_work(google, instance):
    sheet = google.create({"Sheet1": []})
    assert instance.post("/setup", sheet).json["added"] == ["Games", "Players", "Settings"]
    games, settings = sheet["Games"], sheet["Settings"]
    assert [kind_of(games, 500, column) for column in (0, 1, 6, 7, 8, 9)] == [
        *[("DATE_IS_VALID", False), ("ONE_OF_RANGE", False), ("ONE_OF_RANGE", False)],
        *[("BOOLEAN", False), ("BOOLEAN", False), None],
    ]
    rows = {row["Name"]: number for number, row in enumerate(records(settings), 1) if row["Help"]}
    assert len(rows) == len(records(settings))
    assert kind_of(settings, rows["Method"], 1) == ("ONE_OF_LIST", True)
    assert kind_of(settings, rows["Recalculate"], 1) == kind_of(settings, rows["Publish"], 1) == ("BOOLEAN", False)
    assert instance.recalculate(sheet)["games"] == 0
    games.append("2026-01-05", "007", "Al")
    assert instance.recalculate(sheet)["problems"] == 0
    assert sheet_ratings(sheet) == {"007": 1516, "Al": 1484}


def test_a_quiz_spreadsheet(google, instance):
    sheet = google.create({"Sheet1": []})
    instance.post("/setup", sheet, quiz=True)
    sheet["Games"].append("2026-01-05", "Al", "Brain Buster", "9/10")
    assert instance.recalculate(sheet)["problems"] == 0
    assert sheet_ratings(sheet)["Al"] > 1200


@pytest.mark.parametrize(
    "log",
    [
        [["Winner", "Loser"], ["Al", "Bo"]],
        [["Timestamp", "Winner", "Loser"]],
        [["Player 1", "Player 2", "Sieger"], ["Al", "Bo", "Bo"]],
        [["Tag", "Sieger", "Verlierer"], ["2026-01-05", "Al", "Bo"], ["2026-01-06", "Bo", "Al"]],
    ],
)
def test_nothing_that_is_there_changes_and_no_games_tab_joins_a_log(google, instance, log):
    sheet = google.create({"Plays": log, "players": [["Country", "Player"], ["NO", "Al"]]})
    before = inputs_of(sheet)
    assert instance.post("/setup", sheet).json["added"] == ["Settings"]
    assert inputs_of(sheet)[:2] == before
    assert instance.post("/setup", sheet).json["added"] == [] and len(google.writes) == 1


def test_dropdowns_point_at_the_players_that_exist(google, instance):
    sheet = google.create({"players": [["Country", "Player"], ["NO", "Al"]], "Settings": [["Method", "wrong"]]})
    assert instance.post("/setup", sheet).json["added"] == ["Games"]
    assert sheet["Games"].rule_at(1, 1)["condition"]["values"] == [{"userEnteredValue": "='players'!$B$2:$B"}]


def test_a_write_that_lands_but_times_out_adds_each_tab_once(google, instance):
    def drop(call):
        if call.is_write:
            raise Dropped

    sheet, google.after = google.create({"Sheet1": []}), drop
    assert instance.post("/setup", sheet).status_code == 200
    assert [tab.title for tab in sheet.tabs] == ["Games", "Sheet1", "Players", "Settings"]
