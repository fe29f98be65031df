"""Reading single cells. Each reader gives a value, or skips the game and names the cell."""

from collections import defaultdict
from collections.abc import Iterable

from podrank.model import limits, values
from podrank.model.answers import MEANS_SKIP
from podrank.model.cells import UNSAVED, Cell, Row
from podrank.model.emails import masked
from podrank.model.games import Seat
from podrank.model.lazy import lazy
from podrank.model.problems import Address, Skip
from podrank.model.settings import Settings
from podrank.model.text import Spellings, clip, fold, fold_deck, quote
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.mapping import Chair, Mapping
from podrank.reading.extraction.name_cells import NameCells, Sides
from podrank.reading.extraction.skips import Excused, Unreadable
from podrank.reading.headers.kinds import Kind
from podrank.reading.names import Names
from podrank.reading.roster import Roster, check_name, check_player_count

Member = tuple[str, str, bool]  # a name, the deck that was written with it, and whether it is a guest's
_A_LARGE_SCORE = 100


class Cast:
    """The one spelling of each player, deck, title and season, across all the tabs of a log."""

    def __init__(self, roster: Roster, settings: Settings) -> None:
        self.names = Names(roster, settings.guests)
        self.first_seen: dict[str, Address] = {}
        self._labels: defaultdict[Kind, Spellings] = defaultdict(Spellings, {Kind.DECK: Spellings(key=fold_deck)})

    def label(self, text: str, kind: Kind) -> str:
        if len(text) > limits.NAME_LENGTH:
            text = clip(masked(text), limits.NAME_LENGTH)  # half an e-mail address would not be known for one
        return self._labels[kind][text]

    def member(self, text: str, deck: str, address: Address) -> Member:
        check_name(text, address)
        name, guest = self.names.spelling(text), self.names.is_guest(text)
        if not guest:
            self.first_seen.setdefault(name, address)
            check_player_count(len(self.first_seen))
        return name, self.label(deck, Kind.DECK), guest


