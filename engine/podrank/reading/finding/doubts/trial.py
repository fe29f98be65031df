"""A mapping tried on a sample of the log, and the doubt that a veto can raise about it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from podrank.model import values
from podrank.model.cells import Cell
from podrank.model.games import Attempt, Game
from podrank.model.lazy import lazy
from podrank.model.problems import Skip
from podrank.model.text import listed, quote
from podrank.reading.extraction.columns import MOST_COMPARED, Column
from podrank.reading.extraction.extract import Extraction, Play
from podrank.reading.extraction.mapping import Layout
from podrank.reading.extraction.skips import Broken, Unplayed
from podrank.reading.extraction.winners import Resolver
from podrank.reading.headers.kinds import PRIVATE_KINDS

IGNORE = "ignore"
_MOST_NAMED = 4


class Answer(NamedTuple):
    """Meanings for columns, and other settings."""

    label: str
    columns: Mapping[Column, str] = {}
    settings: Mapping[str, str] = {}


class Doubt(NamedTuple):
    text: str
    answers: Sequence[Answer] = ()  # likeliest first
    otherwise: Answer | None = None  # it was nothing, and the mapping stands
    is_open: bool = False  # the whole mapping may be wrong, so what the cells suggest is offered too
    is_log: bool = True  # false if the tab may well be something else


def named(columns: Iterable[Column]) -> str:
    """`"Ann" and "Ben"`, or `columns B and C` where there are no headers."""
    columns = list(columns)
    are_bare = not any(column.header for column in columns)
    labels = [column.label if are_bare else quote(column.label) for column in columns]
    if len(labels) > _MOST_NAMED + 1:
        labels[_MOST_NAMED:] = [f"{len(labels) - _MOST_NAMED} more"]
    return f"column{'s' * (len(columns) > 1)} " * are_bare + listed(labels)


def ignoring(columns: Sequence[Column]) -> Answer:
    return Answer(f"Leave out {named(columns)}", dict.fromkeys(columns, IGNORE))


@dataclass(frozen=True)
class Trial(Extraction):
    @lazy
    def tried(self) -> list[Play]:
        return [play for play in self.plays() if play.outcome]

    @lazy
    def rated(self) -> list[Play]:
        return [play for play in self.tried if isinstance(play.outcome, Game | Attempt)]

    @lazy
    def failed(self) -> list[Play]:
        """Those that speak against the mapping."""
        skipped = (play for play in self.tried if isinstance(play.outcome, Skip))
        return [play for play in skipped if not isinstance(play.outcome, Broken | Unplayed)]

    @lazy
    def tables(self) -> list[Play]:
        """Those with two sides or more, rated or not."""
        return [play for play in self.tried if len(play.entrants) > 1]

    @lazy
    def left_over(self) -> list[Column]:
        """Filled columns that the mapping does not use, and that nobody has ruled on."""
        spare = (column for column in self.mapping if column.cells and column not in self.used)
        return [c for c in spare if c.role.kind not in PRIVATE_KINDS and not c.told][:MOST_COMPARED]

    @lazy
    def player_columns(self) -> list[Column]:
        """The filled column of each player's results, if the log has a column per player."""
        slots = self.shape.slots if self.shape.layout is Layout.PLAYER_COLUMNS else ()
        return [slot.decider for slot in slots if slot.decider and slot.decider.cells]

    @lazy
    def players(self) -> set[str]:
        return {key for play in self.tried for key in self.seated(play)}

    def seated(self, play: Play) -> set[str]:
        return {self.cast.names.key(seat.player) for entrant in play.entrants for seat in entrant.seats}

    @lazy
    def resolver(self) -> Resolver:
        return Resolver(self.shape, self.cast.names)

    def share(self, column: Column, test: Callable[[Cell, Play], object]) -> float:
        """Of the column's filled cells in games."""
        cells = ((row.at(column.index), play) for play in self.tried if play.entrants for row in play.rows)
        found = [bool(test(cell, play)) for cell, play in cells if not values.is_nobody(cell)]
        return sum(found) / len(found) if found else 0

    def share_naming_a_side(self, column: Column) -> float:
        return self.share(column, lambda cell, play: self.resolver.sides(cell, play.entrants) is not None)
