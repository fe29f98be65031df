"""Reading one tab: rate it, or ask."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from podrank.model.answers import LAYOUT, LOSER, WINNER
from podrank.model.cells import Tab
from podrank.model.lazy import lazy
from podrank.model.problems import Address, Skip
from podrank.model.text import quote
from podrank.reading.extraction.cells import Cast
from podrank.reading.extraction.columns import Columns
from podrank.reading.extraction.extract import Extraction, Play
from podrank.reading.extraction.marks import ZERO
from podrank.reading.extraction.reading import Reading, reading_of
from podrank.reading.extraction.skips import Unplayed
from podrank.reading.extraction.views import IGNORED, top_of, views_of
from podrank.reading.finding.doubts import doubts_about
from podrank.reading.finding.doubts.doubt import Doubt, Inquiry
from podrank.reading.finding.finder import Context, Finder, Found
from podrank.reading.finding.interview.confirm import (
    changes_to,
    confirmation,
    game_in_words,
    other_first_row,
    summary_of,
)
from podrank.reading.finding.interview.skipped_games import about_gaps, about_skips
from podrank.reading.finding.interview.question import PICK_MANY, SHAPE, Option, Pairs, Question
from podrank.reading.finding.layouts import quiz
from podrank.reading.finding.layouts.slots import NoMapping
from podrank.reading.finding.trial import Trial
from podrank.reading.headers.kinds import Kind, Owner

_SOMETHING_ELSE = "Something else: ask me step by step"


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

    def chosen(self, among_tabs: bool) -> "ChosenTab":
        is_same = not among_tabs and not self._context.settings.answers
        finder = self._finder if is_same else Finder(self._tab, self._context, not among_tabs, among_tabs)
        return ChosenTab(self._tab, self._context, finder, among_tabs)


class ChosenTab:
    def __init__(self, tab: Tab, context: Context, finder: Finder, among_tabs: bool) -> None:
        self._tab, self._context, self._finder, self._among_tabs = tab, context, finder, among_tabs

    def read(self, cast: Cast) -> RatedTab:
        """Raises a Question if nothing can be rated without its answer."""
        found = self._found()
        mapping, answers = found.mapping, found.answers
        inquiry = Inquiry(
            mapping.sample,
            self._finder.cast(mapping),
            answers,
            self._finder.columns(),
            mapping.table.rows,
            found.new_columns,
        )
        doubts = []
        for doubt in doubts_about(inquiry):
            if doubt.stops:
                raise self._about(doubt, found)
            doubts.append(doubt)
        raised = [doubt for doubt in doubts if not doubt.touches]

        def guard(play: Play) -> Skip | None:
            doubt = next((doubt for doubt in doubts if doubt.touches and doubt.touches(play)), None)
            if not doubt:
                return None
            raised.append(
                doubt._replace(question=doubt.question and replace(doubt.question, row=play.rows[0].number))
                if not raised
                else doubt
            )
            column = doubt.column.index if doubt.column else play.entrants[0].seats[0].column
            fix = "To rate this game, answer the question in the Reading tab."
            return Skip(Address(self._tab.name, play.rows[0].number, column), doubt.reason, fix)

        reading = reading_of(
            Extraction(mapping, cast), self._context.today, self._among_tabs, guard if doubts else None
        )
        if raised and not reading.played and raised[0].touches:
            raise self._about(raised[0], found)
        lost = [skip for skip in reading.skips if not isinstance(skip, Unplayed)]
        offer = (
            raised[0].question
            if raised
            else about_skips(mapping, lost, answers) or about_gaps(mapping, answers, [ZERO])
        )
        changes = [*changes_to(found.given, answers), answers.start_again("Read it another way: ask me step by step")]
        return RatedTab(reading, offer and self._shown(self._with_a_way_out(offer, found)), changes)

    def _found(self) -> Found:
        try:
            found = self._finder.found()
        except NoMapping as gap:
            raise self._first_question(str(gap)) from None
        except Question as question:
            raise self._shown(question) from None
        if found.answers.has_begun and not found.answers.are_confirmed:
            raise self._confirmation(found)
        return found

    def _about(self, doubt: Doubt, found: Found) -> Question:
        if doubt.question:
            options = [*self._with_that_column(doubt), *doubt.question.options]
            return self._shown(self._with_a_way_out(replace(doubt.question, options=options), found))
        return self._first_question(doubt.reason)

    def _with_that_column(self, doubt: Doubt) -> Iterator[Option]:
        """Where the only answer so far is to leave a column out: the reading that the ticks suggest, if it uses it."""
        is_only_no = doubt.question and [option.value for option in doubt.question.options] == [IGNORED]
        if is_only_no and (found := self._finder.suggestion) and doubt.column in found.mapping.mapped:
            yield Option("Yes", "yes", found.answers.only(found.given))

    def _with_a_way_out(self, question: Question, found: Found) -> Question:
        """A reading by headers may be wrong in ways that a small question does not cover."""
        if found.mapping.is_answered:
            return question
        return replace(question, options=[*question.options, found.answers.start_again(_SOMETHING_ELSE)])

    def _first_question(self, reason: str) -> Question:
        """The last step if the ticks give a whole reading, and otherwise the first."""
        finder = self._finder
        if not self._tab.is_cut and finder.suggestion:
            return replace(self._confirmation(finder.suggestion), reason=reason)
        try:
            finder.found(finder.answers().start_again("").settings)
        except Question as question:
            reason = (
                reason or f"Podrank cannot tell from the headers of {quote(self._tab.name)} who played and who won."
            )
            return replace(self._shown(question), reason=reason, may_be_a_log=False)
        raise AssertionError("An interview always starts with a question.")

    def _confirmation(self, found: Found) -> Question:
        question = confirmation(self._finder.trial(found.mapping), found.given, found.answers)
        return self._shown(replace(question, changes=list(changes_to(found.given, found.answers))))

    def _shown(self, question: Question) -> Question:
        """With what helps to answer it: the table, and a game in words for each option."""
        finder, answers = self._finder, self._finder.answers()
        columns, options, changes = finder.columns(), question.options, list(question.changes)
        if question.topic == SHAPE and finder.suggestion:
            layout = finder.suggestion.answers.values[LAYOUT]
            options = [option._replace(ticked=option.value == layout) for option in options]
        elif question.pick != PICK_MANY and not question.summary:
            options = self._with_examples(options, question.row)
        if question.topic == SHAPE or question.summary:
            changes.append(other_first_row(columns.table, answers))
        if answers.stored:
            changes.append(Option("Forget all my answers", "forget", answers.only([])))
        return replace(
            question,
            text=f"In {quote(self._tab.name)}: {question.text}" if self._among_tabs else question.text,
            options=options,
            changes=changes,
            columns=views_of(columns, None, self._among_tabs),
            top=top_of(columns),
            preview=self._preview,
        )

    def _trial_by_ticks(self, settings: Pairs) -> Trial | None:
        found = self._finder.by_ticks(settings)
        return self._finder.trial(found.mapping.sample) if found else None

    def _preview(self, settings: Pairs) -> list[str]:
        trial = self._trial_by_ticks(settings)
        return summary_of(trial).games if trial else []

    def _with_examples(self, options: Sequence[Option], row: int) -> list[Option]:
        """Each shows the same game: the one in `row`, or else the first on which they differ most."""
        words: dict[int, dict[int, str]] = {}
        for index, option in enumerate(options):
            is_a_reading = not (option.example or option.column or option.value == "change")
            if is_a_reading and (trial := self._trial_by_ticks(option.settings)):
                table, read = trial.mapping.table, (p for p in trial.in_order if not isinstance(p.outcome, Skip))
                words[index] = {each.number: game_in_words(play, table) for play in read for each in play.rows}
        rows = sorted({number for own in words.values() for number in own})

        def merit(number: int) -> tuple[int, int]:
            found = [own[number] for own in words.values() if number in own]
            return len(set(found)), len(found)

        row = row or max(rows, key=merit, default=0)
        shown = (o._replace(example=o.example or words.get(i, {}).get(row, "")) for i, o in enumerate(options))
        # A column whose cells name nobody at the table cannot say who won.
        return [o for i, o in enumerate(shown) if words.get(i) or not rows or o.value not in (WINNER, LOSER)]
