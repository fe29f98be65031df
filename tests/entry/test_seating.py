"""Seating the tables, in the engine and on the command line."""

import json
from collections import Counter
from dataclasses import replace
from datetime import timedelta
from itertools import combinations

import pytest

from podrank.report.regulars import Regulars
from podrank.report.seating import BadSeating, SeatBy, SeatingRequest, seat, table_sizes
from tests.entry.swiss import play_event
from tests.logs import HEADER, ROOT, TODAY, player_names, random_log, rated, save

YESTERDAY = TODAY - timedelta(1)


def pairs(tables):
    return [frozenset(pair) for table in tables for pair in combinations(table, 2)]


def groups(seating):
    return sorted("".join(sorted(table)) for table in seating.tables)


def rounds(log, names, count, **wish):
    """Plays an evening. At each table the turn order is also the finishing order."""
    log = list(log)
    for _ in range(count):
        seating = seat(rated(log), SeatingRequest(names, TODAY, **wish))
        assert sorted(name for table in (*seating.tables, seating.out) for name in table) == sorted(names)
        log += [[str(TODAY), *table] for table in seating.tables]
        yield seating


@pytest.mark.parametrize(
    ("people", "size", "sizes"),
    [
        *[(11, 4, [4, 4, 3]), (5, 4, [5]), (2, 4, [2]), (6, 4, [3, 3]), (9, 4, [3, 3, 3]), (13, 4, [4, 3, 3, 3])],
        *[(4, 3, [4]), (5, 3, [3, 2]), (8, 3, [4, 4]), (7, 6, [4, 3]), (3, 2, [2]), (6, 2, [2, 2, 2])],
    ],
)
def test_table_sizes(people, size, sizes):
    assert table_sizes(people, size, 24) == sizes


def test_no_table_is_too_large_to_be_rated():
    assert list(map(len, seat(rated([HEADER], "Max sides=4"), SeatingRequest("ABCDE", TODAY)).tables)) == [3, 2]
    with pytest.raises(BadSeating, match="from 2 to 4"):
        seat(rated([HEADER], "Max sides=4"), SeatingRequest("ABCDE", TODAY, size=5))


@pytest.mark.parametrize("history", [0, 60, 400])
def test_32_players_meet_nobody_twice_in_five_rounds_of_four(history):
    evening = rounds(random_log(history, players=32, seed=history), player_names(32), 5)
    met = [pair for seating in evening for pair in pairs(seating.tables)]
    assert len(set(met)) == len(met) == 5 * 8 * 6


@pytest.mark.parametrize("people", [3, 5, 9])
@pytest.mark.parametrize("by", [SeatBy.MIX, SeatBy.LEVEL])
def test_the_bye_goes_round_everyone_before_anyone_has_a_second(people, by):
    names = player_names(people)
    byes = [name for seating in rounds([HEADER], names, 2 * people, size=2, by=by) for name in seating.out]
    assert sorted(byes[:people]) == sorted(byes[people:]) == names


def test_a_latecomer_does_not_get_the_bye_and_nor_does_someone_who_has_had_one():
    log = f"Date,1st,2nd|{TODAY},A,B|{TODAY},A,Bye"
    assert {seat(rated(log), SeatingRequest("ABC", TODAY, size=2, shuffle=n)).out[0] for n in range(9)} == {"B"}


def test_mix_avoids_todays_pairs_before_earlier_ones_and_the_latest_of_those_first():
    log = f"Date,1st,2nd|2026-01-01,A,D|2026-01-01,B,C{f'|{YESTERDAY},A,C|{YESTERDAY},B,D' * 5}"
    assert groups(seat(rated(log), SeatingRequest("ABCD", TODAY, size=2))) == ["AB", "CD"]
    log += f"|{TODAY},A,B"
    assert groups(seat(rated(log), SeatingRequest("ABCD", TODAY, size=2))) == ["AD", "BC"]
    assert groups(seat(rated(log + f"|{TODAY},A,D"), SeatingRequest("ABCD", TODAY, size=2))) == ["AC", "BD"]
    assert groups(seat(rated(log), SeatingRequest("ABCD", YESTERDAY, size=2))) == ["AB", "CD"]


def test_level_puts_close_ratings_together_with_newcomers_at_their_start():
    report = rated("1st,2nd|A,F|A,E|B,F|B,E", Players="Player,Start rating|G,3000|H,2900")
    seating = seat(report, SeatingRequest("ABCDEFGH", TODAY, size=2, by=SeatBy.LEVEL))
    assert ["".join(sorted(table)) for table in seating.tables] == ["GH", "AB", "CD", "EF"]


