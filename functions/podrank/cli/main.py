"""The `podrank` command."""

import gc
import io
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from podrank.cli import terminal
from podrank.cli.source import Source, takes_log
from podrank.cli.workbook import open_workbook, spreadsheet_id_of
from podrank.model.games import Game
from podrank.model.problems import Refusal
from podrank.reading.log import is_output
from podrank.report.report import AnyReport, GameReport
from podrank.sections import export
from podrank.sheets.errors import SheetsError
from podrank.web.keys import MOST_GENERATIONS, BadConfiguration, Keys, connection

_SKIPPED_UNDER_STRICT, _CANNOT_READ = 1, 2
_GAMES_BETWEEN_UPDATES = 500
_SAFE_URL = re.compile(r"(https://[\w.-]+|http://(127\.0\.0\.1|localhost))(:\d+)?(/[\w./-]*)?", re.ASCII)


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a name that the terminal cannot show is no reason to fail
        gc.set_threshold(100_000)  # a log is many small objects and no cycles, so collecting often only costs time
        try:
            return super().invoke(context)
        except (Refusal, SheetsError, BadConfiguration) as error:
            terminal.say(f"Error: {error}")
            if context.invoked_subcommand != "sync":
                terminal.hint_at_set([str(error)])
            context.exit(_CANNOT_READ)


def _format(*choices: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option("--format", "style", type=click.Choice(choices), default=choices[0], show_default=True)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="podrank")
def podrank() -> None:
    """Ratings for multiplayer games. LOG is a .csv, .tsv or .xlsx file, or a Google Sheet's URL."""


@podrank.command()
@takes_log
@_format("table", "json", "csv")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Also write every tab to this .xlsx file.")
@click.option("--strict", is_flag=True, help="Exit with 1 if a row was skipped.")
def rate(source: Source, style: str, out: Path | None, strict: bool) -> None:
    """Rate a log and show the standings."""
    if out:
        _check_out(out, source)
    with terminal.progress("Reading the log") as stage:
        report = source.report()
        stage(f"Rating {report.games:,} {report.unit}s")
        report.standings  # noqa: B018 (a report is lazy, and the replay belongs under the spinner)
        data = export.everything(report) if style == "json" else None
        if out:
            from podrank.files.xlsx_writer import write_report

            stage(f"Writing {out}")
            write_report(out, report, datetime.now())
    if style == "table":
        terminal.put_standings(report)
    elif style == "csv":
        terminal.put_data(export.standings_csv(report))
    else:
        terminal.put_json(data)
    terminal.say_how_it_went(report)
    if out:
        terminal.say(f"Wrote {out}.")
    if strict and any(problem.skipped for problem in report.log.problems):
        sys.exit(_SKIPPED_UNDER_STRICT)


def _check_name(path: Path) -> None:
    if path.suffix.lower() != ".xlsx":
        raise Refusal(f"{path} would be an Excel workbook.", "End its name with .xlsx.")


def _check_out(out: Path, source: Source) -> None:
    """Only a workbook that Podrank wrote, and that nobody has added a tab to, is replaced."""
    if out.exists() and any(path.exists() and out.samefile(path) for path in source.files):
        raise Refusal(f"{out} is the input, which is never overwritten.", "Give --out another name.")
    _check_name(out)
    try:
        replaceable = (
            not out.exists() or not out.stat().st_size or all(map(is_output, open_workbook(str(out)).read().tabs))
        )
    except Refusal:
        replaceable = False
    if not replaceable:
        raise Refusal(
            f"{out} holds something that Podrank did not write.", "Give --out another name, or delete it first."
        )


def _pod_report(source: Source) -> GameReport:
    report = source.report()
    if not isinstance(report, GameReport):
        raise Refusal("This log is a quiz ladder, which has no forecasts.", "Use `podrank rate`.")
    return report


@podrank.command()
@takes_log
@click.argument("names", nargs=-1, required=True)
@_format("table", "json")
def predict(source: Source, names: tuple[str, ...], style: str) -> None:
    """Show the win chances at a table. Write a team as Ann+Ben, and Guest for someone new."""
    from podrank.report.predict import predict as chances_at

    with terminal.progress("Reading the log") as stage:
        report = _pod_report(source)
        stage("Forecasting")
        chances = chances_at(report, names)
    if style == "json":
        terminal.put_json({"chances": [{"player": side, "chance": chance} for side, chance in chances]})
    else:
        terminal.put_table(["Player", "Win chance"], ([side, f"{chance:.1%}"] for side, chance in chances))
    terminal.say_how_it_went(report)
    if report.outlook:
        terminal.say(report.outlook.verdict)


