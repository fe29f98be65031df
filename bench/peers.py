"""openskill and trueskill replaying our games, at their defaults or with any of their own parameters."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import erf, sqrt
from typing import Any

import numpy as np
import trueskill
from openskill.models import PlackettLuce

from podrank.model.games import Game

Teams = list[list[Any]]

_STEPS = np.linspace(-8, 8, 4001)
_NORMAL_CDF = np.array([(1 + erf(z / sqrt(2))) / 2 for z in _STEPS])
_PERFORMANCES = 400


def openskill_replay(games: Sequence[Game], forecasting: bool = False, **parameters: float) -> Iterator[list[float]]:
    model = PlackettLuce(**parameters)
    return _replay(games, model.rating, model.rate, model.predict_win if forecasting else None)


def trueskill_replay(games: Sequence[Game], forecasting: bool = False, **parameters: float) -> Iterator[list[float]]:
    model = trueskill.TrueSkill(**parameters)
    forecast = (lambda teams: _chances_of_performing_best(teams, model.beta)) if forecasting else None
    return _replay(games, model.create_rating, model.rate, forecast)


def _replay(
    games: Sequence[Game],
    new: Callable[[], Any],
    rate: Callable[..., Teams],
    forecast: Callable[[Teams], list[float]] | None,
) -> Iterator[list[float]]:
    ratings: dict[str, Any] = defaultdict(new)
    for game in games:
        teams = [[new() if seat.guest else ratings[seat.player] for seat in game.seats[span]] for span in game.spans()]
        yield forecast(teams) if forecast else []
        after = (rating for team in rate(teams, ranks=list(game.places)) for rating in team)
        ratings.update(zip((seat.player for seat in game.seats), after, strict=True))


def _chances_of_performing_best(teams: Teams, beta: float) -> list[float]:
    """trueskill has no win chance for several teams, so its own model of performances is integrated."""
    means = np.array([[sum(rating.mu for rating in team)] for team in teams])
    spreads = np.array([[sqrt(sum(rating.sigma**2 + beta**2 for rating in team))] for team in teams])
    z = (np.linspace((means - 6 * spreads).min(), (means + 6 * spreads).max(), _PERFORMANCES) - means) / spreads
    below = np.interp(z, _STEPS, _NORMAL_CDF)
    wins = (np.exp(-(z**2) / 2) / spreads * below.prod(axis=0) / below).sum(axis=1)
    return (wins / wins.sum()).tolist()
