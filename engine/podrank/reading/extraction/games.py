"""One game from its rows, whatever the layout."""

from collections.abc import Sequence
from datetime import timedelta
from functools import lru_cache

from podrank.model import limits, values
from podrank.model.cells import Cell, Row
from podrank.model.games import Game, Occasion, Seat, Unrated, Why
from podrank.model.problems import Address, Skip
from podrank.model.text import fold, quote
from podrank.reading.extraction.calendar import Calendar
from podrank.reading.extraction.cells import CellReader
from podrank.reading.extraction.entrants import Entrant, Entrants
from podrank.reading.extraction.groups import Group, Grouping
from podrank.reading.extraction.ranking import at, places_of
from podrank.reading.extraction.remarks import LIST_THEM, strangers_in_last_place
from podrank.reading.extraction.skips import Unplayed
from podrank.reading.extraction.winners import DRAW, Resolver
from podrank.reading.headers.kinds import Kind, Owner, Role
from podrank.reading.mapping.columns import Column, Mapping
from podrank.reading.mapping.shape import LAST_PLACE, Layout, Shape
from podrank.reading.mapping.table import A_HABIT

ADD_AN_ID = "Add a Game ID column, with the same number on each row of one game."
_LONGEST_GAME = timedelta(hours=12)  # one may run past midnight


