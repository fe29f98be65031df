"""The top of the table, for the entry page and the screen: the league's if there is one, and otherwise Standings'."""

from typing import NamedTuple

from podrank.report.base import Report
from podrank.report.words import fixed
from podrank.sections import LEAGUE, STANDINGS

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
    if league := LEAGUE.rows(report):
        rows = [Leader(row.contestant.rank, row.contestant.player, row.points) for row in league[:_MOST_LEADERS]]
        return Leaders(LEAGUE.heading(report), "Points", rows, len(league) - len(rows))
    standings = STANDINGS.rows(report)
    rows = [Leader(row.rank, row.name, fixed(row.rating, 0)) for row in standings[:_MOST_LEADERS]]
    return Leaders(STANDINGS.heading(report), "Rating", rows, len(standings) - len(rows))
