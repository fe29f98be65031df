"""The scoreboard in Chromium, served by the real function."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.logs import AWKWARD_NAMES, ROOT, random_log, rows_of
from tests.running import call, link_of, needs

LONG_NAME = "W" * 100


@pytest.fixture(scope="module")
def browser():
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server"]
    program = needs("chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=flags) as browser:
        yield browser


@pytest.fixture(params=[(340, "light"), (1280, "dark")], ids=["phone", "desktop"])
def page(browser, request):
    width, scheme = request.param
    with browser.new_context(viewport={"width": width, "height": 800}, color_scheme=scheme) as context:
        page, trouble = context.new_page(), []
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("dialog", trouble.append)
        page.on("request", lambda each: each.url.startswith(("http://127.0.0.1", "data:")) or trouble.append(each.url))
        yield page
        assert trouble == []


def published(deployed, log):
    sheet = deployed.create({"Games": log, "Settings": [["Publish", "TRUE"]]})
    call(deployed.function_url, sheet)
    return link_of(sheet)


@pytest.fixture
def link(deployed):
    awkward = [["", *(f"'{name}" for name in AWKWARD_NAMES)], ["", LONG_NAME, "Zoë"]]
    return published(deployed, random_log(250, players=15, decks=40) + awkward)


def check_fits(page):
    assert page.locator("script").count() == 0
    page.evaluate("document.querySelectorAll('details').forEach(item => item.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


def test_a_real_sized_log(page, link):
    page.goto(link)
    for section in ("standings", "chart", "latest", "forecast", "decks", "seasons", "share"):
        expect(page.locator(f"#{section}")).to_be_visible()
    assert "after 252 games" in page.get_attribute("meta[property='og:description']", "content")
    picture = page.request.get(page.get_attribute("meta[property='og:image']", "content"))
    assert picture.body().startswith(b"\x89PNG")
    is_dark = page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(16, 21, 28)"
    assert is_dark == (page.viewport_size["width"] > 1000)
    check_fits(page)

    page.get_by_role("link", name="2025", exact=True).click()
    expect(page.locator("header")).to_contain_text("to 2025-12-31")
    assert page.locator("#forecast").count() == 0
    page.fill("input[name=end]", "2024-12-31")
    page.fill("input[name=start]", "")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("#standings")).to_contain_text("No games in this period")

    page.get_by_role("link", name="Tonight").click()
    for name in ("Player001x", "Player002x", "Someone new"):
        page.get_by_label(name).check()
    page.get_by_role("button").click()
    expect(page.locator("#chances tr")).to_have_count(3)
    check_fits(page)
    page.locator("#chances").get_by_role("link", name="Player001x").click()
    expect(page.locator("#games .game").first).to_contain_text("32 × (")
    check_fits(page)
    page.get_by_role("link", name="Older").click()
    expect(page.get_by_role("link", name="Newer")).to_be_visible()
    page.get_by_role("link", name="How it works").click()
    expect(page.locator("main")).to_contain_text("K factor 32")
    check_fits(page)


def test_awkward_names_are_text_and_their_pages_open(page, link):
    for name in [*AWKWARD_NAMES, LONG_NAME]:
        page.goto(link)
        page.locator("#standings").get_by_role("link", name=name, exact=True).click()
        expect(page.locator("#record h2")).to_have_text(name)
        assert page.title().startswith(name)
        check_fits(page)


@pytest.mark.parametrize(
    ("log", "shown"), [("Date,1st,2nd", "No games yet"), (ROOT / "examples" / "quiz.csv", "United States")]
)
def test_an_empty_log_and_a_quiz(page, deployed, log, shown):
    link = published(deployed, rows_of(log))
    for route in ("embed", "how-it-works", ""):
        assert page.goto(link + route).ok
        check_fits(page)
    expect(page.locator("main")).to_contain_text(shown)


def test_the_offered_snippets_work_on_another_origin(page, link):
    page.goto(link)
    _, frame, badge = page.locator("#share code").all_text_contents()
    html = f'<link rel="icon" href="data:,">{frame.replace("top=10", "top=3").replace("auto", "dark")}{badge}'

    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(html.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{site.server_port}/")
        site.shutdown()
    expect(page.frame_locator("iframe").locator("td.rating")).to_have_count(3)
    assert page.frames[1].evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(25, 33, 43)"
    check_fits(page.frames[1])
    assert page.evaluate("document.querySelector('img').naturalWidth") > 50
    assert page.evaluate("url => fetch(url).then(reply => reply.json())", link + "ratings.json")["games"] == 252
