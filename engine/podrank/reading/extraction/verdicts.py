"""Who won a game, by the columns that speak for the whole table: winners and scorelines."""

from collections.abc import Sequence

from podrank.model import values
from podrank.model.cells import EMPTY, Cell, Row
from podrank.model.games import Occasion, UnratedReason
from podrank.model.lazy import lazy
from podrank.model.problems import Skip
from podrank.reading.extraction.cells import CellReader
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.direction import Direction
from podrank.reading.extraction.entrants import Entrant
from podrank.reading.extraction.groups import Group
from podrank.reading.extraction.mapping import LAST_PLACE, Mapping
from podrank.reading.extraction.ranking import at, places_of
from podrank.reading.extraction.skips import Unplayed
from podrank.reading.extraction.winners import DRAW, Resolver
from podrank.reading.headers.kinds import Owner

Named = dict[int, frozenset[int]]  # for each place, the indexes of the sides that are named for it


class Judge:
    def __init__(self, mapping: Mapping, cells: CellReader, direction: Direction) -> None:
        self._mapping, self._cells, self._direction = mapping, cells, direction
        self.resolver = Resolver(mapping, cells.name_cells)
        self._for_all = [*(naming.column for naming in mapping.namings), *mapping.scorelines]

    def mark_winners(self, rows: Group, entrants: list[Entrant]) -> Named:
        """Notes on each entrant whether it is named as a winner, and returns all who are named."""
        named = self._named(rows, entrants)
        if named:
            for index, entrant in enumerate(entrants):
                entrant.won = float(index in named[1])
        return named

    def places(self, rows: Group, entrants: list[Entrant], occasion: Occasion) -> Sequence[float] | UnratedReason:
        """Lower is better. Raises Skip if the game has no result."""
        mapping, first = self._mapping, entrants[0]
        if first.rank > 1:
            raise self._no_winner(Skip, rows[0], mapping.slots[0].first)
        if first.rank and all(entrant.place == values.LAST for entrant in entrants):
            return UnratedReason.ALL_LOST
        if first.rank and not mapping.namings and first.score is None and not first.agreed_a_draw:
            return [entrant.rank for entrant in entrants]
        if any(values.says_all_lost(row.at(column.index)) for column in self._for_all for row in rows):
            return UnratedReason.ALL_LOST
        self._read_scorelines(rows[0], entrants)
        named = self.mark_winners(rows, entrants)
        if self._is_an_agreed_draw(named, entrants):
            return [1] * len(entrants)
        is_blank = not named and not any(entrant.has_result for entrant in entrants)
        if named.get(1) == DRAW or (is_blank and self._blank_is_a_draw(rows[0])):
            return [1] * len(entrants)
        if not named:
            self._without_a_named_winner(rows[0], entrants)
        if why := _together(entrants):
            return why
        if len(named) > 1 and not any(entrant.place for entrant in entrants):
            place_of = {index: place for place, indexes in named.items() for index in indexes}
            return [place_of.get(index, LAST_PLACE - 1) for index in range(len(entrants))]
        tab = self._cells.table.tab
        return places_of(entrants, lambda: not mapping.scorelines and self._direction.lowest_wins(occasion), tab)

    def _is_an_agreed_draw(self, named: Named, entrants: list[Entrant]) -> bool:
        agreed = next((entrant for entrant in entrants if entrant.agreed_a_draw), None)
        if not agreed:
            return False
        has_a_loser = any(each.place or each.won in (values.WON, values.LOST) for each in entrants)
        if named.get(1) or has_a_loser or len({each.score for each in entrants}) > 1:
            what = "This says that a draw was agreed, but the game has another result too."
            raise Skip(at(agreed, self._cells.table.tab), what, "Write ID for every side, or give each its result.")
        return True

    @lazy
    def _result_column(self) -> Column:
        """Where the result of a game that has none would go."""
        first = self._mapping.slots[0]
        return self._for_all[0] if self._for_all else first.decider or first.first

    def _blank_is_a_draw(self, row: Row) -> bool:
        return values.is_draw(self._cells.as_meant(row, self._result_column, EMPTY))

    def _without_a_named_winner(self, row: Row, entrants: list[Entrant]) -> None:
        """The sides' own cells must say who won. Where only one side has a result, it gives the others'."""
        if not any(entrant.has_result for entrant in entrants):
            raise self._no_winner(Unplayed, row, self._result_column)
        has_only_scores = all(entrant.place is entrant.won is None for entrant in entrants)
        if self._mapping.namings and not entrants[0].rank and has_only_scores:
            raise self._no_winner(Skip, row, self._result_column)
        marked = [entrant for entrant in entrants if entrant.slot.result]
        if len(marked) == 1 and marked[0].won is not None:
            for other in entrants:
                if other is not marked[0]:
                    other.won = 1 - marked[0].won
        first, *others = entrants
        if first.slot.score and not first.rank and len(others) == 1 and not others[0].slot.own:
            others[0].score = 0  # so the first side's figure is its margin

    def _read_scorelines(self, row: Row, entrants: list[Entrant]) -> None:
        """One scoreline gives the scores. Several are sets, and whoever took more of them wins."""
        sets: list[tuple[float, float]] = []
        for column in self._mapping.scorelines:
            if not values.is_nobody(cell := row.at(column.index)):
                meant = self._cells.as_meant(row, column, cell)
                is_draw = values.is_draw(meant) or values.is_agreed_draw(meant)
                found = values.any_scoreline(Cell("0-0") if is_draw else cell) if len(entrants) == 2 else []
                if not found and not self._mapping.namings:
                    raise self._cells.unknown_mark(row, column, "a scoreline for two sides", "Write it like 2-1.")
                sets += found
        if sets:
            scores = sets[0] if len(sets) == 1 else (sum(a > b for a, b in sets), sum(a < b for a, b in sets))
            entrants[0].score, entrants[1].score = scores

    def _named(self, rows: Group, entrants: list[Entrant]) -> Named:
        """Empty without a winner. Winner 1 and Winner 2 add up, and two plain columns must agree."""
        named: Named = {}
        for column, place in self._mapping.namings:
            adds_up = column.role.member or self._mapping.has_a_row_per_player or column.role.owner is Owner.LOSER
            for row in rows:
                if values.is_nobody(cell := row.at(column.index)):
                    continue
                sides = self.resolver.sides(self._cells.as_meant(row, column, cell), entrants)
                if sides is None:
                    raise self._cells.unknown_mark(row, column, "at this table", "Name one of this game's players.")
                if named.get(place, sides) != sides and not adds_up:
                    raise self._clash(row, column, "The winner columns disagree.")
                if any(sides & others for other, others in named.items() if other != place):
                    raise self._clash(row, column, "One player is given two places.")
                named[place] = named.get(place, sides) | sides
        if LAST_PLACE in named and all(place == LAST_PLACE for _, place in self._mapping.namings):  # no winner's column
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
    if all(entrant.is_out or entrant.place == values.LAST for entrant in entrants) and not any(e.won for e in entrants):
        return UnratedReason.ALL_LOST
    if any(entrant.place or entrant.rank for entrant in entrants):
        return None
    wins = {entrant.won for entrant in entrants}
    if wins == {values.LOST} and len({entrant.score for entrant in entrants}) == 1:
        return UnratedReason.LOST_TOGETHER
    return UnratedReason.WON_TOGETHER if wins == {values.WON} else None
