"""What the scoreboard says, and where it leads."""

from urllib.parse import parse_qs, urlsplit

import pytest

from podrank.rating.decks import Deck
from podrank.report.base import Report
from podrank.report.report import rate
from podrank.report.selection import Selection
from tests.logs import HEADER, ROOT, random_log, rated
from tests.web.pages import Site, texts

NIGHTS = "Date,1st,2nd,3rd|2025-12-20,Cy,Al|2026-01-05,Al,Bo|2026-01-05,Al,Bo|2026-01-05,Bo,Al"
TITLED = "Date,Title,1st,2nd|2026-01-05,Hushgolf,Al,Bo|2026-01-06,Hushchess,Bo,Al|2026-01-07,Hushgolf,Al,Cy"
PAGES = ["", "player?name=Al", "predict?name=Al&name=Bo", "how-it-works", "latest", "standings", "embed"]
PAGES += ["night", "night?game=1", "nights", "records", "titles", "league", "seats", "game?number=1"]


@pytest.fixture(scope="module")
def club():
    return Site(rated(random_log(260, players=49, decks=70)))


def test_the_change_is_the_latest_nights_for_those_who_played():
    # Al starts the night at 1484 and Bo at 1500: +16.7, +15.2, then −18.2.
    page = Site(rated(NIGHTS)).page()
    rows = {row.select_one(".who").text: texts(row, ".change") for row in page.select("#standings tr")[1:]}
    assert rows == {"Cy": [], "Al": ["+13.7"], "Bo": ["−13.7"]} and texts(page, "#standings th")[-1] == "5 Jan"


def test_skipped_games_are_counted_and_no_more():
    site = Site(rated(NIGHTS + "|2026-01-06,Hush,Hush|2026-01-06,Al,Al"))
    for address in PAGES:
        text = site.page(address).text
        assert "2 games could not be rated." in text and "Hush" not in text
    assert site.get("ratings.json").json["skipped"] == 2 and "could not" not in Site(rated(NIGHTS)).page().text


def test_all_of_the_latest_night_is_on_the_front_page():
    log = [HEADER, *[["2026-01-04", "Al", "Bo"]] * 3, *[["2026-01-05", "Bo", "Cy"], ["2026-01-05", "Al", "Cy"]] * 7]
    page = Site(rated(log)).page()
    assert len(page.select("#latest .game")) == 14 and texts(page, "#latest .more") == ["3 more results →"]


@pytest.mark.parametrize(
    ("key", "row", "total"),
    [("standings", ".rating", 49), ("latest", ".game", 260), ("decks", ".rating", 70), ("forecast", ".bar", 49)],
)
def test_a_cut_list_says_how_many_more_and_leads_to_them(club, key, row, total):
    card = club.page().select_one(f"#{key}")
    more = card.select_one(".more")
    assert len(card.select(row)) + int(more.text.split()[0]) == total
    assert sum(len(page.select(f"#{key} {row}")) for page in club.pages(more["href"])) == total


def test_seasons_rivals_and_the_picker_leave_nobody_out(club):
    report = club.current.report
    season = club.page().select_one("#seasons details")
    assert len(season.select(".rating")) + int(season.select_one(".more").text.split()[0]) == 49
    assert "season=2026" in season.select_one(".more")["href"] and "season=2026" in season.select_one("a.who")["href"]
    met = {seat.player for game in report.game_list if "Player001x" in str(game.seats) for seat in game.seats}
    assert len(club.page("player?name=Player001x").select("#rivals .who")) == len(met) - 1 > 15
    assert len(club.page("predict").select("#picker [name=name]")) == 49


def test_rivals_add_up_and_team_mates_are_apart():
    page = Site(rated("1st,2nd,3rd|Al,Bo,Cy|Bo,Al|Al=Bo,Cy|Al+Bo,Cy|Al+Bo,Cy")).page("player?name=Al")
    assert texts(page.select("#rivals tr")[1], "small, td:not(.name)") == ["3 against · 2 together", "1", "1", "1"]


