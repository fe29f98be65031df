"""Decks' records and ratings, and a deck's own page."""

import random
from collections import Counter

import pytest

from podrank.sections import export
from tests.logs import player_names, rated, ratings_of
from tests.web.pages import Site, texts

HEADER = "Winner,Winner Deck,Loser,Loser Deck"
FULL = f"{HEADER}|A,Elves,B,Rats|A,Elves,B,Rats|B,Rats,A,Owls"
WINNERS_ONLY = "Winner,Winner Deck,Loser|A,Bats,B|A,Bats,B|A,Bats,B|A,Owls,B|A,Owls,B"


def records(report):
    keys = ("deck", "wins", "games", "rated_games", "rank")
    return [tuple(row[key] for key in keys) for row in export.ratings(report)["decks"]]


def test_a_game_with_a_missing_or_repeated_deck_counts_and_moves_no_rating():
    games = "A,Elves,B,Rats|C,elves,B,Rats|A,Elves,B,|A,Rats,B,Rats|C,Elves,A,Rats|A,Owls,B,Bats|A,Moles,B,Moles"
    report = rated(f"{HEADER}|{games}|A,Moles,B,Moles", "Games to be ranked=3")
    assert records(report) == [
        *[("Elves", 4, 4, 3, 1), ("Rats", 1, 5, 3, 2)],
        *[("Moles", 2, 4, 0, None), ("Owls", 1, 1, 1, None), ("Bats", 0, 1, 1, None)],
    ]
    assert report.decks[0].players == ["A", "C"]
    assert report.decks[0].standing.rating == ratings_of(rated("1st,2nd|X,Y|X,Y|X,Y"))["X"]
    assert texts(Site(report).page("decks"), "td.name small")[1] == "1 win in 5 · 2 not rated · B, A"


def test_a_deck_that_a_team_shares_plays_once():
    assert records(rated(f"{HEADER}|A + B,Elves,C + D,Rats")) == [("Elves", 1, 1, 1, 1), ("Rats", 0, 1, 1, 2)]


@pytest.mark.parametrize("seed", range(5))
def test_every_decks_games_and_wins_are_those_in_the_log(seed):
    rng = random.Random(seed)
    tables = [rng.choices(["Elves", "Rats", "Owls", "Bats", "Moles", ""], k=3) for _ in range(40)]
    header = ["1st", "2nd", "3rd", "1st deck", "2nd deck", "3rd deck"]
    report = rated([header, *([*rng.sample(player_names(5), 3), *decks] for decks in tables)])
    games, wins = Counter(deck for decks in tables for deck in decks if deck), Counter(decks[0] for decks in tables)
    assert {row[:3] for row in records(report)} == {(deck, wins[deck], games[deck]) for deck in games}


def test_wins_with_no_record_come_after_the_decks_that_have_one():
    report = rated(FULL, "Log tab=Games, Old", Old=WINNERS_ONLY)
    for shown in (report, report.public):
        own = [(row.deck, row.wins, row.games) for row in shown.own_decks if row.player == "A"]
        assert own == [("Elves", 2, 2), ("Owls", 0, 1), ("Bats", 3, None), ("Owls", 2, None)]
        assert [row[:3] for row in records(shown)] == [("Elves", 2, 2), ("Rats", 1, 3), ("Owls", 0, 1)]
    page = Site(report).page("deck?name=owls")
    assert "2 more wins in games where only the winner’s deck is logged" in page.main.text
    assert texts(page, "#players td:not(.name)") == ["1", "0", "0.5", "", "2", ""]


@pytest.mark.parametrize(("header", "card"), [(HEADER, "decks"), ("Winner,Winner Deck,Loser", "deck_wins")])
def test_a_decks_row_names_three_players_and_leads_to_the_rest(header, card):
    names, columns = ["Guest", *player_names(59)], header.split(",")
    site = Site(rated([columns, *([name, "Oak / Ash", "Bo", "Rats"][: len(columns)] for name in names)]))
    links = site.page().select_one(f"#{card} td.name small")
    assert len(links.select(".who")) == 3 and links.select("a")[-1].text == "57\xa0more"
    listed = [name for page in site.pages(links.select("a")[-1]["href"]) for name in texts(page, "#players .who")]
    assert sorted(listed) == names


def test_a_decks_page_follows_the_selection():
    site = Site(rated(f"Date,{HEADER}|2025-05-01,A,Oak / Ash,B,Rats|2026-01-05,B,Rats,A,Owls"))
    assert texts(site.page("deck?name=ash%2Boak"), "#record :is(h2, dd)")[:4] == ["Oak / Ash", "1516.0", "1st", "1"]
    assert texts(site.page("deck?name=Rats&season=2026"), "#players td") == ["B", "1", "1", "0.5"]
    assert "No games in this selection" in site.page("deck?name=Owls&season=2025").text
    assert site.get("deck?name=Newts").status_code == site.get("deck").status_code == 404
