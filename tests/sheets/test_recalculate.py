"""The reconciling write, and what Google's failures become."""

import json
import random
import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from podrank.sheets.client import Client
from podrank.sheets.plan import MOST_BYTES
from podrank.sheets.reconcile import Reconciler
from podrank.sheets.spreadsheet import Spreadsheet
from podrank.sheets.structure import FIRST_ID
from podrank.web.keys import Keys
from stand_ins.sheets import FAILURES, Dropped
from tests.logs import AWKWARD_NAMES, HEADER, ROOT, player_names, random_log, rated, ratings_of, rows_of
from tests.running import (
    ACCOUNT,
    KEYS,
    SECRET,
    Instance,
    call,
    fresh_outputs,
    function_process,
    inputs_of,
    is_ours,
    outputs_of,
    records,
    sheet_ratings,
    slow,
    status_line,
)

GAME = ["2026-12-30", *player_names(4)]


@pytest.fixture
def sheet(google):
    return google.create({"Games": random_log(20), "Settings": [["Name", "Value"], ["K factor", ""]]})


def test_the_tabs_look_finished_and_a_repeat_writes_nothing(google, instance):
    log = rows_of(ROOT / "examples" / "pod.csv")
    sheet = google.create({"Games": log})
    before = inputs_of(sheet)
    assert instance.recalculate(sheet) == {
        "status": "ok",
        "settled": True,
        "changed": True,
        "games": 90,
        "players": 8,
        "problems": 0,
        "skipped": 0,
    }
    assert sheet_ratings(sheet) == pytest.approx(ratings_of(rated(log)), abs=1e-8)
    assert "90 games" in status_line(sheet) and "finishing order" in str(sheet["Reading"].values())
    for tab in filter(is_ours, sheet.tabs):
        assert tab.column_count == len(tab.values()[tab.frozen_rows - 1]) == len(tab.widths)
        assert [protection["warningOnly"] for protection in tab.protections] == [True] * (tab.title != "Reading")
    assert "[Red]" in sheet["Standings"].format_at(4, 3)["numberFormat"]["pattern"]
    assert sheet["History"].values(formatted=True)[2][1] == "2025-06-06"
    assert len(google.writes) == 1
    assert instance.recalculate(sheet)["changed"] is False
    assert len(google.writes) == 1 and inputs_of(sheet) == before


def test_the_time_is_local_and_moves_only_with_another_change(google, instance, sheet):
    def run_at(hour):
        Reconciler(Spreadsheet(instance.sheets, sheet.id, lambda: datetime(2026, 12, 30, hour, tzinfo=UTC))).run()
        return round(sheet["Standings"].values()[2][1] % 1 * 24)

    assert (run_at(10), run_at(11)) == (3, 3)
    sheet["Games"].append(*GAME)
    sheet.zone = "GMT+02:00"
    assert run_at(12) == 14


@pytest.mark.parametrize(
    ("games", "decks", "season"), [(250, 0, ""), *slow((256, 400, ""), (1024, 150, "1st deck"), (4000, 0, ""))]
)
def test_one_more_game_is_two_reads_and_one_small_write(google, instance, games, decks, season):
    log = random_log(games + 3, players=20, days=3000, decks=decks)
    sheet = google.create({"Games": log[:-3], "Settings": [["Season column", season]]})
    instance.recalculate(sheet)
    for game in log[-3:]:
        sheet["Games"].append(*game)
        google.calls.clear()
        instance.recalculate(sheet)
        assert len(google.reads) == 2 and [len(write.body) < 200_000 for write in google.writes] == [True]


def test_a_large_rebuild_goes_in_pieces_with_standings_last(google, instance):
    sheet = google.create({"Games": random_log(2000)})
    shown = []
    google.after = lambda call: call.is_write and shown.append(bool(sheet["Standings"].values()))
    instance.recalculate(sheet)
    assert len(shown) > 2 and shown[-1] and not any(shown[:-1])
    assert max(len(write.body) for write in google.writes) <= MOST_BYTES + 100
    assert len(records(sheet["History"])) == 8000


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_any_edits_end_as_a_fresh_run_would(google, instance, seed):
    rng = random.Random(seed)
    spare = random_log(60, players=13, seed=seed, decks=6)
    sheet = google.create({"Games": [spare[0]]})
    games, rated_runs = sheet["Games"], 0
    for _ in range(8):
        for _ in range(rng.randint(1, 4)):
            row = rng.randint(2, len(games.cells) + 1)
            rng.choice(
                [
                    lambda row: games.insert_row(row, rng.choice(spare[1:])),
                    lambda row: games.append(*rng.choice(spare[1:])),
                    lambda row: games.type(row, rng.randint(0, 8), rng.choice(["", "Zed", "2024-02-29"])),
                    games.delete_row,
                ]
            )(row)
        before = inputs_of(sheet)
        if instance.post("/recalculate", sheet).status_code == 200:  # most rows may be spoiled for a while
            assert outputs_of(sheet) == fresh_outputs(google, sheet)
            rated_runs += 1
        assert inputs_of(sheet) == before
    assert rated_runs > 4


