"""The forecasting model: twenty Gaussian filters, averaged by how well each has predicted the winners.

docs/forecasts.md gives the formulas. The first axis of every array here is the filter.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import log, pi
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from podrank.model.games import Game

Floats = NDArray[np.float64]
Team = Sequence[str | None]  # None is a guest or a stranger: a new player every time

_SPREADS, _DRIFTS, _LOWER_PLACE_WEIGHTS = (0.125, 0.25, 0.5, 1.0, 2.0), (0.02, 0.12), (0.25, 0.75)
# The last filter knows team sizes but no skill. It has no say in forecasts: it is what skill is tested against.
_S, _RHO, _LAMBDA = np.array([*product(_SPREADS, _DRIFTS, _LOWER_PLACE_WEIGHTS), (0.0, 0.0, 0.5)]).T
_FILTERS = len(_S)
_DRIFT = (_RHO * _S) ** 2
_NEWCOMER, _TEAM_SIZE, _SHARED_TERMS = 0, 1, 2
_HALF_SETTLED_AFTER = 5  # games
MOST_WITH_FULL_COVARIANCE = 200  # players


class _Table(NamedTuple):
    terms: list[int]  # the entries of the state that this game touches
    m: Floats
    s: Floats
    c: Floats  # sides x state, or sides x terms when only the diagonal is kept


class Bayes:
    def __init__(self, games: Sequence[Game]) -> None:
        """Makes room for the players of these games. It learns nothing from them until `learn`."""
        names = dict.fromkeys(seat.player for game in games for seat in game.seats if not seat.guest)
        self._term = {name: term for term, name in enumerate(names, _SHARED_TERMS)}
        self._played = dict.fromkeys(names, 0)
        self._full = len(names) <= MOST_WITH_FULL_COVARIANCE
        prior = np.column_stack([(2 * _S) ** 2, np.ones(_FILTERS), np.outer(_S**2, np.ones(len(names)))])
        self._mu = np.zeros_like(prior)
        self._v = prior[:, :, None] * np.eye(prior.shape[1]) if self._full else prior
        self._log_weights = np.zeros(_FILTERS)

    @property
    def players(self) -> list[str]:
        return list(self._term)

    @property
    def weights(self) -> Floats:
        weights = np.exp(self._log_weights[:-1] - self._log_weights[:-1].max())
        return np.asarray(weights / weights.sum())

    @property
    def evidence_of_skill(self) -> float:
        """The log of how much likelier the winners so far were with skill than without it."""
        with_skill = np.logaddexp.reduce(self._log_weights[:-1]) - log(_FILTERS - 1)
        return float(with_skill - self._log_weights[-1])

    def chances(self, teams: Sequence[Team]) -> list[float]:
        return list((self.weights @ _win_chances(self._table(teams))[:-1]).tolist())

    def learn(self, game: Game) -> list[float] | None:
        """Returns each side's chance as it stood before the game. A draw teaches nothing and has none."""
        if not game.winners:
            return None
        teams = [[None if seat.guest else seat.player for seat in game.seats[span]] for span in game.spans()]
        table = self._table(teams)
        p = _win_chances(table)
        forecast = self.weights @ p[:-1]
        self._log_weights += np.log(p[:, : game.winners]).sum(axis=1) / game.winners

        power, left_out, y = _stages(game.places)
        z = power * table.m[:, None, :] + left_out
        q = np.exp(z - z.max(axis=2, keepdims=True))
        q /= q.sum(axis=2, keepdims=True)
        weighted = power * q
        g = y - weighted.sum(axis=1)
        identity = _identity(len(teams))
        h = (power * weighted).sum(axis=1)[:, :, None] * identity - weighted.transpose(0, 2, 1) @ weighted
        solved = np.linalg.solve(identity + h @ table.s, np.concatenate([h, g[:, :, None]], axis=2))
        bh, bg = solved[:, :, :-1], solved[:, :, -1]
        bhc = (bh + bh.transpose(0, 2, 1)) / 2 @ table.c
        step = (bg[:, None, :] @ table.c)[:, 0]

        present = table.terms[_SHARED_TERMS:]
        if self._full:
            self._mu += step
            self._v[:, present, present] += _DRIFT[:, None]
            self._v -= table.c.transpose(0, 2, 1) @ bhc
        else:
            self._mu[:, table.terms] += step
            self._v[:, present] += _DRIFT[:, None]
            self._v[:, table.terms] -= (table.c * bhc).sum(axis=1)
        for seat in game.seats:
            if not seat.guest:
                self._played[seat.player] += 1
        return list(forecast.tolist())

    def sample(self, draws: int, rng: np.random.Generator) -> Floats:
        """Draws x players: strengths today that the games so far make plausible."""
        newness = np.array([_newness(played) for played in self._played.values()])
        samples = []
        for index, times in enumerate(np.rint(self.weights * draws).astype(int)):
            if times:
                noise = rng.standard_normal((times, self._mu.shape[1]))
                spread = noise @ np.linalg.cholesky(self._v[index]).T if self._full else noise * self._v[index] ** 0.5
                state = self._mu[index] + spread
                samples.append(state[:, _SHARED_TERMS:] - np.outer(state[:, _NEWCOMER], newness))
        return np.concatenate(samples)

    def _table(self, teams: Sequence[Team]) -> _Table:
        """The sides' strengths and their covariance, with this game's drift included but not yet stored."""
        terms = [_NEWCOMER, _TEAM_SIZE]
        a = np.zeros((len(teams), _SHARED_TERMS + sum(name in self._term for team in teams for name in team)))
        strangers = np.zeros(len(teams))
        for side, team in enumerate(teams):
            newness = 0.0
            for name in team:
                if name is not None and name in self._term:
                    a[side, len(terms)] = 1 / len(team)
                    terms.append(self._term[name])
                    newness += _newness(self._played[name])
                else:
                    strangers[side] += 1 / len(team) ** 2
                    newness += 1
            a[side, _NEWCOMER], a[side, _TEAM_SIZE] = -newness / len(team), log(len(team))
        drift = _DRIFT[:, None, None] * a[:, _SHARED_TERMS:]
        if self._full:
            c = a @ self._v[:, terms]
            c[:, :, terms[_SHARED_TERMS:]] += drift
            s = c[:, :, terms] @ a.T
        else:
            c = a * self._v[:, None, terms]
            c[:, :, _SHARED_TERMS:] += drift
            s = c @ a.T
        if strangers.any():
            s += (_S**2 + _DRIFT)[:, None, None] * np.diag(strangers)
        return _Table(terms, self._mu[:, terms] @ a.T, s, c)


def _newness(played: int) -> float:
    return _HALF_SETTLED_AFTER / (_HALF_SETTLED_AFTER + played)


def _win_chances(table: _Table) -> Floats:
    own = table.s.diagonal(axis1=1, axis2=2)
    spread = np.sqrt(1 + pi / 8 * (own[:, :, None] + own[:, None, :] - 2 * table.s))
    p = 1 / np.exp((table.m[:, None, :] - table.m[:, :, None]) / spread).sum(axis=2)
    return np.asarray(p / p.sum(axis=1, keepdims=True))


@lru_cache(maxsize=32)
def _identity(size: int) -> Floats:
    return np.eye(size)


@lru_cache(maxsize=256)
def _stages(places: tuple[int, ...]) -> tuple[Floats, Floats, Floats]:
    """For each place but the last: its weight, and minus infinity on the sides already placed. Then the sum of l y."""
    stages = np.array(sorted(set(places))[:-1])[:, None]
    power = np.where(stages == 1, 1.0, _LAMBDA[:, None, None])
    in_place = np.array(places) == stages
    y = (power * in_place / in_place.sum(axis=1, keepdims=True)).sum(axis=1)
    return power, np.where(np.array(places) >= stages, 0.0, -np.inf), y
