"""The quiz ladder: players against the house, and their countries against the house team."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from podrank.model.games import Attempt
from podrank.model.settings import Settings
from podrank.rating.methods.base import expectation
from podrank.rating.standings import LOSS, WIN, Standing, Status, ranked


@dataclass(frozen=True)
class Rules:
    k: float = 20
    scale: float = 400
    start: float = 1200.0


class Duel(NamedTuple):
    """The house moves by the opposite of `change`."""

    before: float
    house_before: float
    expected: float
    change: float

    @property
    def after(self) -> float:
        return self.before + self.change

    @property
    def house_after(self) -> float:
        return self.house_before - self.change


class Step(NamedTuple):
    number: int
    attempt: Attempt
    player: Duel
    country: Duel | None


class Ladder:
    def __init__(self, rules: Rules, house: str, house_rating: float, starts: Mapping[str, float]) -> None:
        self._rules, self._starts = rules, starts
        self._house = Standing(house, [house_rating], status=Status.HOUSE)
        self.records: dict[str, Standing] = {}

    def play(self, name: str, attempt: Attempt) -> Duel:
        if name not in self.records:
            self.records[name] = Standing(name, [self._starts.get(name, self._rules.start)])
        record, house = self.records[name], self._house
        expected = expectation(record.rating, house.rating, self._rules.scale)
        duel = Duel(record.rating, house.rating, expected, self._rules.k * (attempt.won - expected))
        record.add(duel.after, WIN if attempt.won else LOSS, attempt.occasion)
        record.country = attempt.country or record.country
        house.add(duel.house_after, LOSS if attempt.won else WIN, attempt.occasion)
        return duel

    def standings(self, settings: Settings, latest: date | None) -> list[Standing]:
        return [*ranked(list(self.records.values()), settings, latest), self._house]


class Ladders(NamedTuple):
    steps: list[Step]
    players: Ladder
    countries: Ladder


def climb(attempts: Sequence[Attempt], rules: Rules, settings: Settings, starts: Mapping[str, float]) -> Ladders:
    players = Ladder(rules, settings.house_name, settings.house_rating, starts)
    countries = Ladder(rules, settings.house_team_name, settings.house_rating, {})
    steps = [
        Step(
            number,
            attempt,
            players.play(attempt.player, attempt),
            countries.play(attempt.country.name, attempt) if attempt.country else None,
        )
        for number, attempt in enumerate(attempts, 1)
    ]
    return Ladders(steps, players, countries)