class GameReader:
    def __init__(
        self, mapping: Mapping, shape: Shape, cells: CellReader, calendar: Calendar, grouping: Grouping
    ) -> None:
        self._settings, self._shape, self._cells, self._calendar = mapping.settings, shape, cells, calendar
        self._tab, self._ids = mapping.table.tab, grouping.ids
        self._entrants = Entrants(mapping, shape, cells, grouping.groups)
        self.resolver = Resolver(shape, cells.names)
        self._zap, self._draw, self._void, self._first = map(mapping.one, (Kind.ZAP, Kind.DRAW, Kind.VOID, Kind.FIRST))
        # Beside a winner and a loser, a Result column still has something to say: Draw.
        spare = (column for column in mapping if column.role == Role(Kind.RESULT) and column not in shape.columns)
        self._verdict = next((column for column in spare if column.cells.share(_says_draw)), None)
        self._is_by_rows = shape.has_a_row_per_player
        self._is_by_date = self._is_by_rows and not grouping.ids and not mapping.settings.games_end_at
        self._slots_are_seats = _are_seats(shape)
        self.strangers = strangers_in_last_place(mapping, shape, cells.names)
        self._marks: dict[str, bool] = {}

    @property
    def columns(self) -> list[Column | None]:
        return [*self._shape.columns, self._zap, self._draw, self._void, self._first, self._verdict]

    def entrants(self, rows: Group) -> list[Entrant]:
        if self._is_by_rows:
            self._check_rows(rows)
        for slot in self._shape.slots[2:] if self.strangers else ():
            if self.strangers.get(fold(rows[0].at(slot.first.index).text)):
                raise Skip(self._cells.address(rows[0], slot.first), "This may be a note, not a player.", LIST_THEM)
        return self._entrants.of(rows)

    def outcome(self, rows: Group, entrants: list[Entrant], occasion: Occasion) -> Game | Unrated | None:
        """None if the rows hold no game. Raises Skip if it cannot be rated."""
        if not entrants:
            return None
        cells, zap, draw = self._cells, False, False
        for row in rows if self._zap or self._draw or self._void or self._verdict else ():
            if cells.flag(row, self._void):
                return _unrated(occasion, entrants, Why.VOID)
            zap, draw = cells.flag(row, self._zap) or zap, cells.flag(row, self._draw) or draw
            if zap and draw and self._draw:
                raise Skip(cells.address(row, self._draw), "Both Table Zap and Draw are ticked.", "Untick one.")
            draw = draw or bool(self._verdict and _says_draw(row.at(self._verdict.index)))

        people = [entrant for entrant in entrants if not self._is_a_mark(entrant.seats[0].player)]
        if len(people) < len(entrants):
            marks = [Cell(entrant.seats[0].player) for entrant in entrants if entrant not in people]
            draw = draw or any(map(values.is_draw, marks))
            if not people or (len(people) == 1 and any(map(values.is_bye, marks))):
                return _unrated(occasion, people, Why.BYE) if people else None
        if len(people) == 1:
            return self._alone(rows, people[0], occasion)
        self._check_table(people)
        places = None if draw else self._places(rows, people, occasion)
        if isinstance(places, Why):
            return _unrated(occasion, people, places)
        if self._first or self._slots_are_seats:
            self._set_turns(rows, people)
        return _game(occasion, people, places or [1] * len(people), zap)

    def _is_a_mark(self, name: str) -> bool:
        """Draw or Bye, typed where a name goes."""
        if name not in self._marks:
            is_word = values.is_draw(Cell(name)) or values.is_bye(Cell(name))
            self._marks[name] = is_word and not self._cells.names.is_listed(name)
        return self._marks[name]

    def _alone(self, rows: Group, entrant: Entrant, occasion: Occasion) -> Unrated:
        results = [*entrant.slot.own, *self._shape.scorelines, *(naming.column for naming in self._shape.namings)]
        if any(values.is_bye(row.at(column.index)) for row in rows for column in results):
            return _unrated(occasion, [entrant], Why.BYE)
        seat = entrant.seats[0]
        if len(entrant.seats) > 1 and entrant.won in (values.WON, values.LOST):
            return _unrated(occasion, [entrant], Why.WON_TOGETHER if entrant.won else Why.LOST_TOGETHER)
        alone = f"{quote(seat.player)} is the only player" if len(entrant.seats) == 1 else "This team is the only side"
        raise self._skip(seat, f"{alone} in this game so far.", "Add the others.")

    def _places(self, rows: Group, entrants: list[Entrant], occasion: Occasion) -> list[float] | Why | None:
        """None is a draw."""
        shape = self._shape
        if entrants[0].rank > 1:
            raise self._no_winner(Skip, rows[0], shape.slots[0].first)
        if entrants[0].rank and not shape.namings and entrants[0].score is None:
            return [entrant.rank for entrant in entrants]
        self._read_scorelines(rows[0], entrants)
        named = self._named(rows, entrants)
        if named.get(1) == DRAW:
            return None
        if 1 in named:
            for index, entrant in enumerate(entrants):
                entrant.won = float(index in named[1])
        elif not any(entrant.has_result for entrant in entrants):
            column = shape.namings[0].column if shape.namings else next(iter(shape.scorelines), None)
            raise self._no_winner(Unplayed, rows[0], column or entrants[0].slot.decider or entrants[0].slot.first)
        elif shape.namings and not entrants[0].rank and all(e.place is e.won is None for e in entrants):
            raise self._no_winner(Skip, rows[0], shape.namings[0].column)
        elif len(entrants) == 2 and (entrants[0].slot.result is None) != (entrants[1].slot.result is None):
            told, other = entrants if entrants[0].slot.result else entrants[::-1]
            other.won = None if told.won is None else 1 - told.won

        wins = {entrant.won for entrant in entrants}
        has_an_order = any(entrant.place or entrant.rank for entrant in entrants)  # places that all tie are a draw
        if wins == {values.WON} and not has_an_order:
            return Why.WON_TOGETHER
        if wins == {values.LOST} and not has_an_order and len({entrant.score for entrant in entrants}) == 1:
            return Why.LOST_TOGETHER
        if len(named) > 1 and not any(entrant.place for entrant in entrants):
            place_of = {index: place for place, indexes in named.items() for index in indexes}
            return [place_of.get(index, LAST_PLACE - 1) for index in range(len(entrants))]
        return places_of(entrants, self._settings.lowest_wins(occasion.title) and not shape.scorelines, self._tab)

    def _read_scorelines(self, row: Row, entrants: list[Entrant]) -> None:
        """One scoreline gives the scores. Several are sets, and whoever took more of them wins."""
        sets: list[tuple[float, float]] = []
        for column in self._shape.scorelines:
            if not values.is_nobody(cell := row.at(column.index)):
                found = values.any_scoreline(cell) if len(entrants) == 2 else []
                if not found and not self._shape.namings:
                    raise self._cells.unreadable(row, column, "a scoreline for two sides", "Write it like 2-1.")
                sets += found
        if sets:
            scores = sets[0] if len(sets) == 1 else (sum(a > b for a, b in sets), sum(a < b for a, b in sets))
            entrants[0].score, entrants[1].score = scores

    def _named(self, rows: Group, entrants: list[Entrant]) -> dict[int, frozenset[int]]:
        """The sides that are named for each place. Winner 1 and Winner 2 add up, and two plain columns must agree."""
        named: dict[int, frozenset[int]] = {}
        for column, place in self._shape.namings:
            for row in rows:
                if values.is_nobody(cell := row.at(column.index)):
                    continue
                sides = self.resolver.sides(cell, entrants)
                if sides is None:
                    raise self._cells.unreadable(row, column, "at this table", "Name one of this game's players.")
                adds_up = column.role.member or self._is_by_rows or column.role.owner is Owner.LOSER
                if named.get(place, sides) != sides and not adds_up:
                    raise Skip(self._cells.address(row, column), "The winner columns disagree.", "Correct one of them.")
                if any(sides & others for other, others in named.items() if other != place):
                    raise Skip(
                        self._cells.address(row, column), "One player is given two places.", "Correct one of them."
                    )
                named[place] = named.get(place, sides) | sides
        if LAST_PLACE in named and len(self._shape.namings) == 1:  # only the loser is written down
            return {1: named[LAST_PLACE] and frozenset(range(len(entrants))) - named[LAST_PLACE]}
        return named if 1 in named else {}

    def _set_turns(self, rows: Group, entrants: list[Entrant]) -> None:
        cells = (row.at(self._first.index) for row in rows) if self._first else ()
        first = next(filter(None, (self.resolver.sides(cell, entrants) for cell in cells if cell.text)), None)
        if any(entrant.turn is not None for entrant in entrants):
            return
        for index, entrant in enumerate(entrants):
            if first and len(first) == 1:
                entrant.turn = 1 if index in first else None
            elif self._slots_are_seats and not self._first:
                entrant.turn = index + 1

    def _check_rows(self, rows: Group) -> None:
        cells, calendar = self._cells, self._calendar
        for column in self._ids:
            if values.is_error(rows[0].at(column.index)):
                raise cells.unreadable(rows[0], column, "a Game ID", "")
        if self._ids and not any(rows[0].at(column.index).text for column in self._ids):
            raise Skip(cells.address(rows[0], self._ids[0]), "This row has no Game ID.", "Fill it in.")
        moments = [(when, row) for row in rows if (when := calendar.when(row))]
        days = {when.date(): row for when, row in moments}
        if len(days) > 1 and max(when for when, _ in moments) - min(when for when, _ in moments) > _LONGEST_GAME:
            what = f"The game that starts in row {rows[0].number} has two dates."
            raise Skip(cells.address([*days.values()][1], calendar.dated[0]), what, "Correct the date or the Game ID.")

    def _check_table(self, entrants: Sequence[Entrant]) -> None:
        if self._is_by_date and _may_be_two_games(entrants):
            raise Skip(at(entrants[0], self._tab), "This date seems to have several games.", ADD_AN_ID)
        side_of: dict[str, int] = {}
        for index, entrant in enumerate(entrants):
            for seat in entrant.seats:
                if side_of.setdefault(seat.player, index) != index and not seat.guest:
                    fix = "Correct one of them, or give two people of one name an initial each."
                    raise self._skip(seat, f"{quote(seat.player)} is in this game twice.", fix)
        if len(entrants) > (most := self._settings.most_sides):
            fix = f'Raise "Max sides" in Settings; it goes up to {limits.SIDES}.'
            what = f'This game has {len(entrants)} sides, and "Max sides" is {most}.'
            raise self._skip(entrants[most].seats[0], what, fix)

    def _no_winner(self, skip: type[Skip], row: Row, column: Column) -> Skip:
        fix = "Fill in the result, or mark it as a draw."
        return skip(self._cells.address(row, column), "This game has no winner.", fix)

    def _skip(self, seat: Seat, what: str, fix: str) -> Skip:
        return Skip(Address(self._tab, seat.row, seat.column), what, fix)


