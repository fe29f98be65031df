"""Some files, and what they come to under the settings of the request at hand."""

import hashlib
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from podrank.files.reader import read_files
from podrank.model.answers import CONFIRMED, NO, YES
from podrank.model.cells import Book
from podrank.model.lazy import lazy
from podrank.model.problems import Refusal
from podrank.model.settings_tab import pairs_in
from podrank.model.tabs import SETTINGS_TAB
from podrank.model.text import fold
from podrank.reading.finding.interview.question import Pairs, Question, as_lines
from podrank.reading.log import read_log
from podrank.report.base import Report
from podrank.report.report import rate


class OpenedLog:
    def __init__(self, paths: Sequence[Path]) -> None:
        self.paths = paths
        self.settings: Pairs = []
        self._latest: tuple[Pairs, Report | Refusal] | None = None

    @lazy
    def _books(self) -> list[Book] | Refusal:
        try:
            return read_files(self.paths)
        except Refusal as refusal:
            return refusal

    @lazy
    def own_settings(self) -> Pairs:
        """Those of a workbook's Settings tab."""
        tab = None if isinstance(self._books, Refusal) else self._books[0].tab(SETTINGS_TAB)
        return pairs_in(tab) if tab else []

    def change(self, changes: Pairs) -> None:
        """A blank value is kept only where it may have to withdraw one of the workbook's own."""
        latest = {fold(name): (name, value) for name, value in (*self.settings, *changes)}
        self.settings = [(name, value) for name, value in latest.values() if value or self.own_settings]

    @property
    def outcome(self) -> Report | Refusal:
        if not self._latest or self._latest[0] != self.settings:
            self._latest = self.settings, self._rated()
        return self._latest[1]

    def _rated(self) -> Report | Refusal:
        if isinstance(self._books, Refusal):
            return self._books
        try:
            return rate(read_log(self._books[0], date.today(), self.settings, self._books[1:]))
        except Refusal as refusal:
            return refusal

    @property
    def report(self) -> Report:
        if isinstance(outcome := self.outcome, Refusal):
            raise outcome
        return outcome

    @property
    def headers_key(self) -> str:
        """Equal for two logs whose first question is about the same headers. It is "" for any later question."""
        if self.settings or not isinstance(question := self.outcome, Question):
            return ""
        headers = question.top.headers if question.top else [option.value for option in question.options]
        return hashlib.sha256("\n".join(map(fold, headers)).encode()).hexdigest()

    @property
    def to_remember(self) -> list[str]:
        """The settings of a finished interview, such that the next log with these headers gets its last question."""
        confirmations = [name for name, value in self.settings if name.endswith(CONFIRMED) and value == YES]
        settings = [(name, NO if name in confirmations else value) for name, value in self.settings]
        return as_lines(settings) if confirmations else []
