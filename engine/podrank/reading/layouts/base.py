"""The shape of every layout."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from podrank.model import values
from podrank.model.cells import Row
from podrank.model.games import Attempt, Game, Occasion, Side
from podrank.model.problems import Skip
from podrank.model.settings import Settings
from podrank.reading.checks import checked_game
from podrank.reading.columns import Columns
from podrank.reading.order import Calendar
from podrank.reading.results import Ranker
from podrank.reading.roles import Kind, Role
from podrank.reading.source import Source


class Layout(ABC):
    """Takes its columns when it is made, and raises a Refusal if they could be read in two ways."""

    name: ClassVar[str]

    def __init__(self, source: Source, calendar: Calendar) -> None:
        self.source = source
        self.calendar = calendar
        source.use(*source.columns.having(Kind.NOTES))
        self.take_columns()

    @staticmethod
    @abstractmethod
    def fits(columns: Columns, settings: Settings) -> bool:
        """Whether the headers show this layout."""

    @abstractmethod
    def take_columns(self) -> None: ...

    @abstractmethod
    def read(self, rows: Sequence[Row], occasion: Occasion) -> Game | Attempt | None:
        """One group's game, or None if its rows are empty. Raises Skip if it cannot be rated."""

    def groups(self) -> Sequence[Sequence[Row]]:
        """The rows of each game."""
        return [(row,) for row in self.source.rows]

    @abstractmethod
    def finish(self, rated: Sequence[Row]) -> None:
        """The checks that need the whole log, given each rated game's first row."""


class GameLayout(Layout):
    def __init__(self, source: Source, calendar: Calendar) -> None:
        self._zap, self._draw = source.columns.one(Kind.ZAP), source.columns.one(Kind.DRAW)
        source.use(self._zap, self._draw)
        self._draw_words = {"draw", "tie", "drawn", "tied"} - source.names.roster.names.keys()
        self.ranker = Ranker(source)
        super().__init__(source, calendar)
        # Beside a winner and a loser, a Result column still has something to say: Draw.
        spare = (column for column in source.unused() if column.role == Role(Kind.RESULT))
        self._verdict = next((column for column in spare if values.DREW in map(values.result, column.cells)), None)
        source.use(self._verdict)

    @abstractmethod
    def sides(self, rows: Sequence[Row], draw: bool) -> list[Side]:
        """Who played and where they finished. A draw needs no result."""

    def read(self, rows: Sequence[Row], occasion: Occasion) -> Game | None:
        source = self.source
        zap = draw = False
        for row in rows:
            zap, draw = source.flag(row, self._zap) or zap, source.flag(row, self._draw) or draw
            if zap and draw and self._draw:
                raise Skip(source.address(row, self._draw), "Both Table Zap and Draw are ticked.", "Untick one.")
        if self._verdict and values.result(rows[0].at(self._verdict.index)) == values.DREW:
            draw = True
        sides = self.sides(rows, draw)
        if sides and sides[0].seats[0].player.lower() in self._draw_words:  # typed where the winner goes
            sides, draw = sides[1:] or sides, True
        return checked_game(source, occasion, sides, zap, draw) if sides else None

    def finish(self, rated: Sequence[Row]) -> None:
        self.ranker.finish()
        self.calendar.check_ids(rated)