def _are_seats(shape: Shape) -> bool:
    """Where the winner has a column of their own, Player 1 sat first, unless nobody ever changes columns."""
    if shape.layout is not Layout.SEATS_AND_WINNER or any(len(slot.chairs) != 1 for slot in shape.slots):
        return False
    columns = [slot.first for slot in shape.slots]
    are_numbered = all(c.words[:1] in (("player",), ("p",), ("seat",)) and c.role.side in c.words for c in columns)
    never_move = len(columns[0].cells) >= A_HABIT and all(len(column.cells.pool) <= 1 for column in columns)
    return are_numbered and not never_move


def _says_draw(cell: Cell) -> bool:
    return values.result(cell) == values.DREW


def _may_be_two_games(entrants: Sequence[Entrant]) -> bool:
    names = [seat.player for entrant in entrants for seat in entrant.seats if not seat.guest]
    places = [e.place or (None if e.won is None else 1 if e.won == values.WON else 2) for e in entrants]
    return len(set(names)) < len(names) or (places.count(1) > 1 and places.count(2) > 1)


def _unrated(occasion: Occasion, entrants: Sequence[Entrant], why: Why) -> Unrated:
    return Unrated(occasion, tuple(seat for entrant in entrants for seat in _seats(entrant, None)), why)


def _game(occasion: Occasion, entrants: Sequence[Entrant], places: Sequence[float], zap: bool) -> Game:
    """In a standard order, so that how tied sides were listed cannot matter."""
    if zap:
        places = [1 + (place > min(places)) for place in places]
    turns = _turns(entrants)
    sides = sorted(
        [(place, _seats(e, turn)) for place, e, turn in zip(places, entrants, turns, strict=True)], key=_order
    )
    in_order = [place for place, _ in sides]
    return Game(
        occasion,
        tuple([seat for _, seats in sides for seat in seats]),
        _shared(tuple([in_order.index(place) + 1 for place in in_order])),
        _shared(tuple([len(seats) for _, seats in sides])),
        zap,
    )


