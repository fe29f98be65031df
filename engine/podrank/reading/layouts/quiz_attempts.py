"""A row per attempt at a quiz."""

from collections.abc import Sequence

from podrank.model import values
from podrank.model.cells import Row
from podrank.model.games import Attempt, Country, Occasion
from podrank.model.problems import Skip
from podrank.model.settings import Settings
from podrank.model.text import Spellings, fold, quote, squash
from podrank.reading.columns import Columns, only
from podrank.reading.countries import country_of
from podrank.reading.layouts.base import Layout
from podrank.reading.percentages import Percentages
from podrank.reading.roles import Kind
from podrank.reading.source import Chair


class QuizAttempts(Layout):
    name = "quiz attempts"

    @staticmethod
    def fits(columns: Columns, settings: Settings) -> bool:
        """A form for one quiz has no Quiz column. There, a plain `Win above` shows what it is."""
        scored = any(columns.having(kind) for kind in (Kind.SCORE, Kind.CORRECT, Kind.RESULT))
        is_quiz = columns.having(Kind.QUIZ) or ("" in settings.marks and not columns.having(Kind.GAME_ID))
        return bool(columns.having(Kind.PLAYER) and scored and is_quiz)

    def take_columns(self) -> None:
        source, columns = self.source, self.source.columns
        self._chair = Chair(only(columns.having(Kind.PLAYER)) or columns[0], None, is_list=False)
        self._quiz, self._result = columns.one(Kind.QUIZ), columns.one(Kind.RESULT)
        self._country = columns.first(Kind.COUNTRY) or columns.first(Kind.TEAM)
        score = columns.one(Kind.SCORE)
        if self._result and not score and self._result.mostly(lambda cell: values.result(cell) is None):
            score, self._result = self._result, None
        self._scores = Percentages(source, score, columns.one(Kind.CORRECT), columns.one(Kind.QUESTIONS))
        source.use(self._chair.column, self._quiz, self._result, self._country)
        self._marks = {squash(quiz) or quiz: (quiz, mark) for quiz, mark in source.settings.marks.items()}
        self._teams = Spellings()
        self._countries: dict[str, Country] = {}

    def read(self, rows: Sequence[Row], occasion: Occasion) -> Attempt | None:
        source, row = self.source, rows[0]
        player = self._player(row)
        if not player:
            return None
        quiz = source.label(row, self._quiz, Kind.QUIZ)
        named = self._marks.get(squash(quiz) or quiz)
        quiz, mark = named or (quiz, self._marks[""][1] if "" in self._marks else None)
        score = self._scores.read(row, mark)
        if score is None:
            result = source.result(row, self._result)
            if result not in (values.WON, values.LOST):
                address = source.address(row, self._scores.column or self._result or self._chair.column)
                raise Skip(address, "This attempt has no score or result.", "Fill in the score, or won or lost.")
            won, mark = result == values.WON, None
        elif mark is None:
            raise Skip(
                source.address(row, self._quiz or self._chair.column),
                f"The quiz {quote(quiz)} has no mark to beat." if quiz else "This attempt does not name its quiz.",
                f"In Settings, set {quote(f'Win above {quiz}'.strip())} to a percentage.",
            )
        else:
            won = score > mark
        return Attempt(occasion, player, self._country_of(row, player), quiz, score, mark, won)

    def _player(self, row: Row) -> str:
        source = self.source
        seats = [seat for team in source.teams(row, self._chair) for seat in team]
        if not seats and not (self._scores.column and row.at(self._scores.column.index).text):
            return ""
        address = source.address(row, self._chair.column)
        if len(seats) != 1:
            raise Skip(address, "An attempt needs one player.", "Type one name. List a team's name in Players.")
        if seats[0].guest:
            raise Skip(address, "A guest has no place on a ladder.", "Type the player's own name.")
        if fold(seats[0].player) == fold(source.settings.house_name):
            raise Skip(address, "This is the house's name.", 'Correct it, or change "House name" in Settings.')
        return seats[0].player

    def _country_of(self, row: Row, player: str) -> Country | None:
        name = self.source.label(row, self._country, Kind.COUNTRY) or self.source.names.roster.countries.get(player)
        if not name:
            return None
        if name not in self._countries:
            self._countries[name] = country_of(self._teams[name])
        if fold(name) == fold(self.source.settings.house_team_name):
            address = self.source.address(row, self._country or self._chair.column)
            raise Skip(
                address, "This team has the house's name.", 'Correct it, or change "House team name" in Settings.'
            )
        return self._countries[name]

    def finish(self, rated: Sequence[Row]) -> None:
        self.calendar.check_ids(rated)
