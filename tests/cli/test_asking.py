"""Questions, answers and several files on the command line."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from tests.logs import ROOT, save
from tests.running import clean_environment

LOG = "Player 1,Player 2,Voittaja,Notes|Al,Bo,Bo,door code 4471|Al,Bo,Bo,|Al,Cy,Cy,"
ANSWER = "Column Voittaja=Winner"


@pytest.fixture
def log(tmp_path):
    return save(tmp_path / "log.csv", LOG)


def leader(result):
    return json.loads(result.stdout)["standings"][0]["player"]


@pytest.mark.parametrize("command", ["rate", "columns", "backtest", "predict"])
def test_a_question_is_json_where_json_was_asked_for(cli, log, command):
    result = cli(command, log, *["Al", "Bo"] * (command == "predict"), "--format", "json")
    option = json.loads(result.stdout)["question"]["options"][0]
    assert (result.exit_code, option["example"], option["settings"]) == (2, "Row 2: Bo beat Al", [ANSWER])


def test_without_a_terminal_each_option_has_its_arguments(cli, log):
    result = cli("rate", log)
    arguments = shlex.split(next(line for line in result.stderr.splitlines() if "--set" in line))
    assert (result.exit_code, result.stdout) == (2, "")
    assert leader(cli("rate", log, *arguments, "--format", "json")) == "Bo"


def test_columns(cli, log):
    asking, answered = cli("columns", log), cli("columns", log, "--set", ANSWER)
    assert (asking.exit_code, answered.exit_code) == (2, 0) and "Bo · Cy" in asking.stdout
    assert "Row 4: Cy beat Al" in answered.stdout and "door" not in asking.output + answered.output
    found = json.loads(cli("columns", log, "--set", ANSWER, "--format", "json").stdout)
    assert [column["meaning"] for column in found["columns"]] == ["player 1", "player 2", "winner", "notes"]


def on_a_terminal(typed, *words):
    screen, terminal = pytest.importorskip("pty").openpty()
    os.write(screen, typed.encode())
    command = [sys.executable, "-c", "from podrank.cli.main import podrank; podrank()", *words]
    done = subprocess.run(
        command,
        cwd=ROOT,
        env=clean_environment(),
        stdin=terminal,
        stderr=terminal,
        stdout=subprocess.PIPE,
        text=True,
        timeout=30,
    )
    shown = os.read(screen, 1 << 16).decode()
    os.close(screen), os.close(terminal)
    return done, shown


def test_on_a_terminal_it_asks_and_says_what_to_add_next_time(log):
    done, shown = on_a_terminal("1\n", "rate", log, "--format", "csv")
    assert done.stdout.splitlines()[1].startswith("1,Bo") and f'add: --set "{ANSWER}"' in shown
    assert on_a_terminal("q\n", "rate", log)[0].returncode == 2


def test_a_settings_file_keeps_the_answers(cli, log, tmp_path):
    answers = tmp_path / "answers.csv"
    assert "answers.csv" in cli("rate", log, "--settings", answers).stderr
    assert on_a_terminal("1\n", "rate", log, "--settings", answers)[0].returncode == 0
    kept = ["rate", log, "--settings", answers, "--format", "json"]
    assert (leader(cli(*kept)), leader(cli(*kept, "--set", "Column Voittaja=ignore"))) == ("Bo", "Al")


def test_several_files_are_one_log(cli, tmp_path):
    first = save(tmp_path / "a.csv", "Date,1st,2nd|2026-01-06,Al,Bo")
    second = save(tmp_path / "b.csv", "Date,Winner,Loser|2026-01-05,bo,Cy|2026-01-07,Cy,Cy")
    found = json.loads(cli("rate", first, "--also", second, "--format", "json").stdout)
    assert [entry["player"] for entry in found["history"]] == ["Bo", "Cy", "Al", "Bo"]
    assert [(problem["tab"], problem["cell"]) for problem in found["problems"]] == [("b.csv", "C3")]
    assert "twice" in cli("rate", first, "--also", first).stderr


def test_a_whole_interview_on_a_terminal(tmp_path):
    log = save(tmp_path / "log.csv", "Date,Al,Bo,Kitty|2026-01-05,2,1,30|2026-01-06,2,1,40")
    done, shown = on_a_terminal("c\n2\n7\n1, 2\n1\n\n", "rate", log, "--format", "csv")
    assert [line[:4] for line in done.stdout.splitlines()[1:]] in ([",Al,", ",Bo,"], ["1,Al", "2,Bo"])
    assert "The numbers go from 1 to 3" in shown and '--set "Name columns=Al, Bo"' in shown


def test_the_json_of_each_kind_of_question(cli, tmp_path):
    log = save(tmp_path / "log.csv", "Heim,Gast,Tore|Al,Bo,2-1|Bo,Cy,abgesagt|Cy,Al,abgesagt|Al,Cy,0-1|Al,Bo,1-1")

    def found(*settings):
        return json.loads(cli("rate", log, *(f"--set={each}" for each in settings), "--format", "json").stdout)

    many = found(layout := "Layout=a row per game")["question"]
    assert (many["topic"], many["pick"], many["setting"]) == ("players", "many", "Name columns")
    assert many["options"][0] == {
        "label": "Heim",
        "example": "Al · Bo · Cy",
        "column": "A",
        "value": "Heim",
        "ticked": True,
    }
    text = found(layout, names := "Name columns=Heim, Gast")["question"]
    assert (text["topic"], text["pick"], text["setting"]) == ("keeper", "text", "Always playing")
    answers = [layout, names, "Always playing=none", "Result columns=Tore", "Results are=scoreline"]
    odd = found(*answers)["question"]
    assert (odd["topic"], odd["mark"], odd["options"][-1]["settings"]) == ("odd", "abgesagt", ["Means skip=abgesagt"])
    report = found(*answers, "Answers confirmed=yes")
    assert (report["games"], report["offer"]["mark"]) == (3, "abgesagt")
