"""One game from its rows, whatever the layout."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cache, partial
from itertools import product

from podrank.model import limits, values
from podrank.model.cells import Cell, Row
from podrank.model.games import Game, Occasion, Seat, Unrated, UnratedReason
from podrank.model.problems import Address, Skip
from podrank.model.settings import Settings
from podrank.model.text import fold, quote
from podrank.reading.extraction.assembly import game_of, unrated
from podrank.reading.extraction.calendar import Calendar
from podrank.reading.extraction.cells import CellReader
from podrank.reading.extraction.columns import Column, best_of
from podrank.reading.extraction.direction import Direction
from podrank.reading.extraction.entrants import Entrant, Entrants
from podrank.reading.extraction.groups import Group, Grouping
from podrank.reading.extraction.mapping import Layout, Mapping
from podrank.reading.extraction.ranking import at
from podrank.reading.extraction.remarks import LIST_THEM, strangers_in_last_place
from podrank.reading.extraction.skips import NamedTwice
from podrank.reading.extraction.table import A_HABIT
from podrank.reading.extraction.teams import TeamColumn, by_results, by_sides
from podrank.reading.extraction.verdicts import Judge
from podrank.reading.headers.kinds import Kind, Owner, Role
from podrank.reading.names import Names

_SEVERAL_GAMES = "This date seems to have several games."
_ADD_AN_ID = "Add a Game ID column, with the same number on each row of one game."
_LONGEST_GAME = timedelta(hours=12)  # one may run past midnight


class GameReader:
    def __init__(
        self, mapping: Mapping, cells: CellReader, calendar: Calendar, grouping: Grouping, direction: Direction
    ) -> None:
        self._settings, self._mapping, self._cells, self._calendar = mapping.settings, mapping, cells, calendar
        self._tab, self._grouping, columns = mapping.table.tab, grouping, mapping.columns
        self._entrants = Entrants(mapping, cells)
        self._teams = TeamColumn(mapping, mapping.team, cells, grouping.groups) if mapping.team else None
        sides = [slot.side for slot in mapping.slots if slot.side]
        self._slots_share_sides = len(set(sides)) < len(sides)
        self.judge = Judge(mapping, cells, direction)
        self._zap, self._draw, self._void, self._first = map(columns.one, (Kind.ZAP, Kind.DRAW, Kind.VOID, Kind.FIRST))
        self._spare_results = _columns_that_say_nobody_won(mapping)
        has_decks = any(column.role.kind is Kind.DECK for column in mapping.mapped)
        # Beside Player 1 and Player 2 alone, it shows that their order may not be the result.
        winners_decks = [] if has_decks or mapping.by_column_order else columns.having(Kind.DECK, Owner.WINNER)
        self._winners_deck = best_of(winners_decks)
        self._is_by_rows = mapping.has_a_row_per_player
        self._slots_are_seats = _are_seats(mapping)
        self.strangers = strangers_in_last_place(mapping, cells.names)
        self._is_a_mark = cache(partial(_is_a_mark, cells.names))

    @property
    def columns(self) -> list[Column | None]:
        spare = (column for column in self._spare_results if not _gainsays_the_order(column, self._mapping))
        ticks = [self._zap, self._draw, self._void, *spare]
        return [*self._mapping.mapped, *ticks, self._first, self._winners_deck]

    def entrants(self, rows: Group) -> list[Entrant]:
        if self.strangers:
            self._check_for_a_note(rows[0])
        if self._is_by_rows:
            self._check_rows(rows)
            found = [entrant for row in rows for entrant in self._entrants.of(row)]
            sides = self._teams.sides(found) if self._teams else found
            if self._mapping.by_row_order:
                for rank, side in enumerate(sides, 1):
                    side.rank = rank
            return sides
        found = self._entrants.of(rows[0])
        if self._mapping.equals_are_a_team:
            return by_results(found, are_gains=self._mapping.are_running_totals)
        return by_sides(found) if self._slots_share_sides else found

    def _check_for_a_note(self, row: Row) -> None:
        for slot in self._mapping.slots[2:]:
            if self.strangers.get(fold(row.at(slot.first.index).text)):
                raise Skip(self._cells.address(row, slot.first), "This may be a note, not a player.", LIST_THEM)

    def outcome(self, rows: Group, entrants: list[Entrant], occasion: Occasion) -> Game | Unrated | None:
        """None if the rows hold no game. Raises Skip if it cannot be rated."""
        if not entrants:
            return None
        if self._void and any(self._cells.flag(row, self._void) for row in rows):
            return unrated(occasion, entrants, UnratedReason.VOID)
        zap, draw = self._ticks(rows) if self._zap or self._draw else (False, False)
        spare = self._spare_results
        verdicts = (
            [row.at(c.index) for c in spare for row in rows if _says_nobody_won(row.at(c.index), c)] if spare else []
        )
        people = [entrant for entrant in entrants if not self._is_a_mark(entrant.seats[0].player)]
        if not people:
            return None
        if len(people) < len(entrants):
            marks = [Cell(entrant.seats[0].player) for entrant in entrants if entrant not in people]
            if len(people) == 1 and any(map(values.is_bye, marks)):
                return unrated(occasion, people, UnratedReason.BYE)
            verdicts += [mark for mark in marks if not values.is_bye(mark)]
        if len(people) == 1:
            return self._alone(rows, people[0], occasion)
        self._check_table(people)
        if verdicts and any(map(values.says_all_lost, verdicts)):
            return unrated(occasion, people, UnratedReason.ALL_LOST)
        places = [1.0] * len(people) if draw or verdicts else self.judge.places(rows, people, occasion)
        if isinstance(places, UnratedReason):
            return unrated(occasion, people, places)
        if self._first or self._slots_are_seats:
            self._set_turns(rows, people)
        if self._winners_deck and places.count(min(places)) == 1:
            self._set_deck(rows, people[places.index(min(places))])
        return game_of(occasion, people, places, zap)

    def _ticks(self, rows: Group) -> tuple[bool, bool]:
        """Table Zap, and Draw."""
        cells, zap, draw = self._cells, False, False
        for row in rows:
            zap, draw = cells.flag(row, self._zap) or zap, cells.flag(row, self._draw) or draw
            if zap and draw and self._draw:
                raise Skip(cells.address(row, self._draw), "Both Table Zap and Draw are ticked.", "Untick one.")
        return zap, draw

    def _alone(self, rows: Group, entrant: Entrant, occasion: Occasion) -> Unrated:
        results = [*entrant.slot.own, *self._mapping.scorelines, *(naming.column for naming in self._mapping.namings)]
        if any(values.is_bye(row.at(column.index)) for row in rows for column in results):
            return unrated(occasion, [entrant], UnratedReason.BYE)
        seat = entrant.seats[0]
        if len(entrant.seats) > 1 and entrant.won in (values.WON, values.LOST):
            return unrated(
                occasion, [entrant], UnratedReason.WON_TOGETHER if entrant.won else UnratedReason.LOST_TOGETHER
            )
        alone = f"{quote(seat.player)} is the only player" if len(entrant.seats) == 1 else "This team is the only side"
        raise self._skip(seat, f"{alone} in this game so far.", "Add the others.")

    def _set_deck(self, rows: Group, winner: Entrant) -> None:
        """Some logs record only the winner's."""
        deck = next(filter(None, (self._cells.label(row, self._winners_deck, Kind.DECK) for row in rows)), "")
        if len(winner.seats) == 1 and not winner.seats[0].deck:
            winner.seats = (winner.seats[0]._replace(deck=deck),)

    def _set_turns(self, rows: Group, entrants: list[Entrant]) -> None:
        cells = (row.at(self._first.index) for row in rows) if self._first else ()
        first = next(filter(None, (self.judge.resolver.sides(cell, entrants) for cell in cells if cell.text)), None)
        if any(entrant.turn is not None for entrant in entrants):
            return
        for index, entrant in enumerate(entrants):
            if first and len(first) == 1:
                entrant.turn = 1 if index in first else None
            elif self._slots_are_seats and not self._first:
                entrant.turn = index + 1

    def _check_rows(self, rows: Group) -> None:
        cells, calendar = self._cells, self._calendar
        ids = self._grouping.ids
        for row, column in product(rows, self._grouping.keys):
            if values.is_error(row.at(column.index)):
                raise cells.unreadable(row, column, f"a {'Game ID' if column in ids else column.label}", "")
        if ids and not any(rows[0].at(column.index).text for column in ids):
            raise Skip(cells.address(rows[0], ids[0]), "This row has no Game ID.", "Fill it in.")
        moments = [(when, row) for row in rows if (when := calendar.when(row))]
        days = {when.date(): row for when, row in moments}
        if len(days) > 1 and max(when for when, _ in moments) - min(when for when, _ in moments) > _LONGEST_GAME:
            what = f"The game that starts in row {rows[0].number} has two dates."
            raise Skip(cells.address([*days.values()][1], calendar.dated[0]), what, "Correct the date or the Game ID.")

    def _check_table(self, entrants: Sequence[Entrant]) -> None:
        several_games = (at(entrants[0], self._tab), _SEVERAL_GAMES, _ADD_AN_ID) if self._grouping.is_by_date else None
        side_of: dict[str, int] = {}
        for index, entrant in enumerate(entrants):
            for seat in entrant.seats:
                if side_of.setdefault(seat.player, index) != index and not seat.guest:
                    fix = "Correct one of them, or give two people of one name an initial each."
                    twice = (
                        Address(self._tab, seat.row, seat.column),
                        f"{quote(seat.player)} is in this game twice.",
                        fix,
                    )
                    names = [seat.player for entrant in entrants for seat in entrant.seats if not seat.guest]
                    raise NamedTwice(*(several_games or twice), seat.player, len(names) - len(set(names)))
        if several_games and _has_two_winners_and_two_seconds(entrants):
            raise Skip(*several_games)
        if len(entrants) > (most := self._settings.most_sides):
            raise self._skip(entrants[most].seats[0], *too_many_sides(len(entrants), self._settings))

    def _skip(self, seat: Seat, what: str, fix: str) -> Skip:
        return Skip(Address(self._tab, seat.row, seat.column), what, fix)


