"""Where a log could be read in two ways, Podrank asks, and some answers lead to the right games."""

from functools import partial

import pytest

from podrank.reading.extraction.views import MEANINGS
from podrank.reading.headers import roles
from tests.logs import asked, cells_of, games_of, rated
from tests.reading.keeper import interviewed

D = "2026-01-05"


def by_game(players, result, **more):
    return {"shape": "a row per game", "players": players, "result": result, **more}


def grid(players, **more):
    return {"shape": "a column per player", "players": players, **more}


# The log, the games that were meant, and any answers that differ from the ticks.
QUESTIONS = [
    ("Player 1,Player 2,Host|A,B,B|A,B,A", "A>B A>B"),
    ("Player 1,Player 2,V|A,B,2|A,B,1", "B>A A>B"),
    ("Player 1,Deck 1,Player 2,Deck 2,Winning deck|A,Elves,B,Rats,Rats", "B>A"),
    ("Player 1,Pkt 1,Player 2,Pkt 2|A,30,B,70", "B>A"),
    ("Player 1,,Player 2,|A,30,B,70", "B>A"),
    ("Red,Red ally,Blue,Red score,Blue score|Al,Bo,Cy,2,1", "Al+Bo>Cy", by_game("A B C", "D E", sides="halves")),
    ("Player,Opponent|A,B", "A>B"),
    ("Player 1,Player 2,Verdict|A,B,Loss", "B>A"),
    ("Player 1,Player 2,Winning Commander|A,B,Elves", "A>B"),
    ("Player A,Player B,Rubbers A,Rubbers B|A,B,0,3", "B>A"),
    (
        "Player 1,Player 2,Player 3,Player 4,Winning Team|A,B,C,E,Team 2",
        "C+E>A+B",
        by_game("A B C D", "E", sides="halves"),
    ),
    ("Winners,,Losers|A,B,C", "A+B>C", by_game("A B C", "", sides="halves")),
    ("Winner,Loser,,Winner,Loser|A,B,,C,E", "A>B"),
    (f"{D},Go,A,B|{D},Azul,B,A|{D},Go,A,B", "A>B B>A A>B"),
    (
        f"Date,Al,Bo,Winner|{D},Elves,Rats,Bo",
        "Bo>Al",
        {"shape": "a column per player", "players": "B C", "result": "D"},
    ),
    (f"Date,Al,Bo,Cy|{D},1,4,7|{D},3,2,12", "Al>Bo>Cy Bo>Al>Cy"),
    (f"Date,Al,Bo|{D},2:05,1:59.5", "Bo>Al"),
    (f"Date,Al,Bo,Online|{D},L,W,yes", "Bo>Al"),
    (f"Date,Lap,Al,Bo|{D},1,5,9|{D},2,8,2|{D},3,9,6", "Bo>Al Al>Bo Al>Bo", grid("C D")),
    (f"Date,Al,Bo,Ended on|{D},1,2,9|{D},2,1,12", "Al>Bo Bo>Al", grid("B C")),
    (f"Date,Al,Bo,Top|{D},50,40,60", "Al>Bo", grid("B C")),
    (f"Date,Al,Bo,Cy,Tier|{D},1,2,3,2|{D},2,1,3,4|{D},3,2,1,2", "Al>Bo>Cy Bo>Al>Cy Cy>Bo>Al", grid("B C D")),
    (f"{D},A,Owls,B,Rats|{D},B,Owls,A,Rats|{D},A,Rats,B,Owls|" * 2, "A>B B>A A>B A>B B>A A>B"),
    ("Seat 1,Seat 2|A,B", "A>B"),
    ("Player 1,Player 2,Player 3,Player 4,Score 1,Score 2|A,B,C,D,1,2", "C+D>A+B"),
    (f"{D},A,B,good game|{D},B,A,", "A>B B>A"),
    (f"{D},A,B,B|{D},B,A,A", "B>A A>B"),
    ("Player,Score,Lap|A,1,7|B,3,7|A,5,8|B,3,8", "B>A A>B"),
    (f"Date,Player,Score,Lap|{D},A,1,1|{D},B,2,1|{D},A,2,2|{D},B,1,2", "B>A A>B"),
    ("Game ID,Player,Score,Points|1,A,1,9|1,B,2,8", "B>A"),
    ("Game ID,Player,Result|1,A,2|1,B,1|1,C,3", "B>A>C"),
    (f"Date,Al,Bo,Cy|{D},1,2,3|{D},5,2,9", "Cy>Bo>Al Cy>Al>Bo"),
    (f"Date,Al,Bo,Cy|{D},0,1,2|{D},2,0,1", "Al>Bo>Cy Bo>Cy>Al", grid("B C D", meaning="fewest")),
    (f"Date,Al,Bo,Cost|{D},10,12,90|{D},14,11,85|{D},9,13,99", "Bo>Al Al>Bo Bo>Al", grid("B C")),
    ("Date,1st,2nd|13/01/2026,A,B|01/14/2026,B,A", "A>B B>A"),
    ("WO,WD,LO,LD|Al,Bo,Cy,Di|Al,Cy,Bo,Di", "Al+Bo>Cy+Di Al+Cy>Bo+Di", by_game("A B C D", "", sides="halves")),
    ("Winner,2nd,Kolmas|Al,Bo,Cy|Cy,Al,Bo", "Al>Bo>Cy Cy>Al>Bo"),
    ("Partner,Rival 1,Rival 2,Result|Al,Bo,Cy,W|Bo,Al,Cy,L", "Al+Me>Bo+Cy Al+Cy>Bo+Me"),
    ("Opponent,Result|Al,won|Bo,lost", "Me>Al Bo>Me"),
    ("Player 1,Player 2,Winner|Al=Frogs,Bo=Rats,Bo|Bo=Owls,Al=Frogs,Al", "Bo>Al Al>Bo"),
    ("Vasen,Oikea,Voittaja|Al,Bo,oikea|Bo,Cy,vasen|Cy,Al,oikea", "Bo>Al Bo>Cy Al>Cy", by_game("A B", "C")),
    ("Pelaajat,Sijat|Al;Bo,2;1|Al;Bo;Cy,1;3;2", "Bo>Al Al>Cy>Bo"),
    ("Player 1,Player 2,Winner|Al,Bo,0|Al,Bo,1|Bo,Cy,1", "Al>Bo Bo>Al Cy>Bo"),
    ("1st,2nd,Winner|Al,Bo,Bo|Bo,Cy,Cy|Al,Cy,Al", "Bo>Al Cy>Bo Al>Cy"),
    ("Player,Score|Al,3|Bo,5||Cy,9|Di,1|Al,4", "Bo>Al Cy>Al>Di"),
    ("Round,Player,Score|1,Al,3|1,Bo,5|2,Al,9|2,Bo,1", "Bo>Al Al>Bo"),
    (f"Date,Al,Bo,Cy|{D},1,2,0|{D},0,1,2|{D},2,3,1", "Al>Bo Bo>Cy Cy>Al>Bo"),
    (f"Date,Al,Bo,Kitty|{D},10,20,30|{D},25,5,30|{D},8,9,17", "Bo>Al Al>Bo Bo>Al", grid("B C")),
    (f"Date,Al,Bo,Victoria|{D},10,20,30|{D},25,5,12", "Victoria>Bo>Al Al>Victoria>Bo"),
    (f"Date,Al,Bo,Primo|{D},10,20,30|{D},25,5,12", "Primo>Bo>Al Al>Primo>Bo", grid("B C D")),
    (f"Date,Al,Bo,Bonus points,Extra points|{D},10,20,3,1|{D},25,5,1,2", "Bo>Al Al>Bo", grid("B C")),
    (f"Date,Kuka,Vastus,Home Score,Away Score|{D},Al,Bo,1,2|{D},Bo,Cy,4,2", "Bo>Al Bo>Cy"),
    ("Player,Opponent,Result|Al,Bo,W|Bo,Al,L|Al,Cy,L|Cy,Al,W|Bo,Cy,W|Cy,Bo,L", "Al>Bo Cy>Al Bo>Cy"),
    (
        "Game ID,Player,Team,Place|1,Al,Pub,1|1,Bo,Pub,2|2,Al,Pub,2|2,Bo,Pub,1",
        "Al>Bo Bo>Al",
        {"shape": "a row per player", "team": ""},
    ),
    ("Game ID,Player,Score,Voitto|1,Al,3,x|1,Bo,5,|2,Al,9,|2,Bo,1,x", "Al>Bo Bo>Al"),
    ("Game ID,Player,Place|1,Al,30|1,Bo,50|2,Al,90|2,Bo,10|3,Al,7|3,Bo,9", "Bo>Al Al>Bo Bo>Al"),
]


