"""Why the forecast's order differs from that of Standings, in plain words."""

from typing import TYPE_CHECKING

from podrank.model.text import count
from podrank.rating.standings import Standing, Status
from podrank.report.base import Report
from podrank.report.words import isolated

if TYPE_CHECKING:
    from podrank.rating.forecast.outlook import Outlook, Prospect

_A_REAL_CHANCE = 0.05  # of being the best. Below it, the order is mostly noise
_TELLING_HEAD_START = 1.0  # wins
_TELLING_TITLE = 30  # points of Strength at one title


def reasons(report: Report) -> dict[str, str]:
    """Why a contender is above someone whom Standings ranks higher. It names the highest of those.

    A contender has a real chance of being the best, or else is the first in the forecast.
    """
    outlook, standings = report.outlook, report.featured.players
    if not outlook:
        return {}
    found: dict[str, str] = {}
    passed: tuple[int, Prospect] | None = None
    for prospect in reversed(outlook.prospects):
        standing = standings.get(prospect.player)
        rank = standing.rank if standing else None
        is_contender = prospect.chance_best >= _A_REAL_CHANCE or prospect is outlook.prospects[0]
        if is_contender and passed and (not rank or rank > passed[0]):
            other = passed[1]
            why = _why_above(prospect, other, outlook, report) if rank else _why_unranked(standing)
            is_close = other.low <= prospect.strength <= other.high and prospect.low <= other.strength <= prospect.high
            close = " The two are too close to call." if rank and is_close else ""
            found[prospect.player] = f"Above {isolated(other.player)} here: {why}.{close}"
        if rank and (not passed or rank < passed[0]):
            passed = rank, prospect
    return found


def _why_unranked(standing: Standing | None) -> str:
    if not standing:
        return "the forecast also lists those who have not played this season"
    if standing.status is Status.PROVISIONAL:
        return f"the forecast also lists provisional players, and little is known after {count(standing.games, 'game')}"
    return f"the forecast also lists {standing.status.value} players"


def _why_above(one: "Prospect", other: "Prospect", outlook: "Outlook", report: Report) -> str:
    """The first reason that holds. No title is named, because the same words go on a public link."""
    name, rival = isolated(one.player), isolated(other.player)
    own, theirs = outlook.grounds[one.player], outlook.grounds[other.player]
    lead, experience = one.strength - other.strength, own.experience - theirs.experience
    if lead < 0:
        return f"probably weaker, but less is known of {name}, which leaves more chance of being the best"
    if report.featured.games < report.games:
        return "the forecast counts earlier seasons too"
    if 0 < lead <= experience:
        return f"{name} has played more, and the forecast gives credit for experience"
    if (wins := theirs.head_start - own.head_start) >= _TELLING_HEAD_START:
        return f"turn order or team size was worth about {count(round(wins), 'more win')} to {rival}"
    if max(theirs.at_title.values(), default=0) - max(own.at_title.values(), default=0) >= _TELLING_TITLE:
        return f"{rival}'s rating leans on one title, which says less about the others"
    if any(player in report.log.roster.starts for player in (one.player, other.player)):
        return "ratings follow start ratings and recent games, while the forecast weighs only results"
    return "ratings follow recent games, while the forecast weighs old ones too"
