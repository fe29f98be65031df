"""Reading one tab: try its mapping, then rate it or ask."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from podrank.model.cells import Tab
from podrank.model.games import Attempt, Game, Unrated
from podrank.model.lazy import lazy
from podrank.model.problems import Problem, Skip
from podrank.model.settings import Settings
from podrank.model.settings_tab import read_settings
from podrank.model.text import listed, quote
from podrank.reading.extraction import checks
from podrank.reading.extraction.attempts import AttemptReader, Sender
from podrank.reading.extraction.cells import Cast
from podrank.reading.extraction.columns import Columns
from podrank.reading.extraction.extract import Extraction, Outcome
from podrank.reading.extraction.mapping import Layout, NoMapping
from podrank.reading.extraction.order import Moment
from podrank.reading.extraction.ranking import at, has_no_first_place
from podrank.reading.extraction.skips import Unplayed
from podrank.reading.finding.doubts import doubt_about
from podrank.reading.finding.doubts.grids import may_be_accounts
from podrank.reading.finding.doubts.trial import Doubt, Trial
from podrank.reading.finding.header import find_table
from podrank.reading.finding.interview.options import Pairs, options_for
from podrank.reading.finding.interview.question import Question
from podrank.reading.finding.layouts import shape_of
from podrank.reading.finding.settle import mapping_of
from podrank.reading.headers.kinds import Kind
from podrank.reading.roster import Roster
from podrank.reading.views import IGNORED, ColumnView, views_of

_MOST_TOTALS_NAMED = 3
_SIMPLEST = "The simplest log has the headers Date, 1st, 2nd and 3rd, and a row per game."


@dataclass(frozen=True)
class Context:
    """What every tab of a log is read with."""

    settings_tab: Tab | None
    overrides: Sequence[tuple[str, str]]
    roster: Roster
    locale: str
    today: date

    @lazy
    def settings(self) -> Settings:
        return read_settings(self.settings_tab, self.overrides).settings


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
    seasons_are_titles: bool
    senders: dict[int, Sender]  # of a quiz's attempts, by row

    @property
    def is_quiz(self) -> bool:
        return self.layout is Layout.QUIZ

    @property
    def meanings(self) -> list[tuple[str, str]]:
        return [(column.header, column.meaning) for column in self.columns if column.meaning != IGNORED]

    @property
    def ignored(self) -> list[str]:
        return [column.header for column in self.columns if column.meaning == IGNORED]

    def describe(self) -> str:
        remarks = f" ({', '.join(self.remarks)})" if self.remarks else ""
        return f"Read {quote(self.tab)} as {self.layout}{remarks}."


class Candidate:
    """A tab that may be the log. Only a sample of it is read until it is chosen."""

    def __init__(self, tab: Tab, context: Context) -> None:
        self.name, self.is_cut, self._context = tab.name, tab.is_cut, context
        self._table = find_table(tab, context.settings, context.locale, context.roster.names)
        self.mapping: Columns = mapping_of(self._table.sample, context.settings)
        self.trial: Trial | None = None
        try:
            self.trial = self._try(self.mapping)
            self.doubt = doubt_about(self.trial)
        except NoMapping as gap:
            self.doubt = Doubt(str(gap), is_open=True)

    @property
    def has_games(self) -> bool:
        """A tab that raises a question has games too: they are what the question is about."""
        if not self.trial:
            return False
        return self.doubt.is_log and not may_be_accounts(self.trial) if self.doubt else bool(self.trial.tried)

    def _try(self, mapping: Columns) -> Trial:
        return Trial(mapping, shape_of(mapping), Cast(self._context.roster, mapping.settings))

    def _try_with(self, answer: Pairs) -> Trial:
        context = replace(self._context, overrides=[*self._context.overrides, *answer])
        return self._try(mapping_of(self._table.sample, context.settings))

    def _question(self, doubt: Doubt, among_tabs: bool) -> Question:
        options = options_for(doubt, self.mapping, self._try_with, among_tabs)
        text = f"In {quote(self.name)}: {doubt.text}" if among_tabs else doubt.text
        if doubt.is_open and not text.endswith("?"):
            if options:
                text += " Which of these is right?"
            elif not self.trial:
                text += f" {_SIMPLEST}"
        return Question(text, options, views_of(self.mapping, None, among_tabs))

    def read(self, cast: Cast, among_tabs: bool) -> Reading:
        """Raises a Question if there is a doubt."""
        if self.doubt:
            raise self._question(self.doubt, among_tabs)
        assert self.trial  # only a doubt leaves none
        extraction = Extraction(replace(self.mapping, table=self._table), self.trial.shape, cast)
        return reading_of(extraction, self._context.today, among_tabs)


def reading_of(extraction: Extraction, today: date, among_tabs: bool = False) -> Reading:
    table, schedule, grouping = extraction.mapping.table, extraction.schedule, extraction.grouping
    has_places = any(slot.place for slot in extraction.shape.slots)
    found: dict[int, Outcome] = {}
    problems, fixtures, leaderless = list(grouping.problems), [], []
    for index, (_, entrants, outcome) in enumerate(extraction.plays()):
        if isinstance(outcome, Unplayed):
            fixtures.append((schedule.occasions[index].day, outcome.problem))
        elif isinstance(outcome, Skip):
            problems.append(outcome.problem)
        elif outcome:
            found[index] = outcome
            if has_places and not isinstance(outcome, Unrated) and has_no_first_place(entrants):
                leaderless.append(at(min(entrants, key=lambda entrant: entrant.place or 0), table.tab))
    rated = [(index, game) for index, game in found.items() if isinstance(game, Game | Attempt)]
    played = [(schedule.moments[index], found[index]) for index in schedule.order if index in found]
    problems += checks.flags(extraction, rated, today)
    problems += checks.without_a_first_place(leaderless, len(rated))
    problems += checks.unplayed(fixtures, played[-1][1].occasion.day if played else None, today)

    remarks = list(_remarks(extraction))
    columns = views_of(extraction.mapping, extraction.used, among_tabs)
    seasons_are_titles = bool(extraction.season and extraction.season.role.kind is Kind.TITLE)
    senders = extraction.reader.senders if isinstance(extraction.reader, AttemptReader) else {}
    layout, zone = extraction.shape.layout, extraction.calendar.zone
    return Reading(table.tab, layout, columns, remarks, played, zone, problems, seasons_are_titles, senders)


def _remarks(extraction: Extraction) -> Iterator[str]:
    if not extraction.mapping.table.header.number:
        yield "no header"
    yield from extraction.calendar.remarks
    if extraction.schedule.newest_first:
        yield "newest first"
    totals = [*extraction.mapping.table.totals, *extraction.grouping.totals]
    if len(totals) > _MOST_TOTALS_NAMED:
        yield f"{len(totals)} rows of totals"
    elif totals:
        yield f"totals in row {listed(map(str, totals))}"