class CellReader:
    def __init__(self, mapping: Mapping, cast: Cast) -> None:
        self.table, self.marks, self.cast, self.names = mapping.table, mapping.marks, cast, cast.names
        self.name_cells = NameCells(cast.names, mapping.names_are)
        self._is_answered = mapping.is_answered  # under a header, 3/6 is more likely a quiz or a scoreline
        self._score_columns = [slot.score for slot in mapping.slots if slot.score]
        self._teams: dict[tuple[str, bool], list[tuple[Member, ...]]] = {}
        self._scores: dict[Cell, float] = {}

    def address(self, row: Row, column: Column) -> Address:
        return Address(self.table.tab, row.number, column.index)

    def unreadable(self, row: Row, column: Column, wanted: str, fix: str) -> Skip:
        cell, address = row.at(column.index), self.address(row, column)
        if cell.text == UNSAVED:
            what = "This formula's value was never saved."
            return Excused(address, what, "Open the file in a spreadsheet program, and save it again.")
        if values.is_error(cell):
            return Excused(address, f"{quote(cell.text)} is not {wanted}.", "Repair the formula, or type the value.")
        return Skip(address, f"{quote(cell.text)} is not {wanted}.", fix)

    def unknown_mark(self, row: Row, column: Column, wanted: str, fix: str) -> Skip:
        """As `unreadable`, for a result that the log's keeper could explain."""
        skip, address = self.unreadable(row, column, wanted, fix), self.address(row, column)
        if isinstance(skip, Excused):
            return skip
        return Unreadable(address, skip.problem.what, fix, row.at(column.index).text)

    def as_meant(self, row: Row, column: Column, cell: Cell) -> Cell:
        """A result in words that Podrank knows, if it is one of the log's own marks."""
        if self.marks.meaning_of(cell) == MEANS_SKIP:
            what = f"{quote(cell.text) if cell.text else 'A blank'} leaves this game out."
            raise Excused(self.address(row, column), what, f'To rate it, fill in the result or change "{MEANS_SKIP}".')
        return self.marks.translated(cell)

    def members(self, team: Iterable[str], address: Address) -> tuple[Member, ...]:
        return tuple(self.cast.member(*self.name_cells.name_and_deck(member), address) for member in team)

    def teams(self, row: Row, chair: Chair) -> list[tuple[Seat, ...]]:
        """The sides in one player cell: none, one, or several."""
        index, number = chair.column.index, row.number
        text = self._whole_name(row, chair.column, chair.surname) if chair.surname else row.at(index).text
        if not text:
            return []
        teams = self._teams.get((text, chair.is_list))
        if teams is None:
            teams = self._teams[text, chair.is_list] = self._members_in(text, row, chair)
        beside = self.label(row, chair.deck, Kind.DECK) if chair.deck else ""
        if len(teams) == 1 == len(teams[0]):  # nearly every cell, so it is worth a short cut
            name, deck, guest = teams[0][0]
            return [(Seat(name, beside or deck, guest, number, index),)]
        return [tuple(Seat(name, beside or deck, guest, number, index) for name, deck, guest in team) for team in teams]

    def _members_in(self, text: str, row: Row, chair: Chair) -> list[tuple[Member, ...]]:
        if values.is_error(Cell(text)) or (values.is_placeholder(text) and not self.names.is_listed(text)):
            raise self.unreadable(row, chair.column, "a player", "Type the name, or Guest for a visitor.")
        address = self.address(row, chair.column)
        if chair.is_one_name and self.names.is_known(text):
            return [(self.cast.member(text, "", address),)]
        return [self.members(team, address) for team in self._split(text, chair)]

    def _whole_name(self, row: Row, first: Column, last: Column) -> str:
        halves = [column for column in (first, last) if not values.is_nobody(row.at(column.index))]
        for column in halves:
            if values.is_error(row.at(column.index)):
                raise self.unreadable(row, column, "a name", "")
        return " ".join(row.at(column.index).text for column in halves)

    def _split(self, text: str, chair: Chair) -> Sides:
        if chair.is_one_name:
            return ((text,),)
        return self.name_cells.table(text) if chair.is_table else self.name_cells.split(text, chair.is_list)

    def label(self, row: Row, column: Column | None, kind: Kind) -> str:
        """A deck, a season or the like."""
        if not column or values.is_nobody(cell := row.at(column.index)) or values.is_error(cell):
            return ""
        return self.cast.label(cell.text, kind)

    def flag(self, row: Row, column: Column | None) -> bool:
        """A cell that repeats its header, such as Draw under Draw, is a tick."""
        if not column or values.is_nobody(cell := row.at(column.index)):
            return False
        found = values.flag(cell)
        says_draw = column.role.kind is Kind.DRAW and values.is_agreed_draw(cell)
        if found is None and not says_draw and fold(cell.text) not in (fold(column.header), column.role.kind):
            raise self.unreadable(
                row, column, "a yes or a no", "Tick the box or type x for yes; leave it blank for no."
            )
        return found is not False

    def place(self, row: Row, column: Column, cell: Cell) -> float | None:
        """Here and below, `cell` is the column's cell or one item of the list in it."""
        if values.is_nobody(cell):
            return None
        found = values.place(cell)
        if found is None:
            raise self.unknown_mark(row, column, "a place", "Use 1 for the winner, 2 for the runner-up, and so on.")
        return found

    def result(self, row: Row, column: Column, cell: Cell) -> float | None:
        if values.is_nobody(cell):
            return None
        found = values.LOST if values.did_not_finish(cell) else values.result(cell)
        if found is None:
            raise self.unknown_mark(row, column, "a result", "Use won, lost or draw.")
        return found

    def score(self, row: Row, column: Column, cell: Cell) -> float | None:
        if cell not in self._scores:
            if values.is_nobody(cell) or values.did_not_finish(cell):
                return None
            plain, seconds = (
                (self._is_answered and values.out_of(cell)) or values.undressed(cell),
                values.duration(cell),
            )
            found = values.number(plain) if seconds is None else seconds
            if found is None:
                raise self.unknown_mark(row, column, "a score", "Type just the number.")
            if values.could_be_thousands(plain):
                if not self._decimal_mark and "." in plain.text:
                    what = f"{quote(cell.text)} may have a decimal point or a thousands point."
                    fix = "Leave out a thousands point, or add a 0 after decimals."
                    raise Skip(self.address(row, column), what, fix)
                found = values.number(plain, self._decimal_mark or ".") or found
            self._scores[cell] = found
        return self._scores[cell]

    @lazy
    def _decimal_mark(self) -> str | None:
        """Where no score shows it, 1.234 is a decimal unless other scores run into the hundreds."""
        wanted = {column.index for column in self._score_columns}
        typed = dict.fromkeys(cell for row in self.table.rows for i, cell in enumerate(row.cells) if i in wanted)
        cells = list(map(values.undressed, typed))
        plain = (values.number(cell) or 0 for cell in cells if not values.could_be_thousands(cell))
        return values.decimal_mark(cells) or (None if any(abs(score) >= _A_LARGE_SCORE for score in plain) else ".")
