"""`podrank serve --entry`, and its file."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
import requests
from hypothesis import given
from hypothesis import strategies as st

from podrank.files.apostrophes import guarded, unguarded
from podrank.files.entered import EnteredFile
from podrank.model.entered import HEADERS
from podrank.model.problems import Refusal
from tests.entry.phones import LOG, game
from tests.files.other_apps import ANN, BO, bgstats, lost, play, won
from tests.logs import ROOT, rows_of, save
from tests.running import clean_environment


class Laptop:
    def __init__(self, folder, server):
        self.log, self.file = folder / "log.csv", folder / "entered.csv"
        self.home, self.link = (next(w for w in server.stdout.readline().split() if "://" in w) for _ in range(2))

    def save(self, body, **options):
        return requests.post(f"{self.link}games", json=body, timeout=60, **options)


@pytest.fixture
def laptop(tmp_path):
    with serving(save(tmp_path / "log.csv", LOG)) as running:
        yield running


@contextmanager
def serving(log):
    words = ["serve", log, "--port", "0", "--entry", log.parent / "entered.csv"]
    command = [sys.executable, "-c", "from podrank.cli.main import podrank; podrank()", *words]
    with subprocess.Popen(command, env=clean_environment(), stdout=subprocess.PIPE, text=True) as server:
        try:
            yield Laptop(log.parent, server)
        finally:
            server.terminate()


def test_games_are_entered_beside_an_apps_export(tmp_path):
    with serving(bgstats(tmp_path / "plays.json", play(won(ANN), lost(BO), at="2020-03-06 20:00:00"))) as laptop:
        assert laptop.save(game("Bo", "Ann")).status_code == 201
        served = requests.get(f"{laptop.home}ratings.json", timeout=60).json()
        assert {row["player"]: (row["games"], row["wins"]) for row in served["standings"]} == {
            "Ann": (2, 1),
            "Bo": (2, 1),
        }
        assert "Harbours" in requests.get(laptop.home, timeout=60).text


def test_games_go_into_that_file_alone_as_text_and_come_back_exactly(laptop, cli):
    typed, names = laptop.log.read_bytes(), ["=1+1", "007", "'=x", "'t Hart", "May 5", 'Zoë "Z", Jr; II', "Ines"]
    for game_id in ("007", "7", "1e5"):
        body = game(*names, id=game_id, again=True)
        replies = [laptop.save(body), laptop.save(body)]
        assert [(each.status_code, each.json()["as_sent"]) for each in replies] == [(201, True), (200, True)]
        assert [each["player"] for each in replies[0].json()["players"] if each["change"] is not None] == names
    assert requests.post(f"{laptop.link}games/7/undo", timeout=60).json()["void"]
    header, *rows = rows_of(laptop.file)
    assert header == ["\ufeffGame ID", *HEADERS[1:]]
    assert [(row[0], row[5]) for row in rows[:5]] == [
        ("'007", n) for n in ("'=1+1", "'007", "''=x", "'t Hart", "'May 5")
    ]
    rated = json.loads(cli("rate", laptop.log, "--also", laptop.file, "--format", "json").stdout)
    served = requests.get(f"{laptop.home}ratings.json", timeout=60).json()
    for standings in (rated["standings"], served["standings"]):
        assert {row["player"]: row["games"] for row in standings}.items() >= {"007": 2, "=1+1": 2, "Ines": 3}.items()
    assert (laptop.log.read_bytes(), sorted(os.listdir(laptop.log.parent))) == (typed, ["entered.csv", "log.csv"])


def test_no_other_site_can_post_or_read(laptop):
    assert requests.post(f"{laptop.home}e/guess/games", json=game("A", "B"), timeout=60).status_code == 404
    assert laptop.link.split("/")[-2] not in requests.get(laptop.home, timeout=60).text
    assert laptop.save(game("A", "B"), headers={"Host": "elsewhere.example"}).status_code == 400
    for origin in ("http://localhost:1", "https://elsewhere.example"):
        reply = requests.get(laptop.link, headers={"Origin": origin}, timeout=60)
        assert (reply.status_code, [name for name in reply.headers if name.startswith("Access-Control")]) == (200, [])
    assert not laptop.file.exists()


def test_a_game_is_saved_while_the_log_cannot_be_read(laptop):
    laptop.log.write_text('"never closed')
    reply = laptop.save(game("A", "B")).json()
    assert (reply["saved"], reply["rated"], len(rows_of(laptop.file))) == (True, False, 3)


def test_a_file_that_a_spreadsheet_program_saved_again_is_continued_in_its_manner(tmp_path):
    file = EnteredFile(tmp_path / "entered.csv")
    file.path.write_text(";".join(HEADERS) + "\na;1;;;;Al;;1", "utf-8")
    file.append([["a", 2, "", "", "", "Zoë", "", 2]])
    assert [row.at(5).text for row in file.read().rows] == ["Player", "Al", "Zoë"]
    file.path.write_text(file.path.read_text("utf-8"), "cp1252")
    with pytest.raises(Refusal, match="CSV UTF-8"):
        file.append([["b"]])


def test_a_write_that_fails_half_way_leaves_the_file_as_it_was(tmp_path, monkeypatch):
    file = EnteredFile(save(tmp_path / "entered.csv", [HEADERS]))
    before = file.path.read_bytes()

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(Refusal, match="No space left"):
        file.append([["a"]])
    assert file.path.read_bytes() == before


def test_what_cannot_be_served_is_refused_at_the_start(cli, tmp_path):
    log, quiz = save(tmp_path / "log.csv", LOG), ROOT / "examples" / "quiz.csv"
    cases = {"the headers": (log, log), "End its name": (log, "x.xlsx"), "Cannot write": (log, "no/x.csv")}
    for words, (source, entry) in (cases | {"no entry page": (quiz, "x.csv")}).items():
        result = cli("serve", source, "--port", "0", "--entry", tmp_path / entry)
        assert (result.exit_code, words in result.stderr) == (2, True)
    assert (rows_of(log), os.listdir(tmp_path)) == (LOG, ["log.csv"])


@pytest.mark.parametrize(
    "text", ["=A1", "+44", "-x", "@x", "＝1", "007", "1e5", ".5", "$5", "(5)", "Mar-1", "true", "#N/A"]
)
def test_what_a_spreadsheet_program_would_change_is_guarded(text):
    assert guarded(text) == f"'{text}"


@given(st.text("'=1aM ay", max_size=6) | st.text(max_size=6))
def test_any_text_comes_back(text):
    assert unguarded(guarded(text)) == text
