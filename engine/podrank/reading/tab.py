"""Reading one tab: rate it, or ask."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import islice
from typing import NamedTuple

from podrank.model.answers import YES
from podrank.model.cells import Tab
from podrank.model.lazy import lazy
from podrank.model.problems import Address, Skip
from podrank.model.text import quote
from podrank.reading.extraction.cells import Cast
from podrank.reading.extraction.columns import Columns
from podrank.reading.extraction.extract import Extraction, Play
from podrank.reading.extraction.marks import ZERO
from podrank.reading.extraction.reading import Reading, reading_of
from podrank.reading.extraction.views import IGNORED
from podrank.reading.finding.doubts import doubts_about
from podrank.reading.finding.doubts.doubt import Doubt, Inquiry
from podrank.reading.finding.finder import Context, Finder, Found
from podrank.reading.finding.interview.confirm import (
    changes_to,
    confirmation,
    game_in_words,
)
from podrank.reading.finding.interview.question import Option, Question
from podrank.reading.finding.interview.skipped_games import about_gaps, about_skips
from podrank.reading.finding.layouts import quiz
from podrank.reading.finding.layouts.every import about_the_layout
from podrank.reading.finding.layouts.slots import NoMapping
from podrank.reading.finding.presenting import presented
from podrank.reading.finding.trial import Trial
from podrank.reading.headers.kinds import Kind, Owner


class RatedTab(NamedTuple):
    reading: Reading
    offer: Question | None  # its answer could bring back games, and it stops nothing
    changes: list[Option]  # the answers that the reading rests on, and the way to start again


class Candidate:
    """A tab that may be the log. Only a sample of it is read until it is chosen."""

    def __init__(self, tab: Tab, context: Context) -> None:
        self.name, self.is_cut, self._tab, self._context = tab.name, tab.is_cut, tab, context
        self._finder = Finder(tab, context, is_alone=not context.settings.answers)
        self.columns: Columns = self._finder.columns()
        self.trial: Trial | None = None  # of its sample, if it has a mapping
        with suppress(NoMapping, Question):
            self.trial = self._finder.trial(self._finder.found(on_the_sample=True).mapping.sample)
            self.trial.in_order  # noqa: B018 (this is what finds a tab to be past a limit)

    @property
    def has_games(self) -> bool:
        """Games that raise a question count too. Numbers under names could be any table, unless they have dates."""
        columns = self.columns
        if self.trial:
            return bool(self.trial.tables or self.trial.read or (self.trial.in_order and quiz.looks_like_one(columns)))
        filled = [column for column in columns if column.cells]
        others = [column for column in filled if column.role.owner is not Owner.HEADER]
        has_occasions = any(map(columns.having, (Kind.DATE, Kind.TIMESTAMP, Kind.GAME_ID)))
        return self._finder.answers().has_begun or (len(others) < len(filled) and (has_occasions or not others))

    @property
    def may_be_rated(self) -> bool:
        """Whether it has a mapping, or is on the way to one."""
        return bool(self.trial or self.has_games or self._context.settings.answers)

    @lazy
    def first_game(self) -> str:
        """In words, or "" if it has none that can be read yet."""
        plays = self.trial.rated if self.trial else ()
        return game_in_words(plays[0], self.trial.mapping.table) if self.trial and plays else ""

    def read(self, cast: Cast, among_tabs: bool) -> RatedTab:
        """Raises a Question if nothing can be rated without its answer."""
        is_same = not among_tabs and not self._context.settings.answers
        finder = self._finder if is_same else Finder(self._tab, self._context, not among_tabs, among_tabs)
        try:
            return _read(finder, cast, self._context.today)
        except NoMapping as gap:
            raise presented(_first_question(finder, str(gap)), finder) from None
        except Question as question:
            raise presented(question, finder) from None


class _Guard:
    """Skips the games that doubts touch, and remembers them."""

    def __init__(self, tab: str, doubts: Sequence[Doubt]) -> None:
        self._tab, self._doubts = tab, doubts
        self.touched: dict[int, Doubt] = {}  # by the game's first row

    def __call__(self, play: Play) -> Skip | None:
        for doubt in self._doubts:
            if doubt.touches and (play.entrants or doubt.column) and doubt.touches(play):
                self.touched[row := play.rows[0].number] = doubt
                column = doubt.column.index if doubt.column else play.entrants[0].seats[0].column
                fix = "To rate this game, answer the question in the Reading tab."
                return Skip(Address(self._tab, row, column), doubt.reason, fix)
        return None


def _read(finder: Finder, cast: Cast, today: date) -> RatedTab:
    found = finder.found()
    mapping, answers = found.mapping, found.answers
    if answers.has_begun and not answers.are_confirmed:
        raise confirmation(finder.trial(mapping), found.given, answers)
    inquiry = Inquiry(
        mapping.sample, finder.cast(mapping), answers, finder.columns(), mapping.table.rows, found.new_columns
    )
    doubts = list(doubts_about(inquiry))
    guard, first_rows = _Guard(mapping.table.tab, doubts), [play.rows[0].number for play in inquiry.in_order[:1]]
    if stop := next((doubt for doubt in doubts if doubt.stops and not doubt.touches), None):
        raise _about(stop, finder, found)
    reading = reading_of(Extraction(mapping, cast), today, answers.among_tabs, guard if doubts else None)
    if len(guard.touched) > len(reading.played) and (not reading.played or first_rows[0] in guard.touched):
        raise _about(next(iter(guard.touched.values())), finder, found)
    offers = [
        *(doubt.question and replace(doubt.question, row=row) for row, doubt in islice(guard.touched.items(), 1)),
        *(doubt.question for doubt in doubts if not doubt.touches),
    ]
    offer = (
        next(filter(None, offers), None)
        or about_skips(mapping, reading.skips, answers)
        or about_gaps(mapping, answers, [ZERO])
    )
    changes = [*changes_to(found.given, answers), answers.start_again("Read it another way: ask me step by step")]
    return RatedTab(reading, offer and presented(_with_a_way_out(offer, found), finder), changes)


def _about(doubt: Doubt, finder: Finder, found: Found) -> Question:
    if not doubt.question:
        return _first_question(finder, doubt.reason)
    options = list(doubt.question.options)
    # Where the only answer so far is to leave a column out, the other is the suggested reading, if that uses it.
    if (
        [option.value for option in options] == [IGNORED]
        and (other := finder.suggestion)
        and doubt.column in other.mapping.mapped
    ):
        options.insert(0, Option("Yes", YES, other.answers.only(other.given)))
    return _with_a_way_out(replace(doubt.question, options=options), found)


def _with_a_way_out(question: Question, found: Found) -> Question:
    """The reading may be wrong in a way that a small question does not cover."""
    lead = {(): "Ask", (IGNORED,): "Yes: ask"}.get(tuple(o.value for o in question.options), "Something else: ask")
    label = f"{lead} me step by step"
    return replace(question, options=[*question.options, found.answers.start_again(label)])


def _first_question(finder: Finder, reason: str) -> Question:
    """The interview's last step if the ticks give a whole reading, and otherwise its first."""
    if found := finder.suggestion:
        return replace(confirmation(finder.trial(found.mapping), found.given, found.answers), reason=reason)
    reason = (
        reason or f"Podrank cannot tell from the headers of {quote(finder.columns().table.tab)} who played and who won."
    )
    return replace(about_the_layout(finder.columns(), finder.answers()), reason=reason, may_be_a_log=False)
