"""What a log holds once it is read: games, or quiz attempts."""

from collections.abc import Iterator
from datetime import date, datetime
from enum import StrEnum
from itertools import accumulate, pairwise
from typing import NamedTuple


class Seat(NamedTuple):
    player: str
    deck: str
    guest: bool
    row: int
    column: int
    score: float | None = None
    turn: int | None = None  # 1 went first
    bonus: float = 0  # league points
    penalty: float = 0  # league points to take off, so never below 0


class Occasion(NamedTuple):
    """Where a game stands in the log and in time."""

    row: int
    when: datetime | None  # the date in its row, or the day before for a time after midnight
    day: date | None  # its night, or if it has no date, the night of the game before it
    season: str
    title: str = ""  # what was played
    tab: str = ""
    entered_as: str = ""  # its id, if it came from the entry page
    is_in_league: bool = True  # False where the league is of other titles


class Game(NamedTuple):
    occasion: Occasion
    seats: tuple[Seat, ...]  # side by side, best first
    places: tuple[int, ...]  # of each side, counted as 1, 2, 2, 4
    sizes: tuple[int, ...]  # of each side
    zap: bool

    @property
    def winners(self) -> int:
        """How many sides won. In a draw none did."""
        return 0 if self.places[-1] == 1 else self.places.count(1)

    def spans(self) -> Iterator[slice]:
        """Where each side sits in `seats`."""
        start = 0
        for size in self.sizes:
            yield slice(start, start + size)
            start += size

    def side_of_each_seat(self) -> list[int]:
        return [side for side, size in enumerate(self.sizes) for _ in range(size)]


class UnratedReason(StrEnum):
    """Why a game moves no rating."""

    BYE = "bye"
    VOID = "void"
    WON_TOGETHER = "won together"
    LOST_TOGETHER = "lost together"
    ALL_LOST = "all lost"  # every side was disqualified or gave up, or it was a double loss


class Unrated(NamedTuple):
    """A game that is kept and counted apart."""

    occasion: Occasion
    seats: tuple[Seat, ...]
    why: UnratedReason
    is_replaced: bool = False  # it is void because a correction took its place, or is a correction that was undone
    sizes: tuple[int, ...] = ()  # of each side, where the log tells them apart

    @property
    def sides(self) -> list[tuple[Seat, ...]]:
        ends = list(accumulate(self.sizes or [len(self.seats)]))
        return [self.seats[start:end] for start, end in pairwise([0, *ends])]

    @property
    def is_lost_by_every_side(self) -> bool:
        """Of several sides. A league counts it as played."""
        return self.why in (UnratedReason.ALL_LOST, UnratedReason.LOST_TOGETHER) and len(self.sizes) > 1


class Adjustment(NamedTuple):
    """League points that come from no game."""

    day: date
    player: str
    points: float
    reason: str  # private, like a note


class Country(NamedTuple):
    name: str
    flag: str = ""  # none for a team that is no country

    def __str__(self) -> str:
        return f"{self.flag} {self.name}".strip()


class Attempt(NamedTuple):
    occasion: Occasion
    player: str
    country: Country | None
    quiz: str
    score: float | None  # a percentage; None where the log gives only the result
    mark: float | None
    won: bool
    is_named_after_its_tab: bool = False  # the tab has no Quiz column, so the quiz takes the tab's name
