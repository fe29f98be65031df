"""A row per game, with the players in any order and a column that names the winner."""

from collections.abc import Sequence

from podrank.model import values
from podrank.model.cells import Cell, Row
from podrank.model.games import Side
from podrank.model.problems import Refusal, Skip
from podrank.model.settings import Settings
from podrank.model.text import fold, quote
from podrank.reading import doubts, roles
from podrank.reading.columns import Column, Columns
from podrank.reading.layouts.base import GameLayout
from podrank.reading.results import Result
from podrank.reading.roles import Group, Kind
from podrank.reading.slots import Slot, chair_for, seat_slots, sides_of

_Table = list[tuple[str, Result]]  # each result with its slot's number or name


class SeatsAndWinner(GameLayout):
    name = "seats and a winner"

    @staticmethod
    def fits(columns: Columns, settings: Settings) -> bool:
        seats = len(sides_of(columns, Group.SEAT, Group.NAMED)) > 1 or _list_column(columns)
        return bool(seats and _winner_columns(columns))

    def take_columns(self) -> None:
        source, columns = self.source, self.source.columns
        self._slots = seat_slots(source)
        if len(self._slots) < 2 and (players := _list_column(columns)):
            self._slots = [Slot("", [chair_for(source, players)._replace(deck=None)], None, None, None)]
        elif self._slots[0].side == "2":
            raise doubts.ask(self._slots[0].first, "follows the winner, not a Player 1", "2nd or Loser 1 (and so on)")
        self._winners = _winner_columns(columns)
        later = [column for column in columns.having(Kind.PLAYER, Group.PLACE) if column not in self._winners]
        self._runners_up = sorted((c for c in later if c.role.side != "1"), key=lambda column: int(column.role.side))
        self._losers = columns.having(Kind.PLAYER, Group.LOSER)
        source.use(*self._winners, *self._runners_up, *self._losers)
        doubts.check_no_hidden_player(source)
        self._check_teams_are_known()

    def _check_teams_are_known(self) -> None:
        """Team 2 is not Player 2."""
        solo = [slot.first for slot in self._slots if len(slot.chairs) == 1 and not roles.is_team(slot.first.title)]
        for column in self._winners if len(solo) > 2 else ():
            if _names_teams(column):
                raise Refusal(
                    f"{quote(column.label)} names a team, but no header says who is in which.",
                    f'In Settings, set "Column {solo[0].label}" to Team 1 Player 1, and so on for each player.',
                )

    def sides(self, rows: Sequence[Row], draw: bool) -> list[Side]:
        source, row = self.source, rows[0]
        table = [(slot.side, result) for slot in self._slots for result in slot.results(source, row)]
        results = [result for _, result in table]
        if draw or len(results) < 2:
            return self.ranker.sides(results, draw)
        winners = self._who_won(row, table)
        if len(winners) == len(results):
            return self.ranker.sides(results, draw=True)
        picks = [winners, *(self._picked(row, column, table) for column in self._runners_up)]
        last = set().union(*(self._picked(row, column, table) for column in self._losers))
        if not any(picks[1:]) and not last:
            return self.ranker.sides([r._replace(won=float(i in winners)) for i, r in enumerate(results)], draw)
        if sum(map(len, (*picks, last))) > len(last.union(*picks)):
            raise Skip(source.address(row, self._winners[0]), "One player is given two places.", "Correct one of them.")
        places = dict.fromkeys(last, len(picks) + 1) | {i: place for place, pick in enumerate(picks) for i in pick}
        return [Side(places.get(i, len(picks)), result.seats) for i, result in enumerate(results)]

    def _who_won(self, row: Row, table: _Table) -> set[int]:
        """Winner 1 and Winner 2 add up. Two plain winner columns, say a seat and a name, must agree."""
        winners: set[int] = set()
        for column in self._winners:
            picked = self._picked(row, column, table)
            if winners and picked and picked != winners and not column.role.member:
                raise Skip(self.source.address(row, column), "The winner columns disagree.", "Correct one of them.")
            winners |= picked
        if not winners:
            raise self.source.no_winner(row, self._winners[0])
        return winners

    def _picked(self, row: Row, column: Column, table: _Table) -> set[int]:
        """Which sides a cell names: by player, seat, side or deck."""
        cell, names = row.at(column.index), self.source.names
        if values.is_nobody(cell):
            return set()
        sitting = {names.key(seat.player): i for i, (_, result) in enumerate(table) for seat in result.seats}
        for keys in ({names.key(cell.text)}, names.keys_in(cell, as_list=True)):
            if keys and keys <= sitting.keys():
                return {sitting[key] for key in keys}
        label = _side_label(cell)
        picked = {i for i, (side, _) in enumerate(table) if side and side == label}
        by_deck = {i for i, (_, result) in enumerate(table) if fold(result.seats[0].deck) == fold(cell.text)}
        if picked or len(by_deck) == 1:
            return picked or by_deck
        if values.result(cell) == values.DREW:
            return set(range(len(table)))
        what = f"{quote(cell.text)} is not at this table."
        raise Skip(self.source.address(row, column), what, "Name one of this row's players.")


def _side_label(cell: Cell) -> str:
    number = values.number(cell)
    if number is not None:
        return f"{number:g}"
    role = roles.role_of(f"Team {cell.text}" if len(cell.text) == 1 else cell.text)
    return role.side if role.group in (Group.SEAT, Group.NAMED) and not role.member else ""


def _names_teams(column: Column) -> bool:
    by_header = "team" in roles.words_of(column.title)
    return column.mostly(lambda cell: fold(cell.text).startswith("team ") or (by_header and len(cell.text) == 1))


def _winner_columns(columns: Columns) -> list[Column]:
    """A lone First beside the seats may be who went first, so it takes a 2nd to make it the winner."""
    places = columns.having(Kind.PLAYER, Group.PLACE)
    first = [column for column in places if column.role.side == "1" and (column.told or len(places) > 1)]
    return columns.having(Kind.PLAYER, Group.WINNER) or first


def _list_column(columns: Columns) -> Column | None:
    lists = (column for column in columns.having(Kind.PLAYER) if roles.is_list(column.title))
    return next((c for c in lists if not c.cells or c.mostly(lambda cell: "," in cell.text or ";" in cell.text)), None)
