"""Who sits at which table in the next round, and in which turn order."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from hashlib import sha256
from itertools import combinations, islice
from math import ceil
from typing import NamedTuple

from podrank.model import limits
from podrank.model.problems import Refusal
from podrank.model.text import fold, quote, tidy
from podrank.rating.methods import method_for
from podrank.rating.mixing import Costs, Tables, mixed
from podrank.rating.pairing import Pair, paired
from podrank.report.base import Report
from podrank.report.league import league_of
from podrank.report.meetings import NightSoFar, PairCounts, meetings
from podrank.report.regulars import Regulars

USUAL_SIZE = 4
MOST_PEOPLE = 200
# What a seating costs. Each outweighs all that come before it, and having met on another night costs less than any.
_SHUFFLED_AWAY = 1_000  # two people who shared a table before the shuffle
_MOVED_A_TABLE = 10**8  # someone who sits one table away from their level
_MET_TODAY = 10**12
_EQUAL_TO_DECIMALS = 6
_STEPS_OF_LEVEL = 10_000  # from the lowest to the highest, since a matching needs whole numbers
_LOTS = 2**20  # so many that two pairings hardly ever cost the same


class SeatBy(StrEnum):
    MIX = "mix"
    LEVEL = "level"
    SWISS = "swiss"


class BadSeating(Refusal):
    code = "bad_seating"


class SeatingPlan(NamedTuple):
    tables: list[list[str]]  # each in turn order
    out: list[str]


@dataclass(frozen=True)
class SeatingRequest:
    names: Sequence[str]
    day: date
    size: int = USUAL_SIZE
    by: SeatBy = SeatBy.MIX
    shuffle: int = 0
    unlike: Sequence[Sequence[str]] = ()  # the tables that a shuffle should get away from
    title: str = ""  # under Swiss, only this title's games give points
    playing: Sequence[Sequence[str]] = ()  # the tables of the round under way that have no result yet
    sitting_out: Sequence[str] = ()  # that round's byes, if they are not logged yet


def table_sizes(people: int, size: int, most_sides: int) -> list[int]:
    """The sizes, as even as can be and larger first. One too many at a table is better than a table of two."""
    if size == 2:
        return [2] * (people // 2)
    tables = ceil(people / size)
    if tables > 1 and people // tables < 3 and ceil(people / (tables - 1)) <= min(size + 1, most_sides):
        tables -= 1
    return [people // tables + (number < people % tables) for number in range(tables)]


def seat(report: Report, request: SeatingRequest) -> SeatingPlan:
    """Plans a round. Levels are those of the report's selection, and who has met whom comes from the whole log."""
    report.require_tables()
    regulars, most_sides = Regulars(report.log), report.settings.most_sides
    if not 2 <= request.size <= most_sides:
        raise BadSeating(f"A table cannot be of size {request.size}.", f"Use a size from 2 to {most_sides}.")
    return _Planner(report, request, regulars).plan()


