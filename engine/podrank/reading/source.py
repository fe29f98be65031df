"""A log's rows as a layout reads them. Each reader gives a value, or skips the game and names the cell."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from podrank.model import limits, values
from podrank.model.cells import Cell, Row
from podrank.model.games import Seat
from podrank.model.problems import Address, Problem, Refusal, Skip
from podrank.model.settings import Settings
from podrank.model.text import Spellings, clip, fold, quote
from podrank.reading import roles
from podrank.reading.columns import Column, Columns, sample_of
from podrank.reading.names import Names
from podrank.reading.roster import check_name, check_player_count

_Members = tuple[tuple[str, bool], ...]  # each name, and whether it is a guest's


class Chair(NamedTuple):
    """A column of player names, and the column of their decks."""

    column: Column
    deck: Column | None
    is_list: bool

    @classmethod
    def of(cls, column: Column, deck: Column | None) -> "Chair":
        return cls(column, deck, roles.is_list(column.title))


@dataclass
class Source:
    tab: str
    header_row: int
    columns: Columns
    rows: Sequence[Row]
    settings: Settings
    names: Names
    locale: str
    used: dict[Column, str] = field(default_factory=dict)  # what each was read as
    remarks: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    first_seen: dict[str, Address] = field(default_factory=dict)
    _teams: dict[tuple[str, bool], list[_Members]] = field(default_factory=dict)
    _scores: dict[Cell, float] = field(default_factory=dict)
    _labels: dict[roles.Kind, Spellings] = field(default_factory=dict)

    @property
    def sample(self) -> Sequence[Row]:
        return sample_of(self.rows)

    def use(self, *columns: Column | None) -> None:
        self.used.update((column, str(column.role)) for column in columns if column)

    def unused(self) -> list[Column]:
        """Those that nobody has ruled on, either."""
        return [c for c in self.columns if c not in self.used and c.role.kind is not roles.Kind.IGNORE and c.cells]

    def address(self, row: Row, column: Column) -> Address:
        return Address(self.tab, row.number, column.index)

    def unreadable(self, row: Row, column: Column, wanted: str, fix: str) -> Skip:
        return Skip(self.address(row, column), f"{quote(row.at(column.index).text)} is not {wanted}.", fix)

    def no_winner(self, row: Row, column: Column) -> Skip:
        return Skip(self.address(row, column), "This game has no winner.", "Name the winner, or mark it as a draw.")

    def teams(self, row: Row, chair: Chair) -> list[tuple[Seat, ...]]:
        """The sides in one player cell: none, one, or several that tie."""
        index = chair.column.index
        text = row.at(index).text
        if not text:
            return []
        teams = self._teams.get((text, chair.is_list))
        if teams is None:
            if values.is_error(Cell(text)) or (
                values.is_placeholder(text) and fold(text) not in self.names.roster.names
            ):
                raise self.unreadable(row, chair.column, "a player", "Type the name, or Guest for a visitor.")
            address = self.address(row, chair.column)
            teams = [self.members(team, address) for team in self.names.split(text, chair.is_list)]
            self._teams[text, chair.is_list] = teams
        deck = self.label(row, chair.deck, roles.Kind.DECK) if chair.deck else ""
        return [tuple([Seat(name, deck, guest, row.number, index) for name, guest in team]) for team in teams]

    def members(self, team: Iterable[str], address: Address) -> _Members:
        found = []
        for text in team:
            check_name(text, address)
            name, guest = self.names.spelling(text), self.names.is_guest(text)
            found.append((name, guest))
            if not guest:
                self.first_seen.setdefault(name, address)
        check_player_count(len(self.first_seen))
        return tuple(found)

    def label(self, row: Row, column: Column | None, kind: roles.Kind) -> str:
        """A deck, a season or the like, in one spelling for each kind."""
        if not column or values.is_nobody(cell := row.at(column.index)) or values.is_error(cell):
            return ""
        if kind not in self._labels:
            self._labels[kind] = Spellings()
        return self._labels[kind][clip(cell.text, limits.NAME_LENGTH)]

    def flag(self, row: Row, column: Column | None) -> bool:
        if not column or values.is_nobody(cell := row.at(column.index)):
            return False
        found = values.flag(cell)
        if found is None and not column.answers_to(cell.text):
            raise self.unreadable(
                row, column, "a yes or a no", "Tick the box or type x for yes; leave it blank for no."
            )
        return found is not False

    def place(self, row: Row, column: Column | None) -> float | None:
        if not column or values.is_nobody(cell := row.at(column.index)):
            return None
        found = values.place(cell)
        if found is None:
            raise self.unreadable(row, column, "a place", "Use 1 for the winner, 2 for the runner-up, and so on.")
        return found

    def result(self, row: Row, column: Column | None) -> float | None:
        if not column or values.is_nobody(cell := row.at(column.index)):
            return None
        found = values.result(cell)
        if found is None:
            raise self.unreadable(row, column, "a result", "Use won, lost or draw.")
        return found

    def score(self, row: Row, column: Column | None) -> float | None:
        if not column or values.is_nobody(cell := row.at(column.index)):
            return None
        if cell not in self._scores:
            seconds = values.duration(cell)
            if seconds is not None and self.settings.lowest_score_wins is None:
                raise Refusal("The scores are times.", 'In Settings, set "Lowest score wins" to yes or no.')
            found = values.number(cell) if seconds is None else seconds
            if found is None:
                raise self.unreadable(row, column, "a score", "Type just the number.")
            if values.could_be_thousands(cell):
                if not self._decimal_mark and "." in cell.text:
                    what = f"{quote(cell.text)} may have a decimal point or a thousands point."
                    raise Skip(
                        self.address(row, column), what, "Leave out a thousands point, or add a 0 after decimals."
                    )
                found = values.number(cell, self._decimal_mark or ".") or found
            self._scores[cell] = found
        return self._scores[cell]

    @cached_property
    def _decimal_mark(self) -> str | None:
        """Where no score shows it, 1.234 is a decimal unless other scores run into the hundreds."""
        columns = [column.index for column, meaning in self.used.items() if meaning.endswith("score")]
        cells = dict.fromkeys(row.at(index) for row in self.rows for index in columns)
        plain = (values.number(cell) or 0 for cell in cells if not values.could_be_thousands(cell))
        return values.decimal_mark(cells) or (None if any(abs(score) >= 100 for score in plain) else ".")
