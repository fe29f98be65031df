"""`podrank invite`."""

import os

import click

from podrank.cli import terminal
from podrank.cli.function_url import function_url
from podrank.cli.options import formats
from podrank.web.keys import Keys


@click.command()
@function_url(required=True)
@formats("text", "json")
def invite(url: str, style: str) -> None:
    """Print the link that lets anyone connect a Sheet of theirs to a deployment. Needs PODRANK_SECRET."""
    keys = Keys.from_environment(os.environ)
    if style == "json":
        terminal.put_json({"invite": keys.invite(), "url": keys.invite_link(url)})
    else:
        terminal.say("Send this to whoever keeps a group's spreadsheet:\n")
        click.echo(keys.invite_link(url))
