"""A question about a log, as data. The Reading tab, the terminal, JSON and the page all show this."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from podrank.model.answers import CHOICES, LISTS, NONE
from podrank.model.problems import Refusal
from podrank.model.text import count
from podrank.reading.extraction.views import ColumnView, TableTop

Pairs = Sequence[tuple[str, str]]  # settings' names and values. A blank value withdraws an answer
PICK_ONE, PICK_MANY, PICK_TEXT = "one", "many", "text"
COLUMN, CONFIRM, SHAPE, TAB = "column", "confirm", "shape", "tab"  # the topics that other code looks for


def as_lines(settings: Pairs) -> list[str]:
    """As `--set` takes them."""
    return [f"{name}={value}" for name, value in settings]


def as_pairs(lines: Iterable[str]) -> Pairs:
    return [(name, value) for name, _, value in (line.partition("=") for line in lines)]


class Option(NamedTuple):
    label: str
    value: str = ""
    settings: Pairs = ()  # none where several are picked: see Question.reply
    example: str = ""  # a game in words, a few of a column's cells, or a tiny table of several lines
    ticked: bool = False  # the cells suggest it
    column: str = ""  # its letter, if the option is a column

    @property
    def lines(self) -> list[str]:
        return as_lines(self.settings)

    @property
    def is_an_answer(self) -> bool:
        """Among a question's `changes`: whether the label is an earlier answer, rather than something to do."""
        return self.value in CHOICES or self.value in LISTS


class Summary(NamedTuple):
    """What a reading gives, for its keeper to check."""

    games: list[str]  # the latest few in words, newest first
    players: list[str]
    read: int
    skipped: int
    reasons: list[str]  # for the skipped games

    @property
    def counts(self) -> str:
        skipped = f"{self.skipped:,}" if self.skipped else "none"
        return f"{count(self.read, 'game')} read, and {skipped} left out."


@dataclass(eq=False)
class Question(Refusal):
    """Raised, it stops the log from being rated. As a log's `offer`, it stands beside the ratings."""

    topic: str
    text: str
    options: Sequence[Option]
    pick: str = PICK_ONE
    setting: str = ""  # which takes the answer, where several options are picked or a text is typed
    if_none: str = ""  # what it means to pick none of several. Without this, at least one has to be picked
    mark: str | None = None  # the cell's text, where the question is what that means
    reason: str = ""  # why it is asked, where that needs saying
    row: int = 0  # of the game that best shows how the options differ
    summary: Summary | None = None
    changes: Sequence[Option] = ()  # the earlier answers in words. Picking one asks that question again
    columns: Sequence[ColumnView] = ()
    top: TableTop | None = None
    # Gives the latest games in words, as these settings and the ticks of all later questions would have them.
    preview: Callable[[Pairs], list[str]] = field(default=lambda settings: [])
    may_be_a_log: bool = True  # false if nothing suggests that the tab holds games

    def __post_init__(self) -> None:
        super().__init__(f"{self.reason} {self.text}".lstrip(), "Answer in the Reading tab.")

    def reply(self, values: Iterable[str]) -> Pairs:
        """The settings for these ticked values or typed names."""
        return [(self.setting, ", ".join(values) or NONE)]

    @property
    def likeliest(self) -> Pairs:
        """The settings for leaving the ticks as they are."""
        ticked = [option for option in self.options if option.ticked]
        if self.pick == PICK_MANY:
            return self.reply(option.value for option in ticked)
        return (ticked or self.options)[0].settings
