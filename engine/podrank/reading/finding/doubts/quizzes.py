"""Vetoes about a quiz's scores."""

from collections.abc import Mapping

from podrank.model.cells import Cell
from podrank.model.text import quote
from podrank.reading.extraction.attempts import AttemptReader
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.mapping import Layout
from podrank.reading.finding.doubts.trial import Answer, Doubt, Trial
from podrank.reading.headers.kinds import Kind

_USUAL_MARKS = ("50", "70", "80", "90", "95")
_USUAL_TOTALS = (10, 20, 25, 50, 100)


def is_out_of(cell: Cell) -> bool:
    """`2 / 2` or `96%`."""
    return cell.text[0].isdigit() and ("/" in cell.text or "%" in cell.text)


def pass_marks(columns: Mapping[Column, str]) -> list[Answer]:
    return [Answer(f"It is a quiz, and more than {mark}% wins", columns, {"Win above": mark}) for mark in _USUAL_MARKS]


def a_quiz_has_no_mark(trial: Trial) -> Doubt | None:
    """As a Google Forms quiz writes its responses."""
    score = trial.shape.slots[0].score
    if trial.shape.layout is not Layout.PLAYER_ROWS or trial.rated or trial.mapping.having(Kind.GAME_ID):
        return None
    if not score or not score.cells.mostly(is_out_of):
        return None
    return Doubt('This looks like a quiz. What is its pass mark? For any other, set "Win above".', pass_marks({}))


def quiz_scores_may_be_counts(trial: Trial) -> Doubt | None:
    scores = trial.reader.scores if isinstance(trial.reader, AttemptReader) else None
    if not scores or not scores.column or not scores.highest_count:
        return None
    totals = dict.fromkeys(
        total for total in (int(scores.highest_count), *_USUAL_TOTALS) if total >= scores.highest_count
    )
    answers = [Answer(f"Out of {total}", {scores.column: f"Score out of {total}"}) for total in totals]
    text = (
        f"The scores in {quote(scores.column.label)} may be counts of right answers, and there is no Questions column."
    )
    return Doubt(f"{text} Out of how many are they?", answers)
