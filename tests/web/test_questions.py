"""The interview on the page of `podrank serve`, in Chromium at a phone's width."""

import subprocess
import sys
from contextlib import ExitStack

import pytest
import requests
from playwright.sync_api import expect

from tests.logs import ROOT, save
from tests.running import clean_environment

MARKUP = "<b Cy"
LOG = f"Ilta,Eka,Toka,Eka p,Toka p,Notes|1,Al,Bo,7,3,door code 4471|1,Bo,{MARKUP},9,2,|2,Al,{MARKUP},8,1,"


@pytest.fixture
def serve(tmp_path):
    def served(log, *options):
        words = ["serve", save(tmp_path / "log.csv", log), "--port", "0", *options]
        command = [sys.executable, "-c", "from podrank.cli.main import podrank; podrank()", *words]
        process = subprocess.Popen(command, cwd=ROOT, env=clean_environment(), stdout=subprocess.PIPE, text=True)
        stack.enter_context(process)
        stack.callback(process.terminate)
        return next(word for word in process.stdout.readline().split() if word.startswith("http://127.0.0.1"))

    with ExitStack() as stack:
        yield served


def test_a_whole_interview_ends_in_the_right_standings(serve, browser, cli, tmp_path):
    answers = tmp_path / "answers.csv"
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        page = context.new_page()

        def press(name):
            assert page.evaluate("document.documentElement.scrollWidth") <= 360 and "door" not in page.content()
            with page.expect_navigation():
                page.get_by_role("button", name=name).click()

        page.goto(serve(LOG, "--settings", answers))
        press("No, ask me step by step"), press("Each row is a game")
        page.get_by_role("checkbox", name="Toka Bo").check()
        press("Next"), press("No, everyone is listed")
        for box in page.get_by_role("checkbox").all():
            box.uncheck()
        expect(page.get_by_role("button", name="Next")).to_be_hidden()
        expect(page.get_by_role("button", name="None of these The order of the names says who won")).to_be_visible()
        for header in ("Eka p", "Toka p"):
            page.locator(".top").get_by_text(header).click()
        expect(page.locator("#preview")).to_contain_text(f"Row 4: Al (8) beat {MARKUP} (1)")
        press("Next"), press("the lowest wins"), press("Yes, rate my games")
        assert page.locator("#standings .who").all_inner_texts() == [MARKUP, "Bo", "Al"]
        page.get_by_role("link", name="How your log was read").click()
        expect(page.locator("#latest")).to_contain_text(f"Row 4: {MARKUP} beat Al")
        expect(page.locator("pre")).to_have_text(f"Your answers are kept in {answers}.")
    assert MARKUP in cli("rate", tmp_path / "log.csv", "--settings", answers, "--format", "csv").stdout.splitlines()[1]


def test_no_other_site_can_answer_or_read_the_questions(serve):
    url = serve(LOG)
    assert requests.post(url + "questions", data={"settings": "Method=classic"}, timeout=30).status_code == 403
    page = requests.get(url, headers={"Origin": "http://localhost:9"}, timeout=30)
    assert page.url == url + "questions" and "Access-Control-Allow-Origin" not in page.headers
    assert requests.get(url + "ratings.json", timeout=30).json()["error"]["code"] == "question"
