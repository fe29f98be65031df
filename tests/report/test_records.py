"""Records, seats and decks."""

import random
from datetime import date

import pytest

from podrank.model.games import Game, Occasion, Seat
from podrank.rating.seats import seat_records
from podrank.report.records import records_of
from podrank.report.seats import seats_of, seats_verdict
from podrank.report.selection import Selection
from podrank.sections import export
from podrank.sections.decks import Decks
from tests.logs import random_log, rated
from tests.web.pages import Site, texts

LOG = "Date,1st,2nd|2025-05-01,A,B|2025-05-01,A,B|2025-05-08,A,C|2026-01-05,B,A|2026-01-12,B,C"


def held(report):
    return {each.label: ([holder.player for holder in each.holders], each.value) for each in records_of(report)}


def test_each_record():
    # A gains 16, 14.53 and 14.60, to 1545.13, while B falls to 1469.47 and C to 1485.40.
    # B then beats A from 75.66 behind for 19.43, and C for 15.84. In 2026 alone B gains 16 and 15.26.
    assert held(rated(LOG)) == {
        "Longest win streak": (["A"], 3),
        "Biggest upset": (["B"], pytest.approx(75.66, abs=0.01)),
        "Best night": (["A"], pytest.approx(30.53, abs=0.01)),
        "Most improved": (["B"], pytest.approx(19.43 + 15.84, abs=0.01)),
        "Most games": (["A", "B"], 4),
        "Highest peak": (["A"], pytest.approx(1545.13, abs=0.01)),
        "Leader, 2026": (["B"], pytest.approx(1531.26, abs=0.01)),
        "Champion, 2025": (["A"], pytest.approx(1545.13, abs=0.01)),
    }
    assert [record.holders[0].detail for record in records_of(rated(LOG))[:2]] == [
        "1 May 2025 to 8 May 2025",
        "beat A, 5 Jan 2026",
    ]


def test_a_selection_has_its_own_and_a_season_cut_short_has_only_a_leader():
    own = held(rated(LOG).select(Selection(season="2025")))
    assert own["Most games"] == (["A"], 3) and "Biggest upset" not in own and list(own)[-1] == "Champion, 2025"
    quarters = rated(LOG, "Seasons=quarter").select(Selection(end=date(2025, 5, 2)))
    assert list(held(quarters))[-1] == "Leader, part of 2025 Q2"


NAMED_SEASONS = (
    "Date,Season,Title,1st,2nd|2026-03-06,Spring,Go,A,B|2026-03-13,Spring,Go,A,B|2026-03-20,Spring,Golf,B,A"
    "|2026-03-27,Spring,Golf,C,Bye|2026-06-05,Summer,Go,B,A"
)


@pytest.mark.parametrize(
    ("query", "label", "player", "detail"),
    [
        ("", "Champion, Spring", "A", "2 wins in 3"),
        ("start=2026-03-06&end=2026-03-27", "Champion, Spring", "A", "2 wins in 3"),
        ("end=2026-03-13", "Leader, part of Spring", "A", "2 wins in 2"),
        ("end=2026-03-20", "Leader, part of Spring", "A", "2 wins in 3"),  # without the bye
        ("season=Spring&start=2026-03-13&end=2026-03-20", "Leader, part of Spring", "A", "1 win in 2"),
        ("title=Go&end=2026-03-13", "Champion, Spring", "A", "2 wins in 2"),
    ],
)
def test_a_period_crowns_a_champion_only_if_it_has_the_whole_season(query, label, player, detail):
    site = Site(rated(NAMED_SEASONS, "Points for places=3, 0"), is_public=False)
    rows = [row for row in site.get(f"ratings.json?{query}").json["records"] if row["season"] == "Spring"]
    assert (label, player, detail) in [(row["label"], row["player"], row["detail"]) for row in rows]


def test_a_period_that_starts_late_crowns_nobody_and_a_leaders_byes_are_named():
    assert list(held(rated(LOG).select(Selection(start=date(2025, 5, 8)))))[-1] == "Leader, part of 2025"
    late = rated(NAMED_SEASONS, "Points for places=3, 0").select(Selection(start=date(2026, 3, 20)))
    assert [holder.detail for holder in records_of(late)[-1].holders if holder.player == "C"] == [
        "0 wins in 0, plus 1 bye"
    ]


def test_a_date_in_the_future_crowns_nobody():
    assert "Leader, 2031" in held(rated(LOG + "|2031-01-05,A,B"))


def test_ties_name_everyone():
    report = rated("Date,1st,2nd|2026-01-05,A+B,C+D|2026-01-05,A+B,C+D")
    rows = export.ratings(report)["records"]
    assert [(row["player"], row["value"]) for row in rows if row["record"] == "longest win streak"] == [
        ("A", 2),
        ("B", 2),
    ]
    assert [players for players, _ in held(report).values()] == [["A", "B"]] * 3 + [[*"ABCD"], ["A", "B"]]


def test_a_draw_ends_a_streak_and_neither_a_guest_nor_a_start_rating_sets_a_record():
    found = held(rated("1st,2nd,Draw|A,B|A,B,x|A,B|Guest,Z|Guest,Z", Players="Player,Start rating|Z,2000"))
    assert found["Highest peak"][0] == ["A"] and not {"Longest win streak", "Biggest upset"} & found.keys()


@pytest.mark.parametrize(("start", "upsets"), [("1500.04", []), ("1500.05", ["0.1 points"])])
def test_an_upset_is_one_that_shows(start, upsets):
    report = rated("1st,2nd|A,B|C,D", Players=f"Player,Start rating|B,{start}")
    assert [record.figure for record in records_of(report) if record.name == "biggest upset"] == upsets
    assert ("upset" in Site(report).page("night?game=1").text) == bool(upsets)


