"""`podrank predict`."""

import click

from podrank.cli import terminal
from podrank.cli.options import formats
from podrank.cli.source import Source, takes_log
from podrank.report.predict import entrants_named, why_new
from podrank.report.predict import predict as chances_at
from podrank.report.words import percents


@click.command()
@takes_log
@click.argument("names", nargs=-1, required=True)
@formats("table", "json")
def predict(source: Source, names: tuple[str, ...], style: str) -> None:
    """Show the win chances at a table. Write a team as Ann+Ben, and Guest for someone new.

    With --title, the chances are those at that title, learnt from the games of every title.
    """
    with terminal.progress("Reading the log") as stage:
        report = source.report()
        stage("Forecasting")
        chances = chances_at(report, names)
    if style == "json":
        terminal.put_json({"chances": [{"player": side, "chance": chance} for side, chance in chances]})
    else:
        shares = percents([chance for _, chance in chances], decimals=1)
        rows = ([side, f"{share:.1f}%"] for (side, _), share in zip(chances, shares, strict=True))
        terminal.put_table(["Player", "Win chance"], rows)
    terminal.say_how_it_went(learnt_from := report.at_any_title)
    if title := report.selection.title:
        terminal.say(f"The chances are for {title}: each player's strength, and how they have done at it.")
    for team in entrants_named(report, names):
        for entrant in team:
            if why := why_new(report, entrant.name):
                terminal.say(f"{entrant.name} is {why}.")
    if learnt_from.outlook:
        terminal.say(learnt_from.outlook.verdict)
