"""Win chances at a table that has not played yet."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from podrank.model import limits
from podrank.model.answers import DECK_PLAYER, ONE
from podrank.model.problems import Refusal
from podrank.model.text import count, fold, nearest, quote, tidy
from podrank.reading.extraction.name_cells import form_of_names
from podrank.reading.names import Names
from podrank.report.base import Report

_ANY_SIGN = re.compile("[/+&=]")
_PLUS = re.compile("[+]")  # in a log whose names keep their signs, the one way to write a team
_LONGEST_WITH_SPACES = limits.NAME_LENGTH + 2


class NamedPlayer(NamedTuple):
    name: str
    is_new: bool = False


def why_new(report: Report, name: str) -> str:
    """Why the forecast knows nothing of someone who has played in this log. Empty for anyone else."""
    learnt_from = report.at_any_title
    if name not in learnt_from.players:
        return "new to this selection" if name in report.whole.players else ""
    if learnt_from.outlook and name in learnt_from.before_the_forecast:
        return f"counted as new: not in the latest {count(learnt_from.outlook.games, 'game')}"
    return ""


def predict(report: Report, sides: Sequence[str]) -> list[tuple[str, float]]:
    """Each side is a name, or a team written as in the log. A guest stands for anyone new."""
    teams = entrants_named(report, sides)
    labels = [" + ".join(entrant.name for entrant in team) for team in teams]
    return list(zip(labels, win_chances(report, teams), strict=True))


def entrants_named(report: Report, sides: Sequence[str]) -> list[list[NamedPlayer]]:
    """Someone who has played, but not in this period or season, comes to it as new."""
    report.require_tables()
    names = Names(report.log.roster, report.settings.guests)
    known = {seat.player for game in report.whole.game_list for seat in game.seats if not seat.guest}
    spellings = {fold(name): name for name in sorted(known)}

    def entrant(text: str) -> NamedPlayer:
        if names.is_guest(text):
            return NamedPlayer(text, is_new=True)
        if name := spellings.get(names.key(text)):
            return NamedPlayer(name, is_new=name not in report.at_any_title.players)
        guess = nearest(text, spellings.values())
        # The group's own word for a guest may be private.
        guest = "Guest" if names.is_guest("Guest") else 'a name from the setting "Guests"'
        hint = f"Did you mean {quote(guess)}? " if guess else ""
        raise Refusal(f"{quote(text)} has no games in this log.", f"{hint}For someone new, use {guest}.")

    def is_a_player(text: str) -> bool:
        return names.key(text) in spellings or names.is_listed(text) or names.is_guest(text)

    signs = _PLUS if form_of_names(report.settings) in (ONE, DECK_PLAYER) else _ANY_SIGN
    typed = [_members(tidy(side), signs, is_a_player) for side in sides]
    teams = [[entrant(text) for text in team] for team in typed]
    for name, times in Counter(entrant.name for team in teams for entrant in team).items():
        if times > 1 and name in known:
            raise Refusal(f"{quote(name)} is at the table twice.", "Name each player once.")
    return teams


def _members(side: str, signs: re.Pattern[str], is_a_player: Callable[[str], bool]) -> list[str]:
    """A player's name stays whole whatever signs it has, as in `Cats & Dogs + Ann`."""
    ends = [*(sign.start() for sign in signs.finditer(side)), len(side)]
    members, start = [], 0
    while start < len(side):
        first = bisect_left(ends, start)
        within_a_name = ends[first : bisect_right(ends, start + _LONGEST_WITH_SPACES)]
        end = next((end for end in reversed(within_a_name) if is_a_player(side[start:end].strip())), ends[first])
        members.append(side[start:end].strip())
        start = end + 1
    return list(filter(None, members)) or [side]


def win_chances(report: Report, teams: Sequence[Sequence[NamedPlayer]]) -> list[float]:
    """A selected title is what the table will play. The model still learns from the others, which say a lot."""
    from podrank.rating.forecast.bayes import Bayes

    if len(teams) < 2:
        raise Refusal("Pick at least two players, on different sides.", f"A table has 2 to {limits.SIDES} sides.")
    if len(teams) > limits.SIDES:
        raise Refusal(f"A table has 2 to {limits.SIDES} sides.", "Pick fewer players, or put them in teams.")
    outlook = report.at_any_title.outlook
    names = [[None if entrant.is_new else entrant.name for entrant in team] for team in teams]
    return (outlook.model if outlook else Bayes([])).chances(names, report.selection.title)
