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
from podrank.model.setting_kinds import SETTINGS
from podrank.model.settings_tab import pairs_in
from podrank.model.tabs import SETTINGS_TAB
from podrank.model.text import fold, squash
from podrank.reading.finding.interview.question import Pairs, Question
from podrank.reading.log import read_log
from podrank.report.base import Report
from podrank.report.report import rate

_SETTING_NAMES = frozenset(squash(setting.name) for setting in SETTINGS)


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
    def chosen(self) -> Pairs:
        """The settings that are about rating this log, rather than about reading any with its headers."""
        return [(name, value) for name, value in self.settings if squash(name) in _SETTING_NAMES]

    @property
    def headers_key(self) -> str:
        """Equal for two logs whose first question is about the same headers. It is "" once there is an answer."""
        if self.settings != self.chosen or not isinstance(question := self.outcome, Question) or not question.top:
            return ""
        return hashlib.sha256("\n".join(map(fold, question.top.headers)).encode()).hexdigest()

    @property
    def answers_to_offer(self) -> Pairs:
        """Those of a finished interview, such that the next log with these headers gets its last question."""
        answers = [(name, value) for name, value in self.settings if value and squash(name) not in _SETTING_NAMES]
        confirmations = [name for name, value in answers if name.endswith(CONFIRMED) and value == YES]
        return [(name, NO if name in confirmations else value) for name, value in answers] if confirmations else []
