"""A stop, as a question with options."""

from collections.abc import Sequence
from typing import NamedTuple

from podrank.model.problems import Refusal
from podrank.reading.views import ColumnView

MOST_OPTIONS = 5


class Option(NamedTuple):
    label: str
    example: str  # a game in words
    settings: Sequence[tuple[str, str]]

    @property
    def lines(self) -> list[str]:
        """As `--set` takes them."""
        return [f"{name}={value}" for name, value in self.settings]


class Question(Refusal):
    """Nothing is rated until it is answered: by an option, or by giving the columns their meanings."""

    def __init__(self, text: str, options: Sequence[Option], columns: Sequence[ColumnView] = ()) -> None:
        self.options, self.columns = options, columns
        fix = "Tick an answer in the Reading tab." if options else "In the Reading tab, choose what each column means."
        super().__init__(text, fix)
