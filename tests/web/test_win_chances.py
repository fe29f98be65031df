"""The page of win chances, and what it and the forecast say of players whom they do not know."""

from urllib.parse import urlencode

import pytest

from podrank.report.report import rate
from podrank.report.selection import Selection
from podrank.sections.forecast import Forecast
from tests.logs import rated, save
from tests.web.pages import Site, texts

LOG = "Date,1st,2nd,3rd|2025-05-01,Al,Bo,Cy|2025-05-02,Di,Ed,Flo|2026-01-05,Al,Bo"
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


def sent(site, page, form, *more):
    """The page that a form leads to, given its hidden fields and these others."""
    hidden = [(field["name"], field["value"]) for field in page.select(f"{form} [type=hidden]")]
    return site.page(f"predict?{urlencode([*hidden, *more])}")


def test_the_page_is_named_for_what_it_shows():
    site = Site(rated(LOG))
    assert site.page(site.page().find("a", string="Win chances")["href"]).title.text == "Win chances · Friday pod"


@pytest.mark.parametrize(
    ("names", "newcomers", "sides"),
    [
        ("Al Cy Di Ed", 0, ["Al + Di", "Cy + Ed"]),
        ("Bo Cy Di Flo", 0, ["Bo + Cy", "Di + Flo"]),
        ("Al Bo Cy", 1, ["Al + Newcomer 1", "Bo + Cy"]),
        ("Al Bo Cy Di Ed", 0, ["Al + Di", "Bo + Cy", "Ed"]),
        ("Al Bo Cy", 0, ["Al", "Bo + Cy"]),
        ("Bo Cy", 0, ["Bo", "Cy"]),
    ],
)
def test_teams_outlast_a_change_of_players(names, newcomers, sides):
    site = Site(rated(LOG))
    before = site.page("predict?name=Al&name=Bo&name=Cy&name=Di&team=A&team=C&team=C&team=A")
    assert texts(before, "#teams option[selected]") == ["Team A", "Team C", "Team C", "Team A"]
    after = sent(site, before, "#picker", *(("name", name) for name in names.split()), ("new", newcomers))
    assert sorted(texts(after, "#chances .name")) == sides


@pytest.mark.parametrize(("form", "more"), [("#picker", [("name", "Al"), ("name", "Di")]), ("#teams", [])])
def test_all_time_is_kept_where_a_season_is_served(form, more):
    site = Site(rate(rated(LOG).log, Selection(season="2026")), is_public=False)
    page = sent(site, site.page("predict?start=&name=Al&name=Bo&name=Cy"), form, *more)
    assert texts(page, "#selection summary") == ["Showing all time"] and page.select("#chances")
