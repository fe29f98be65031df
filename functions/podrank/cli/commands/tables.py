"""`podrank tables`."""

from dataclasses import replace
from datetime import datetime

import click

from podrank.cli import terminal
from podrank.cli.options import formats
from podrank.cli.source import Source, takes_log
from podrank.model.nights import night_at
from podrank.model.text import listed, quote
from podrank.report.regulars import Regulars
from podrank.report.seating import USUAL_SIZE, SeatBy, SeatingRequest, seat
from podrank.report.words import isolated


@click.command()
@takes_log
@click.argument("names", nargs=-1, required=True)
@click.option("--size", type=int, default=USUAL_SIZE, show_default=True, help="Players at a table.")
@click.option(
    "--by",
    type=click.Choice([by.value for by in SeatBy], case_sensitive=False),
    default=SeatBy.MIX.value,
    show_default=True,
    help="mix avoids pairs who have met. level puts close ratings, or league points, together. swiss goes by that "
    "night's points, and with --title by that title's alone.",
)
@click.option(
    "--date", "day", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="The night. [default: tonight]"
)
@click.option("--shuffle", type=click.IntRange(0), default=0, metavar="N", help="1, 2 and so on give other tables.")
@formats("table", "json")
def tables(
    source: Source, names: tuple[str, ...], size: int, by: str, day: datetime | None, shuffle: int, style: str
) -> None:
    """Seat those who are here for the next round. Each table is in turn order, and a name may be new."""
    with terminal.progress("Reading the log") as stage:
        report = source.report()
        stage("Seating")
        night = day.date() if day else night_at(datetime.now())
        request = SeatingRequest(names, night, size, SeatBy(by), title=report.selection.title or "")
        seating = seat(report, request)
        if shuffle:
            seating = seat(report, replace(request, shuffle=shuffle, unlike=seating.tables))
    if style == "json":
        terminal.put_json(seating._asdict())
    else:
        for number, table in enumerate(seating.tables, 1):
            click.echo(f"Table {number}: {', '.join(map(isolated, table))}")
        for name in seating.out:
            click.echo(f"Bye: {isolated(name)}")
    terminal.say_how_it_went(report)
    if seating.out and request.by is SeatBy.SWISS:
        terminal.say("Log the bye, with Bye as the opponent. Otherwise it gives no points, and they may get it again.")
    regulars = Regulars(report.log)
    for name in names:
        if not (regulars.known_as(name) or regulars.is_guest(name)):
            alike = regulars.alike(name)
            hint = f" Did you mean {listed(map(quote, alike), 'or')}?" if alike else ""
            terminal.say(f"{quote(name)} was seated as someone new.{hint}")
