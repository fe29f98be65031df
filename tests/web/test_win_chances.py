"""The page of win chances, and what it and the forecast say of players whom they do not know."""

import pytest

from podrank.sections.forecast import Forecast
from tests.logs import rated, save
from tests.web.pages import Site, texts

LONG_LOG = "1st,2nd|Old,Al" + "|Al,Bo" * 2000


@pytest.fixture(scope="module")
def long_club():
    return Site(rated(LONG_LOG))


def test_the_forecast_names_those_whose_games_are_all_too_old(long_club):
    page = long_club.page("forecast")
    assert page.h2.text == "Forecast: is the lead real? (the latest 2,000 games)"
    assert texts(page, "#left-out :is(summary, .who)") == ["Not listed: 1 player with only older games", "Old"]
    assert long_club.get("ratings.json").json["forecast"]["left_out"] == ["Old"]
    (verdict,) = Forecast().build(long_club.current.report, True).notes[1]
    assert verdict.startswith("In the latest 2,000 games") and verdict.endswith("with no game among those: Old.")


def test_win_chances_say_who_is_counted_as_new(long_club, cli, tmp_path):
    why = "counted as new: not in the latest 2,000 games"
    assert texts(long_club.page("predict?name=Old&name=Al&new=1"), "#chances .soft") == [f"({why})"]
    assert f"Old is {why}." in cli("predict", save(tmp_path / "log.csv", LONG_LOG), "Old", "Al").stderr