def test_the_same_input_gives_the_same_tables_and_a_shuffle_gives_others():
    report, names = rated(random_log(80)), player_names(8)
    seating = seat(report, SeatingRequest(names, TODAY))
    assert seat(report, SeatingRequest([name.upper() for name in reversed(names)], TODAY)) == seating
    seen = set()
    for number in range(1, 11):
        before, seating = seating, seat(report, SeatingRequest(names, TODAY, shuffle=number, unlike=seating.tables))
        assert groups(seating) != groups(before)
        seen.add(tuple(groups(seating)))
    assert len(seen) > 4


@pytest.mark.parametrize("by", SeatBy)
def test_everyone_goes_first_about_as_often(by):
    report, wish = rated("1st,2nd,3rd,4th|A,B,C,D"), SeatingRequest("ABCD", TODAY, by=by)
    firsts = Counter(seat(report, replace(wish, day=TODAY + timedelta(n))).tables[0][0] for n in range(400))
    assert all(70 < firsts[name] < 130 for name in "ABCD")


def test_guests_may_repeat_but_players_may_not():
    report = rated("1st,2nd|Ada,Bo", Players="Player,Aliases|Ada,Addy")
    assert sorted(seat(report, SeatingRequest(["addy", "Guest", "Guest"], TODAY)).tables[0]) == [
        "Ada",
        "Guest",
        "Guest",
    ]
    for names in (["Ada", "addy"], ["Cy", "cy"], ["Ada"], ["Ada", " "], player_names(201)):
        with pytest.raises(BadSeating):
            seat(report, SeatingRequest(names, TODAY))


def test_regulars_come_with_their_usual_decks_and_near_misses():
    log = "Date,Winner,Winner deck,Loser,Void|2026-01-01,Otto,Elves,Daniel|2026-01-01,Otto,Elves,Zoë"
    regulars = Regulars(rated(f"{log}|2026-01-02,Otto,Frogs,Ines|2026-01-03,Typo,,Ines,x", Players="Player|Al").log)
    assert regulars.players == ["Ines", "Otto", "Daniel", "Zoë", "Al"]
    assert (regulars.decks_of("Otto"), regulars.decks) == (["Elves", "Frogs"], ["Frogs", "Elves"])
    alike = {name: regulars.alike(name) for name in ("Inez", "Oto", "Dan", "zoe", "Alma", "🙂")}
    assert regulars.alike("In") == ["Ines"]
    assert alike == {"Inez": ["Ines"], "Oto": ["Otto"], "Dan": ["Daniel"], "zoe": ["Zoë"], "Alma": [], "🙂": []}


def test_the_command(cli, tmp_path):
    log = save(tmp_path / "log.csv", "Date,1st,2nd|2026-01-05,Ines,Otto|2026-01-05,Ines,Pia")
    words = ["tables", log, "ines", "Otto", "Pia", "--size", "2", "--date", "2026-01-05"]
    found = json.loads(cli(*words, "--format", "json").stdout)
    assert (list(found), sorted(found["tables"][0]), found["out"]) == (["tables", "out"], ["Otto", "Pia"], ["Ines"])
    assert cli(*words).stdout == f"Table 1: {', '.join(found['tables'][0])}\nBye: Ines\n"
    assert '"Inez" was seated as someone new. Did you mean "Ines"?' in cli("tables", log, "Inez", "Otto").stderr
    eight = ["tables", log, *"ABCDEFGH"]
    assert cli(*eight).stdout == cli(*eight).stdout != cli(*eight, "--shuffle", "1").stdout
    quiz = cli("tables", ROOT / "examples" / "quiz.csv", "A", "B")
    assert (quiz.exit_code, "quiz ladder" in quiz.stderr) == (2, True)


def test_level_goes_by_league_points_where_there_are_some_and_avoids_rematches_among_equals():
    log, starts = (
        f"Date,1st,2nd|{TODAY},A,B|{TODAY},C,D|{TODAY},A,C|{TODAY},B,D|{TODAY},E,F",
        "Player,Start rating|D,3000",
    )
    report = rated(log, "Points for places=3, 0", Players=starts)
    assert groups(seat(report, SeatingRequest("ABCDEF", TODAY, size=2, by=SeatBy.LEVEL))) == ["AE", "BC", "DF"]


def tonight(*games, header="Date,1st,2nd"):
    return "|".join([header, *(f"{TODAY},{game}" for game in games)])


def swiss(log, names, *settings, size=2, **more):
    return seat(rated(log, *settings), SeatingRequest(names, TODAY, size, SeatBy.SWISS, **more))


def test_swiss_events_have_no_avoidable_rematch_and_no_second_bye():
    seeds = range(0, 61 * 6, 13)  # the benchmarks play 1,000
    found = sum(map(play_event, seeds), Counter())
    assert found["rounds"] > 3 * len(seeds) and (found["avoidable"], found["second byes"]) == (0, 0)


