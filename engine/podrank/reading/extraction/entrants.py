"""Who took part in a game, and what their own cells say of how they did."""

from collections.abc import Iterable
from dataclasses import dataclass

from podrank.model import values
from podrank.model.answers import MEANS_ABSENT
from podrank.model.cells import Cell, Row
from podrank.model.games import Seat
from podrank.model.problems import Address, Skip
from podrank.reading.extraction.cells import CellReader, Member
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.mapping import Lists, Mapping, Slot
from podrank.reading.extraction.marks import BLANK
from podrank.reading.extraction.skips import Excused
from podrank.reading.headers.kinds import Kind


@dataclass(slots=True)
class Entrant:
    """A side, before it has its place."""

    seats: tuple[Seat, ...]
    slot: Slot
    row: Row
    rank: int = 0  # from its header, or its position in a list
    place: float | None = None
    score: float | None = None
    won: float | None = None
    turn: float | None = None
    team: str = ""
    is_out: bool = False  # its result is DQ or the like
    agreed_a_draw: bool = False

    @property
    def has_result(self) -> bool:
        return bool(self.rank) or not (self.place is self.score is self.won is None)


class Entrants:
    def __init__(self, mapping: Mapping, cells: CellReader) -> None:
        self._mapping, self._cells, self._marks = mapping, cells, mapping.marks
        self._members: dict[str, tuple[Member, ...]] = {}
        # A grid may have thousands of players, so its rows are read by their filled cells.
        players = mapping.slots if mapping.has_a_column_per_player else ()
        self._slot_at = {c.index: slot for slot in players for c in slot.own if c != slot.deck or len(slot.own) == 1}
        self._are_bare_names = all(map(_is_a_bare_name, mapping.slots))

    def of(self, row: Row) -> list[Entrant]:
        slots = self._present_in(row) if self._slot_at else self._mapping.slots
        if self._are_bare_names:
            teams = self._cells.teams
            return [Entrant(seats, slot, row, slot.rank) for slot in slots for seats in teams(row, slot.chairs[0])]
        found: list[Entrant] = []
        winners_are_a_team = False
        for slot in slots:
            sides = self._teams_of(row, slot)
            if slot.rank == 1 and len(sides) > 1 and slot.lists is Lists.LIKE_THE_WINNERS:
                winners_are_a_team = True
            found += self._with_results(row, slot, _regrouped(sides, slot, winners_are_a_team))
        # A keeper is in every row, even one that is otherwise empty.
        return found if self._slot_at or self._says_something(row, found) else []

    def _says_something(self, row: Row, entrants: list[Entrant]) -> bool:
        if not entrants or not entrants[0].slot.name:
            return True
        return any(row.at(column.index).text for column in self._mapping.mapped)

    def _present_in(self, row: Row) -> list[Slot]:
        filled = ((self._slot_at[i], cell) for i, cell in enumerate(row.cells) if cell.text and i in self._slot_at)
        playing = {id(slot): slot for slot, cell in filled if self._was_there(row, slot, cell)}
        if playing and self._marks.get(BLANK, MEANS_ABSENT) != MEANS_ABSENT:
            return [slot for slot in self._mapping.slots if id(slot) in playing or not row.at(slot.first.index).text]
        return list(playing.values())

    def _was_there(self, row: Row, slot: Slot, cell: Cell) -> bool:
        if meaning := self._marks.meaning_of(cell):
            return meaning != MEANS_ABSENT
        return not values.is_absent(cell) and (not slot.present or self._cells.flag(row, slot.present))

    def _teams_of(self, row: Row, slot: Slot) -> list[tuple[Seat, ...]]:
        teams = [team for chair in slot.chairs for team in self._cells.teams(row, chair)]
        if not slot.name:
            return teams
        cells, column = self._cells, slot.first.index
        if slot.name not in self._members:
            header = cells.table.header.number or row.number
            if values.is_error(Cell(slot.name)):
                fix = "Repair the formula, or type the name."
                raise Excused(Address(cells.table.tab, header, column), f"{slot.name} is not a player.", fix)
            team = [name for names in cells.name_cells.split(slot.name) for name in names]
            self._members[slot.name] = cells.members(team or [slot.name], cells.table.address(header, column))
        beside = cells.label(row, slot.deck, Kind.DECK)
        named = (
            Seat(name, beside or deck, guest, row.number, column) for name, deck, guest in self._members[slot.name]
        )
        return [tuple(named), *teams]

    def _with_results(self, row: Row, slot: Slot, teams: list[tuple[Seat, ...]]) -> list[Entrant]:
        cells = self._cells
        if not teams:
            typed = (row.at(column.index) for column in (slot.place, slot.score) if column and not slot.rank)
            results = (cell for cell in typed if not values.is_absent(cell) and not self._marks.meaning_of(cell))
            if any(values.score(cell) != 0 for cell in results):
                raise Skip(cells.address(row, slot.first), "This result has no player.", "Add the name.")
            return []
        if self._marks and slot.decider and self._marks.meaning_of(row.at(slot.decider.index)) == MEANS_ABSENT:
            return []
        entrants = [Entrant(seats, slot, row, slot.rank) for seats in teams]
        if slot.lists is Lists.IN_ORDER:
            items = cells.name_cells.items(row.at(slot.first.index).text, as_list=True)
            ranks = [rank for rank, item in enumerate(items, 1) for _ in cells.name_cells.split(item)]
            for entrant, rank in zip(entrants, ranks, strict=True):
                entrant.rank = rank
        if slot.place:
            for entrant, cell in self._each(row, slot.place, entrants):
                entrant.place = cells.place(row, slot.place, cell)
        if slot.result:
            for entrant, cell in self._each(row, slot.result, entrants):
                entrant.won, entrant.is_out = cells.result(row, slot.result, cell), values.did_not_finish(cell)
        for column in filter(None, (slot.score, *slot.more_scores)):
            for entrant, cell in self._each(row, column, entrants):
                if values.did_not_finish(cell):
                    entrant.place = entrant.place or values.LAST
                # With a place written, a score that cannot be read does no harm.
                elif not (entrant.place or entrant.rank) or values.score(cell) is not None:
                    score = cells.score(row, column, cell)
                    entrant.score = score if entrant.score is None else entrant.score + (score or 0)
        if slot.turn:
            cell = row.at(slot.turn.index)
            for entrant in entrants:
                entrant.turn = values.place(cell) or values.number(cell)
        return entrants

    def _each(self, row: Row, column: Column, entrants: list[Entrant]) -> Iterable[tuple[Entrant, Cell]]:
        """The cell for each of a slot's entrants: their own item of it, where everyone is in one list."""
        cell = row.at(column.index)
        is_list = entrants[0].slot.lists is Lists.EVERYONE
        if self._marks and not is_list:
            cell = self._cells.as_meant(row, column, cell)
        if not cell.text or values.is_bye(cell):
            return ()
        if values.is_agreed_draw(cell):
            for entrant in entrants:
                entrant.agreed_a_draw = True
            return ()
        if not is_list:
            return [(entrant, cell) for entrant in entrants]
        items = values.listed_results(cell.text)
        if len(items) != len(entrants):
            raise self._cells.unreadable(row, column, "one result for each player", "List them in the same order.")
        return zip(entrants, (self._cells.as_meant(row, column, Cell(item)) for item in items), strict=True)


def _is_a_bare_name(slot: Slot) -> bool:
    return len(slot.chairs) == 1 and slot.lists is Lists.TIED and not (slot.name or slot.own)


def _regrouped(teams: list[tuple[Seat, ...]], slot: Slot, as_teams: bool) -> list[tuple[Seat, ...]]:
    if slot.lists is Lists.EVERYONE and len(teams) == 1:
        return [(seat,) for seat in teams[0]]  # one side is no game, so Ann+Ben+Cy lists the table
    if teams and (as_teams or slot.lists is Lists.TEAM):
        return [tuple(seat for team in teams for seat in team)]
    return teams
