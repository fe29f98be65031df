"""What a log can say for a league: bonuses, penalties, adjustments, titles, agreed draws and games that all lost."""

import json

import pytest

from podrank.reading.finding.interview.question import Question
from podrank.report.chat import chat_text
from podrank.report.league import league_of
from podrank.report.recap import recaps_of
from podrank.report.records import CHAMPION, records_of
from podrank.report.selection import Selection
from podrank.report.tidy import not_carried_over
from podrank.sections import LEAGUE as LEAGUE_SECTION
from tests.entry.phones import NINE_PM, Phone, game
from tests.logs import games_of, rated, ratings_of, save
from tests.running import records

LEAGUE = "Points for places=3, 0"
D = "2026-01-05"


def points(report):
    return {row.player: row.points for row in league_of(report)}


def problems(report):
    return [(problem.address and problem.address.cell, problem.skipped) for problem in report.log.problems]


@pytest.mark.parametrize(
    "log",
    [
        "Player 1,Player 2,Winner,Bonus 1,Bonus 2,Penalty 2|Ann,Bo,Ann,2,0.5,1",
        "Player 1,Bonus,Penalty,Player 2,Bonus,Penalty,Winner|Ann,2,,Bo,0.5,-1,Ann",
        '1st,2nd,1st bonus,BONUS POINTS 2,2nd place penalty|Ann,Bo,+2,"0,5",1',
        "Winner,Loser,Winner bonus,Loser bonus,Loser's penalty|Ann,Bo,2 pts,0.5,1",
        "Game ID,Player,Place,Bonus,Penalty|1,Ann,1,2,-|1,Bo,2,0.5,1",
        "Red,Blue,Red score,Blue score,Red bonus,Blue bonus,Blue penalty|Ann,Bo,5,3,2,0.5,1",
        "Ann place,Bo place,Ann bonus,Bo's bonus,Bo penalty|1,2,2,0.5,1",
    ],
)
def test_bonuses_and_penalties_in_each_layout_move_points_and_no_rating(log):
    report = rated(log, LEAGUE)
    assert (points(report), report.log.problems) == ({"Ann": 5, "Bo": -0.5}, [])
    assert ratings_of(report) == ratings_of(rated("1st,2nd|Ann,Bo")) and not report.log.readings[0].ignored


def test_they_are_read_only_in_a_league_and_a_setting_can_say_otherwise():
    log = "Game ID,Player,Place,Bonus,Extra|1,Ann,1,2,7|1,Bo,2,,"
    assert (rated(log).log.readings[0].ignored, rated(log).log.problems) == (["Bonus", "Extra"], [])
    assert points(rated(log, LEAGUE, "Column Bonus=ignore"))["Ann"] == 3
    assert points(rated(log, LEAGUE, "Column Extra=bonus"))["Ann"] == 12


@pytest.mark.parametrize(
    ("log", "cell"),
    [
        ("1st,2nd,Bonus|Ann,Bo,2", "C1"),
        ("1st,2nd,Bonus 3|Ann,Bo,2", "C1"),
        ("1st,2nd,3rd,Bonus 3|Ann,Bo,,2", "D2"),
        *[(f"1st,2nd,Bonus 1|Ann,Bo,{text}", "C2") for text in ("first blood", "x", "#REF!", "1e9")],
    ],
)
def test_a_bonus_that_cannot_be_counted_is_a_problem_and_the_game_is_rated(log, cell):
    report = rated(log, LEAGUE)
    assert (points(report), problems(report)) == ({"Ann": 3, "Bo": 0}, [(cell, False)])


def test_each_of_a_team_gets_its_bonus_and_a_bye_can_have_one():
    assert points(rated("1st,2nd,Bonus 1|Ann + Cy,Bo,1|Di,Bye,2", LEAGUE)) == {"Ann": 4, "Cy": 4, "Di": 5, "Bo": 0}


@pytest.mark.parametrize(
    "log",
    [
        "Player 1,Place 1,Player 2,Place 2|A,1,B,2|A,{},B,{}",
        "Player 1,Score 1,Player 2,Score 2|A,2,B,1|A,{},B,{}",
        "Player 1,Result 1,Player 2,Result 2|A,W,B,L|A,{},B,{}",
        "Game ID,Player,Place|1,A,1|1,B,2|2,A,{}|2,B,{}",
        "A place,B place|1,2|{},{}",
        "Player 1,Player 2,Winner|A,B,A|A,B,{2}",
        "Player 1,Player 2,Result|A,B,2-1|A,B,{2}",
    ],
)
def test_a_game_that_every_side_lost_and_an_agreed_draw(log):
    log = log.replace("A place,B place", "Ann place,Bo place")
    lost = rated(log.format("DQ", "dq", "Double loss"), LEAGUE, "Points for a draw=1")
    assert [(row.points, row.games, row.opponents) for row in league_of(lost)] == [(3, 2, 0), (0, 2, 1.5)]
    assert (lost.games, lost.log.problems) == (1, [])
    drawn = rated(log.format("ID", "id", "ID"), LEAGUE, "Points for a draw=1")
    assert ([row.points for row in league_of(drawn)], drawn.games, drawn.log.problems) == ([4, 1], 2, [])


