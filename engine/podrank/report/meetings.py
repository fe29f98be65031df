"""What the games so far mean for the next round: who has met, sat out and gone first, and their points that night."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import combinations

from podrank.model.games import Game, Unrated, UnratedReason
from podrank.model.lazy import lazy
from podrank.model.text import fold
from podrank.rating.league import finishes_in, points_for_a_bye
from podrank.rating.replay import results_of
from podrank.rating.standings import DRAW, LOSS, WIN
from podrank.reading.log import Log

_LATELY = 12  # a meeting is forgotten once either player has had this many games since
_SWISS_POINTS = {WIN: 3, DRAW: 1, LOSS: 0}

PairCounts = Counter[tuple[int, ...]]  # by two people's numbers, the lower first


@dataclass(frozen=True)
class NightSoFar:
    """The round under way counts too, though the log does not have all of it yet."""

    log: Log
    day: date
    playing: Sequence[Sequence[str]] = ()  # the tables that have no result yet, each in turn order
    sitting_out: Sequence[str] = ()  # those whose bye is not logged yet

    @lazy
    def games(self) -> list[Game]:
        return [game for game in self.log.games if game.occasion.day == self.day]

    @lazy
    def _logged_byes(self) -> list[Unrated]:
        return [game for game in self.log.unrated if game.why is UnratedReason.BYE and game.occasion.day == self.day]

    @lazy
    def tables(self) -> list[Sequence[str]]:
        unrated = (game for game in self.log.unrated if game.occasion.day == self.day)
        played = (game for game in unrated if game.why not in (UnratedReason.BYE, UnratedReason.VOID))
        return [*map(_players, self.games), *map(_players, played), *self.playing]

    @lazy
    def games_played(self) -> Counter[str]:
        return Counter(name for table in self.tables for name in table)

    @lazy
    def byes(self) -> Counter[str]:
        return Counter([*(name for bye in self._logged_byes for name in _players(bye)), *self.sitting_out])

    @lazy
    def times_first(self) -> Counter[str]:
        logged = (seat.player for game in self.games for seat in game.seats if seat.turn == 1)
        return Counter([*logged, *(table[0] for table in self.playing)])

    def points(self, title: str) -> Mapping[str, float]:
        """By the league's points for places if there are any. A `title` leaves out the games of all others."""

        def counts(game: Game | Unrated) -> bool:
            return not title or fold(game.occasion.title) == fold(title)

        points: defaultdict[str, float] = defaultdict(float)
        for game in filter(counts, self.games):
            for seat, earned in zip(game.seats, self._points_of_seats(game), strict=True):
                points[seat.player] += 0 if seat.guest else earned
        for name in (*(name for bye in filter(counts, self._logged_byes) for name in _players(bye)), *self.sitting_out):
            points[name] += (
                points_for_a_bye(self.log.settings) if self.log.settings.place_points else _SWISS_POINTS[WIN]
            )
        return points

    def _points_of_seats(self, game: Game) -> list[float]:
        if self.log.settings.place_points:
            return [finish.points for seats, finish in finishes_in(game, self.log.settings) for _ in seats]
        return [_SWISS_POINTS[result] for result in results_of(game)]

    def met_lately(self, person_called: Mapping[str, int]) -> PairCounts:
        """Before this night. That is counted in each player's own games, so it suits any group, and an undated log."""
        met: PairCounts = Counter()
        left = dict.fromkeys(person_called.values(), _LATELY)
        for game in reversed(self.log.games):
            if game.occasion.day and game.occasion.day >= self.day:
                continue
            table = sorted(person for name in _players(game) if left.get(person := person_called.get(name, -1)))
            for a, b in combinations(table, 2):
                met[a, b] += min(left[a], left[b])
            for person in table:
                left[person] -= 1
        return met


def meetings(person_called: Mapping[str, int], tables: Iterable[Sequence[str]], each: int = 1) -> PairCounts:
    """How often each two people share one of these tables, with `each` for every time."""
    met: PairCounts = Counter()
    for table in tables:
        for pair in combinations(sorted({person_called[name] for name in table if name in person_called}), 2):
            met[pair] += each
    return met


def _players(game: Game | Unrated) -> list[str]:
    return [seat.player for seat in game.seats if not seat.guest]
