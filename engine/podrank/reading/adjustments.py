"""The Adjustments tab: league points that come from no game."""

from collections.abc import Sequence
from dataclasses import replace

from podrank.model import limits, values
from podrank.model.cells import EMPTY, Book, Cell, Row, Tab
from podrank.model.emails import masked
from podrank.model.games import Adjustment, Attempt
from podrank.model.problems import Address, Problem, Skip
from podrank.model.settings import DAY_FIRST, MONTH_FIRST, Settings
from podrank.model.tabs import ADJUSTMENTS_TAB
from podrank.model.text import fold, nearest, quote
from podrank.reading import dates
from podrank.reading.extraction.extract import Outcome
from podrank.reading.headers.roles import words_of
from podrank.reading.names import Names, person_called

_HEADERS = {
    "Date": ("date", "day", "night"),
    "Player": ("player", "name", "player name", "who"),
    "Points": ("points", "league points", "pts", "adjustment", "score"),
    "Reason": ("reason", "why", "note", "notes"),
}
_MOST_SUGGESTIONS = 20  # each compares a name with every player's
GIVE_IT_HEADERS = "Give it the headers Date, Player, Points and Reason."


def adjustments_header(tab: Tab) -> tuple[Row, dict[str, int]] | None:
    """The header row, and the column under each header that it has."""
    for row in tab.rows:
        texts = [" ".join(words_of(cell.text)) or fold(cell.text) for cell in row.cells]
        found = {name: texts.index(word) for name, words in _HEADERS.items() for word in words[::-1] if word in texts}
        if {"Date", "Player", "Points"} <= found.keys():
            return row, found
    return None


def read_adjustments(
    book: Book, settings: Settings, names: Names, played: Sequence[Outcome], date_order: str
) -> tuple[list[Adjustment], list[Problem]]:
    tab = book.tab(ADJUSTMENTS_TAB)
    if not tab or not tab.rows:
        return [], _misnamed(book) if settings.place_points else []
    header, corner = adjustments_header(tab), Address(tab.name, 1, 0)
    if not settings.place_points:  # then a tab of that name with other headers is just the users' own
        unused = Problem(
            corner, "These adjustments have no effect, since there is no league.", 'Set "Points for places".'
        )
        return [], [unused] if header and tab.rows[-1] is not header[0] else []
    if not header:
        what = "This tab's adjustments cannot be read, so they are not in the league."
        return [], [Problem(corner, what, GIVE_IT_HEADERS, is_uncounted=True)]
    rows = [row for row in tab.rows if row.number > header[0].number]
    return _AdjustmentReader(tab.name, header[1], names, played).read(rows, date_order, book.locale)


def _misnamed(book: Book) -> list[Problem]:
    what, fix = "This tab's points are not in the league.", f"To count them, call it {quote(ADJUSTMENTS_TAB)}."
    alike = (tab for tab in book.tabs if "adjustment" in fold(tab.name) and adjustments_header(tab))
    return [Problem(Address(tab.name, 1, 0), what, fix, is_uncounted=True) for tab in alike]


class _AdjustmentReader:
    def __init__(self, tab: str, columns: dict[str, int], names: Names, played: Sequence[Outcome]) -> None:
        self._tab, self._columns, self._names = tab, columns, names
        seats = (seat for game in played if not isinstance(game, Attempt) for seat in game.seats)
        self._players = {fold(masked(name)): name for name in {seat.player for seat in seats if not seat.guest}}
        self._suggestions = 0

    def _cell(self, row: Row, header: str) -> Cell:
        return row.at(self._columns[header]) if header in self._columns else EMPTY

    def _fault(self, row: Row, header: str, what: str, fix: str) -> Skip:
        address = Address(self._tab, row.number, self._columns[header])
        return Skip(address, f"{what} This adjustment is not in the league.", fix)

    def read(self, rows: Sequence[Row], date_order: str, locale: str) -> tuple[list[Adjustment], list[Problem]]:
        rows = [row for row in rows if self._cell(row, "Player").text or self._cell(row, "Points").text]
        days = dates.read_dates([self._cell(row, "Date") for row in rows], date_order, locale)
        found, problems = [], []
        if days.guessed:
            what = f"These dates could be {DAY_FIRST} or {MONTH_FIRST}. They were read {days.order}."
            address = Address(self._tab, rows[0].number, self._columns["Date"])
            problems.append(Problem(address, what, 'Set "Date order" in Settings.'))
        for row in rows:
            try:
                if not (moment := days.of[self._cell(row, "Date")]):
                    raise self._fault(row, "Date", "This row has no whole date.", "Write it like 2026-01-31.")
                reason = self._cell(row, "Reason").text
                found.append(Adjustment(moment.date(), self._player(row), self._points(row), reason))
            except Skip as fault:
                problems.append(replace(fault.problem, skipped=False, is_uncounted=True))
        return found, problems

    def _player(self, row: Row) -> str:
        text = self._cell(row, "Player").text
        if name := self._players.get(person_called(text, self._names)):
            return name
        if not text:
            raise self._fault(row, "Player", "This row has no player.", "Add the name.")
        self._suggestions += 1
        guess = self._suggestions <= _MOST_SUGGESTIONS and nearest(text, sorted(self._players.values()))
        fix = f"Did you mean {quote(guess)}?" if guess else "Check the name. It counts once they have a game or a bye."
        raise self._fault(row, "Player", f"{quote(text)} has not played.", fix)

    def _points(self, row: Row) -> float:
        points = values.score(cell := self._cell(row, "Points"))
        if points is None or abs(points) > limits.LEAGUE_POINTS:
            fix = f"Type a number up to {limits.LEAGUE_POINTS:,}, with a minus to take points away."
            raise self._fault(
                row, "Points", f"{quote(cell.text) if cell.text else 'A blank'} is not a number of points.", fix
            )
        return points
