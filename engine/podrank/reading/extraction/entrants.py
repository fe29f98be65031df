"""Who took part in a game, and what their own cells say of how they did."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from podrank.model import values
from podrank.model.cells import Cell, Row
from podrank.model.games import Seat
from podrank.model.problems import Address, Skip
from podrank.reading.extraction.cells import CellReader, Member
from podrank.reading.extraction.groups import Group
from podrank.reading.extraction.skips import Broken
from podrank.reading.headers.kinds import Kind
from podrank.reading.mapping import grid
from podrank.reading.mapping.columns import Column, Mapping
from podrank.reading.mapping.shape import Layout, Lists, Shape, Slot, listed_results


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

    @property
    def has_result(self) -> bool:
        return bool(self.rank) or not (self.place is self.score is self.won is None)


class Entrants:
    def __init__(self, mapping: Mapping, shape: Shape, cells: CellReader, groups: Sequence[Group]) -> None:
        self._shape, self._cells = shape, cells
        self._members: dict[str, tuple[Member, ...]] = {}
        # A grid may have thousands of players, so its rows are read by their filled cells.
        players = shape.slots if shape.layout is Layout.PLAYER_COLUMNS else ()
        self._slot_at = {c.index: slot for slot in players for c in slot.own if c != slot.deck or len(slot.own) == 1}
        results = [slot.decider for slot in self._slot_at.values() if slot.decider]
        self._absent = grid.absent_marks(mapping, results) if results else frozenset()
        self._teams_run_on = bool(shape.team) and not any(map(self._repeats_a_team, groups))
        self._scores_add_up = self._have_own_scores(groups)

    def of(self, rows: Group) -> list[Entrant]:
        found: list[Entrant] = []
        for row in rows:
            as_teams = False
            for slot in self._present_in(row) if self._slot_at else self._shape.slots:
                chairs = slot.chairs
                if len(chairs) == 1 and not slot.name:
                    teams = self._cells.teams(row, chairs[0])
                else:
                    teams = self._teams_of(row, slot)
                if slot.lists is not Lists.TIED:
                    as_teams = as_teams or (slot.lists is Lists.LIKE_THE_WINNERS and slot.rank == 1 and len(teams) > 1)
                    teams = _regrouped(teams, slot, as_teams)
                if slot.score or slot.place or slot.result or slot.turn or slot.lists is Lists.IN_ORDER:
                    found += self._with_results(row, slot, teams)
                else:
                    for seats in teams:
                        found.append(Entrant(seats, slot, row, slot.rank))
        if self._shape.slots[0].name and len(found) == 1 and not self._slot_at and not found[0].has_result:
            return []  # the keeper is in every row, even one that is otherwise empty
        return self._in_teams(found) if self._shape.team else found

    def _present_in(self, row: Row) -> list[Slot]:
        filled = ((self._slot_at[i], cell) for i, cell in enumerate(row.cells) if cell.text and i in self._slot_at)
        playing = (
            slot
            for slot, cell in filled
            if not values.is_absent(cell)
            and (self._cells.flag(row, slot.present) if slot.present else cell.text not in self._absent)
        )
        return list({id(slot): slot for slot in playing}.values())

    def _teams_of(self, row: Row, slot: Slot) -> list[tuple[Seat, ...]]:
        teams = [team for chair in slot.chairs for team in self._cells.teams(row, chair)]
        if not slot.name:
            return teams
        cells, column = self._cells, slot.first.index
        if slot.name not in self._members:
            header = Address(cells.table.tab, cells.table.header.number or row.number, column)
            if values.is_error(Cell(slot.name)):
                raise Broken(header, f"{slot.name} is not a player.", "Repair the formula, or type the name.")
            team = [name for names in cells.names.split(slot.name) for name in names]
            self._members[slot.name] = cells.cast.members(team or [slot.name], header)
        beside = cells.label(row, slot.deck, Kind.DECK)
        named = (
            Seat(name, beside or deck, guest, row.number, column) for name, deck, guest in self._members[slot.name]
        )
        return [tuple(named), *teams]

    def _with_results(self, row: Row, slot: Slot, teams: list[tuple[Seat, ...]]) -> list[Entrant]:
        cells = self._cells
        if not teams:
            typed = (row.at(column.index) for column in (slot.place, slot.score) if column and not slot.rank)
            if any(not values.is_absent(cell) and values.score(cell) != 0 for cell in typed):
                raise Skip(cells.address(row, slot.first), "This result has no player.", "Add the name.")
            return []
        entrants = [Entrant(seats, slot, row, slot.rank) for seats in teams]
        if slot.lists is Lists.IN_ORDER:
            items = cells.names.items(row.at(slot.first.index).text, as_list=True)
            ranks = [rank for rank, item in enumerate(items, 1) for _ in cells.names.split(item)]
            for entrant, rank in zip(entrants, ranks, strict=True):
                entrant.rank = rank
        if slot.place:
            for entrant, cell in self._each(row, slot.place, entrants):
                entrant.place = cells.place(row, slot.place, cell)
        if slot.result:
            for entrant, cell in self._each(row, slot.result, entrants):
                entrant.won = cells.result(row, slot.result, cell)
        if slot.score:
            for entrant, cell in self._each(row, slot.score, entrants):
                if values.did_not_finish(cell):
                    entrant.place = entrant.place or values.LAST
                # With a place written, a score that cannot be read does no harm.
                elif not (entrant.place or entrant.rank) or values.score(cell) is not None:
                    entrant.score = cells.score(row, slot.score, cell)
        if slot.turn:
            cell = row.at(slot.turn.index)
            for entrant in entrants:
                entrant.turn = values.place(cell) or values.number(cell)
        return entrants

    def _each(self, row: Row, column: Column, entrants: list[Entrant]) -> Iterable[tuple[Entrant, Cell]]:
        """The cell for each of a slot's entrants: their own item of it, where everyone is in one list."""
        cell = row.at(column.index)
        if not cell.text or values.is_bye(cell):
            return ()
        if entrants[0].slot.lists is not Lists.EVERYONE:
            return [(entrant, cell) for entrant in entrants]
        items = listed_results(cell.text)
        if len(items) != len(entrants):
            raise self._cells.unreadable(row, column, "one result for each player", "List them in the same order.")
        return zip(entrants, map(Cell, items), strict=True)

    def _repeats_a_team(self, rows: Group) -> bool:
        """If no game does, a team is typed on its first row only, as merged cells leave it in a CSV."""
        labels = list(filter(None, (self._cells.label(row, self._shape.team, Kind.TEAM) for row in rows)))
        return len(set(labels)) < len(labels)

    def _have_own_scores(self, groups: Sequence[Group]) -> bool:
        """Where team-mates' scores ever differ they are each one's own, and add up."""
        team, score = self._shape.team, self._shape.slots[0].score
        for rows in groups if team and score else ():
            scores: dict[str, Cell] = {}
            for row in rows:
                label, cell = self._cells.label(row, team, Kind.TEAM), row.at(score.index if score else 0)
                if label and cell.text and scores.setdefault(label, cell) != cell:
                    return True
        return False

    def _in_teams(self, entrants: list[Entrant]) -> list[Entrant]:
        teams: dict[object, list[Entrant]] = {}
        above = ""
        for entrant in entrants:
            entrant.team = self._cells.label(entrant.row, self._shape.team, Kind.TEAM)
            if self._teams_run_on and not entrant.team and entrant.place is entrant.won is entrant.score is None:
                entrant.team = above
            above = entrant.team
            teams.setdefault(entrant.team or id(entrant), []).append(entrant)
        return [mates[0] if len(mates) == 1 else self._as_one(mates) for mates in teams.values()]

    def _as_one(self, mates: list[Entrant]) -> Entrant:
        first = mates[0]
        places = {mate.place: mate for mate in mates if mate.place is not None}
        wins = {mate.won: mate for mate in mates if mate.won is not None}
        for different in (places, wins):
            if len(different) > 1 and self._shape.team:
                odd = [*different.values()][1]
                fix = f'Make them agree. If they are not a team, set "Column {self._shape.team.label}" to ignore.'
                raise Skip(
                    self._cells.address(odd.row, odd.slot.decider or odd.slot.first),
                    "Team-mates have different results.",
                    fix,
                )
        scores = [mate.score for mate in mates if mate.score is not None]
        return Entrant(
            tuple(seat._replace(score=mate.score) for mate in mates for seat in mate.seats),
            first.slot,
            first.row,
            place=next(iter(places), None),
            score=(sum(scores) if self._scores_add_up else scores[0]) if scores else None,
            won=next(iter(wins), None),
            turn=min((mate.turn for mate in mates if mate.turn is not None), default=None),
            team=first.team,
        )


def _regrouped(teams: list[tuple[Seat, ...]], slot: Slot, as_teams: bool) -> list[tuple[Seat, ...]]:
    if slot.lists is Lists.EVERYONE and len(teams) == 1:
        return [(seat,) for seat in teams[0]]  # one side is no game, so Ann+Ben+Cy lists the table
    if teams and (as_teams or slot.lists is Lists.TEAM):
        return [tuple(seat for team in teams for seat in team)]
    return teams
