"""`podrank serve --entry`, and its file."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
import requests
from hypothesis import given
from hypothesis import strategies as st

from podrank.files.apostrophes import guarded, unguarded
from podrank.files.entered import EnteredFile
from podrank.model.entered import HEADERS
from podrank.model.problems import Refusal
from podrank.reading.entered import EnteredTab
from tests.entry.phones import LOG, game, round_of
from tests.files.other_apps import ANN, BO, bgstats, lost, play, won
from tests.logs import ROOT, rows_of, save
from tests.running import clean_environment


class Laptop:
    def __init__(self, folder, server):
        self.log, self.file = folder / "log.csv", folder / "entered.csv"
        self.said = [server.stdout.readline() for _ in range(3)]
        while "--host" in server.args and "/questions" not in self.said[-1]:
            self.said.append(server.stdout.readline() or "/questions")
        self.home, self.link, self.screen, *self.private = re.findall(r"http://\S+", "".join(self.said))

    def save(self, body, **options):
        return requests.post(f"{self.link}games", json=body, timeout=60, **options)

    def put_round(self, body):
        return requests.put(f"{self.link}round", json=body, timeout=60)


def get(address, **options):
    return requests.get(address, timeout=60, **options)


@pytest.fixture
def laptop(tmp_path):
    with serving(save(tmp_path / "log.csv", LOG)) as running:
        yield running


@contextmanager
def serving(log, *more):
    words = ["serve", log, "--port", "0", "--entry", log.parent / "entered.csv", *more]
    command = [sys.executable, "-c", "from podrank.cli.main import podrank; podrank()", *words]
    with subprocess.Popen(command, env=clean_environment(), stdout=subprocess.PIPE, encoding="utf-8") as server:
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


def append(file, *lines):
    file.append(EnteredTab(file.read()).appendix(lines))


def test_a_file_that_a_spreadsheet_program_saved_again_is_continued_in_its_manner(tmp_path):
    file = EnteredFile(tmp_path / "entered.csv")
    file.path.write_text(";".join(HEADERS) + "\na;1;;;;Al;;1", "utf-8")
    append(file, {"Game ID": "a", "Line": 2, "Player": "Zoë", "Place": 2})
    assert [row.at(5).text for row in file.read().rows] == ["Player", "Al", "Zoë"]
    file.path.write_text(file.path.read_text("utf-8"), "cp1252")
    with pytest.raises(Refusal, match="CSV UTF-8"):
        append(file, {"Game ID": "b"})


def test_a_write_that_fails_half_way_leaves_the_file_as_it_was(tmp_path, monkeypatch):
    file = EnteredFile(save(tmp_path / "entered.csv", [HEADERS]))
    before = file.path.read_bytes()

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(Refusal, match="No space left"):
        append(file, {"Game ID": "a"})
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


ON_THE_NETWORK = ("--host", "127.0.0.2")
# As 0.2.0 wrote it, with a column that its users added.
FILE_OF_0_2_0 = (
    "\ufeffGame ID,Line,Entered,Date,Title,Player,Team,Place,Deck,Seat,Table Zap,Void,Score\r\n"
    "a,1,2026-01-06 20:00:00,2026-01-06,Golf,'007,,1,Frogs,2,,,987654\r\n"
    "a,2,2026-01-06 20:00:00,2026-01-06,Golf,Otto,,2,,1,,\r\n"
    "b,1,2026-01-06 21:00:00,2026-01-06,,Pia,,1,,,,\r\n"
    "b,2,2026-01-06 21:00:00,2026-01-06,,Otto,,2,,,,\r\n"
    "b,,2026-01-06 21:01:00,,,,,,,,,TRUE\r\n"
)


def test_a_file_from_0_2_0_opens_whole_and_takes_the_new_columns(tmp_path, cli):
    (tmp_path / "entered.csv").write_bytes(FILE_OF_0_2_0.encode())
    with serving(save(tmp_path / "log.csv", LOG)) as laptop:
        sides = [{"players": ["Pia"], "place": 1, "score": 1.125}, {"players": ["Udo"], "place": 2, "score": -300}]
        assert laptop.save({"id": "c", "title": "Golf", "round": "r", "table": 1, "sides": sides}).status_code == 201
        assert laptop.save(game("Otto", "Udo", id="d", replaces="c")).json()["sides"][1]["score"] == -300
    header, rest = laptop.file.read_bytes().decode().split("\r\n", 1)
    old_header, old_rows = FILE_OF_0_2_0.split("\r\n", 1)
    added = '"Podrank reads: Round ID, Table",Score (Podrank),Round ID,Table,Podrank reads: Replaces,Replaces'
    assert header == f"{old_header},{added}"
    assert rest.startswith(old_rows)
    rated = cli("rate", laptop.log, "--also", laptop.file, "--format", "json").stdout
    games = {row["player"]: row["games"] for row in json.loads(rated)["standings"]}
    assert games == {"007": 1, "Ines": 1, "Otto": 3, "Pia": 1, "Udo": 2} and "987654" not in rated


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("end", ["", "~~"], ids=["short", "with empty cells"])
def test_new_headers_go_right_of_every_filled_cell_wherever_the_header_is(tmp_path, separator, end):
    file = EnteredFile(tmp_path / "entered.csv")
    rows = ["", 'a~1~~~"Go\nlf"~Al~~1~~~~~a note', "", "~".join(HEADERS) + end, "a~2~~~~Bo~~2"]
    file.path.write_text("\n".join(rows).replace("~", separator), "utf-8")
    append(file, {"Game ID": "b", "Line": 1, "Player": "Cy", "Place": 1, "Score": 7})
    tab = EnteredTab(file.read())
    assert (tab.columns["Score"], tab.cell(tab.game("b").rows[0], "Score").text) == (14, "7")
    assert tab.game("a").rows[0].at(12).text == "a note"


def test_on_the_network_every_route_is_below_a_token_and_the_questions_stay_on_loopback(tmp_path):
    log = save(tmp_path / "log.csv", [*LOG, ["2026-01-06", "Twice", "Twice"]])
    with serving(log, *ON_THE_NETWORK) as laptop:
        root, (questions,) = laptop.home.split("/p/")[0], laptop.private
        assert "█" in "".join(laptop.said) and get(laptop.link).headers["Server"] == "waitress"
        assert [get(each).status_code for each in (laptop.home, laptop.link, laptop.screen, questions)] == [200] * 4
        others = ["/", "/ratings.json", "/questions", "/p/guess/", "/s/guess/", "/e/guess/"]
        others += [f"/e/{each.split('/')[-2]}/" for each in (laptop.home, laptop.screen)]
        assert (
            {get(root + path).status_code for path in others} == {get(laptop.home + "questions").status_code} == {404}
        )
        assert (urlsplit(root).hostname, urlsplit(questions).hostname) == ("127.0.0.2", "127.0.0.1")
        assert "Twice" not in get(laptop.home + "ratings.json").text


def test_the_links_and_the_round_last_through_a_restart_until_their_file_is_deleted(tmp_path):
    log, links = save(tmp_path / "log.csv", LOG), tmp_path / "entered.links.json"

    def paths(laptop):
        return [urlsplit(each).path for each in (laptop.link, laptop.screen, laptop.home)]

    with serving(log, *ON_THE_NETWORK) as first:
        tonight = round_of("AB", out="C", date=get(first.link + "evening.json").json()["today"])
        assert first.put_round(tonight).status_code == 200
        assert first.save(game("A", "B", round="r1", table=1)).json()["evening"]["games"][0]["words"] == "C had a bye"
    tokens = json.loads(links.read_text())
    assert paths(first) == [f"/e/{tokens['entry']}/", f"/s/{tokens['screen']}/", f"/p/{tokens['scoreboard']}/"]
    assert (json.loads((tmp_path / "entered.round.json").read_text()), links.stat().st_mode & 0o077) == (tonight, 0)
    with serving(log, *ON_THE_NETWORK) as second:
        assert (paths(second), get(second.link + "round").json()) == (paths(first), tonight)
        assert "All results are in" in get(second.screen).text
        links.unlink()
        assert {get(each).status_code for each in (second.link, second.screen, second.home)} == {404}
    with serving(log, *ON_THE_NETWORK) as third:
        assert set(paths(third)).isdisjoint(paths(first))


def test_a_question_is_not_shown_on_the_network(tmp_path):
    log = save(tmp_path / "log.csv", [["Alpha", "Beta"], ["Ines", "Otto"], ["Otto", "Pia"], ["Pia", "Ines"]])
    with serving(log, *ON_THE_NETWORK) as laptop:
        assert "has a question" in laptop.said[-1] and "Alpha" in get(laptop.private[0]).text
        replies = [get(each) for each in (laptop.home, laptop.link, laptop.screen)]
        assert [(reply.status_code, "Alpha" in reply.text) for reply in replies] == [(503, False)] * 3


def test_a_file_that_does_not_hold_links_is_left_alone(cli, tmp_path):
    (tmp_path / "x.links.json").write_text("[1]")
    words = ["--port", "0", "--entry", tmp_path / "x.csv", *ON_THE_NETWORK]
    result = cli("serve", save(tmp_path / "log.csv", LOG), *words)
    assert ("does not hold" in result.stderr, (tmp_path / "x.links.json").read_text()) == (True, "[1]")
