"""Plays from BG Stats and BoardGameGeek."""

import json
import subprocess
import sys
from datetime import date

import pytest
from openpyxl import load_workbook

from podrank.files.bgstats import read_bgstats
from podrank.files.reader import read_files
from podrank.model import limits
from podrank.model.problems import OverLimit, Refusal
from podrank.reading.imports.scores import score_in
from tests.files.other_apps import (
    ANN,
    BO,
    BOT,
    CY,
    DI,
    GOLF,
    PRIVATE,
    RESCUE,
    STRANGER,
    bgg,
    bgg_play,
    bgstats,
    log_of,
    lost,
    play,
    won,
)
from tests.logs import save, spell


@pytest.fixture
def read(tmp_path):
    def log_with(*plays, players=(), settings=()):
        return log_of(bgstats(tmp_path / "plays.json", *plays, players=players), settings=settings)

    return log_with


def results(log):
    return " ".join(map(spell, log.games))


def problems(log):
    return [f"{problem.address}: {problem.what}" for problem in log.problems]


@pytest.mark.parametrize(
    ("text", "score"),
    {"87+77": 164, "8-3": 5, "12+": 12, "0--0": 0, "6.+8": 14, "-4": -4, "1,5": 1.5, "3 - -2": 5, ".1+.2": 0.3}.items(),
)
def test_a_score_may_be_a_sum(text, score):
    assert score_in(text) == score


@pytest.mark.parametrize("text", ["", "+", "2*3", "1.2.3", "1,200", "nan", "9" * 400])
def test_what_is_no_score(text):
    assert score_in(text) is None


@pytest.mark.parametrize(
    ("seats", "result"),
    [
        ([lost(ANN), won(BO), lost(CY)], "Bo>Ann=Cy"),
        ([won(ANN, "9"), won(BO, "7"), lost(CY, "1"), lost(DI, "2")], "Ann=Bo>Di>Cy"),
        ([won(ANN, "9", rank=1), lost(BO, "8", rank="3"), lost(CY, "1", rank=2)], "Ann>Cy>Bo"),
        ([won(ANN, "9", rank=2), lost(BO, "1", rank=1), lost(CY, "8", rank=3)], "Ann>Cy>Bo"),  # against the winner
        ([won(ANN, "9", rank=1), lost(BO, "1", rank=2), lost(CY, "8", rank=0)], "Ann>Cy>Bo"),  # 0 is no rank
        ([won(ANN, "1"), lost(BO, "9"), lost(CY, "2+3")], "Ann>Cy>Bo"),  # the lowest won
        ([won(ANN, "9"), lost(BO, "2"), lost(CY, "9")], "Ann>Cy>Bo"),  # on a tiebreak
        ([won(ANN, "5"), lost(BO, "9"), lost(CY, "1")], "Ann>Bo=Cy"),  # the winner is best in neither direction
        ([won(ANN, "9"), lost(BO, ""), lost(CY, "4")], "Ann>Bo=Cy"),  # blank is not 0
        ([won(ANN, team="0"), lost(BO, team="1"), lost(CY, team="1")], "Ann>Bo=Cy"),  # stale teams
        ([won(ANN), lost(BOT), lost(BO), lost(CY, metaData='{"isNpc": true}')], "Ann>Bo"),
        ([lost(STRANGER), won(ANN), lost(STRANGER)], "Ann>Guest=Guest"),
    ],
)
def test_places(read, seats, result):
    log = read(play(*seats))
    assert (results(log), log.problems) == (result, [])
    assert all(seat.guest == (seat.player == "Guest") for seat in log.games[0].seats)


def test_a_repeated_team_score_counts_once(read):
    seats = [won(ANN, "9", team="2"), lost(BO, "4", team="0"), lost(CY, "4", team="0"), lost(DI, "6", team="1")]
    assert results(read(play(*seats, usesTeams=True))) == "Ann>Di>Bo+Cy"


def test_a_traitor_makes_a_game_competitive(read):
    seats = [won(ANN, team="0"), lost(BO, team="0"), lost(CY, team="0")]
    assert results(read(play(*seats, title=RESCUE, usesTeams=True))) == "Ann>Bo=Cy"


def test_roles_and_turns(read):
    log = read(
        play(won(ANN, role="Red\uff0fPirates"), lost(BO, startPlayer=True), lost(CY)),
        play(won(ANN, startPosition="2nd"), lost(BO, startPosition="1")),
    )
    assert [[(seat.deck, seat.turn) for seat in game.seats] for game in log.games] == [
        [("Pirates / Red", None), ("", 1), ("", None)],
        [("", 2), ("", 1)],
    ]


