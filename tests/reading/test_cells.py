"""The rules for cells, names, dates and tabs that every layout shares."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from podrank.model.cells import Cell
from podrank.model.problems import BadSetting, Refusal
from podrank.reading.log import read_log
from podrank.report.report import rate
from podrank.sections import OUTPUTS, export
from tests.logs import TODAY, book_of, cells_of, games_of, rated, ratings_of

ORDER = "1st,2nd,3rd,4th,5th,6th,7th"


@pytest.mark.parametrize(
    ("log", "cell", "said"),
    [
        ("Player 1,Player 2,Winner|A,B,A|A,B,", "C3", "no winner"),
        ("Player 1,Player 2,Winner|A,B,A|A,B,Cy", "C3", "not at this table"),
        ("Player 1,Player 2,Winner,Winner Name|A,B,1,A|A,B,1,B", "D3", "disagree"),
        ("Winner,Loser 1,Loser 2|A,B|,A,B", "A3", "no winner"),
        ("Winner,2nd,3rd|A,B|,A,B", "A3", "no winner"),
        (f"{ORDER}|A,B|A", "A3", "only player"),
        (f"{ORDER}|A,B|A,B,a", "C3", "twice"),
        (f"{ORDER}|A,B|A/C,B/C", "B3", "twice"),
        (f"{ORDER}|A,B|A,#REF!", "B3", "not a player"),
        (f"{ORDER}|A,B|#N/A,B", "A3", "not a player"),
        ("1st,2nd,Table Zap,Draw|A,B|A,B,TRUE,x", "D3", "Both"),
        ("1st,2nd,Draw|A,B|A,B,maybe", "C3", "yes or a no"),
        ("Player 1,Score 1,Player 2,Score 2|A,2,B,1|A,2,B,", "D3", "no result"),
        ("Player 1,Score 1,Player 2,Score 2|A,2,B,1|A,NaN,B,1", "B3", "not a score"),
        ("Player 1,Score 1,Player 2,Score 2|A,900,B,1|A,1.200,B,950", "B3", "thousands"),
        (f"{ORDER}|A,B|,A,B", "A3", "no winner"),
        (f"{ORDER}|A,B|A,?", "B3", "not a player"),
        ("Game ID,Player,Place|1,A,1|1,B,2|2,A,1|2,B,0", "C5", "not a place"),
        ("Game ID,Player,Place,Won|1,A,1,x|1,B,2|2,A,1|2,B,2,x", "C5", "not in first"),
        ("Game ID,Player,Team,Place|1,A,,1|1,B,,2|2,A,x,1|2,B,x,2|2,C,y,3", "D5", "Team-mates"),
        ("Game ID,Date,Player,Place|1,,A,1|1,,B,2|2,2026-01-05,A,1|2,2026-01-06,B,2", "B5", "two dates"),
    ],
)
def test_a_bad_game_is_skipped_with_its_cell_named_and_the_rest_are_rated(log, cell, said):
    report = rated(log)
    assert (games_of(report), cells_of(report)) == ("A>B", [cell])
    assert said in report.log.problems[0].message


@pytest.mark.parametrize(
    ("log", "games"),
    [
        ("Player 1,Player 2,Winner,Draw|A,B,,yes", "A=B"),
        ("Date,1st,2nd,Table Zap,Draw|,A,B,FALSE,FALSE|,,,FALSE,FALSE|2026-01-05", "A>B"),
        (f"{ORDER}|A,,B,N/A,-,C", "A>B>C"),
        (f"{ORDER}|A,B|A,B", "A>B A>B"),
        (f"{ORDER}|A,B|{ORDER}|B,A", "A>B B>A"),
        (f"{ORDER}|Al/Al,Bo + Cy,Di & Ed", "Al>Bo+Cy>Di+Ed"),
        (f"{ORDER}|Al/Bo = Cy/Di,Ed", "Al+Bo=Cy+Di>Ed"),
        (f"{ORDER}|=1+1,007,<b>Al</b>,A/1", "=1+1>007><b>Al</b>>A/1"),
        (f"{ORDER}|Sam,Al|sam ,AL|ＳＡＭ\u200b,al", "Sam>Al Sam>Al Sam>Al"),
        (f"{ORDER}|Zoë,Al|Zoe\u0308,Al", "Zoë>Al Zoë>Al"),
        (f"{ORDER}|A,Guest,guest,Guest 2", "A>Guest>Guest>Guest 2"),
    ],
)
def test_read_without_a_problem(log, games):
    report = rated(log)
    assert (games_of(report), report.log.problems) == (games, [])


def test_ties_are_equal_however_they_are_written():
    first, second = (ratings_of(rated(f"{ORDER}|A,{tie},E")) for tie in ("B=C=D", "D=C=B"))
    assert first == second and first["B"] == first["C"] == first["D"]
    logs = (
        "Game ID,Player,Place|" + "|".join(f"1,{name},{place}" for name, place in zip("ABCD", places, strict=True))
        for places in ((1, 2, 2, 3), (1, 2, 2, 4), (1, 2.5, 2.5, 4))
    )
    assert [ratings_of(rated(log)) for log in logs] == [{"A": 1518, "B": 1498, "C": 1498, "D": 1486}] * 3


def test_players_gives_spellings_aliases_and_start_ratings():
    players = 'Our people||Player,Aliases,Start rating|Sam,"Sammy, S.",1400|Tom & Jo,,1600'
    report = rated(f"{ORDER}|sammy,TOM & JO", Players=players)
    assert ratings_of(report) == pytest.approx({"Sam": 1424.3119, "Tom & Jo": 1575.6881})


@pytest.mark.parametrize(
    ("players", "cell"), [("Player,Start rating|Al,lots", "B2"), ("Player,Aliases|Al,Bo|Bo,", "A3")]
)
def test_a_players_tab_that_would_change_the_ratings_wrongly_stops_the_run(players, cell):
    with pytest.raises(Refusal, match=f"Players!{cell}"):
        rated(f"{ORDER}|Al,Bo", Players=players)


def test_a_guest_always_plays_at_the_start_rating_and_has_no_standing():
    report = rated(f"{ORDER}|Visitor,A|Visitor,A", "Guests=Guest, Visitor")
    assert list(ratings_of(report)) == ["A"]
    assert [entry.before for entry in report.entries() if entry.seat.guest] == [1500, 1500]


@pytest.mark.parametrize(
    ("games", "players", "cells"),
    [
        ("Vivienne,Al|Viviene,Al", "", ["A3"]),
        ("Zoë,Al|Zoe,Al", "", ["A3"]),
        ("Cleo,Al|Cloe,Al", "", ["A3"]),
        ("Cleo,Al|Cleo (late),Al", "", ["A3"]),
        ('Al,Bo|"Al, Bo",Cy', "", ["A3"]),
        ("Vivienne,Viviene", "", []),
        ("John Smith,Al|Jon Smith,Al", "", ["A3"]),
        ("Ann Smith,Al|Ann Smyth,Al", "", ["A3"]),
        ("Mary Ann Lee,Al|Maryann Lee,Al", "", ["A3"]),
        ("Tim Jones,Al|Tom Jones,Al|Kira Patel,Al|Mira Patel,Al|Emma Li,Al|Emma Lu,Al", "", []),
        ("A. Okafor,Al|B. Okafor,Al|ava.khan,Al|eva.khan,Al", "", []),
        ("Vivienne,Al|Viviene,Al", "Player|Vivienne|Viviene", []),
        ("Tim,Al|Tom,Al|Sammy B,Al|Sammy K,Al|Robot 1,Al|Robot 2,Al", "", []),
    ],
)
def test_near_misses_are_suggested_and_never_merged(games, players, cells):
    report = rated(f"{ORDER}|{games}", Players=players)
    assert cells_of(report, skipped=False) == cells
    assert len(report.standings) == len({seat.player for game in report.game_list for seat in game.seats}) > 1


def test_a_class_with_few_surnames_has_no_near_misses():
    firsts = ["Ava", "Eva", "Zia", "Pia", "Leo", "Lea", "Tim", "Tom", "Kira", "Mira", "Jack", "Zack"]
    pupils = [f"{first} {last}" for first in firsts for last in ("Smith", "Patel", "Nguyen", "Garcia", "Okafor")]
    report = rated([["Player", "Quiz", "Score"], *([pupil, "Practice", "96"] for pupil in pupils)])
    assert (len(report.players), report.log.problems) == (60, [])


def order_of(dates, *settings, locale=""):
    rows = [["Date", "1st", "2nd"], *([day, "A", "B"] for day in dates)]
    return [game.occasion.row - 1 for game in rated(rows, *settings, locale=locale).game_list]


def test_games_are_replayed_by_date_then_id_then_row():
    assert order_of(["2026-01-05", "2026-01-06", "", "2026-01-07", "2026-01-01"]) == [5, 1, 2, 3, 4]
    assert order_of(["2026-01-07", "2026-01-06", "2026-01-06", "2026-01-05"]) == [4, 3, 2, 1]
    assert order_of(["1/5/2026 9:00 AM", "1/5/2026 9:30 PM", "1/5/2026 13:00:00", "1/15/2026"]) == [1, 3, 2, 4]
    ids = sorted(map(str, range(1, 21)))
    report = rated([["Game ID", "Date", "1st", "2nd"], *([number, "2026-01-05", "A", "B"] for number in ids)])
    assert [int(ids[game.occasion.row - 2]) for game in report.game_list] == list(range(1, 21))


def test_a_time_column_orders_games_unless_it_holds_durations():
    log = "Date,Time,1st,2nd|2026-01-05,{},A,B|2026-01-05,{},B,A"
    assert games_of(rated(log.format("21:00", "19:30"))) == "B>A A>B"
    assert games_of(rated(log.format("1:30", "0:45"))) == "A>B B>A"


@pytest.mark.parametrize(
    "cell",
    [
        *[
            "2026-01-31",
            "2026/1/31",
            "31/01/2026",
            "1/31/26",
            "31.01.2026",
            "31 Jan 2026",
            "31. Januar 2026",
            "31 de enero de 2026",
            "1769860800",
            "January 31st, 2026",
        ],
        *["Sat, 31/01/2026", "31-JAN-26", "20260131", "46053", "2026-01-31T20:00:00Z", "2026/01/31 8:00:00 PM GMT+1"],
        Cell("31 janv.", 46053),
    ],
)
def test_date_spellings(cell):
    assert str(rated([["Date", "1st", "2nd"], [cell, "A", "B"]]).game_list[0].occasion.day) == "2026-01-31"


def test_day_or_month_is_settled_once_in_order_of_evidence():
    def first_day(dates, *settings, locale=""):
        report = rated([["Date", "1st", "2nd"], *([day, "A", "B"] for day in dates)], *settings, locale=locale)
        return f"{min(report.game_list, key=lambda game: game.occasion.row).occasion.day:%d %b}", cells_of(
            report, False
        )

    assert first_day(["1/2/2026", "13/2/2026"], "Date order=month first", locale="en_US") == ("01 Feb", [])
    assert first_day(["1/2/2026"], "Date order=DMY", locale="en_US") == ("01 Feb", [])
    assert first_day(["1/2/2026"], locale="en_GB") == ("01 Feb", [])
    assert first_day(["1/2/2026"], locale="en_US") == ("02 Jan", [])
    assert first_day(["5/2/2026", "9/2/2026", "1/3/2026", "4/3/2026"]) == ("05 Feb", [])
    assert first_day(["1/2/2026"]) == ("02 Jan", ["A2"])


@pytest.mark.parametrize(
    ("log", "cell"),
    [
        ("Game ID,1st,2nd|7,A,B|7,B,A", "A3"),
        ("Game ID,Player,Place|1,A,1|1,B,2|2,A,3|2,B,2", "C5"),
        ("Date,1st,2nd|2026-01-05,A,B|2026-12-31,B,A", "A3"),
        ("Date,1st,2nd|2026-01-05,A,B|2026-02-30,B,A", "A3"),
    ],
)
def test_rated_and_flagged(log, cell):
    report = rated(log)
    assert (games_of(report), cells_of(report, skipped=False)) == ("A>B B>A", [cell])


def statuses(log):
    return [(standing.rank, standing.name, standing.status) for standing in rated(f"Date,1st,2nd|{log}").standings]


def test_ranks_and_statuses():
    regulars = "2026-06-01,A,B|2026-06-01,B,A|" * 3
    assert statuses(f"{regulars}2026-06-02,New,A") == [
        (1, "B", "ranked"),
        (2, "A", "ranked"),
        (None, "New", "provisional"),
    ]
    assert statuses("2025-12-02,Old,A|" * 5 + regulars)[-1] == (None, "Old", "inactive")
    assert (1, "Old", "ranked") in statuses("2025-12-03,Old,A|" * 5 + regulars)
    assert statuses(",A,B|,C,D") == [(1, "A", "ranked"), (1, "C", "ranked"), (3, "B", "ranked"), (3, "D", "ranked")]


def test_a_date_after_today_makes_nobody_inactive():
    log = "2026-06-01,A,B|2026-06-01,C,D|" * 5 + "2062-06-01,A,B"
    assert {status for *_, status in statuses(log)} == {"ranked"}


def test_a_future_date_does_not_hide_who_is_inactive():
    log = "2025-01-01,C,D|" * 5 + "2026-06-01,A,B|" * 5 + "2062-06-01,A,B"
    assert {name for _, name, status in statuses(log) if status == "inactive"} == {"C", "D"}


@pytest.mark.parametrize(
    "setting",
    [
        "Method=elo",
        "K factor=fast",
        "K factor=0",
        "Scale=nan",
        "Max sides=25",
        "Max sides=4.5",
        "Publish=maybe",
        "Date order=sideways",
        "Cells hold=cats",
        "Log tab=Nope",
        "Season column=Nope",
        "Column 1st=banana",
    ],
)
def test_a_bad_setting_stops_the_run(setting):
    with pytest.raises(BadSetting, match=setting.partition("=")[0]):
        rated(f"{ORDER}|A,B", setting)


def test_the_settings_tab():
    report = rated(f"{ORDER}|A,B", Settings="Our rules||Name,Value|METHOD,Classic|k  factor:,10|Scale,|Max side,8")
    assert (report.method_name, report.method.k, report.method.scale) == ("classic", 10, 400)
    assert [(str(p.address), p.fix) for p in report.log.problems] == [("Settings!A7", 'Did you mean "Max sides"?')]
    with pytest.raises(BadSetting, match="Settings!B2"):
        rated(f"{ORDER}|A,B", Settings="Method,par|Method,classic")


HEADERS = [
    *["Date", "Timestamp", "Time", "Game ID", "Game", "1st", "2nd", "Winner", "Winner 2", "Loser", "Losers", "Players"],
    *["Player", "Player 1", "Player 2", "Score", "Score 1", "Score 2", "Place", "Place 1", "Won", "Team", "Team 1"],
    *["Deck", "Draw", "Table Zap", "Ann", "Ben", "Ann Place", "red_1", "blue_1", "red_score", "blue_score", "Quiz"],
    *["Correct", "Questions", "Result", "Country", "Season", "Opponent", ""],
]
CELLS = st.one_of(
    st.sampled_from(["Ann", "Ben", "Cy", "Ann/Ben", "Ann = Cy", "Ann, Ben", "Guest", "", "-", "x", "W", "Practice"]),
    st.sampled_from(
        ["0", "1", "2", "1e999", "1,234", "96%", "19/20", "1/0", "²", "2026-01-05", "1/2/3", "#REF!", "25:61"]
    ),
    st.text(max_size=6),
    st.builds(Cell, st.text(max_size=3), st.floats()),
)


@settings(max_examples=1200)
@given(
    st.sampled_from(
        [[], ["1st", "2nd"], ["Game ID", "Player"], ["Player", "Quiz"], ["Player 1", "Player 2"], ["Ann", "Ben"]]
    ),
    st.lists(st.sampled_from(HEADERS), max_size=5),
    st.lists(st.lists(CELLS, min_size=2, max_size=7), max_size=5),
    st.sampled_from(["Games", "Games", "Games", "Players", "Settings"]),
)
@pytest.mark.slow
def test_arbitrary_cells_give_a_report_or_a_clear_refusal(core, more, rows, tab):
    try:
        report = rate(read_log(book_of({"Games": "1st,2nd|Ann,Ben", tab: [core + more, *rows]}), TODAY))
    except Refusal as refusal:
        assert refusal.what and refusal.fix
        return
    assert len(export.everything(report)["history"]) == report.history_length
    for table in filter(None, (output.build(report, True) for output in OUTPUTS)):
        assert all(len(row) <= len(table.columns) for row in table.rows)