@pytest.mark.parametrize(("log", "games", "knows"), [(*case, {})[:3] for case in QUESTIONS])
def test_asks_rather_than_guesses_and_the_answers_give_the_games(log, games, knows):
    _, _, questions = interviewed(partial(rated, log), lambda report: games_of(report) == games, knows)
    assert questions


def test_options_are_shown_by_a_game_on_which_they_differ():
    question = asked("Player 1,Score 1,Player 2,Score 2,Took it|Al,7,Bo,5,Bo|Al,9,Bo,3,Al|Bo,7,Al,5,Al")
    assert [(option.example, option.lines) for option in question.options] == [
        ("Row 2: Bo (5) beat Al (7)", ["Column Took it=Winner"]),
        ("Row 2: Al (7) beat Bo (5)", ["Column Took it=ignore"]),
        ("", ["Answers confirmed=no"]),
    ]


def test_a_doubt_that_the_first_game_does_not_raise_leaves_out_only_the_games_that_it_touches():
    report = rated("Player 1,Score 1,Player 2,Score 2,Took it|Al,9,Bo,3,Al|Al,7,Bo,5,Bo|Bo,7,Al,5,Bo")
    assert (games_of(report), cells_of(report)) == ("Al>Bo Bo>Al", ["E3"])
    assert report.log.offer.options[0].example == "Row 3: Bo (5) beat Al (7)"