def test_one_line_accounts_for_every_play(read):
    log = read(
        play(won(ANN), lost(BO)),
        play(won(ANN), won(BO), title=RESCUE),
        play(lost(ANN), lost(BO), scoringSetting=12),
        play(lost(ANN, team="0"), lost(BO, team="0"), usesTeams=True),
        play(won(ANN), won(BO)),
        play(won(ANN), lost(BO), ignored=True),
        play(lost(ANN, "3"), lost(BO, "5")),
        play(won(ANN), lost(BOT)),
        play(),
    )
    assert [game.why for game in log.unrated] == ["won together", *["lost together"] * 2, "won together", "void"]
    assert log.problems == []
    assert log.describe() == (
        'Read "plays.json" as BG Stats plays (9 plays: 1 rated; not rated: 3 co-operative, '
        "1 won by all and so shown as co-operative, "
        "1 marked not to count, 1 with no winner, 1 with one player and 1 with no players)."
    )


def test_the_order_of_play_and_nights(read):
    log = read(
        play(won(DI), lost(ANN), at="2026-03-07 00:30:00"),
        play(won(CY), lost(ANN), entryDate="2026-04-02 10:00:00"),
        play(won(BO), lost(ANN), entryDate="2026-04-01 10:00:00"),
    )
    assert results(log) == "Bo>Ann Cy>Ann Di>Ann"
    assert {game.occasion.day for game in log.games} == {date(2026, 3, 6)}


def test_an_id_is_one_person(read):
    names = {7: "Ann", 8: "Mum & Dad", 9: "Bo (work)", 10: "Ann (2)", 11: "Draw"}
    players = [{"id": number, "name": name} for number, name in names.items()]
    log = read(play(won(ANN), lost(8), lost(BO)), play(won(7), lost(9)), play(won(10), lost(11)), players=players)
    assert results(log) == "Ann>Bo=Mum & Dad Ann (3)>Bo (work) Ann (2)>Draw"
    assert [problem.what for problem in log.problems] == [
        'Another player is also called "Ann", so this one is "Ann (3)".'
    ]


def test_problems_name_the_play(read):
    log = read(
        play(won(ANN), lost(ANN)),
        play(won(ANN), lost(99), title=GOLF),
        play(won(ANN, team="0"), lost(BO, team="0"), lost(CY, team="1"), usesTeams=True),
        play(won(ANN), lost(BO), lost(CY)),
        play(won(ANN, "lots"), lost(BO)),
        play(won(BO), lost(CY), at="soon"),
        play(won(CY), lost(DI), at="2099-01-01 12:00:00"),
        settings=["Max sides=2"],
    )
    assert results(log) == "Bo>Cy Ann>Bo Cy>Di"
    assert problems(log) == [
        'plays.json, "Harbours" on 2026-03-06: "Ann" is in this play twice.',
        'plays.json, "Card Golf" on 2026-03-06: This play has a player whom the file does not list.',
        'plays.json, "Harbours" on 2026-03-06: Only part of a team is marked as the winner.',
        'plays.json, "Harbours" on 2026-03-06: This game has 3 sides, and "Max sides" is 2.',
        'plays.json, "Harbours" on 2026-03-06: "lots" cannot be read as a score, so the play was rated without it.',
        'plays.json, "Harbours" with no date: '
        'Its date, "soon", cannot be read, so it was rated before the other plays.',
        'plays.json, "Harbours" on 2099-01-01: Its date is after today. The play was rated.',
    ]


def test_winners_show_a_titles_direction_before_its_setting_does(read):
    assert read(play(won(ANN), lost(BO), title=GOLF)).lowest_wins("Card Golf")
    log = read(play(won(ANN, "9"), lost(BO, "1"), title=GOLF), play(won(ANN, "1"), lost(BO, "9")))
    assert (log.lowest_wins("Card Golf"), log.lowest_wins("Harbours")) == (False, True)


def test_seasons_by_title_and_by_no_other_column(read):
    log = read(play(won(ANN), lost(BO)), settings=["Season column=Title"])
    assert (log.games[0].occasion.season, log.seasons_are_titles, log.problems) == ("Harbours", True, [])
    assert "has no effect" in read(play(won(ANN), lost(BO)), settings=["Season column=Format"]).problems[0].what


def test_settings_about_titles_fit_an_export_beside_a_log_that_has_none(tmp_path):
    files = save(tmp_path / "typed.csv", "1st,2nd|Cy,Di"), bgstats(tmp_path / "a.json", play(won(ANN), lost(BO)))
    log = log_of(*files, settings=["Lowest score wins=Harbours", "Season column=Title"])
    assert (log.lowest_wins("Harbours"), log.games[1].occasion.season, log.problems) == (True, "Harbours", [])


