"""The forecasting model, and the commands' two uses of it."""

import math
import random

import pytest

from podrank.model.problems import Refusal
from podrank.rating.forecast import bayes
from podrank.rating.forecast.bayes import Bayes
from podrank.rating.forecast.terms import Terms, turns_of
from podrank.report.backtest import backtest, log_loss
from podrank.report.predict import predict
from tests.logs import random_log, rated
from tests.rating.made_up_games import club, crowd, game, games


def forecasts(log):
    return list(map(Bayes(log).learn, log))


def after(log):
    model = Bayes(log)
    for each in log:
        model.learn(each)
    return model


def alike(expected, tolerance=1e-9):
    return [pytest.approx(chances, abs=tolerance) for chances in expected]


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (
            "A>B>C>D A>B=C=D A>B>C>D",
            [[0.25] * 4, [0.278633, 0.249846, 0.241662, 0.229859], [0.316051, 0.237495, 0.229197, 0.217257]],
        ),
        ("A@2>B@1 A@1>B@2", [[0.467739, 0.532261], [0.679783, 0.320217]]),
        ("A>B+C:x A>B:y A>B:x", [[0.5, 0.5], [0.593668, 0.406332], [0.695380, 0.304620]]),
    ],
)
def test_the_models_reference_values(log, expected):
    assert forecasts(games(log)) == alike(expected, 1e-6)


def test_the_chances_at_a_table_are_those_of_the_game_that_follows():
    log = games("A>B>C:x B>C:y C+A>B:x")
    for teams, title, following in [
        ([["A"], ["B"]], "x", "A>B:x"),
        ([["A"], ["B"]], "y", "A>B:y"),  # which A has not played
        ([["A"], ["B"]], "z", "A>B:z"),  # which nobody has
        ([["A"], ["B"]], None, "A>B"),
        ([["A", None], ["New"], ["C"]], "x", "A+Guest>New>C:x"),
    ]:
        assert after(log).chances(teams, title) == pytest.approx(forecasts(log + games(following))[-1])


def test_asking_for_chances_teaches_nothing():
    log = games("A>B>C:x B>A:y A>C:x")
    model = Bayes(log)
    asked = [model.chances([["A"], ["C"]], "y") and model.learn(each) for each in log]
    assert asked == forecasts(log)


def test_an_empty_log_gives_equal_chances():
    assert Bayes([]).chances([["A"], [None], ["C"]], "x") == pytest.approx([1 / 3] * 3)


def test_a_draw_teaches_nothing():
    first, draw, last = forecasts(games("A>B>C A=B B>A>C"))
    assert draw is None and [first, last] == alike(forecasts(games("A>B>C B>A>C")))


def test_each_player_is_the_favourite_at_the_title_that_they_win():
    model = after(games("A>B:Go B>A:Golf " * 20))
    go, golf, either = (model.chances([["A"], ["B"]], title)[0] for title in ("Go", "Golf", None))
    assert go > 0.75 and golf < 0.25 and either == pytest.approx(0.5, abs=0.05)


def test_one_title_is_the_same_as_none_even_if_some_games_lack_it():
    assert forecasts(games("A>B:Go A>B B>A:Go")) == forecasts(games("A>B A>B B>A"))


@pytest.mark.parametrize("titles", [("", "", ""), ("x", "y", "x")])
def test_each_guest_is_a_new_player(titles):
    log = "A>{}>B:{} {}+A>B:{} B>{}>A:{}"
    guests, strangers = (
        games(log.format(*(word for pair in zip(names, titles, strict=True) for word in pair)))
        for names in (["Guest"] * 3, "XYZ")
    )
    assert forecasts(guests) == alike(forecasts(strangers))


@pytest.mark.parametrize(
    ("table", "turn_order", "seats"),
    [
        ("A@2>B@3>C@1", [0, -1 / 2, 1 / 2], [[0, 1, 0], [0, 0, 1], [1, 0, 0]]),
        ("A@5>B@9>C@2", [0, -1 / 2, 1 / 2], [[0, 1, 0], [0, 0, 1], [1, 0, 0]]),  # only the order counts
        ("A>B@1>C", [-1 / 4, 1 / 2, -1 / 4], [[0, 1 / 2, 1 / 2], [1, 0, 0], [0, 1 / 2, 1 / 2]]),
        ("A>B@2>C", [0, 0, 0], [[1 / 2, 0, 1 / 2], [0, 1, 0], [1 / 2, 0, 1 / 2]]),
        ("A>B@99>C", [1 / 4, -1 / 2, 1 / 4], [[1 / 2, 1 / 2, 0], [0, 0, 1], [1 / 2, 1 / 2, 0]]),
        ("A@1>B@1>C@3", [1 / 4, 1 / 4, -1 / 2], [[1 / 2, 1 / 2, 0], [1 / 2, 1 / 2, 0], [0, 0, 1]]),
        ("A@4+B@2>C@3+D@1", [-1 / 2, 1 / 2], [[0, 1], [1, 0]]),
        ("A+B@1>C+D", [1 / 2, -1 / 2], [[1, 0], [0, 1]]),
        ("A>B", [0, 0], [[], []]),
    ],
)
def test_turns_become_a_place_in_the_order_and_a_seat(table, turn_order, seats):
    played = game(table)
    factors = Terms([played]).head_starts(played.sizes, turns_of(played))
    assert factors[:, 2].tolist() == pytest.approx(turn_order) and factors[:, 3:].tolist() == seats


