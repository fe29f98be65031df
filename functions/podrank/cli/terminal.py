"""What the command line shows: results on standard output, everything else on standard error."""

import json
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from podrank.report.base import Report
from podrank.sections import STANDINGS, sections_in
from podrank.sections.section import Outlet
from podrank.sections.standings import headline, small_print
from podrank.sections.table import OutputValue, Style

if TYPE_CHECKING:
    from rich.text import Text

_MOST_PROBLEMS_SHOWN = 200
_UNLIMITED_WIDTH = 400


def say(text: str) -> None:
    click.echo(text, err=True)


def put_data(text: str) -> None:
    """Always UTF-8, whatever the terminal's encoding, because a program will read it."""
    click.echo(text.encode(), nl=False)


def put_json(data: object) -> None:
    put_data(json.dumps(data, ensure_ascii=False) + "\n")


@contextmanager
def progress(first: str) -> Iterator[Callable[[str], None]]:
    """A spinner with the current stage and the time so far, only on a terminal. Yields a way to name the next stage."""
    if not sys.stderr.isatty():
        yield lambda stage: None
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as display:
        task = display.add_task(first, total=None)
        yield lambda stage: display.update(task, description=stage)


def say_how_it_went(report: Report) -> None:
    problems = report.log.problems
    say(report.log.describe())
    for problem in problems[:_MOST_PROBLEMS_SHOWN]:
        say(f"{problem.address or 'Settings'}: {'Skipped. ' if problem.skipped else ''}{problem.message}")
    if len(problems) > _MOST_PROBLEMS_SHOWN:
        say(f"And {len(problems) - _MOST_PROBLEMS_SHOWN:,} more. --out and --format json list them all.")
    hint_at_set(problem.fix for problem in problems)
    say(f"{headline(report)} {small_print(report)}".strip())


def hint_at_set(advice: Iterable[str]) -> None:
    """Points to --set where a message points to Settings, since a CSV has no such tab."""
    if any("in settings" in text.lower() for text in advice):
        say('On the command line, give a setting like this: --set "Name=value"')


def put_table(headers: Sequence[str], rows: Iterable[Sequence["str | Text"]], names: Sequence[int] = (0,)) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    columns = (
        Column(text, justify="left" if i in names else "right", overflow="fold") for i, text in enumerate(headers)
    )
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for row in rows:
        table.add_row(*row)
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _UNLIMITED_WIDTH
    Console(width=width, markup=False, emoji=False, highlight=False).print(table)


def put_standings(report: Report) -> None:
    """The standings, then every other section that is meant for the terminal and has rows."""
    for section in sections_in(Outlet.TERMINAL):
        rows = section.rows(report)
        if section is not STANDINGS:
            if not rows:
                continue
            click.echo(f"\n{section.heading(report)}")
        table = section.brief(report, rows)
        styles = [column.style for column in table.columns]
        put_table(
            [column.header for column in table.columns],
            (list(map(_cell, row, styles)) for row in table.rows),
            names=[index for index, style in enumerate(styles) if not style.value.is_figure],
        )


def _cell(value: OutputValue, style: Style) -> "Text":
    from rich.text import Text

    text = style.written(value)
    if not style.value.is_change:
        return Text(text)
    return Text(text.replace("−", "-"), {"+": "green", "−": "red"}.get(text[:1], ""))
