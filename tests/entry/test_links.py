"""The entry link: its stored formats, its end, what it shows, and what its visits cost."""

import base64

import pytest

from podrank.web.cache import FRESH_SECONDS, OLD_SECONDS
from podrank.web.entry.links import EntryLink, open_link
from podrank.web.keys import Keys
from stand_ins.sheets import FAILURES
from tests.entry.phones import LOG, SECRET, Phone, end_link, game, mark, round_of
from tests.logs import rows_of
from tests.running import KEYS, Instance, path_of
from tests.running import SECRET as DEPLOYMENT_SECRET

AS_A_BROWSER = {"headers": {"Accept": "text/html,*/*;q=0.8"}}


def every_route(phone):
    posts = [phone.save(game("A", "B")), phone.save({}), phone.undo("a"), phone.post("tables"), phone.post("names")]
    rounds = [phone.put_round({}), phone.put_round(round_of("AB")), phone.get("round"), phone.get("night.json")]
    return [*posts, *rounds, phone.get(), phone.get("evening.json"), phone.get("evening.json?in_background")]


def test_the_stored_formats(sheet, phone):
    link = EntryLink("1Sheet-made-up", 2, "a:text")
    assert link.token(KEYS) == "zRPhqhQ34wz9B9s-_lE4-AcBs6tK7N6WXxutfhYuKqivDESrzuci"
    assert open_link(KEYS, "zRPhqhQ34wz9B9s-_lE4-AcBs6tK7N6WXxutfhYuKqivDESrzuci") == link
    assert link.mark == "0fddd40a8800c1d3e2a1ff4ab8d0f6479d9000d3ac66166c9961580c1729f155"
    assert [item["metadataKey"] for item in sheet.metadata] == ["podrank.entry"]
    phone.save(game("A", "B"))
    marks = [(item["metadataKey"], item["metadataValue"]) for item in sheet["Entered games"].metadata]
    assert marks == [("podrank.tab", "entered:1706998000")]


def test_the_link_is_made_without_a_sheets_call_and_shows_nothing_until_it_is_marked(google, instance, sheet):
    reply = instance.post("/entry-link", sheet, secret=SECRET).json
    assert (reply["qr"].startswith("data:image/svg+xml"), google.calls) == (True, [])
    host, token = reply["url"].removesuffix("/").split("/e/")
    assert host == "http://localhost" and sheet.id.encode() not in base64.urlsafe_b64decode(token + "==")
    assert {each.status_code for each in every_route(Phone(instance.app, f"/e/{token}/"))} == {404}
    assert Phone.linked(instance, sheet).get().status_code == 200


@pytest.mark.parametrize("secret", [None, "", 7, "x" * 129, "\ud800"])
def test_a_link_needs_a_key_and_a_secret(instance, sheet, secret):
    assert instance.post("/entry-link", sheet, secret=secret).status_code == 400
    body = {"spreadsheet_id": sheet.id, "secret": SECRET}
    assert instance.app.test_client().post("/entry-link", json=body).status_code == 401


def test_a_forged_or_revoked_link_gets_the_usual_404_with_no_sheets_call(google, instance, sheet, phone):
    token, usual = phone.path.split("/")[2], instance.get("/p/forged/").json
    others = [
        token[:-2],
        token.swapcase(),
        KEYS.token(sheet.id, SECRET),
        EntryLink(sheet.id, 1, SECRET).token(Keys("x" * 32)),
    ]
    revoked = Phone(Instance(Keys(DEPLOYMENT_SECRET, {sheet.id: 2})).app, phone.path)
    for each in (*(Phone(instance.app, f"/e/{other}/") for other in others), revoked):
        assert all((reply.status_code, reply.json) == (404, usual) for reply in every_route(each))
    assert (instance.get(f"/p/{token}/").status_code, google.calls) == (404, [])


@pytest.mark.parametrize(
    "end", [end_link, lambda sheet: mark(sheet, "another"), lambda sheet: setattr(sheet, "access", None)]
)
def test_an_ended_link_stops_saving_at_once_and_then_costs_nothing(google, sheet, phone, end):
    phone.save(game("A", "B", id="a"))
    end(sheet)
    google.calls.clear()
    assert ({reply.status_code for reply in every_route(phone)}, len(google.calls)) == ({404}, 1)


def test_an_ended_link_shows_nothing_once_it_is_read_again_and_its_replacement_works_at_once(instance, sheet, phone):
    phone.get()
    end_link(sheet)
    instance.now += FRESH_SECONDS
    assert phone.get().status_code == 404
    second = Phone.linked(instance, sheet, "second")
    assert second.get().status_code == 200
    third = Phone.linked(instance, sheet, "third")
    assert (second.get().status_code, third.get().status_code) == (404, 200)


def test_a_copys_mark_opens_no_link(google, instance, sheet, phone):
    copy = google.copy(sheet)
    assert instance.get(instance.post("/entry-link", copy, secret=SECRET).json["url"]).status_code == 404


