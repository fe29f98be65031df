import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from podrank.model.cells import Cell
from podrank.model.problems import Refusal
from podrank.report.selection import Selection
from podrank.sections import export
from podrank.sections.standings import headline
from stand_ins.sheets import Formatted
from tests.logs import cells_of, rated, ratings_of
from tests.running import is_ours, path_of, records, sheet_ratings
from tests.web.pages import Site, texts

HEADER = ["Player", "Quiz", "Score"]


def results(scores, *settings, quiz="Practice"):
    report = rated([HEADER, *(["A", quiz, score] for score in scores)], *settings)
    return "".join("W" if step.attempt.won else "L" for step in report.steps), cells_of(report)


@pytest.mark.parametrize(("score", "player", "house"), [("96", 1418.2, 1781.8), ("50", 1398.2, 1801.8)])
def test_one_attempt(score, player, house):
    report = rated([HEADER, ["A", "Practice", score]], "House rating=1800", Players="Player,Start rating|A,1400")
    assert ratings_of(report) == pytest.approx({"A": player, "gniruT@alpha": house}, abs=0.05)
    assert (report.standings[-1].status, report.standings[-1].rank) == ("house", None)


@pytest.mark.parametrize(("quiz", "mark"), [("Practice", 95), ("brainbuster", 89)])
@pytest.mark.parametrize(
    "spell",
    [
        str,
        "{}%".format,
        "{},0 %".format,
        "0.{}".format,
        "{}/100".format,
        lambda percent: f"{percent / 5:.2f} / 20",
        lambda percent: Cell(f"{percent}%", percent / 100),
        lambda percent: Cell(f"{3 * percent} / 300", 3 * percent),
    ],
)
def test_exactly_the_mark_loses_in_every_spelling(quiz, mark, spell):
    assert results([spell(mark), spell(mark + 1)], quiz=quiz) == ("LW", [])


def test_correct_and_questions_or_a_result():
    counted = rated("Timestamp,Player,Quiz,Correct,Questions|,A,Practice,19,20|,A,Practice,20,20|,A,Practice,3,0")
    assert ([step.attempt.won for step in counted.steps], cells_of(counted)) == ([False, True], ["E4"])
    told = rated("Date,Player,Quiz,Result|,A,Anything,Win|,A,Anything,loss")
    assert [step.attempt.won for step in told.steps] == [True, False]


@pytest.mark.parametrize(
    "columns", ["Correct,Total", "Score,Total", "Score,Possible", "Score,Max", "Score (out of 50),Other"]
)
def test_other_ways_to_say_out_of_how_many(columns):
    assert [step.attempt.score for step in rated(f"Player,Quiz,{columns}|A,Practice,49,50").steps] == [98]


def test_the_scale_is_settled_once_for_the_column():
    assert results(["0.96", "1", "0.5"]) == ("WWL", [])
    assert results(["96", "1", "0.5", "80"]) == ("WLLL", [])
    assert results(["96", "80", "0.97"]) == ("WL", ["C4"])
    assert results(["0.96", "0.5", "97"]) == ("WL", ["C4"])
    assert results(["19 / 20", "20"]) == ("L", ["C3"])
    with pytest.raises(Refusal, match="Out of how many"):
        results(["19", "20", "18", "12"] * 2)


@pytest.mark.parametrize("score", ["101", "-5", "21/20", "3/0", "great", "#REF!", ""])
def test_what_cannot_be_a_percentage_is_a_problem_and_not_a_loss(score):
    assert results(["96", score]) == ("W", ["C3"])


def test_a_forms_questions_are_not_taken_for_columns():
    questions = "What date did the war end?,Who won?,Who came second?"
    (step,) = rated(f"Timestamp,Score,Name,Quiz,{questions}|2026-01-05,20 / 20,A,Practice,1945-09-02,Spain,Peru").steps
    assert (step.attempt.player, step.attempt.occasion.day.year) == ("A", 2026)


def test_marks():
    report = rated([HEADER, ["A", "Flags", "80"], ["A", "Practice", "80"]])
    assert cells_of(report) == ["B2"] and '"Win above Flags"' in report.log.problems[0].fix
    assert results(["80", "81"], "win above FLAGS=80%", "Win above=10", quiz="Flags") == ("LW", [])
    assert results(["80", "81"], "Win above=80", quiz="Flags") == ("LW", [])
    assert results(["90"], "Win above=80") == ("L", [])
    assert rated("Timestamp,Score,Your name|,9 / 10,A", "Win above=80").steps[0].attempt.won


def test_countries():
    log = "Player,Quiz,Score,Country|A,Practice,96,Norway|A,Practice,96|B,Practice,96,usa|C,Practice,0|D,Practice,0"
    report = rated(f"{log}|E,Practice,0,hill school", Players="Player,Country|A,US|C,United States|D,Hill School")
    assert [(str(row.country or row.name), row.games, row.wins) for row in report.countries] == [
        *[("🇺🇸 United States", 3, 2), ("🇳🇴 Norway", 1, 1), ("Hill School", 2, 0), ("gniruT@Team", 6, 3)]
    ]
    rows = export.ratings(report)["standings"]
    assert [(row["player"], row["country_rank"]) for row in rows if row["flag"]] == [("A", 1), ("B", 2), ("C", 3)]


