"""Games and sums in words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from podrank.report.words import isolated, percents
from tests.logs import rated


def spelled(phrase):
    return "".join(word if isinstance(word, str) else word.name for word in phrase)


def working(game, player, *settings):
    (account,) = rated(f"1st,2nd,3rd|{game}", *settings).story(1, only=player).accounts
    return [str(line) for line in account.working]


@pytest.mark.parametrize(
    ("game", "result", "for_b"),
    [
        ("A,B,C", "A beat B and C", "2nd of 3 behind A, ahead of C"),
        ("A,B=C=D", "A beat B, C and D", "Lost to A, as did C and D"),
        ("A+B,C+D", "A + B beat C + D", "Won against C + D, teamed with A"),
        ("A=B,C", "A and B beat C", "Won jointly with A, against C"),
        ("A,B=C,D", "A beat B, C and D", "2nd of 4 behind A, level with C, ahead of D"),
        ("A=B", "A and B drew", "Drew against A"),
    ],
)
def test_a_result_in_one_line(game, result, for_b):
    story = rated(f"1st,2nd,3rd|{game}").story(1)
    own = next(account for account in story.accounts if account.who.name == "B")
    assert (spelled(story.result), own.finish + spelled(own.result)) == (result, for_b)


def test_a_sum_explains_ties_and_uneven_teams():
    assert working("A,B=C+D", "C") == [
        "Places 2 to 3 tie, and share their rewards.",
        "A team plays at its members' mean rating.",
        "Expected against the table average: 1 / (1 + 10^((1500 − 1500) / 400)) = 0.5.",
        "Points for a reward of 0.25: 32 × (0.25 − 0.5) = −8.",
        "Each player's share, as the sides are uneven: −8 × 0.667 = −5.3.",
        "New rating: 1500 − 5.3 = 1494.7.",
    ]


def test_cascade_shows_each_duel():
    assert working("A,B,C", "B", "Method=cascade")[1:] == [
        "Expected against A: 1 / (1 + 10^((1500 − 1500) / 400)) = 0.5.",
        "Points for a reward of 0: 32 × (0 − 0.5) = −16.",
        "Expected against C: 1 / (1 + 10^((1500 − 1484) / 400)) = 0.477.",
        "Points for a reward of 1: 32 × (1 − 0.477) = +16.7, cut to +16.",
        "All duels: −16 + 16 = 0.",
        "New rating: 1500 + 0 = 1500.",
    ]


def test_only_a_right_to_left_name_is_fenced_in():
    assert (isolated("Zoë"), isolated("דנה")) == ("Zoë", "\u2068דנה\u2069")


@given(st.lists(st.floats(0.001, 1), min_size=2, max_size=24))
def test_percents_add_up_and_stay_within_one(weights):
    found = percents(weights)
    assert sum(found) == 100
    assert found == pytest.approx([100 * weight / sum(weights) for weight in weights], abs=1)
