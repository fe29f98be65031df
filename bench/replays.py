"""The engine against the rating libraries, on the same games, and the forecast on the logs that cost it most."""

import tracemalloc
from collections.abc import Iterator, Sequence

from bench.measure import Result, best_of, seconds
from bench.peers import openskill_replay, trueskill_replay
from podrank.model import limits
from podrank.model.games import Game
from podrank.rating.forecast.bayes import MOST_WITH_FULL_COVARIANCE, Bayes
from podrank.rating.forecast.outlook import outlook
from podrank.rating.forecast.terms import Terms
from podrank.rating.methods.par import Par
from podrank.rating.replay import replay
from tests.logs import random_log, rated
from tests.rating.made_up_games import crowd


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

    yield _growth("5,000 players and 50 titles", crowd(limits.FORECAST_GAMES, limits.PLAYERS, limits.SIDES, titles=50))
    room = MOST_WITH_FULL_COVARIANCE - len(Terms(crowd(1, limits.SIDES, limits.SIDES))) + limits.SIDES
    yield _growth("the most terms with full covariance", crowd(limits.FORECAST_GAMES, room, limits.SIDES))


def _growth(shape: str, games: Sequence[Game]) -> Result:
    """One run of each size, both with memory being traced."""
    few = games[: len(games) // 4]
    tracemalloc.start()
    short, long = seconds(lambda: outlook(few)), seconds(lambda: outlook(games))
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    return Result(
        f"The forecast from {len(few):,} to {len(games):,} games of {limits.SIDES} sides, with {shape}",
        f"{long / short:.1f} times the time; {peak:.0f} MB",
        "6 or less; under 150 MB",
        long <= 6 * short and peak < 150,
    )
