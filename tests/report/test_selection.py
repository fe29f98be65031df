from datetime import date

import pytest

from podrank.report.predict import predict
from podrank.report.report import rate
from podrank.report.selection import BadSelection, Selection
from podrank.sections.standings import headline, small_print
from tests.logs import games_of, random_log, rated

LOG = "Date,Title,1st,2nd|2025-05-01,Golf,A,B|2026-01-05,Chess,B,C|2026-02-05,golf,C,A|2026-03-05,Golf,B,A"


@pytest.mark.parametrize(
    ("selection", "games", "words"),
    [
        (Selection(), "A>B B>C C>A B>A", "all time"),
        (Selection(season="2026"), "B>C C>A B>A", "2026"),
        (Selection(title="GOLF"), "A>B C>A B>A", "Golf"),
        (Selection(None, date(2026, 2, 5), "2026", "golf"), "C>A", "Golf, 2026, to 5 Feb 2026"),
        (Selection(season="2025", title="Chess"), "", "Chess, 2025"),
    ],
)
def test_a_period_a_season_and_a_title_mix(selection, games, words):
    report = rate(rated(LOG).log, selection)
    assert (games_of(report), str(report.selection)) == (games, words)
    assert all(player.ratings[0] == 1500 for player in report.standings)


def test_a_report_splits_into_the_same_reports_as_selecting_gives():
    report = rate(rated(LOG).log, Selection(start=date(2026, 1, 1)))
    parts = [*report.by_title(), *report.by_season()]
    assert [(name, part.games) for name, part in parts] == [("Golf", 2), ("Chess", 1), ("2026", 3)]
    assert all(part.standings == report.select(part.selection).standings for _, part in parts)


def test_an_unknown_season_or_title_is_refused_with_the_nearest():
    with pytest.raises(BadSelection, match=r'no title "Glof"\. The nearest is "Golf"'):
        rate(rated(LOG).log, Selection(title="Glof"))
    with pytest.raises(BadSelection, match="no seasons"):
        rate(rated("1st,2nd|A,B").log, Selection(season="2026"))


def test_a_selection_gets_a_real_forecast():
    whole, table = rated(random_log(80)), ["Player000x", "Player001x", "Player002x"]
    assert predict(rate(whole.log, Selection(date(2000, 1, 1))), table) == predict(whole, table)
    own_games = [row for row in random_log(80) if row[0] >= "2026"]
    assert predict(whole.select(Selection(season="2026")), table) == predict(rated(own_games), table)


def test_a_night_is_a_day_or_else_a_game_and_never_in_the_future():
    assert rated("1st,2nd|A,B|B,C").latest_night == (None, [2])
    assert rated("Date,1st,2nd|2026-01-05,A,B|,B,C|2031-01-05,C,A").latest_night == (date(2026, 1, 5), [1, 2])


def test_the_status_counts_unrated_games_of_the_selection():
    rows = [
        "Game ID,Date,Player,Result,Void|1,2025-05-01,A,won,x|1,2025-05-01,B,lost,x",
        "2,2026-01-05,A,won|2,2026-01-05,B,lost",
        "3,2026-01-05,C,bye|4,2026-01-06,A,won|4,2026-01-06,B,won|5,2026-01-07,A,lost|5,2026-01-07,C,lost",
        "6,2026-01-08,B,won|6,2026-01-08,C,lost|7,2026-01-08,C,won|7,2026-01-08,A,lost",
    ]
    report = rated("|".join(rows))
    assert headline(report) == "3 games rated, 4 kept unrated, no problems."
    unrated = "Unrated: 1 bye and 2 co-operative games (1 won, 1 lost)."
    assert small_print(report.select(Selection(season="2026"))).endswith(unrated)
