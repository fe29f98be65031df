"""Tunes a rating library on the very logs that it is then scored on, which is in its favour."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import log
from statistics import fmean
from typing import NamedTuple

import numpy as np

from podrank.model.games import Game
from podrank.report.backtest import log_loss

Replay = Callable[..., Iterator[list[float]]]

# Only ratios to sigma matter, so it stays at its default. mu is what one more member adds to a team.
OPENSKILL = {
    "mu": (-8, -4, -2, 0, 2, 4, 8, 25),
    "beta": (1, 2, 4, 8, 12, 16, 24, 32, 48, 64),
    "tau": (0, 0.25, 0.5, 1, 2, 4),
}
TRUESKILL = {**OPENSKILL, "draw_probability": (0.01, 0.03, 0.1, 0.3, 0.5, 0.7)}
_START = {"mu": 0, "beta": 16, "tau": 0.25, "draw_probability": 0.1}
# Chances are raised to a power and scaled to add up to 1, so that being too sure or too shy costs a library nothing.
_POWERS = np.geomspace(1 / 8, 8, 25)


class Tuned(NamedTuple):
    mean: float
    gains: list[float]  # on each log
    parameters: dict[str, float]


def gain(games: Sequence[Game], forecasts: Iterator[list[float] | None]) -> float:
    """The log loss of guessing minus that of the forecasts."""
    return fmean(log(len(game.places)) for game in games if game.winners) - log_loss(games, forecasts)


def tune(replay: Replay, grid: dict[str, Sequence[float]], logs: Sequence[Sequence[Game]]) -> Tuned:
    """One set of parameters for all logs. It steps along the grid, one parameter at a time, until no step gains."""

    @cache
    def score(point: tuple[int, ...]) -> Tuned:
        parameters = {name: grid[name][index] for name, index in zip(grid, point, strict=True)}
        gains = np.array([_gain_at_each_power(games, replay(games, True, **parameters)) for games in logs])
        best = gains.mean(axis=0).argmax()
        return Tuned(gains[:, best].mean(), gains[:, best].tolist(), {**parameters, "power": _POWERS[best]})

    def steps(point: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        for axis, values in enumerate(grid.values()):
            for index in range(max(0, point[axis] - 1), min(len(values), point[axis] + 2)):
                yield (*point[:axis], index, *point[axis + 1 :])

    point = tuple(values.index(_START[name]) for name, values in grid.items())
    while score(best := max(steps(point), key=lambda step: score(step).mean)).mean > score(point).mean:
        point = best
    return score(point)


def _gain_at_each_power(games: Sequence[Game], forecasts: Iterator[list[float]]) -> np.ndarray:
    gains = []
    for game, chances in zip(games, forecasts, strict=True):
        if game.winners:
            z = np.outer(_POWERS, np.log(chances))
            gains.append(z[:, : game.winners].mean(axis=1) - np.logaddexp.reduce(z, axis=1) + log(len(chances)))
    return np.mean(gains, axis=0)
