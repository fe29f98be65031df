"""The screen's link: what it shows, that it changes nothing, its end, and what it costs."""

from urllib.parse import urlsplit

import pytest

from podrank.web.cache import FRESH_SECONDS
from podrank.web.entry.links import EntryLink, open_link, open_screen_link
from podrank.web.keys import Keys
from stand_ins.sheets import FAILURES
from tests.entry.phones import LOG, SECRET, Phone, end_link, game, round_of
from tests.running import KEYS, Instance
from tests.running import SECRET as DEPLOYMENT_SECRET

pytestmark = pytest.mark.usefixtures("at_nine")


def screen_of(instance, sheet):
    return urlsplit(instance.post("/entry-link", sheet, secret=SECRET).json["screen"]).path


def test_its_token_has_a_stored_format_and_is_no_entry_link(instance, sheet, phone):
    link = EntryLink("1Sheet-made-up", 2, "a:text")
    token = link.screen.token(KEYS)
    assert KEYS.unseal("screen:v1", token) == f"1Sheet-made-up:2:{link.mark}"
    assert (open_link(KEYS, token), open_screen_link(KEYS, link.token(KEYS))) == (None, None)
    screen = screen_of(instance, sheet)
    assert phone.get("evening.json").json["screen"] == screen
    as_a_phone = Phone(instance.app, screen.replace("/s/", "/e/"))
    below_it = Phone(instance.app, screen)
    for each in (as_a_phone, below_it):
        replies = [each.save(game("A", "B")), each.put_round(round_of("AB")), each.get("evening.json")]
        assert {reply.status_code for reply in replies} == {404}


def test_its_first_html_has_the_round_the_done_tables_and_the_top_and_no_more(google, instance, capsys):
    tabs = {"Games": LOG, "Settings": [["Points for places", "3, 0"]], "Players": [["Player"], ["Absent"]]}
    sheet = google.create(tabs)
    phone, screen = Phone.linked(instance, sheet), screen_of(instance, sheet)
    phone.put_round(round_of(["<b>Al", "bo@example.com"], "CD", out="E", title="Golf", number=2))
    phone.save(
        {
            "id": "a",
            "round": "r1",
            "table": 2,
            "sides": [{"players": ["C"], "place": 1, "deck": "Frogs"}, {"players": ["D"], "place": 2}],
        }
    )
    reply = instance.get(screen)
    for words in ("Round 2", "Golf", "&lt;b&gt;Al", "1 table still out", "League: 2026", "data:image/svg+xml"):
        assert words in reply.text
    assert reply.text.count("✓ Done") == 1
    hidden = (phone.path.split("/")[2], sheet.id, sheet.title, "Absent", "Frogs", "example.com")
    assert not any(text in reply.text for text in hidden) and screen.split("/")[2] not in capsys.readouterr().err
    assert (reply.headers["Cache-Control"], reply.headers["Referrer-Policy"]) == ("no-store", "no-referrer")


def test_it_ends_with_the_entry_link_and_with_its_key(google, instance, sheet, phone):
    screen = screen_of(instance, sheet)
    revoked = Instance(Keys(DEPLOYMENT_SECRET, {sheet.id: 2}))
    assert [revoked.get(screen).status_code, instance.get("/s/forged/").status_code, len(google.calls)] == [404, 404, 0]
    assert instance.get(screen).status_code == 200
    end_link(sheet)
    instance.now += FRESH_SECONDS
    assert [instance.get(screen + path).status_code for path in ("", "now")] == [404, 404]


def test_left_on_it_follows_a_save_at_no_cost_and_never_writes(google, instance, sheet, phone):
    screen = screen_of(instance, sheet)
    phone.put_round(round_of("AB"))
    google.after = lambda call: call.is_write and google.fail(FAILURES["outage"], writes_only=True)
    assert not phone.save(game("A", "B", round="r1", table=1)).json["rated"]
    google.fail(None, times=0)
    google.calls.clear()
    assert "All results are in" in instance.get(screen + "now").text and not google.calls
    for _ in range(60):
        instance.now += 60
        assert instance.get(screen + "now").status_code == 200
    assert (len(google.reads), google.writes) == (12, [])
