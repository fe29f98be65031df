"""A sum written out so that a reader can redo it: the printed figures of each line give its printed result.

Ratings are not rounded as they are stored, so a fixed number of decimals would now and then be one out. A working is
therefore written from its last line up, and each figure gets as many decimals as the line that uses it needs.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import floor
from operator import add, mul
from typing import NamedTuple

from podrank.rating.ladder import Exchange, Rules
from podrank.rating.methods import Method
from podrank.rating.methods.base import Duel, cut, expectation, nearest_whole
from podrank.rating.replay import HistoryRow
from podrank.report.words import isolated, rounded

_POINT_DECIMALS, _RATIO_DECIMALS, _MOST_MORE_DECIMALS = 1, 3, 8
_CLEARLY_WITHIN = 0.499999  # of the result's last digit, so that no reader meets a half that could go either way
_NEARLY_A_HALF = 0.499  # of a figure's last digit: from here, only very exact figures would round to it


class SumLine(NamedTuple):
    words: str
    sum: str = ""

    def __str__(self) -> str:
        return f"{self.words}: {self.sum}." if self.sum else self.words


class Means(NamedTuple):
    """The ratings behind the means in a player's sum. A mean with none is not worked out."""

    of_team: Sequence[float] = ()
    of_table: Sequence[float] = ()


@dataclass
class _Figure:
    value: float
    decimals: int = _POINT_DECIMALS

    @property
    def shown(self) -> float:
        return rounded(self.value, self.decimals)

    @property
    def size(self) -> str:
        digits = f"{abs(self.shown):.{self.decimals}f}"
        return digits.rstrip("0").rstrip(".") if "." in digits else digits

    def __str__(self) -> str:
        return f"−{self.size}" if self.shown < 0 else self.size

    @property
    def signed(self) -> str:
        return f"+{self}" if self.shown > 0 else str(self)

    @property
    def added(self) -> str:
        return f"{'−' if self.shown < 0 else '+'} {self.size}"

    @property
    def taken(self) -> str:
        return f"{'+' if self.shown < 0 else '−'} {self.size}"

    def avoid_a_half(self) -> None:
        """Shows 0.4375 rather than 0.438, which the line above could reach only with many more digits of its own."""
        if abs(self.value - self.shown) * 10**self.decimals > _NEARLY_A_HALF:
            self.decimals += 1

    def follows_from(self, formula: Callable[..., float], *figures: "_Figure") -> None:
        """Gives a decimal to the figure whose rounding matters most, until as printed they lead to this one."""

        def result(unrounded: "_Figure | None" = None) -> float:
            return formula(*(figure.value if figure is unrounded else figure.shown for figure in figures))

        for _ in range(_MOST_MORE_DECIMALS * len(figures)):
            for figure in figures:
                figure.avoid_a_half()
            printed = result()
            if abs(printed - self.shown) < _CLEARLY_WITHIN / 10**self.decimals:
                return
            effects = [abs(result(unrounded=figure) - printed) for figure in figures]
            figures[effects.index(max(effects))].decimals += 1


def game_working(entry: HistoryRow, duels: Sequence[tuple[str, Duel]], method: Method, means: Means) -> list[SumLine]:
    """Each duel comes with the name of its opponent."""
    if not duels:
        return [SumLine("Nobody finished ahead of anyone, so there is no duel and no change.")]
    points = [_Figure(method.points(duel)) for _, duel in duels]
    total = _Figure(sum(each.value for each in points)) if len(points) > 1 else points[0]
    exact = _Figure(total.value * entry.share) if entry.share != 1 else total
    change = _Figure(cut(exact.value), 0) if method.cuts_change else exact

    if entry.seat.guest:
        lines = [SumLine("A guest keeps nothing.")]
    else:
        lines = [_new_rating("New rating", entry.before, change, method.rounds_rating)]
    ending = _cut_to(change, exact) if method.cuts_change else ""
    if exact is not total:
        share = _Figure(entry.share, _RATIO_DECIMALS)
        exact.follows_from(mul, total, share)
        lines.append(
            SumLine("Each player's share, as the sides are uneven", f"{total} × {share} = {exact.signed}{ending}")
        )
        ending = ""
    if len(points) > 1:
        total.follows_from(lambda *each: sum(each), *points)
        terms = " ".join([str(points[0]), *(each.added for each in points[1:])])
        lines.append(SumLine("All duels", f"{terms} = {total.signed}{ending}"))
        ending = ""
    team_decimals = _POINT_DECIMALS
    for (opponent, duel), worth in zip(reversed(duels), reversed(points), strict=True):
        uncut = _Figure(method.k * (duel.reward - duel.expected)) if method.cuts_duels else worth
        tail = _cut_to(worth, uncut) if method.cuts_duels else ending
        own, rival = _Figure(duel.rating), _Figure(duel.rival_rating)
        lines += reversed(_duel(opponent, duel, own, rival, uncut, tail, method))
        team_decimals = max(team_decimals, own.decimals)
        if len(means.of_table) > 1:
            lines.append(_table_average(rival, means.of_table, method))
    if means.of_team and entry.team_rating is not None:
        lines.append(SumLine("The team's mean", _mean(_Figure(entry.team_rating, team_decimals), means.of_team)))
    return lines[::-1]