def test_a_gain_too_small_to_show_is_no_record():
    # A lead of 1,500 points leaves 32 / (1 + 10^3.75) = 0.006 to win.
    report = rated("Date,1st,2nd|2026-01-05,A,B|2026-01-05,A,B", Players="Player,Start rating|A,3000")
    assert list(held(report)) == ["Longest win streak", "Most games"]


def test_a_leagues_champion_has_the_most_points():
    log = "Season,1st,2nd|One,A,B|,B,C|,C,B|,C,B|Two,A,B"
    assert held(rated(log))["Champion, One"] == (["A"], 1516)
    # B has 5 points too, but one win to C's two.
    assert held(rated(log, "Points for places=2, 1"))["Champion, One"] == (["C"], 1 + 2 + 2)


def seated(*wins):
    """A log in which each seat wins so many games, while the players take turns in them."""
    names, rows = [*"ABCD"][: len(wins)], []
    for seat in (seat for seat, times in enumerate(wins) for _ in range(times)):
        names = [*names[1:], names[0]]
        rows.append([*names, names[seat]])
    return rated([[*(f"Player {seat}" for seat in range(1, len(wins) + 1)), "Winner"], *rows])


def test_wins_by_seat():
    assert export.ratings(seated(26, 25, 19, 12))["seats"] == [
        {"sides": 4, "seat": seat, "games": 82, "wins": wins, "expected_wins": 82 / 4}
        for seat, wins in enumerate((26, 25, 19, 12), 1)
    ]
    assert seats_of(rated(LOG)) == [] and seats_verdict(rated(LOG)) is None


def test_the_real_logs_seats(real_logs):
    assert [each.wins for each in seats_of(rated(real_logs / "commander-seats.csv")) if each.sides == 4] == [
        26,
        25,
        19,
        12,
    ]


@pytest.mark.parametrize(
    ("wins", "start", "end"),
    [
        ((26, 25, 19, 12), "Going first won 26 of 82 games, where chance would give 20.5", "could be luck."),
        ((40, 20), "Going first won 40 of 60 games, where chance would give 30.0: that is more than luck", "seat."),
        ((20, 10, 10, 40), "Going 4th won 40 of 80", "seat."),
        ((6, 0), "Going first won 6 of 6", "too few games to tell it from luck."),
    ],
)
def test_whether_it_is_more_than_luck(wins, start, end):
    verdict = seats_verdict(seated(*wins))
    assert verdict.startswith(start) and verdict.endswith(end)


def test_luck_seldom_passes_for_more(monkeypatch):
    rng, report, claims = random.Random(0), rated(LOG), 0
    for _ in range(400):
        games = [turns(*rng.sample(range(1, 5), 4)) for _ in range(100)]
        monkeypatch.setattr("podrank.report.seats.seats_of", lambda report, games=games: seat_records(games))
        claims += "more than luck" in seats_verdict(report)
    assert 0 < claims <= 20


def turns(*best_first):
    seats = tuple(Seat(f"P{index}", "", False, 0, 0, None, turn) for index, turn in enumerate(best_first))
    return Game(Occasion(0, None, None, ""), seats, tuple(range(1, len(seats) + 1)), (1,) * len(seats), False)


@pytest.mark.parametrize(
    ("games", "seats"),
    [
        ([(1, None, None), (None, 1, None)], [(1, 2, 1)]),  # who went first
        ([(1, None, None), (3, None, None)], [(1, 2, 1), (2, 2, 0), (3, 2, 1)]),  # where the winner sat
        ([(None, 1), (None, 1)], [(1, 2, 0), (2, 2, 2)]),
    ],
)
def test_turns_that_are_partly_known_favour_no_seat(games, seats):
    assert [(each.seat, each.games, each.wins) for each in seat_records([turns(*game) for game in games])] == seats


def test_a_players_decks_best_first():
    header = "1st,2nd,3rd,1st deck,2nd deck,3rd deck"
    report = rated(f"{header}|A,B,C,Owls,Rats,Bats|B,A,,Rats,Elves|A,B,,Elves,Rats|B,A,,Rats,Elves")
    own = [list(row.values())[1:] for row in export.ratings(report)["player_decks"] if row["player"] == "A"]
    assert own == [["Owls", 1, 1, 1 / 3], ["Elves", 3, 1, 1.5]]
    assert texts(Site(report).page("player?name=A"), "#decks td") == ["Owls", "1", "1", "0.3", "Elves", "3", "1", "1.5"]
    assert [row[-5:] for row in Decks().build(report, True).rows][:2] == [["A", *row] for row in own]
    assert export.ratings(report)["deck_wins"] == []


def test_a_log_with_only_the_winners_deck_gets_wins_by_deck():
    report = rated("Winner,Winner Deck,Loser 1,Loser 2|A,Owls,B,C|B,Owls,C,A|B,Owls,C,A|A,Rats,B,C")
    data = export.ratings(report)
    assert data["deck_wins"] == [
        {"deck": "Owls", "wins": 3, "players": ["B", "A"]},
        {"deck": "Rats", "wins": 1, "players": ["A"]},
    ]
    assert {(row["games"], row["expected_wins"]) for row in data["player_decks"]} == {(None, None)}
    assert texts(Site(report).page(), "#deck_wins :is(td > a, small, .rating)")[:3] == ["Owls", "Won by B, A", "3"]
    assert next(iter(Decks().build(report, True).rows))[:3] == ["Owls", 3, "B, A"]


def test_a_sheet_shares_its_rows_of_decks_among_the_players():
    table = Decks().build(rated(random_log(300, players=20, decks=40)), True)
    assert len({row[-5] for row in table.rows}) == 20 and len(table.rows) == 200
    assert "Up to 10 each" in table.notes[0][-5]
