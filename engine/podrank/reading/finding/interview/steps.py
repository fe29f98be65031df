"""The kinds of step in an interview. Each returns the stored answer, or raises its question."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from podrank.model.answers import COLUMNS_SEEN, NAME_COLUMNS, NONE, RESULT_COLUMNS
from podrank.model.problems import column_letters
from podrank.model.text import quote
from podrank.reading.extraction.columns import MOST_COMPARED, Column, Columns
from podrank.reading.extraction.views import examples_of
from podrank.reading.finding.interview.answers import Answers, Given
from podrank.reading.finding.interview.question import PICK_MANY, PICK_ONE, Option, Question
from podrank.reading.headers.kinds import Kind
from podrank.reading.names import Names
from podrank.reading.wording import named


class Step(NamedTuple):
    topic: str
    answer: str  # the name of its setting
    text: str
    words: str = "{}"  # how the answer is shown afterwards, at the last {}
    if_none: str = ""  # and how it is shown if no column was picked. Without this, one has to be

    def saying(self, answer: str) -> str:
        before, _, after = self.words.rpartition("{}")  # a header before it may have braces of its own
        return before + answer + after


class Interview:
    """One pass through a layout's steps."""

    def __init__(self, columns: Columns, answers: Answers, names: Names) -> None:
        self.columns, self.answers, self.names = columns, answers, names
        self.given: list[Given] = []
        self._questions: dict[str, Callable[[], Question]] = {}
        self._growing = ""  # the answer that gains columns as the log grows

    @property
    def usable(self) -> list[Column]:
        """The columns that could be part of an answer."""
        present = (column for column in self.columns if column.header or column.cells)
        return [column for column in present if not (column.told and column.role.kind is Kind.IGNORE)]

    def choose(self, step: Step, labels: Mapping[str, str], allowed: Sequence[str]) -> str:
        """One of the keys of `labels`. `allowed` has those that the cells allow, likeliest first."""
        value = self.answers.values.get(step.answer, "")
        if value not in labels and len(allowed) > 1:
            options = [
                Option(label, each, self.answers.set(step.answer, each), ticked=each == allowed[0])
                for each, label in labels.items()
                if each in allowed
            ]
            raise Question(step.topic, step.text, options)
        value = value if value in labels else allowed[0]
        self.given.append(Given(step.answer, value, "" if [value] == [*allowed] else step.saying(labels[value])))
        return value

    def pick(
        self,
        step: Step,
        offered: Callable[[], Sequence[Column]],
        likely: Callable[[], Iterable[Column]],
        just_one: bool = False,
    ) -> list[Column]:
        """Some columns, in the order that the answer has them."""
        self._questions[step.answer] = lambda: self._about_columns(step, offered(), set(likely()), just_one)
        names = self.answers.items(step.answer)
        if names is None and (not step.if_none or offered()):
            raise self._questions[step.answer]()
        picked = self._called(names or [])
        # Where each player or game has a column, it may be deleted or renamed. A renamed one counts as new.
        if step.answer != self._growing and (gone := [name for name in names or [] if not self.columns.called(name)]):
            raise self.again(step, f"The column {quote(gone[0])} is no longer there.")
        if not picked and not step.if_none:
            raise self.again(step, "At least one column is needed.")
        words = step.saying(named(picked)) if picked else step.if_none if offered() else ""
        self.given.append(Given(step.answer, self._list_of(picked), words))
        return picked

    def pick_growing(
        self,
        step: Step,
        offered: Callable[[], Sequence[Column]],
        likely: Callable[[], Iterable[Column]],
        joining: Callable[[list[Column], list[Column]], Iterable[Column]],
    ) -> list[Column]:
        """As `pick`, where a log gains columns. `joining` says which new ones belong with those picked."""
        self._growing = step.answer
        picked = self.pick(step, offered, likely)
        picked = sorted({*picked, *joining(self.new_columns(), picked)}, key=lambda column: column.index)
        self.given[-1] = Given(step.answer, self._list_of(picked), step.saying(named(picked)))
        self.note_columns_seen()
        return picked

    def new_columns(self) -> list[Column]:
        """Those in which the keeper saw nothing: they were added or filled later, or the table is very wide."""
        names = self.answers.items(COLUMNS_SEEN)
        if names is None:
            return [] if self.answers.are_confirmed else self._filled[MOST_COMPARED:]
        picked = (name for answer in (NAME_COLUMNS, RESULT_COLUMNS) for name in self.answers.items(answer) or ())
        seen = set(self._called([*names, *picked]))
        return [column for column in self._filled if column not in seen]

    def note_columns_seen(self) -> None:
        self.given.append(Given(COLUMNS_SEEN, self._list_of(self._filled)))

    @property
    def _filled(self) -> list[Column]:
        return [column for column in self.usable if column.cells]

    def again(self, step: Step, reason: str) -> Question:
        """The question of a step whose columns turn out not to fit."""
        return replace(self._questions[step.answer](), reason=reason)

    def _called(self, names: Iterable[str]) -> list[Column]:
        usable = set(self.usable)
        return list(dict.fromkeys(c for name in names for c in self.columns.called(name)[:1] if c in usable))

    def _list_of(self, picked: Sequence[Column]) -> str:
        return ", ".join(map(self.columns.name_of, picked[:MOST_COMPARED])) or NONE

    def _about_columns(self, step: Step, offered: Sequence[Column], likely: set[Column], just_one: bool) -> Question:
        offered = offered or self.usable
        if not offered:
            return Question(step.topic, "This table has nothing in it.", [self.answers.start_again("Start again")])
        options = []
        for column in offered[:MOST_COMPARED]:
            name, letter = self.columns.name_of(column), column_letters(column.index)
            settings = self.answers.set(step.answer, name) if just_one else ()
            label = column.label if column.header else f"Column {letter}"
            options.append(Option(label, name, settings, " · ".join(examples_of(column)), column in likely, letter))
        if just_one and step.if_none:
            options.insert(0, Option(step.if_none, NONE, self.answers.set(step.answer, NONE), ticked=not likely))
        more = len(offered) - MOST_COMPARED
        text = f"{step.text} To use any of the {more:,} further columns, type the row." if more > 0 else step.text
        if just_one:
            return Question(step.topic, text, options, PICK_ONE)
        return Question(step.topic, text, options, PICK_MANY, self.answers.setting(step.answer), if_none=step.if_none)
