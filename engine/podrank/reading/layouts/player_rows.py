"""A row per player, with a Game ID or a date that says which rows are one game."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise

from podrank.model import values
from podrank.model.cells import Row
from podrank.model.games import Side
from podrank.model.problems import Address, NotALog, Problem, Refusal, Skip
from podrank.model.settings import Settings
from podrank.model.text import fold, quote
from podrank.reading import doubts
from podrank.reading.columns import Column, Columns, only
from podrank.reading.layouts.base import GameLayout
from podrank.reading.results import Result
from podrank.reading.roles import RESULT_KINDS, Group, Kind
from podrank.reading.source import Chair

_ADD_AN_ID = 'Add a Game ID column, with the same number on each row of one game, or set "Column <header>" to Game ID.'
_LONE_ROWS_THAT_ARE_NO_LOG = 4
_LONGEST_GAME = timedelta(hours=12)  # one may run past midnight


class PlayerRows(GameLayout):
    name = "a row per player"

    @staticmethod
    def fits(columns: Columns, settings: Settings) -> bool:
        results = any(columns.having(kind) for kind in RESULT_KINDS) or columns.having(Kind.PLAYER, Group.WINNER)
        return bool(columns.having(Kind.PLAYER) and results)

    def take_columns(self) -> None:
        source, columns = self.source, self.source.columns
        if not self.calendar.id and not self.calendar.dated:
            raise NotALog("Each row is one player, but no Game ID or Date column says where a game ends.", _ADD_AN_ID)
        self._chair = Chair.of(only(columns.having(Kind.PLAYER)) or columns[0], columns.first(Kind.DECK))
        self._team, self._place = columns.one(Kind.TEAM), columns.one(Kind.PLACE)
        self._title, self._table = columns.first(Kind.TITLE), columns.first(Kind.TABLE)
        self._score = self._backup(columns.having(Kind.SCORE))
        # A column headed Winner either names the winner or, like Won, says whether this row's player won.
        outcome = self._backup(columns.having(Kind.RESULT) + columns.having(Kind.PLAYER, Group.WINNER))
        names_winner = outcome and outcome.role.kind is Kind.PLAYER and not outcome.holds_results
        self._winner = outcome if names_winner else None
        self._won = None if names_winner else outcome
        if self._won and self._won.mostly(lambda cell: values.result(cell) is None):
            raise doubts.ask(self._won, "does not hold wins and losses", "Place or Score")
        if self._won and any((values.place(cell) or 1) > 1 for cell in self._won.cells):
            raise doubts.ask(self._won, "holds numbers above 1, so not just wins and losses", "Place or Score")
        source.use(*self._chair[:2], self._team, self._place, self._score, outcome)
        if not self.calendar.id:
            doubts.check_no_hidden_player(source)

    def _backup(self, rivals: list[Column]) -> Column | None:
        """Beside a Place column, a choice between two others is not worth a question."""
        return None if self._place and len(rivals) > 1 else only(rivals)

    def groups(self) -> Sequence[Sequence[Row]]:
        rows = [row for row in self.source.rows if self._is_filled(row)]
        groups = self._by_id(rows, self.calendar.id) if self.calendar.id else self._by_date(rows)
        for column in filter(None, (self._title, self._table)):
            groups = [part for game in groups for part in self._parted(game, column)]
        mixed = [] if self.calendar.id else [game for game in groups if self._may_be_two_games(game)]
        if 2 * len(mixed) > len(groups):
            address = self.source.address(mixed[0][0], self.calendar.dated[0])
            raise Refusal("This date has several games, and nothing says where one ends.", _ADD_AN_ID, address)
        if len(rows) >= _LONE_ROWS_THAT_ARE_NO_LOG and len(groups) == len(rows):
            shared = self.calendar.id or self.calendar.dated[0]
            raise NotALog(
                f"Each row is one player, but no two rows share a {quote(shared.label)}, so no game has two players.",
                f'{_ADD_AN_ID} For quiz attempts, set "Win above".',
            )
        # Where team-mates' scores ever differ they are each one's own, and add up.
        self._own_scores = any(
            len({row.at(self._score.index) for row in team if row.at(self._score.index).text}) > 1
            for game in (groups if self._team else ())
            for team in self._teams(game)
            if self._score
        )
        return groups

    def _is_filled(self, row: Row) -> bool:
        columns = (self._chair.column, self._place, self._score)
        return any(column and not values.is_nobody(row.at(column.index)) for column in columns)

    def _by_id(self, rows: list[Row], column: Column) -> list[list[Row]]:
        cells = [row.at(column.index) for row in rows]
        ids = [fold(cell.text) if (number := values.number(cell)) is None else repr(number) for cell in cells]
        first_row_only = not any(a and a == b for a, b in pairwise(ids))
        keyed = []
        current, day = "", None
        for row, game in zip(rows, ids, strict=True):
            when = self.calendar.when(row)
            game = game or (current if first_row_only else "")
            current, day = game, when.date() if when else day
            if game:
                keyed.append((game, day, row))
            else:
                address = self.source.address(row, column)
                self.source.problems.append(Problem(address, "This row has no Game ID.", "Fill it in.", skipped=True))
        # IDs start again each day if one player has the same ID on two days.
        player = self._chair.column.index
        seats = {(game, fold(row.at(player).text), day) for game, day, row in keyed}
        daily = len({seat[:2] for seat in seats}) < len(seats)
        groups: dict[object, list[Row]] = {}
        for game, day, row in keyed:
            groups.setdefault((game, day) if daily else game, []).append(row)
        return list(groups.values())

    def _by_date(self, rows: list[Row]) -> list[list[Row]]:
        groups: dict[object, list[Row]] = {}
        when: object = None
        for row in rows:
            when = self.calendar.when(row) or row.at(self.calendar.dated[0].index).text or when
            groups.setdefault(when, []).append(row)
        return list(groups.values())

    def _parted(self, rows: list[Row], column: Column) -> list[list[Row]]:
        """Rows of one date or ID are separate games if they are at different tables, or of different titles."""
        parts: dict[str, list[Row]] = {}
        label = ""
        for row in rows:
            label = fold(row.at(column.index).text) or label
            parts.setdefault(label, []).append(row)
        if len(parts) < 2 or (self.calendar.id and min(map(len, parts.values())) < 2):
            return [rows]
        self.source.use(column)
        return list(parts.values())

    def _may_be_two_games(self, rows: Sequence[Row]) -> bool:
        names = [row.at(self._chair.column.index).text for row in rows]
        keys = [self.source.names.key(name) for name in names if name and not self.source.names.is_guest(name)]
        places = [values.place(team[0].at(self._place.index)) for team in self._teams(rows)] if self._place else []
        if self._won and not places:
            places = [
                1 if values.result(team[0].at(self._won.index)) == values.WON else 2 for team in self._teams(rows)
            ]
        return len(set(keys)) < len(keys) or (places.count(1) > 1 and places.count(2) > 1)

    def _teams(self, rows: Sequence[Row]) -> list[list[Row]]:
        teams: dict[object, list[Row]] = {}
        for row in rows:
            teams.setdefault(self.source.label(row, self._team, Kind.TEAM) or row.number, []).append(row)
        return list(teams.values())

    def sides(self, rows: Sequence[Row], draw: bool) -> list[Side]:
        source, dated = self.source, self.calendar.dated
        if not self.calendar.id and self._may_be_two_games(rows):
            raise Skip(source.address(rows[0], dated[0]), "This date seems to have several games.", _ADD_AN_ID)
        moments = [(when, row) for row in rows if (when := self.calendar.when(row))]
        days = {when.date(): row for when, row in moments}
        if len(days) > 1 and max(moments)[0] - min(moments)[0] > _LONGEST_GAME:
            what = f"The game that starts in row {rows[0].number} has two dates."
            raise Skip(source.address([*days.values()][1], dated[0]), what, "Correct the date or the Game ID.")
        winners = self._named_winners(rows, self._winner) if self._winner and not draw else set()
        results = [result for team in self._teams(rows) for result in self._team_results(team, winners)]
        return self.ranker.sides(results, draw)

    def _named_winners(self, rows: Sequence[Row], column: Column) -> set[str]:
        names, winners = self.source.names, set()
        playing = {key for row in rows for key in names.keys_in(row.at(self._chair.column.index))}
        for row in rows:
            cell = row.at(column.index)
            keys = names.keys_in(cell, as_list=True)
            if not keys <= playing and values.result(cell) != values.DREW:
                raise self.source.unreadable(row, column, "at this table", "Name one of this game's players.")
            winners |= keys if keys <= playing else playing
        return winners

    def _team_results(self, rows: Sequence[Row], winners: set[str]) -> list[Result]:
        results = [result for row in rows for result in self._results(row, winners)]
        if len(rows) == 1:
            return results
        places = {result.place: result for result in results if result.place is not None}
        wins = {result.won: result for result in results if result.won is not None and not self._winner}
        for different in (places, wins):
            if len(different) > 1 and self._team:
                odd = [*different.values()][1]
                fix = f'Make them agree. If they are not a team, set "Column {self._team.label}" to ignore.'
                raise Skip(Address(self.source.tab, odd.row, odd.column), "Team-mates have different results.", fix)
        scores = [result.score for result in results if result.score is not None]
        return [
            results[0]._replace(
                seats=tuple(seat for result in results for seat in result.seats),
                place=next(iter(places), None),
                score=(sum(scores) if self._own_scores else scores[0]) if scores else None,
                won=max((result.won for result in results if result.won is not None), default=None),
            )
        ]

    def _results(self, row: Row, winners: set[str]) -> list[Result]:
        source = self.source
        teams = source.teams(row, self._chair)
        if not teams:
            raise Skip(source.address(row, self._chair.column), "This result has no player.", "Add the name.")
        place = source.place(row, self._place)
        # With a place written, a score such as DNF does no harm.
        score = source.score(row, self._score) if place is None else None
        at = (self._place or self._score or self._won or self._winner or self._chair.column).index
        won = source.result(row, self._won)
        return [
            Result(
                seats,
                row.number,
                at,
                place,
                score,
                float(source.names.key(seats[0].player) in winners) if winners else won,
            )
            for seats in teams
        ]
