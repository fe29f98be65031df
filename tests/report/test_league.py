"""League points and tiebreaks, against sums that can be done by hand."""

import pytest

from podrank.model.problems import BadSetting
from podrank.report.league import league_of
from podrank.report.selection import Selection
from podrank.sections.league import League
from tests.logs import rated


def league(games, points, *settings, **tabs):
    return league_of(rated(f"1st,2nd,3rd,4th,Draw,Table Zap|{games}", f"Points for places={points}", *settings, **tabs))


def decider(row):
    return row.tiebreak and row.tiebreak.by


def table(*arguments, **tabs):
    return [(row.rank, row.player, row.points, decider(row)) for row in league(*arguments, **tabs)]


@pytest.mark.parametrize(
    ("game", "settings", "points"),
    [
        ("A,B,C,D", ["4, 3, 2, 1"], [4, 3, 2, 1]),
        ("A,B,C,D", ["5, 1"], [5, 1, 1, 1]),
        ("A,B", ["4, 3, 2, 1"], [4, 3]),
        ("A,B=C,D", ["4, 3, 2, 1"], [4, 2.5, 2.5, 1]),
        ("A=B,C", ["5, 0"], [2.5, 2.5, 0]),
        ("A+B,C", ["1, -0.5"], [1, 1, -0.5]),
        ("A,B,C,D,,x", ["4, 3, 2, 1"], [4, 2, 2, 2]),
        ("A,B,C,D,x", ["5, 0"], [1.25] * 4),
        ("A,B,C,D,x", ["5, 0", "Points for a draw=0"], [0] * 4),
        ("Guest,A,B", ["3, 2, 1"], [2, 1]),
        ("A,B|C,Bye", ["3, 0"], [3, 0, 3]),
        ("A,B|C,Bye", ["3, 0", "Points for a bye=0"], [3, 0, 0]),
    ],
)
def test_points(game, settings, points):
    assert [row.points for row in sorted(league(game, *settings), key=lambda row: row.player)] == points


def test_equal_points_go_by_wins():
    # A has 3 + 1 and B has 2 + 2, as does C with 1 + 3.
    assert table("A,B,C|C,B,A", "3, 2, 1") == [(1, "A", 4, None), (1, "C", 4, "wins"), (3, "B", 4, None)]


def test_then_by_opponents_mean_points_a_game():
    # A beat C, who has 3 in 2 games. B beat D, who has 0 in 2. C met A, with 3 a game, and D: (3 + 0) / 2.
    rows = league("A,C|B,D|C,D", "3, 0")
    assert [(row.rank, row.player, row.opponents, decider(row)) for row in rows] == [
        (1, "A", 1.5, None),
        (1, "C", 1.5, "opponents"),
        (3, "B", 0, None),
        (4, "D", 2.25, None),
    ]


def test_otherwise_the_rank_is_shared():
    assert table("A,B|C,D", "3, 0") == [(1, "A", 3, None), (1, "C", 3, None), (3, "B", 0, None), (3, "D", 0, None)]


def test_thirds_that_are_equal_on_paper_tie():
    assert table("A,B,C,,x|" * 9 + "D,E|" * 3, "1, 0")[:2] == [(1, "D", 3, "wins"), (2, "A", 3, None)]


def test_a_bye_never_hurts_a_tiebreak():
    # E has had only a bye, so has no win at a table and no opponents.
    assert table("A,B,C,D|E,Bye", "4, 3, 2, 1")[:2] == [(1, "A", 4, None), (1, "E", 4, None)]
    # A's opponent took 2 points from their game. That the bye gave them none does not halve it.
    assert league("A,B|B,Bye", "3, 2", "Points for a bye=0")[0].opponents == 2


def test_a_tie_that_a_bye_parts_says_so():
    # Each has one win at a table, so "wins" alone would not explain the order.
    assert table("A,C,D|A,Bye|B,C,D|C,B,D|C,D,B", "3, 2, 1")[1:3] == [
        (2, "A", 6, "wins and byes"),
        (3, "B", 6, None),
    ]


def test_team_mates_are_no_opponents_and_a_guest_is_worth_that_game():
    assert [(row.player, row.opponents) for row in league("A+B,C,Guest", "6, 3, 1")] == [
        ("A", (3 + 1) / 2),
        ("B", 2),
        ("C", pytest.approx((6 + 6 + 1) / 3)),
    ]


def test_someone_retired_keeps_their_points_and_has_no_rank():
    assert table("A,B,C", "3, 2, 1", Players="Player,Status|A,Retired") == [
        (1, "B", 2, None),
        (2, "C", 1, None),
        (None, "A", 3, None),
    ]


def test_it_is_for_the_latest_season_or_the_selection():
    report = rated(
        "Date,1st,2nd|2025-05-01,A,B|2025-05-01,C,Bye|2026-01-05,B,A|2031-01-05,A,B", "Points for places=3, 0"
    )

    def points(selection):
        return {row.player: row.points for row in league_of(report.select(selection))}

    assert points(Selection()) == {"B": 3, "A": 0}
    assert points(Selection(season="2025")) == {"A": 3, "C": 3, "B": 0}
    assert league_of(rated("1st,2nd|A,B")) == []


def test_later_games_with_no_season_are_not_left_out_silently():
    report = rated("Season,1st,2nd|One,A,B|One,A,B|,B,A|,B,A", "Points for places=3, 0")
    assert League().build(report, True).notes[1] == ["Not counted: the latest 2 games, with no season."]


@pytest.mark.parametrize("points", ["win", "3, x", "1, 0,5, 0", ",", "1e99"])
def test_bad_points_are_refused_with_an_example(points):
    with pytest.raises(BadSetting, match="such as 3, 0"):
        league("A,B", points)
