"""A league's bonuses and penalties, from the columns beside the players. They change no game's result."""

from collections import defaultdict
from collections.abc import Iterator

from podrank.model import limits, values
from podrank.model.cells import Row
from podrank.model.games import Game, Seat, Unrated, UnratedReason
from podrank.model.lazy import lazy
from podrank.model.problems import Address, Problem
from podrank.model.text import quote
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.groups import Group
from podrank.reading.extraction.mapping import Mapping
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import LEAGUE_KINDS, Kind, Owner

_NUMBERED = (Owner.SEAT, Owner.PLACE)
_IF_NOT_POINTS = "If the column is not league points, give it another header."


class Bonuses:
    def __init__(self, mapping: Mapping) -> None:
        self._mapping, self._tab = mapping, mapping.table.tab
        self.problems: list[Problem] = []
        self.columns: list[Column] = []  # those that are read
        self._beside: defaultdict[int, list[Column]] = defaultdict(list)  # by the column that a seat comes from
        self._for_place: defaultdict[int, list[Column]] = defaultdict(list)  # where no column holds that place's player
        found = [c for c in mapping.columns if c.role.kind in LEAGUE_KINDS] if mapping.settings.place_points else []
        for column in (column for column in found if column not in mapping.mapped):
            if self._may_be_a_score(column):
                self.problems += [self._score_or_points(column)] if column.cells else []
                continue
            if owners := list(self._owners(column)):
                for owner in owners:
                    self._beside[owner.index].append(column)
            elif place := _place_in(column):
                self._for_place[place].append(column)
            else:
                self.problems += [self._without_an_owner(column)] if column.cells else []
                continue
            self.columns.append(column)
        self.problems += self._beside_no_game() if mapping.settings.place_points else []

    @lazy
    def _column_of_player(self) -> dict[str, Column]:
        return {" ".join(roles.words_of(slot.name)): slot.first for slot in self._mapping.slots if slot.name}

    @lazy
    def _chairs(self) -> list[Column]:
        return [chair.column for slot in self._mapping.slots for chair in slot.chairs]

    def _owners(self, column: Column) -> Iterator[Column]:
        """The columns of the players whom it is for. `Bonus 2` goes with `Player 2`, and with `2nd`."""
        role = column.role
        if role.owner is Owner.NAMED and _name_in(column) in self._column_of_player:
            yield self._column_of_player[_name_in(column)]
        for chair in self._chairs:
            own = chair.role
            if role.owner is Owner.NONE:
                is_theirs = self._mapping.has_a_row_per_player
            else:
                is_alike = role.owner is own.owner or (role.owner is Owner.SEAT and own.owner in _NUMBERED)
                is_theirs = is_alike and role.side == own.side
            if is_theirs and role.member in (0, own.member):
                yield chair

    def _beside_no_game(self) -> Iterator[Problem]:
        """With the players down the side, such a column belongs to no night."""
        for row in (row for row in self._mapping.table.not_games if roles.league_role_of(row.at(0).text)):
            what = f"{quote(row.at(0).text)} belongs to no game, so it is not in the league."
            yield Problem(
                Address(self._tab, row.number, 0), what, f"Use the Adjustments tab. {_IF_NOT_POINTS}", is_uncounted=True
            )

    def _may_be_a_score(self, column: Column) -> bool:
        """Penalties may be a shoot-out, and Strafpunkte the points of a card game."""
        has_scores = self._mapping.scorelines or any(slot.score for slot in self._mapping.slots)
        is_plain = column.told or column.role.kind is Kind.BONUS or Kind.PENALTY in column.words
        return bool(has_scores) and not is_plain

    def _score_or_points(self, column: Column) -> Problem:
        what = f"{quote(column.label)} could be a score or league points, so it is not in the league."
        fix = f'If it is league points, write "penalty" in its header. {_IF_NOT_POINTS}'
        return self._uncounted(self._mapping.table.header.number, column, what, fix)

    def _without_an_owner(self, column: Column) -> Problem:
        word = column.role.kind.capitalize()
        heading = f'like its player, such as "{word} 2" beside "Player 2"'
        return self._uncounted(
            self._mapping.table.header.number,
            column,
            f"Podrank cannot tell whose {quote(column.label)} is, so it is not in the league.",
            f"Head it {f'just {quote(word)}' if self._mapping.has_a_row_per_player else heading}, "
            f"or use the Adjustments tab. {_IF_NOT_POINTS}",
        )

    def _uncounted(self, row: int, column: Column, what: str, fix: str) -> Problem:
        return Problem(Address(self._tab, row, column.index), what, fix, is_uncounted=True)

    def added_to(self, game: Game | Unrated, rows: Group) -> Game | Unrated:
        """A cell that cannot be counted is a problem, and the game is rated all the same."""
        if isinstance(game, Unrated) and game.why is UnratedReason.VOID:
            return game
        points = {(row.number, c): found for row in rows for c in self.columns if (found := self._points(row, c))}
        if not points:
            return game
        places = _places_that_are_not_shared(game)
        columns_of = [
            [*self._beside[seat.column], *self._for_place[place]]
            for seat, place in zip(game.seats, places, strict=True)
        ]
        claimed = {(seat.row, column) for seat, own in zip(game.seats, columns_of, strict=True) for column in own}
        for number, column in (cell for cell in points if cell not in claimed):
            what = f"This {column.role.kind} belongs to no one player, so it is not in the league."
            self.problems.append(self._uncounted(number, column, what, "Move it beside its player, or to Adjustments."))

        def with_points(seat: Seat, columns: list[Column]) -> Seat:
            own = [(column.role.kind, points.get((seat.row, column), 0)) for column in columns]
            bonus = sum(figure for kind, figure in own if kind is Kind.BONUS)
            return seat._replace(bonus=bonus, penalty=sum(abs(figure) for kind, figure in own if kind is Kind.PENALTY))

        return game._replace(seats=tuple(map(with_points, game.seats, columns_of)))

    def _points(self, row: Row, column: Column) -> float:
        cell = row.at(column.index)
        if values.is_nobody(cell) or values.flag(cell) is False:
            return 0
        found = values.score(cell)
        if found is not None and abs(found) <= limits.LEAGUE_POINTS:
            return found
        what = f"{quote(cell.text)} is not a number of points, so this {column.role.kind} is not in the league."
        fix = f"Type a number up to {limits.LEAGUE_POINTS:,}. {_IF_NOT_POINTS}"
        self.problems.append(self._uncounted(row.number, column, what, fix))
        return 0


def _name_in(column: Column) -> str:
    """The Ann of `Ann's bonus`, as `words_of` gives it."""
    return f"{column.role.side} {column.role.member or ''}".strip()


def _place_in(column: Column) -> int:
    """The 1 of `Winner bonus` or `1st place bonus`, or else 0."""
    role = column.role
    return 1 if role.owner is Owner.WINNER else int(role.side) if role.owner is Owner.PLACE else 0


def _places_that_are_not_shared(game: Game | Unrated) -> list[int]:
    """For each seat, with 0 where its side has no place to itself."""
    if isinstance(game, Unrated):
        return [0] * len(game.seats)
    places = (game.places[side] for side in game.side_of_each_seat())
    return [place if game.places.count(place) == 1 else 0 for place in places]
