"""The steps about what the result columns hold."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from podrank.model import limits, values
from podrank.model.answers import (
    FEWEST,
    LOSER,
    MARKS,
    MEANS_DRAW,
    MEANS_LOSS,
    MEANS_WIN,
    MOST,
    NONE,
    NUMBERS_ARE,
    PLACES,
    RESULTS_ARE,
    RUNNING,
    SCORELINE,
    WINNER,
)
from podrank.model.cells import EMPTY, Cell
from podrank.model.text import listed, quote
from podrank.reading.extraction.columns import Column, Columns
from podrank.reading.extraction.mapping import Slot
from podrank.reading.extraction.marks import BLANK, mark_in
from podrank.reading.extraction.table import A_HABIT, NEARLY_ALL, Cells
from podrank.reading.finding.interview.answers import Given
from podrank.reading.finding.interview.question import PICK_MANY, Option, Question
from podrank.reading.finding.interview.steps import Interview, Step
from podrank.reading.headers.kinds import Kind, Owner, Role
from podrank.reading.wording import named

LABELS = {
    WINNER: "The winner's name or side",
    LOSER: "The loser's name or side",
    MOST: "Points or money, and the highest wins",
    FEWEST: "Points, guesses or times, and the lowest wins",
    PLACES: "Places: 1 is the winner, 2 came second",
    RUNNING: "Running totals, so each game is added to the one before",
    MARKS: "Won or lost, as a word or a mark such as W",
    SCORELINE: "Both sides' points at once, such as 2-1",
}
_MOST_MARKS, _MOST_NUMBERS_AS_MARKS = 12, 3
_KINDS = {PLACES: Kind.PLACE, MARKS: Kind.RESULT, SCORELINE: Kind.SCORELINE}
_DRAWS = Step("draws", MEANS_DRAW, "Do any of these mean a draw?", if_none="There are no draws")
Games = Callable[[Sequence[Column]], list[list[Cell]]]  # gives each sampled game's filled cells in some columns


@dataclass(frozen=True)
class Results:
    """Some columns, and what their keeper says that they hold."""

    columns: Sequence[Column]
    meaning: str

    @property
    def role(self) -> Role:
        if self.meaning in (WINNER, LOSER):
            return Role(Kind.PLAYER, Owner.WINNER if self.meaning == WINNER else Owner.LOSER)
        return Role(_KINDS.get(self.meaning, Kind.SCORE))

    def put_in(self, slot: Slot, column: Column) -> Slot:
        """The slot, with `column` as its own place, mark or score."""
        if self.meaning == PLACES:
            return slot._replace(place=column)
        return slot._replace(result=column) if self.meaning == MARKS else slot._replace(score=column)


def with_direction(columns: Columns, results: Sequence[Results]) -> Columns:
    """The answer beats a plain yes or no under `Lowest score wins`. Titles that are listed there still count."""
    meanings, lowest = {each.meaning for each in results}, columns.settings.lowest_score_wins
    if FEWEST in meanings:
        lowest = True
    elif MOST in meanings and lowest is True:
        lowest = None
    return replace(columns, settings=replace(columns.settings, lowest_score_wins=lowest))


def hold_numbers(cells: Cells) -> bool:
    """Numbers that are more than 1 for won and 0 for lost."""
    return cells.mostly(_is_a_figure) and cells.share(lambda cell: values.result(cell) is not None) < 1


def _is_a_figure(cell: Cell) -> bool:
    return values.score(cell) is not None or bool(values.place(cell) or values.duration(cell) or values.out_of(cell))


def _pooled(columns: Sequence[Column]) -> Cells:
    return Cells(cell for column in columns for cell in column.cells if not values.is_absent(cell))


def ask_meaning(interview: Interview, columns: Sequence[Column], possible: Sequence[str], games: Games) -> Results:
    """`possible` has the meanings that the layout could use these columns for."""
    step = Step("meaning", RESULTS_ARE, f"What is written in {named(columns)}?", f"{named(columns)}: {{}}")
    return Results(columns, interview.choose(step, _labels(possible), _likely(interview, columns, possible, games)))


def ask_about_numbers(interview: Interview, columns: Sequence[Column], games: Games) -> Results:
    """For numbers beside a winner, which put the other players in order."""
    possible = (MOST, FEWEST, PLACES)
    step = Step("meaning", NUMBERS_ARE, f"And what are the numbers in {named(columns)}?", f"{named(columns)}: {{}}")
    return Results(columns, interview.choose(step, _labels(possible), _likely(interview, columns, possible, games)))


def _labels(possible: Sequence[str]) -> dict[str, str]:
    return {meaning: label for meaning, label in LABELS.items() if meaning in possible}


def _likely(interview: Interview, columns: Sequence[Column], possible: Sequence[str], games: Games) -> list[str]:
    cells = _pooled(columns)
    has_figures = cells.share(_is_a_figure) > 0
    are_known_marks = cells.share(lambda cell: values.result(cell) is not None) >= NEARLY_ALL
    are_scorelines = cells.mostly(values.any_scoreline)
    may_name = not are_scorelines and (len(columns) == 1 or not cells.are_numbers)
    allowed = {
        SCORELINE: are_scorelines,
        MARKS: are_known_marks or len(cells.counts) <= (_MOST_NUMBERS_AS_MARKS if cells.are_numbers else _MOST_MARKS),
        WINNER: may_name,
        LOSER: may_name,
        PLACES: cells.share(values.place) > 0,
        **dict.fromkeys((RUNNING, FEWEST, MOST), has_figures),
    }
    lowest = interview.columns.settings.lowest_score_wins is True or cells.mostly(values.duration)
    are_times_or_marks = (
        cells.mostly(values.duration) or len({cell.text.partition("/")[2] for cell in cells} - {""}) == 1
    )
    are_headed_as_places = all(column.role.kind is Kind.PLACE for column in columns)
    count_from_0 = (
        are_headed_as_places and len(columns) == 1 and all(0 in map(values.score, game) for game in games(columns))
    )
    suggested = {
        SCORELINE: are_scorelines and not are_times_or_marks,
        MARKS: are_known_marks and not count_from_0,
        WINNER: not has_figures,
        PLACES: are_rankings(games(columns)) or (are_headed_as_places and not count_from_0),
        RUNNING: all(map(_only_rises, columns)),
        FEWEST: lowest or count_from_0,
        MOST: True,
    }
    found = [meaning for meaning in possible if allowed[meaning]] or list(possible)
    first = [meaning for meaning, is_suggested in suggested.items() if is_suggested and meaning in found][:1]
    return list(dict.fromkeys([*first, *found]))


def _only_rises(column: Column) -> bool:
    numbers = [number for cell in column.cells if (number := values.score(cell)) is not None]
    return len(numbers) > A_HABIT and numbers[0] < numbers[-1] and all(a <= b for a, b in pairwise(numbers))


def are_rankings(games: Sequence[Sequence[Cell]]) -> bool:
    """Whether nearly all of these games count 1, 2, 3."""
    found = []
    for game in games:
        places = [place for cell in game if (place := values.place(cell)) and place != values.LAST]
        if len(places) > 1 or (places and any(values.score(cell) == 0 for cell in game)):  # 2 and 0 is no ranking
            found.append(len(places) > 1 and is_ranking(places))
    return bool(found) and sum(found) >= NEARLY_ALL * len(found)


def is_ranking(places: Sequence[float]) -> bool:
    """Counted as 1, 2, 2, 3 or 1, 2, 2, 4 or 1, 2.5, 2.5, 4."""
    places = sorted(places)
    dense = sorted(set(places))
    return len(places) <= 2 * limits.SIDES and any(
        all(place == rule(place) for place in dense)
        for rule in (
            lambda place: dense.index(place) + 1,
            lambda place: places.index(place) + 1,
            lambda place: places.index(place) + (places.count(place) + 1) / 2,
        )
    )


def ask_marks(
    interview: Interview, results: Sequence[Results], whose: str = "the player", may_be_absent: bool = False
) -> None:
    """Asks which marks are wins and draws. The answers go into `interview.given`."""
    columns = [column for each in results if each.meaning == MARKS for column in each.columns]
    if not columns:
        return
    seen = Counter(_pooled(columns))
    cells = {mark_in(cell): cell for cell, _ in seen.most_common(_MOST_MARKS)}
    if any(len(column.cells) < len(interview.columns.table.sample.rows) for column in columns):
        cells[BLANK] = EMPTY
    step = Step("wins", MEANS_WIN, f"Which of these mean that {whose} won?", if_none="No mark means a win so far")
    wins = _ask_which(interview, step, cells, values.WON)
    others = {mark: cell for mark, cell in cells.items() if mark not in wins and mark != BLANK}
    may_draw = others if len(others) > 1 or any(values.result(c) == values.DREW for c in others.values()) else {}
    draws = _ask_which(interview, _DRAWS, may_draw, values.DREW)
    losses = interview.answers.items(MEANS_LOSS)
    if losses is None:  # any other word is asked about in its turn
        rest = [mark for mark in others if mark not in draws]
        losses = [mark for mark in rest if values.result(cells[mark]) is not None]
        losses = losses or (rest if len(rest) == 1 and not may_be_absent else [])
    interview.given.append(Given(MEANS_LOSS, ", ".join(losses) or NONE))


def _ask_which(interview: Interview, step: Step, cells: dict[str, Cell], result: float) -> list[str]:
    marks = interview.answers.items(step.answer)
    if marks is None and cells:
        options = [
            Option(cell.text or "An empty cell", mark, ticked=values.result(cell) == result)
            for mark, cell in cells.items()
        ]
        setting = interview.answers.setting(step.answer)
        raise Question(step.topic, step.text, options, PICK_MANY, setting, step.if_none)
    typed = [quote(cells.get(mark, EMPTY).text or mark) for mark in marks or ()]
    words = f"{listed(typed)} {step.answer.casefold()}" if marks else step.if_none if cells else ""
    interview.given.append(Given(step.answer, ", ".join(marks or []) or NONE, words))
    return marks or []
