"""`podrank serve`."""

from dataclasses import replace
from pathlib import Path

import click

from podrank.cli import terminal
from podrank.cli.source import Source, takes_log
from podrank.files.entered import EnteredFile
from podrank.report.base import Report


@click.command()
@takes_log
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option(
    "--entry",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.csv",
    help="Also offer the entry page and the screen. Games are appended to this file, and rated with LOG.",
)
@click.option(
    "--host",
    metavar="ADDRESS",
    help="Serve phones on the same network, at this computer's address there. 0.0.0.0 finds it.",
)
def serve(source: Source, port: int, entry: Path | None, host: str | None) -> None:
    """Show the scoreboard on this computer. It follows the log as you save it, and asks about it if need be."""
    from podrank.cli import serving
    from podrank.web.entry.store import NoEntryPage
    from podrank.web.local import FollowedWorkbook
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
    questioned = Questioned(following.found, source.answers.add, lambda: source.answers.advice)
    if host:
        serving.on_the_network(following, questioned, file, host, port)
    else:
        serving.on_this_computer(following, questioned, file, port)


def _including(file: EnteredFile | None, source: Source) -> Source:
    """The file is made by its first game, and it may be named as a log already."""
    if not file or not file.size or any(path.exists() and path.samefile(file.path) for path in source.files):
        return source
    return replace(source, also=[*source.also, str(file.path)])
