import pytest
from hypothesis import given
from hypothesis import strategies as st

from podrank.model.settings import METHOD_NAMES
from podrank.rating.methods import METHODS
from podrank.rating.methods.base import cut, rewards_for
from podrank.rating.methods.par import Par
from tests.logs import rated, ratings_of

UNEVEN = [1400, 1700, 1500, 1600]


def changes(ratings, places, method=None):
    return (method or Par()).rate(ratings, tuple(places), (1,) * len(places)).changes


@pytest.mark.parametrize(
    ("ratings", "places", "expected"),
    [
        ([1500] * 4, [1, 2, 3, 4], [18, 2, -6, -14]),
        ([1500] * 4, [1, 2, 2, 2], [18, -6, -6, -6]),
        ([1500] * 6, [1, 2, 3, 4, 5, 6], [21.76, 5.76, -2.24, -6.4, -8.64, -10.24]),
        (UNEVEN, [1, 2, 3, 4], [25.9086, -6.4509, -2.7592, -16.6985]),
        (UNEVEN, [1, 2, 2, 4], [25.9086, -10.4509, 1.2408, -16.6985]),
        (UNEVEN, [1, 1, 1, 1], [7.9086, -8.4509, 3.2408, -2.6985]),
        ([1400, 1600], [1, 2], [24.3119, -24.3119]),
    ],
)
def test_par(ratings, places, expected):
    assert changes(ratings, places) == pytest.approx(expected, abs=5e-5)


def test_rewards_keep_halving_past_six_sides():
    assert rewards_for(tuple(range(1, 9))) == (1, 0.5, 0.25, 0.12, 0.05, 0.025, 0.0125, 0)


@pytest.mark.parametrize(
    ("method", "game", "expected"),
    [
        ("par", "A,B+C", [1524, 1488, 1488]),
        ("classic", "A,B,C,D", [1516, 1500, 1492, 1484]),
        # B loses 16, then takes 32 x (1 - 0.477) = 16 from C.
        ("cascade", "A,B,C", [1516, 1500, 1484]),
        # B and C act as one team of two: 16 x 1.5 for A, and 16 x 0.75 from each.
        ("cascade", "A,B=C", [1524, 1488, 1488]),
        ("cascade", "A=B=C", [1500, 1500, 1500]),
        ("pairwise", "A,B,C", [1540, 1500, 1460]),
        ("pairwise", "A,B=C", [1540, 1480, 1480]),
    ],
)
def test_one_game_among_new_players(method, game, expected):
    ratings = ratings_of(rated(f"1st,2nd,3rd,4th|{game}", f"Method={method}"))
    assert [ratings[name] for name in sorted(ratings)] == pytest.approx(expected)


def test_pairwise_rounds_halves_away_from_zero():
    assert [METHODS["pairwise"]().after(1500, change) for change in (0.5, -1.5, 2.5)] == [1501, 1499, 1503]


def test_settings_tune_the_method_and_zero_is_a_value():
    report = rated("1st,2nd|A,B", "K factor=10", "Start rating=0")
    assert ratings_of(report) == {"A": 5, "B": -5}


@st.composite
def tables(draw, low=600, high=2600):
    sides = draw(st.integers(2, 12))
    ratings = draw(st.lists(st.floats(low, high), min_size=sides, max_size=sides))
    marks = sorted(draw(st.lists(st.integers(1, sides), min_size=sides, max_size=sides)))
    return ratings, [marks.index(mark) + 1 for mark in marks]


@given(tables(0, 100_000), st.data())
def test_par_changes_add_up_to_zero(table, data):
    ratings, places = table
    sizes = tuple(data.draw(st.integers(1, 4)) for _ in places)
    moved = Par().rate(ratings, tuple(places), sizes).changes
    assert sum(change * size for change, size in zip(moved, sizes, strict=True)) == pytest.approx(0, abs=1e-8)


@given(tables())
def test_a_sole_winner_never_loses_and_a_sole_last_never_gains(table):
    ratings, places = table
    assert changes(ratings, [1, *(max(2, place) for place in places[1:])])[0] >= 0
    assert changes(ratings, [*(min(place, len(places) - 1) for place in places[:-1]), len(places)])[-1] <= 0


@given(st.floats(600, 2600), st.floats(600, 2600))
def test_two_players_get_textbook_elo(a, b):
    gain = 32 * (1 - 1 / (1 + 10 ** ((b - a) / 400)))
    assert changes([a, b], [1, 2]) == pytest.approx([gain, -gain])


@given(tables(), st.sampled_from(list(METHODS)), st.randoms(use_true_random=False))
def test_listing_order_never_matters(table, method, rng):
    seats = [
        (f"P{index}x", f"{rating:.0f}", str(place)) for index, (rating, place) in enumerate(zip(*table, strict=True))
    ]
    players = [["Player", "Start rating"], *([name, rating] for name, rating, _ in seats)]

    def result(order):
        log = [["Game ID", "Player", "Place"], *(["1", name, place] for name, _, place in order)]
        return ratings_of(rated(log, f"Method={method}", "Max sides=12", Players=players))

    assert len(result(seats)) == len(seats)
    assert result(rng.sample(seats, len(seats))) == result(seats)


@pytest.mark.parametrize("method", METHODS)
def test_each_sum_can_be_redone_from_its_entry(method):
    report = rated("1st,2nd,3rd|A,B,C|C+A,B|B,A=C|A,Guest,B|C,B,A", f"Method={method}")
    for entry in report.entries():
        exact = entry.k * (entry.reward - entry.expected)
        assert entry.change == pytest.approx(exact, abs=1e-9 if method == "par" else 2)
        if method == "par":
            lead = entry.table_average + entry.adjustment - (entry.team_rating or entry.before)
            assert entry.expected == pytest.approx(1 / (1 + 10 ** (lead / 400)))


def test_settings_offer_exactly_the_methods():
    assert tuple(METHODS) == METHOD_NAMES


def test_a_whole_change_that_a_float_leaves_a_hair_short_is_not_cut():
    assert (49 * (1 / 49) < 1, cut(49 * (1 / 49)), cut(-0.9999), cut(15.9999)) == (True, 1, 0, 15)
