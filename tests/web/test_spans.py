"""Every card and page names the games that it covers, and says when there are none."""

import pytest

from podrank.report.report import rate
from podrank.report.selection import Selection
from tests.logs import ROOT, rated
from tests.web.pages import Site, texts

LOG = (
    "Date,Title,Player 1,Deck 1,Player 2,Deck 2,Winner|2025-05-01,Go,Al,Owls,Bo,Rats,Al"
    "|2025-05-02,Go,Bo,Rats,Cy,Owls,Cy|2026-01-05,Golf,Bo,Rats,Al,Owls,Bo"
)
BY_SEASON = "Standings show=latest season"


def headings(page):
    cards = page.select("main section:not(#night, #share)")
    return {card["id"]: card.h2.text for card in cards}


def test_each_card_names_its_games_where_standings_has_one_season():
    page = Site(rated(LOG, BY_SEASON), is_public=False).page()
    assert texts(page, "#selection summary") == ["Showing 2026, then all time"]
    assert headings(page) == {
        "standings": "Standings: 2026",
        "latest": "Latest results: 2026",
        "trend": "Ratings over time: 2026",
        "titles": "Titles: all time",
        "records": "Records: all time",
        "all_time": "All time",
        "seasons": "Seasons: all time",
        "decks": "Decks: all time",
        "seats": "Does going first matter? (all time)",
        "forecast": "Forecast: is the lead real? (all time)",
    }


def test_each_card_names_a_selection_and_a_plain_log_needs_no_such_words():
    site = Site(rated(LOG), is_public=False)
    assert all("Go, 2025" in heading for heading in headings(site.page("?title=Go&season=2025")).values())
    assert not any("all time" in heading for heading in headings(site.page()).values())
    assert texts(site.page("player?name=Al&season=2025"), "#span") == ["Games counted: 2025"]
    assert texts(site.page("player?name=Al"), "#span") == []


def test_all_time_is_named_beside_a_league_and_in_a_quiz():
    assert headings(Site(rated(LOG, "Points for places=3, 0")).page())["standings"] == "Standings: all time"
    quiz = Site(rated(ROOT / "examples" / "quiz.csv", "Seasons=month", BY_SEASON))
    assert headings(quiz.page())["countries"] == "Countries: all time"


def test_the_picker_and_the_header_speak_of_the_table_below_them():
    site = Site(rated(LOG, BY_SEASON))
    season = site.page("standings")
    assert texts(season, "header > p, #selection summary, [aria-current]") == [
        "1 game · 2 players",
        "Showing 2026",
        "Latest season",
    ]
    all_time = site.page(season.find("a", string="All-time standings")["href"])
    assert texts(all_time, "header > p, #selection summary") == ["3 games · 3 players", "Showing all time"]
    assert texts(site.page("decks"), "#selection summary, [aria-current]") == ["Showing all time", "All time"]


def test_all_time_is_in_reach_of_a_served_season():
    site = Site(rate(rated(LOG, BY_SEASON).log, Selection(season="2025")), is_public=False)
    assert len(site.page(site.page().find("a", string="All-time standings")["href"]).select("#all_time .who")) == 3


@pytest.mark.parametrize("address", ["", "standings", "latest", "nights", "records", "decks", "forecast", "league"])
def test_an_empty_list_says_that_the_selection_has_no_games(address):
    site = Site(rated(LOG))
    page = site.page(f"{address}?end=2020-01-01")
    assert "No games in this selection." in page.main.text
    assert "3 games" in site.page(page.find("a", string="Clear the selection")["href"]).header.text


def test_an_empty_list_is_not_blamed_on_a_selection_that_has_games():
    site = Site(rated(LOG))
    assert "There is nothing to show for this selection." in site.page("countries?season=2025").main.text
    assert "No games, to 1 Jan 2020" in site.page("embed?end=2020-01-01").text
    assert "No attempts in this selection." in Site(rated(ROOT / "examples" / "quiz.csv")).page("?end=2020-01-01").text
