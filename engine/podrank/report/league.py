"""The league of the selection, or else of the latest season."""

from bisect import bisect_right
from datetime import date
from itertools import takewhile
from operator import attrgetter

from podrank.model.games import Adjustment, Game, Unrated
from podrank.model.lazy import once_each
from podrank.model.text import fold
from podrank.rating.contestants import Contestant
from podrank.rating.league import finishes_in, league_table
from podrank.reading.names import Names
from podrank.report.base import Report
from podrank.report.selection import Selection


def league_part(report: Report) -> Report:
    """The games that its league is of: the selection, or else the season of the league's latest game."""
    return _earlier_season(report) or report.current


@once_each
def _earlier_season(report: Report) -> Report | None:
    """If the latest season has had only games that are not the league's."""
    if report.selection or not report.settings.league_titles:
        return None
    own = (
        each for each in reversed(report.occasions) if each.is_in_league and (each.day or date.min) <= report.log.today
    )
    season = next(filter(None, map(report.season_of, own)), report.latest_season)
    return None if season == report.latest_season else report.select(Selection(season=season))


def left_out(report: Report) -> int:
    """The league's games since the latest season's last that are in no season, and so not in its table."""
    if league_part(report) is report:
        return 0
    own = (occasion for occasion in reversed(report.occasions) if occasion.is_in_league)
    return sum(1 for _ in takewhile(lambda occasion: not report.season_of(occasion), own))


@once_each
def league_of(report: Report) -> list[Contestant]:
    """Best first, and empty unless Settings gives points for places."""
    if not report.settings.place_points or not report.has_tables:
        return []
    part = league_part(report)
    played = [game for games in (part.game_list, part.unrated) for game in games if game.occasion.is_in_league]
    adjustments = adjustments_in(part) if takes_adjustments(part) else []
    return league_table(played, part.settings, adjustments, part.season_of, part.retired)


def find_contestant(report: Report, name: str) -> Contestant | None:
    """Finds a player of the league by any spelling or alias."""
    key = Names(report.log.roster, guests=()).key(name)
    return next((row for row in league_of(report) if fold(row.player) == key), None)


def points_from(game: Game | Unrated, report: Report) -> dict[str, float]:
    """What one game gave each player, with its bonuses and penalties. Empty if it is in no league."""
    sides = finishes_in(game, report.settings) if report.settings.place_points and game.occasion.is_in_league else []
    return {
        seat.player: finish.points + seat.bonus - seat.penalty
        for seats, finish in sides
        for seat in seats
        if not seat.guest
    }


def takes_adjustments(report: Report) -> bool:
    """An adjustment has no title, so one title's table has none, unless the league is of that title alone."""
    title = report.selection.title
    return not title or fold(", ".join(report.settings.league_titles)) == fold(title)


def adjustments_in(report: Report) -> list[Adjustment]:
    """Those of the selected season and period."""
    start, end, season, _ = report.selection
    by_season = _adjustments_by_season(report.whole)
    found = by_season.get(season, []) if season else [each for own in by_season.values() for each in own]
    return sorted(
        (each for each in found if (start or date.min) <= each.day <= (end or date.max)), key=attrgetter("day")
    )


def seasons_with_adjustments_left_out(report: Report) -> set[str]:
    """The seasons that have an adjustment outside the selected period."""
    start, end = report.selection.start or date.min, report.selection.end or date.max
    by_season = _adjustments_by_season(report.whole)
    return {season for season, own in by_season.items() if not all(start <= each.day <= end for each in own)}


@once_each
def _adjustments_by_season(whole: Report) -> dict[str, list[Adjustment]]:
    """Each takes the season of the league's latest game on or before its date, or else of its first."""
    if not whole.log.adjustments:
        return {}
    in_league = (occasion for occasion in whole.occasions if occasion.is_in_league)
    occasions = sorted(in_league, key=lambda occasion: occasion.day or date.min)
    days = [occasion.day or date.min for occasion in occasions]
    found: dict[str, list[Adjustment]] = {}
    for adjustment in whole.log.adjustments:
        latest = max(0, bisect_right(days, adjustment.day) - 1)
        season = whole.season_of(occasions[latest]) if occasions else whole.latest_season
        found.setdefault(season, []).append(adjustment)
    return found
