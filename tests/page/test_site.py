"""The Python side of the page with no host, without a browser."""

import io
import json
from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup
from openpyxl import load_workbook

from podrank.web.browser.site import Site
from tests.logs import ROOT, save

MARKUP = "<img src=x onerror=alert(1)>"
LOG = (
    "Date,Title,1st,2nd,Notes|2025-12-05,Secret Golf,Al,Bo,door code 4471|2026-01-06,Secret Golf,al@example.com,Bo,"
    f"|2026-01-07,Chess,Bo,Bo,|2026-01-08,Chess,{MARKUP},Bo,"
)
GRID = "Date,Al,Bo|2026-01-05,2,1|2026-01-06,2,0"


@pytest.fixture
def site(tmp_path):
    return lambda log, is_keeper=True: Site([str(save(tmp_path / "log.csv", log))], is_keeper, is_a_sheet=True)


def page_of(reply):
    assert reply["type"] == "text/html"
    return BeautifulSoup(reply["body"], "html.parser")


def words_of(reply):
    return " ".join(page_of(reply).body.get_text().split())


def ratings_in(site, settings=()):
    return {
        row["player"]: row["rating"] for row in json.loads(site.respond("/ratings.json", settings)["body"])["standings"]
    }


@pytest.mark.parametrize("is_keeper", [True, False])
def test_a_games_and_a_decks_page_hide_what_the_others_do(site, is_keeper):
    opened = site("Title,1st,1st deck,2nd,2nd deck|Secret Golf,al@example.com,Oak / Ash,Bo,Rats", is_keeper)
    game = opened.respond("/game?number=1", [])
    deck = opened.respond(page_of(game).select_one("#game small a")["href"], [])
    assert "Oak / Ash Rating 1516.0" in " ".join(page_of(deck).main.stripped_strings)
    assert ("Secret Golf" in words_of(game)) == is_keeper and "example.com" not in words_of(game) + words_of(deck)


def pressed(site, reply, label):
    page = page_of(reply)
    button = next(button for button in page.select("button[name=settings]") if label in button.text)
    form = urlencode({"token": page.select_one("[name=token]")["value"], "settings": button["value"]})
    return site.respond("/questions", reply["settings"], form)


def test_an_answer_is_in_the_reply_and_nowhere_else(site):
    grid = site(GRID)
    asked = grid.respond("/player?name=Al", [])
    assert asked["page"] == "/questions" and asked["headersKey"] and not asked["answersToOffer"]
    done = pressed(grid, asked, "Yes, rate my games")
    assert done["page"] == "/" and "Answers confirmed=yes" in done["settings"]
    assert list(ratings_in(grid, done["settings"])) == ["Al", "Bo"]
    assert grid.respond("/", [])["page"] == "/questions"


def test_a_longer_log_with_the_same_headers_gets_only_the_last_question(site):
    grid = site(GRID)
    asked = grid.respond("/", ["Layout=a column per player", "Name columns=Al, Bo", "Results are=fewest"])
    key, earlier = grid.respond("/", [])["headersKey"], pressed(grid, asked, "Yes, rate")["answersToOffer"]
    longer = site(GRID + "|2026-01-07,5,9")
    assert (
        longer.respond("/", [])["headersKey"] == key != site("Date,Al,Cy|2026-01-05,2,1").respond("/", [])["headersKey"]
    )
    assert "Is this what happened? Row 4: Al (5) beat Bo (9)" in words_of(longer.respond("/", earlier))


def test_the_keeper_sees_each_problem_with_its_cell(site):
    log = site(LOG)
    assert page_of(log.respond("/", [])).select_one("#reading a")["href"] == "/problems"
    assert 'Games!D4 not rated "Bo" is in this game twice.' in words_of(log.respond("/problems", []))


def test_settings_change_the_ratings_as_on_the_command_line(site, cli, tmp_path):
    log = site(LOG)
    reply = log.respond(
        "/settings", [], urlencode({"Method": "classic", "Seasons": "year", "Points for places": "3, 0"})
    )
    assert sorted(reply["settings"]) == ["Method=classic", "Points for places=3, 0", "Seasons=year"]
    assert page_of(reply).select("#league") and page_of(reply).select("#seasons")
    expected = json.loads(cli("rate", tmp_path / "log.csv", "--method", "classic", "--format", "json").stdout)
    assert ratings_in(log, reply["settings"])["Bo"] == next(
        r["rating"] for r in expected["standings"] if r["player"] == "Bo"
    )
    assert ratings_in(log)["Bo"] != ratings_in(log, reply["settings"])["Bo"]
    assert log.respond("/settings", reply["settings"], "Method=&Seasons=")["settings"] == ["Points for places=3, 0"]