def exchange_working(exchange: Exchange, won: bool, house: str, rules: Rules) -> list[SumLine]:
    gained, lost = _Figure(exchange.change, 2), _Figure(-exchange.change, 2)
    ratings = [
        _new_rating("New rating", exchange.before, gained),
        _new_rating("The house's new rating", exchange.house_before, lost),
    ]
    duel = Duel((), exchange.before, exchange.house_before, float(won), exchange.expected)
    points = _Figure(exchange.change, max(gained.decimals, lost.decimals))
    own, rival = _Figure(duel.rating), _Figure(duel.rival_rating)
    return [*_duel(f"the house, {isolated(house)}", duel, own, rival, points, "", rules), *ratings]


def _new_rating(words: str, rating: float, change: _Figure, is_rounded: bool = False) -> SumLine:
    before, after, ending = _Figure(rating, max(change.decimals, 1)), _Figure(rating + change.value), ""
    if is_rounded:
        whole = _Figure(nearest_whole(after.value), 0)
        whole.follows_from(nearest_whole, after)
        ending = "" if whole.shown == after.shown else f", rounded to {whole}"
    after.follows_from(add, before, change)
    return SumLine(words, f"{before} {change.added} = {after}{ending}")


def _cut_to(whole: _Figure, exact: _Figure) -> str:
    whole.follows_from(cut, exact)
    return "" if whole.shown == exact.shown else f", cut to {whole.signed}"


def _table_average(average: _Figure, ratings: Sequence[float], method: Method) -> SumLine:
    if not method.floors_average:
        return SumLine("The table average, of the other sides", _mean(average, ratings))
    exact, whole = _Figure(sum(ratings) / len(ratings)), _Figure(average.value, 0)
    whole.follows_from(floor, exact)
    ending = "" if whole.shown == exact.shown else f", rounded down to {whole}"
    return SumLine("The table average, of every side", _mean(exact, ratings) + ending)


def _mean(mean: _Figure, ratings: Sequence[float]) -> str:
    first, *others = figures = [_Figure(rating, mean.decimals) for rating in ratings]
    mean.follows_from(lambda *each: sum(each) / len(each), *figures)
    return f"({' '.join([str(first), *(each.added for each in others)])}) / {len(figures)} = {mean}"


def _duel(
    opponent: str, duel: Duel, own: _Figure, rival: _Figure, points: _Figure, ending: str, rules: Method | Rules
) -> list[SumLine]:
    reward, expected = _Figure(duel.reward, _RATIO_DECIMALS), _Figure(duel.expected, _RATIO_DECIMALS)
    points.follows_from(lambda got, due: rules.k * (got - due), reward, expected)
    adjustment = _Figure(duel.adjustment)
    expected.follows_from(lambda a, b, extra: expectation(a, b + extra, rules.scale), own, rival, adjustment)
    lead = " ".join([str(rival), *([adjustment.added] if duel.adjustment else []), own.taken])
    return [
        SumLine(f"Expected against {opponent}", f"1 / (1 + 10^(({lead}) / {rules.scale:.10g})) = {expected}"),
        SumLine(
            f"Points for a reward of {reward}", f"{rules.k:.10g} × ({reward} − {expected}) = {points.signed}{ending}"
        ),
    ]