def test_what_people_do_to_our_tabs_is_repaired(google, instance, sheet):
    instance.recalculate(sheet)
    history, standings = sheet["History"], sheet["Standings"]
    history.cells[2:] = reversed(history.cells[2:])
    history.delete_row(5)
    history.type(200, 20, "a doodle")
    standings.insert_row(1, ["Our title"])
    sheet["Trend"].charts.clear()
    sheet["Problems"].protections.clear()
    sheet.tabs.remove(sheet["Forecast"])
    instance.recalculate(sheet)
    assert outputs_of(sheet) == fresh_outputs(google, sheet)


def test_a_protection_of_the_users_own_is_left_in_place_of_ours(instance, sheet):
    instance.recalculate(sheet)
    sheet["History"].protections[0]["protectedRangeId"] = 5
    sheet["Games"].append(*GAME)
    assert instance.recalculate(sheet)["games"] == 21 and len(sheet["History"].protections) == 1


def test_a_tab_with_nothing_to_show_is_emptied_and_hidden_then_comes_back(instance, sheet):
    instance.recalculate(sheet)
    seasons, first = sheet["Seasons"], sheet["Games"].cells[1:]
    del sheet["Games"].cells[1:]
    instance.recalculate(sheet)
    assert (seasons.hidden, seasons.values(), records(sheet["Standings"])) == (True, [], [])
    sheet["Games"].cells += first
    instance.recalculate(sheet)
    assert sheet["Seasons"] is seasons and not seasons.hidden and records(seasons)


def test_tabs_of_the_users_are_never_changed(google, instance, sheet):
    sheet["Games"].title = "Plays"
    sheet.add("standings", [["Rank", "Player"], ["1", "Our pick"]])
    sheet.add("On our id", [["Not marked"]]).id = FIRST_ID + 1
    instance.recalculate(sheet)
    for title in ("Standings (Podrank)", "History", "Trend"):
        sheet.duplicate(title, f"Old {title}")
    sheet["Standings (Podrank)"].title = "League"
    sheet["Plays"].append("2026-12-30", "Newcomer", "Another")
    before = inputs_of(sheet)
    instance.recalculate(sheet)
    assert len(before) == 7 and inputs_of(sheet) == before
    assert "Newcomer" in sheet_ratings(sheet, "League") and not sheet.find("Standings (Podrank)")


def test_names_are_written_as_text(google, instance):
    sheet = google.create({"Games": [HEADER, ["", *(f"'{name}" for name in AWKWARD_NAMES)], ["", "'007", "'1e3"]]})
    instance.recalculate(sheet)
    assert set(sheet_ratings(sheet)) == {*AWKWARD_NAMES, "007", "1e3"}


def test_a_bad_setting_shows_in_the_status_line_and_the_ratings_stay(google, instance, sheet):
    instance.recalculate(sheet)
    good = outputs_of(sheet)
    sheet["Settings"].type(2, 1, "lots")
    sheet["Games"].append(*GAME)
    reply = instance.post("/recalculate", sheet)
    assert (reply.status_code, reply.json["error"]["code"]) == (422, "bad_setting")
    assert "Settings!B2" in status_line(sheet) and "Use a number" in status_line(sheet)
    assert (
        sheet["Standings"].values()[3:] == good["Standings"][0][3:] and outputs_of(sheet)["History"] == good["History"]
    )
    writes = len(google.writes)
    assert instance.post("/recalculate", sheet).status_code == 422 and len(google.writes) == writes
    sheet["Settings"].type(2, 1, "")
    instance.recalculate(sheet)
    assert outputs_of(sheet) == fresh_outputs(google, sheet)


def test_an_unreadable_log_is_explained_in_the_sheet_and_not_in_the_reply(google, instance):
    sheet = google.create({"Sheet1": [["Secret", "Names"], ["Ann", "Ben"]]})
    reply = instance.post("/recalculate", sheet)
    assert reply.status_code == 422 and "Secret" not in reply.text and "Secret" in str(sheet["Reading"].values())


@pytest.mark.parametrize("after_call", [1, 2])
def test_an_edit_during_a_run_is_not_lost(google, instance, sheet, after_call):
    google.after = lambda call: len(google.calls) == after_call and sheet["Games"].append("", "Late", "Comer")
    instance.recalculate(sheet)
    assert "Late" in sheet_ratings(sheet)


def test_a_log_that_keeps_moving_is_not_settled(google, instance, sheet):
    google.before = lambda call: call.is_write and sheet["Games"].append(*GAME)
    assert instance.post("/recalculate", sheet).json["settled"] is False
    assert len(google.writes) == 4


def test_a_volatile_note_does_not_stop_a_run_settling(google, instance, sheet):
    sheet["Games"].type(1, 5, "Notes")
    google.after = lambda call: sheet["Games"].type(2, 5, f"note {len(google.calls)}")
    assert instance.recalculate(sheet)["games"] == 20


