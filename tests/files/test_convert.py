"""A converted log gives the same games and standings as the original, with no question."""

import json
import re
from dataclasses import replace
from datetime import date, timedelta

import pytest
from hypothesis import assume, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from podrank.files.xlsx_tidy import write_tidy
from podrank.model.entered import HEADERS
from podrank.model.games import Attempt, Game, UnratedReason
from podrank.model.settings import Settings
from podrank.reading.extraction.mapping import Layout
from podrank.reading.finding.interview.question import Question
from podrank.reading.log import read_log
from podrank.report.report import rate
from podrank.report.tidy import not_carried_over
from podrank.sections import export
from tests.files.other_apps import ANN, BO, GOLF, HARBOURS, RESCUE, STRANGER, bgstats, log_of, lost, play, won
from tests.logs import ROOT, TODAY, asked, book_of, rated, rows_of, save

SAME_SECTIONS = ("standings", "league", "seasons", "titles", "decks", "seats", "countries")


def facts(game):
    """All but where it was typed, and its time of day."""
    occasion = game.occasion.day, game.occasion.season, game.occasion.title
    if isinstance(game, Attempt):
        return occasion, game.player, game.country, game.quiz, game.score, game.mark, game.won
    seats = [(seat.player, seat.deck, seat.guest, seat.score, seat.turn) for seat in game.seats]
    return (occasion, seats, *game[2:]) if isinstance(game, Game) else (occasion, sorted(seats, key=str), game.why)


def converted(log, folder):
    write_tidy(folder / "tidy.xlsx", log)
    return log_of(folder / "tidy.xlsx")


def check_round_trip(log, folder):
    tidy = converted(log, folder)
    assert (tidy.offer, not_carried_over(tidy)) == (None, [])
    assert log.played and list(map(facts, tidy.played)) == list(map(facts, log.played))
    # An undated game is given its night as a date where it would otherwise move, and that shows as last played.
    pairs = list(zip(log.played, tidy.played, strict=True))
    dated = [old if old.occasion.when else old._replace(occasion=new.occasion) for old, new in pairs]
    before, after = (export.ratings(rate(each)) for each in (replace(log, played=dated), tidy))
    assert [after[key] for key in SAME_SECTIONS] == [before[key] for key in SAME_SECTIONS]
    return tidy


@pytest.mark.parametrize(
    "path",
    sorted({*ROOT.glob("examples/*.csv")} - {*ROOT.glob("examples/*-adjustments.csv")}),
    ids=lambda path: path.name,
)
def test_the_examples(path, tmp_path):
    """A file of settings is tried with its log."""
    settings = ["=".join(row) for row in rows_of(path)[1:]] if path.stem.endswith("-settings") else []
    log = log_of(path.with_stem(path.stem.removesuffix("-settings")), settings=settings)
    assert check_round_trip(log, tmp_path).problems == []


def test_every_layout_in_the_docs(tmp_path):
    examples = re.findall(r"```csv\n(.*?)```", (ROOT / "docs" / "logs.md").read_text("utf-8"), re.DOTALL)
    layouts = set()
    for example in examples:
        try:
            log = rated(example).log
        except Question as question:
            log = rated(example, *question.options[0].lines).log
        check_round_trip(log, tmp_path)
        layouts.add(log.layout)
    assert layouts == set(Layout) - {Layout.ENTERED, Layout.BG_STATS, Layout.BOARD_GAME_GEEK}


@pytest.mark.slow
def test_real_logs_and_exports(real_logs, tmp_path):
    expected = json.loads((real_logs / "expected.json").read_text())
    for path in [*real_logs.glob("*.csv"), *real_logs.parent.glob("imports/*")]:
        settings = [f"{name}={value}" for name, value in expected.get(path.name, {}).get("settings", {}).items()]
        check_round_trip(log_of(path, settings=settings), tmp_path)


