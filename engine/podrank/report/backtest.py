"""Every method predicts each game before rating it, and is scored by the winner's log loss."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import log
from statistics import fmean
from typing import NamedTuple

from podrank.model.games import Game
from podrank.model.problems import Refusal
from podrank.rating.forecast.bayes import Bayes
from podrank.rating.methods import METHODS, Method, method_for
from podrank.rating.replay import replay, side_ratings
from podrank.report.base import Report

Watch = Callable[[str, Sequence[Game]], Iterable[Game]]


class Backtest(NamedTuple):
    games: int  # without the draws
    uniform: float
    log_losses: dict[str, float]


def log_loss(games: Sequence[Game], forecasts: Iterable[Sequence[float] | None]) -> float:
    """Draws are left out and shared wins are averaged. Lower is better."""
    return fmean(
        -fmean(map(log, chances[: game.winners]))
        for game, chances in zip(games, forecasts, strict=True)
        if game.winners and chances
    )


def backtest(report: Report, watch: Watch = lambda name, games: games) -> Backtest:
    """The log's own method runs with its settings, the others with their defaults. `watch` can show progress."""
    report.require_tables()
    games, own = report.game_list, method_for(report.settings)
    decided = [game for game in games if game.winners]
    if not decided:
        raise Refusal("No game has a winner, so there is nothing to predict.", "Add some games first.")

    def forecasts(method: Method) -> Iterator[list[float]]:
        for played in replay(watch(method.name, games), method, report.log.roster.starts):
            yield method.win_chances(side_ratings(played.game, played.before))

    methods = [own if name == own.name else kind(start=own.start) for name, kind in METHODS.items()]
    losses = {method.name: log_loss(games, forecasts(method)) for method in methods}
    losses["bayes"] = log_loss(games, map(Bayes(games).learn, watch("bayes", games)))
    return Backtest(len(decided), fmean(log(len(game.places)) for game in decided), losses)