def too_many_sides(sides: int, settings: Settings) -> tuple[str, str]:
    """What is wrong, and its fix."""
    if sides > limits.SIDES:
        what = f"This game has {sides} sides, and Podrank can rate at most {limits.SIDES} in one game."
        return what, "If it is really several games, give each its own Game ID."
    what = f'This game has {sides} sides, and "Max sides" is {settings.most_sides}.'
    return what, f'Raise "Max sides" in Settings; it goes up to {limits.SIDES}.'


def _are_seats(mapping: Mapping) -> bool:
    """Where the winner has a column of their own, Player 1 sat first, unless nobody ever changes columns."""
    if mapping.layout is not Layout.SEATS_AND_WINNER or any(len(slot.chairs) != 1 for slot in mapping.slots):
        return False
    columns = [slot.first for slot in mapping.slots]
    are_numbered = all(c.words[:1] in (("player",), ("p",), ("seat",)) and c.role.side in c.words for c in columns)
    never_move = len(columns[0].cells) >= A_HABIT and all(len(column.cells.pool) <= 1 for column in columns)
    return are_numbered and not never_move


def _is_a_mark(names: Names, text: str) -> bool:
    """Draw, Bye or Double loss, typed where a name goes."""
    cell = Cell(text)
    return (values.is_draw(cell) or values.is_bye(cell) or values.says_all_lost(cell)) and not names.is_listed(text)