@pytest.mark.parametrize(
    ("rows", "settings"),
    [
        ("1st,2nd,3rd,Table Zap,Draw,Void|Ann+Bo,Cy=Guest 2,Guest,,,|Ann,Bo,Cy,x,,|Bo,Cy,,,x,|Cy,Ann,,,,x", []),
        ("1st,2nd|Ann,Bo|Cy,bye|Ann+Bo,bye", ["Points for places=3, 0.5", "Points for a bye=2"]),
        ("1st,2nd|Ann,Friend (any)|Guest,Ann", ["Guests=Friend (any)"]),
        ("Date,1st,2nd|,Ann,Bo|2026-01-09 23:00,Bo,Ann|,Cy,Bo|2026-01-10 01:00,Cy,Ann", ["Seasons=2026-01-05"]),
        ("Date,1st,2nd|2025-12-01,Cy,Cy|,Ann,Bo|2026-01-09,Bo,Ann|2026-01-09,Bo,Cy", []),
        ("Format,1st,2nd|Old,Ann,Bo|New,Bo,Ann|Old,Cy,Bo", ["Season column=Format", "Standings show=latest season"]),
        ("Title,1st,2nd|Go,Ann,Bo|Chess,Bo,Ann|Go,Cy,Bo", ["Season column=Title"]),
        ("Game ID,Player,Score,Won|1,Ann,3,won|1,Bo,4,won|2,Ann,,lost|2,Bo,,lost|3,Ann,1,won|3,Bo,2,lost", []),
        ("Game ID,Title,Player,Score|1,Golf,Ann,3|1,Golf,Bo,4|2,Go,Ann,3|2,Go,Bo,4", ["Lowest score wins=Golf"]),
        ("Ann,Bo,Cy|12,7,9|8,15,|30,41,20", ["Lowest score wins=yes"]),
        ("Player,Score|Ann,2/3|Bo,1/3|Ann,1/200", ["Win above=66.66", "Attempts that count=best"]),
        ("Player,Score|Ann,80|Bo,60", ["Win above=50", "Win above Games=70"]),
        (
            "Date,Player,Quiz,Score|2025-01-09,Ann,Practice,96|2026-01-09,Bo,Practice,90",
            ["Standings show=latest season"],
        ),
        ("Player,Email,Score|Em,a@example.org,90|Em,b@example.org,40", ["Win above=50", "Namesakes=Em"]),
        ("Player,Quiz,Result,Country|Ann,Capitals,won,UK|Bo,Capitals,lost,", []),
    ],
)
def test_kinds_of_log(rows, settings, tmp_path):
    check_round_trip(rated(rows, *settings).log, tmp_path)


def test_entered_games_join_the_typed_ones(tmp_path):
    typed = save(tmp_path / "typed.csv", "Date,Season,1st,2nd|2026-03-06,Spring,Ann,Bo|2026-03-08,Spring,Cy,Bo")
    lines = "a,1,2026-03-07 20:00:00,2026-03-07,Go,Bo,,1,Red,2,,|a,2,2026-03-07 20:00:00,2026-03-07,Go,Cy,,2,,1,,"
    log = log_of(typed, save(tmp_path / "entered.csv", [HEADERS, *rows_of(lines)]))
    assert [game.occasion.title for game in check_round_trip(log, tmp_path).games] == ["", "Go", ""]


def test_players_and_settings_are_kept_but_not_answers_or_publishing(tmp_path):
    rows = "Who,Mon,Tue,Wed|Ann,12,8,30|bobby,7,15,21|Cy,9,4,11"
    players = 'Player,Aliases,Country,Start rating,Status|Bo,"Bobby, Rob",Peru,1612.5,retired|Di,,,,'
    chosen = ["Method=pairwise", "K factor=12", "Publish=yes", "Log tab=Games", *asked(rows).options[0].lines]
    log = rated(rows, *chosen, Players=players).log
    tidy = check_round_trip(log, tmp_path)
    assert log.settings.answers and tidy.settings == Settings(method_name="pairwise", k=12)
    assert tidy.roster.aliases == {"Bo": ["Bobby", "Rob"]}
    assert replace(tidy.roster, names={}) == replace(log.roster, names={}) and "di" in tidy.roster.names


def test_text_stays_text(tmp_path):
    names = ["=1+1", "{=A1}", "https://example.org", "007", "<r>&</r>"]
    players = [{"id": 10 + index, "name": name} for index, name in enumerate(names)]
    plays = [play(won(player["id"], role=player["name"]), lost(ANN)) for player in players]
    check_round_trip(log_of(bgstats(tmp_path / "a.json", *plays, players=players), settings=["Guests={=B1}"]), tmp_path)
    cells = [cell for sheet in load_workbook(tmp_path / "tidy.xlsx") for row in sheet.iter_rows() for cell in row]
    assert [cell.value for cell in cells if cell.data_type == "f" or cell.hyperlink] == []


def test_every_game_that_is_left_out_is_listed():
    games = "Date,Player 1,Player 2,Winner|2026-01-02,Ann,Bo,Bo|2026-01-03,Cy,Cy,Cy|2026-01-04,Cy,Bo,Bo"
    tabs = {"Games": f"{games}|2027-01-08,Ann,Bo,|2027-01-09,Bo,Cy,", "Old": "1st,2nd|Ann,Bo"}
    assert not_carried_over(read_log(book_of(tabs), TODAY)) == [
        'Games!C3: "Cy" is in this game twice.',
        "Games!D5: This game has no winner.",
        "Games!D6: This game has no winner.",
        'The games in "Old" are not part of the log.',
    ]


