"""The real add-on under Node, against the real function, against the fake Sheets API."""

import copy
import json

import pytest
import requests

from stand_ins.apps_script.script import Refused, Script
from tests.logs import ROOT, rated, ratings_of
from tests.running import ACCOUNT, link_of, sheet_ratings, status_line

SETTINGS = [["Name", "Value"], ["Recalculate", "FALSE"], ["Publish", "FALSE"], ["Method", "par"]]


@pytest.fixture
def sheet(deployed):
    return deployed.create({"Games": [["1st", "2nd", "3rd"], ["Al", "Bo"]], "Settings": SETTINGS}, access=None)


@pytest.fixture
def script(sheet, connected):
    return connected(sheet)


def is_up_to_date(sheet):
    expected = ratings_of(rated(sheet["Games"].values(formatted=True)))
    return sheet_ratings(sheet) == pytest.approx(expected) and "⚠" not in status_line(sheet)


def in_turn(*actions):
    """A hook that does the next action each time, then nothing."""
    waiting = list(actions)
    return lambda: waiting.pop(0)() if waiting else None


def unreachable():
    raise Refused("Address unavailable")


def test_connecting_shares_installs_and_rates(script, sheet):
    assert sheet_ratings(sheet) == {"Al": 1516, "Bo": 1484}
    assert script.shown == ["Added Players (2 names). Rated 1 game."]
    assert sorted(kind for *_, kind in script.triggers) == ["change", "edit", "form", "hourly"]


def test_each_way_of_changing_the_log_ends_in_the_right_standings(script, sheet):
    games = sheet["Games"]
    script.edit("Games", 3, 0, "Cy")
    script.edit("Games", 3, 1, "Al")
    assert is_up_to_date(sheet) and "Cy" in sheet_ratings(sheet) and len(script.fetches) == 2
    for change, trigger in [
        (lambda: games.delete_row(2), lambda: script.fire("change", changeType="REMOVE_ROW")),
        (lambda: games.append("Di", "Al"), lambda: script.fire("form")),
        (lambda: games.append("Ed", "Al"), lambda: script.fire("hourly")),
        (lambda: games.append("Flo", "Al"), lambda: script.choose("Recalculate")),
    ]:
        change()
        assert not is_up_to_date(sheet)
        trigger()
        assert is_up_to_date(sheet)


def test_our_tabs_and_our_own_writes_cause_no_call(script, sheet):
    sheet["History"].title = "Renamed"
    script.edit("Renamed", 3, 3, "scribble")
    for kind in ("EDIT", "FORMAT", "OTHER"):
        script.fire("change", changeType=kind)
    assert script.fetches == []


def test_a_burst_becomes_few_calls_and_the_last_edit_is_never_lost(script, sheet):
    def burst():
        for row in range(4, 7):
            script.edit("Games", row, 0, f"Winner{row}")
            script.edit("Games", row, 1, "Al")

    script.on_sleep = in_turn(lambda: None, burst)
    script.after_fetch = in_turn(lambda: script.edit("Games", 6, 2, "Last"))
    script.edit("Games", 2, 2, "Cy")
    assert len(script.fetches) == 2 and is_up_to_date(sheet) and "Last" in sheet_ratings(sheet)


def test_an_edit_at_the_end_of_a_long_run_is_picked_up_later(script, sheet):
    def slow_then_edit():
        script.clock += 300_000
        script.edit("Games", 2, 2, "Late")

    script.after_fetch = in_turn(slow_then_edit)
    script.edit("Games", 2, 2, "Cy")
    assert not is_up_to_date(sheet)
    script.fire("later")
    assert is_up_to_date(sheet) and len(script.triggers) == 4


def test_an_unsettled_or_failed_answer_is_retried(script, sheet):
    script.on_fetch = in_turn(lambda: (200, '{"settled": false}'), lambda: (502, "<html>"), unreachable)
    script.edit("Games", 2, 2, "Cy")
    assert len(script.fetches) == 4 and is_up_to_date(sheet)


