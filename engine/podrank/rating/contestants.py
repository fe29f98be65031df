"""One player in a league, and where each of their points came from."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from podrank.model.games import Adjustment
from podrank.rating.standings import comparable

BY_WINS, BY_WINS_AND_BYES, BY_OPPONENTS = "wins", "wins and byes", "opponents"


class Finish(NamedTuple):
    """How one game or bye ended for a player, and its points."""

    words: str  # such as "2nd of 4", "draw" or "bye"
    points: float


@dataclass(slots=True)
class LeagueNight:
    day: date | None  # a game with no date is a night of its own
    season: str
    attendance: float
    finishes: list[Finish] = field(default_factory=list)
    bonus: float = 0.0
    penalty: float = 0.0  # which stands outside the night, and so is never dropped
    is_dropped: bool = False

    @property
    def points(self) -> float:
        return sum(finish.points for finish in self.finishes) + self.attendance + self.bonus


class Tiebreak(NamedTuple):
    """Why a player is above the next, who has as many points."""

    by: str
    below: str
    own: float
    theirs: float


@dataclass(slots=True)
class Contestant:
    player: str
    nights: list[LeagueNight] = field(default_factory=list)  # oldest first
    adjustments: list[Adjustment] = field(default_factory=list)
    points: float = 0.0
    game_points: float = 0.0  # for places, on dropped nights too
    bye_points: float = 0.0
    games: int = 0  # without byes
    wins: int = 0
    draws: int = 0
    byes: int = 0
    opponents_met: int = 0
    opponents_total: float = 0.0
    rank: int | None = None  # none once retired
    tiebreak: Tiebreak | None = None

    # These add up to `points`, with the last two taken off.

    @property
    def for_places(self) -> float:
        return comparable(self.game_points + self.bye_points)

    @property
    def attendance(self) -> float:
        return comparable(sum(night.attendance for night in self.nights))

    @property
    def bonus(self) -> float:
        return comparable(sum(night.bonus for night in self.nights))

    @property
    def adjusted(self) -> float:
        return comparable(sum(adjustment.points for adjustment in self.adjustments))

    @property
    def penalty(self) -> float:
        return comparable(sum(night.penalty for night in self.nights))

    @property
    def dropped(self) -> float:
        return comparable(sum(night.points for night in self.nights if night.is_dropped))

    # For the tiebreaks.

    @property
    def points_a_game(self) -> float:
        """What they are worth as an opponent. Their byes count as games only if that raises it."""
        return max(self.game_points / self.games, (self.game_points + self.bye_points) / (self.games + self.byes))

    @property
    def opponents(self) -> float | None:
        """The mean of their opponents' points for places a game, with an opponent counted at each meeting."""
        return comparable(self.opponents_total / self.opponents_met) if self.opponents_met else None
