"""The columns of one side, in layouts that give a game one row."""

from typing import NamedTuple

from podrank.model.cells import Row
from podrank.model.games import Seat
from podrank.model.problems import Skip
from podrank.reading import roles
from podrank.reading.columns import Column, Columns, only
from podrank.reading.results import Result
from podrank.reading.roles import RESULT_KINDS, Group, Kind
from podrank.reading.source import Chair, Source


class Slot(NamedTuple):
    side: str
    chairs: list[Chair]
    score: Column | None
    place: Column | None
    result: Column | None

    @property
    def first(self) -> Column:
        return self.chairs[0].column

    @property
    def decider(self) -> Column | None:
        return self.place or self.score or self.result

    def teams(self, source: Source, row: Row) -> list[tuple[Seat, ...]]:
        """Several columns, or a column headed Team, make one team. A single cell may hold a tie."""
        if len(self.chairs) == 1 and not (self.chairs[0].is_list and roles.is_team(self.first.title)):
            return source.teams(row, self.chairs[0])
        seats = tuple(seat for chair in self.chairs for team in source.teams(row, chair) for seat in team)
        return [seats] if seats else []

    def results(self, source: Source, row: Row) -> list[Result]:
        teams = self.teams(source, row)
        place, score = source.place(row, self.place), source.score(row, self.score)
        if not teams:
            if place or score:
                raise Skip(source.address(row, self.first), "This result has no player.", "Add the name.")
            return []
        at = (self.decider or self.first).index
        return [Result(seats, row.number, at, place, score, source.result(row, self.result)) for seats in teams]


def sides_of(columns: Columns, *groups: Group) -> list[str]:
    sides = dict.fromkeys(column.role.side for column in columns.having(Kind.PLAYER, *groups))
    return sorted(sides, key=lambda side: int(side) if side.isdecimal() else 0)


def without_team_names(columns: list[Column]) -> list[Column]:
    """Beside Player 1, Team 1 is a club or a team's name. So is Winning team beside Winner."""
    players = [column for column in columns if column.role.member or not roles.is_team(column.title)]
    return players if any(column.role.member < 2 for column in players) else columns


def chair_for(source: Source, column: Column) -> Chair:
    wanted = column.role._replace(kind=Kind.DECK)
    deck = next((other for other in source.columns if other.role == wanted), None)
    source.use(column, deck)
    return Chair.of(column, deck)


def slot_for(source: Source, side: str, *groups: Group) -> Slot:
    def having(kind: Kind) -> list[Column]:
        return [column for column in source.columns.having(kind, *groups) if column.role.side in (side, "")]

    players = without_team_names(having(Kind.PLAYER))
    if Group.NAMED not in groups:
        members = sorted({column.role.member for column in players})
        players = list(filter(None, (only([c for c in players if c.role.member == member]) for member in members)))
    results = [only([column for column in having(kind) if not column.role.member]) for kind in RESULT_KINDS]
    source.use(*results)
    return Slot(side, [chair_for(source, column) for column in players], *results)


def seat_slots(source: Source) -> list[Slot]:
    """Player 1, Player 2 and so on, or sides with names such as red and blue."""
    group = Group.SEAT if sides_of(source.columns, Group.SEAT) else Group.NAMED
    return [slot_for(source, side, group) for side in sides_of(source.columns, group)]
