"""Finding one tab's mapping from Settings as it stands, or as it would with some more answers."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from podrank.model.answers import (
    A_GAME,
    ANSWERED_TAB,
    COLUMN_PER_PLAYER,
    DOWN_THE_SIDE,
    FIRST_ROW,
    HEADERS,
    LAYOUT,
    NAME_COLUMNS,
    NAMES_ARE,
    ROW_PER_ATTEMPT,
    tab_key,
)
from podrank.model.cells import Tab
from podrank.model.lazy import lazy
from podrank.model.problems import Refusal
from podrank.model.settings import Settings
from podrank.model.settings_tab import read_settings
from podrank.reading.extraction.cells import Cast
from podrank.reading.extraction.columns import Column, Columns
from podrank.reading.extraction.extract import Play
from podrank.reading.extraction.mapping import Mapping
from podrank.reading.extraction.table import NEARLY_ALL, Table
from podrank.reading.finding.header import find_table
from podrank.reading.finding.interview.answers import REFINEMENTS, Answers, Given, answers_for, items_of, prefix_for
from podrank.reading.finding.interview.confirm import changes_to
from podrank.reading.finding.interview.names import given_names
from podrank.reading.finding.interview.question import Pairs, Question
from podrank.reading.finding.interview.skipped_games import about_gaps, about_skips, given_about_skips
from podrank.reading.finding.interview.steps import Interview
from podrank.reading.finding.layouts.every import by_answers, by_headers, likely_layouts
from podrank.reading.finding.layouts.players_down import starts_with_numbered_games
from podrank.reading.finding.layouts.slots import NoMapping
from podrank.reading.finding.refinements import refined
from podrank.reading.finding.settle import columns_of
from podrank.reading.finding.trial import Trial
from podrank.reading.headers.kinds import Kind, Owner
from podrank.reading.names import is_private
from podrank.reading.roster import Roster

_MOST_STEPS = 20  # that are answered by their ticks, on the way to a whole reading


@dataclass(frozen=True)
class Context:
    """What every tab of a log is read with."""

    settings_tab: Tab | None
    overrides: Pairs
    roster: Roster
    locale: str
    today: date
    tabs: Collection[str]  # the key of each one's name

    @lazy
    def settings(self) -> Settings:
        return read_settings(self.settings_tab, self.overrides).settings

    def settings_with(self, more: Pairs) -> Settings:
        return read_settings(self.settings_tab, [*self.overrides, *more]).settings if more else self.settings


class Found(NamedTuple):
    mapping: Mapping
    given: list[Given]  # the answers that it rests on
    answers: Answers
    new_columns: Sequence[Column] = ()


class Finder:
    def __init__(self, tab: Tab, context: Context, is_alone: bool, among_tabs: bool = False) -> None:
        self._tab, self._context, self._among_tabs = tab, context, among_tabs
        self._tables: dict[bool | None, Table] = {}
        self._columns: dict[object, Columns] = {}
        # Answers with no tab in their names are for the tab that they were given for. That may have been renamed.
        answered = tab_key(context.settings.answers.get("", {}).get(ANSWERED_TAB, ""))
        is_there = answered in context.tabs
        self._takes_general = answered == tab_key(tab.name) if is_there else True
        if not (is_there or is_alone):
            names, columns = items_of(self.answers().values.get(NAME_COLUMNS, "")), self.columns()
            self._takes_general = bool(names) and all(
                name in map(columns.name_of, columns.called(name)) for name in names
            )

    def answers(self, more: Pairs = ()) -> Answers:
        stored, tried = (
            answers_for(settings, self._tab.name, self._takes_general)
            for settings in (self._context.settings, self._context.settings_with(more))
        )
        name_no_tab = [name == whole_name for name, (whole_name, _) in stored.items() if name not in REFINEMENTS]
        is_general = all(name_no_tab) if name_no_tab else not self._among_tabs and self._takes_general
        values = {name: value for name, (_, value) in tried.items()}
        return Answers(values, stored, "" if is_general else prefix_for(self._tab.name), self._among_tabs)

    def columns(self, more: Pairs = ()) -> Columns:
        """The tab's columns, with the roles that their headers and the `Column` settings give them."""
        context, values = self._context, self.answers(more).values
        has_header = {HEADERS: True, A_GAME: False}.get(values.get(FIRST_ROW, ""))
        if has_header is None and not self._table(None).header.number:
            is_turned = values.get(LAYOUT) == DOWN_THE_SIDE and starts_with_numbered_games(self._table(None))
            has_header = True if is_turned or values.get(LAYOUT) == COLUMN_PER_PLAYER else None
        settings = context.settings_with(more)
        if (key := (has_header, settings.columns)) not in self._columns:
            self._columns[key] = columns_of(self._table(has_header), settings)
        return replace(self._columns[key], settings=settings)

    def _table(self, has_header: bool | None) -> Table:
        context = self._context
        if has_header not in self._tables:
            self._tables[has_header] = find_table(
                self._tab, context.settings, context.locale, context.roster.names, has_header
            )
        return self._tables[has_header]

    def cast(self, mapping: Mapping) -> Cast:
        return Cast(self._context.roster, mapping.settings)

    def trial(self, mapping: Mapping) -> Trial:
        return Trial(mapping, self.cast(mapping))

    def found(self, more: Pairs = (), on_the_sample: bool = False) -> Found:
        """Raises the interview's next Question if it has begun, and otherwise NoMapping if the headers give none."""
        answers, columns = self.answers(more), self.columns(more)
        if not answers.has_begun:
            given = [given_names(answers.values[NAMES_ARE])] if NAMES_ARE in answers.values else []
            given += given_about_skips(answers, given)
            return Found(refined(by_headers(columns), given), given, answers)
        interview = Interview(columns, answers, Cast(self._context.roster, columns.settings).names)
        given, first_row = interview.given, Given(FIRST_ROW, HEADERS if columns.table.header.number else A_GAME)
        given += [first_row] if FIRST_ROW in answers.values else []
        try:
            mapping = by_answers(interview)
            given += given_about_skips(answers, given)
            mapping = refined(mapping, given)
            if not answers.are_confirmed:
                trial = self.trial(mapping.sample if on_the_sample else mapping)
                if question := about_gaps(mapping, answers) or about_skips(mapping, trial.skips, answers):
                    raise question
        except Question as question:
            raise replace(question, changes=list(changes_to(given, answers))) from None
        given += [] if first_row in given else [first_row]
        given += [] if answers.prefix else [Given(ANSWERED_TAB, self._tab.name)]
        return Found(mapping, given, answers, interview.new_columns())

    def by_ticks(self, more: Pairs, on_the_sample: bool = True) -> Found | None:
        """What comes of these answers if every later question is left as it is ticked. None if that leads nowhere."""
        more = list(more)
        with suppress(NoMapping, Refusal):
            for _ in range(_MOST_STEPS):
                try:
                    return self.found(more, on_the_sample)
                except Question as question:
                    if set(question.likeliest) <= set(more):
                        return None
                    more += question.likeliest
        return None

    @lazy
    def suggestion(self) -> Found | None:
        """The likeliest layout in which the ticks alone read nearly every game."""
        return None if self._tab.is_cut else next(self._whole_readings(), None)

    def _whole_readings(self) -> Iterator[Found]:
        for layout in likely_layouts(self.columns()):
            if layout == ROW_PER_ATTEMPT:
                return  # no cell can suggest its pass mark
            if layout == COLUMN_PER_PLAYER and _has_its_players_in_a_column(self.columns()):
                continue
            more = self.answers().set(LAYOUT, layout)
            if (found := self.by_ticks(more)) and not _is_a_guess(found.mapping):
                trial = self.trial(found.mapping.sample)
                is_whole = trial.read >= NEARLY_ALL * (trial.read + len(trial.failures))
                if (
                    any(map(_has_only_names, trial.rated))
                    and is_whole
                    and (found := self.by_ticks(more, on_the_sample=False))
                ):
                    yield found


def _has_its_players_in_a_column(columns: Columns) -> bool:
    """Beside a date, a column headed Name may say what was played, or who filled in a form."""
    return bool(columns.players(Owner.NONE)) and not any(map(columns.having, (Kind.DATE, Kind.TIMESTAMP)))


def _is_a_guess(mapping: Mapping) -> bool:
    """Whether nothing but the order of the rows says who won, or where a game ends."""
    return mapping.by_row_order or (mapping.repeats_start_a_game and not mapping.game_keys)


def _has_only_names(play: Play) -> bool:
    """Rather than a remark or a long header where a player should be."""
    players = (seat.player for entrant in play.entrants for seat in entrant.seats)
    return not any(is_private(player) and "@" not in player for player in players)
