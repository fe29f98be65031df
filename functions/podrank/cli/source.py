"""The LOG argument and the reading options that go with it."""

import os
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import wraps
from pathlib import Path
from typing import Any

import click

from podrank.cli.workbook import is_url, open_workbook
from podrank.model.cells import Book
from podrank.model.problems import Refusal
from podrank.model.tabs import PLAYERS_TAB
from podrank.rating.methods import METHODS
from podrank.reading.log import read_log
from podrank.reading.roster import find_header
from podrank.report.report import AnyReport, GameReport, Period, rate

_SECONDS_BETWEEN_SHEET_READS = 60


@dataclass(frozen=True)
class Source:
    location: str
    players: str | None
    overrides: list[tuple[str, str]]
    period: Period

    @property
    def files(self) -> list[Path]:
        return [Path(place) for place in (self.location, self.players) if place and not is_url(place)]

    def report(self) -> AnyReport:
        report = rate(read_log(self._book(), date.today(), self.overrides), self.period)
        if any(self.period) and report.log.seats and not rate(report.log).years:
            raise Refusal("The log has no dates, so it has no periods.", "Leave out --start and --end.")
        return report

    def game_report(self) -> GameReport:
        report = self.report()
        if not isinstance(report, GameReport):
            raise Refusal("This log is a quiz ladder, which has no tables to forecast or seat.", "Use `podrank rate`.")
        return report

    def version(self) -> Hashable:
        """Changes when it is worth reading again."""
        remote = any(is_url(place or "") for place in (self.location, self.players))
        saved = tuple(path.stat().st_mtime_ns if path.exists() else 0 for path in self.files)
        return saved, remote and time.monotonic() // _SECONDS_BETWEEN_SHEET_READS

    def _book(self) -> Book:
        api_key = os.environ.get("PODRANK_API_KEY")
        book = open_workbook(self.location, api_key).read()
        if not self.players:
            return book
        other = open_workbook(self.players, api_key).read()
        players = other.tab(PLAYERS_TAB) or next(iter(other.tabs), None)
        if not players or not find_header(players):
            what = f"{self.players} has no Player column."
            raise Refusal(what, "Give it the headers Player, Aliases, Country and Start rating.")
        kept = [tab for tab in book.tabs if tab is not book.tab(PLAYERS_TAB)]
        return replace(book, tabs=[*kept, replace(players, name=PLAYERS_TAB)])


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.strip():
        raise click.BadParameter(f'Write it like "Max sides=8", not "{text}".', param_hint="--set")
    return name, value


def takes_log(command: Callable[..., None]) -> Callable[..., None]:
    """Hands the command a Source."""
    day = click.DateTime(["%Y-%m-%d"])

    @click.argument("log")
    @click.option(
        "--method", type=click.Choice(list(METHODS), case_sensitive=False), help="How to rate. [default: par]"
    )
    @click.option("--set", "settings", multiple=True, metavar='"NAME=VALUE"', help="A setting, as in the Settings tab.")
    @click.option("--players", metavar="FILE", help="A Players table: aliases, countries and start ratings.")
    @click.option("--start", type=day, metavar="YYYY-MM-DD", help="Rate only the games from this day on.")
    @click.option("--end", type=day, metavar="YYYY-MM-DD", help="Rate only the games up to this day.")
    @wraps(command)
    def run(
        log: str,
        method: str | None,
        settings: tuple[str, ...],
        players: str | None,
        start: datetime | None,
        end: datetime | None,
        **others: Any,
    ) -> None:
        if start and end and start > end:
            raise click.BadParameter("The period ends before it starts.", param_hint="--end")
        overrides = [*map(_setting, settings), *([("Method", method)] if method else [])]
        period = Period(start.date() if start else None, end.date() if end else None)
        command(Source(log, players, overrides, period), **others)

    return run
