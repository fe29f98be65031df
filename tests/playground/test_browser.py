"""The playground in Chromium, with the real Code.js and the real function behind it."""

import re

import pytest
from playwright.sync_api import expect

from tests.logs import save

PATIENCE_MS = 60_000  # so that a busy computer fails no test
MARKUP = "<img src=x onerror=alert(1)>"


class SheetUser:
    def __init__(self, page):
        self.page = page

    def cell(self, name):
        return self.page.locator(f"[data-cell={name}]")

    def open_tab(self, title):
        button = self.page.locator("nav").get_by_role("button", name=title, exact=True)
        button.click()
        expect(button).to_have_attribute("aria-current", "true", timeout=PATIENCE_MS)

    def row_with(self, text):
        return self.page.locator("[role=row]").filter(has=self.page.get_by_text(text, exact=True))

    def choose(self, item):
        self.page.locator("header").get_by_role("button", name="Podrank").click()
        self.page.locator("#menu").get_by_role("button", name=item, exact=True).click()

    def press(self, label):
        self.page.get_by_role("dialog").get_by_role("button", name=label).click()

    def follow(self, link):
        with self.page.context.expect_page() as opened:
            link.click()
        return opened.value


def sees(where, text):
    expect(where).to_contain_text(text, timeout=PATIENCE_MS)


@pytest.fixture
def visit(start, browser):
    trouble = []

    def visited(log=None):
        page = context.new_page()
        page.goto(start(log)[0])
        return SheetUser(page)

    with browser.new_context(viewport={"width": 800, "height": 600}) as context:
        context.on("weberror", lambda error: trouble.append(error.error))
        context.on("console", lambda message: "Failed to load resource" in message.text or trouble.append(message.text))
        context.on("dialog", trouble.append)
        context.on("request", lambda each: each.url.startswith("http://127.0.0.1:") or trouble.append(each.url))
        yield visited
    assert trouble == []


def test_type_a_game_and_see_standings_change_then_publish_them(visit):
    user = visit()
    user.open_tab("Standings")
    sees(user.cell("A1"), "90 games rated")
    sees(user.row_with("Ada"), "1612.5")

    user.open_tab("Games")
    day = user.cell("A92").inner_text()
    user.cell("A93").click()
    for text in (day, MARKUP, "Ada"):
        user.page.keyboard.type(text)
        user.page.keyboard.press("Tab")
    user.open_tab("Standings")
    sees(user.cell("A1"), "91 games rated")
    sees(user.row_with("Ada"), "1591.")  # 32 times the 66% that she was expected to win is 21 points
    expect(user.row_with(MARKUP)).to_be_visible()

    user.open_tab("Settings")
    user.row_with("Publish").get_by_role("checkbox").click()
    user.open_tab("Standings")
    scoreboard = user.follow(user.cell("C3").get_by_role("link"))
    sees(scoreboard.locator("body"), MARKUP)


@pytest.mark.slow
def test_a_game_from_the_phone_link_lands_in_the_grid(visit, tmp_path):
    user = visit(save(tmp_path / "games.csv", "Date,1st,2nd|2026-01-09,Ada,Bo"))
    user.choose("Phone link...")
    phone = user.follow(user.page.frame_locator("iframe").get_by_role("link", name="Open it"))
    for label in ("Bo", "Ada", "Save game"):
        phone.get_by_role("button", name=label, exact=True).first.click()
    sees(phone.locator("body"), "Saved")
    phone.close()

    user.press("Close")
    user.open_tab("Entered games")
    expect(user.row_with("Bo")).to_have_count(1)
    user.open_tab("Standings")
    sees(user.cell("A1"), "2 games rated")
    sees(user.follow(user.page.get_by_role("link", name="Invite")).locator("body"), "Apps Script")


@pytest.mark.slow
def test_a_question_is_answered_in_reading_and_the_menu_asks_its_own(visit, tmp_path):
    log = save(tmp_path / "games.csv", "Red,Blue,Green|Ada,Bo,Cleo|Ada,Cleo,Bo|Ada,Bo,Dev")
    original = log.read_bytes()
    user = visit(log)
    user.press("OK")
    user.open_tab("Reading")
    sees(user.cell("A1"), "has a question")
    user.row_with("Yes, rate my games").get_by_role("checkbox").click()
    sees(user.cell("A1"), "How your log was read")
    user.open_tab("Standings")
    sees(user.cell("B5"), "Ada")
    assert log.read_bytes() == original

    user.open_tab("Settings")
    user.row_with("Method").get_by_role("combobox").select_option("classic")
    user.open_tab("Standings")
    sees(user.cell("A2"), "Method: classic")

    user.choose("Set up tabs")
    sees(user.page.get_by_role("dialog"), "more than one game")
    user.press("Yes")
    sees(user.page.get_by_role("dialog"), "decks")
    user.press("No")
    sees(user.page.locator("#toast"), "1 column at the right")

    user.choose("Connect...")
    user.page.get_by_role("dialog").get_by_role("textbox").fill("not a link")
    user.press("OK")
    sees(user.page.get_by_role("dialog"), "not a whole invite link")


def test_a_whole_interview_in_reading_ends_in_the_right_standings(visit, tmp_path):
    user = visit(save(tmp_path / "log.csv", "Date,Al,Bo,Kitty|2026-01-05,2,1,30|2026-01-06,2,1,40"))
    user.press("OK")
    user.page.set_viewport_size({"width": 800, "height": 1400})
    user.open_tab("Reading")

    def cell_with(start):
        return user.page.locator("[data-cell^=B]").filter(has_text=re.compile(f"^{start}")).first

    for question, answers in (
        ("Is this what happened", ["No, ask me"]),
        ("Which of these looks", ["Each player has a column"]),
        ("Which columns are people", ["Kitty", "Done:"]),
        ("What is written in", ["Points or money"]),
        ("Is this what happened", ["Yes, rate"]),
        ("Read ", []),
    ):
        expect(cell_with(question)).to_be_visible(timeout=PATIENCE_MS)
        for answer in answers:
            user.cell("A" + cell_with(answer).get_attribute("data-cell")[1:]).get_by_role("checkbox").click()
    user.open_tab("Standings")
    sees(user.cell("A1"), "2 games rated")
    sees(user.cell("B5"), "Al"), sees(user.cell("B6"), "Bo")