@pytest.mark.parametrize("address", PAGES)
def test_every_link_and_form_keeps_the_selection(address):
    page = Site(rated(TITLED), is_public=False).page(
        f"{address}{'&' if '?' in address else '?'}start=2026-01-02&season=2026&title=hushchess"
    )
    kept = {"start": ["2026-01-02"], "season": ["2026"], "title": ["Hushchess"]}
    links = [
        a["href"]
        for a in page.select("a")
        if not a.find_parent(id="selection") and "openapi" not in a["href"] and a.text != "Clear the selection"
    ]
    assert links and all(kept.items() <= parse_qs(urlsplit(link).query).items() for link in links)
    for form in page.select("main form"):
        sent = form.select("[type=hidden], [name=title] [selected]")
        assert kept.items() <= {each.get("name", "title"): [each["value"]] for each in sent}.items()


def test_a_player_with_no_games_in_the_selection_is_told_so():
    site = Site(rated(NIGHTS))
    assert "No games in this selection" in site.page("player?name=cy&season=2026").text
    assert "(new to this selection)" in site.page("predict?name=Cy&name=Al&season=2026").text


def test_a_served_selection_is_the_default_and_all_time_leaves_it():
    site = Site(rate(rated(NIGHTS).log, Selection(season="2026")), is_public=False)
    everything = site.page(site.page().select_one("#selection a")["href"])
    assert site.get("ratings.json").json["games"] == 3
    assert "4 games" in site.page(everything.select_one("nav a")["href"]).header.text


def test_titles_are_private_until_published_and_cannot_be_probed():
    private, published = Site(rated(TITLED)), Site(rated(TITLED, "Publish titles=yes"))
    for address in [*PAGES, "ratings.json", "history.json", "?season=2026"]:
        assert "Hush" not in private.get(address).text
    right, near, wrong = (private.get(f"ratings.json?title={title}") for title in ("Hushgolf", "Hushg", "Zzz"))
    assert (right.status_code, right.text) == (400, near.text) == (400, wrong.text) and "Hush" not in right.text
    assert private.get("ratings.json").json["forecast"] == published.get("ratings.json").json["forecast"]
    assert published.get("ratings.json?title=hushgolf").json["games"] == 2


def test_the_picker_takes_teams_and_newcomers():
    site = Site(rated(NIGHTS))
    assert texts(site.page("predict?name=Al&new=0"), ".notice")[0].startswith("Pick at least two players")
    assert texts(site.page("predict"), ".notice") == []
    teams = site.page("predict?name=Al&name=Bo&new=2&team=A&team=B&team=A&team=")
    assert sorted(texts(teams, "#chances .name")) == ["Al + Newcomer 1", "Bo", "Newcomer 2"]
    typed = site.page("predict?name=Al%2BBo&name=Guest")
    assert sorted(texts(typed, "#chances .name")) == ["Al + Bo", "Guest"]
    assert texts(typed, "option[selected]") == ["Team A", "Team A", "1"]


@pytest.mark.parametrize("sides", range(2, 12))
def test_win_chances_add_up_to_100(club, sides):
    page = club.page("predict?" + "&".join(f"name=Player{number:03d}x" for number in range(sides)))
    assert sum(int(text.rstrip("%")) for text in texts(page, "#chances .rating")) == 100


def test_the_chart_starts_on_the_first_games_day_and_labels_its_lines(club):
    page, first = club.page(), club.current.report.occasions[0].day
    assert texts(page, "#trend .axis small")[0] == f"{first.day} {first:%b %Y}"
    assert texts(page, ".curve:not(.spare) label") == texts(page, "#standings .who")[:5]


def test_the_embed_says_why_someone_has_no_rank():
    page = Site(rated(NIGHTS, "Games to be ranked=2")).page("embed")
    assert texts(page, "td.name small") == ["provisional"]
    assert "with 2 more players" in Site(rated(NIGHTS)).page("embed?top=1").text