@pytest.mark.parametrize(
    ("log", "said"),
    [
        ("1st,2nd|Al|Bo|Al,Bo", "Most rows give no game. Games!A2"),
        ("1st,2nd|#REF!,#REF!", "No row gives a game. Games!A2"),
        ("Player 1,Player 2,Winner|Al,Bo,|Bo,Cy,", "no winner"),
        ("Date,Al,Bo|" + "|".join(f"{D},{3 * n},{4 * n}" for n in range(1, 8)), "running totals"),
        (f"Date,Game 1,Game 2,Game 3|{D},W,L,L|{D},L,W,L", "do not look like people's names"),
        ("Home,Away,Home Score,Away Score|Al,Bo,0,0|Bo,Cy,0,0|Al,Cy,0,0", "Every score is 0"),
        (f"Date,Koti,Goals home,Vieras,Goals away|{D},Al,5,Bo,8|{D},Al,9,Bo,2", "do not look like people's names"),
        (f"Date,Kuka,Bird points,Egg points|{D},Al,30,12|{D},Bo,25,19", 'others in "Kuka"'),
    ],
)
def test_a_filled_log_is_never_rated_as_nothing_or_as_nonsense(log, said):
    assert said in asked(log).what


def test_a_column_that_is_filled_only_in_the_middle_of_a_long_log_is_noticed():
    rows = [["Winner", "2nd", "Kolmas"], *([["Al", "Bo"], ["Cy", "Al"]] * 400)]
    rows[400] = ["Al", "Bo", "Cy"]
    report = rated(rows)
    assert cells_of(report) == ["C401"] and "Kolmas" in report.log.offer.what


def test_a_forms_quiz_asks_for_its_pass_mark():
    log = f"Timestamp,Email Address,Score,Name|{D} 10:00:00,a@example.com,2 / 2,Al|{D} 10:05:00,b@example.com,1 / 2,Bo"
    question = asked(log)
    assert [option.lines for option in question.options][:2] == [["Win above=50"], ["Win above=70"]]
    assert [attempt.won for attempt in rated(log, *question.options[0].lines).log.attempts] == [True, False]
    assert "example.com" not in repr([question.options, question.columns])


def test_notes_beside_bare_names_are_never_players_or_examples():
    question = asked(f"{D},Al,Bo,Cy,door code is 4471|{D},Bo,Cy,Al|{D},Cy,Al,Bo,gg")
    assert "door" not in repr([question.what, question.options, question.columns])
    assert games_of(rated(f"{D},Al,Bo,Cy,gg|{D},Bo,Cy,Al", "Column E=ignore")) == "Al>Bo>Cy Bo>Cy>Al"


@pytest.mark.parametrize(
    ("note", "skipped"), [("owes for pizza", True), ("gg", True), ("Close Game", True), ("Di", False)]
)
def test_a_note_that_follows_the_last_name_of_a_short_game(note, skipped):
    log = f"{D},Al,Bo,Cy|{D},Bo,Cy,Al|{D},Cy,Al,{note}"
    assert [(p.address.cell, p.skipped) for p in rated(log).log.problems] == [("D3", skipped)]
    assert (note in rated(log).players) != skipped
    assert rated(log, Players=note).log.problems == []


def test_columns_that_share_a_header_or_have_an_odd_one_are_named_by_letter():
    question = asked("B,B,a=b,Winner|Al,Bo,x,Al")
    assert [column.setting for column in question.columns] == ["Column A", "Column $B", "Column C", "Column Winner"]
    assert games_of(rated("B,B,a=b,Winner|Al,Bo,x,Bo", "Column A=Player 1", "Column $B=Player 2")) == "Bo>Al"


def test_the_dropdown_offers_only_meanings_and_each_reads_back():
    assert all(map(roles.is_meaning, MEANINGS))
    odd = [meaning for meaning in MEANINGS if not roles.is_meaning(str(roles.role_of(meaning)))]
    assert odd == [roles.OWN_RESULTS]


def test_a_forms_quiz_is_asked_only_for_its_pass_mark():
    question = asked("Timestamp,Score,Name,Capital?|2026-01-05 10:00,2 / 2,Al,Paris|2026-01-05 11:00,1 / 2,Bo,Lyon")
    assert "pass mark" in question.what
    assert [option.lines for option in question.options[:-1]] == [
        [f"Win above={mark}"] for mark in (50, 70, 80, 90, 95)
    ]
