"""Why the forecast's order differs from Standings."""

from dataclasses import replace

import pytest

from podrank.rating.forecast.grounds import Grounds
from podrank.rating.forecast.outlook import Prospect
from podrank.report.reasons import reasons
from podrank.sections import export
from podrank.sections.forecast import Forecast
from tests.logs import random_log, rated
from tests.web.pages import Site, texts

PLAIN = Grounds(10, 0, 0.0, {})


@pytest.mark.parametrize(
    ("strength", "of_bo", "of_al", "why"),
    [
        (1490, PLAIN, PLAIN, "less is known of Bo"),
        (1510, PLAIN._replace(experience=20), PLAIN, "Bo has played more, and the forecast gives credit"),
        (1510, PLAIN, PLAIN._replace(head_start=2.8), "was worth about 3 more wins to Al"),
        (1510, PLAIN, PLAIN._replace(at_title={"Hush": 60}), "Al's rating leans on one title"),
        (1510, PLAIN, PLAIN, "weighs old ones too. The two are too close to call."),
    ],
)
def test_the_first_reason_that_holds_is_given(strength, of_bo, of_al, why):
    report = rated("1st,2nd|Al,Bo")
    prospects = [Prospect("Bo", strength, 1300, 1700, 0.6), Prospect("Al", 1500, 1400, 1600, 0.4)]
    report.outlook = replace(report.outlook, prospects=prospects, grounds={"Bo": of_bo, "Al": of_al})
    ((player, words),) = reasons(report).items()
    assert player == "Bo" and words.startswith("Above Al here: ") and why in words


def test_earlier_seasons_are_the_reason_only_where_there_are_some():
    def why(first_day):
        games = f"{first_day},Al,Bo|{first_day},Al,Bo|{first_day},Bo,Al|" * 15 + "2026-01-02,Bo,Al|" * 5
        return reasons(rated(f"Date,1st,2nd|{games}", "Standings show=latest season"))["Al"]

    assert "earlier seasons" in why("2025-12-31") and "ratings follow recent games" in why("2026-01-01")


def test_a_late_run_moves_the_rating_more_than_the_forecast():
    report = rated("1st,2nd|" + "Al,Bo|Al,Bo|Bo,Al|" * 15 + "Bo,Al|" * 5)
    why = "Above Bo here: ratings follow recent games, while the forecast weighs old ones too."
    assert report.standings[0].name == "Bo" and reasons(report)["Al"].startswith(why)
    assert export.ratings(report)["forecast"]["players"][0]["why"] == reasons(report)["Al"]
    assert texts(Site(report).page(), ".why") == [next(iter(Forecast().build(report, True).rows))[-1]]
    assert (
        "also lists retired players" in reasons(rated("1st,2nd|Al,Bo|Al,Cy", Players="Player,Status|Al,retired"))["Al"]
    )


@pytest.mark.parametrize("seed", range(5))
def test_exactly_those_who_pass_someone_with_a_real_chance_get_a_reason(seed):
    report = rated(random_log(40, seed=seed))
    ranks = [(each.player, report.players[each.player].rank) for each in report.outlook.prospects]
    passing = {player for index, (player, rank) in enumerate(ranks) if any(r < rank for _, r in ranks[index:])}
    assert reasons(report).keys() == passing & {
        each.player for each in report.outlook.prospects if each.chance_best >= 0.05
    }


def test_a_large_club_has_only_a_few_reasons(real_logs):
    report = rated(real_logs / "game-night.csv", "Max sides=12")
    assert (len(report.outlook.prospects), sorted(reasons(report))) == (49, ["Lars", "Theo", "Ugo"])