@given(st.lists(st.tuples(st.sampled_from("ABCD"), st.sampled_from(["50", "99"]), st.sampled_from(["", "NO", "Inn"]))))
def test_each_ladders_points_add_up_to_what_they_started_at(attempts):
    report = rated([[*HEADER, "Country"], *([name, "Practice", score, land] for name, score, land in attempts)])
    assert report.games == len(attempts)
    for ladder in filter(None, (report.standings, report.countries)):
        assert sum(row.rating for row in ladder) == pytest.approx(2400 + 1200 * (len(ladder) - 1))


def test_form_responses_through_the_function(google, instance):
    responses = [
        ["Timestamp", "Email Address", "Score", "What is your name?", "Which quiz?"],
        ["1/5/2026 20:15:00", "ann@example.com", Formatted(20, "20 / 20"), "Ann", "Practice"],
        ["1/5/2026 20:16:00", "ben@example.com", Formatted(19, "19 / 20"), "Ben", "Practice"],
    ]
    tabs = {"Form Responses 1": responses, "Players": [["Player", "Country"], ["Ann", "NO"]]}
    sheet = google.create({**tabs, "Settings": [["Publish", "TRUE"], ["House name", "The Owl"]]})
    instance.recalculate(sheet)
    assert sheet_ratings(sheet) == pytest.approx({"Ann": 1219.98, "Ben": 1199.98, "The Owl": 2380.04}, abs=0.005)
    countries = [(row["Rank"], row["Country"], round(row["Rating"], 2)) for row in records(sheet["Countries"])]
    assert countries == [(1, "🇳🇴 Norway", 1219.98), ("", "gniruT@Team", 2380.02)]
    first = records(sheet["History"])[0]
    assert (first["Score"], first["Mark"], first["Result"]) == (100, 95, "win")
    assert first["Change"] == first["Country change"] == -first["House change"] == -first["House team change"] > 19
    assert "95% in Practice is not above 95%" in json.dumps(sheet["How it works"].values())
    pages = [instance.get(path_of(sheet) + page) for page in ("", "ratings.json", "history.json", "player?name=Ann")]
    assert {page.status_code for page in pages} == {200}
    assert "example.com" not in json.dumps(
        [[tab.values() for tab in sheet.tabs if is_ours(tab)], [p.text for p in pages]]
    )


RETAKES = "Date,Player,Quiz,Score|2025-05-01,A,Practice,50|2026-01-05,A,Practice,98|,A,Practice,96|,A,Brain Buster,90"


@pytest.mark.parametrize(
    ("rule", "scores", "mean"), [("all", [50, 98, 96, 90], 83.5), ("first", [50, 90], 70), ("best", [98, 90], 94)]
)
def test_attempts_that_count(rule, scores, mean):
    report = rated(RETAKES, f"Attempts that count={rule}")
    data = export.everything(report)
    assert ([row["score"] for row in data["history"]], data["standings"][0]["mean_score"]) == (scores, mean)
    assert [row["mean_score"] for row in data["standings"] if row["status"] == "house"] == [None]
    assert data["retakes"] == 4 - len(scores) and ("2 retakes not counted" in headline(report)) == (rule != "all")
    assert f"mean {mean:.1f}%" in texts(Site(report).page(), "#standings small")[0]


def test_each_season_counts_its_own_first_attempts():
    report = rated(RETAKES, "Attempts that count=first")
    assert [attempt.score for attempt in report.select(Selection(season="2026")).attempts] == [98, 90]
    assert [season.games for season in report.seasons] == [1, 2]


@pytest.mark.parametrize("attempts", ["", "|A,Practice,96"])
def test_someone_in_players_is_listed_before_their_first_attempt(attempts):
    report = rated(f"Player,Quiz,Score{attempts}", Players="Player,Aliases,Start rating|B,Bee|C,,1300")
    waiting = [(row.name, row.rating, row.rank) for row in report.players.values() if not row.games]
    assert waiting == [("C", 1300, None), ("B", 1200, None)]
    assert list(report.public.players) == ["A"] * report.games and Site(report).get().status_code == 200
    site = Site(report, is_public=False)
    assert "No attempts yet" in site.page().text and texts(site.page("player?name=Bee"), "dd")[0] == "1200.0"
    assert {site.get(address).status_code for address in ("ratings.json", "embed", "badge.svg")} == {200}


def test_they_are_in_the_latest_season_but_not_in_past_ones():
    seasons = rated(RETAKES, Players="Player|B|Guest").seasons
    assert [[row.name for row in season.standings[:-1]] for season in seasons] == [["A"], ["A", "B"]]