def test_a_shared_play_that_the_export_has_counts_once(tmp_path):
    sams = [{"id": 7, "uuid": "a", "name": "Sam"}, {"id": 8, "uuid": "b", "name": "Sam"}]
    both = play(won(7), lost(8), uuid="one")
    export = bgstats(tmp_path / "all.json", both, players=sams)
    shared = bgstats(tmp_path / "new.bgsplay", both, play(won(8), lost(ANN), uuid="two"), players=sams)
    log = log_of(export, shared)
    assert results(log) == "Sam>Sam (2) Sam (2)>Ann" and "1 already read" in log.describe()


def test_boardgamegeek_plays(tmp_path):
    def seat(name, **attributes):
        return {"name": name, **attributes}

    page = bgg(
        tmp_path / "plays.xml",
        bgg_play(15, "Ann*", "Bo", incomplete="1"),
        bgg_play(14, "Ann*", "Bo", nowinstats="1"),
        bgg_play(13, "J*", "J"),
        bgg_play(12, seat("Ann", win="1", color="Team 1"), seat("Bo", color="Team 2"), seat("Cy", color="Team 2")),
        bgg_play(11, seat("Annie", username="ANN1", win="1"), seat("Bo", color="Red"), seat("Cy", color="Red")),
        bgg_play(10, "Anonymous player*", "", seat("Ann", score="0", startposition="1"), quantity="3"),
        bgg_play(9, seat("Ann", username="ann1", win="1", score="2"), seat("Bo", score="9"), seat("Cy", score="4")),
    )
    log = log_of(page)
    assert results(log) == "Ann>Cy>Bo Guest>Ann=Guest Ann>Bo=Cy Ann>Bo+Cy"
    assert [game.why for game in log.unrated] == ["void", "void"]
    assert [(seat.score, seat.turn) for seat in log.games[1].seats] == [(None, None), (None, 1), (None, None)]
    assert [seat.deck for game in log.games[2:] for seat in game.seats] == ["", "Red", "Red", "", "", ""]
    assert problems(log) == ['plays.xml, "Harbours" on 2026-03-06: "J" is in this play twice.']


def test_a_name_beside_a_member_of_that_name_is_someone_else(tmp_path):
    member = {"name": "Sam", "username": "sam1", "win": "1"}
    log = log_of(bgg(tmp_path / "plays.xml", bgg_play(1, member, "Sam"), bgg_play(2, "Sam*", "Bo")))
    assert results(log) == "Sam>Sam (2) Sam (2)>Bo"


def test_pages_are_joined(tmp_path, cli):
    first = bgg(tmp_path / "1.xml", bgg_play(3, "Cy*", "Ann"), bgg_play(2, "Bo*", "Ann"), total=3)
    second = bgg(tmp_path / "2.xml", bgg_play(2, "Bo*", "Ann"), bgg_play(1, "Di*", "Ann"), total=3)
    typed = save(tmp_path / "typed.csv", "Date,1st,2nd|2026-03-07,Ann,Bo")
    assert "1 of 3 plays is missing" in log_of(first).describe()
    assert [book.tabs[0].name for book in read_files([typed, first, second])] == ["Games", "1.xml"]
    assert results(log_of(first, typed, second)) == "Di>Ann Bo>Ann Cy>Ann Ann>Bo"
    assert "(3 plays on 2 pages: 3 rated)." in cli("rate", first, "--also", second).stderr
    with pytest.raises(Refusal, match="named twice"):
        read_files([first, second, first])


@pytest.mark.parametrize("name", ["plays", "plays.txt"])
def test_a_file_whose_name_says_nothing(tmp_path, name):
    assert results(log_of(bgg(tmp_path / name, bgg_play(1, "Ann*", "Bo")))) == "Ann>Bo"
    assert results(log_of(bgstats(tmp_path / name, play(won(BO), lost(ANN))))) == "Bo>Ann"


def test_nothing_private_is_read(tmp_path):
    files = [bgstats(tmp_path / "a.json", play(won(ANN), lost(BO))), bgg(tmp_path / "b.xml", bgg_play(1, "Cy*", "Di"))]
    assert all(PRIVATE in path.read_text() for path in files)
    books = repr(read_files(files))
    assert "Ann" in books and "Cy" in books and PRIVATE not in books


