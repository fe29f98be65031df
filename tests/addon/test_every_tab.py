"""From an edit in the spreadsheet to Standings and the links, through the real script."""

from itertools import count
from pathlib import Path

import pytest
import requests

from podrank.sheets.script import NOTICE
from stand_ins.sheets import FAILURES
from tests.addon.test_phone_link import link_in
from tests.entry.phones import game
from tests.logs import rows_of
from tests.running import fresh_outputs, link_of, nonces_of, outputs_of, records, sheet_ratings, status_line

TABS = {
    "Games": "Date,1st,2nd|2026-01-05,Ines,Otto",
    "Form": "Timestamp,Winner,Loser|2026-01-06 20:00,Pia,Ines",
    "Players": "Player,Aliases|Ines",
    "Settings": 'Name,Value|Publish,FALSE|K factor|Log tab,"Games, Form"',
}


@pytest.fixture
def sheet(deployed):
    sheet = deployed.create({name: rows_of(rows) for name, rows in TABS.items()}, access=None)
    sheet.add_chart_tab("A chart")
    return sheet


@pytest.fixture
def script(sheet, connected):
    script = connected(sheet)
    script.choose("Phone link...")
    return script


def save(script, *names):
    return requests.post(link_in(script) + "games", json=game(*names), timeout=60).json()


def status_of(link):
    return requests.get(link, timeout=30).status_code


def test_an_edit_to_any_tab_that_is_rated_ends_in_the_right_standings(deployed, google, script, sheet):
    save(script, "Udo", "Ines")
    save(script, "Otto", "Pia")
    sheet["Entered games"].title = "From phones"
    for edit in [
        ("Games", 2, 2, "Yara"),
        ("Form", 2, 1, "Udo"),
        ("Players", 3, 0, "YARA"),
        ("Settings", 3, 1, "40"),
        ("From phones", 2, 5, "Pia"),
        ("From phones", 4, 11, "x"),
    ]:
        before = sheet_ratings(sheet)
        script.edit(*edit)
        assert sheet_ratings(sheet) != before and outputs_of(sheet) == fresh_outputs(google, sheet), edit
    assert "1 void game" in status_line(sheet)


def test_a_sort_ends_in_the_right_history(google, script, sheet):
    save(script, "Udo", "Ines")
    sheet["Entered games"].frozen_rows = 0
    sheet["Entered games"].sort(5, descending=True)
    script.clock += 61_000
    script.fire("change", changeType="OTHER")
    assert [row["Log row"] for row in records(sheet["History"])[-2:]] == [1, 3] and "no problems" in status_line(sheet)


def test_the_script_of_the_second_release_still_works_and_is_told_what_it_misses(script, sheet):
    new, script.source = script.source, Path(__file__).with_name("Code-0.2.0.js")
    script.edit("Games", 2, 2, "Yara")
    save(script, "Udo", "Ines")
    assert {"Yara", "Udo"} <= sheet_ratings(sheet).keys() and sheet["Standings"].values()[1][0].startswith(NOTICE)
    assert NOTICE not in requests.get(both_links(script, sheet)[0], timeout=30).text
    script.triggers = [trigger for trigger in script.triggers if trigger[2] != "minutes"]
    script.source = new
    script.choose("Recalculate")
    assert NOTICE not in status_line(sheet) and [kind for *_, kind in script.triggers].count("minutes") == 1


def test_a_save_whose_recalculation_failed_is_put_right_with_the_phone_closed(deployed, script, sheet):
    script.fetches.clear()
    script.fire("minutes")
    assert not script.fetches
    deployed.after = lambda call: b"appendCells" in call.body and deployed.fail(FAILURES["protected"], times=1)
    assert not save(script, "Udo", "Ines")["rated"] and "Udo" not in sheet_ratings(sheet)
    for _ in range(2):
        script.fire("minutes")
    assert "Udo" in sheet_ratings(sheet) and len(script.fetches) == 1
    script.says_yes = lambda question: True
    script.choose("End the phone link")
    script.fire("minutes")
    assert "minutes" not in [kind for *_, kind in script.triggers]


def test_a_namesake_is_parted_by_a_tick(deployed, connected):
    form = "Timestamp,Email,Player,Quiz,Score|2026-01-05,a@x.org,Emma,Practice,96|2026-01-05,b@x.org,Emma,Practice,50"
    sheet = deployed.create({"Form": rows_of(form)})
    script = connected(sheet)
    assert "x.org" not in str(outputs_of(sheet))
    row = next(n for n, row in enumerate(sheet["Reading"].values(), 1) if "They are different people" in row)
    script.edit("Reading", row, 0, "TRUE")
    assert list(sheet_ratings(sheet))[:2] == ["Emma", "Emma (2)"] and "no problems" in status_line(sheet)


def test_a_failure_is_shown_beside_a_tab_that_is_only_a_chart(script, sheet):
    script.on_fetch = lambda: (502, "<html>")
    script.edit("Games", 2, 2, "Yara")
    assert "Automatic update failed" in status_line(sheet)


def test_set_up_says_when_a_chart_has_the_name_of_a_tab(deployed, connected):
    sheet = deployed.create({"Games": rows_of(TABS["Games"])})
    sheet.add_chart_tab("Settings")
    assert "Settings was not added, because a chart's tab has that name" in connected(sheet).shown[-1]


