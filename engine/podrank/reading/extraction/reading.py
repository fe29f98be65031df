"""What a table gives under a mapping: its games in order of play, and its problems."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from podrank.model.games import Attempt, Game, Unrated
from podrank.model.problems import Problem, Skip
from podrank.model.text import listed, quote
from podrank.reading.extraction import checks
from podrank.reading.extraction.attempts import AttemptReader, Sender
from podrank.reading.extraction.bonuses import Bonuses
from podrank.reading.extraction.extract import Extraction, Outcome, Play
from podrank.reading.extraction.mapping import Layout
from podrank.reading.extraction.order import Moment
from podrank.reading.extraction.ranking import at, has_no_first_place
from podrank.reading.extraction.skips import Unplayed
from podrank.reading.extraction.table import Table
from podrank.reading.extraction.views import IGNORED, ColumnView, views_of
from podrank.reading.headers.kinds import Kind

_MOST_NAMED = 3  # rows of totals, or titles


@dataclass(frozen=True)
class Reading:
    """How a tab was read, and what it gave."""

    tab: str
    layout: Layout
    columns: list[ColumnView]
    remarks: list[str]
    played: list[tuple[Moment, Outcome]]  # in order of play
    zone: timedelta | None  # of those moments, if the log says
    problems: list[Problem]
    skips: list[Skip]
    lowest_wins_in: set[str]  # titles
    seasons_are_titles: bool
    senders: dict[int, Sender]  # of a quiz's attempts, by row
    passed_over: Sequence[Problem] = ()  # games that are not in `played`, and have no problem of their own
    date_order: str = ""  # where its dates show it

    @property
    def is_quiz(self) -> bool:
        return self.layout is Layout.QUIZ

    @property
    def is_imported(self) -> bool:
        return self.layout in (Layout.BG_STATS, Layout.BOARD_GAME_GEEK)

    @property
    def meanings(self) -> list[tuple[str, str]]:
        return [(column.header, column.meaning) for column in self.columns if column.meaning != IGNORED]

    @property
    def ignored(self) -> list[str]:
        return [column.header for column in self.columns if column.meaning == IGNORED]

    def describe(self) -> str:
        remarks = f" ({', '.join(self.remarks)})" if self.remarks else ""
        return f"Read {quote(self.tab)} as {self.layout}{remarks}."


def reading_of(
    extraction: Extraction, today: date, among_tabs: bool = False, guard: Callable[[Play], Skip | None] | None = None
) -> Reading:
    """`guard` sees each game that was played, and may give a reason for skipping it."""
    mapping, schedule, bonuses = extraction.mapping, extraction.schedule, Bonuses(extraction.mapping)
    has_places = any(slot.place for slot in mapping.slots)
    found: dict[int, Outcome] = {}
    skips, fixtures, leaderless = [], [], []
    for index, play in enumerate(extraction.plays()):
        outcome = (guard and not isinstance(play.outcome, Unplayed | None) and guard(play)) or play.outcome
        if isinstance(outcome, Unplayed):
            fixtures.append((schedule.occasions[index].day, outcome.problem))
        elif isinstance(outcome, Skip):
            skips.append(outcome)
        elif outcome:
            found[index] = outcome
            if bonuses.columns and not isinstance(outcome, Attempt):
                found[index] = bonuses.added_to(outcome, play.rows)
            if has_places and not isinstance(outcome, Unrated) and has_no_first_place(play.entrants):
                leaderless.append(at(min(play.entrants, key=lambda entrant: entrant.place or 0), mapping.table.tab))
    rated = [(index, game) for index, game in found.items() if isinstance(game, Game | Attempt)]
    played = [(schedule.moments[index], found[index]) for index in schedule.order if index in found]
    problems = [*extraction.grouping.problems, *(skip.problem for skip in skips), *bonuses.problems]
    problems += checks.flags(extraction, rated, today)
    problems += checks.without_a_first_place(leaderless, len(rated))
    unplayed = checks.unplayed(fixtures, played[-1][1].occasion.day if played else None, today)
    problems += unplayed
    passed_over = [problem for _, problem in fixtures if problem not in unplayed]
    if mapping.table.turned_from:
        passed_over = [_problem_turned_back(problem, mapping.table) for problem in passed_over]
        problems = [_problem_turned_back(problem, mapping.table) for problem in problems]
        played = [(moment, _game_turned_back(game, mapping.table)) for moment, game in played]
    return Reading(
        tab=mapping.table.tab,
        layout=mapping.layout,
        columns=[] if mapping.table.turned_from else views_of(mapping.columns, extraction.used, among_tabs),
        remarks=list(_remarks(extraction)),
        played=played,
        zone=extraction.calendar.zone,
        problems=problems,
        skips=skips,
        lowest_wins_in={
            title
            for title in {game.occasion.title for game in found.values()}
            if extraction.direction.titles_seen.get(title, mapping.settings.lowest_wins(title))
        },
        seasons_are_titles=bool(extraction.season and extraction.season.role.kind is Kind.TITLE),
        senders=extraction.reader.senders if isinstance(extraction.reader, AttemptReader) else {},
        passed_over=passed_over,
        date_order=next((found.evident_order for found in extraction.calendar.dates.values()), ""),
    )


def _problem_turned_back(problem: Problem, table: Table) -> Problem:
    return replace(problem, address=problem.address and table.address(problem.address.row, problem.address.column))


def _game_turned_back(game: Outcome, table: Table) -> Outcome:
    if isinstance(game, Attempt):
        return game
    cells = (table.address(seat.row, seat.column) for seat in game.seats)
    seats = (seat._replace(row=cell.row, column=cell.column) for seat, cell in zip(game.seats, cells, strict=True))
    return game._replace(seats=tuple(seats))


def _remarks(extraction: Extraction) -> Iterator[str]:
    table, directions = extraction.mapping.table, extraction.direction.titles_seen
    if not table.header.number:
        yield "no header"
    if extraction.mapping.are_running_totals:
        yield "running totals"
    lowest = [title for title, is_lowest in directions.items() if is_lowest]
    if directions:
        yield f"the {'lowest' if len(lowest) == len(directions) else 'highest'} score wins"
    if 0 < len(lowest) < len(directions):
        yield f"the lowest in {listed(map(quote, lowest)) if len(lowest) <= _MOST_NAMED else f'{len(lowest)} titles'}"
    yield from extraction.calendar.remarks
    if extraction.schedule.newest_first:
        yield "newest first"
    totals = [*table.totals, *extraction.grouping.totals]
    if len(totals) > _MOST_NAMED:
        yield f"{len(totals)} rows of totals"
    elif totals:
        yield f"totals in row {listed(map(str, totals))}"
