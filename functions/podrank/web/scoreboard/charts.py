"""Where a chart's lines go. The SVG stretches to its box; its labels are HTML, so a phone can still read them."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from podrank.rating.trend import Trend
from podrank.sections.table import LINE_COLOURS

_RECENT_GAMES = 12


class Line(NamedTuple):
    name: str
    colour: str
    points: str  # in a box of 100 by 100


class Plot(NamedTuple):
    lines: list[Line]
    ticks: list[tuple[int, float]]  # a rating, and how far down it is in percent
    first: str
    last: str


def _ticks(low: float, high: float) -> list[int]:
    rough = max(high - low, 8) / 5
    step = next(step for times in (1, 2, 5, 10) if (step := times * 10 ** floor(log10(rough))) >= rough)
    return list(range(step * floor(low / step - 0.01), step * ceil(high / step + 0.01) + 1, step))


def plot(trend: Trend) -> Plot | None:
    ratings = [rating for point in trend.points for rating in point.ratings if rating is not None]
    if not ratings:
        return None
    ticks = _ticks(min(ratings), max(ratings))

    def down(rating: float) -> float:
        return round(100 * (ticks[-1] - rating) / (ticks[-1] - ticks[0]), 2)

    games = trend.points[-1].game
    lines = [
        Line(
            name,
            colour,
            " ".join(
                f"{100 * p.game / games:.2f},{down(r)}" for p in trend.points if (r := p.ratings[index]) is not None
            ),
        )
        for index, (name, colour) in enumerate(zip(trend.players, LINE_COLOURS, strict=False))
    ]
    first, last = (
        f"{p.day.day} {p.day:%b %Y}" if p.day else f"Game {p.game}" for p in (trend.points[1], trend.points[-1])
    )
    return Plot(lines, [(tick, down(tick)) for tick in ticks], first, last)


def sparkline(ratings: Sequence[float]) -> str:
    """The last few games, in a box of 48 by 16."""
    recent = ratings[-_RECENT_GAMES - 1 :]
    middle, span = (max(recent) + min(recent)) / 2, max(max(recent) - min(recent), 20)
    step = 46 / max(len(recent) - 1, 1)
    return " ".join(
        f"{1 + index * step:.1f},{8 - 14 * (rating - middle) / span:.1f}" for index, rating in enumerate(recent)
    )
