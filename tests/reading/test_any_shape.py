"""Random games in any shape: a truthful keeper gets the same games, and then goes on adding more."""

import random
from functools import partial

import pytest

from podrank.reading.finding.interview.question import Question, as_lines
from podrank.sections.reading_tab import reading_table
from tests.logs import games_of, rated, spell
from tests.reading.keeper import attempt, interviewed
from tests.reading.shapes import WRITERS, made_up_log

SEEDS_A_SHAPE = 40


def answered(log, games, settings=()):
    """Returns the settings that it took to get the first so many games, and the questions that were asked."""

    def is_right(found):
        return games_of(found) == " ".join(log.games[:games])

    def will_hold(settings):
        found = attempt(partial(rated, log.up_to(len(log.games))), settings)
        return isinstance(found, Question) or has_only_true_games(found, log)

    return interviewed(partial(rated, log.up_to(games)), is_right, log.knows, settings, will_hold)[1:]


def has_only_true_games(report, log):
    """Whether it has the log's games in order. It may leave some out only if it offers a question about that."""
    games, true_games = list(map(spell, report.game_list)), iter(log.games)
    is_whole = games == log.games[: len(games)] and not report.skipped
    return is_whole or (bool(report.log.offer) and all(game in true_games for game in games))


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.slow
def test_a_truthful_keeper_gets_the_same_games_in_ten_steps(write):
    interviews = 0
    for seed in range(SEEDS_A_SHAPE):
        log = made_up_log(write, seed)
        first = attempt(partial(rated, log.up_to(len(log.games))), [])
        assert isinstance(first, Question) or has_only_true_games(first, log), (seed, log)
        interviews += bool(answered(log, len(log.games))[1])
    assert interviews


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.slow
def test_once_a_log_is_rated_no_valid_game_stops_it(write):
    for seed in range(SEEDS_A_SHAPE):
        log, start = made_up_log(write, seed), 1 + seed % 3
        settings, _ = answered(log, start)
        for games in range(start + 1, len(log.games) + 1):
            found = attempt(partial(rated, log.up_to(games)), settings)
            assert not isinstance(found, Question), (seed, games, settings, log)
            if games_of(found) != " ".join(log.games[:games]):  # some are left out, until an offer is answered
                assert has_only_true_games(found, log), (seed, games, log)
                settings, _ = answered(log, games, settings)


CELLS = [
    "",
    "",
    "Al",
    "Bo",
    "Cy",
    "Al, Bo",
    "Bo (Rats)",
    "0",
    "1",
    "2",
    "17",
    "x",
    "W",
    "L",
    "2-1",
    "1;2",
    "#REF!",
    "-",
]
CELLS += ["2026-01-05", "2026-01-06", "1:45", "$5", "Draw", "Bye", "none", "a=b", "a long note about pizza", "19/20"]
HEADERS = ["", "Al", "Bo", "Cy", "Ka", "Date", "Player", "Score", "Winner", "Game ID", "Team", "Deck", "Notes", "Place"]


def any_reply(question, rng):
    if question.pick == "many":
        return question.reply(option.value for option in question.options if rng.random() < 0.4)
    return rng.choice([*question.options, *question.options, *question.changes[:1]]).settings


@pytest.mark.parametrize("seed", range(0, 150, 50))
@pytest.mark.slow
def test_whatever_is_answered_about_any_table_there_is_a_next_step(seed):
    for rng in map(random.Random, range(seed, seed + 50)):
        pools = [rng.sample(CELLS, rng.randint(1, 4)) for _ in range(rng.randint(1, 6))]
        rows = [[rng.choice(pool) for pool in pools] for _ in range(rng.randint(1, 6))]
        log, settings = [[rng.choice(HEADERS) for _ in pools], *rows, ["Al"]], []
        for _ in range(12):
            found = attempt(partial(rated, log), settings)
            question = found if isinstance(found, Question) else found.log.offer
            if not question:
                break
            assert question.options and list(reading_table(question).rows), (log, settings)
            settings += as_lines(any_reply(question, rng))
