"""A row per game: one winner against losers who tie, or a winning team against a losing one."""

from collections.abc import Sequence

from podrank.model.cells import Row
from podrank.model.games import Side
from podrank.model.settings import Settings
from podrank.reading import doubts, roles
from podrank.reading.columns import Columns, only
from podrank.reading.layouts.base import GameLayout
from podrank.reading.roles import Group, Kind
from podrank.reading.slots import Slot, chair_for, without_team_names


class WinnersAndLosers(GameLayout):
    name = "winners and losers"

    @staticmethod
    def fits(columns: Columns, settings: Settings) -> bool:
        runners_up = [column for column in columns.having(Kind.PLAYER, Group.PLACE) if column.role.side != "1"]
        return not runners_up and all(columns.having(Kind.PLAYER, group) for group in (Group.WINNER, Group.LOSER))

    def take_columns(self) -> None:
        self._winners, self._losers = self._slot(Group.WINNER), self._slot(Group.LOSER)
        first = self._winners.first
        # Under Winners, or an optional Winner 2, a lone winner beats losers who tie.
        pairs = len(self._winners.chairs) > 1 and (
            first.role.member or len(self._winners.chairs) == len(self._losers.chairs)
        )
        self._always_teams = bool(pairs) or "team" in roles.words_of(first.title)
        if not any("," in cell.text for cell in first.cells):  # so commas are no part of these people's names
            self._losers = self._losers._replace(chairs=[chair._replace(is_list=True) for chair in self._losers.chairs])
        doubts.check_no_hidden_player(self.source)

    def _slot(self, group: Group) -> Slot:
        columns = without_team_names(self.source.columns.having(Kind.PLAYER, group))
        if not all(column.answers_to(columns[0].header) or column.role.member for column in columns):
            only([column for column in columns if not column.role.member])
        return Slot("", [chair_for(self.source, column) for column in columns], None, None, None)

    def sides(self, rows: Sequence[Row], draw: bool) -> list[Side]:
        source, row = self.source, rows[0]
        sides = []
        as_teams = self._always_teams
        for place, slot in enumerate((self._winners, self._losers), 1):
            teams = [team for chair in slot.chairs for team in source.teams(row, chair)]
            as_teams = as_teams or (place == 1 and len(teams) > 1 and (slot.chairs[0].is_list or len(slot.chairs) > 1))
            if as_teams and teams:
                teams = [tuple(seat for team in teams for seat in team)]
            sides += [Side(place, team) for team in teams]
        if sides and sides[0].place != 1 and not draw:
            raise source.no_winner(row, self._winners.first)
        return sides
