"""The options that choose which games to rate."""

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import Any

import click

from podrank.reading.log import Log
from podrank.report.base import Report
from podrank.report.report import rate
from podrank.report.selection import BadSelection, Selection


def takes_selection(command: Callable[..., None]) -> Callable[..., None]:
    """Hands the command a `selection`."""
    day = click.DateTime(["%Y-%m-%d"])

    @click.option("--start", type=day, metavar="YYYY-MM-DD", help="Rate only the games from this day on.")
    @click.option("--end", type=day, metavar="YYYY-MM-DD", help="Rate only the games up to this day.")
    @click.option("--season", metavar="NAME", help="Rate only that season's games.")
    @click.option("--title", metavar="NAME", help="Rate only the games of that title.")
    @wraps(command)
    def run(start: datetime | None, end: datetime | None, season: str | None, title: str | None, **others: Any) -> None:
        if start and end and start > end:
            raise click.BadParameter("The period ends before it starts.", param_hint="--end")
        command(
            selection=Selection(start.date() if start else None, end.date() if end else None, season, title), **others
        )

    return run


def rate_selection(log: Log, selection: Selection) -> Report:
    report = rate(log, selection)
    if selection.has_period and report.whole.games and not report.whole.has_dates:
        raise BadSelection("The log has no dates, so it has no periods.", "Leave out --start and --end.")
    return report
