import json
import os
import subprocess
import sys

import pytest
import requests

from tests.logs import ROOT, random_log, rows_of, save
from tests.running import KEYS, SECRET, call, clean_environment, link_of, sheet_ratings

LOG = "Date,1st,2nd|2025-01-05,[red]Al,Bo|2026-01-05,Bo,Cy|2026-01-06,Bo"
PODRANK = [sys.executable, "-c", "from podrank.cli.main import podrank; podrank()"]


@pytest.fixture
def log(tmp_path):
    return save(tmp_path / "log.csv", LOG)


def url_of(sheet):
    return f"https://docs.google.com/spreadsheets/d/{sheet.id}/edit?gid=0#gid=0"


def test_results_go_to_stdout_and_problems_to_stderr(cli, log):
    result = cli("rate", log)
    assert result.exit_code == 0 and "[red]Al" in result.stdout and "1516.0" in result.stdout
    assert "Games!B4" in result.stderr and "finishing order" in result.stderr and "B4" not in result.stdout
    assert cli("rate", log, "--strict").exit_code == 1


def test_reading_options(cli, log, tmp_path):
    players = save(tmp_path / "people.csv", "Player;Aliases;Start rating|Bob;Bo;1600")
    options = ["--players", players, "--start", "2026-01-01", "--method", "CLASSIC", "--set", "K factor = 100"]
    result = cli("rate", log, *options, "--format", "csv")
    assert [row[:3] for row in rows_of(result.stdout)[1:]] == [["1", "Bob", "1642.0"], ["2", "Cy", "1458.0"]]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["rate", "missing.csv"], "missing.csv"),
        (["rate", "LOG", "--set", "K factor=x"], "K factor"),
        (["rate", "LOG", "--set", "nonsense"], "Max sides=8"),
        (["rate", "LOG", "--start", "2026-02-01", "--end", "2026-01-01"], "ends before"),
        (["rate", "LOG", "--out", "no/such/folder.xlsx"], "Cannot write"),
        (["rate", "https://example.com/log"], "not a Google Sheet"),
        (["rate", "https://docs.google.com/spreadsheets/d/abc"], "PODRANK_API_KEY"),
        (["predict", "LOG", "Bo", "Nobody"], "Nobody"),
        (["backtest", ROOT / "examples" / "quiz.csv"], "quiz"),
        (["connect", "abc", "--url", "https://x.run.app"], "PODRANK_SECRET"),
    ],
)
def test_bad_input_is_a_message_and_exit_2(cli, log, words, said):
    result = cli(*(log if word == "LOG" else word for word in words))
    assert (result.exit_code, result.stdout) == (2, "") and said in result.stderr


def test_predict_and_backtest(cli, log):
    chances = json.loads(cli("predict", log, "[RED]al", "cy", "--format", "json").stdout)["chances"]
    assert [side["player"] for side in chances] == ["[red]Al", "Cy"]
    assert chances[0]["chance"] == pytest.approx(1 - chances[1]["chance"]) and chances[0]["chance"] > 0.5
    found = json.loads(cli("backtest", log, "--format", "json").stdout)
    assert found["games"] == 2 and found["methods"]["par"]["log_loss"] > found["uniform"]
    assert "guessing" in cli("backtest", log).stdout and "%" in cli("predict", log, "Bo", "Guest").stdout


def test_connect(cli):
    words = ["connect", "https://docs.google.com/spreadsheets/u/1/d/abc_1/edit", "--format", "json", "--url"]
    found = json.loads(cli(*words, "https://x.run.app/", "--generation", "2", PODRANK_SECRET=SECRET).stdout)
    assert (found["url"], found["spreadsheet_id"], found["key"]) == ("https://x.run.app", "abc_1", KEYS.key("abc_1", 2))
    revoked = cli(*words, "https://x.run.app", PODRANK_SECRET=SECRET, PODRANK_MIN_GENERATIONS='{"abc_1": 2}')
    assert json.loads(revoked.stdout)["code"] == found["code"]
    assert cli(*words, "http://x.run.app", PODRANK_SECRET=SECRET).exit_code == 2


def test_a_link_shared_sheet_is_read_with_an_api_key(cli, google):
    sheet = google.create({"Games": rows_of(LOG)}, access=None)
    assert "Anyone with the link" in cli("rate", url_of(sheet), PODRANK_API_KEY="made-up").stderr
    sheet.link_shared = True
    assert "1516.0" in cli("rate", url_of(sheet), PODRANK_API_KEY="made-up").stdout
    assert not google.writes


def test_sync_leaves_the_link_alone(cli, deployed):
    sheet = deployed.create({"Games": rows_of(LOG), "Settings": [["Publish", "TRUE"]]})
    call(deployed.function_url, sheet)
    before = link_of(sheet), list(sheet.metadata)
    sheet["Games"].append("2026-01-07", "Di", "Bo")
    assert "updated" in cli("sync", url_of(sheet), SHEETS_EMULATOR_HOST=deployed.host).stdout
    assert "Di" in sheet_ratings(sheet) and (link_of(sheet), sheet.metadata) == before and before[0]
    assert "already" in cli("sync", sheet.id, SHEETS_EMULATOR_HOST=deployed.host).stdout


def test_serve_follows_the_file_and_answers_only_this_computer(log):
    command = [*PODRANK, "serve", log, "--port", "0"]
    with subprocess.Popen(command, cwd=ROOT, env=clean_environment(), stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(word for word in server.stdout.readline().split() if word.startswith("http://127.0.0.1"))

            def ratings(**headers):
                return requests.get(url + "ratings.json", headers=headers, timeout=30)

            assert ratings().json()["games"] == 2
            save(log, LOG + ",Al")
            assert ratings().json()["games"] == 3
            save(log, "nonsense")
            assert (ratings().json()["games"], ratings().json()["stale"]) == (3, True)
            assert ratings(Host="elsewhere.example").status_code == 400
            assert "Access-Control-Allow-Origin" not in ratings(Origin="https://elsewhere.example").headers
        finally:
            server.terminate()


@pytest.mark.parametrize("style", ["csv", "table"])
def test_output_without_a_forecast_does_not_load_one(log, style):
    command = [sys.executable, "-X", "importtime", *PODRANK[1:], "rate", log, "--format", style]
    imports = subprocess.run(command, cwd=ROOT, env=clean_environment(), capture_output=True, text=True, check=True)
    assert "podrank.report.report" in imports.stderr
    assert not [name for name in ("numpy", "flask", "googleapiclient", "openpyxl") if name in imports.stderr]


def test_long_work_shows_progress_on_a_terminal_only(tmp_path, cli):
    pty = pytest.importorskip("pty")
    path = save(tmp_path / "log.csv", random_log(600))
    screen, terminal = pty.openpty()
    env = clean_environment(TERM="xterm")
    with subprocess.Popen([*PODRANK, "backtest", path], cwd=ROOT, env=env, stderr=terminal, stdout=subprocess.DEVNULL):
        shown = b""
        while b"small gaps" not in shown and b"Error" not in shown:
            shown += os.read(screen, 4096)
    os.close(screen), os.close(terminal)
    assert b"Testing bayes" in shown and "Testing" not in cli("backtest", path).stderr
