"""The LOG argument and the reading options that go with it."""

import os
import sys
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import wraps
from pathlib import Path
from typing import Any

import click

from podrank.cli import asking, terminal
from podrank.cli.options import CANNOT_READ
from podrank.cli.selection import rate_selection, takes_selection
from podrank.cli.workbook import open_workbook
from podrank.files.together import read_together
from podrank.model.cells import Book, Tab
from podrank.model.problems import Refusal
from podrank.model.settings_tab import pairs_in
from podrank.model.tabs import ADJUSTMENTS_TAB, PLAYERS_TAB, SETTINGS_TAB
from podrank.rating.methods import METHODS
from podrank.reading.adjustments import GIVE_IT_HEADERS, adjustments_header
from podrank.reading.finding.interview.question import Question
from podrank.reading.log import Log, read_log
from podrank.reading.roster import find_header
from podrank.report.base import Report
from podrank.report.selection import Selection
from podrank.sheets.address import is_url

_SECONDS_BETWEEN_SHEET_READS = 60


@dataclass(frozen=True)
class Source:
    location: str
    also: Sequence[str]
    players: str | None
    adjustments: str | None
    settings: Path | None
    overrides: list[tuple[str, str]]
    selection: Selection
    answers: asking.KeptAnswers

    @property
    def files(self) -> list[Path]:
        return [Path(place) for place in self._places if not is_url(place)]

    @property
    def _places(self) -> list[str]:
        return [
            str(place) for place in (self.location, *self.also, self.players, self.adjustments, self.settings) if place
        ]

    def log(self) -> Log:
        kept = pairs_in(_tab_in(str(self.settings), SETTINGS_TAB)) if self.settings else []
        logs = [place if is_url(place) else Path(place) for place in (self.location, *self.also)]
        book, *others = read_together(logs, _read)
        book = self._with_adjustments(self._with_players(book))
        return read_log(book, date.today(), [*kept, *self.overrides, *self.answers.pairs], others)

    def report(self) -> Report:
        return rate_selection(self.log(), self.selection)

    def version(self) -> Hashable:
        """A value that changes when the log is worth reading again."""
        remote = any(map(is_url, self._places))
        saved = tuple(path.stat().st_mtime_ns if path.exists() else 0 for path in self.files)
        return saved, tuple(self.answers.pairs), remote and time.monotonic() // _SECONDS_BETWEEN_SHEET_READS

    def _with_players(self, book: Book) -> Book:
        if not self.players:
            return book
        players = _tab_in(self.players, PLAYERS_TAB)
        if not find_header(players) or not players.rows:
            what = f"{self.players} has no Player column."
            raise Refusal(what, "Give it the headers Player, Aliases, Country and Start rating.")
        return _with_tab(book, PLAYERS_TAB, players)

    def _with_adjustments(self, book: Book) -> Book:
        if not self.adjustments:
            return book
        adjustments = _tab_in(self.adjustments, ADJUSTMENTS_TAB)
        if not adjustments_header(adjustments):
            raise Refusal(f"{self.adjustments} is not a table of adjustments.", GIVE_IT_HEADERS)
        return _with_tab(book, ADJUSTMENTS_TAB, adjustments)


def _with_tab(book: Book, name: str, tab: Tab) -> Book:
    """In place of the workbook's own tab of that name."""
    kept = [other for other in book.tabs if other is not book.tab(name)]
    return replace(book, tabs=[*kept, replace(tab, name=name)])


def _read(place: str) -> Book:
    return open_workbook(place, os.environ.get("PODRANK_API_KEY")).read()


def _tab_in(place: str, name: str) -> Tab:
    """The tab of that name, else the first."""
    book = _read(place)
    return book.tab(name) or next(iter(book.tabs), Tab(name, []))


def _until_answered(command: Callable[[Source], None], source: Source, as_json: bool) -> None:
    """On a terminal a question is asked, and the command runs again with its answer."""
    while True:
        try:
            command(source)
            break
        except Question as question:
            if as_json:
                terminal.put_json(
                    {"question": asking.question_json(question), "columns": asking.columns_json(question.columns)}
                )
                terminal.say(question.what)
            elif not asking.can_ask():
                terminal.say("Nothing is rated yet.")
                asking.show(question, with_arguments=True)
                terminal.say(asking.HOW_TO_ANSWER)
            elif reply := asking.ask(question):
                source.answers.add(reply)
                continue
            sys.exit(CANNOT_READ)
    if advice := source.answers.advice:
        terminal.say(advice)


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.strip():
        raise click.BadParameter(f'Write it like "Max sides=8", not "{text}".', param_hint="--set")
    return name, value


def takes_log(command: Callable[..., None]) -> Callable[..., None]:
    """Hands the command a Source."""

    @click.argument("log")
    @click.option(
        "--method", type=click.Choice(list(METHODS), case_sensitive=False), help="How to rate. [default: par]"
    )
    @click.option("--set", "settings", multiple=True, metavar='"NAME=VALUE"', help="A setting, as in the Settings tab.")
    @click.option("--players", metavar="FILE", help="A Players table: aliases, countries and start ratings.")
    @click.option("--adjustments", metavar="FILE", help="An Adjustments table: league points that come from no game.")
    @click.option(
        "--also", multiple=True, metavar="FILE", help="More games, rated together with LOG. Repeat it for more."
    )
    @click.option(
        "--settings",
        "kept",
        type=click.Path(dir_okay=False, path_type=Path),
        help="A Name, Value table. Answers are kept in it.",
    )
    @takes_selection
    @wraps(command)
    def run(
        log: str,
        method: str | None,
        settings: tuple[str, ...],
        players: str | None,
        adjustments: str | None,
        also: tuple[str, ...],
        kept: Path | None,
        selection: Selection,
        **others: Any,
    ) -> None:
        overrides = [*map(_setting, settings), *([("Method", method)] if method else [])]
        answers, is_serving = asking.KeptAnswers(kept), click.get_current_context().command.name == "serve"
        if answers.path and not answers.path.exists() and (is_serving or sys.stdin.isatty()):
            kept = None  # the first answer makes it
        source = Source(log, also, players, adjustments, kept, overrides, selection, answers)
        _until_answered(lambda source: command(source, **others), source, as_json=others.get("style") == "json")

    return run
