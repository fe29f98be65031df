"""Win chances: who is playing, in which teams, and their chances.

The address has a `name` for each player or team, `new` for how many newcomers join them, and, once teams are chosen,
a `team` for each of those people in turn. When players are swapped, it has instead a `was` for each person at the table
before, as `<their team>:<their name>`.
"""

from collections import defaultdict
from itertools import zip_longest
from string import ascii_uppercase
from typing import NamedTuple

from flask import request

from podrank.model import limits
from podrank.model.problems import Refusal
from podrank.model.text import fold
from podrank.report.base import Report
from podrank.report.predict import NamedPlayer, entrants_named, why_new, win_chances
from podrank.report.words import percents
from podrank.web.errors import not_found
from podrank.web.scoreboard.visit import Visit, whole_number

_RECENT_PLAYERS = 24


class PickedPlayer(NamedTuple):
    entrant: NamedPlayer
    team: str  # "" for someone who plays alone


def page(visit: Visit) -> str:
    report = visit.report
    if not report.has_tables:
        raise not_found()
    newcomers = whole_number("new", 0, limits.SIDES, least=0)
    picks, chances, trouble = [], [], None
    try:
        picks = _picks(report, newcomers)
        if "name" in request.args or "new" in request.args:
            teams = _teams(picks)
            chances = sorted(zip(teams, percents(win_chances(report, teams)), strict=True), key=lambda side: -side[1])
    except Refusal as refusal:
        trouble = str(refusal)
    by_latest_game = sorted(report.whole.players.values(), key=lambda player: -player.numbers[-1])
    names = [player.name for player in by_latest_game]
    return visit.render(
        "predict.html",
        picks=picks,
        picked={pick.entrant.name for pick in picks} or set(request.args.getlist("name")),
        newcomers=newcomers,
        guests=sum(pick.entrant.name not in report.whole.players for pick in picks),
        chances=chances,
        why_new={entrant.name: why_new(report, entrant.name) for team, _ in chances for entrant in team},
        trouble=trouble,
        recent=sorted(names[:_RECENT_PLAYERS], key=fold),
        others=sorted(names[_RECENT_PLAYERS:], key=fold),
        letters=sorted({*ascii_uppercase[: max(2, len(picks) // 2)], *(pick.team for pick in picks if pick.team)}),
        most_sides=limits.SIDES,
    )


def _picks(report: Report, newcomers: int) -> list[PickedPlayer]:
    letters, picks = iter(ascii_uppercase), []
    for side in entrants_named(report, request.args.getlist("name")):
        letter = next(letters, "") if len(side) > 1 else ""
        picks += [PickedPlayer(entrant, letter) for entrant in side]
    picks += [PickedPlayer(NamedPlayer(f"Newcomer {number}", is_new=True), "") for number in range(1, newcomers + 1)]
    if "was" in request.args:
        return _in_their_old_teams(picks)
    chosen = request.args.getlist("team")[: len(picks)]
    return [pick if team is None else pick._replace(team=team) for pick, team in zip_longest(picks, chosen)]


def _in_their_old_teams(picks: list[PickedPlayer]) -> list[PickedPlayer]:
    """Those who stay keep their teams, and each who joins takes the place of one who has left."""
    before = {name: team for team, _, name in (each.partition(":") for each in request.args.getlist("was"))}
    here = {pick.entrant.name for pick in picks}
    vacant = (team for name, team in before.items() if name not in here)
    kept = [
        pick._replace(team=before[pick.entrant.name] if pick.entrant.name in before else next(vacant, ""))
        for pick in picks
    ]
    # With everyone left in one team there would be no game.
    return kept if len(_teams(kept)) > 1 else picks


def _teams(picks: list[PickedPlayer]) -> list[list[NamedPlayer]]:
    teams: defaultdict[str | int, list[NamedPlayer]] = defaultdict(list)
    for index, pick in enumerate(picks):
        teams[pick.team or index].append(pick.entrant)
    return list(teams.values())