def test_a_games_chances_do_not_depend_on_its_result():
    """A game lists its sides best first, so anything read from their order would give the winner away."""
    rng = random.Random(0)
    log = crowd(20, players=6, sides=4, titles=2)
    for _ in range(30):
        sides = [f"{team}@{rng.choice(['', 1, 2, 2, 4, 7])}" for team in ("P0", "P1+P2", "P3", "Guest")]
        ahead, behind = (forecasts([*log, game(">".join(order), "T0")])[-1] for order in (sides, sides[::-1]))
        assert ahead == pytest.approx(behind[::-1])


def test_noting_only_the_winners_seat_does_not_give_the_winner_away():
    rng = random.Random(0)
    log = [
        game("{}@{}>{}={}={}".format(a, rng.randint(1, 4), *rest))
        for a, *rest in (rng.sample("ABCD", 4) for _ in range(200))
    ]
    assert log_loss(log, forecasts(log)) > math.log(4) - 0.01


def test_a_seats_advantage_is_not_credited_to_whoever_had_it():
    log = "A@1>B@2 " * 9 + "B@1>A@2 " * 3 + "C@1>D@2 D@1>C@2 " * 30
    with_turns = after(games(log)).chances([["A"], ["B"]])[0]
    without = after(games(log.replace("@1", "").replace("@2", ""))).chances([["A"], ["B"]])[0]
    assert abs(with_turns - 0.5) < abs(without - 0.5)


def test_keeping_only_the_diagonal_costs_little(monkeypatch):
    logs = [club(seed, spread=1) for seed in range(8)]
    full = [log_loss(log, forecasts(log)) for log in logs]
    monkeypatch.setattr(bayes, "MOST_WITH_FULL_COVARIANCE", 0)
    diagonal = [log_loss(log, forecasts(log)) for log in logs]
    assert diagonal != full and diagonal == pytest.approx(full, abs=0.02)


def test_titles_count_towards_the_most_terms_with_full_covariance(monkeypatch):
    log = crowd(200, players=20, sides=4, titles=10)
    assert len(Terms(log)) > 200
    as_it_is = forecasts(log)
    monkeypatch.setattr(bayes, "MOST_WITH_FULL_COVARIANCE", 0)
    assert forecasts(log) == as_it_is


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("sides", [["A@1", "+".join(map(str, range(150)))], [f"P{n}@{n + 1}" for n in range(24)]])
def test_the_greatest_upsets_still_have_a_chance(sides):
    log = [game(">".join(sides))] * 150 + [game(">".join(sides[::-1]))] * 5
    assert all(min(chances) > 0 and sum(chances) == pytest.approx(1) for chances in forecasts(log))


def test_backtest_finds_skill_where_there_is_some():
    result = backtest(rated(random_log(300, players=20)))
    assert result.log_losses["bayes"] < result.uniform - 0.05


def test_backtest_predicts_first_leaves_out_draws_and_averages_shared_wins():
    result = backtest(rated("1st,2nd,3rd|A,B|X=Y|A=B,C"))
    strengths = [10 ** (rating / 400) for rating in (1516, 1484, 1500)]
    shared = -(math.log(strengths[0] / sum(strengths)) + math.log(strengths[1] / sum(strengths))) / 2
    assert (result.games, result.uniform) == (2, pytest.approx(math.log(6) / 2))
    assert result.log_losses["par"] == pytest.approx((math.log(2) + shared) / 2)
    assert list(result.log_losses) == ["par", "classic", "cascade", "pairwise", "bayes"]


@pytest.mark.parametrize(("table", "said"), [(["Anne"], "2 to 24"), (["Ann", "Bo"], '"Anne"'), (["Bo", "bo"], "twice")])
def test_predict_refuses(table, said):
    with pytest.raises(Refusal, match=said):
        predict(rated("1st,2nd|Anne,Bo"), table)