def test_disconnect_ends_both_links_at_once_and_for_good(script, sheet):
    script.edit("Settings", 2, 1, "TRUE")
    links = [link_of(sheet), link_in(script)]
    assert list(map(status_of, links)) == [200, 200]
    script.choose("Disconnect")
    assert list(map(status_of, links)) == [404, 404]
    script.choose("Connect...")
    assert list(map(status_of, [*links, link_of(sheet)])) == [404, 404, 200]


def test_the_script_ends_the_links_of_a_spreadsheet_that_was_unshared(script, sheet):
    script.edit("Settings", 2, 1, "TRUE")
    sheet.access = None
    script.fire("hourly")
    assert [item["metadataKey"] for item in sheet.metadata] == ["podrank.log"]


def test_a_copy_that_is_slow_to_be_shared_is_not_published(deployed, script, sheet, code_for):
    script.edit("Settings", 2, 1, "TRUE")
    copy = deployed.copy(sheet)
    copy.access, script.spreadsheet, script.sharing_takes, script.clipboard = None, copy, 4_000, code_for(copy)
    script.choose("Connect...")
    assert "this is a copy" in status_line(copy)


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_deleted_publish_row_can_be_put_back_and_the_same_link_works(script, sheet, by_hand):
    script.edit("Settings", 2, 1, "TRUE")
    link = link_of(sheet)
    sheet["Settings"].delete_row(2)
    script.fire("change", changeType="REMOVE_ROW")
    if by_hand:
        script.edit("Settings", 4, 0, "Publish")
        script.edit("Settings", 4, 1, "FALSE")  # as Insert > Checkbox leaves it
    else:
        script.choose("Set up tabs")
    assert "Tick it, and the same link works again" in status_line(sheet) and status_of(link) == 503
    paused = [item for item in sheet.metadata if item["metadataId"] == 1706999997]
    assert [(item["metadataKey"], item["metadataValue"]) for item in paused] == [
        ("podrank.paused", nonces_of(sheet)[0]["metadataValue"])
    ]
    row = [cells[0] for cells in sheet["Settings"].values()].index("Publish") + 1
    script.edit("Settings", row, 1, "TRUE")
    assert (link_of(sheet), status_of(link)) == (link, 200)
    script.edit("Settings", row, 1, "FALSE")
    assert (nonces_of(sheet), status_of(link)) == ([], 404)


def both_links(script, sheet):
    script.edit("Settings", 2, 1, "TRUE")
    return [link_of(sheet), link_in(script)]


def test_a_failed_connection_to_another_host_ends_no_link(script, sheet):
    links = both_links(script, sheet)
    script.clipboard = "http://127.0.0.1:9/i/abc/"
    script.on_fetch = lambda: (403, '{"error": {"code": "not_shared", "message": "Share it."}}')
    script.choose("Connect...")
    script.on_fetch = lambda: None
    script.choose("Recalculate")
    assert list(map(status_of, links)) == [200, 200]


def test_standings_says_that_the_links_ended_when_podrank_lost_its_access(script, sheet):
    links = both_links(script, sheet)
    sheet.access = "viewer"
    script.edit("Games", 2, 2, "Yara")
    assert "phone link have ended" in status_line(sheet) and list(map(status_of, links)) == [404, 404]


@pytest.mark.parametrize("nth", range(1, 5))
def test_a_save_that_is_under_way_revives_no_link_after_disconnect(deployed, script, sheet, nth):
    links = both_links(script, sheet)
    sheet.link_shared, script.sharing_takes, calls = True, 4_000, count(1)
    deployed.after = lambda call: next(calls) == nth and script.choose("Disconnect")
    save(script, "Udo", "Ines")
    assert (list(map(status_of, links)), nonces_of(sheet)) == ([404, 404], [])
    assert "not connected" in status_line(sheet)


def test_disconnect_says_when_the_function_did_not_hear_of_it(script):
    script.on_fetch = lambda: (503, "<html>")
    script.choose("Disconnect")
    assert "up to ten minutes" in script.shown[-1]


def test_the_phone_link_ends_only_after_a_yes_and_then_shows_nothing(script):
    link = link_in(script)
    for item in ("Replace the phone link", "End the phone link"):
        script.choose(item)
        assert status_of(link) == 200
    script.says_yes = lambda question: True
    script.choose("End the phone link")
    assert status_of(link) == 404


def test_a_fault_that_lasts_is_tried_once_an_hour(deployed, script):
    deployed.after = lambda call: b"appendCells" in call.body and deployed.fail(FAILURES["protected"], writes_only=True)
    save(script, "Udo", "Ines")
    script.fetches.clear()
    for _ in range(6 + 12):
        script.clock += 300_000
        script.fire("minutes")
    assert len(script.fetches) == 6 + 1


def test_any_edit_starts_the_watch_for_another_editors_phone_link(connected, sheet):
    script = connected(sheet)
    script.choose("Phone link...", user="bob")
    script.edit("Games", 2, 2, "Yara")
    assert "minutes" in [kind for *_, kind in script.triggers]


def test_set_up_also_ends_the_links_of_a_spreadsheet_that_was_unshared(script, sheet):
    links = both_links(script, sheet)
    sheet.access = None
    script.choose("Set up tabs")
    sheet.access = "editor"
    script.choose("Recalculate")
    assert list(map(status_of, links)) == [404, 404]


def test_ending_the_phone_link_says_when_the_function_did_not_hear_of_it(script):
    script.says_yes, script.on_fetch = lambda question: True, lambda: (503, "<html>")
    script.choose("End the phone link")
    assert "up to ten minutes" in script.shown[-1]
