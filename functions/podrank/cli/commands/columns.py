"""`podrank columns`."""

import sys
from collections.abc import Sequence

import click

from podrank.cli import asking, terminal
from podrank.cli.options import CANNOT_READ, formats
from podrank.cli.source import Source, takes_log
from podrank.reading.extraction.views import ColumnView
from podrank.reading.finding.interview.question import Question
from podrank.sections.reading_tab import columns_of, latest_games


@click.command()
@takes_log
@formats("table", "json")
def columns(source: Source, style: str) -> None:
    """Show how each column is read, and the latest games in words."""
    try:
        log = source.log()
    except Question as question:
        if style == "json":
            raise
        _put_columns(question.columns)
        asking.show(question, with_arguments=True)
        terminal.say(asking.HOW_TO_ANSWER)
        sys.exit(CANNOT_READ)
    if style == "json":
        games = [f"{row}: {words}" for row, words in latest_games(log)]
        terminal.put_json({"layout": log.layout, "columns": asking.columns_json(columns_of(log)), "latest": games})
        return
    click.echo(f"{log.describe()}\n")
    _put_columns(columns_of(log))
    for row, words in latest_games(log):
        click.echo(f"{row}: {words}")


def _put_columns(views: Sequence[ColumnView]) -> None:
    if views:
        rows = ([view.setting.removeprefix("Column "), view.meaning, " · ".join(view.examples)] for view in views)
        terminal.put_table(["Column", "Read as", "Examples"], rows, names=(0, 1, 2))
        click.echo()
