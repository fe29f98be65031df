"""A league's bonuses and penalties, from the columns beside the players. They change no game's result."""

from collections import defaultdict
from collections.abc import Iterator

from podrank.model import limits, values
from podrank.model.cells import Row
from podrank.model.games import Game, Seat, Unrated, UnratedReason
from podrank.model.problems import Address, Problem
from podrank.model.text import quote
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.groups import Group
from podrank.reading.extraction.mapping import Mapping
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import LEAGUE_KINDS, Kind, Owner

_NUMBERED = (Owner.SEAT, Owner.PLACE)


class Bonuses:
    def __init__(self, mapping: Mapping) -> None:
        self._mapping, self._tab = mapping, mapping.table.tab
        self.problems: list[Problem] = []
        self.columns: list[Column] = []  # those that are read
        self._beside: defaultdict[int, list[Column]] = defaultdict(list)  # by the column that a seat comes from
        found = [c for c in mapping.columns if c.role.kind in LEAGUE_KINDS] if mapping.settings.place_points else []
        for column in (column for column in found if column not in mapping.mapped):
            if owners := list(self._owners(column)):
                self.columns.append(column)
                for owner in owners:
                    self._beside[owner.index].append(column)
            elif column.cells:
                self.problems.append(self._has_no_owner(column))

    def _owners(self, column: Column) -> Iterator[Column]:
        """The columns of the players whom it is for. `Bonus 2` goes with `Player 2`, and with `2nd`."""
        role = column.role
        for slot in self._mapping.slots:
            if slot.name and role.owner is Owner.NAMED and " ".join(roles.words_of(slot.name)) == _name_in(column):
                yield slot.first
            for chair in slot.chairs:
                own = chair.column.role
                is_numbered = role.owner in _NUMBERED and own.owner in _NUMBERED
                if role.owner is Owner.NONE:
                    is_theirs = self._mapping.has_a_row_per_player
                else:
                    is_theirs = (is_numbered or role.owner is own.owner) and role.side == own.side
                if is_theirs and role.member in (0, own.member):
                    yield chair.column

    def _has_no_owner(self, column: Column) -> Problem:
        word = column.role.kind.capitalize()
        return Problem(
            Address(self._tab, self._mapping.table.header.number, column.index),
            f"Podrank cannot tell whose {quote(column.label)} is, so it is not in the league.",
            f'Head it like its player, such as "{word} 2" beside "Player 2", or use the Adjustments tab. '
            f'If it is not league points, set "Column {column.label}" to ignore.',
        )

    def added_to(self, game: Game | Unrated, rows: Group) -> Game | Unrated:
        """A cell that cannot be counted is a problem, and the game is rated all the same."""
        if isinstance(game, Unrated) and game.why is UnratedReason.VOID:
            return game
        points = {(row.number, c): found for row in rows for c in self.columns if (found := self._points(row, c))}
        if not points:
            return game
        claimed = {(seat.row, column) for seat in game.seats for column in self._beside[seat.column]}
        for number, column in (cell for cell in points if cell not in claimed):
            what = f"This {column.role.kind} has no player, so it is not in the league."
            self.problems.append(Problem(Address(self._tab, number, column.index), what, "Move it beside its player."))

        def with_points(seat: Seat) -> Seat:
            own = [(column.role.kind, points.get((seat.row, column), 0)) for column in self._beside[seat.column]]
            bonus = sum(figure for kind, figure in own if kind is Kind.BONUS)
            return seat._replace(bonus=bonus, penalty=sum(abs(figure) for kind, figure in own if kind is Kind.PENALTY))

        return game._replace(seats=tuple(map(with_points, game.seats)))

    def _points(self, row: Row, column: Column) -> float:
        cell = row.at(column.index)
        if values.is_nobody(cell) or values.flag(cell) is False:
            return 0
        found = values.score(cell)
        if found is not None and abs(found) <= limits.LEAGUE_POINTS:
            return found
        what = f"{quote(cell.text)} is not a number of points, so this {column.role.kind} is not in the league."
        fix = f'Type a number up to {limits.LEAGUE_POINTS:,}, or set "Column {column.label}" to ignore.'
        self.problems.append(Problem(Address(self._tab, row.number, column.index), what, fix))
        return 0


def _name_in(column: Column) -> str:
    """The Ann of `Ann's bonus`, as `words_of` gives it."""
    return f"{column.role.side} {column.role.member or ''}".strip()
