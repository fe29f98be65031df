"""The engine against the rating libraries, on the same games."""

from collections.abc import Iterator

from bench.measure import Result, best_of, seconds
from bench.peers import openskill_replay, trueskill_replay
from podrank.rating.forecast.bayes import Bayes
from podrank.rating.methods.par import Par
from podrank.rating.replay import replay
from tests.logs import random_log, rated


def results() -> Iterator[Result]:
    games = rated(random_log(10_000, players=50)).game_list
    ours, theirs = best_of(
        lambda: seconds(lambda: replay(games, Par(), {})), lambda: seconds(lambda: list(openskill_replay(games)))
    )
    yield Result(
        "`par` replay against openskill", f"{theirs / ours:.1f} times as fast", "2 or more", theirs >= 2 * ours
    )

    few = games[:2_000]
    ours, theirs = best_of(
        lambda: seconds(lambda: list(map(Bayes(few).learn, few))), lambda: seconds(lambda: list(trueskill_replay(few)))
    )
    figure = f"{theirs / ours:.1f} times as fast"
    yield Result("`bayes` replay against trueskill, 50 players", figure, "1.5 or more", theirs >= 1.5 * ours)
