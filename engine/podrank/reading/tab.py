"""Reading one tab as a log: its games in order of play, its problems, and how it was read."""

from dataclasses import dataclass
from datetime import date
from itertools import groupby

from podrank.model import limits
from podrank.model.cells import Tab
from podrank.model.games import Attempt, Game
from podrank.model.problems import OverLimit, Problem, Skip
from podrank.model.settings import Settings
from podrank.model.text import fold, quote
from podrank.reading.header import find_log
from podrank.reading.layouts.quiz_attempts import QuizAttempts
from podrank.reading.names import Names
from podrank.reading.near_misses import near_misses
from podrank.reading.order import Calendar
from podrank.reading.roster import Roster
from podrank.reading.source import Source


@dataclass(frozen=True)
class Reading:
    """How a tab was read, and what it gave."""

    tab: str
    layout: str
    meanings: list[tuple[str, str]]  # each column used, and what it was read as
    ignored: list[str]
    remarks: list[str]
    games: list[Game]
    attempts: list[Attempt]
    problems: list[Problem]

    @property
    def is_quiz(self) -> bool:
        return self.layout == QuizAttempts.name

    @property
    def has_games(self) -> bool:
        return bool(self.games or self.attempts)

    def describe(self) -> str:
        plain = [label for label, meaning in self.meanings if fold(label) == meaning]
        others = [(label, meaning) for label, meaning in self.meanings if fold(label) != meaning]
        columns = [", ".join(plain)] if plain else []
        for meaning, same in groupby(others, key=lambda pair: pair[1]):
            columns.append(f"{', '.join(label for label, _ in same)} = {meaning}")
        remarks = f" ({', '.join(self.remarks)})" if self.remarks else ""
        ignored = f" Ignored: {', '.join(self.ignored)}." if self.ignored else ""
        return f"Read {quote(self.tab)} as {self.layout}{remarks}. Columns: {'; '.join(columns)}.{ignored}"


def read_tab(tab: Tab, settings: Settings, roster: Roster, locale: str, today: date) -> Reading:
    header, columns, rows, layout_type = find_log(tab, settings)
    source = Source(tab.name, header, columns, rows, settings, Names(roster, settings.guests), locale)
    if not header:
        source.remarks.append("no header")
    calendar = Calendar(source)
    layout = layout_type(source, calendar)

    # Rows are read down the sheet, so that a name keeps its first spelling, and then put in order of play.
    groups = layout.groups()
    order = calendar.in_order(groups)
    found: dict[int, Game | Attempt] = {}
    seats = 0
    for index, occasion in sorted(order):
        try:
            game = layout.read(groups[index], occasion)
        except Skip as skip:
            source.problems.append(skip.problem)
            continue
        if game:
            found[index] = game
            calendar.check(groups[index][0], today)
            seats += len(game.seats) if isinstance(game, Game) else 1
            _check_seats(seats)
    layout.finish([groups[index][0] for index in found])
    played = [found[index] for index, _ in order if index in found]
    games = [game for game in played if isinstance(game, Game)]
    players = {game.player for game in played if isinstance(game, Attempt)}
    players.update(seat.player for game in games for seat in game.seats)
    rated_names = {name: address for name, address in source.first_seen.items() if name in players}
    unmatched = [
        Problem(setting.address, f"The log has no column {quote(setting.header)}.", "Check it against the header.")
        for setting in settings.columns
        if not columns.called(setting.header)
    ]
    return Reading(
        tab.name,
        layout.name,
        [(column.label, source.used[column]) for column in columns if column in source.used],
        [column.label for column in columns if column not in source.used and (column.header or column.cells)],
        source.remarks,
        games,
        [attempt for attempt in played if isinstance(attempt, Attempt)],
        [*source.problems, *unmatched, *near_misses(rated_names, games, roster)],
    )


def _check_seats(seats: int) -> None:
    if seats > limits.SEATS:
        raise OverLimit(
            f"The log is past the limit of {limits.SEATS:,} seats (a seat is one player in one game).",
            "Move older games to another file, and carry the ratings over as Start rating in Players.",
        )