def test_id_is_a_player_where_one_is_called_that_and_a_problem_beside_a_win():
    assert games_of(rated("Player 1,Player 2,Winner|ID,Bo,ID|Bo,Cy,ID|Bo,ID,Bo")) == "ID>Bo Bo=Cy Bo>ID"
    assert problems(rated("Game ID,Player,Place|1,A,1|1,B,2|2,A,1|2,B,ID|3,B,1|3,A,2")) == [("C5", True)]


def test_league_titles_leave_out_other_games_and_an_untitled_bye_goes_by_its_night():
    games = f"{D},Go,A,B|{D},,C,Bye|2026-01-06,Golf,B,A|2026-01-06,,D,Bye|2026-01-07,go,A,B|2026-01-07,Golf,B,A"
    report = rated(
        f"Date,Title,1st,2nd|2026-01-01,,B,A|{games}|2026-01-07,,E,Bye|2026-01-08,,B,A", LEAGUE, "League titles=GO"
    )
    assert (points(report), problems(report)) == ({"A": 6, "C": 3, "B": 0}, [("C9", False), ("C10", False)])
    assert points(report.public) == points(report) and report.games == 6
    (misspelt,) = rated("Title,1st,2nd|Go,A,B", LEAGUE, "League titles=Gp").log.problems
    assert '"Gp", but no game has that title' in misspelt.what
    assert points(rated("Title,1st,2nd|Go,A,B", LEAGUE, "League titles=All", "Nights that count=all"))["A"] == 3


SEASONS = "Date,Season,1st,2nd|2026-01-05,One,Ann,Bo|2026-03-02,Two,Bo,Ann"


def test_an_adjustment_takes_the_season_of_the_latest_game_on_or_before_it():
    rows = "League||why,POINTS,Name,Date|,1,Ann,2026-01-01|,2,annie,1 March 2026|,-4,Ann,2026-03-02|,8,Ann,2031-01-01"
    report = rated(SEASONS, LEAGUE, Adjustments=rows, Players="Player,Aliases|Ann,Annie")
    assert [points(report.select(Selection(season=name)))["Ann"] for name in ("One", "Two")] == [3 + 1 + 2, -4 + 8]
    assert (report.log.problems, report.log.other_logs) == ([], [])


@pytest.mark.parametrize(
    ("row", "cell", "words"),
    [
        (",Ann,1", "A2", "no whole date"),
        (f"{D},Anne,1", "B2", 'Did you mean "Ann"'),
        (f"{D},,1", "B2", "no player"),
        (f"{D},Ann,", "C2", "not a number"),
        (f"{D},Ann,lots", "C2", "not a number"),
    ],
)
def test_an_adjustment_that_cannot_be_counted_names_its_cell(row, cell, words):
    report = rated(SEASONS, LEAGUE, Adjustments=f"Date,Player,Points,Reason|{row}")
    (problem,) = report.log.problems
    assert (str(problem.address), words in problem.message, report.skipped) == (f"Adjustments!{cell}", True, 0)


def test_rules_with_no_league_say_so_and_a_tab_of_that_name_with_other_headers_is_left_alone():
    assert rated(SEASONS, Adjustments="Deck,Swap|Frogs,two lands").log.problems == []
    report = rated(SEASONS, "Nights that count=2", Adjustments=f"Date,Player,Points|{D},Ann,1")
    assert ["no league" in problem.what for problem in report.log.problems] == [True, True]


