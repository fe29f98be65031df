"""What is kept of a game besides its result, and the games that move no rating."""

import pytest

from podrank.model.cells import Cell
from podrank.model.games import UnratedReason
from tests.logs import cells_of, games_of, rated

D = "2026-01-05"


def seats(log, field):
    return {seat.player: getattr(seat, field) for seat in rated(log).log.games[0].seats}


@pytest.mark.parametrize(
    ("log", "turns"),
    [
        ("Player 1,Player 2,Player 3,Winner|Al,,Bo,Bo", {"Al": 1, "Bo": 2}),
        ("Player 1,Player 2,Winner,Went first|Al,Bo,Al,Bo", {"Al": None, "Bo": 1}),
        ("Game ID,Player,Turn order,Place|1,Al,2,1|1,Bo,1,2", {"Al": 2, "Bo": 1}),
        ("Game ID,Player,Seat,Place|1,Al,1,1|1,Bo,0,2", {"Al": 2, "Bo": 1}),
        ("Game ID,Player,Seat,Place|1,Al,1,1|1,Bo,1,2", {"Al": None, "Bo": None}),
        ("1st,2nd,Starting player|Al,Bo,Al", {"Al": 1, "Bo": None}),
        ("Player 1,Player 2|Al,Bo", {"Al": None, "Bo": None}),
        ("Player 1,Score 1,Player 2,Score 2|Al,1,Bo,2", {"Al": None, "Bo": None}),
        ("Player 1,Player 2,Winner|Al,Bo,Al|Al,Bo,Bo|Al,Bo,Al", {"Al": None, "Bo": None}),
    ],
)
def test_turn_order(log, turns):
    assert seats(log, "turn") == turns


@pytest.mark.parametrize(
    "log",
    [
        "Player 1,Score 1,Player 2,Score 2|Al,7,Bo,3",
        "Winner,Winner Score,Loser,Loser Score|Al,7,Bo,3",
        "Player 1,Score,Player 2|Bo,3-7,Al",
        "Game ID,Player,Place,Score|1,Al,1,7|1,Bo,2,3",
        f"Date,Al Score,Bo Score|{D},7,3",
    ],
)
def test_scores(log):
    assert seats(log, "score") == {"Al": 7, "Bo": 3}


def test_titles_have_one_spelling():
    log = rated("Game,1st,2nd|Azul,Al,Bo|AZUL ,Bo,Al|,Al,Bo").log
    assert [game.occasion.title for game in log.games] == ["Azul", "Azul", ""]


def test_decks_in_the_names_cell():
    game = rated("1st,2nd|Al (Cats & Dogs),Bo=Rats", "Names hold=name (deck)").log.games[0]
    assert [(seat.player, seat.deck) for seat in game.seats] == [("Al", "Cats & Dogs"), ("Bo", "Rats")]


@pytest.mark.parametrize(
    ("log", "why", "who"),
    [
        ("1st,2nd|A,B|Cy,Bye", UnratedReason.BYE, ["Cy"]),
        ("Player 1,Player 2,Winner|A,B,A|BYE,Cy,", UnratedReason.BYE, ["Cy"]),
        ("Game ID,Player,Place|1,A,1|1,B,2|2,Cy,bye", UnratedReason.BYE, ["Cy"]),
        ("1st,2nd,Casual|A,B|Cy,Di,x", UnratedReason.VOID, ["Cy", "Di"]),
        ('Players,Winner|"A, B",A|"Cy, Di","Cy, Di"', UnratedReason.WON_TOGETHER, ["Cy", "Di"]),
        (f"Date,A,B,Cy|{D},W,L|{D},,L,L", UnratedReason.LOST_TOGETHER, ["B", "Cy"]),
    ],
)
def test_kept_but_not_rated(log, why, who):
    report = rated(log)
    (game,) = report.log.unrated
    assert (games_of(report), report.log.problems) == ("A>B", [])
    assert (game.why, [seat.player for seat in game.seats]) == (why, who)


