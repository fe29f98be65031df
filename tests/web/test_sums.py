"""Every printed sum, redone from the page's own text as a reader with a calculator would."""

import random
import re
from decimal import ROUND_DOWN, ROUND_FLOOR, ROUND_HALF_UP, Decimal

import pytest

from podrank.rating.methods import METHODS
from tests.logs import ROOT, player_names, rated
from tests.web.pages import Site, texts

NUMBER = r"[-+]?\d+(?:\.\d+)?"
SUM = re.compile(rf"([-+*/() .\d]+) = ({NUMBER})(?:, (cut|rounded|rounded down) to ({NUMBER}))?")
ROUNDINGS = {"cut": ROUND_DOWN, "rounded": ROUND_HALF_UP, "rounded down": ROUND_FLOOR}


def varied_log(games):
    """Ranked games, ties, winner-only games, draws, uneven teams and guests."""
    rng, rows = random.Random(1), [["Game ID", "Player", "Team", "Place"]]
    for game in range(1, games + 1):
        sides = rng.randint(2, 5)
        names = rng.sample([*player_names(11), "Guest"], 10)
        ranked, tied = range(1, sides + 1), sorted(rng.choices([1, 2, 3], k=sides))
        places = rng.choice([ranked, ranked, [tied.index(place) + 1 for place in tied], [1] + [2] * (sides - 1)])
        for side, place in enumerate(places):
            rows += [[str(game), names.pop(), "ABCDE"[side], str(place)] for _ in range(rng.choice([1, 1, 1, 2]))]
    return rows


def redo(line):
    """Checks one line's arithmetic. Gives the figures on its left, and what it ends in."""
    plain = line.replace("−", "-").replace("×", "*").replace("^", "**")
    formula, result, rounding, whole = SUM.fullmatch(plain).groups()
    half_a_digit = 0.5 / 10 ** max(1, len(result.partition(".")[2]))
    assert abs(eval(formula) - float(result)) <= half_a_digit + 1e-9, line
    if rounding:
        assert int(whole) == Decimal(result).quantize(1, ROUNDINGS[rounding]), line
    return [float(figure) for figure in re.findall(r"\d+(?:\.\d+)?", formula)], float(whole or result)


def redo_working(working):
    """Each line's result must be used by a later line. Gives the last line, which is the new rating."""
    lines = [redo(line) for line in texts(working, ".sum")]
    for index, (_, result) in enumerate(lines[:-1]):
        assert any(abs(result) in figures for figures, _ in lines[index + 1 :]), working.text
    return lines[-1]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.slow
def test_every_sum_of_every_player_leads_to_the_next_and_to_standings(method):
    report = rated(varied_log(230), f"Method={method}", "Max sides=6", Players="Player,Start rating|Player000x,1612.34")
    site, redone = Site(report), 0
    assert (report.games, report.log.problems) == (230, [])
    for player in report.standings:
        games = [game for page in site.pages(f"player?name={player.name}") for game in page.select("#games .game")]
        rating = player.rating
        for game in games:
            if method == "cascade" and texts(game, ".result b") == ["Drew"]:
                assert (texts(game, ".sum"), texts(game, ".change")) == ([], ["0.0"]) and "no duel" in game.text
                redone += 1
                continue
            (before, _), after = redo_working(game.select_one(".working"))
            shown = float(texts(game, ".change")[0].replace("−", "-"))
            assert (after, shown) == (pytest.approx(rating, abs=0.1), pytest.approx(after - before, abs=0.15))
            assert ("table average" in game.text) == (method in ("par", "classic"))
            rating, redone = before, redone + 1
        assert rating == pytest.approx(player.ratings[0], abs=0.05)
    assert redone == sum(not seat.guest for game in report.game_list for seat in game.seats) > 800
    others = [each for address in ("", "how-it-works") for each in site.page(address).select(".working:has(.sum)")]
    assert [redo_working(working) for working in others]


