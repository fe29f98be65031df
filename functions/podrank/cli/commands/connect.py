"""`podrank connect`."""

import os

import click

from podrank.cli import terminal
from podrank.cli.function_url import function_url
from podrank.cli.options import formats
from podrank.sheets.address import spreadsheet_id_of
from podrank.web.keys import MOST_GENERATIONS, Keys, connection


@click.command()
@click.argument("sheet")
@function_url(required=True)
@click.option("--account", metavar="EMAIL", help="The function's service account, to share the Sheet with.")
@click.option("--generation", type=click.IntRange(1, MOST_GENERATIONS), help="To replace a revoked key. [default: 1]")
@formats("text", "json")
def connect(sheet: str, url: str, account: str | None, generation: int | None, style: str) -> None:
    """Print the code that connects a Sheet to a deployment. Needs PODRANK_SECRET."""
    keys, spreadsheet_id = Keys.from_environment(os.environ), spreadsheet_id_of(sheet)
    key = keys.key(spreadsheet_id, generation or keys.minimum_generation(spreadsheet_id))
    details = connection(url, spreadsheet_id, key, account)
    if style == "json":
        terminal.put_json(details)
    else:
        terminal.say("In the spreadsheet, choose Podrank > Connect... and paste this code:\n")
        click.echo(details["code"])
