"""From what is written about a game's sides to their places."""

from collections.abc import Callable, Sequence
from math import inf

from podrank.model import values
from podrank.model.problems import Address, Skip
from podrank.model.text import quote
from podrank.reading.extraction.entrants import Entrant
from podrank.reading.extraction.skips import Disagreement, Unreadable
from podrank.reading.headers.kinds import Owner


def places_of(entrants: Sequence[Entrant], lowest_wins: Callable[[], bool], tab: str) -> list[float]:
    """Lower is better. A place beats a win, which beats a score."""
    top = max(entrant.won or 0 for entrant in entrants)
    winners = [bool(top) and entrant.won == top for entrant in entrants]
    by_score = [e for e, won in zip(entrants, winners, strict=True) if e.score is not None and not (won or e.rank)]
    scores_matter = sum(entrant.place is None for entrant in by_score) > 1
    sign = 1 if scores_matter and lowest_wins() else -1
    if entrants[0].rank:
        places = _by_rank(entrants)
    elif any(entrant.place is not None for entrant in entrants):
        places = _by_place(entrants, winners, sign, tab)
    elif all(entrant.score is not None for entrant in entrants):
        return [-inf if won else sign * (entrant.score or 0) for won, entrant in zip(winners, entrants, strict=True)]
    elif top:
        return [1 if won else 2 for won in winners]
    elif all(entrant.score is None for entrant in entrants):
        raise Skip(at(entrants[0], tab), "Nobody won this game.", "Mark the winner, or mark the game as a draw.")
    else:
        raise _missing(next(entrant for entrant in entrants if entrant.score is None), tab)
    for entrant, place, won in zip(entrants, places, winners, strict=True) if top == values.WON else ():
        if won and place != min(places):
            what = f"{quote(entrant.seats[0].player)} is marked as the winner but is not in first place."
            raise Disagreement(at(entrant, tab), what, "Make the two agree.")
    return places


def at(entrant: Entrant, tab: str) -> Address:
    """Where its result is typed."""
    return Address(tab, entrant.row.number, (entrant.slot.decider or entrant.slot.first).index)


def has_no_first_place(entrants: Sequence[Entrant]) -> bool:
    """A tie for first may be written as the mean of the places that it covers: 1.5, 1.5, 3."""
    places = [entrant.place for entrant in entrants if entrant.place is not None]
    if len(places) < len(entrants):
        return False
    return min(places) > (sum(len(e.seats) for e in entrants if e.place == min(places)) + 1) / 2


def _by_rank(entrants: Sequence[Entrant]) -> list[float]:
    """Neighbours with equal scores tie, except that a column headed Winner wins alone, and all Losers tie."""
    places: list[float] = []
    before = entrants[0]
    for entrant in entrants:
        ties = entrant.score is not None and entrant.score == before.score
        if ties and places and before.slot.first.role.owner is not Owner.WINNER:
            places.append(places[-1])
        else:
            places.append(places[-1] if places and entrant.rank == before.rank else entrant.rank)
        before = entrant
    return places


def _by_place(entrants: Sequence[Entrant], winners: Sequence[bool], sign: int, tab: str) -> list[float]:
    """Those without a written place take the free ones: the winner first, then by score."""
    placed = [entrant.place for entrant in entrants if entrant.place is not None and entrant.place != values.LAST]
    keys: dict[int, float] = {}
    for index, (entrant, won) in enumerate(zip(entrants, winners, strict=True)):
        if entrant.place is None:
            # Beside someone who did not finish, a win is all that the others need.
            if entrant.score is None and (placed or not any(winners)):
                raise _missing(entrant, tab)
            keys[index] = -inf if won and not placed else sign * (entrant.score or 0)
    taken = {int(place) + tied for place in placed for tied in range(placed.count(place))}
    free = [place for place in range(1, 2 * len(entrants) + 1) if place not in taken] if keys else []
    order = sorted(keys.values())
    return [entrant.place or free[order.index(keys[index])] for index, entrant in enumerate(entrants)]


def _missing(entrant: Entrant, tab: str) -> Skip:
    return Unreadable(at(entrant, tab), f"{quote(entrant.seats[0].player)} has no result in this game.", "Fill it in.")
