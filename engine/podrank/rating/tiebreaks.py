"""The order of a league: by points, then by wins, then by opponents."""

from collections.abc import Container, Iterable
from itertools import groupby, pairwise

from podrank.model.text import fold
from podrank.rating.contestants import BY_OPPONENTS, BY_WINS, BY_WINS_AND_BYES, Contestant, Tiebreak


def in_league_order(rows: Iterable[Contestant], retired: Container[str]) -> list[Contestant]:
    """Gives each their rank and their tiebreak. Those who have retired come last, with neither."""
    best_first = sorted(rows, key=lambda row: (-row.points, -_wins(row), fold(row.player)))
    playing = [row for row in best_first if row.player not in retired]
    opponents: dict[str, float] = {}
    for _, group in groupby(playing, key=lambda row: (row.points, _wins(row))):
        level = list(group)
        # Someone who has had only byes has no opponents, and must not lose by it.
        best = max((row.opponents for row in level if row.opponents is not None), default=0.0)
        opponents |= {row.player: best if row.opponents is None else row.opponents for row in level}

    def merit(row: Contestant) -> tuple[float, ...]:
        return -row.points, -_wins(row), -opponents[row.player]

    playing.sort(key=merit)
    ranks: dict[tuple[float, ...], int] = {}
    for rank, row in enumerate(playing, 1):
        row.rank = ranks.setdefault(merit(row), rank)
    for row, below in pairwise(playing):
        if row.points != below.points or row.rank == below.rank:
            continue
        if _wins(row) == _wins(below):
            row.tiebreak = Tiebreak(BY_OPPONENTS, below.player, opponents[row.player], opponents[below.player])
        else:
            by = BY_WINS_AND_BYES if row.byes or below.byes else BY_WINS
            row.tiebreak = Tiebreak(by, below.player, _wins(row), _wins(below))
    return [*playing, *(row for row in best_first if row.player in retired)]


def _wins(row: Contestant) -> int:
    """A bye counts as a win."""
    return row.wins + row.byes
