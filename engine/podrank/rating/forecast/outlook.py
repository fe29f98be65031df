"""What the forecasting model makes of a log: how sure each rating is, and whether skill shows at all."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np

from podrank.model.games import Game
from podrank.model.limits import FORECAST_GAMES
from podrank.model.text import count
from podrank.rating.forecast.bayes import Bayes
from podrank.rating.forecast.grounds import POINTS, Grounds, grounds

_CENTRE = 1500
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
    grounds: dict[str, Grounds]  # by player
    model: Bayes
    is_cut: bool  # whether there are older games, which it has not learnt from


def outlook(games: Sequence[Game]) -> Outlook | None:
    """None until some game has a winner. The figures are rounded and seeded, so the same log gives the same ones."""
    is_cut, games = len(games) > FORECAST_GAMES, games[-FORECAST_GAMES:]
    model = Bayes(games)
    decided = sum(model.learn(game) is not None for game in games)
    if not decided or len(model.players) < 2:
        return None
    samples = model.sample(min(_DRAWS, _MOST_NUMBERS_DRAWN // len(model.players)), np.random.default_rng(_SEED))
    best = np.bincount(samples.argmax(axis=1), minlength=len(model.players)) / len(samples)
    # Games show only differences, so each draw is measured from its own average player.
    samples -= samples.mean(axis=1, keepdims=True)
    ranges = (
        np.rint(_CENTRE + POINTS * np.quantile(samples, _LIKELY, axis=0, overwrite_input=True)).astype(int).T.tolist()
    )
    prospects = [
        Prospect(player, middle, low, high, round(chance, 4))
        for player, (low, middle, high), chance in zip(model.players, ranges, best.tolist(), strict=True)
    ]
    prospects.sort(key=lambda prospect: (-prospect.chance_best, -prospect.strength, prospect.player))
    return Outlook(len(games), _verdict(model, games, is_cut), prospects, grounds(model, games), model, is_cut)


def _verdict(model: Bayes, games: Sequence[Game], is_cut: bool) -> str:
    after = f"{'In the latest' if is_cut else 'After'} {count(len(games), 'game')}"
    if model.evidence_of_skill >= _CLEAR:
        return f"{after} this log shows skill: past results predict the winners better than luck could."
    if model.evidence_of_skill >= _A_HINT:
        return f"{after} there is a hint of skill, but the results could still be luck."
    if model.evidence_of_head_starts >= _A_HINT:
        # If the same people always have the head start, no number of games tells it from their skill.
        uneven = any(len(set(game.sizes)) > 1 for game in games)
        known = [name for name, varies in (("turn order", model.terms.seats), ("team size", uneven)) if varies]
        return (
            f"{after} the results could be luck plus {' or '.join(known)}: "
            "knowing who is playing does not yet predict the winners clearly better than that alone."
        )
    return (
        f"{after} the results could be luck: past results do not yet predict the winners clearly better than guessing."
    )
