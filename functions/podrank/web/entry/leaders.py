"""Who leads, for the entry page and the screen."""

from typing import NamedTuple

from podrank.reading.names import person_called
from podrank.report.base import Report
from podrank.report.meetings import NightSoFar
from podrank.report.seating import SeatBy
from podrank.report.words import fixed, plain
from podrank.sections import LEAGUE, STANDINGS
from podrank.web.entry.ledger import Ledger
from podrank.web.entry.store import LogState

_MOST_LEADERS = 10


class Leader(NamedTuple):
    rank: int | None
    player: str
    figure: str


class Leaders(NamedTuple):
    heading: str
    unit: str  # of the figures
    rows: list[Leader]
    left_out: int


def leaders_of(report: Report) -> Leaders:
    """The top of the league if there is one, and otherwise of Standings."""
    if league := LEAGUE.rows(report):
        rows = [Leader(row.contestant.rank, row.contestant.player, row.points) for row in league[:_MOST_LEADERS]]
        return Leaders(LEAGUE.heading(report), "Points", rows, len(league) - len(rows))
    standings = STANDINGS.rows(report)
    rows = [Leader(row.rank, row.name, fixed(row.rating, 0)) for row in standings[:_MOST_LEADERS]]
    return Leaders(STANDINGS.heading(report), "Rating", rows, len(standings) - len(rows))


def swiss_points(state: LogState, ledger: Ledger) -> dict[str, str]:
    """The night's points of everyone in a Swiss round, by their names in it. There are none before the first result."""
    current, names = ledger.round, ledger.names
    if not current or current.by != SeatBy.SWISS:
        return {}
    so_far = NightSoFar(state.report.log, current.day).points(current.title or "")
    points = {person_called(name, names): earned for name, earned in so_far.items()}
    people = (name for name in current.people.values() if not names.is_guest(name))
    return {name: plain(points.get(person_called(name, names), 0)) for name in people} if points else {}
