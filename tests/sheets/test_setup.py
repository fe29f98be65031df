from urllib.parse import urlsplit

import pytest

from podrank.model.cells import TabBuilder
from podrank.model.settings_tab import read_settings
from stand_ins.sheets import Dropped
from tests.logs import rows_of
from tests.running import inputs_of, link_of, records, sheet_ratings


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


def listed(sheet):
    return [row["Player"] for row in records(sheet["Players"])]


def test_players_lists_the_logs_names_as_text_but_vouches_for_no_slip(google, instance):
    log = [["Winner", "Loser"], ["Alcie", "'007"], ["Alice", "Guest"], ["Di + Ed", "Alice"]]
    sheet = google.create({"Plays": log})
    before = instance.recalculate(sheet), sheet_ratings(sheet)
    assert instance.post("/setup", sheet, connecting=True).json["players"] == 4
    assert listed(sheet) == ["007", "Alice", "Di", "Ed"]
    assert (instance.recalculate(sheet)["problems"], sheet_ratings(sheet)) == (before[0]["problems"], before[1])
    assert "Alcie" in str(sheet["Problems"].values())


def test_nor_for_what_may_be_a_note(google, instance):
    games = [["2026-01-05", "Al", "Bo", "Cy"], ["2026-01-06", "Bo", "Cy", "Al"], ["2026-01-07", "Cy", "Al", "Bo"]]
    sheet = google.create({"Games": [*games * 5, ["2026-01-08", "Al", "Bo", "Rematch"]]})
    assert instance.recalculate(sheet)["problems"] == 1
    instance.post("/setup", sheet, connecting=True)
    assert listed(sheet) == ["Al", "Bo", "Cy"] and instance.recalculate(sheet)["problems"] == 1


def test_nor_for_what_may_be_a_name_and_a_deck(google, instance):
    sheet = google.create({"Plays": [["Winner", "Loser"], ["Al (Frogs)", "Bo"], ["Bo", "Cy"]]})
    assert instance.recalculate(sheet)["players"] == 3
    instance.post("/setup", sheet, connecting=True)
    sheet["Settings"].append("Names hold", "name (deck)")
    instance.recalculate(sheet)
    assert set(sheet_ratings(sheet)) == {"Al", "Bo", "Cy"}


def test_a_blank_games_tab_gets_its_columns_unless_a_formula_is_in_it(google, instance):
    blank, computed = google.create({"games": []}), google.create({"Games": []})
    blank["games"].row_count, blank["games"].column_count = 5, 3
    computed["Games"].type(1, 0, lambda: "")
    for sheet in (blank, computed):
        instance.post("/setup", sheet, connecting=True)
    assert computed["Games"].has_formula(0, 0)
    assert blank["games"].values()[0][:3] == ["Date", "1st", "2nd"] and instance.recalculate(blank)["games"] == 0
    blank["games"].append("2026-01-05", "Al", "Bo")
    assert instance.recalculate(blank)["problems"] == 0 and sheet_ratings(blank) == {"Al": 1516, "Bo": 1484}


def test_more_names_than_a_new_tab_has_rows(google, instance):
    sheet = google.create({"Plays": [["Winner", "Loser"], *([f"P{n}", f"P{n + 600}"] for n in range(600))]})
    assert instance.post("/setup", sheet).json["players"] == len(listed(sheet)) == 1200


def test_a_players_tab_that_lists_nobody_is_filled_later(google, instance):
    sheet = google.create({"Sheet1": []})
    instance.post("/setup", sheet)
    sheet["Games"].append("2026-01-05", "Bo", "Al")
    assert instance.post("/setup", sheet, connecting=True).json["players"] == 0
    assert instance.post("/setup", sheet).json["players"] == 2 and listed(sheet) == ["Al", "Bo"]


def test_connecting_hides_no_unreadable_log_behind_an_empty_games(google, instance):
    sheet = google.create({"Notes": [["Al beat Bo on Friday"]]})
    assert instance.post("/setup", sheet, connecting=True).json["added"] == ["Players", "Settings"]
    assert instance.post("/recalculate", sheet).status_code == 422


def test_an_unused_games_tab_can_become_a_quiz_and_a_used_one_cannot(google, instance):
    unused, used = google.create({"Sheet1": []}), google.create({"Sheet1": []})
    for sheet in (unused, used):
        instance.post("/setup", sheet, connecting=True)
        instance.recalculate(sheet)
    used["Games"].type(700, 9, "a note")
    before = used["Games"].clone()
    for sheet in (unused, used):
        instance.post("/setup", sheet, quiz=True)
    assert used["Games"] == before
    unused["Games"].append("2026-01-05", "Al", "Brain Buster", "9/10")
    assert instance.recalculate(unused)["problems"] == 0 and sheet_ratings(unused)["Al"] > 1200


@pytest.mark.parametrize(
    "settings",
    [
        [["Name", "Value", "Help"], ["k factor:", "40", "ours"], ["Publish", "TRUE"]],
        [["Our rules"], [], ["", "Value", "Why", "Setting"], ["", "40", "we like it", "K factor"]],
        [["", "K factor", "40"]],
        [],
    ],
)
def test_missing_settings_go_below_the_rest_and_change_no_result(google, instance, settings):
    sheet = google.create({"Games": [["Winner", "Loser", "Title"], ["Al", "Bo", "Golf"]], "Settings": settings})
    instance.recalculate(sheet)
    typed, meant = sheet["Settings"].values(), settings_of(sheet)
    assert instance.post("/setup", sheet, connecting=True).json["settings"] == 0
    assert instance.post("/setup", sheet).json["settings"] > 10
    assert sheet["Settings"].values()[: len(typed)] == typed and settings_of(sheet) == meant
    assert not meant.settings.publish_titles and instance.post("/setup", sheet).json["settings"] == 0
    row, cells = next((n, cells) for n, cells in enumerate(sheet["Settings"].values()) if "Recalculate" in cells)
    assert kind_of(sheet["Settings"], row, cells.index(False)) == ("BOOLEAN", False)


