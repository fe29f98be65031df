"""A league in words: why one player is above another, and the lines of a player's points."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from podrank.rating.contestants import BY_OPPONENTS, Contestant, LeagueNight
from podrank.report.words import day_in_words, fixed, isolated, points_figure

_USUAL_DECIMALS, _MOST_DECIMALS = 2, 9


class Decimals(NamedTuple):
    """Enough for a whole table, so that no two figures which decide its order look alike."""

    of_points: int
    of_opponents: int


class PointsLine(NamedTuple):
    label: str
    parts: str  # what its points are made of
    points: str
    is_dropped: bool = False


def decimals_for(rows: Sequence[Contestant]) -> Decimals:
    points = ((row.points, below.points) for row, below in pairwise(rows) if row.points != below.points)
    tiebreaks = (row.tiebreak for row in rows if row.tiebreak and row.tiebreak.by == BY_OPPONENTS)
    return Decimals(_to_part(points), _to_part((each.own, each.theirs) for each in tiebreaks))


def _to_part(pairs: Iterable[tuple[float, float]]) -> int:
    figures = list(pairs)
    tried = range(_USUAL_DECIMALS, _MOST_DECIMALS)
    enough = (n for n in tried if all(fixed(one, n) != fixed(other, n) for one, other in figures))
    return next(enough, _MOST_DECIMALS)


def why_above(row: Contestant, decimals: Decimals) -> str | None:
    """Such as "Above Kai on wins: 2 to 1". None unless the next row has as many points and a lower rank."""
    if not row.tiebreak:
        return None
    by, below, own, theirs = row.tiebreak
    digits = decimals.of_opponents if by == BY_OPPONENTS else 0
    unopposed = " (with none yet, as good as the best)" if by == BY_OPPONENTS and row.opponents is None else ""
    return f"Above {isolated(below)} on {by}{unopposed}: {fixed(own, digits)} to {fixed(theirs, digits)}"


def points_lines(row: Contestant, decimals: Decimals) -> Iterator[PointsLine]:
    """The nights, and then the penalties and adjustments. Those that are not dropped add up to the player's points."""

    def figure(points: float) -> str:
        return points_figure(points, decimals.of_points)

    for night in row.nights:
        extras = [("attending", night.attendance), ("bonus", night.bonus)]
        parts = [*night.finishes, *(extra for extra in extras if extra[1])]
        words = " · ".join(f"{what}: {figure(points)}" for what, points in parts)
        yield PointsLine(_name_of(night), words, figure(night.points), night.is_dropped)
    for night in (night for night in row.nights if night.penalty):
        yield PointsLine("Penalty", _name_of(night), figure(-night.penalty))
    for adjustment in row.adjustments:
        yield PointsLine("Adjustment", day_in_words(adjustment.day), figure(adjustment.points))


def _name_of(night: LeagueNight) -> str:
    return day_in_words(night.day) if night.day else "No date"
