import math
import random

import pytest

from podrank.model.problems import Refusal
from podrank.rating.forecast import bayes
from podrank.rating.forecast.bayes import Bayes
from podrank.report.backtest import backtest
from podrank.report.predict import predict
from tests.logs import random_log, rated

TABLE = [["A"], ["B"], ["C"], ["D"]]


def test_the_models_reference_values():
    games = rated("1st,2nd,3rd,4th|A,B,C,D|A=B=C=D|A,B=C=D").game_list
    model = Bayes(games)
    assert model.learn(games[0]) == pytest.approx([0.25] * 4)
    assert model.chances(TABLE) == pytest.approx([0.344273, 0.242375, 0.219421, 0.193930], abs=1e-6)
    assert model.learn(games[1]) is None
    model.learn(games[2])
    assert model.chances(TABLE) == pytest.approx([0.445261, 0.206877, 0.185833, 0.162029], abs=1e-6)


def test_each_guest_is_a_new_player():
    log = "1st,2nd,3rd|A,{},B|{}+A,B|B,{},A"
    guests, strangers = (rated(log.format(*names)) for names in (["Guest"] * 3, ["X", "Y", "Z"]))
    assert dict(predict(guests, ["A", "B", "Guest"])) == pytest.approx(dict(predict(strangers, ["A", "B", "Guest"])))


def test_keeping_only_the_diagonal_costs_little(monkeypatch):
    report = rated(random_log(300, players=20))
    full = backtest(report)
    monkeypatch.setattr(bayes, "MOST_WITH_FULL_COVARIANCE", 5)
    diagonal = backtest(report).log_losses["bayes"]
    assert diagonal != full.log_losses["bayes"] and diagonal == pytest.approx(full.log_losses["bayes"], abs=0.02)
    assert diagonal < full.uniform and len(report.outlook.prospects) == 20


def test_the_outlook_is_seeded_and_finds_a_clear_leader():
    log = "1st,2nd,3rd" + "|A,B,C|A,C,B" * 15
    outlook = rated(log).outlook
    assert outlook.prospects == rated(log).outlook.prospects
    assert outlook.prospects[0].player == "A" and outlook.prospects[0].chance_best > 0.95
    assert sum(prospect.chance_best for prospect in outlook.prospects) == pytest.approx(1, abs=1e-3)
    assert all(prospect.low < prospect.strength < prospect.high for prospect in outlook.prospects)
    assert "shows skill" in outlook.verdict


def test_luck_is_seldom_called_skill_even_when_bigger_teams_win():
    verdicts = []
    for seed in range(20):
        rng = random.Random(seed)
        tables = (rng.sample("ABCDEF", 3) for _ in range(60))
        games = [[f"{a}+{b}", c] if seed % 2 else [a, b, c] for a, b, c in tables]
        verdicts.append(rated([["1st", "2nd", "3rd"], *games]).outlook.verdict)
    assert sum("shows skill" in verdict for verdict in verdicts) <= 1


def test_only_the_latest_games_are_used():
    outlook = rated("1st,2nd|Old,A" + "|A,B" * 2000).outlook
    assert (outlook.games, {prospect.player for prospect in outlook.prospects}) == (2000, {"A", "B"})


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
