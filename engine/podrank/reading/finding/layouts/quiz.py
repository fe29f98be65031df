"""Quiz attempts: a row for each, with a player and a score."""

from podrank.model.answers import NAME_COLUMNS, RESULT_COLUMNS
from podrank.model.cells import Cell
from podrank.reading.dates import is_date
from podrank.reading.extraction.columns import Columns, pools
from podrank.reading.extraction.mapping import Chair, Layout, Mapping, Slot
from podrank.reading.finding.interview.question import Option, Question
from podrank.reading.finding.interview.steps import Interview, Step
from podrank.reading.finding.layouts.looks import may_be_names, may_be_results, people_in
from podrank.reading.finding.layouts.slots import as_answered
from podrank.reading.headers.kinds import Kind, Owner, Role

_PLAYER = Step("players", NAME_COLUMNS, "Which column says who took the quiz?", "The name is in {}")
_SCORE = Step("result", RESULT_COLUMNS, "Which column has their score?", "The score is in {}")
_USUAL_MARKS = ("50", "70", "80", "90", "95")


def by_headers(columns: Columns) -> Mapping | None:
    """A form for one quiz has no Quiz column. There, a plain `Win above` shows what it is."""
    player = columns.one(Kind.PLAYER)
    is_quiz = columns.having(Kind.QUIZ) or ("" in columns.settings.marks and not columns.having(Kind.GAME_ID))
    if not (player and is_quiz and any(map(columns.having, (Kind.SCORE, Kind.CORRECT, Kind.RESULT)))):
        return None
    chair = Chair(player, surname=columns.one(Kind.SURNAME))
    return Mapping(
        columns, Layout.QUIZ, (Slot((chair,), score=columns.one(Kind.SCORE), result=columns.one(Kind.RESULT)),)
    )


def is_out_of(cell: Cell) -> bool:
    """`2 / 2` or `96%`."""
    return cell.text[0].isdigit() and ("/" in cell.text or "%" in cell.text) and not is_date(cell)


def looks_like_one(columns: Columns) -> bool:
    """It has scores such as 19 / 20, as a Google Forms quiz writes them, or a form's timestamp and only one name."""
    people = people_in(columns)
    has_scores = any(column.cells.mostly(is_out_of) for column in columns)
    is_a_form = columns.having(Kind.TIMESTAMP) and columns.having(Kind.SCORE) and len(people) == 1
    return bool(has_scores or is_a_form or columns.having(Kind.QUIZ)) and not (
        pools(people) or columns.having(Kind.GAME_ID)
    )


def about_the_pass_mark() -> Question:
    options = [Option(f"More than {mark}%", mark, [("Win above", mark)], ticked=mark == "50") for mark in _USUAL_MARKS]
    return Question("pass mark", 'What is the pass mark of this quiz? For any other, set "Win above".', options)


def by_answers(interview: Interview) -> Mapping:
    columns, usable = interview.columns, interview.usable
    (player, *_) = interview.pick(
        _PLAYER,
        lambda: list(filter(may_be_names, usable)),
        lambda: (columns.players(Owner.NONE) or people_in(usable))[:1],
        just_one=True,
    )
    scores = [column for column in usable if column != player and may_be_results(column)]
    marked = (column for column in scores if column.cells.mostly(is_out_of) or column.role.kind is Kind.SCORE)
    (score, *_) = interview.pick(_SCORE, lambda: scores, lambda: [*marked, *scores][:1], just_one=True)
    if "" not in columns.settings.marks and not columns.having(Kind.QUIZ):
        raise about_the_pass_mark()
    slot = Slot((Chair(player, surname=columns.one(Kind.SURNAME)),), score=score)
    return Mapping(as_answered(columns, {player: Role(Kind.PLAYER), score: Role(Kind.SCORE)}), Layout.QUIZ, (slot,))