def test_the_command_line_takes_adjustments_and_convert_keeps_the_whole_league(cli, tmp_path):
    log = "Date,Title,Player 1,Place 1,Bonus 1,Player 2,Place 2,Penalty 2"
    log += (
        f"|{D},Go,Ann,1,2,Bo,2,1|{D},Go,Cy,DQ,1,Bo + Di,DQ,|2026-01-06,Go,Ann,ID,,Cy,ID,|2026-01-07,Golf,Bo,1,,Ann,2,"
    )
    adjustments = save(tmp_path / "more.csv", f"Date;Player;Points;Reason|{D};Bo;5;=1+1")
    settings = [LEAGUE, "Points for attending=1", "Nights that count=1", "League titles=Go"]
    words = [
        save(tmp_path / "log.csv", log),
        "--adjustments",
        adjustments,
        *(w for s in settings for w in ("--set", s)),
    ]
    league = json.loads(cli("rate", *words, "--format", "json").stdout)["league"]
    keys = ("player", "points", "for_places", "attendance", "bonus", "penalty", "adjustments", "dropped")
    assert [tuple(row[key] for key in keys) for row in league[:2]] == [
        ("Ann", 6, 4.5, 2, 2, 0, 0, 2.5),
        ("Bo", 5, 0, 1, 0, 1, 5, 0),
    ]
    cli("convert", words[0], tmp_path / "tidy.xlsx", *words[1:])
    assert json.loads(cli("rate", tmp_path / "tidy.xlsx", "--format", "json").stdout)["league"] == league
    assert "not a table of adjustments" in cli("rate", words[0], "--adjustments", words[0]).stderr


def test_in_a_sheet_a_bonus_typed_in_entered_games_outlasts_a_correction_and_reaches_the_phone(google, instance):
    instance.now = NINE_PM
    adjustments = [["Date", "Player", "Points"], *[[D, "Ann", "0.25"]] * 80]  # more than the top of a tab
    tabs = {"Games": [["Date", "1st", "2nd"], [D, "Ann", "Bo"]], "Adjustments": adjustments}
    sheet = google.create({**tabs, "Settings": [["Points for places", "3, 0"]]})
    phone = Phone.linked(instance, sheet)
    phone.save(game("Ann", "Bo", id="a"))
    sheet["Entered games"].type(1, 12, "Bonus")
    sheet["Entered games"].type(3, 12, "1")
    told = phone.save(game("Bo", "Ann", replaces="a")).json["players"]
    assert [each["league_text"] for each in told] == ["4 league points, 4 in all", "0 league points, 23 in all"]
    rows = [(row["Player"], row["Points"], row["Bonus"], row["Adjustments"]) for row in records(sheet["League"])]
    assert rows == [("Ann", 23, 0, 20), ("Bo", 4, 1, 0)] and "Penalty" not in records(sheet["League"])[0]


@pytest.mark.parametrize("header", ["Winner bonus", "1st place bonus", "Bonuses 2"])
def test_a_bonus_for_a_place_goes_to_whoever_took_it(header):
    report = rated(f"Player 1,Player 2,Winner,{header},Bonus reason|Ann,Bo,Bo,5,first blood", LEAGUE)
    assert (points(report), problems(report)) == ({"Ann": 0, "Bo": 8}, [])


def test_a_bonus_for_a_shared_place_and_a_shoot_out_are_problems():
    report = rated("Player 1,Player 2,Winner,Winner bonus|Ann,Bo,Bo,|Ann,Bo,draw,5", LEAGUE)
    assert (points(report), problems(report)) == ({"Ann": 1.5, "Bo": 4.5}, [("D3", False)])
    report = rated("Home,Away,Home score,Away score,Home penalties|Ann,Bo,2,1,4", LEAGUE)
    assert (points(report), problems(report)) == ({"Ann": 3, "Bo": 0}, [("E1", False)])


@pytest.mark.parametrize("results", [("W", "L"), ("Ann", "Bo")])
@pytest.mark.parametrize("word", ["ID", "Double loss"])
def test_id_in_a_result_column_never_hides_that_the_second_player_won(results, word):
    with pytest.raises(Question, match="Result"):
        rated(f"Player 1,Player 2,Result|Ann,Bo,{results[0]}|Ann,Bo,{results[1]}|Ann,Bo,{word}")


@pytest.mark.parametrize("header", ["Score", "Result"])
def test_a_winner_and_a_loser_can_still_agree_a_draw_or_both_lose(header):
    report = rated(f"Winner,Loser,{header}|Ann,Bo,|Ann,Cy,ID|Bo,Cy,Double loss", LEAGUE)
    assert (games_of(report), points(report)) == ("Ann>Bo Ann=Cy", {"Ann": 4.5, "Cy": 1.5, "Bo": 0})


@pytest.mark.parametrize(
    "log",
    ["Winner,Loser,Winner score,Loser score|Ann,Bo,2,1|Bo,Cy,DQ,DQ", "Winner,Loser 1,Loser 2|Ann,Bo|Double loss,Bo,Cy"],
)
def test_a_winners_column_gives_no_win_where_every_side_lost(log):
    report = rated(log, LEAGUE)
    assert (games_of(report), points(report)) == ("Ann>Bo", {"Ann": 3, "Bo": 0, "Cy": 0})