@pytest.mark.parametrize(
    ("failure", "status", "said"),
    [
        ("not shared", 403, ACCOUNT),
        ("unknown", 404, "address"),
        ("disabled", 502, "gcloud services enable"),
        ("scope", 502, "auth/spreadsheets"),
        ("bad token", 502, "credentials"),
        ("office", 409, "Save as Google Sheets"),
        ("full", 409, "Delete unused tabs"),
        ("long cell", 409, "Shorten"),
        ("protected", 409, "remove the protection"),
        ("table", 409, "table"),
        ("quota", 429, "in a minute"),
        ("outage", 503, "in a minute"),
        ("gateway", 503, "in a minute"),
    ],
)
def test_each_google_error_says_what_to_do(google, instance, sheet, capsys, failure, status, said):
    google.fail(FAILURES[failure])
    reply = instance.post("/recalculate", sheet)
    assert reply.status_code == status and said in reply.json["error"]["message"]
    assert len(google.calls) == (4 if status in (429, 503) else 1)
    logged = capsys.readouterr().err
    assert json.loads(logged)["code"] == reply.json["error"]["code"]
    assert sheet.id not in logged + reply.text and KEYS.key(sheet.id)[2:] not in logged


def test_a_viewer_is_told_to_share_as_editor(instance, sheet):
    sheet.access = "viewer"
    assert f"{ACCOUNT} as an Editor" in instance.post("/recalculate", sheet).json["error"]["message"]


@pytest.mark.parametrize("writes_only", [False, True])
@pytest.mark.parametrize("error", [FAILURES["quota"], FAILURES["internal"], Dropped()])
def test_passing_failures_are_retried_with_growing_waits(google, instance, sheet, error, writes_only):
    google.fail(error, times=2, writes_only=writes_only)
    assert instance.recalculate(sheet)["games"] == 20
    assert len(instance.waits) == 2 and 1 <= instance.waits[0] <= instance.waits[1]


def test_a_call_that_hangs_times_out():
    with socket.create_server(("127.0.0.1", 0)) as never_answers:
        client = Client(f"http://127.0.0.1:{never_answers.getsockname()[1]}/", attempts=1, timeout=0.05)
        with pytest.raises(Exception, match="not answering"):
            Spreadsheet(client, "any").read()
        with never_answers.accept()[0] as connection:
            assert connection.recv(100).startswith(b"GET /v4/spreadsheets/any")


def test_a_wrong_key_gets_401_before_any_sheets_call(google, instance, sheet):
    other = Keys(SECRET[::-1])
    keys = ["", "1.", "é", KEYS.key("another"), other.key(sheet.id), "2" + KEYS.key(sheet.id)[1:]]
    bodies = [
        {"json": {"spreadsheet_id": sheet.id}},
        {"json": [1]},
        {"data": "[" * 3000},
        {"json": {"spreadsheet_id": 1}},
    ]
    replies = [
        instance.app.test_client().post(path, headers={"X-Podrank-Key": key}, **body)
        for path in ("/recalculate", "/setup")
        for key in keys
        for body in bodies
    ]
    assert {(reply.status_code, reply.text) for reply in replies} == {(401, replies[0].text)}
    assert not google.calls and "Access-Control-Allow-Origin" not in replies[0].headers


def test_a_minimum_generation_revokes_older_keys(google, sheet):
    keys = replace(KEYS, minimum_generations={sheet.id: 2})
    assert Instance(keys).post("/recalculate", sheet).status_code == 401
    assert keys.accepts(sheet.id, keys.key(sheet.id, 2)) and keys.accepts("another", KEYS.key("another"))


@pytest.mark.parametrize("secret", ["", "x" * 31])
@pytest.mark.slow
def test_without_a_usable_secret_the_function_serves_nothing(deployed, secret):
    with function_process(deployed.host, PODRANK_SECRET=secret) as (url, _):
        reply = call(url, deployed.create({"Games": random_log(3)}))
    assert (reply.status_code, reply.json()["error"]["code"], deployed.calls) == (503, "not_configured", [])


def test_the_running_function_under_threads(deployed):
    logs = [random_log(10, seed=seed) for seed in range(6)]
    sheets = [deployed.create({"Games": log}) for log in logs]
    with ThreadPoolExecutor(12) as pool:
        replies = list(pool.map(lambda sheet: call(deployed.function_url, sheet), sheets * 2))
    assert {reply.status_code for reply in replies} == {200} and len(deployed.writes) == 6
    for log, sheet in zip(logs, sheets, strict=True):
        assert sheet_ratings(sheet) == pytest.approx(ratings_of(rated(log)))
    assert call(deployed.function_url + "/podrank", sheets[0]).status_code == 200
    assert call(deployed.function_url, sheets[0], padding="x" * 2**16).status_code == 413
