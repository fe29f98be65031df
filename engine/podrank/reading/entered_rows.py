"""Which rows of the Entered games tab make which game, once people have sorted, copied and corrected them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from podrank.model import values
from podrank.model.cells import EMPTY, Cell, Row
from podrank.model.nights import has_time, night_at
from podrank.model.problems import Address, Problem
from podrank.model.text import fold
from podrank.reading import dates

_WHAT_WAS_PLAYED = ("Title", "Player", "Team", "Place", "Deck", "Seat", "Score")
_LONGEST_RETRY = timedelta(minutes=10)  # between the two copies of a game that was appended twice


class Undo(NamedTuple):
    moment: datetime
    row: int


class EnteredGame(NamedTuple):
    id: str  # a changed copy that kept its original's Game ID has a number after it
    rows: list[Row]  # none if they cannot be told from another game's
    entered: Cell
    is_ticked_void: bool = False
    undo: Undo | None = None
    replaces: str = ""  # the id of the game that it corrects

    @property
    def is_void(self) -> bool:
        return self.is_ticked_void or self.undo is not None


class EnteredRows:
    def __init__(self, tab: str, rows: Sequence[Row], columns: Mapping[str, int]) -> None:
        self._tab, self._columns = tab, columns
        self.games: list[EnteredGame] = []
        self.problems: list[Problem] = []
        self._undone: dict[str, Undo] = {}
        undos = []
        by_id: defaultdict[str, list[Row]] = defaultdict(list)
        for row in rows:
            game_id = self._cell(row, "Game ID").text
            if self._cell(row, "Player").text or self._cell(row, "Place").text:
                by_id[game_id].append(row)
            elif self._says_void(row):
                undos.append(row)
        replaced = {self._cell(own[0], "Replaces").text for own in by_id.values()}
        for row in undos:
            # A correction's own Void row matters only once the correction's rows, or their Replaces, are gone.
            game_id, is_for_a_correction = self._cell(row, "Game ID").text, bool(self._cell(row, "Replaces").text)
            if is_for_a_correction and game_id in replaced:
                continue
            self._undone[game_id] = Undo(self._moment(row, "Entered") or datetime.min, row.number)
            if is_for_a_correction and game_id in by_id:
                what = "This row voids a game that was corrected, but no correction of it is left."
                self._flag(row, what, "To count the game again, delete this row. To keep it void, empty its Replaces.")
        for game_id, own in by_id.items():
            self._add(game_id, own)

    def _cell(self, row: Row, header: str) -> Cell:
        return row.at(self._columns[header]) if header in self._columns else EMPTY

    def _says_void(self, row: Row) -> bool:
        return bool(values.flag(self._cell(row, "Void")))

    def _line(self, row: Row) -> float:
        """0 for a row that someone added without one."""
        return values.number(self._cell(row, "Line")) or 0

    def _add(self, game_id: str, rows: list[Row]) -> None:
        if not game_id:  # each of these rows is skipped for that, and says so
            self.games.append(EnteredGame("", rows, EMPTY))
            return
        times = Counter(filter(None, map(self._line, rows)))
        repeated = {line for line in times if times[line] > 1}
        if not repeated:
            self._add_versions(game_id, [rows])
            return
        distinct = {self._meaning(row) for row in rows if self._line(row)}
        are_exact_copies = len(distinct) == len(times)
        is_copied_whole = 1 in repeated and (2 in repeated or 2 not in times)
        if is_copied_whole and not are_exact_copies:
            self._add_changed_copies(game_id, rows)
            return
        self._add_versions(game_id, [rows])
        if are_exact_copies and self._span(rows) > _LONGEST_RETRY:
            what = "These rows repeat an earlier game with the same Game ID, so it was rated once."
            self._flag(rows[-1], what, "If it was a rematch, give its rows an ID of their own. If not, delete them.")
        elif not are_exact_copies and len(repeated) > 1:  # one repeated Line is a row that was copied to add a player
            what = "This game has copied rows, which were rated as more of its players."
            fix = "If they are another game, give them an ID of their own. If not, give them the next Line numbers."
            self._flag(rows[-1], what, fix)

    def _add_changed_copies(self, game_id: str, rows: list[Row]) -> None:
        versions = self._versions(rows)
        if not versions:
            what = "Several games have this Game ID, and their rows are mixed up."
            self._flag(rows[0], what, "Give each game's rows an ID of their own.", skipped=True)
            entered = self._cell(rows[0], "Entered")
            self.games.append(EnteredGame(game_id, [], entered, undo=self._undone.get(game_id)))
            return
        rated = [game.rows[0] for game in self._add_versions(game_id, versions) if not game.is_void]
        if game_id in self._undone:
            what = "Several games have the Game ID of an undo. This one was taken to be the game that was undone."
            self._flag(versions[0][0], what, "Give the copy's rows an ID of their own.")
        for row in rated[1:]:
            what = f"The game in row {rated[0].number} has the same Game ID. Both games were rated."
            self._flag(row, what, "Give this game's rows an ID of their own, or delete them if it is the same game.")

    def _add_versions(self, game_id: str, versions: Sequence[list[Row]]) -> list[EnteredGame]:
        for number, rows in enumerate(versions, 1):
            own_id = game_id if number == 1 else f"{game_id} ({number})"
            entered, is_ticked = self._cell(rows[0], "Entered"), any(map(self._says_void, rows))
            replaces = self._cell(rows[0], "Replaces").text if number == 1 else ""  # a copy is another game
            undone = self._undone.get(own_id)
            self.games.append(EnteredGame(own_id, self._once_each(rows), entered, is_ticked, undone, replaces))
        return self.games[-len(versions) :]

    def _span(self, rows: Sequence[Row]) -> timedelta:
        """The time from the first of these rows being entered to the last."""
        moments = [moment for row in rows if (moment := self._moment(row, "Entered"))]
        return max(moments) - min(moments) if moments else timedelta()

    def _flag(self, row: Row, what: str, fix: str, skipped: bool = False) -> None:
        self.problems.append(Problem(Address(self._tab, row.number, self._columns["Game ID"]), what, fix, skipped))

    def _meaning(self, row: Row) -> object:
        """Equal in both copies of a game that was appended twice, even if midnight came between them."""
        day, entered = self._moment(row, "Date"), self._moment(row, "Entered")
        night = day and day.date()
        if entered and has_time(entered) and entered.date() == night:
            night = night_at(entered)
        return self._line(row), night, *(fold(self._cell(row, header).text) for header in _WHAT_WAS_PLAYED)

    def _moment(self, row: Row, header: str) -> datetime | None:
        """Only for comparing rows, so the order of day and month does not matter."""
        return next(filter(None, dates.readings(self._cell(row, header))), None)

    def _once_each(self, rows: Sequence[Row]) -> list[Row]:
        if len(set(map(self._line, rows))) == len(rows):
            return list(rows)
        first: dict[object, Row] = {}
        for row in rows:
            first.setdefault(self._meaning(row) if self._line(row) else row.number, row)
        return list(first.values())

    def _versions(self, rows: list[Row]) -> list[list[Row]]:
        """The rows of each different game, the first to be entered first. Empty if they cannot be told apart."""
        for copies in (self._parted_by_time(rows), self._parted_at_each_first_line(rows)):
            if all(map(self._is_whole, copies)):
                versions: defaultdict[frozenset[object], list[Row]] = defaultdict(list)
                for copy in sorted(copies, key=lambda copy: self._moment(copy[0], "Entered") or datetime.max):
                    versions[frozenset(map(self._meaning, copy))] += copy
                return list(versions.values())
        return []

    def _parted_by_time(self, rows: list[Row]) -> list[list[Row]]:
        copies: defaultdict[tuple[Cell, Cell], list[Row]] = defaultdict(list)
        for row in sorted(rows, key=self._line):
            copies[self._cell(row, "Entered"), self._cell(row, "Date")].append(row)
        return list(copies.values())

    def _parted_at_each_first_line(self, rows: list[Row]) -> list[list[Row]]:
        copies: list[list[Row]] = []
        for row in rows:
            if not copies or self._line(row) == 1:
                copies.append([])
            copies[-1].append(row)
        return copies

    def _is_whole(self, rows: list[Row]) -> bool:
        lines = [line for row in rows if (line := self._line(row))]
        has_a_table = len(rows) > 1 or values.is_bye(self._cell(rows[0], "Place"))
        return has_a_table and lines.count(1) == 1 and lines == sorted(lines)
