"""Where a chart's lines go. The SVG stretches to its box; its labels are HTML, so a phone can still read them."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from podrank.rating.trend import Trend
from podrank.report.words import day_in_words
from podrank.sections.table import LINE_COLOURS

_RECENT_GAMES = 12
_LINES_AT_FIRST = 5  # the others appear when they are picked
_LABEL_HEIGHT = 7.5  # in percent of the box


class Curve(NamedTuple):
    name: str
    colour: str
    points: str  # in a box of 100 by 100
    label: float  # how far down its name is, in percent
    is_drawn: bool


class Plot(NamedTuple):
    curves: list[Curve]
    ticks: list[tuple[int, float]]  # a rating, and how far down it is in percent
    first: str
    last: str


def _ticks(low: float, high: float) -> list[int]:
    rough = max(high - low, 8) / 5
    step = next(step for times in (1, 2, 5, 10) if (step := times * 10 ** floor(log10(rough))) >= rough)
    return list(range(step * floor(low / step - 0.01), step * ceil(high / step + 0.01) + 1, step))


def _apart(heights: Sequence[float]) -> list[float]:
    """Each label is pushed down clear of the one above, and none past the bottom."""
    placed, above = list(heights), -_LABEL_HEIGHT
    for position, index in enumerate(sorted(range(len(heights)), key=heights.__getitem__), 1):
        lowest = 100 - (len(heights) - position) * _LABEL_HEIGHT
        placed[index] = above = min(max(heights[index], above + _LABEL_HEIGHT), lowest)
    return placed


def plot(trend: Trend, unit: str) -> Plot:
    lines = [
        [(point.game, rating) for point in trend.points if (rating := point.ratings[index]) is not None]
        for index in range(len(trend.players))
    ]
    ratings = [rating for line in lines for _, rating in line]
    ticks, end = _ticks(min(ratings), max(ratings)), trend.points[-1]

    def down(rating: float) -> float:
        return round(100 * (ticks[-1] - rating) / (ticks[-1] - ticks[0]), 2)

    ends = [down(line[-1][1]) for line in lines]
    labels = _apart(ends[:_LINES_AT_FIRST]) + ends[_LINES_AT_FIRST:]
    curves = [
        Curve(
            trend.players[index],
            LINE_COLOURS[index],
            " ".join(f"{100 * game / end.game:.2f},{down(rating)}" for game, rating in line),
            round(labels[index], 2),
            index < _LINES_AT_FIRST,
        )
        for index, line in enumerate(lines)
    ]
    first, last = (
        day_in_words(day) if day else f"{unit.title()} {number:,}"
        for day, number in ((trend.first_day, 1), (end.day, end.game))
    )
    return Plot(curves, [(tick, down(tick)) for tick in ticks], first, last)


def sparkline(ratings: Sequence[float]) -> str:
    """The last few games, in a box of 48 by 16."""
    recent = ratings[-_RECENT_GAMES - 1 :]
    middle, span = (max(recent) + min(recent)) / 2, max(max(recent) - min(recent), 20)
    step = 46 / max(len(recent) - 1, 1)
    return " ".join(
        f"{1 + index * step:.1f},{8 - 14 * (rating - middle) / span:.1f}" for index, rating in enumerate(recent)
    )