BAD_FILES = [
    ("a.json", b"", "damaged"),
    ("a.json", b'{"games": [], "plays": [{"playDate": "20', "cut short at line 1"),
    ("a.json", b'{"a": "\xff\xfe"}', "damaged"),
    ("a.json", b'{"a": ' + b"9" * 5000 + b"}", "damaged"),
    ("a.json", b'{"games": [], "plays": [3]}', '"plays" is not a list of records'),
    ("a.json", b'{"games": [], "plays": [{"playerScores": "x"}]}', '"playerScores" is not a list'),
    ("a.json", b'[{"winner": "Ann"}]', "JSON, but not a BG Stats export"),
    ("a.bgsplay", b"[" * 100_000 + b"]" * 100_000, "nested past the limit"),
    ("a.xml", b"", "damaged"),
    ("a.xml", b'<plays>\n<play id="1">', "cut short at line 2"),
    ("a.xml", b"<items/>", "XML, but not BoardGameGeek's plays"),
    ("a.xml", b"<plays>" + b"<a>" * 100_000, "nested past the limit"),
    ("a.xml", b'<!DOCTYPE plays [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><plays total="&b;"/>', "entities"),
    ("a.xml", b'<?xml version="1.0" encoding="nonsense"?><plays/>', "encoding"),
]


@pytest.mark.parametrize(("name", "data", "message"), BAD_FILES, ids=range(len(BAD_FILES)))
def test_bad_files_are_refused(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(Refusal, match=message):
        read_files([tmp_path / name])


def test_brackets_in_a_comment_are_not_nesting(read):
    assert results(read(play(won(ANN), lost(BO), comments='\\" ' + "[" * 200))) == "Ann>Bo"


@pytest.mark.parametrize(
    ("limit", "noun"), [("RECORDS", "records"), ("CELLS", "values"), ("ROWS", "plays"), ("SEATS", "seats")]
)
def test_huge_files_are_refused(tmp_path, monkeypatch, limit, noun):
    export = bgstats(tmp_path / "a.json", *[play(won(ANN), lost(BO))] * 4)
    page = bgg(tmp_path / "b.xml", *(bgg_play(number, "Ann*", "Bo") for number in range(4)))
    monkeypatch.setattr(limits, limit, 3)
    for path in (export, page):
        with pytest.raises(OverLimit, match=f"limit of 3 {noun}"):
            log_of(path)


def test_options_and_outputs(tmp_path, cli):
    plays = [play(won(ANN), lost(BO)), play(won(CY), lost(DI), title=GOLF), play(won(BO), lost(BO))]
    export, out = bgstats(tmp_path / "plays.json", *plays), tmp_path / "out.xlsx"
    players = save(tmp_path / "players.csv", "Player,Aliases,Start rating|Anna,Ann,1600|Bo,,1600")
    words = ["--players", players, "--title", "harbours", "--set", "K factor=10", "--format", "json", "--out", out]
    found = json.loads(cli("rate", export, *words).stdout)
    assert {row["player"]: row["rating"] for row in found["standings"]} == {"Anna": 1605, "Bo": 1595}
    assert [problem["cell"] for problem in found["problems"]] == ['"Harbours" on 2026-03-06']
    assert 'plays.json, "Harbours" on 2026-03-06' in [cell.value for cell in load_workbook(out)["Problems"]["A"]]
    assert "Card Golf on 2026-03-06: Cy beat Di" in cli("columns", export).stdout
    assert "Cy" in cli("recap", export).stdout


def test_reading_a_csv_loads_no_large_library(tmp_path):
    program = (
        "import pathlib, sys, podrank.files.xlsx_tidy, podrank.files.reader as reader\n"
        "reader.read_files([pathlib.Path(sys.argv[1])])\n"
        "print([name for name in ('openpyxl', 'xlsxwriter', 'defusedxml', 'numpy') if name in sys.modules])"
    )
    ran = subprocess.run([sys.executable, "-c", program, save(tmp_path / "a.csv", "1st,2nd|A,B")], capture_output=True)
    assert ran.stdout.strip() == b"[]", ran.stderr


@pytest.mark.parametrize(
    ("name", "plays", "rated"),
    [("bgstats-2021.json", 596, 427), ("bgstats-ranks-and-sums.json", 560, 485), ("bgg-plays.xml", 100, 88)],
)
def test_real_exports(real_logs, name, plays, rated):
    log = log_of(real_logs.parent / "imports" / name)
    assert len(log.games) == rated
    assert [problem.what for problem in log.problems] == ["BoardGameGeek has 658 more plays, on other pages."] * (
        plays == 100
    )
    assert f"({plays} plays: {rated} rated;" in log.describe()


def test_a_huge_title_is_cut_before_each_play_can_use_it():
    export = {"games": [{"id": 1, "name": "x" * 100_000}], "players": [], "plays": [play()]}
    assert len(read_bgstats(json.dumps(export).encode(), "plays.json").plays[0].title) == 1000