class _Planner:
    """People are numbers from 0, in an order that is drawn by lot."""

    def __init__(self, report: Report, request: SeatingRequest, regulars: Regulars) -> None:
        def as_in_the_log(names: Sequence[str]) -> list[str]:
            return [regulars.known_as(name) or name for name in names]

        self._request, self._most_sides, self._is_guest = request, report.settings.most_sides, regulars.is_guest
        playing, sitting_out = list(map(as_in_the_log, request.playing)), as_in_the_log(request.sitting_out)
        self._night = night = NightSoFar(report.log, request.day, playing, sitting_out)
        self._names = sorted(_spelled(request.names, regulars), key=lambda name: (self._lot("seat", name), name))
        self._people = range(len(self._names))
        self._levels = [round(level, _EQUAL_TO_DECIMALS) for level in _levels(report, request, night, self._names)]

        person_called = {name: person for person, name in enumerate(self._names) if not regulars.is_guest(name)}
        self._met_today = meetings(person_called, night.tables)
        self._met_before = night.met_lately(person_called)
        if request.shuffle:
            drawn = {pair: self._lot("pair", pair) % (2 * cost + 1) for pair, cost in self._met_before.items()}
            self._met_before = Counter(drawn) + meetings(person_called, request.unlike, _SHUFFLED_AWAY)

    def _lot(self, *about: object) -> int:
        """A repeatable random number. It changes with each game of the night, so that turn orders do."""
        seed = str(self._request.day), len(self._night.tables), self._request.shuffle, about
        return int.from_bytes(sha256(repr(seed).encode()).digest()[:8])

    def plan(self) -> SeatingPlan:
        tables = self._pairs() if self._request.size == 2 else self._larger_tables()
        seated = {person for table in tables for person in table}
        out = [name for person, name in enumerate(self._names) if person not in seated]
        return SeatingPlan(list(map(self._in_turn_order, tables)), out)

    def _in_turn_order(self, table: Sequence[int]) -> list[str]:
        names = [self._names[person] for person in sorted(table, key=lambda person: self._lot("turn", person))]
        first = names.index(min(names, key=self._night.times_first.__getitem__))
        return [*names[first:], *names[:first]]

    def _pairs(self) -> Tables:
        """The highest table first. Where the number is odd, whoever is paired with one more person has the bye."""
        lowest, spread = min(self._levels), max(self._levels) - min(self._levels) or 1
        steps = [round((level - lowest) / spread * _STEPS_OF_LEVEL) for level in self._levels]
        costs: dict[Pair, tuple[int, ...]] = {}
        for a, b in combinations(self._people, 2):
            gap, lot = (steps[a] - steps[b]) ** 2, self._lot("match", a, b) % _LOTS
            costs[a, b] = self._met_today[a, b], 0, gap, self._met_before[a, b], lot
        nobody, is_odd = len(self._names), len(self._names) % 2
        if is_odd:
            costs |= {(person, nobody): (0, turn, 0, 0, 0) for person, turn in self._in_line_for_the_bye().items()}
        pairs = [list(pair) for pair in paired(nobody + is_odd, costs) if nobody not in pair]
        return sorted(pairs, key=lambda pair: sorted(-self._levels[person] for person in pair))

    def _in_line_for_the_bye(self) -> dict[int, int]:
        """Those who may have it, each with their place in the line. A later one gets it only to avoid a rematch."""
        byes, games = self._night.byes, self._night.games_played
        # Sitting out costs a game, so giving it to those who have played most sends it round even if none is logged.
        # Under Swiss it is worth points, and goes by those alone.
        is_swiss = self._request.by is SeatBy.SWISS
        # A guest's bye is never logged, so it would come to them again and again.
        claims = [(self._is_guest(name), byes[name], 0 if is_swiss else -games[name]) for name in self._names]
        may_have_it = (person for person in self._people if claims[person] == min(claims))
        lowness = {person: (self._levels[person], games[self._names[person]]) for person in may_have_it}
        line = sorted(set(lowness.values()))
        return {person: line.index(own) for person, own in lowness.items()}

    def _larger_tables(self) -> Tables:
        """Filled from the highest level down. People then swap to avoid repeats, at most one table from their level."""
        queue = iter(sorted(self._people, key=lambda person: -self._levels[person]))
        sizes = table_sizes(len(self._names), self._request.size, self._most_sides)
        tables = [list(islice(queue, size)) for size in sizes]
        tables_of_level: defaultdict[float, set[int]] = defaultdict(set)
        for number, table in enumerate(tables):
            for person in table:
                tables_of_level[self._levels[person]].add(number)
        seat_costs = [
            {number + step: _MOVED_A_TABLE for number in own for step in (-1, 1)} | dict.fromkeys(own, 0)
            for own in map(tables_of_level.__getitem__, self._levels)
        ]
        repeats = Counter({pair: times * _MET_TODAY for pair, times in self._met_today.items()})
        # Repeats are settled alone first, because the lesser costs would stop the search from wandering.
        for costs in (repeats, repeats + self._met_before):
            tables = mixed(tables, _as_matrix(costs, len(self._names)), seat_costs)
        return tables


def _spelled(typed: Sequence[str], regulars: Regulars) -> list[str]:
    if not 2 <= len(typed) <= MOST_PEOPLE:
        raise BadSeating(f"Podrank seats from 2 to {MOST_PEOPLE} people.", "Name everyone who is here.")
    names, seen = [], set()
    for text in map(tidy, typed):
        if not 0 < len(text) <= limits.NAME_LENGTH:
            raise BadSeating(f"{quote(text)} is not a name.", f"Use from 1 to {limits.NAME_LENGTH} characters.")
        names.append(name := regulars.known_as(text) or text)
        if fold(name) in seen and not regulars.is_guest(name):
            raise BadSeating(f"{quote(name)} is named twice.", "Name each player once.")
        seen.add(fold(name))
    return names


def _levels(report: Report, request: SeatingRequest, night: NightSoFar, names: Sequence[str]) -> list[float]:
    """The figures by which close people sit together."""
    if request.by is SeatBy.MIX:
        return [0.0] * len(names)
    if request.by is SeatBy.SWISS:
        tonight = night.points(request.title)
        return [tonight.get(name, 0) for name in names]
    if points := {row.player: row.points for row in league_of(report)}:
        return [points.get(name, 0) for name in names]
    start, starts = method_for(report.settings).start, report.log.roster.starts
    return [report.players[name].rating if name in report.players else starts.get(name, start) for name in names]


def _as_matrix(pairs: PairCounts, people: int) -> Costs:
    return [[pairs[min(a, b), max(a, b)] for b in range(people)] for a in range(people)]