def test_a_failed_automatic_call_shows_in_the_status_line_until_one_works(script, sheet):
    script.on_fetch = unreachable
    script.edit("Games", 2, 2, "Cy")
    assert "Automatic update failed" in status_line(sheet) and "Address unavailable" in status_line(sheet)
    script.fire("later")
    assert len(script.fetches) == 8 and len(script.triggers) == 4
    script.on_fetch, sheet.access = lambda: None, None
    script.fire("hourly")
    assert ACCOUNT in status_line(sheet) and len(script.fetches) == 9
    sheet.access = "editor"
    script.fire("hourly")
    assert is_up_to_date(sheet)


@pytest.mark.parametrize("failure", [unreachable, lambda: (503, '{"error": {"code": "busy", "message": "Busy."}}')])
def test_an_hourly_run_tries_once_and_keeps_quiet_about_a_passing_fault(script, sheet, failure):
    script.on_fetch, before = failure, script.clock
    script.fire("hourly")
    assert script.fetches == [{"spreadsheet_id": sheet.id, "script": 5, "routine": True}] and script.clock == before
    assert is_up_to_date(sheet) and len(script.triggers) == 4


def test_an_edit_during_an_hourly_run_is_not_lost(script, sheet):
    script.after_fetch = in_turn(lambda: script.edit("Games", 2, 2, "Cy"))
    script.fire("hourly")
    assert "Cy" in sheet_ratings(sheet)


def test_a_quiet_spreadsheet_is_checked_twice_a_day_until_it_changes(script, sheet):
    def calls_after(*hours):
        script.fetches.clear()
        for passed in hours:
            script.clock += passed * 3_600_000
            script.fire("hourly")
        return len(script.fetches)

    assert calls_after(70, 1) == 2 and calls_after(2, 1, 8) == 0
    sheet["Games"].append("Di", "Al")
    assert calls_after(1, 1, 1) == 3 and is_up_to_date(sheet)


def test_a_request_that_google_refuses_is_not_sent_again_and_again(script, sheet):
    script.on_fetch = lambda: (502, '{"error": {"code": "rejected", "message": "Google refused the request."}}')
    script.edit("Games", 2, 2, "Cy")
    assert len(script.fetches) == 1 and "Google refused" in status_line(sheet)


@pytest.mark.parametrize(
    ("slip", "mend"),
    [
        ([(3, 1, "maybe")], [(3, 1, ""), (3, 1, "TRUE")]),
        ([(5, 0, "Publish"), (5, 1, "")], [(5, 0, "")]),
        ([(5, 0, "Publish"), (5, 1, "FALSE")], [(5, 1, ""), (5, 0, "")]),
    ],
)
def test_a_slip_in_settings_only_pauses_the_link(script, sheet, slip, mend):
    script.edit("Settings", 3, 1, "TRUE")
    link = link_of(sheet)
    for edits, status in ((slip, 503), (mend, 200)):
        for edit in edits:
            script.edit("Settings", *edit)
        assert requests.get(link, timeout=30).status_code == status


def test_a_bad_setting_keeps_the_functions_own_message(script, sheet):
    script.edit("Settings", 4, 1, "elo")
    assert "Settings!B4" in status_line(sheet) and len(script.fetches) == 1


def test_two_people_connecting_do_not_double_the_calls(script, sheet):
    script.choose("Connect...", user="ben")
    script.choose("Connect...", user="ben")
    script.fetches.clear()
    script.edit("Games", 2, 2, "Cy")
    assert len(script.fetches) == 1 and [user for user, *_ in script.triggers] == ["ben"] * 4


def test_with_automatic_updates_off_the_checkbox_still_works(script, sheet):
    script.choose("Automatic updates on/off", user="ben")
    script.edit("Games", 2, 2, "Cy")
    script.fire("hourly")
    assert script.fetches == []
    script.edit("Settings", 2, 1, "TRUE")
    assert is_up_to_date(sheet) and sheet["Settings"].values()[1] == ["Recalculate", False]
    script.choose("Automatic updates on/off")
    script.edit("Games", 2, 2, "Di")
    assert is_up_to_date(sheet)


def test_an_untick_revokes_the_link_even_if_ticked_again_and_the_call_fails(script, sheet):
    script.edit("Settings", 3, 1, "TRUE")
    old = link_of(sheet)
    script.on_fetch = unreachable
    script.edit("Settings", 3, 1, "FALSE", then=lambda: sheet["Settings"].type(3, 1, "TRUE"))
    script.on_fetch = lambda: None
    script.fire("later")
    new = link_of(sheet)
    script.edit("Games", 2, 2, "Cy")
    assert link_of(sheet) == new
    assert [requests.get(link, timeout=30).status_code for link in (old, new)] == [404, 200]