def _columns_that_say_nobody_won(mapping: Mapping) -> list[Column]:
    """Beside a winner and a loser, a Result or a Score column that is not needed may still say Draw, ID or the like."""
    roles = (Role(Kind.RESULT), Role(Kind.SCORE), Role(Kind.SCORELINE))
    spare = (column for column in mapping.columns if column.role in roles and column not in mapping.mapped)
    return [column for column in spare if column.cells.share(partial(_says_nobody_won, column=column))]


def _says_nobody_won(cell: Cell, column: Column) -> bool:
    """0.5 is a draw under Result, but a margin under Score."""
    is_half_a_win = column.role.kind is Kind.RESULT and values.result(cell) == values.DREW
    return is_half_a_win or values.is_draw(cell) or values.is_agreed_draw(cell) or values.says_all_lost(cell)


def _gainsays_the_order(column: Column, mapping: Mapping) -> bool:
    """Whether an L, a name or a score may show that Player 1 did not win. Such a column must still be asked about."""
    if not mapping.by_column_order:
        return False
    names = {name for slot in mapping.slots for chair in slot.chairs for name in chair.column.cells.pool}

    def is_a_result(cell: Cell) -> bool:
        return values.result(cell) == values.LOST or fold(cell.text) in names

    return column.role.kind is not Kind.RESULT or bool(column.cells.share(is_a_result))


def _has_two_winners_and_two_seconds(entrants: Sequence[Entrant]) -> bool:
    places = [e.place or (None if e.won is None else 1 if e.won == values.WON else 2) for e in entrants]
    return places.count(1) > 1 and places.count(2) > 1
