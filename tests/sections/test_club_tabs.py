"""A club's tabs in a Sheet: the same figures as everywhere else, and a small write for one more game."""

import json

import pytest
from bs4 import BeautifulSoup

from tests.logs import ROOT, TODAY, rows_of
from tests.report.clubs import CLUB_SETTINGS, club_log
from tests.running import fresh_outputs, outputs_of, path_of, records
from tests.web.pages import texts


@pytest.fixture
def example(google, instance, cli):
    """The tabs, the command line's JSON and a way to open a page, for one of the examples."""

    def run(name):
        log, settings = (ROOT / "examples" / f"{name}{ending}.csv" for ending in ("", "-settings"))
        ticks = [["Publish", "TRUE"], ["Publish titles", "TRUE"]]
        sheet = google.create({"Games": rows_of(log), "Settings": [*rows_of(settings), *ticks]})
        instance.recalculate(sheet)
        data = json.loads(cli("rate", log, "--settings", settings, "--format", "json").stdout)
        public = instance.get(path_of(sheet) + "ratings.json").json
        assert data["problems"] == []
        assert all(data[key] == public[key] for key in ("standings", "titles", "league", "records", "seats"))
        return sheet, data, lambda address: BeautifulSoup(instance.get(path_of(sheet) + address).text, "html.parser")

    return run


def test_the_league_is_the_same_everywhere(example):
    sheet, data, page = example("league")
    league = [(row["rank"], row["player"], row["points"]) for row in data["league"]]
    assert league[0] == (1, "Cleo", 16) and data["league_season"] == "Summer"
    assert [(row["Rank"], row["Player"], row["Points"]) for row in records(sheet["League"])] == league
    assert texts(page(""), ".decider") == [row["why"] for row in data["league"] if row["decided_by"]] != []
    assert texts(page(""), "#league td.rank, #league .who, #league .rating") == [
        cell for rank, player, points in league for cell in (str(rank), player, f"{points:g}")
    ]


def test_titles_records_and_seats_are_the_same_everywhere(example):
    sheet, data, page = example("club")
    ratings = [row["rating"] for title in data["titles"] for row in title["standings"]]
    assert [row["Rating"] for row in records(sheet["Titles"]) if row["Player"]] == pytest.approx(ratings)
    assert texts(page("titles"), "#titles .rating") == [f"{rating:.1f}" for rating in ratings]
    scores = [title["high_score"] for title in data["titles"] if title["high_score"]]
    assert [row["High score"] for row in records(sheet["Titles"]) if row["High score"]] == scores and len(scores) == 3
    assert texts(page("titles"), ".scores b") == [f"{score:g}" for score in scores]

    rows = records(sheet["Records"])
    held = [(row["player"], round(row["value"], 1)) for row in data["records"]]
    assert [(row["Player"], row["Value"]) for row in rows[: len(held)]] == held
    assert texts(page("records"), "#records .who") == [player for player, _ in held]
    wins = [seat["wins"] for seat in data["seats"]]
    assert [row["Value"] for row in rows[-4:]] == wins == list(map(int, texts(page("seats"), "#seats .rating")))
    assert texts(page("seats"), "#seats td.soft") == ["8.3"] * 4  # 33 / 4, as a spreadsheet rounds it
    assert rows[-5]["Detail"] == data["seats_verdict"] == texts(page("seats"), "#seats p")[0]


@pytest.mark.slow
def test_one_more_game_writes_little_with_50_titles_and_60_seasons(google, instance):
    log = club_log(1_500, titles=50, months=60)
    sheet = google.create({"Games": log, "Settings": CLUB_SETTINGS})
    instance.recalculate(sheet)
    titles = list(dict.fromkeys(row["Title"] for row in records(sheet["Titles"])))
    assert (len(titles), len({row["Season"] for row in records(sheet["Seasons"])})) == (50, 60)
    # The last title passes all 49 others. Then a new season begins, and then a new title is played.
    for day, title in [
        (TODAY, titles[-1]),
        (TODAY.replace(2027, 1, 1), titles[25]),
        (TODAY.replace(2027, 1, 1), "New"),
    ]:
        sheet["Games"].append(str(day), *log[1][1:-1], title)
        google.calls.clear()
        instance.recalculate(sheet)
        assert 0 < sum(len(write.body) for write in google.writes) < 200_000
    assert records(sheet["Titles"])[0]["Title"] == titles[-1]
    assert outputs_of(sheet) == fresh_outputs(google, sheet)