def test_the_command(tmp_path, cli):
    plays = [play(won(ANN), lost(BO)), play(won(ANN)), play(won(BO), lost(ANN), title=GOLF)]
    log, out = bgstats(tmp_path / "plays.json", *plays), tmp_path / "out.xlsx"
    result = cli("convert", log, out, "--title", "Card Golf")
    assert 'Not carried over: plays.json, "Harbours" on 2026-03-06: This play has one player.' in result.stderr
    assert "Wrote 1 game" in result.stdout and [game.occasion.title for game in log_of(out).games] == ["Card Golf"]
    assert load_workbook(out).sheetnames == ["Games", "Players", "Settings"]
    written, again = out.read_bytes(), cli("convert", log, out)
    assert (again.exit_code, out.read_bytes()) == (2, written) and "already exists" in again.stderr
    assert "End its name with .xlsx" in cli("convert", log, tmp_path / "out.csv").stderr


def test_a_converted_log_can_be_a_sheet(tmp_path, google, instance):
    log = log_of(ROOT / "examples" / "club.csv")
    write_tidy(tmp_path / "tidy.xlsx", log)
    tabs = {
        sheet.title: [[str(value)[:10] if isinstance(value, date) else value for value in row] for row in sheet.values]
        for sheet in load_workbook(tmp_path / "tidy.xlsx")
    }
    counts = instance.recalculate(google.create(tabs))
    assert (counts["games"], counts["problems"]) == (len(log.games), 0)


AWKWARD = [
    *("Ann", "Ann", "Anna", "Mum & Dad", "Bo (work)", "Cy, Jr", "A/B", "=1+1", "007", "12", "李雷", "x", "NA", "None"),
    *("Draw", "Bye", "TBD", "Total", "Score", "Player", "Team", "Title", "Place", "Date", "Won", "Guest 2", "a@b.org"),
]


@st.composite
def any_play(draw):
    people = draw(st.lists(st.sampled_from([STRANGER, *range(10, 16)]), min_size=2, max_size=5, unique=True))
    seats = [
        draw(st.sampled_from([won, lost]))(
            person,
            draw(st.sampled_from(["", "0", "7", "3+4", "-2", "1,234"])),
            rank=draw(st.integers(0, 3)),
            team=draw(st.sampled_from(["0", "1", ""])),
            role=draw(st.sampled_from(["", "Red", "Ann", "3", "-"])),
            startPosition=draw(st.sampled_from(["", "1", "2"])),
        )
        for person in people
    ]
    day = date(2025, 12, 29) + timedelta(draw(st.integers(0, 5)))
    return play(
        *seats,
        title=draw(st.sampled_from([HARBOURS, RESCUE, GOLF, None])),
        at=draw(st.sampled_from([f"{day} 20:00:00", f"{day} 01:00:00", str(day), ""])),
        usesTeams=draw(st.booleans()),
        ignored=draw(st.integers(0, 9)) == 9,
    )


@hypothesis_settings(max_examples=60)
@given(st.lists(st.sampled_from(AWKWARD), min_size=6, max_size=6), st.lists(any_play(), max_size=8))
def test_any_plays_under_any_names(tmp_path_factory, names, plays):
    folder = tmp_path_factory.mktemp("convert")
    players = [{"id": number, "name": name} for number, name in enumerate(names, 10)]
    log = log_of(bgstats(folder / "plays.json", *plays, play(won(ANN), won(BO)), players=players))
    assert len(log.played) + len(not_carried_over(log)) == len(plays) + 1
    together = (game for game in log.unrated if game.why is not UnratedReason.VOID)
    assume(all(len({seat.score is None for seat in game.seats}) == 1 for game in together))
    check_round_trip(log, folder)


def test_a_cooperative_game_with_only_some_scores_invents_none(tmp_path):
    log = log_of(bgstats(tmp_path / "a.json", play(lost(ANN, "5"), lost(BO, "7"), lost(STRANGER), title=RESCUE)))
    (game,) = converted(log, tmp_path).unrated
    assert (game.why, [seat.score for seat in game.seats]) == (UnratedReason.LOST_TOGETHER, [None] * 3)


@pytest.mark.parametrize("guests", ["none", "Visitor"])
def test_an_anonymous_player_stays_a_guest_whatever_settings_calls_guests(tmp_path, guests):
    export = bgstats(tmp_path / "plays.json", play(won(ANN), lost(STRANGER)))
    tidy = check_round_trip(log_of(export, settings=[f"Guests={guests}"]), tmp_path)
    assert [seat.guest for seat in tidy.games[0].seats] == [False, True]