def test_a_quiz_describes_only_what_it_has_and_shows_the_house_and_the_country():
    plain = Site(rated("Player,Quiz,Score|Al,Maps,96", "Win above Maps=80")).page("how-it-works").main.text
    assert "80% in Maps" in plain and "Brain Buster" not in plain and "country" not in plain.lower()
    report = rated(ROOT / "examples" / "quiz.csv")
    ratings = {row.name: f"{row.rating:.1f}" for row in report.standings + report.countries}
    shown = texts(Site(report).page("player?name=Cleo"), "#yardsticks .rating")
    assert shown == [ratings[name] for name in ("gniruT@alpha", "Brazil", "gniruT@Team")]


def test_the_header_names_what_was_not_rated():
    assert texts(Site(rated("1st,2nd|Al,Bo|Cy,Bye")).page(), "header p") == ["1 game · 2 players · 1 bye"]
    assert texts(Site(rated("1st,2nd|Cy,Bye")).page(), "header p") == ["1 bye"]


def test_only_the_records_that_are_held_are_explained():
    quiz, pod = (texts(Site(rated(ROOT / "examples" / log)).page(), "#records")[0] for log in ("quiz.csv", "pod.csv"))
    assert "upset" not in quiz and "Most improved is" in quiz and "An upset is" in pod


def test_a_games_line_has_a_change_only_if_it_is_that_of_all_who_won():
    log = "1st,2nd,3rd,Draw|Al,Bo|Al,Bo,,x|Al = Cy,Bo|Di + Ed,Flo + Gus"
    lines = Site(rated(log)).page().select("#latest .game > .line")
    assert [texts(line, ".change") for line in reversed(lines)] == [["+16.0"], [], [], ["+16.0"]]


def test_a_fault_in_a_card_is_an_error_and_not_a_gap(club, monkeypatch):
    monkeypatch.setattr(Report, "decks", property(lambda report: report.no_such_thing))
    assert Site(rated(NIGHTS)).get().status_code == 500
    monkeypatch.setattr(Report, "decks", [Deck(object(), [], 0)])
    assert Site(rated(NIGHTS)).get().status_code == 500


def test_an_error_page_leads_back_and_a_passing_one_tries_again(monkeypatch):
    site = Site(rated(NIGHTS))
    for address, status in [("?season=1999", 400), ("player?name=Nobody", 404), ("no/such/page", 404)]:
        page = site.page(address, status)
        assert page.a["href"] == site.home and not page.select("[http-equiv=refresh]")
    monkeypatch.setattr("podrank.web.board.MOST_SELECTIONS_IN_LINE", 0)
    assert site.page("?season=2026", 503).select("[http-equiv=refresh]")


def test_a_cache_never_keeps_the_stale_mark():
    site = Site(rated(NIGHTS))
    fresh = site.get("standings.csv")
    site.current = site.current._replace(stale=True)
    old = site.get("standings.csv", headers={"If-None-Match": fresh.headers["ETag"]})
    site.current = site.current._replace(stale=False)
    again = site.get("standings.csv", headers={"If-None-Match": old.headers["ETag"]})
    assert [(reply.status_code, reply.headers.get("X-Podrank-Stale")) for reply in (old, again)] == [
        (200, "true"),
        (200, None),
    ]


@pytest.mark.parametrize(
    ("log", "query", "words"),
    [
        ("1st,2nd|Al,Bo", "", "Podrank #1: Al 1516"),
        ("1st,2nd|Al,Bo|Cy,Di", "", "Podrank #1: Al and Cy 1516"),
        ("1st,2nd|Al,Bo|Cy,Di|Ed,Flo|Gus,Hal", "", "Podrank #1: Al, Cy and 2 more 1516"),
        (NIGHTS, "?end=2020-01-01", "Podrank: no games in this selection"),
        (NIGHTS, "?name=Cy&season=2026", "Podrank: Cy no games in this selection"),
    ],
)
def test_the_badge_names_those_who_tie_and_says_when_there_are_no_games(log, query, words):
    assert f"<title>{words}</title>" in Site(rated(log)).get(f"badge.svg{query}").text
