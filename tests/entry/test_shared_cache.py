"""The one cache, where the public link, the entry page and recalculations meet."""

import gc
import threading
import weakref

import pytest

from podrank.sheets.spreadsheet import Spreadsheet
from podrank.web import cache
from stand_ins.sheets import FAILURES
from tests.entry.phones import LOG, Phone, end_link, game
from tests.running import path_of


@pytest.fixture
def sheet(google, instance):
    sheet = google.create({"Games": LOG, "Settings": [["Publish", "TRUE"]]})
    instance.recalculate(sheet)
    return sheet


def fail_a_recalculation(google, instance, sheet):
    google.fail(FAILURES["outage"])
    assert instance.post("/recalculate", sheet).status_code == 503
    google.before = lambda call: None


def during_the_next_call(google, action):
    def once(call):
        google.before = lambda call: None
        thread = threading.Thread(target=action)
        thread.start()
        thread.join()

    google.before = once


def test_a_broken_entered_games_tab_is_like_any_other_fault_to_the_public_link(instance, sheet, phone):
    phone.save(game("A", "B"))
    sheet["Entered games"].type(1, 0, "Something else")
    assert instance.post("/recalculate", sheet).status_code == phone.get().status_code == 422
    instance.now += cache.FRESH_SECONDS
    assert instance.get(path_of(sheet)).headers["X-Podrank-Stale"]
    sheet.add("Players", [["Player", "Aliases"], ["Anon", "Ines"]])
    instance.post("/recalculate", sheet)
    assert instance.get(path_of(sheet)).status_code == 503


def test_after_a_failed_recalculation_even_an_open_page_reads_again(google, instance, sheet, phone):
    phone.get()
    end_link(sheet)
    fail_a_recalculation(google, instance, sheet)
    assert phone.get("evening.json?in_background").status_code == 404


def test_a_new_link_outlives_a_recalculation_that_fails_during_its_first_visit(google, instance, sheet, phone):
    during_the_next_call(google, lambda: fail_a_recalculation(google, instance, sheet))
    assert [phone.get().status_code, phone.get().status_code] == [200, 200]


def test_a_new_link_is_not_ended_by_an_unsharing_that_is_over(google, instance, sheet, monkeypatch):
    sheet.access = None
    instance.post("/recalculate", sheet)
    sheet.access = "editor"
    phone, replies = Phone.linked(instance, sheet), []
    monkeypatch.setattr(cache, "A_MOMENT", 0.01)
    during_the_next_call(google, lambda: replies.append(Phone(instance.app, phone.path).get().status_code))
    assert (phone.get().status_code, replies, phone.get().status_code) == (200, [503], 200)


def test_a_saved_game_stays_on_the_page_through_an_untick_and_a_failure(google, instance, sheet, phone):
    def untick_and_fail(call):
        if call.is_write:
            google.fail(FAILURES["outage"])
            instance.service.end_public_link(sheet.id)

    google.after = untick_and_fail
    phone.save(game("A", "B"))
    evening = phone.get("evening.json").json
    assert (len(evening["games"]), evening["scoreboard"]) == (1, None)


def test_a_cached_error_keeps_no_log_in_memory(instance, sheet, monkeypatch):
    snapshots, read = [], Spreadsheet._snapshot

    def noted(*arguments):
        snapshots.append(weakref.ref(snapshot := read(*arguments)))
        return snapshot

    monkeypatch.setattr(Spreadsheet, "_snapshot", noted)
    sheet["Games"].append("2026-01-06", "A", "B")
    sheet.access = "viewer"
    assert instance.post("/recalculate", sheet).status_code == 403
    gc.collect()
    assert [each() for each in snapshots] == [None]
