"""Who won a game, by the columns that speak for the whole table: winners and scorelines."""

from collections.abc import Sequence

from podrank.model import values
from podrank.model.cells import Row
from podrank.model.games import UnratedReason
from podrank.model.problems import Skip
from podrank.model.settings import Settings
from podrank.reading.extraction.cells import CellReader
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.entrants import Entrant
from podrank.reading.extraction.groups import Group
from podrank.reading.extraction.mapping import LAST_PLACE, Mapping
from podrank.reading.extraction.ranking import places_of
from podrank.reading.extraction.skips import Unplayed
from podrank.reading.extraction.winners import DRAW, Resolver
from podrank.reading.headers.kinds import Owner

Named = dict[int, frozenset[int]]  # for each place, the indexes of the sides that are named for it


class Judge:
    def __init__(self, shape: Mapping, cells: CellReader, settings: Settings) -> None:
        self._shape, self._cells, self._settings = shape, cells, settings
        self.resolver = Resolver(shape, cells.names)

    def places(self, rows: Group, entrants: list[Entrant], title: str) -> Sequence[float] | UnratedReason:
        """Lower is better. Raises Skip if the game has no result."""
        shape, first = self._shape, entrants[0]
        if first.rank > 1:
            raise self._no_winner(Skip, rows[0], shape.slots[0].first)
        if first.rank and not shape.namings and first.score is None:
            return [entrant.rank for entrant in entrants]
        self._read_scorelines(rows[0], entrants)
        named = self._named(rows, entrants)
        if named.get(1) == DRAW:
            return [1] * len(entrants)
        if named:
            for index, entrant in enumerate(entrants):
                entrant.won = float(index in named[1])
        else:
            self._without_a_named_winner(rows[0], entrants)
        if why := _together(entrants):
            return why
        if len(named) > 1 and not any(entrant.place for entrant in entrants):
            place_of = {index: place for place, indexes in named.items() for index in indexes}
            return [place_of.get(index, LAST_PLACE - 1) for index in range(len(entrants))]
        return places_of(entrants, self._settings.lowest_wins(title) and not shape.scorelines, self._cells.table.tab)

    def _without_a_named_winner(self, row: Row, entrants: list[Entrant]) -> None:
        """The sides' own cells must say who won. In a duel, one side's result gives the other's."""
        shape, first = self._shape, entrants[0]
        for_all = [*(naming.column for naming in shape.namings), *shape.scorelines]
        if not any(entrant.has_result for entrant in entrants):
            raise self._no_winner(Unplayed, row, for_all[0] if for_all else first.slot.decider or first.slot.first)
        if shape.namings and not first.rank and all(entrant.place is entrant.won is None for entrant in entrants):
            raise self._no_winner(Skip, row, for_all[0])
        if len(entrants) == 2 and (first.slot.result is None) != (entrants[1].slot.result is None):
            told, other = entrants if first.slot.result else entrants[::-1]
            other.won = None if told.won is None else 1 - told.won

    def _read_scorelines(self, row: Row, entrants: list[Entrant]) -> None:
        """One scoreline gives the scores. Several are sets, and whoever took more of them wins."""
        sets: list[tuple[float, float]] = []
        for column in self._shape.scorelines:
            if not values.is_nobody(cell := row.at(column.index)):
                found = values.any_scoreline(cell) if len(entrants) == 2 else []
                if not found and not self._shape.namings:
                    raise self._cells.unreadable(row, column, "a scoreline for two sides", "Write it like 2-1.")
                sets += found
        if sets:
            scores = sets[0] if len(sets) == 1 else (sum(a > b for a, b in sets), sum(a < b for a, b in sets))
            entrants[0].score, entrants[1].score = scores

    def _named(self, rows: Group, entrants: list[Entrant]) -> Named:
        """Empty without a winner. Winner 1 and Winner 2 add up, and two plain columns must agree."""
        named: Named = {}
        for column, place in self._shape.namings:
            adds_up = column.role.member or self._shape.has_a_row_per_player or column.role.owner is Owner.LOSER
            for row in rows:
                if values.is_nobody(cell := row.at(column.index)):
                    continue
                sides = self.resolver.sides(cell, entrants)
                if sides is None:
                    raise self._cells.unreadable(row, column, "at this table", "Name one of this game's players.")
                if named.get(place, sides) != sides and not adds_up:
                    raise self._clash(row, column, "The winner columns disagree.")
                if any(sides & others for other, others in named.items() if other != place):
                    raise self._clash(row, column, "One player is given two places.")
                named[place] = named.get(place, sides) | sides
        if LAST_PLACE in named and len(self._shape.namings) == 1:  # only the loser is written down
            losers = named[LAST_PLACE]
            return {1: frozenset(range(len(entrants))) - losers if losers else DRAW}
        return named if 1 in named else {}

    def _clash(self, row: Row, column: Column, what: str) -> Skip:
        return Skip(self._cells.address(row, column), what, "Correct one of them.")

    def _no_winner(self, skip: type[Skip], row: Row, column: Column) -> Skip:
        fix = "Fill in the result, or mark it as a draw."
        return skip(self._cells.address(row, column), "This game has no winner.", fix)


def _together(entrants: Sequence[Entrant]) -> UnratedReason | None:
    """Everyone won, or everyone lost. Places that all tie are a draw instead."""
    if any(entrant.place or entrant.rank for entrant in entrants):
        return None
    wins = {entrant.won for entrant in entrants}
    if wins == {values.LOST} and len({entrant.score for entrant in entrants}) == 1:
        return UnratedReason.LOST_TOGETHER
    return UnratedReason.WON_TOGETHER if wins == {values.WON} else None
