"""What users have stored must work in every later release. A failure here needs a migration, not a new value."""

import base64
import hashlib
import hmac
import json
from datetime import UTC, datetime

import pytest
from openpyxl import load_workbook

from stand_ins.sheets.model import Tab
from tests.entry.phones import Phone, game
from tests.logs import ROOT, random_log, save
from tests.running import KEYS, SECRET, fresh_outputs, inputs_of, is_ours, outputs_of, path_of, sheet_ratings

FORMAT_1 = json.loads((ROOT / "tests" / "stored" / "format_1.json").read_text("utf-8"))
FORMAT_2 = json.loads((ROOT / "tests" / "stored" / "format_2.json").read_text("utf-8"))
TOKEN = "uz02N6LhOPEL8w_sNvRmFrUm066yndbtWi144-2_s0k"


def test_keys():
    digest = hmac.digest(SECRET.encode(), b"recalc:v1:3:abc", hashlib.sha256)
    assert KEYS.key("abc", 3) == "3." + base64.urlsafe_b64encode(digest).decode().rstrip("=")


def test_a_stored_link_still_opens(google, instance):
    sheet = google.create({"Games": random_log(3), "Settings": [["Publish", "TRUE"]]}, "abc")
    stored = "ba7816bf8f01cfea414140de5dae2223:madeUpNonce1"
    sheet.metadata.append({"metadataId": 1706999999, "metadataKey": "podrank.link", "metadataValue": stored})
    assert instance.get(f"/p/{TOKEN}/").status_code == 200
    instance.recalculate(sheet)
    assert path_of(sheet) == f"/p/{TOKEN}/"


def test_tab_ids_and_marks(google, instance):
    pod = google.create({"Games": random_log(9, decks=5)})
    quiz = google.create({"Games": [["Player", "Quiz", "Score", "Country"], ["A", "Practice", "50", "NO"]]})
    club = google.create(
        {"Games": [["Title", "1st", "2nd"], ["Golf", "A", "B"]], "Settings": [["Points for places", "3, 0"]]}
    )
    instance.recalculate(pod), instance.recalculate(quiz), instance.recalculate(club)
    titles = ["Standings", "History", "Problems", "How it works", "Trend", "Head to head", "Seasons", "Decks"]
    found = {
        tab.title: (tab.id, tab.metadata[0]["metadataKey"], tab.metadata[0]["metadataValue"])
        for tab in filter(is_ours, pod.tabs + quiz.tabs + club.tabs)
    }
    assert found == {
        title: (1707000000 + number, "podrank.tab", f"{number}:{1707000000 + number}")
        for number, title in enumerate([*titles, "Countries", "Forecast", "Reading", "Titles", "League", "Records"])
    }


def as_released(google, kind):
    stored = json.loads(json.dumps(FORMAT_1[kind]))
    sheet = google.create({"Games": stored["log"], "Settings": [["Publish", "TRUE"]]}, stored["id"])
    sheet.tabs += [Tab(**tab) for tab in stored["tabs"]]
    sheet.metadata += stored["metadata"]
    return sheet, stored


@pytest.mark.parametrize("kind", ["games", "quiz"])
def test_a_spreadsheet_of_the_first_release_keeps_its_key_link_and_tabs(google, instance, kind):
    sheet, stored = as_released(google, kind)
    typed = inputs_of(sheet)
    assert KEYS.accepts(sheet.id, stored["key"]) and instance.get(stored["link"]).status_code == 200
    instance.recalculate(sheet)
    assert path_of(sheet) == stored["link"] and inputs_of(sheet) == typed
    assert [sheet[tab["title"]].id for tab in stored["tabs"]] == [tab["id"] for tab in stored["tabs"]]
    standings, before = sheet["Standings"], stored["tabs"][0]["cells"]
    assert [row[:3] + row[4:6] for row in standings.values()[3:]] == [row[:3] + row[4:6] for row in before[3:]]
    assert standings.frozen_columns == 2
    upgraded, fresh = (
        {
            title: [row[:2] if title == "Standings" and index == 2 else row for index, row in enumerate(rows)]
            for title, (rows, *_) in outputs.items()
        }  # each has a link of its own
        for outputs in (outputs_of(sheet), fresh_outputs(google, sheet))
    )
    assert upgraded == fresh


def check_still_has(now, then):
    if isinstance(then, dict):
        for key, value in then.items():
            check_still_has(now[key], value)
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            check_still_has(*pair)
    else:
        assert now == (pytest.approx(then) if isinstance(then, float) else then)


@pytest.mark.parametrize("kind", ["games", "quiz"])
def test_the_first_releases_json_and_csv_still_hold(google, instance, kind):
    _, stored = as_released(google, kind)
    now = {route: instance.get(stored["link"] + route).json for route in stored["json"]}
    if forecast := stored["json"]["ratings.json"].pop("forecast"):  # its figures follow the model
        assert forecast.keys() <= now["ratings.json"]["forecast"].keys()
        assert forecast["players"][0].keys() <= now["ratings.json"]["forecast"]["players"][0].keys()
    check_still_has(now, stored["json"])
    header = instance.get(stored["link"] + "standings.csv").text.splitlines()[0]
    assert header.startswith(stored["csv"].splitlines()[0])


def test_a_workbook_lists_the_tabs_that_were_written(cli, tmp_path):
    cli("rate", save(tmp_path / "log.csv", [["1st", "2nd"], ["Al", "Bo"]]), "--out", tmp_path / "out.xlsx")
    workbook = load_workbook(tmp_path / "out.xlsx")
    numbers = workbook.custom_doc_props["podrank.tabs"].value.split(" ")
    assert numbers[0] == "0" and len(set(map(int, numbers))) == len(workbook.sheetnames)


def test_entered_games_from_0_2_0_open_whole_keep_their_link_and_take_the_new_columns(google, instance):
    stored = json.loads(json.dumps(FORMAT_2))
    sheet = google.create({"Games": stored["log"]}, stored["id"])
    sheet.tabs.append(tab := Tab(**stored["tab"]))
    sheet.metadata += stored["metadata"]
    instance.now, before = datetime(2026, 1, 12, tzinfo=UTC).timestamp(), tab.values()
    phone = Phone(instance.app, stored["link"])
    assert instance.recalculate(sheet)["problems"] == 0 and sheet_ratings(sheet) == pytest.approx(stored["ratings"])
    assert [each["id"] for each in phone.get("night.json?date=2026-01-08").json["games"]] == ["d", "c", "b", "a"]

    sides = [{"players": ["Otto", "Pia"], "place": 1, "score": 9}, {"players": ["007"], "place": 2, "score": 4}]
    assert phone.save({"id": "e", "replaces": "a", "sides": sides}).json["sides"][1]["decks"] == ["Frogs"]
    assert phone.save(game("Udo", "Ines", round="r", table=1)).status_code == 201
    header, *rows = sheet["Entered games"].values()
    added = ["Podrank reads: Score, Replaces", "Score", "Replaces"]
    added += ["Podrank reads: Round ID, Table", "Round ID", "Table"]
    assert (header, rows[: len(before) - 1]) == ([*before[0], *added], before[1:])