def _order(side: tuple[float, tuple[Seat, ...]]) -> tuple[float, str]:
    return side[0], side[1][0].player


def _turns(entrants: Sequence[Entrant]) -> list[int | None]:
    """Counted from 1. Turns that repeat, or pass the number of sides, are not known."""
    typed = [entrant.turn for entrant in entrants if entrant.turn is not None]
    if not typed or len(set(typed)) < len(typed):
        return [None] * len(entrants)
    if len(typed) == len(entrants):
        return [sorted(typed).index(turn) + 1 for turn in typed]
    return [int(e.turn) if e.turn and e.turn in range(1, len(entrants) + 1) else None for e in entrants]


def _seats(entrant: Entrant, turn: int | None) -> tuple[Seat, ...]:
    seats, score = entrant.seats, entrant.score
    if score is not None or turn:
        seats = tuple([Seat(*seat[:5], score if seat.score is None else seat.score, turn) for seat in seats])
    if len(seats) == 1:
        return seats
    # A name in both slots of a team is that player alone.
    players = {seat.player: seat for seat in reversed(seats) if not seat.guest}
    return tuple(sorted([*players.values(), *(seat for seat in seats if seat.guest)], key=lambda seat: seat[:2]))


@lru_cache(maxsize=1024)
def _shared(numbers: tuple[int, ...]) -> tuple[int, ...]:
    """A log has few patterns of places and sizes, so its games can share them."""
    return numbers