def settings_of(sheet):
    return read_settings(TabBuilder().build("Settings", sheet["Settings"].values(formatted=True)))


@pytest.mark.parametrize("lose", [lambda sheet: sheet["Settings"].delete_row(2), lambda sheet: sheet.tabs.pop(1)])
def test_a_paused_link_is_not_ended_and_shows_no_titles(google, instance, lose):
    sheet = google.create({"Games": [["1st", "2nd"]], "Settings": [["Name", "Value"], ["Publish", "TRUE"]]})
    instance.recalculate(sheet)
    link = link_of(sheet)
    lose(sheet)
    instance.post("/setup", sheet)
    instance.recalculate(sheet)
    assert "put back unticked" in link_of(sheet) and instance.get(urlsplit(link).path).status_code == 503
    sheet["Settings"].type([row[0] for row in sheet["Settings"].values()].index("Publish") + 1, 1, "TRUE")
    instance.recalculate(sheet)
    assert link_of(sheet) == link and not settings_of(sheet).settings.publish_titles


def test_a_new_games_tab_takes_titles_and_decks(google, instance):
    sheet = google.create({"Sheet1": []})
    assert instance.post("/setup", sheet).json["offers"] == ["titles", "decks"]
    reply = instance.post("/setup", sheet, titles=True, decks=True).json
    assert (reply["columns"], reply["offers"], instance.post("/setup", sheet).json["offers"]) == (7, [], [])
    sheet["Games"].type_row(2, ["2026-01-05", "Al", "Bo", *[""] * 7, "1830", "Frogs", "Elves"])
    assert instance.recalculate(sheet)["problems"] == 0 and "Frogs" in str(sheet["Decks"].values())


@pytest.mark.parametrize(
    ("log", "headers"),
    [
        ([["Game ID", "Player", "Place"], ["1", "Al", "1"], ["1", "Bo", "2"]], ["Title", "Deck"]),
        ([["Player 1", "Player 2", "Winner", "Title"], ["Al", "Bo", "Al", "Golf"]], ["Player 1 Deck", "Player 2 Deck"]),
        ([["Our games", "", "", "2026"], ["Winner", "Loser"], ["Al", "Bo"]], ["Title", "Winner Deck", "Loser Deck"]),
        ([["Winner", "Loser", "Winner Deck", "Game"], ["Al", "Bo", "Frogs", "Golf"]], []),
        ([["Player", "Quiz", "Score"], ["Al", "Practice", "96"]], []),
    ],
)
def test_columns_join_any_log_that_lacks_them_and_overwrite_nothing(google, instance, log, headers):
    sheet = google.create({"Plays": log})
    instance.recalculate(sheet)
    ratings, typed, width = sheet_ratings(sheet), sheet["Plays"].values(), max(map(len, log))
    instance.post("/setup", sheet, titles=True, decks=True)
    after = sheet["Plays"].values()
    assert [cell for row in after for cell in row[width:]] == headers
    assert [row[: len(old)] for row, old in zip(after, typed, strict=True)] == typed
    assert instance.recalculate(sheet)["problems"] == 0 and sheet_ratings(sheet) == ratings


@pytest.mark.parametrize(
    ("log", "answers", "decks"),
    [
        ("Eka,Toka|Al,Bo", "Layout,a row per game|Always playing,none", [["Frogs", "Elves"]]),
        ("Peli,Eka|1,Al|1,Bo", "Layout,a row per player|Game columns,Peli|Team column,none", [["Frogs"], ["Elves"]]),
    ],
)
def test_deck_columns_join_a_log_that_is_read_by_answers(google, instance, log, answers, decks):
    rows, names = rows_of(log), "Eka, Toka" if "Toka" in log else "Eka"
    settings = [*rows_of(f"{answers}|Result columns,none|Answers confirmed,yes"), ["Name columns", names]]
    sheet = google.create({"Plays": rows, "Settings": settings})
    assert instance.post("/setup", sheet, decks=True).json["columns"] == len(decks[0])
    for index, typed in enumerate(decks, 1):
        sheet["Plays"].type_row(index + 1, [*rows[index], *typed])
    assert instance.recalculate(sheet)["problems"] == 0
    assert {row["Deck"]: row["Wins"] for row in records(sheet["Decks"])} == {"Frogs": 1, "Elves": 0}


@pytest.mark.parametrize("filtered", [None, frozenset({1})])
def test_columns_beside_checkboxes_are_plain(google, instance, filtered):
    sheet = google.create({"Plays": [["Winner", "Loser", "Draw"], ["Al", "Bo"]]})
    sheet["Plays"].filtered = filtered
    sheet["Plays"].validations.append((range(1, 9), range(2, 3), {"condition": {"type": "BOOLEAN"}}))
    instance.post("/setup", sheet, titles=True)
    assert sheet["Plays"].values()[:2] == [["Winner", "Loser", "Draw", "Title"], ["Al", "Bo", False]]
