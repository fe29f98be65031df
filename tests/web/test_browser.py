"""The scoreboard in Chromium, below a public link from the real function, and from a file under `podrank serve`."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from operator import itemgetter

import pytest
from playwright.sync_api import expect

from tests.logs import AWKWARD_NAMES, ROOT, random_log, rows_of, save
from tests.running import call, clean_environment, link_of

LONG_NAME, RIGHT_TO_LEFT = "W" * 100, "דנה כהן"
LONG_NAMES = ["Maximiliane Featherstonehaugh", "Bartholomew-Christopher de la Torre", LONG_NAME, RIGHT_TO_LEFT]
CLIPBOARD = ["clipboard-read", "clipboard-write"]


@pytest.fixture(params=[(320, "light"), pytest.param((1280, "dark"), marks=pytest.mark.slow)], ids=["phone", "desktop"])
def page(browser, request):
    width, scheme = request.param
    size = {"width": width, "height": 800}
    with browser.new_context(viewport=size, color_scheme=scheme, permissions=CLIPBOARD) as context:
        page, trouble = context.new_page(), []
        page.on("console", lambda message: "status of 404" in message.text or trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("dialog", trouble.append)
        page.on("request", lambda each: each.url.startswith(("http://127.0.0.1", "data:")) or trouble.append(each.url))
        yield page
        assert trouble == []


def published(deployed, log):
    sheet = deployed.create({"Games": log, "Settings": [["Publish", "TRUE"]]})
    call(deployed.function_url, sheet)
    return link_of(sheet)


def club_log(as_text):
    """40 players. Those with awkward names have played enough to be ranked, and the last row is skipped."""
    tables = [[as_text(name) for name in names] for names in (AWKWARD_NAMES, LONG_NAMES)]
    nights = [["2026-12-30", *table[turn % 4 :], *table[: turn % 4]] for turn in range(5) for table in tables]
    return [*random_log(250, players=32, decks=40), *nights, ["2026-12-30", "Zoë", "Zoë"]]


@pytest.fixture(scope="module")
def public_link(_deployment):
    return published(_deployment, club_log(lambda name: f"'{name}"))


@pytest.fixture(scope="module")
def local_link(tmp_path_factory):
    log = save(tmp_path_factory.mktemp("served") / "club.csv", club_log(str))
    command = [sys.executable, "-c", "from podrank.cli.main import podrank; podrank()", "serve", log, "--port", "0"]
    with subprocess.Popen(command, env=clean_environment(), stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(word for word in server.stdout.readline().split() if word.startswith("http://127.0.0.1"))
        finally:
            server.terminate()


@pytest.fixture(params=["public_link", pytest.param("local_link", marks=pytest.mark.slow)])
def link(request):
    return request.getfixturevalue(request.param)


# A word of more than 30 letters fits no line of a phone.
_BROKEN_WORDS = """() => [...document.querySelectorAll('.who')].flatMap(name => {
    const text = document.createTreeWalker(name, NodeFilter.SHOW_TEXT).nextNode(), range = new Range();
    return [...text.data.matchAll(/\\b[A-Za-z]{2,30}\\b/g)].filter(word => {
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return new Set([...range.getClientRects()].map(box => box.top)).size > 1;
    }).map(word => word[0]);
})"""


def check_fits(page):
    page.evaluate("document.querySelectorAll('details').forEach(item => item.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
    assert page.evaluate(_BROKEN_WORDS) == []


def test_a_members_walk(page, link):
    page.goto(link)
    for section in ("standings", "trend", "latest", "forecast", "decks", "seasons", "share", "skipped"):
        expect(page.locator(f"#{section}")).to_be_visible()
    expect(page.locator("header")).to_contain_text("260 games · 40 players")
    assert "after 260 games" in page.get_attribute("meta[property='og:description']", "content")
    picture = page.request.get(page.get_attribute("meta[property='og:image']", "content"))
    assert picture.body().startswith(b"\x89PNG")
    is_dark = page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(16, 21, 28)"
    assert is_dark == (page.viewport_size["width"] > 1000)
    assert page.locator("#selection").bounding_box()["y"] < 200
    page.get_by_role("button", name="Copy", exact=True).first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == link
    check_fits(page)

    page.fill("input[name=end]", "2024-12-31")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("#standings")).to_contain_text("No games in this selection")
    page.locator("#selection summary").click()
    page.get_by_role("link", name="2026", exact=True).click()
    expect(page.locator("#forecast")).to_be_visible()

    page.get_by_role("link", name="Win chances").click()
    check_fits(page)
    page.get_by_label("Player001x").check()
    expect(page.get_by_role("button", name="Pick at least two players")).to_be_disabled()
    page.get_by_label("Player002x").check()
    page.get_by_label("Newcomers").select_option("2")
    page.get_by_role("button", name="Show win chances for 4").click()
    expect(page.locator("#chances tr")).to_have_count(4)
    check_fits(page)
    for index, team in enumerate("ABAB"):
        page.locator("#teams select").nth(index).select_option(team)
    page.locator("#teams button").click()
    expect(page.locator("#chances")).to_contain_text("Player001x + Newcomer 1")

    page.locator("#chances").get_by_role("link", name="Player001x").click()
    expect(page.locator("#selection summary")).to_have_text("Showing 2026")
    expect(page.locator("#games .sum").first).to_be_hidden()
    page.locator("#games summary").first.click()
    expect(page.locator("#games .sum").first).to_be_visible()
    check_fits(page)
    page.get_by_role("link", name="How it works").click()
    expect(page.locator("main")).to_contain_text("K factor 32")
    check_fits(page)
    page.goto(link + "player?name=Nobody")
    page.get_by_role("link", name="Back to the scoreboard").click()
    page.get_by_role("link", name="more results").click()
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".pager")).to_contain_text("Page 2 of 6")


def test_the_latest_night_leads_and_is_copied_for_the_chat(page, public_link):
    page.goto(public_link)
    assert page.locator("#night").bounding_box()["y"] < page.locator("#standings").bounding_box()["y"]
    page.get_by_role("button", name="Copy for the chat").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    text = page.evaluate("navigator.clipboard.readText()")
    assert text.startswith("30 Dec 2026 · Friday pod: 10 games\n")
    page.goto(text.splitlines()[-1])
    expect(page.locator("#games .game")).to_have_count(10)
    assert page.locator("#chat").text_content() == text
    check_fits(page)
    page.locator("a[rel=prev]").click()
    expect(page.locator("a[rel=next]")).to_have_text("30 Dec 2026 →")
    page.get_by_role("link", name="Nights").click()
    check_fits(page)


def test_reading_needs_no_script(browser, link):
    with browser.new_context(viewport={"width": 320, "height": 800}, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(link)
        boxes = sorted(
            (label.bounding_box() for label in page.locator(".curve label:visible").all()), key=itemgetter("y")
        )
        assert len(boxes) == 5 and all(lower["y"] - upper["y"] > 16 for upper, lower in pairwise(boxes))
        ninth = page.locator(".chart .chips label").nth(9)
        ninth.click()
        expect(page.locator(".curve label:visible")).to_have_text([ninth.text_content()])
        page.get_by_role("link", name="Win chances").click()
        page.get_by_role("button", name="Show win chances").click()
        expect(page.get_by_role("alert")).to_contain_text("Pick at least two players")


@pytest.mark.slow
def test_awkward_names_are_text_and_their_pages_open(page, public_link):
    for name in [*AWKWARD_NAMES, *LONG_NAMES]:
        page.goto(public_link + "standings")
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.locator("#record h2")).to_have_text(name)
        assert page.title().startswith(name)
        check_fits(page)


def test_right_to_left_names_keep_a_lines_order(page, deployed):
    page.goto(published(deployed, rows_of("1st,2nd,3rd|אב,גד,הו")))
    lefts = [name.bounding_box()["x"] for name in page.locator("#latest .result .who").all()]
    assert len(lefts) == 3 and lefts == sorted(lefts)


@pytest.mark.slow
def test_a_badge_holds_all_of_a_long_name(page, public_link):
    for name in LONG_NAMES:
        page.goto(f"{public_link}badge.svg?name={name}")
        text, badge = page.locator("text").last, page.locator("svg").bounding_box()
        box = text.bounding_box()
        assert name in text.text_content() and box["x"] + box["width"] <= badge["x"] + badge["width"]


@pytest.mark.parametrize(
    ("log", "shown"), [("Date,1st,2nd", "No games yet"), (ROOT / "examples" / "quiz.csv", "United States")]
)
@pytest.mark.slow
def test_an_empty_log_and_a_quiz(page, deployed, log, shown):
    link = published(deployed, rows_of(log))
    for route in ("embed", "how-it-works", "standings", "trend", ""):
        assert page.goto(link + route).ok
        check_fits(page)
    expect(page.locator("main")).to_contain_text(shown)


@contextmanager
def another_site(html):
    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f'<link rel="icon" href="data:,">{html}'.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}/"
        site.shutdown()


def test_the_offered_snippets_work_on_another_origin(page, link):
    page.goto(link)
    _, frame, badge = page.locator("#share code").all_text_contents()
    with another_site(frame.replace("auto", "dark") + badge) as address:
        page.goto(address)
    expect(page.frame_locator("iframe").locator("td.rating")).to_have_count(10)
    embed = page.frames[1]
    assert embed.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(25, 33, 43)"
    assert embed.evaluate("document.documentElement.scrollHeight <= innerHeight")
    check_fits(embed)
    assert page.evaluate("document.querySelector('img').naturalWidth") > 50
    assert page.evaluate("url => fetch(url).then(reply => reply.json())", link + "ratings.json")["games"] == 260


def test_an_ended_link_shows_a_message_in_the_frame_and_the_badge(page, deployed):
    ended = f"{deployed.function_url}/p/ended/"
    with another_site(f'<iframe src="{ended}embed"></iframe><img src="{ended}badge.svg">') as address:
        page.goto(address)
    expect(page.frame_locator("iframe").locator("main")).to_contain_text("The link may have ended")
    assert page.evaluate("document.querySelector('img').naturalWidth") > 50


@pytest.mark.parametrize(("theme", "colour"), [("dark", "rgb(25, 33, 43)"), ("light", "rgb(255, 255, 255)")])
def test_an_error_in_the_iframe_keeps_its_theme_and_the_height_of_one_player(browser, public_link, theme, colour):
    other = "light" if theme == "dark" else "dark"
    with browser.new_context(viewport={"width": 320, "height": 110 + 28}, color_scheme=other) as context:
        page = context.new_page()
        for address in (f"{public_link[:-2]}_/embed?top=1", f"{public_link}embed?season={'w' * 80}"):
            assert page.goto(f"{address}&theme={theme}").status in (400, 404)
            assert page.evaluate("getComputedStyle(document.body).backgroundColor") == colour
            size = page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]")
            assert size == [320, 138]
