"""Vetoes for a column per player: what its cells hold."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median

from podrank.model import values
from podrank.model.settings import A_SCORE, ABSENT, PLACES, SCORES, WINS
from podrank.model.text import quote
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.table import A_HABIT, RULES_OUT_LUCK
from podrank.reading.finding import grid
from podrank.reading.finding.doubts.grids import is_bare
from podrank.reading.finding.doubts.trial import Answer, Doubt, Trial
from podrank.reading.headers.kinds import Kind

_MANY_ZEROS = 1 / 4  # of all the cells
_FAR_FROM_ZERO = 1 / 2  # of a usual score


def cells_are_unclear(trial: Trial) -> Doubt | None:
    players, settings = trial.player_columns, trial.mapping.settings
    if not players or settings.cells_hold or not is_bare(players[0]):
        return None
    if _only_ever_rise(players):
        text = "These numbers only ever rise, like running totals. Podrank needs each game's own results."
        return Doubt(text, otherwise=Answer("They are each game's scores", settings={"Cells hold": SCORES}))
    guess = grid.guess_kind(trial.mapping, players)
    if guess.is_sure:
        return None
    places = Answer("Places, where 1 is best", settings={"Cells hold": PLACES})
    if any(values.score(cell) == 0 for column in players for cell in column.cells.counts):
        places = Answer("Places, with 0 for absent", settings={"Cells hold": PLACES, "Zero means": ABSENT})
    scores = [
        Answer(f"Scores, where the {end} wins", settings={"Cells hold": SCORES, "Lowest score wins": lowest})
        for end, lowest in (("highest", "no"), ("lowest", "yes"))
    ]
    wins = Answer("Wins, where 1 is a win", settings={"Cells hold": WINS})
    answers = [wins, *scores, places] if guess.kind is Kind.RESULT else [places, *scores, wins]
    return Doubt("There is a column per player. What do their cells hold?", answers)


def _only_ever_rise(players: Sequence[Column]) -> bool:
    runs = [[n for cell in column.cells if (n := values.score(cell)) is not None] for column in players]
    steps = [b - a for run in runs for a, b in pairwise(run)]
    return sum(step > 0 for step in steps) >= RULES_OUT_LUCK and min(steps) >= 0


def zeros_may_be_absence(trial: Trial) -> Doubt | None:
    """Unless the log has blanks for that."""
    players = trial.player_columns
    if len(players) < 3 or players[0].role.kind is not Kind.SCORE or trial.mapping.settings.zero_means:
        return None
    zeros = [[values.score(cell) == 0 for cell in column.cells] for column in players]
    longest = [max((len(list(run)) for is_zero, run in groupby(own) if is_zero), default=0) for own in zeros]
    has_blanks = len({len(own) for own in zeros}) > 1
    never_scored = any(all(own) and len(own) >= A_HABIT for own in zeros)
    are_many = sum(map(sum, zeros)) > max(A_HABIT, _MANY_ZEROS * sum(map(len, zeros)))
    may_be_away = max(longest) >= A_HABIT or are_many or _zeros_stand_apart(trial, players)
    if not never_scored and (has_blanks or not may_be_away):
        return None
    who = players[longest.index(max(longest))]
    return Doubt(
        f"{quote(who.label)} has a score of 0. Does 0 mean that someone did not play?",
        [Answer("0 means absent", settings={"Zero means": ABSENT})],
        Answer("0 is a score", settings={"Zero means": A_SCORE}),
    )


def _zeros_stand_apart(trial: Trial, players: Sequence[Column]) -> bool:
    """Several zeros, and no other score anywhere near them. Where the lowest wins, that is how a winner goes out."""
    scores = [score for column in players for cell in column.cells if (score := values.score(cell)) is not None]
    others = list(filter(None, scores))
    are_several = len(scores) - len(others) > 1 and not trial.mapping.settings.lowest_score_wins
    return are_several and bool(others) and min(others) > _FAR_FROM_ZERO * median(others) > 0
