"""The built page in Chromium at a phone's size, below a path, with a stand-in for Google's export."""

import json
from contextlib import ExitStack
from hashlib import sha256
from threading import Event
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from podrank.model import limits
from tests.logs import ROOT, save
from tests.page.serving import BELOW, BUILT, EXPORT_HOSTS, PHONE, Export, StaticHost, flags_for, listening
from tests.running import needs

pytestmark = pytest.mark.page
MILLISECONDS_TO_START = 60_000
SHEET = "a-made-up_sheet-0123456789abcdef"
MARKUP = "<b Cy"
ASKED = f"Ilta,Eka,Toka,Eka p,Toka p|1,Al,Bo,7,3|1,Bo,{MARKUP},9,2|2,Al,{MARKUP},8,1"
LOWEST_WINS = ["Layout=a row per game", "Name columns=Eka, Toka", "Always playing=none", "Result columns=Eka p, Toka p"]
LOWEST_WINS += ["Results are=fewest", "Answers confirmed=yes"]


@pytest.fixture(scope="module")
def world():
    assert (BUILT / "index.html").exists(), "Run `make page` first."
    host, export = StaticHost(), Export()
    with (
        listening(host) as port,
        listening(export, ssl_context="adhoc") as export_port,
        sync_playwright() as playwright,
    ):
        options = {"executable_path": needs("chromium"), "args": flags_for(export_port)}
        with playwright.chromium.launch(**options) as browser:
            expect.set_options(timeout=MILLISECONDS_TO_START)
            yield browser, f"http://127.0.0.1:{port}{BELOW}", host, export


@pytest.fixture
def host(world):
    world[2].sent, world[2].missing, world[2].held = [], set(), {}
    return world[2]


@pytest.fixture
def export(world):
    world[3].tabs, world[3].requests, world[3].held = {}, [], None
    return world[3]


@pytest.fixture
def phone(world, host, export):
    """Opens an address in a new profile. Afterwards, no request may have gone elsewhere or carried anything."""
    browser, home, requests, errors = *world[:2], [], []

    def opened(address="", script=""):
        context = stack.enter_context(browser.new_context(**PHONE))
        context.set_default_timeout(MILLISECONDS_TO_START)
        context.on("request", requests.append)
        context.on("weberror", errors.append)
        context.add_init_script(script)
        page = context.new_page()
        page.goto(address if address.startswith("http") else home + address)
        return page

    with ExitStack() as stack:
        yield opened
    assert not [error.error for error in errors]
    for request in (request for request in requests if not request.url.startswith("blob:")):
        is_ours = request.url.startswith(home) and not urlsplit(request.url).query
        assert request.method == "GET" and (is_ours or urlsplit(request.url).hostname in EXPORT_HOSTS), request.url


@pytest.fixture
def command_line(cli):
    def ratings(log, *settings):
        words = [word for line in settings for word in ("--set", line)]
        found = json.loads(cli("rate", log, *words, "--format", "json").stdout)["standings"]
        return [(row["player"], f"{row['rating']:.1f}") for row in found]

    return ratings


