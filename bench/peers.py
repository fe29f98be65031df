"""openskill and trueskill at their defaults, replaying our games."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import sqrt
from typing import Any

import numpy as np
import trueskill
from openskill.models import PlackettLuce

from podrank.model.games import Game

_DRAWS = 20_000


def _teams(game: Game, ratings: dict[str, Any]) -> list[list[Any]]:
    return [[ratings[seat.player] for seat in game.seats[span]] for span in game.spans()]


def _store(game: Game, ratings: dict[str, Any], teams: Sequence[Sequence[Any]]) -> None:
    ratings.update(zip((seat.player for seat in game.seats), (r for team in teams for r in team), strict=True))


def openskill_replay(games: Sequence[Game], forecasting: bool = False) -> Iterator[list[float]]:
    model = PlackettLuce()
    ratings: dict[str, Any] = defaultdict(model.rating)
    for game in games:
        teams = _teams(game, ratings)
        yield model.predict_win(teams) if forecasting else []
        _store(game, ratings, model.rate(teams, ranks=list(game.places)))


def trueskill_replay(games: Sequence[Game], forecasting: bool = False) -> Iterator[list[float]]:
    model, rng = trueskill.TrueSkill(), np.random.default_rng(0)
    ratings: dict[str, Any] = defaultdict(model.create_rating)
    for game in games:
        teams = _teams(game, ratings)
        yield _sampled_chances(teams, model.beta, rng) if forecasting else []
        _store(game, ratings, model.rate(teams, ranks=game.places))


def _sampled_chances(teams: list[list[Any]], beta: float, rng: np.random.Generator) -> list[float]:
    """trueskill has no win chance for several teams, so its own model of performances is sampled."""
    means = [sum(rating.mu for rating in team) for team in teams]
    spreads = [sqrt(sum(rating.sigma**2 + beta**2 for rating in team)) for team in teams]
    wins = np.bincount(rng.normal(means, spreads, (_DRAWS, len(teams))).argmax(axis=1), minlength=len(teams)) + 1
    return (wins / wins.sum()).tolist()
