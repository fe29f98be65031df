"""The league of the selection, or else of the latest season."""

from podrank.model.games import Why
from podrank.rating.league import Contestant, league_table
from podrank.report.base import Report
from podrank.report.lazy import once_each


@once_each
def league_of(report: Report) -> list[Contestant]:
    """Best first, and empty unless Settings gives points for places."""
    if not report.settings.place_points or not report.has_tables:
        return []
    part = report.current
    byes = [seat.player for game in part.unrated if game.why is Why.BYE for seat in game.seats if not seat.guest]
    return league_table(part.game_list, byes, part.settings, part.retired)