@pytest.mark.parametrize("by", SeatBy)
def test_four_players_meet_everyone_in_three_rounds(by):
    evening = rounds(random_log(30, players=4), player_names(4), 3, size=2, by=by)
    assert len({pair for seating in evening for pair in pairs(seating.tables)}) == 6


def test_swiss_goes_by_that_nights_points_in_that_title():
    games = ["A,B,Go", "C,D,Go", "E,F,Go", "G,H,Go", "A,C,Go", "E,G,Go", "B,D,Go", "F,H,Go"]
    log = tonight(*games, *["H,X,Golf"] * 3, header="Date,1st,2nd,Title") + f"|{YESTERDAY},D,X,Go" * 5
    tables = ["".join(sorted(table)) for table in swiss(log, "ABCDEFGH", title="go").tables]
    assert (tables[0], tables[-1]) == ("AE", "DH")
    assert "H" in swiss(log, "ABCDEFGH").tables[0]


def test_swiss_counts_a_draw_as_one_unless_the_league_says_otherwise():
    log = tonight("A,X", "B,X,x", "B,Y,x", "C,Y", "D,Z,x", header="Date,1st,2nd,Draw")
    assert groups(swiss(log, "ABCD")) == ["AC", "BD"]
    assert swiss(log, "ABD").out == ["D"]
    assert swiss(log, "ABD", "Points for places=1, 0", "Points for a draw=2").out == ["A"]


def test_the_swiss_bye_goes_to_the_lowest_who_has_had_none_and_a_latecomer_is_lowest():
    assert swiss(tonight("A,B", "C,D"), "ABCDL").out == ["L"]
    assert swiss(tonight("A,B", "C,D", "L,Bye", "A,C", "B,L", "D,Bye"), "ABCDL").out[0] in "BC"


def test_the_round_under_way_counts_before_it_is_logged():
    for shuffle in range(8):
        plan = swiss(tonight(), "ABCDE", playing=[["a", "b"], ["C", "D"]], sitting_out=["E"], shuffle=shuffle)
        assert plan.out != ["E"] and "E" in plan.tables[0]
    log = tonight("A,B")
    assert {"AB", "CD"}.isdisjoint(groups(swiss(log, "ABCD", playing=[["C", "D"]])))


@pytest.mark.parametrize("by", [SeatBy.LEVEL, SeatBy.SWISS])
def test_at_larger_tables_people_move_one_table_and_only_to_avoid_a_repeat(by):
    names = "ABCDEFGHI"
    wins = [f"{name},X" for rank, name in enumerate(names) for _ in range(9 - rank)]
    request = SeatingRequest(names, TODAY, 3, by)
    assert groups(seat(rated(tonight(*wins), "Points for places=3, 0"), request)) == ["ABC", "DEF", "GHI"]
    tables = seat(rated(tonight(*wins, "A,B"), "Points for places=3, 0"), request).tables
    assert sorted(tables[2]) == list("GHI") and len({"A", "B", "C"} - set(tables[0])) == 1
    assert frozenset("AB") not in pairs(tables)


@pytest.mark.parametrize("by", SeatBy)
def test_whoever_has_gone_first_least_that_night_goes_first(by):
    log, firsts = [["Date", "Player 1", "Player 2", "Player 3", "Player 4", "Winner"]], []
    for _ in range(8):
        (table,) = seat(rated(log), SeatingRequest("ABCD", TODAY, by=by)).tables
        log.append([str(TODAY), *table, "A"])
        firsts.append(table[0])
    assert sorted(firsts[:4]) == sorted(firsts[4:]) == list("ABCD")


def test_the_command_seats_by_swiss(cli, tmp_path):
    log = save(tmp_path / "log.csv", tonight("A,B", "C,D"))
    result = cli("tables", log, *"ABCDE", "--size", "2", "--by", "swiss", "--date", TODAY, "--format", "json")
    found = json.loads(result.stdout)
    assert (list(map(sorted, found["tables"])), found["out"]) == ([["A", "C"], ["B", "D"]], ["E"])
    assert "Log the bye" in result.stderr


def test_a_guest_is_not_left_to_sit_out_every_round():
    assert swiss(tonight("A,B", "C,Guest", "D,Bye"), [*"ABCD", "Guest"]).out == ["B"]


def test_co_operative_games_are_meetings_too():
    log = "Game ID,Date,Player,Result|" + "|".join(
        f"{at // 3},{TODAY},{name},won" for at, name in enumerate("ABCDEFGHI")
    )
    tables = seat(rated(log), SeatingRequest("ABCDEFGHI", TODAY, 3)).tables
    assert set(pairs(tables)).isdisjoint(pairs(["ABC", "DEF", "GHI"]))