@podrank.command()
@takes_log
@_format("table", "json")
def backtest(source: Source, style: str) -> None:
    """Score how well each method predicts this log's winners."""
    from podrank.report.backtest import backtest as score

    with terminal.progress("Reading the log") as stage:

        def watch(method: str, games: Sequence[Game]) -> Iterator[Game]:
            for number, game in enumerate(games):
                if number % _GAMES_BETWEEN_UPDATES == 0:
                    stage(f"Testing {method}: game {number:,} of {len(games):,}")
                yield game

        report = _pod_report(source)
        games, uniform, losses = score(report, watch)
    if style == "json":
        methods = {name: {"log_loss": loss, "gain": uniform - loss} for name, loss in losses.items()}
        terminal.put_json({"games": games, "uniform": uniform, "methods": methods})
    else:
        best_first = sorted({**losses, "guessing": uniform}.items(), key=lambda pair: pair[1])
        rows = ([name, f"{loss:.4f}", f"{uniform - loss:+.4f}"] for name, loss in best_first)
        terminal.put_table(["Method", "Log loss", "Gain over guessing"], rows)
    terminal.say_how_it_went(report)
    terminal.say(
        f"Each of {games:,} games was predicted before it was rated. Lower loss is better; small gaps are noise."
    )


@podrank.command()
@takes_log
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def serve(source: Source, port: int) -> None:
    """Show the scoreboard on this computer. It follows the log as you save it."""
    import logging
    import socket

    from werkzeug.serving import make_server

    from podrank.web.local import HOST, Following, create_local_app

    def load() -> AnyReport:
        report = source.report()
        terminal.say_how_it_went(report)
        return report

    following = Following(load, source.version, lambda error: terminal.say(f"Error: {error}"))
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise Refusal(
            f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}.", "Pick another with --port."
        ) from None
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    with listener:
        server = make_server(HOST, port, create_local_app(following), threaded=True, fd=listener.fileno())
        click.echo(f"The scoreboard is at http://{HOST}:{listener.getsockname()[1]}/ (Ctrl+C stops it)")
        server.serve_forever()


@podrank.command()
@click.argument("sheet")
def sync(sheet: str) -> None:
    """Recalculate a Sheet once, with your own Google credentials."""
    from podrank.sheets.client import connect as sheets_client
    from podrank.sheets.reconcile import Reconciler
    from podrank.sheets.spreadsheet import Spreadsheet

    spreadsheet_id = spreadsheet_id_of(sheet)
    with terminal.progress("Recalculating"):
        outcome = Reconciler(Spreadsheet(sheets_client(), spreadsheet_id)).run()
    if isinstance(outcome.result, Refusal):
        raise outcome.result
    terminal.say_how_it_went(outcome.result)
    click.echo("The spreadsheet was updated." if outcome.changed else "The spreadsheet was already up to date.")
    if not outcome.settled:
        terminal.say("The log may have changed meanwhile. Run this again.")


@podrank.command()
@click.argument("sheet")
@click.option("--url", required=True, help="The function's address.")
@click.option("--account", metavar="EMAIL", help="The function's service account, to share the Sheet with.")
@click.option("--generation", type=click.IntRange(1, MOST_GENERATIONS), help="To replace a revoked key. [default: 1]")
@_format("text", "json")
def connect(sheet: str, url: str, account: str | None, generation: int | None, style: str) -> None:
    """Print the code that connects a Sheet to a deployment. Needs PODRANK_SECRET."""
    keys, spreadsheet_id = Keys.from_environment(os.environ), spreadsheet_id_of(sheet)
    if not _SAFE_URL.fullmatch(url):
        raise click.BadParameter("It must start with https://, because the key is sent to it.", param_hint="--url")
    key = keys.key(spreadsheet_id, generation or keys.minimum_generation(spreadsheet_id))
    details = connection(url, spreadsheet_id, key, account)
    if style == "json":
        terminal.put_json(details)
    else:
        terminal.say("In the spreadsheet, choose Podrank > Connect... and paste this code:\n")
        click.echo(details["code"])


@podrank.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--quiz", is_flag=True, help="For a quiz ladder.")
def template(file: Path, quiz: bool) -> None:
    """Write an empty .xlsx workbook to start from."""
    from podrank.files.xlsx_template import write_template

    _check_name(file)
    if file.exists():
        raise Refusal(f"{file} already exists.", "Pick another name.")
    write_template(file, quiz)
    click.echo(f"Wrote {file}. Type games into its Games tab, then run: podrank rate {file}")
