"""What the forecasting model makes of a log: how sure each rating is, and whether skill shows at all."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np

from podrank.model.games import Game
from podrank.model.text import count
from podrank.rating.forecast.bayes import Bayes

LATEST_GAMES = 2_000
_CENTRE, _POINTS = 1500, 400 / log(10)
_LIKELY = (0.05, 0.5, 0.95)
_DRAWS, _MOST_NUMBERS_DRAWN = 10_000, 4_000_000
_SEED = 1
# Luck alone reaches odds of n to 1 in at most one log out of n, however often people look.
_CLEAR, _A_HINT = log(20), log(3)


class Prospect(NamedTuple):
    player: str
    strength: int
    low: int
    high: int
    chance_best: float


@dataclass(frozen=True)
class Outlook:
    games: int
    verdict: str
    prospects: list[Prospect]
    model: Bayes


def outlook(games: Sequence[Game]) -> Outlook | None:
    """None until some game has a winner. The figures are rounded and seeded, so the same log gives the same ones."""
    games = games[-LATEST_GAMES:]
    model = Bayes(games)
    decided = sum(model.learn(game) is not None for game in games)
    if not decided or len(model.players) < 2:
        return None
    samples = model.sample(min(_DRAWS, _MOST_NUMBERS_DRAWN // len(model.players)), np.random.default_rng(_SEED))
    best = np.bincount(samples.argmax(axis=1), minlength=len(model.players)) / len(samples)
    # Games show only differences, so each draw is measured from its own average player.
    samples -= samples.mean(axis=1, keepdims=True)
    ranges = np.rint(_CENTRE + _POINTS * np.quantile(samples, _LIKELY, axis=0)).astype(int).T.tolist()
    prospects = [
        Prospect(player, middle, low, high, round(chance, 4))
        for player, (low, middle, high), chance in zip(model.players, ranges, best.tolist(), strict=True)
    ]
    prospects.sort(key=lambda prospect: (-prospect.chance_best, -prospect.strength, prospect.player))
    return Outlook(len(games), _verdict(model.evidence_of_skill, len(games)), prospects, model)


def _verdict(evidence: float, games: int) -> str:
    after = f"After {count(games, 'game')}"
    if evidence >= _CLEAR:
        return f"{after} this log shows skill: past results predict the winners better than luck could."
    if evidence >= _A_HINT:
        return f"{after} there is a hint of skill, but the results could still be luck."
    return (
        f"{after} the results could be luck: past results do not yet predict the winners clearly better than guessing."
    )
