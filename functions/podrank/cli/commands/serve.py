"""`podrank serve`."""

import os

import click

from podrank.cli import terminal
from podrank.cli.source import Source, takes_log
from podrank.model.problems import Refusal
from podrank.report.base import Report


@click.command()
@takes_log
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def serve(source: Source, port: int) -> None:
    """Show the scoreboard on this computer. It follows the log as you save it."""
    import logging
    import socket

    from werkzeug.serving import make_server

    from podrank.web.local import HOST, Following, create_local_app

    def load() -> Report:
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