def test_fixtures_make_one_note_and_a_forgotten_result_is_skipped():
    report = rated(f"Date,Home,Away,Score|2026-01-04,Al,Di|{D},Al,Bo,2-1|" + "2027-01-01,Al,Cy|" * 12)
    assert (cells_of(report), cells_of(report, skipped=False)) == (["D2"], ["D4"])
    assert "12 games" in report.log.problems[1].what and "4 more" in report.log.problems[1].what


@pytest.mark.parametrize(
    ("second", "flagged"), [("21:15:05,Al,Bo", ["A3"]), ("21:15:06,Al,Bo", []), ("21:14:07,Bo,Al", [])]
)
def test_the_same_result_within_a_minute(second, flagged):
    assert cells_of(rated(f"Timestamp,1st,2nd|{D} 21:14:05,Al,Bo|{D} {second}"), skipped=False) == flagged


@pytest.mark.parametrize(("settings", "games"), [([], 1), (["Method=classic"], 0), (["Max sides=6"], 0)])
def test_seven_sides(settings, games):
    report = rated("1st,2nd,3rd,4th,5th,6th,7th|A,B|A,B,C,D,E,F,G", *settings)
    assert (report.games - 1, cells_of(report)) == (games, [] if games else ["G3"])


@pytest.mark.parametrize(
    ("labels", "seasons"),
    [("Spring,,Fall,", "Spring,Spring,Fall,Fall"), ("Spring,,Spring,Fall", "Spring,,Spring,Fall")],
)
def test_a_season_that_is_typed_once_runs_on(labels, seasons):
    log = rated("Season,1st,2nd|" + "|".join(f"{label},Al,Bo" for label in labels.split(","))).log
    assert [game.occasion.season for game in log.games] == seasons.split(",")


@pytest.mark.parametrize("settings", [["Season column=Notes"], ["Season column=Cup", "Column Cup=ignore"]])
def test_a_private_column_never_gives_seasons(settings):
    log = rated("1st,2nd,Notes,Cup|Al,Bo,secret,secret", *settings).log
    assert log.games[0].occasion.season == "" and "no effect" in log.problems[0].what


def test_a_scoreline_that_a_spreadsheet_made_a_date_goes_by_its_text():
    rows = [["Home", "Away", "Score"], ["Al", "Bo", Cell("1-2", 46024)], ["Al", "Bo", Cell("6:04", 0.2528)]]
    assert games_of(rated(rows)) == "Bo>Al Al>Bo"


@pytest.mark.parametrize("filler", ["1", "1 ", "(", "a,", "1-", "\u0301\u0323", "of ", "=", "-"])
def test_a_huge_cell_anywhere_is_just_a_cell(filler):
    """bench/ shows that the time is linear."""
    huge = filler * (45_000 // len(filler)) + "x"
    other = [["Date", "Player", "Quiz", "Score", huge], [huge, "Al", "Practice", huge], [D, huge, huge, "9", huge]]
    log = [["Date", "1st", "2nd", huge], [huge, "Al", "Bo", huge]]
    assert games_of(rated(log, Other=other, Bare=other[1:])) == "Al>Bo"


@pytest.mark.parametrize("log", ["Player 1,Player 2,Winner,Winner Deck|B,A,A,Owls", "1st,2nd,Winning deck|A,B,Owls"])
def test_a_log_may_record_only_the_winners_deck(log):
    assert [(seat.player, seat.deck) for seat in rated(log).log.games[0].seats] == [("A", "Owls"), ("B", "")]


def test_a_deck_is_the_same_whichever_of_its_parts_comes_first():
    games = "A,Oak / Ash,B,Elm,Oak / Ash|A,Elm,B,ash/oak,ash/oak|A,Ash + Oak,B,Oak,Ash + Oak|"
    games += "A,Ash // Oak,B,Oak Ash,Oak Ash"
    report = rated(f"Player 1,Deck 1,Player 2,Deck 2,Winner|{games}")
    assert [[seat.deck for seat in game.seats] for game in report.game_list] == [
        ["Oak / Ash", "Elm"],
        ["Oak / Ash", "Elm"],
        ["Oak / Ash", "Oak"],
        ["Oak Ash", "Oak / Ash"],
    ]
