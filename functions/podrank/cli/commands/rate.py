"""`podrank rate`."""

import sys
from datetime import datetime
from pathlib import Path

import click

from podrank.cli import asking, terminal
from podrank.cli.options import check_xlsx_name, formats
from podrank.cli.source import Source, takes_log
from podrank.model.problems import Refusal
from podrank.sections import export

_SKIPPED_UNDER_STRICT = 1


@click.command()
@takes_log
@formats("table", "json", "csv")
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
        if data and report.log.offer:
            data["offer"] = asking.question_json(report.log.offer)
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
    if report.log.offer and style != "json":
        asking.show_offer(report.log.offer)
    if out:
        terminal.say(f"Wrote {out}.")
    if strict and any(problem.skipped for problem in report.log.problems):
        sys.exit(_SKIPPED_UNDER_STRICT)


def _check_out(out: Path, source: Source) -> None:
    """Only a workbook that Podrank wrote, and that nobody has added a tab to, is replaced."""
    from podrank.files.replacing import holds_only_our_tabs

    if out.exists() and any(path.exists() and out.samefile(path) for path in source.files):
        raise Refusal(f"{out} is the input, which is never overwritten.", "Give --out another name.")
    check_xlsx_name(out)
    if out.exists() and out.stat().st_size and not holds_only_our_tabs(out):
        raise Refusal(
            f"{out} holds something that Podrank did not write.", "Give --out another name, or delete it first."
        )
