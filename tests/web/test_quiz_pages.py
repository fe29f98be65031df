"""What a quiz ladder's pages say of other ratings, and of the marks."""

import pytest

from tests.logs import rated
from tests.web.pages import Site, texts

MOVED = (
    "Player,Quiz,Score,Country|Al,Practice,100,France|Bo,Practice,100,Peru|Bo,Practice,100,France|Al,Practice,100,Chad"
)


def test_a_player_is_shown_only_what_their_own_attempts_moved():
    # The house is so strong that each win takes all but a hair of K, which is 20.
    site = Site(rated(MOVED, Players="Player,Country|Al,Peru|Cy,Peru"), is_public=False)
    rows = site.page("player?name=Al").select("#yardsticks tr")[1:]
    assert [texts(row, ".who, small, .change") for row in rows] == [
        ["gniruT@alpha", "2 attempts · house", "−39.9"],
        ["🇫🇷 France", "1 attempt", "+20.0"],
        ["🇹🇩 Chad", "1 attempt", "+20.0"],
        ["gniruT@Team", "2 attempts · house", "−40.0"],
    ]
    assert not site.page("player?name=Cy").select("#yardsticks")


def marks_on(site, query=""):
    sentence = site.page(f"how-it-works{query}").find("h3", string="Winning").find_next("p").text
    return sentence.removeprefix("A win takes more than ").removesuffix(". Exactly the mark is a loss.")


@pytest.mark.parametrize(
    ("quiz", "settings", "marks"),
    [
        ("Practice", [], "95% in Practice and 89% in Brain Buster"),
        ("Maps", ["Win above Maps=80", "Win above Flags=70"], "80% in Maps and 70% in Flags"),
        ("Maps", ["Win above=50", "Win above Practice=60"], "50% in Maps, 60% in Practice and 50% in any other quiz"),
    ],
)
def test_how_it_works_has_the_marks_of_quizzes_that_nobody_has_tried(quiz, settings, marks):
    site = Site(rated(f"Date,Player,Quiz,Score|2026-01-05,Al,{quiz},96", *settings))
    assert marks_on(site) == marks_on(site, "?end=2020-01-01") == marks


def test_a_mark_gives_away_neither_a_tabs_name_nor_an_address():
    form = "Timestamp,Email Address,Score,Name|2026-01-05 10:00:00,al@x.org,9 / 10,Al"
    settings = ["Win above=50", "Win above Hush one=60", "Win above Hush two=70", "Win above Hush three=80"]
    rest = " and 50% in any other quiz"
    report = rated("", "Log tab=Hush one, Hush two", *settings, **{"Hush one": form, "Hush two": form})
    assert marks_on(Site(report, is_public=False)) == "60% in Hush one, 70% in Hush two, 80% in Hush three" + rest
    assert marks_on(Site(report)) == "60% in Quiz 1, 70% in Quiz 2, 80% in Quiz 3" + rest
    assert "Hush" not in marks_on(Site(rated("", "Log tab=Hush one", *settings, **{"Hush one": form})))
    assert "x.org" not in marks_on(Site(rated("Player,Quiz,Score|Al,Practice,96", "Win above bo@x.org=60")))