def test_visits_are_served_from_memory_and_outlive_an_outage_for_a_while(google, instance, phone):
    for _ in range(5):
        replies = [phone.get(), phone.post("tables", {"names": ["A", "B"]}), phone.post("names", {"name": "A"})]
        assert {reply.status_code for reply in replies} == {200}
    instance.now += 3 * FRESH_SECONDS
    assert (phone.get("evening.json?in_background").status_code, len(google.calls)) == (200, 2)
    phone.save(game("A", "B"))
    assert ("A beat B" in phone.get().text, len(google.reads), len(google.writes)) == (True, 4, 2)
    google.fail(FAILURES["outage"])
    instance.now += FRESH_SECONDS
    assert ([phone.get().status_code for _ in range(3)], len(google.reads)) == ([200] * 3, 5)
    instance.now += OLD_SECONDS
    assert phone.get().status_code == 503


def test_a_program_that_repeats_itself_leaves_room_for_other_groups(google, sheet):
    instance = Instance(calls_a_minute=60)
    other = google.create({"Games": LOG})
    instance.recalculate(other)
    instance.now += 120
    phone, started = Phone.linked(instance, sheet), instance.now
    times = []
    google.before = lambda call: times.append(instance.now - started)
    assert {phone.undo("nothing").status_code for _ in range(42)} == {404}
    assert sum(time < 60 for time in times) == 42 and len(times) == 84
    assert instance.recalculate(other)["games"] == 1
    assert times[-1] == times[83]


def test_the_token_and_the_logs_private_parts_go_nowhere(google, instance, capsys):
    log = [[*LOG[0], "Notes"], [*LOG[1], "a private note"], ["2026-01-06", "Skipped", "Skipped"]]
    sheet = google.create({"Games": log})
    phone = Phone.linked(instance, sheet)
    token, replies = phone.path.split("/")[2], [*every_route(phone), phone.get("nothing", **AS_A_BROWSER)]
    google.fail(FAILURES["outage"])
    replies += every_route(phone)
    for reply in replies:
        assert not any(secret in reply.text for secret in (token, sheet.id, "private note", "Skipped", "og:title"))
        assert (reply.headers["Referrer-Policy"], reply.headers["Cache-Control"]) == ("no-referrer", "no-store")
        assert "frame-ancestors 'none'" in reply.headers["Content-Security-Policy"]
        assert "Access-Control-Allow-Origin" not in reply.headers
    written = capsys.readouterr().err + str([tab.values() for tab in sheet.tabs])
    assert "google failed" in written and not any(secret in written for secret in (token, sheet.id, SECRET))


def test_the_page_leads_to_the_scoreboard_only_while_that_is_published(google, instance):
    sheet = google.create({"Games": LOG, "Settings": [["Publish", "FALSE"]]})
    phone = Phone.linked(instance, sheet)
    assert phone.save(game("A", "B")).json["evening"]["scoreboard"] is None
    sheet["Settings"].type(1, 1, "TRUE")
    instance.recalculate(sheet)
    assert phone.save(game("B", "A")).json["evening"]["scoreboard"] == path_of(sheet)
    assert phone.path.split("/")[2] not in instance.get(path_of(sheet)).text


@pytest.mark.parametrize(
    ("log", "habits"),
    [
        ("Winner,Loser 1,Loser 2|A,B,C", (True, 4)),
        ("Winner,Loser 1,Loser 2|A,B,C" + "|A,B" * 20, (True, 2)),
        ("1st,2nd,3rd|A,B,C", (False, 4)),
        ("1st,2nd|A,B", (False, 2)),
    ],
)
def test_the_page_starts_as_the_group_usually_plays(google, instance, log, habits):
    evening = Phone.linked(instance, google.create({"Games": rows_of(log)})).get("evening.json").json
    assert (evening["winner_only"], evening["usual_size"]) == habits


def test_names_and_tables_are_checked(phone):
    names = [phone.post("names", {"name": name}).json for name in ("ines", "Inez", "Guest 2")]
    assert names == [
        {"name": "Ines", "alike": []},
        {"name": "Inez", "alike": ["Ines"]},
        {"name": "Guest 2", "alike": []},
    ]
    assert list(phone.post("names", {"name": "Draw"}).json["error"]["fields"]) == ["name"]
    for field, value in {"names": "AB", "size": 1, "by": ["mix"], "shuffle": -1, "unlike": [7]}.items():
        assert list(phone.post("tables", {"names": ["A", "B"], field: value}).json["error"]["fields"]) == [field]
    assert "named twice" in phone.post("tables", {"names": ["A", "a"]}).json["error"]["message"]


def test_one_read_serves_the_scoreboard_and_the_entry_page(google, instance):
    sheet = google.create({"Games": LOG, "Settings": [["Publish", "TRUE"]]})
    phone = Phone.linked(instance, sheet)
    instance.recalculate(sheet)
    for reads in (0, 2):
        google.calls.clear()
        assert phone.get().status_code == instance.get(path_of(sheet)).status_code == 200
        assert len(google.calls) == reads
        instance.now += FRESH_SECONDS


def test_a_recalculation_reaches_a_page_that_is_open(instance, sheet, phone):
    phone.get()
    sheet["Games"].append("2026-01-06", "Newcomer", "Other")
    instance.recalculate(sheet)
    assert "Newcomer" in phone.get("evening.json?in_background").text