@pytest.mark.parametrize("method", METHODS)
def test_a_games_page_works_out_each_mean_from_the_ratings_that_it_lists(method):
    report = rated(varied_log(40), f"Method={method}", "Max sides=6")
    site, means = Site(report), 0
    for number, game, before, _ in report.history:
        page = site.page(f"game?number={number}")
        listed = [float(rating) for rating in texts(page, "#game .rating")]
        assert listed == pytest.approx(before, abs=0.051)
        teams = [listed[span] for span in game.spans()]
        for side, working in zip(game.side_of_each_seat(), page.select("#sums .working"), strict=True):
            lines = {
                line.text.partition(":")[0]: redo(line.span.text)[0][:-1] for line in working.select("li:has(.sum)")
            }
            if lines and len(teams[side]) > 1:
                assert lines["The team's mean"] == pytest.approx(teams[side], abs=0.1)
                means += 1
            sides = [sum(team) / len(team) for team in teams]
            if method == "classic":
                assert lines["The table average, of every side"] == pytest.approx(sides, abs=0.11)
            if method == "par" and len(sides) > 2:
                others = sides[:side] + sides[side + 1 :]
                assert lines["The table average, of the other sides"] == pytest.approx(others, abs=0.11)
            if method in ("par", "classic"):
                redo_working(working)
    assert means > 40


def test_each_of_a_players_games_leads_to_its_own_page():
    site = Site(rated("Date,1st,2nd|2025-05-01,Al,Bo|2026-01-05,Cy + Al,Bo + Di|2026-01-06,Bo,Cy"))
    for query, heading, ratings in [
        ("", "Game 2 · 5 Jan 2026", ["1516.0", "1500.0", "1484.0", "1500.0"]),
        ("&season=2026", "Game 1 · 5 Jan 2026", ["1500.0"] * 4),
    ]:
        page = site.page(site.page(f"player?name=Al{query}").select_one(".whole-game")["href"])
        assert (page.h2.text, texts(page, "#game .rating")) == (heading, ratings)
        assert "number" not in page.select_one("#selection a")["href"]
    assert site.page("game").h2.text == "Game 3 · 6 Jan 2026"
    assert "There is no game 4. There are 3." in site.page("game?number=4", 404).text
    assert "No games in this selection" in site.page("game?end=2020-01-01").text
    quiz = Site(rated(ROOT / "examples" / "quiz.csv")).page("game?number=1")
    assert texts(quiz, "#game :is(td .who, .rating)") == ["Cleo", "1200.0", "🇧🇷 Brazil", "1200.0"]


def test_a_table_of_equals_needs_few_digits():
    page = Site(rated("1st,2nd,3rd,4th|Al,Bo,Cy,Di")).page("player?name=Al")
    assert texts(page, ".sum") == [
        "1 / (1 + 10^((1500 + 43.66 − 1500) / 400)) = 0.4375",
        "32 × (1 − 0.4375) = +18",
        "1500 + 18 = 1518",
    ]


def test_every_sum_of_a_quiz():
    site = Site(rated(ROOT / "examples" / "quiz.csv"))
    lines = [line for page in site.pages("latest") for line in texts(page, ".sum")]
    assert len([redo(line) for line in lines]) == 48 * 2 * 4


@pytest.mark.parametrize(
    "line", ["32 × (1 − 0.5) = +16.1", "32 × (0 − 0.4184) = −13.39, cut to −12", "1500 + 0.5 = 1500.5, rounded to 1500"]
)
def test_a_wrong_sum_is_caught(line):
    with pytest.raises(AssertionError):
        redo(line)


def test_how_it_works_says_what_a_draw_adds_to_expected_wins():
    site = Site(rated("1st,2nd,3rd,4th,Draw|Al,Bo,Cy,Di|Al = Bo,Cy,Di|Al,Bo,Cy,Di,x"))
    assert "adds 1/4, or 2/4 if two of them shared the win. A draw adds nothing" in site.page("how-it-works").text
    assert {row["wins_by_luck"] for row in site.get("ratings.json").json["standings"]} == {1 / 4 + 2 / 4}