def test_a_cleared_box_is_an_untick_wherever_the_value_column_is(script, sheet):
    settings = sheet["Settings"]
    settings.cells = [["Name", "Help", "Value"], ["Publish", "Some help"]]
    script.choose("Automatic updates on/off")
    script.edit("Settings", 2, 2, "TRUE")
    old = link_of(sheet)
    script.edit("Settings", 2, 2, "", then=lambda: settings.type(2, 2, "TRUE"))
    assert [requests.get(link, timeout=30).status_code for link in (old, link_of(sheet))] == [404, 200]


def test_calls_are_spaced_out(script):
    times = []
    script.after_fetch = lambda: times.append(script.clock)
    script.edit("Games", 2, 2, "Cy")
    script.edit("Games", 2, 2, "Di")
    assert times[1] - times[0] >= 12_000


@pytest.mark.parametrize("properties_are_copied", [True, False])
def test_a_copy_never_touches_the_original(script, sheet, deployed, properties_are_copied):
    script.edit("Settings", 3, 1, "TRUE")
    twin = Script(deployed.copy(sheet))
    if properties_are_copied:
        twin.properties = copy.deepcopy(script.properties)
    twin.edit("Games", 2, 2, "Cy")
    assert "not connected" in status_line(twin.spreadsheet) and link_of(twin.spreadsheet) == ""
    twin.choose("Recalculate")
    twin.clipboard = script.clipboard
    twin.choose("Connect...")
    assert "not connected" in twin.shown[0] and "another spreadsheet" in twin.shown[1]
    assert (twin.fetches, twin.triggers, twin.properties["document"]) == ([], [], {})


def test_a_cut_code_and_a_share_that_fails(sheet, code_for):
    script = Script(sheet)
    script.clipboard, script.may_share = code_for(sheet)[:-20], False
    script.choose("Connect...")
    assert "not a whole" in script.shown[0] and not script.triggers
    script.clipboard = code_for(sheet)
    script.choose("Connect...")
    assert ACCOUNT in script.shown[1] and ACCOUNT in script.shown[2]


@pytest.mark.parametrize(("item", "header"), [("Set up tabs", "1st"), ("Set up tabs for a quiz", "Quiz")])
def test_from_an_empty_spreadsheet(deployed, code_for, item, header):
    sheet = deployed.create({"Sheet1": []}, access=None)
    script = Script(sheet)
    script.clipboard = code_for(sheet)
    script.choose("Connect...")
    assert script.shown == ["Added Games, Players, Settings. Ready for your first game."]
    script.choose(item)
    assert header in sheet["Games"].values()[0] and "⚠" not in status_line(sheet)


def test_an_untick_reaches_the_function_while_another_run_has_the_lock(script, sheet):
    script.edit("Settings", 3, 1, "TRUE")
    link, script.locked = link_of(sheet), True
    assert requests.get(link, timeout=30).ok
    script.fetches.clear()
    script.edit("Games", 2, 2, "Cy")
    assert not script.fetches
    script.edit("Settings", 3, 1, "FALSE")
    assert [fetch.get("unpublish") for fetch in script.fetches] == [True]
    assert requests.get(link, timeout=30).status_code == 404


def test_disconnect(script, sheet):
    script.edit("Settings", 3, 1, "TRUE")
    script.fetches.clear()
    script.choose("Disconnect", user="ben")
    assert [item["metadataKey"] for item in sheet.metadata] == ["podrank.log"]
    script.edit("Games", 2, 2, "Cy")
    assert (script.fetches, script.triggers, sheet.access) == ([{"spreadsheet_id": sheet.id, "script": 5}], [], None)
    assert "connection" not in script.properties["document"] and "not connected" in status_line(sheet)


def test_the_scopes_are_the_narrow_ones():
    scopes = json.loads((ROOT / "sheets_addon" / "appsscript.json").read_text())["oauthScopes"]
    assert [scope.rpartition("/")[2] for scope in scopes] == [
        *["spreadsheets.currentonly", "script.external_request", "script.scriptapp", "script.container.ui"]
    ]
