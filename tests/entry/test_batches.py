"""What a save costs, and tables that report together."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from podrank.report import report
from stand_ins.sheets import FAILURES
from tests.entry.phones import Phone, entered_rows, game, round_of
from tests.running import fresh_outputs, outputs_of, sheet_ratings

pytestmark = pytest.mark.usefixtures("at_nine")


@pytest.mark.parametrize("earlier", [0, 1])
def test_a_save_makes_four_calls_and_reads_the_log_once(google, instance, sheet, phone, monkeypatch, earlier):
    instance.recalculate(sheet)
    for _ in range(earlier):
        phone.save(game("C", "D"))
    readings, read_log = [], report.read_log
    monkeypatch.setattr(report, "read_log", lambda *given: readings.append(given) or read_log(*given))
    google.calls.clear()
    sides = [{"players": ["007"], "place": 1, "score": 1.25}, {"players": ["B"], "place": 2, "score": 3}]
    assert phone.save({"id": "a", "sides": sides}).json["rated"]
    assert (len(google.reads), len(google.writes), len(readings)) == (2, 2, 1)
    assert outputs_of(sheet) == fresh_outputs(google, sheet, instance)


def test_an_edit_during_a_save_is_rated_with_it(google, sheet, phone):
    def edit(call):
        if call.is_write:
            google.before = lambda call: None
            sheet["Games"].append("2026-01-06", "Typed", "Ines")

    google.before = edit
    phone.save(game("A", "B"))
    assert {"A", "Typed"} < set(sheet_ratings(sheet))


def together(google, instance, *sends, then=lambda call: None):
    """None gets the spreadsheet's turn until all of them are waiting for it."""
    arrived, turn = Barrier(len(sends)), instance.service.turn

    def turn_once_all_are_here(*given, **more):
        arrived.wait(timeout=60)
        return turn(*given, **more)

    google.calls.clear()
    google.before, instance.service.turn = then, turn_once_all_are_here
    with ThreadPoolExecutor(len(sends)) as pool:
        return list(pool.map(lambda send: send(), sends))


@pytest.fixture
def send(instance, phone):
    return lambda body, path=phone.path: lambda: Phone(instance.app, path).save(body)


def test_tables_that_report_together_share_the_calls_and_each_gets_its_own_answer(google, instance, sheet, phone, send):
    ended = Phone.linked(instance, sheet, "an earlier secret").path
    Phone.linked(instance, sheet).put_round(round_of("AB", "CD", out="E"))
    bodies = [game(*names, round="r1", table=table) for table, names in ((1, "AB"), (1, "BA"), (2, "CD"))]
    replies = together(google, instance, *map(send, [*bodies, game("F", "f")]), send(game("G", "H"), ended))
    codes = [reply.status_code for reply in replies]
    assert (sorted(codes[:2]), codes[2:]) == ([201, 409], [201, 400, 404])
    assert len(google.writes) == 2 and len(google.reads) <= 3  # the ended link may have had a read of its own
    assert sorted(row["Player"] for row in entered_rows(sheet)) == list("ABCDE")


def test_a_write_that_fails_is_a_failure_for_all_who_shared_it(google, instance, sheet, send):
    def refuse(call):
        if call.is_write:
            raise FAILURES["protected"]

    replies = together(google, instance, send(game("A", "B")), send(game("C", "D")), then=refuse)
    assert ([list(reply.json) for reply in replies], entered_rows(sheet)) == ([["error"]] * 2, [])
