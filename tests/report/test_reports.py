from datetime import date

import pytest

from podrank.report.report import rate
from podrank.report.selection import Selection
from podrank.sections import export
from tests.logs import random_log, rated, ratings_of

YEARS = "Date,1st,2nd,3rd,Format|2025-05-01,A,B,C,Draft|2025-06-01,A,C,,Cube|2026-01-05,B,A,,draft"


def test_a_record():
    report = rated("Date,1st,2nd,3rd,Table Zap,Draw|2026-01-05,B,A,,,x|,A,B,C,x|2026-01-07,A=B,C|,C,A|,B,A")
    row = next(row for row in export.ratings(report)["standings"] if row["player"] == "A")
    record = {key: row[key] for key in ("games", "wins", "draws", "zaps", "streak", "last_played", "wins_by_luck")}
    assert record == {
        "games": 5,
        "wins": 2,
        "draws": 1,
        "zaps": 1,
        "streak": "L2",
        "last_played": "2026-01-07",
        "wins_by_luck": pytest.approx(0 + 1 / 3 + 2 / 3 + 1 / 2 + 1 / 2),
    }
    own = [entry for entry in report.entries() if entry.seat.player == "A"]
    assert (row["peak"], row["last_change"]) == (own[2].after, own[-1].change)


def test_seasons_are_years_rated_from_scratch():
    report = rated(YEARS)
    assert [(season.name, season.games) for season in report.seasons] == [("2025", 2), ("2026", 1)]
    assert [(row.name, row.rating) for row in report.seasons[1].standings] == [("B", 1516), ("A", 1484)]
    assert ratings_of(rate(report.log, Selection(date(2026, 1, 5), date(2026, 1, 5)))) == {"B": 1516, "A": 1484}
    assert rated("Date,1st,2nd|2026-01-05,A,B").seasons == []


def test_seasons_by_a_column():
    assert [(s.name, s.games) for s in rated(YEARS, "Season column=format").seasons] == [("Draft", 2), ("Cube", 1)]


def test_head_to_head():
    records = rated("1st,2nd,3rd|A,B,C|B,A|A=B,C|A+B,C").head_to_head
    assert (records["A", "B"].games, records["A", "B"].ahead, records["A", "B"].behind) == (4, 1, 1)
    assert (records["A", "B"].tied, records["A", "B"].together, records["A", "B"].against) == (1, 1, 3)
    assert (records["C", "A"].games, records["C", "A"].ahead, records["C", "A"].behind) == (3, 0, 3)
    assert len({player for player, _ in rated(random_log(300, players=40)).head_to_head}) == 30


@pytest.mark.parametrize("games", [1, 128, 129, 1001])
def test_the_trend_is_the_top_ten_at_a_power_of_two_stride(games):
    report = rated(random_log(games, players=12))
    players, points, first_day = report.trend
    stride = points[1].game
    assert first_day == report.occasions[0].day
    assert players == [row.name for row in report.standings[:10]]
    assert len(points) <= 200 and stride.bit_count() == 1
    assert [point.game for point in points] == sorted({*range(0, games, stride), games})
    assert points[-1].ratings == [row.rating for row in report.standings[:10]]
