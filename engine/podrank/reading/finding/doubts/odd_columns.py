"""The veto for a column per player in which one column is something else, such as the pot."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import isclose

from podrank.model import values
from podrank.model.text import quote
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.table import A_HABIT, RULES_OUT_LUCK
from podrank.reading.finding import grid
from podrank.reading.finding.doubts.grids import MOST_PLAYERS_COMPARED, as_players, is_bare, is_vouched_for, style
from podrank.reading.finding.doubts.trial import IGNORE, Answer, Doubt, Trial, ignoring
from podrank.reading.headers.kinds import Kind

_SURELY_NO_SCORES = (grid.Guess(Kind.PLACE), grid.Guess(Kind.RESULT))
_TIMES_APART_BY_LUCK = 3  # in a few games, a player's scores may be this far from the others'


def a_column_is_unlike_the_rest(trial: Trial) -> Doubt | None:
    """A column that is in every game, and unlike the others, is more likely a fact about the game."""
    players = trial.player_columns
    if not 2 < len(players) <= MOST_PLAYERS_COMPARED:
        return None
    games = max(len(column.cells) for column in players)
    suspects = [column for column in players if not is_vouched_for(trial, column) and len(column.cells) == games]
    large = [c for c in suspects if c.cells.mostly(lambda cell: (values.score(cell) or 0) > len(players))]
    small = [column for column in players if column not in large]
    # A count of turns beside places would make them look like scores.
    hides_places = large and len(small) > 1 and grid.guess_kind(trial.mapping, small) in _SURELY_NO_SCORES
    if hides_places and is_bare(players[0]) and not trial.mapping.settings.cells_hold:
        odd = large
    else:
        odd = [c for c in suspects if _is_unlike(trial, c, [other for other in players if other != c])]
    if not odd:
        return None
    text = f"The column {quote(odd[0].label)} is unlike the others, so it may not be a player. Is it?"
    each = [Answer(ignoring([c]).label, {**as_players(odd).columns, c: IGNORE}) for c in odd if len(odd) > 1]
    return Doubt(text, [ignoring(odd), *each], as_players(odd))


def _is_unlike(trial: Trial, column: Column, others: Sequence[Column]) -> bool:
    styles = Counter(map(style, others))
    if style(column) not in styles and max(styles.values()) > 1:
        return True
    own = [number for cell in column.cells if (number := values.score(cell)) is not None]
    if len(own) < A_HABIT:
        return False
    if _spoils_the_order(trial, column, others):
        return True
    if column.role.kind is not Kind.SCORE and grid.guess_kind(trial.mapping, [column, *others]).is_sure:
        return False
    theirs = [number for other in others for cell in other.cells.counts if (number := values.score(cell)) is not None]
    margin = 1 if len(own) >= RULES_OUT_LUCK else _TIMES_APART_BY_LUCK
    is_apart = bool(theirs) and (min(own) > margin * max(*theirs, 0) or 0 <= max(own) * margin < min(theirs))
    counts_up = own[0] == 1 and max(own) > 2 and all(b in (1, a + 1) for a, b in pairwise(own))
    is_constant = len(set(own)) == 1 and own[0] != 0
    return is_apart or counts_up or is_constant or _is_worked_out(trial, column, others)


def _spoils_the_order(trial: Trial, column: Column, others: Sequence[Column]) -> bool:
    """The others count 1, 2, 3 without it, and it is not simply always last."""
    last, rows = 0, [row for row in trial.mapping.table.rows if values.place(row.at(column.index))]
    for row in rows:
        places = sorted(filter(None, (values.place(row.at(other.index)) for other in others)))
        if len(places) < 2 or places != list(range(1, len(places) + 1)):
            return False
        last += values.place(row.at(column.index)) in (len(places), len(places) + 1)
    return bool(rows) and 2 * last <= len(rows)


def _is_worked_out(trial: Trial, column: Column, others: Sequence[Column]) -> bool:
    """It is always the others' sum, their highest, their lowest or their number."""
    rows = [
        (own, theirs)
        for row in trial.mapping.table.rows
        if (own := values.score(row.at(column.index))) is not None
        if (theirs := [number for c in others if (number := values.score(row.at(c.index))) is not None])
    ]
    if not any(own for own, _ in rows):
        return False
    return any(all(isclose(own, figure(theirs)) for own, theirs in rows) for figure in (sum, max, min, len))
