"""A mapping tried on a table, with every game kept for a closer look."""

from dataclasses import dataclass

from podrank.model.games import Attempt, Game
from podrank.model.lazy import lazy
from podrank.model.problems import Skip
from podrank.reading.extraction.columns import MOST_COMPARED, Column
from podrank.reading.extraction.extract import Extraction, Play
from podrank.reading.extraction.skips import Excused, Unplayed
from podrank.reading.extraction.winners import Resolver
from podrank.reading.headers.kinds import PRIVATE_KINDS


@dataclass(frozen=True)
class Trial(Extraction):
    @lazy
    def in_order(self) -> list[Play]:
        """Those that hold anything, in order of play."""
        plays = list(self.plays())
        return [plays[index] for index in self.schedule.order if plays[index].outcome]

    @lazy
    def rated(self) -> list[Play]:
        return [play for play in self.in_order if isinstance(play.outcome, Game | Attempt)]

    @lazy
    def skips(self) -> list[Skip]:
        return [play.outcome for play in self.in_order if isinstance(play.outcome, Skip)]

    @property
    def read(self) -> int:
        """How many games were read, with byes and the like."""
        return len(self.in_order) - len(self.skips)

    @lazy
    def failures(self) -> list[Skip]:
        """The skips that speak against the mapping."""
        return [skip for skip in self.skips if not isinstance(skip, Excused | Unplayed)]

    @lazy
    def tables(self) -> list[Play]:
        """Those with two sides or more, rated or not."""
        return [play for play in self.in_order if len(play.entrants) > 1]

    @lazy
    def left_over(self) -> list[Column]:
        """Filled columns that the mapping does not use, and that nobody has ruled on."""
        spare = (column for column in self.mapping.columns if column.cells and column not in self.used)
        return [c for c in spare if c.role.kind not in PRIVATE_KINDS and not c.told][:MOST_COMPARED]

    @lazy
    def players(self) -> set[str]:
        return {key for play in self.in_order for key in self.seated(play)}

    def seated(self, play: Play) -> set[str]:
        return {self.cast.names.key(seat.player) for entrant in play.entrants for seat in entrant.seats}

    @lazy
    def resolver(self) -> Resolver:
        return Resolver(self.mapping, self.cells.name_cells)