@pytest.mark.parametrize(
    "log",
    [
        "Game ID,Player,Score|1,Ann,5|1,Bo,3|2,Ann,12|2,Bo,30|2,Cy,ID",
        "Player 1,Player 2,Winner|Ann,Bo,Ann|Ida Dunn,Bo,ID",
    ],
)
def test_id_is_no_draw_beside_scores_or_a_player_with_those_initials(log):
    report = rated(log)
    assert (games_of(report), report.skipped) == ("Ann>Bo", 1)


def test_an_untitled_bye_is_in_the_table_of_the_leagues_title():
    report = rated(f"Date,Title,1st,2nd|{D},Go,Ann,Bo|{D},,Cy,Bye", LEAGUE, "League titles=Go")
    assert points(report.select(Selection(title="Go"))) == points(report) == {"Ann": 3, "Cy": 3, "Bo": 0}


def test_a_title_that_is_only_part_of_a_played_one_is_pointed_out():
    log = 'Title,1st,2nd|"Air, Land",Ann,Bo'
    assert [len(problems(rated(log, LEAGUE, f"League titles={named}"))) for named in ("Air", "Air, Land")] == [1, 0]


def test_another_titles_game_in_a_new_season_neither_empties_the_league_nor_wins_it():
    report = rated("Season,Title,1st,2nd|S1,Go,Ann,Bo|S2,Golf,Bo,Ann|S2,Golf,Bo,Ann", LEAGUE, "League titles=Go")
    assert (LEAGUE_SECTION.heading(report), points(report)) == ("League: S1", {"Ann": 3, "Bo": 0})
    assert [record.season for record in records_of(report) if record.name == CHAMPION] == ["S1"]


def test_adjustments_read_their_dates_as_the_log_does():
    adjustments = "Date,Who,League points|03/02/2026,Ann,–2"
    report = rated("Date,1st,2nd|25/01/2026,Ann,Bo", LEAGUE, Adjustments=adjustments, locale="en_US")
    assert [(str(each.day), each.points) for each in report.log.adjustments] == [("2026-02-03", -2)]


def test_points_that_are_not_counted_are_not_carried_over_silently():
    tabs = {"League adjustments": f"Date,Player,Points|{D},Ann,2"}
    report = rated("1st,2nd,Bonus 1|Ann,Bo,lots", LEAGUE, "Log tab=Games", **tabs)
    assert [line.split(":")[0] for line in not_carried_over(report.log)] == ["Games!C2", "League adjustments!A1"]


def test_the_recap_has_the_points_of_a_bye_and_takes_penalties_off():
    (recap,) = recaps_of(rated(f"Date,1st,2nd,Penalty 1|{D},Ann,Bo,1|{D},Cy,Bye", LEAGUE))
    assert recap.league_points == {"Ann": 2, "Bo": 0, "Cy": 3}
    assert chat_text(recap).endswith("• Cy (3 league points)")


def test_a_bonus_column_beside_players_down_the_side_is_a_problem():
    answers = (
        "Layout=players down the side",
        "Name columns=Player",
        "Result columns=Game 1, Game 2",
        "Results are=places",
        "Answers confirmed=yes",
    )
    report = rated("Player,Game 1,Game 2,Bonus|Ann,1,2,2|Bo,2,1,", LEAGUE, *answers)
    assert (points(report), problems(report)) == ({"Ann": 3, "Bo": 3}, [("D1", False)])


@pytest.mark.parametrize(
    ("log", "games"),
    [
        ("Winner,Loser,Score,Result|Bo,Cy,1-1,Draw|Ann,Cy,ID,|Ann,Bo,2-0,", "Bo=Cy Ann=Cy Ann>Bo"),
        ("Winner,Loser,Score|Bo,Cy,0.5|Ann,Cy,ID|Ann,Bo,6.5", "Bo>Cy Ann=Cy Ann>Bo"),
        ("Winner,Loser,Score|Bo,Cy,2-0|Ann,Cy,Draw", "Bo>Cy Ann=Cy"),
        ("Player 1,Player 2,Player 3,Result|A,B,C,Combo|B,A,C,Draw|C,A,B,Combat", "A>B>C A=B=C C>A>B"),
    ],
)
def test_a_word_in_a_spare_column_changes_only_its_own_game(log, games):
    assert games_of(rated(log)) == games


def test_a_slip_in_a_league_title_is_pointed_out_and_another_title_is_not():
    report = rated("Title,1st,2nd|Modern,Ann,Bo|Modren,Bo,Ann|Catan,Bo,Ann", LEAGUE, "League titles=Modern")
    assert [(each.address.row, each.fix) for each in report.log.problems] == [(3, 'If you meant "Modern", correct it.')]
