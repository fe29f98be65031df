"""`podrank sync`."""

import click

from podrank.cli import terminal
from podrank.model.problems import Refusal
from podrank.sheets.address import spreadsheet_id_of


@click.command()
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