def test_a_bad_setting_changes_nothing_and_keeps_what_was_typed(site):
    reply = site(LOG).respond("/settings", ["Method=classic"], urlencode({"Method": "par", "Seasons": MARKUP}))
    page = page_of(reply)
    assert reply["settings"] == ["Method=classic"] and "Nothing was changed" in page.select_one(".notice").text
    assert page.select_one("[name=Seasons]")["value"] == MARKUP and not page.select("img")


def test_a_bad_setting_in_a_pasted_address_can_be_forgotten(site):
    log = site(LOG)
    assert page_of(log.respond("/", ["Method=magic"])).select_one("#refused form")["action"] == "/forget"
    assert page_of(log.respond("/forget", ["Method=magic"], "")).select("#standings")


def test_a_workbooks_own_setting_is_shown_and_can_be_withdrawn(tmp_path, cli):
    cli("convert", ROOT / "examples" / "pod.csv", tmp_path / "log.xlsx", "--method", "classic")
    log = Site([str(tmp_path / "log.xlsx")], is_keeper=True, is_a_sheet=False)
    assert page_of(log.respond("/settings", [])).select_one("[name=Method] [selected]").text == "classic"
    withdrawn = log.respond("/settings", [], "Method=")["settings"]
    assert ratings_in(log, withdrawn) == ratings_in(log, ["Method=par"]) != ratings_in(log)


def test_both_workbooks_hold_the_log(site):
    log = site(LOG)
    assert "twice" in words_of(log.respond("/workbooks", []))
    for name, tab in (("ratings", "Standings"), ("tidy", "Players")):
        reply = log.respond(f"/{name}.xlsx", [])
        cells = {cell for row in load_workbook(io.BytesIO(reply["body"]))[tab].values for cell in row}
        assert reply["filename"] == f"log {name}.xlsx" and "Bo" in cells


def test_a_friend_reaches_nothing_that_a_public_link_hides(site):
    friend, seen, waiting = site(LOG, is_keeper=False), {}, ["/", "/ratings.json", "/history.json"]
    while waiting:
        page = waiting.pop()
        reply = seen[page] = friend.respond(page, [])
        links = page_of(reply).select("a[href^='/']") if reply["type"] == "text/html" else []
        waiting += {link["href"] for link in links} - seen.keys() - set(waiting)
    everything = b"".join(reply["body"] for reply in seen.values()).decode()
    assert len(seen) > 8 and not [
        word for word in ("Secret", "door code", "example.com", "twice") if word in everything
    ]
    assert "Secret Golf" in words_of(friend.respond("/", ["Publish titles=yes"]))
    for page in ("/questions", "/problems", "/settings", "/workbooks", "/ratings.xlsx", "/tidy.xlsx"):
        assert "There is nothing here" in words_of(friend.respond(page, []))


@pytest.mark.parametrize("log, settings", [(GRID, []), (LOG, ["Method=Ring 555 0100"]), ("", [])])
def test_a_friend_is_told_no_reason_why_a_log_is_not_rated(site, log, settings):
    words = words_of(site(log, is_keeper=False).respond("/", settings))
    assert "cannot be shown just now" in words and "555" not in words and "Bo" not in words


def test_a_file_that_cannot_be_read_gets_the_command_lines_message(tmp_path):
    (tmp_path / "log.pdf").write_bytes(b"%PDF-1.4")
    assert '"log.pdf" is not a' in words_of(Site([str(tmp_path / "log.pdf")], True, False).respond("/", []))


def test_only_answers_are_offered_to_another_log_with_the_same_headers(site):
    grid, chosen = site(GRID), ["Method=classic", "Publish titles=yes", "Guests=Someone Else"]
    done = pressed(grid, asked := grid.respond("/", chosen), "Yes, rate my games")
    assert asked["headersKey"] and done["chosen"] == chosen and "Method is classic;" in words_of(done)
    assert "Name columns=Al, Bo" in done["answersToOffer"] and not set(chosen) & set(done["answersToOffer"])


@pytest.mark.parametrize("page", ["/problems", "/workbooks"])
def test_a_long_list_leads_to_the_rest(site, page):
    log = site("1st,2nd" + "|Al,Bo" * 200 + "|Al,Al" * 120)
    links = page_of(log.respond(f"{page}?page=2", [])).select(".pager a")
    assert [link["href"] for link in links] == [f"{page}?page=1", f"{page}?page=3"]