def standings(page):
    expect(page.locator("#standings")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    names, ratings = (page.locator(f"#standings {part}").all_inner_texts() for part in (".who", ".rating"))
    return list(zip(names, ratings, strict=True))


def press(page, *names):
    """Each time, waits for the next page."""
    for name in names:
        old = page.query_selector("#shown main")
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()
        if old:
            old.wait_for_element_state("hidden")


def answer_that_the_lowest_wins(page):
    expect(page.locator("#question")).to_be_visible()
    press(page, "No, ask me step by step", "Each row is a game")
    page.get_by_role("checkbox", name="Toka Bo").check()
    press(page, "Next", "No, everyone is listed")
    for header in ("Eka p", "Toka p"):
        page.get_by_role("checkbox", name=header).check()
    expect(page.locator("#preview")).to_contain_text(f"Row 4: Al (8) beat {MARKUP} (1)")
    press(page, "Next", "the highest wins")
    page.go_back()
    expect(page.locator("#question h2")).to_contain_text("What is written")
    press(page, "the lowest wins", "Yes, rate my games")


def test_a_file_that_needs_the_interview(phone, command_line, export, host, tmp_path):
    page, log = phone(), save(tmp_path / "log.csv", ASKED)
    home = page.url
    page.set_input_files("#files", log)
    answer_that_the_lowest_wins(page)
    assert standings(page) == command_line(log, *LOWEST_WINS)

    press(page, MARKUP)
    expect(page.locator(".figures").first).to_be_visible()
    host.sent.clear()
    page.reload()
    expect(page.locator(".figures").first).to_be_visible()
    assert not [name for name, _ in host.sent if name in ("pyodide.asm.wasm", "python_stdlib.zip", "first.zip")]
    assert page.url == home and page.title() == "Podrank" and not export.requests
    page.go_back()
    assert standings(page) == command_line(log, *LOWEST_WINS)

    press(page, "Open another log")
    page.set_input_files("#files", save(log, ASKED + "|2,Bo,Al,1,4"))
    expect(page.locator("#question")).to_contain_text("Row 5: Bo (1) beat Al (4)")
    press(page, "Yes, rate my games")
    assert standings(page) == command_line(log, *LOWEST_WINS)

    press(page, "Open another log", "Remove it")
    expect(page.locator("#latest-log")).to_be_hidden()
    page.go_back()
    expect(page.locator("#trouble")).to_contain_text("no longer in this browser")
    page.set_input_files("#files", log)
    expect(page.locator("#question")).to_contain_text("Is this what happened?")
    expect(page.locator("#question")).not_to_contain_text("Row 5: Bo (1) beat Al (4)")


def test_a_dropped_export_of_bg_stats_and_its_tidy_workbook(phone, command_line, tmp_path):
    def play(day, *scores):
        seats = [{"playerRefId": n, "score": text, "winner": n == day} for n, text in enumerate(scores, 1)]
        return {"gameRefId": 1, "playDate": f"2026-01-0{day} 20:00:00", "playerScores": seats}

    text = json.dumps(
        {
            "games": [{"id": 1, "name": "Made-up Harbours", "highestWins": True}],
            "players": [{"id": n, "name": name} for n, name in enumerate(["Al & Co", "Bo", "Cy"], 1)],
            "plays": [play(1, "40+12", "30", "41"), play(2, "8", "20-3", "9"), play(3, "1", "2", "3")],
        }
    )
    (log := tmp_path / "BGStatsExport.json").write_text(text)
    page = phone()
    dropped = "text => { const data = new DataTransfer(); data.items.add(new File([text], 'x.json')); return data }"
    page.dispatch_event("body", "drop", {"dataTransfer": page.evaluate_handle(dropped, text)})
    assert standings(page) == command_line(log) and len(standings(page)) == 3

    press(page, "Download")
    for name in ("the ratings", "the tidy log"):
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
    assert command_line(tmp_path / "x tidy.xlsx") == command_line(log) and (tmp_path / "x ratings.xlsx").exists()
    page.set_input_files("#files", tmp_path / "x ratings.xlsx")
    expect(page.locator("#refused")).to_contain_text("There are no games in it")
    press(page, "Open another log")
    expect(page.locator("#reopen")).to_contain_text("x.json")
    page.set_input_files("#files", tmp_path / "x tidy.xlsx")
    assert standings(page) == command_line(log)


def test_a_sheets_link_gives_an_address_that_follows_the_sheet(phone, command_line, export, tmp_path):
    log = save(tmp_path / "log.csv", ASKED)
    export.tabs[SHEET] = {"0": "Another,Tab", "77": log.read_text()}
    page = phone()
    page.get_by_label("The link").fill(f"https://docs.google.com/spreadsheets/d/{SHEET}/edit?gid=77#gid=77")
    press(page, "Rate this Sheet")
    answer_that_the_lowest_wins(page)
    assert standings(page) == command_line(log, *LOWEST_WINS)
    page.reload()
    expect(page.locator("#share .notice")).to_contain_text("whoever has it can open the whole spreadsheet")

    export.tabs[SHEET]["77"] = save(log, ASKED + "|2,Bo,Al,1,4|2,Bo,Bo,1,4").read_text()
    friend = phone(page.inner_text("#link"))
    assert standings(friend) == command_line(log, *LOWEST_WINS)
    assert not friend.locator("[data-page='/questions'], [data-page='/problems'], #link").count()
    friend.locator("#standings").get_by_role("link", name="Bo").click()
    expect(friend.locator(".figures").first).to_be_visible()
    friend.reload()
    expect(friend.locator("#shown h2").first).to_have_text("Bo")
    for fragment, words in (
        ({"page": "/questions"}, "cannot be shown"),
        ({"set": LOWEST_WINS, "page": "/problems"}, "Standings"),
    ):
        friend.goto(f"{friend.url.partition('#')[0]}#{urlencode({'sheet': SHEET, 'gid': 77, **fragment}, doseq=True)}")
        expect(friend.locator("#shown")).to_contain_text(words)


def test_the_made_up_log_has_the_whole_scoreboard(phone, command_line):
    page, log = phone(), ROOT / "examples" / "pod.csv"
    press(page, "Try a made-up log")
    assert standings(page) == command_line(log)
    expect(page.locator("#forecast table")).to_be_visible()
    press(page, "Settings")
    page.locator("[name=Method]").select_option("classic")
    page.locator("[name=Seasons]").fill("year")
    press(page, "Rate with these")
    assert standings(page) == command_line(log, "Method=classic")
    page.go_back()
    expect(page.locator("[name=Method]")).to_have_value("classic")
    press(page, "Back to the scoreboard")
    page.locator("#selection summary").click()
    page.locator("#selection select[name=season]").select_option("2025")
    press(page, "Show")
    expect(page.locator("#selection summary")).to_contain_text("2025")
    press(page, "The whole night", "Win chances")
    for name in ("Cleo", "Dev"):
        page.get_by_role("checkbox", name=name).check()
    press(page, "Show win chances for 2")
    expect(page.locator("#shown")).to_contain_text("Rounded to add up to 100")
    press(page, "Open another log", "Try a made-up log")
    assert standings(page) == command_line(log, "Method=classic")
    expect(page.locator("#chosen")).to_contain_text("Method is classic")


def test_a_quiz_finds_its_countries(phone, command_line):
    page = phone()
    page.set_input_files("#files", ROOT / "examples" / "quiz.csv")
    assert standings(page)[:3] == command_line(ROOT / "examples" / "quiz.csv")[:3]
    expect(page.locator("#countries")).to_be_visible()


def test_each_link_or_file_that_cannot_be_read_gets_its_next_step(phone, export, tmp_path):
    export.tabs[SHEET] = {"0": "1st,2nd"}
    page, link = phone(), "https://docs.google.com/spreadsheets/d/"
    for typed, words in (
        (f"{link}{SHEET}-restricted/edit", "reaching Google. Put that right, and try again. Or download it"),
        (f"{link}{SHEET}/edit#gid=5", "no such Sheet or tab"),
        (f"{link}e/2PACX-{SHEET}/pubhtml", "not a Sheet’s own link"),
        (f"{page.url}#sheet=../../{SHEET}", "cut short or mistyped"),
    ):
        page.get_by_label("The link").fill(typed)
        press(page, "Rate this Sheet")
        expect(page.locator("#trouble")).to_contain_text(words)
    (huge := tmp_path / "huge.csv").write_bytes(b"a" * (limits.FILE_BYTES + 1))
    page.set_input_files("#files", huge)
    expect(page.locator("#trouble")).to_contain_text("huge.csv is past the limit of 50 MB")


@pytest.mark.parametrize(
    "missing, script, words",
    [
        ("pyodide.asm.wasm", "", "did not arrive"),
        ("worker.js", "", "did not arrive"),
        ("main.js", "", "has not started"),
        ("", "delete window.WebAssembly", "cannot run Podrank"),
    ],
)
def test_a_page_that_cannot_start_says_what_to_do(phone, host, missing, script, words):
    host.missing = {missing}
    expect(phone(script=script).locator("#trouble:visible, #unable:visible")).to_contain_text(words)


def test_the_standings_need_none_of_the_later_packages(phone, host):
    host.missing = {"later.zip"}
    page = phone()
    press(page, "Try a made-up log")
    assert standings(page)
    expect(page.locator("#forecast")).to_contain_text("did not arrive")
    host.missing = set()
    press(page, "Scoreboard")
    expect(page.locator("#forecast table")).to_be_visible()


def test_the_policy_holds_in_pythons_worker_too(phone, host):
    page = phone()
    press(page, "Try a made-up log")
    assert standings(page)
    host.sent.clear()
    elsewhere = page.url.replace("127.0.0.1", "localhost") + "leak"
    attempt = "url => fetch(url, {mode: 'no-cors'}).then(() => 'sent', () => 'refused')"
    assert [place.evaluate(attempt, elsewhere) for place in (page, *page.workers)] == ["refused", "refused"]
    assert not [name for name, _ in host.sent if "leak" in name]


def test_an_address_and_a_store_of_the_first_release_still_open(phone, export):
    export.tabs[SHEET] = {"7": "Date,Al,Bo\n2026-01-05,1,2"}
    page = phone(f"#sheet={SHEET}&gid=7&set=Cells+hold%3Dplaces&set=Start+rating%3D1000&page=%2Fplayer%3Fname%3DAl")
    expect(page.locator(".figures").first).to_contain_text("1016.0")
    answers = ["Layout=a column per player", "Name columns=Al, Bo", "Results are=places", "Answers confirmed=no"]
    put = """([key, answers, text]) => new Promise((resolve) => {
      const opening = indexedDB.open('podrank');
      opening.onupgradeneeded = () => opening.result.createObjectStore('podrank');
      opening.onsuccess = () => {
        const store = opening.result.transaction('podrank', 'readwrite').objectStore('podrank');
        store.put({id: 'kept', files: [{name: 'old.csv', data: new TextEncoder().encode(text).buffer}]}, 'latest log');
        store.put(['Start rating=700'], 'settings of old.csv');
        store.put(answers, key).onsuccess = resolve;
      };
    })"""
    page.evaluate(put, [sha256(b"date\nal\nbo").hexdigest(), answers, "Date,Al,Bo\n2026-01-05,3,7"])
    press(page, "Scoreboard", "Rate your own games", "Open the copy of old.csv")
    expect(page.locator("#question")).to_contain_text("Row 2: Al (3) beat Bo (7)")
    press(page, "Yes, rate my games")
    assert standings(page) == [("Al", "716.0"), ("Bo", "684.0")]


def test_what_an_earlier_log_was_waiting_for_leaves_the_next_one_alone(phone, host, export, tmp_path):
    host.held["later.zip"] = export.held = Event()
    page = phone()
    press(page, "Try a made-up log")
    assert standings(page)
    press(page, "Download")
    page.get_by_role("link", name="the ratings").click()  # which has to wait for later.zip
    press(page, "Back to the scoreboard", "Open another log")
    page.get_by_label("The link").fill(f"https://docs.google.com/spreadsheets/d/{SHEET}/edit")
    page.get_by_role("button", name="Rate this Sheet").click()
    page.set_input_files("#files", save(tmp_path / "log.csv", "Date,Al,Bo|2026-01-05,7,3"))
    expect(page.locator("#question")).to_be_visible()
    with page.expect_console_message(lambda message: "ModuleNotFoundError" in message.text):
        export.held.set()
    expect(page.locator("#waiting")).to_be_hidden()
    expect(page.locator("#trouble")).to_be_hidden()
    press(page, "Yes, rate my games")
    assert standings(page) == [("Al", "1516.0"), ("Bo", "1484.0")]


def choose(page, **settings):
    press(page, "Settings")
    page.locator("summary").click()
    for name, value in settings.items():
        page.locator(f"[name='{name.replace('_', ' ')}']").fill(value)
    press(page, "Rate with these")


def test_settings_outlast_an_earlier_answer_and_an_old_address(phone, export):
    export.tabs[SHEET] = {"0": "Date,Al,Bo\n2026-01-05,7,3"}
    page, link = phone(), f"https://docs.google.com/spreadsheets/d/{SHEET}/edit#gid=0"

    def paste(address):
        page.get_by_label("The link").fill(address)
        press(page, "Rate this Sheet")
        expect(page.locator("#shown main")).to_be_visible()

    paste(link)
    press(page, "Yes, rate my games")
    choose(page, Start_rating="100")
    old_address = page.inner_text("#link")
    page.evaluate("history.go(-3)")
    expect(page.locator("#question")).to_be_visible()
    press(page, "Yes, rate my games")
    assert standings(page)[0] == ("Al", "116.0")

    choose(page, Start_rating="200")
    press(page, "Open another log")
    paste(old_address)
    page.reload()
    assert standings(page)[0] == ("Al", "116.0")
    press(page, "Open another log")
    paste(link)
    press(page, "Yes, rate my games")
    assert standings(page)[0] == ("Al", "216.0")


def test_a_log_that_is_refused_at_first_is_kept_once_it_is_rated(phone, tmp_path):
    page = phone()
    page.set_input_files("#files", save(tmp_path / "log.csv", "1st,2nd,Format|Al,Bo,Draft"))
    assert standings(page)
    choose(page, Season_column="Format")
    press(page, "Open another log")
    page.set_input_files("#files", save(tmp_path / "log.csv", "1st,2nd|Cy,Di"))
    expect(page.locator("#refused")).to_be_visible()
    press(page, "Forget my answers and settings")
    page.reload()
    assert standings(page)[0] == ("Cy", "1516.0")
