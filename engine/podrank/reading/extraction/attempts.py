"""One attempt at a quiz from its row."""

from typing import NamedTuple

from podrank.model import values
from podrank.model.cells import Row
from podrank.model.games import Attempt, Country, Occasion
from podrank.model.problems import Address, Skip
from podrank.model.settings import DEFAULT_MARKS
from podrank.model.text import fold, quote, squash
from podrank.reading.countries import country_of
from podrank.reading.extraction.cells import CellReader
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.entrants import Entrant
from podrank.reading.extraction.groups import Group
from podrank.reading.extraction.mapping import Mapping
from podrank.reading.extraction.percentages import Percentages
from podrank.reading.headers.kinds import Kind


class Sender(NamedTuple):
    """Who sent an attempt, as a form records it."""

    email: str  # folded, and empty if the row has none
    cell: Address
    names_a_country: bool  # in the row itself, so that Players was not asked


class AttemptReader:
    def __init__(self, mapping: Mapping, cells: CellReader) -> None:
        columns = mapping.columns
        self._settings, self._cells, self._slot = columns.settings, cells, mapping.slots[0]
        self._quiz, self._country = columns.one(Kind.QUIZ), columns.one(Kind.COUNTRY) or columns.one(Kind.TEAM)
        score, self._result = self._slot.score, self._slot.result
        if self._result and not score and self._result.cells.mostly(lambda cell: values.result(cell) is None):
            score, self._result = self._result, None
        self.scores = Percentages(cells, score, columns.one(Kind.CORRECT), columns.one(Kind.QUESTIONS))
        self._marks = {squash(quiz) or quiz: (quiz, mark) for quiz, mark in self._settings.marks.items()}
        self._countries: dict[str, Country] = {}
        # Settings may give the tab a mark of its own. The built-in marks are only for what a Quiz column names.
        own = self._marks.get(squash(cells.table.tab) or cells.table.tab)
        self._mark_of_the_tab = own[1] if own and squash(own[0]) not in map(squash, DEFAULT_MARKS) else None
        self._email = columns.one(Kind.EMAIL)
        self.senders: dict[int, Sender] = {}  # by row

    @property
    def columns(self) -> list[Column | None]:
        return [self._slot.first, self._quiz, self._result, self._country, self._email, *self.scores.columns]

    def entrants(self, rows: Group) -> list[Entrant]:
        return [Entrant(seats, self._slot, rows[0]) for seats in self._cells.teams(rows[0], self._slot.chairs[0])]

    def outcome(self, rows: Group, entrants: list[Entrant], occasion: Occasion) -> Attempt | None:
        cells, row, scores = self._cells, rows[0], self.scores
        if not entrants and not (scores.column and row.at(scores.column.index).text):
            return None
        player = self._player(row, entrants)
        quiz = cells.label(row, self._quiz, Kind.QUIZ)
        quiz, mark = self._marks.get(squash(quiz) or quiz) or (quiz, self._settings.marks.get(""))
        if not self._quiz and self._mark_of_the_tab is not None:
            mark = self._mark_of_the_tab
        score = scores.read(row, mark)
        if score is None:
            result = cells.result(row, self._result, row.at(self._result.index)) if self._result else None
            if result not in (values.WON, values.LOST):
                address = cells.address(row, scores.column or self._result or self._slot.first)
                raise Skip(address, "This attempt has no score or result.", "Fill in the score, or won or lost.")
            won, mark = result == values.WON, None
        elif mark is None:
            raise Skip(
                cells.address(row, self._quiz or self._slot.first),
                f"The quiz {quote(quiz)} has no mark to beat." if quiz else "This attempt does not name its quiz.",
                f"In Settings, set {quote(f'Win above {quiz}'.strip())} to a percentage.",
            )
        else:
            won = score > mark
        if self._email:
            email = fold(row.at(self._email.index).text)
            has_country = bool(cells.label(row, self._country, Kind.COUNTRY))
            cell = cells.address(row, self._email)
            self.senders[row.number] = Sender(email if "@" in email else "", cell, has_country)
        return Attempt(occasion, player, self._country_of(row, player), quiz, score, mark, won)

    def _player(self, row: Row, entrants: list[Entrant]) -> str:
        seats, address = [seat for e in entrants for seat in e.seats], self._cells.address(row, self._slot.first)
        if len(seats) != 1:
            raise Skip(address, "An attempt needs one player.", "Type one name. List a team's name in Players.")
        if seats[0].guest:
            raise Skip(address, "A guest has no place on a ladder.", "Type the player's own name.")
        if fold(seats[0].player) == fold(self._settings.house_name):
            raise Skip(address, "This is the house's name.", 'Correct it, or change "House name" in Settings.')
        return seats[0].player

    def _country_of(self, row: Row, player: str) -> Country | None:
        cells = self._cells
        name = cells.label(row, self._country, Kind.COUNTRY) or cells.names.roster.countries.get(player)
        if not name:
            return None
        if name not in self._countries:
            self._countries[name] = country_of(cells.cast.label(name, Kind.COUNTRY))
        if fold(name) == fold(self._settings.house_team_name):
            fix = 'Correct it, or change "House team name" in Settings.'
            raise Skip(cells.address(row, self._country or self._slot.first), "This team has the house's name.", fix)
        return self._countries[name]
