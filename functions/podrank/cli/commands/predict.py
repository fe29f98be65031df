"""`podrank predict`."""

import click

from podrank.cli import terminal
from podrank.cli.options import formats
from podrank.cli.source import Source, takes_log


@click.command()
@takes_log
@click.argument("names", nargs=-1, required=True)
@formats("table", "json")
def predict(source: Source, names: tuple[str, ...], style: str) -> None:
    """Show the win chances at a table. Write a team as Ann+Ben, and Guest for someone new."""
    from podrank.report.predict import predict as chances_at

    with terminal.progress("Reading the log") as stage:
        report = source.game_report()
        stage("Forecasting")
        chances = chances_at(report, names)
    if style == "json":
        terminal.put_json({"chances": [{"player": side, "chance": chance} for side, chance in chances]})
    else:
        terminal.put_table(["Player", "Win chance"], ([side, f"{chance:.1%}"] for side, chance in chances))
    terminal.say_how_it_went(report)
    if report.outlook:
        terminal.say(report.outlook.verdict)
