"""Ratings over time, thinned for a chart."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

LINES = 10
# When the top ten changes, every point may be written again. This keeps that within the write budget.
MOST_POINTS = 130

Move = tuple[str, float, float]  # a player, and their rating before and after


class Point(NamedTuple):
    game: int
    day: date | None
    ratings: list[float | None]  # None before a player's first game


class Trend(NamedTuple):
    players: list[str]
    points: list[Point]


def stride_for(games: int) -> int:
    """A power of two, so that the sampled games stay the same until the log has doubled."""
    stride = 1
    while games > (MOST_POINTS - 2) * stride:
        stride *= 2
    return stride


def trend_for(players: Sequence[str], games: int, moves: Iterable[tuple[date | None, Iterable[Move]]]) -> Trend:
    column = {player: index for index, player in enumerate(players)}
    stride = stride_for(games)
    now: list[float | None] = [None] * len(players)
    points = [Point(0, None, now.copy())]
    for number, (day, changes) in enumerate(moves, 1):
        for player, before, after in changes:
            if player in column:
                if now[column[player]] is None:
                    points[-1].ratings[column[player]] = before
                now[column[player]] = after
        if number % stride == 0 or number == games:
            points.append(Point(number, day, now.copy()))
    return Trend(list(players), points)
