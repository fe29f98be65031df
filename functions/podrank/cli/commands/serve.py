"""`podrank serve`."""

import os
from dataclasses import replace
from pathlib import Path

import click

from podrank.cli import terminal
from podrank.cli.source import Source, takes_log
from podrank.files.entered import EnteredFile
from podrank.model.problems import Refusal
from podrank.report.base import Report


@click.command()
@takes_log
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option(
    "--entry",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.csv",
    help="Also offer the entry page. Its games are appended to this file, and rated with LOG.",
)
def serve(source: Source, port: int, entry: Path | None) -> None:
    """Show the scoreboard on this computer. It follows the log as you save it, and asks about it if need be."""
    import logging
    import socket

    from werkzeug.serving import make_server

    from podrank.web.entry.laptop import FileStore
    from podrank.web.entry.routes import PREFIX
    from podrank.web.entry.saving import NoEntryPage
    from podrank.web.local import HOST, FollowedWorkbook, create_local_app
    from podrank.web.questions import Questioned

    file = EnteredFile(entry) if entry else None
    if file:
        file.check()

    def load() -> Report:
        report = _including(file, source).report()
        terminal.say_how_it_went(report)
        if source.answers.advice:
            terminal.say(source.answers.advice)
        return report

    def version() -> object:
        return _including(file, source).version(), file and file.size

    following = FollowedWorkbook(load, version, lambda error: terminal.say(f"Error: {error}"))
    if file and not following.question and following.current().report.log.is_quiz:
        raise NoEntryPage
    store = FileStore(file, following.current) if file else None
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise Refusal(
            f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}.", "Pick another with --port."
        ) from None
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    with listener:
        questioned = Questioned(following.found, source.answers.add, lambda: source.answers.advice)
        server = make_server(
            HOST, port, create_local_app(following, store, questioned), threaded=True, fd=listener.fileno()
        )
        address = f"http://{HOST}:{listener.getsockname()[1]}"
        click.echo(f"The scoreboard is at {address}/ (Ctrl+C stops it)")
        if following.question:
            click.echo("Podrank has a question about your log. Open that address to answer it.")
        if store:
            click.echo(f"Enter games at {address}{PREFIX}{store.token}/ (they go into {entry})")
        server.serve_forever()


def _including(file: EnteredFile | None, source: Source) -> Source:
    """The file is made by its first game, and it may be named as a log already."""
    if not file or not file.size or any(path.exists() and path.samefile(file.path) for path in source.files):
        return source
    return replace(source, also=[*source.also, str(file.path)])
