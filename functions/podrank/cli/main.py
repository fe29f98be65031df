"""The `podrank` command."""

import atexit
import gc
import io
import sys
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from podrank.cli import commands, terminal
from podrank.cli.options import CANNOT_READ
from podrank.model.problems import Refusal
from podrank.sheets.errors import SheetsError
from podrank.web.keys import BadConfiguration


class _Commands(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return [module.name for module in iter_modules(commands.__path__)]

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in self.list_commands(context):
            return None
        command: click.Command = getattr(import_module(f"{commands.__name__}.{name}"), name)
        return command

    def invoke(self, context: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a name that the terminal cannot show is no reason to fail
        gc.set_threshold(100_000)  # a log is many small objects and no cycles, so collecting often only costs time
        atexit.register(gc.freeze)  # and so does collecting as the process ends
        try:
            return super().invoke(context)
        except (Refusal, SheetsError, BadConfiguration) as error:
            terminal.say(f"Error: {error}")
            if context.invoked_subcommand != "sync":
                terminal.hint_at_set([str(error)])
            context.exit(CANNOT_READ)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="podrank")
def podrank() -> None:
    """Ratings for multiplayer games.

    LOG is a .csv, .tsv or .xlsx file, a Google Sheet's URL, a BG Stats export, or BoardGameGeek's plays as XML.
    """
