"""`podrank convert`."""

from dataclasses import replace
from pathlib import Path

import click

from podrank.cli import asking, terminal
from podrank.cli.options import check_xlsx_name
from podrank.cli.source import Source, takes_log
from podrank.files.xlsx_tidy import write_tidy
from podrank.model.problems import Refusal
from podrank.model.text import count
from podrank.report.tidy import not_carried_over


@click.command()
@takes_log
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
def convert(source: Source, out: Path) -> None:
    """Write a log as a new, tidy .xlsx workbook, with a row per player."""
    check_xlsx_name(out)
    if out.exists() or out.is_symlink():
        raise Refusal(f"{out} already exists.", "Pick another name.")
    with terminal.progress("Reading the log") as stage:
        report = source.report()
        log, selection = report.log, report.selection
        selected = [game for game in log.played if selection.holds(game.occasion, report.season_of(game.occasion))]
        stage(f"Writing {out}")
        write_tidy(out, replace(log, played=selected))
    terminal.say(log.describe())
    for sentence in not_carried_over(log):
        terminal.say(f"Not carried over: {sentence}")
    if log.offer:
        asking.show_offer(log.offer)
    written = count(len(selected), report.unit) + (f" ({selection})" if selection else "")
    click.echo(f"Wrote {written} to {out}. To connect it, open it in Google Sheets and save it as a Google Sheet.")
