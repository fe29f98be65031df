"""A row per game and a column per player, whose cells hold places, scores or wins."""

from collections.abc import Sequence
from typing import NamedTuple

from podrank.model import values
from podrank.model.cells import Cell, Row
from podrank.model.games import Seat, Side
from podrank.model.problems import Address, Problem, Skip
from podrank.model.settings import Settings
from podrank.model.text import fold, quote
from podrank.reading import doubts, grid
from podrank.reading.columns import GAMES_THAT_SHOW_A_HABIT, Column, Columns, only
from podrank.reading.layouts.base import GameLayout
from podrank.reading.results import Result
from podrank.reading.roles import Group, Kind


class _Player(NamedTuple):
    name: str
    columns: dict[Kind, Column]


class PlayerColumns(GameLayout):
    name = "a column per player"

    @staticmethod
    def fits(columns: Columns, settings: Settings) -> bool:
        if columns.having(Kind.PLAYER, Group.SEAT, Group.PLACE, Group.LOSER, Group.NAMED):
            return False
        found = grid.candidates(columns)
        # A form may also ask who is filling it in, but then that is one of these players.
        names = {fold(grid.name_of(column)) for column in found}
        if not all(column.mostly(lambda cell: fold(cell.text) in names) for column in columns.having(Kind.PLAYER)):
            return False
        is_new = len(found) > 1 and columns.having(Kind.DATE) and not found[0].sample[1:]
        return bool(sum(bool(column.cells) for column in found) > 1 or is_new or grid.named_as_winners(columns))

    def take_columns(self) -> None:
        source = self.source
        kinds = grid.player_columns(source)
        self._x_is_absent = grid.PRESENT not in kinds.values() and grid.x_is_absent(list(kinds))
        decks = dict.fromkeys(source.columns.having(Kind.DECK, Group.NAMED), Kind.DECK)
        players: dict[object, _Player] = {}
        self._player_at: dict[int, _Player] = {}
        for column, kind in (kinds | decks).items():
            name = grid.name_of(column)
            key: object = source.names.key(name)
            if key in players and kind in players[key].columns and source.names.is_guest(name):
                key = column  # a second guest
            if column in kinds:
                self._player_at[column.index] = players.setdefault(key, _Player(name, {}))
            if key in players:
                own = players[key].columns
                own[kind] = only([own[kind], column] if kind in own else [column]) or column
                source.used[column] = "whether a player was there" if kind is grid.PRESENT else f"a player's {kind}"
        self._winner = only(source.columns.having(Kind.PLAYER, Group.WINNER))
        source.use(self._winner)
        self._members: dict[str, tuple[tuple[str, bool], ...]] = {}
        for column in source.unused():
            if not column.header and column.holds_results and min(self._player_at, default=0) < column.index:
                raise doubts.ask(column, "holds results but has no header", "whose they are, such as Ann Score")

    def groups(self) -> Sequence[Sequence[Row]]:
        """Sums and summaries below the last game look just like one more game."""
        source, rows, dated = self.source, list(self.source.rows), self.calendar.dated
        has_dates = any(map(self.calendar.when, rows))
        while has_dates and not self.calendar.when(rows[-1]):
            label = rows[-1].at(dated[0].index).text
            if not label.replace(" ", "").rstrip(":%").isalpha():
                break
            address = source.address(rows.pop(), dated[0])
            what, fix = f"{quote(label)} looks like a summary, not a game.", "If it is a game, give it a date."
            source.problems.append(Problem(address, what, fix, skipped=True))
        enough = len(rows) + has_dates > GAMES_THAT_SHOW_A_HABIT
        if enough and not self.calendar.when(rows[-1]) and self._is_sum(rows):
            source.remarks.append(f"row {rows.pop().number} is a total")
        return [(row,) for row in rows]

    def _is_sum(self, rows: Sequence[Row]) -> bool:
        totals = {index: values.number(rows[-1].at(index)) or 0 for index in self._player_at}
        return any(totals.values()) and all(
            abs(sum(values.number(row.at(index)) or 0 for row in rows[:-1]) - total) < 1e-6
            for index, total in totals.items()
        )

    def _is_playing(self, row: Row, index: int) -> bool:
        cell, player = row.cells[index], self._player_at[index]
        if grid.PRESENT in player.columns:
            return self.source.flag(row, player.columns[grid.PRESENT])
        return not values.is_nobody(cell) and not (self._x_is_absent and cell.text in ("x", "X"))

    def sides(self, rows: Sequence[Row], draw: bool) -> list[Side]:
        source, row = self.source, rows[0]
        filled = (i for i, cell in enumerate(row.cells) if cell.text and i in self._player_at)
        present = {id(self._player_at[i]): i for i in filled if self._is_playing(row, i)}
        results = [self._result(row, self._player_at[i], i) for i in present.values()]
        if self._winner and len(results) > 1 and not draw:
            winners = source.names.keys_in(row.at(self._winner.index), as_list=True)
            keys = [{source.names.key(seat.player) for seat in result.seats} for result in results]
            if not winners:
                raise source.no_winner(row, self._winner)
            if winners <= set().union(*keys):
                results = [r._replace(won=float(bool(own & winners))) for own, r in zip(keys, results, strict=True)]
            elif values.result(row.at(self._winner.index)) == values.DREW:
                draw = True
            else:
                raise source.unreadable(row, self._winner, "at this table", "Name one of this row's players.")
        return self.ranker.sides(results, draw)

    def _result(self, row: Row, player: _Player, column: int) -> Result:
        source = self.source
        if player.name not in self._members:
            header = Address(source.tab, source.header_row, column)
            if values.is_error(Cell(player.name)):
                raise Skip(header, f"{player.name} is not a player.", "Repair the formula, or type the name.")
            team = [name for names in source.names.split(player.name) for name in names]
            self._members[player.name] = source.members(team or [player.name], header)
        deck = source.label(row, player.columns.get(Kind.DECK), Kind.DECK)
        return Result(
            tuple(Seat(name, deck, guest, row.number, column) for name, guest in self._members[player.name]),
            row.number,
            column,
            source.place(row, player.columns.get(Kind.PLACE)),
            source.score(row, player.columns.get(Kind.SCORE)),
            source.result(row, player.columns.get(Kind.RESULT)),
        )
