"""Each title's own standings, scores and co-operative record."""

from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

from podrank.model.games import Seat, UnratedReason
from podrank.model.lazy import once_each
from podrank.model.text import fold
from podrank.rating.standings import Standing
from podrank.report.base import Report


class Scores(NamedTuple):
    high: float  # the best score, which is the lowest in a title where that wins
    high_by: list[str]
    average: float


class Title(NamedTuple):
    name: str
    games: int  # that were rated
    won_together: int
    lost_together: int
    lowest_wins: bool
    scores: Scores | None
    standings: list[Standing]

    @property
    def plays(self) -> int:
        return self.games + self.won_together + self.lost_together


@once_each
def titles_of(report: Report) -> list[Title]:
    """Most played first, each rated as if it were the whole log."""
    return [_title(name, part) for name, part in report.by_title()] if report.has_tables else []


def untitled(report: Report) -> int:
    return sum(not occasion.title for occasion in report.occasions)


def _title(name: str, part: Report) -> Title:
    won, lost = (
        [game.seats for game in part.unrated if game.why is why]
        for why in (UnratedReason.WON_TOGETHER, UnratedReason.LOST_TOGETHER)
    )
    sides = [*(game.seats[span] for game in part.game_list for span in game.spans()), *won, *lost]
    lowest_wins = part.log.lowest_wins(name)
    return Title(name, part.games, len(won), len(lost), lowest_wins, _scores(sides, lowest_wins), part.standings)


def _scores(sides: Sequence[Sequence[Seat]], lowest_wins: bool) -> Scores | None:
    scores = [score for side in sides for score in _scores_of(side)]
    if not scores:
        return None
    high = min(scores) if lowest_wins else max(scores)
    holders = {seat.player for side in sides for seat in side if seat.score == high}
    return Scores(high, sorted(holders, key=fold), mean(scores))  # fmean can overflow


def _scores_of(side: Sequence[Seat]) -> list[float]:
    """A score that a whole team shares counts once."""
    scores = [seat.score for seat in side if seat.score is not None]
    return scores[:1] if len(set(scores)) == 1 else scores
