"""Vetoes about who won."""

from collections import Counter
from collections.abc import Sequence

from podrank.model import values
from podrank.model.cells import Cell
from podrank.model.games import Game
from podrank.model.settings import PLACES
from podrank.model.text import fold, listed, quote
from podrank.reading.extraction.attempts import AttemptReader
from podrank.reading.extraction.extract import Play
from podrank.reading.extraction.ranking import has_no_first_place
from podrank.reading.extraction.skips import Disagreement
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import RESULT_KINDS, Kind, Owner
from podrank.reading.mapping.columns import Column
from podrank.reading.mapping.grid import is_ranking
from podrank.reading.mapping.shape import Layout
from podrank.reading.mapping.table import A_HABIT, NEARLY_ALL
from podrank.reading.vetoes.trial import IGNORE, Answer, Doubt, Trial, ignoring, named

_UNCLEAR = "results, but not clearly whose"
_MOST_SETS = 4
_SLIPS = 1 / 10  # of the games may disagree with themselves by mistake
_USUAL_TOTALS = (10, 20, 25, 50, 100)


def a_result_is_left_over(trial: Trial) -> Doubt | None:
    """Before the order of the columns or the scores decide, make sure that no other column says who won."""
    shape = trial.shape
    if shape.layout is Layout.QUIZ or not (shape.by_column_order or shape.by_scores):
        return None
    meanings = {column: meaning for column in trial.left_over if (meaning := _result_in(trial, column))}
    echoes = [
        c
        for slot in shape.slots[2:]
        for c in [slot.first]
        if shape.by_column_order and not c.header and not c.told and _repeats(trial, c)
    ]
    meanings |= dict.fromkeys(echoes, "Winner")
    if not meanings:
        return None
    answers = [
        Answer(f"{named([column])} says who won", {**dict.fromkeys(meanings, IGNORE), column: meaning})
        for column, meaning in meanings.items()
        if meaning != _UNCLEAR
    ]
    first = next(iter(meanings))
    if shape.by_column_order and meanings[first] == "Winner" and first.cells.are_names:
        answers.append(Answer(f"{named([first])} says who lost", {**dict.fromkeys(meanings, IGNORE), first: "Loser"}))
    text = f"The column {quote(first.label)} may say who won. Does it?"
    return Doubt(text, answers, ignoring(list(meanings)), is_open=shape.by_column_order or not trial.rated)


def _repeats(trial: Trial, column: Column) -> bool:
    def is_again(cell: Cell, play: Play) -> bool:
        return any(fold(other.text) == fold(cell.text) for other in play.rows[0].cells[: column.index])

    return trial.share(column, is_again) > 1 / 2


def _result_in(trial: Trial, column: Column) -> str:
    """The meaning that would make this column the result, if it could be."""
    kind, cells, by_order = column.role.kind, column.cells, trial.shape.by_column_order
    is_unknown = kind in (Kind.UNKNOWN, Kind.PLAYER, Kind.SCORELINE, *RESULT_KINDS) or column.role.owner is Owner.WINNER
    if kind is Kind.TURN or not (is_unknown or (by_order and kind is Kind.FACT and not cells.are_numbers)):
        return ""
    if trial.shape.scorelines and cells.are_scorelines:
        return "Scoreline" if _settles_a_draw(trial, column) else ""
    if trial.shape.layout is Layout.PLAYER_ROWS and (meaning := _ranks_the_rows(trial, column)):
        return meaning
    names_a_side = trial.share(column, lambda cell, play: trial.resolver.sides(cell, play.entrants) is not None)
    if names_a_side >= (1 / 2 if cells.are_names else NEARLY_ALL) and not _counts_something(trial, column):
        return "Winner" if by_order or not _agrees(trial, column) else ""
    if not by_order or not is_unknown:
        return ""
    # The turn or the score of a win is a larger number than a seat or a count of sets.
    is_figure = cells.mostly(lambda cell: (values.number(cell) or 0) > _MOST_SETS)
    is_about_winning = column.role.owner is Owner.WINNER or (
        roles.speaks_of_winning(column.header) and cells.are_results
    )
    if (column.role.owner is Owner.WINNER and is_figure) or _counts_something(trial, column):
        return ""
    figures = [c for c in trial.left_over if c.role.kind in (Kind.UNKNOWN, *RESULT_KINDS) and c.cells.are_results]
    has_a_sibling = cells.are_results and (
        len(figures) >= len(trial.shape.slots)
        or sum(roles.stem(c.header) == roles.stem(column.header) for c in figures) > 1
    )
    is_mark = cells.mostly(lambda cell: values.result(cell) is not None or len(cell.text) == 1) and not is_figure
    return (
        _UNCLEAR if kind in RESULT_KINDS or is_about_winning or has_a_sibling or is_mark or cells.are_scorelines else ""
    )


def _settles_a_draw(trial: Trial, column: Column) -> bool:
    """A tie-break is filled in only where the sets are level."""
    return trial.share(column, lambda _, play: not _winners(play)) > 1 / 2


def _counts_something(trial: Trial, column: Column) -> bool:
    """The players at the table, or the rows."""
    is_size = trial.share(column, lambda cell, play: values.number(cell) == len(play.entrants)) == 1
    numbers = [values.number(cell) for cell in column.cells]
    return len(numbers) >= A_HABIT and (is_size or numbers == list(range(1, len(numbers) + 1)))


def _winners(play: Play) -> set[str]:
    game = play.outcome
    return {seat.player for seat in game.seats[: sum(game.sizes[: game.winners])]} if isinstance(game, Game) else set()


def _agrees(trial: Trial, column: Column) -> bool:
    for play in trial.rated:
        for row in play.rows:
            sides = trial.resolver.sides(row.at(column.index), play.entrants) if row.at(column.index).text else None
            if sides and {seat.player for index in sides for seat in play.entrants[index].seats} != _winners(play):
                return False
    return True


def _ranks_the_rows(trial: Trial, column: Column) -> str:
    """Place if it counts 1, 2, 3 down most games, or Won if it marks one row of each, where that changes a game."""
    games = [(play, [entrant.row.at(column.index) for entrant in play.entrants]) for play in trial.tables]
    filled = [(play, cells) for play, cells in games if any(cell.text for cell in cells)]
    ranked = [
        (p, places)
        for p, cells in filled
        if is_ranking(places := [values.place(c) or 0 for c in cells]) and len(set(places)) > 1
    ]
    marked = [(p, marks) for p, cells in filled if (marks := [_is_mark(c) for c in cells]).count(True) == 1]
    if len(ranked) >= max(1, NEARLY_ALL * len(filled)):
        return (
            "Place"
            if any(
                _differs(play, [place == 1 for place in places]) or not _in_order(play, places)
                for play, places in ranked
            )
            else ""
        )
    if len(marked) >= max(1, NEARLY_ALL * len(filled)) and column.cells.are_results:
        return "Won" if any(_differs(play, marks) for play, marks in marked) else ""
    return ""


def _is_mark(cell: Cell) -> bool:
    return values.result(cell) == values.WON


def _differs(play: Play, marks: Sequence[bool]) -> bool:
    return {seat.player for e, mark in zip(play.entrants, marks, strict=True) if mark for seat in e.seats} != _winners(
        play
    )


def _in_order(play: Play, places: Sequence[float]) -> bool:
    game = play.outcome
    if not isinstance(game, Game):
        return False
    rated = {seat.player: game.places[side] for seat, side in zip(game.seats, game.side_of_each_seat(), strict=True)}
    return [rated.get(e.seats[0].player) for e in play.entrants] == [sorted(places).index(p) + 1 for p in places]


def winner_and_place_disagree(trial: Trial) -> Doubt | None:
    clashes = sum(isinstance(play.outcome, Disagreement) for play in trial.tried)
    if clashes < 2 or clashes <= _SLIPS * len(trial.tried):
        return None
    slots = trial.shape.slots
    winners = [*(naming.column for naming in trial.shape.namings), *(slot.result for slot in slots if slot.result)]
    if slots[0].rank:
        places = {slot.first: f"Player {seat}" for seat, slot in enumerate(slots, 1)}
    else:
        places = {slot.place: "Seat" if len(slots) == 1 else IGNORE for slot in slots if slot.place}
    winner, place = quote(winners[0].label), quote(next(iter(places)).label)
    return Doubt(
        f"{winner} and {place} disagree about who won in {clashes} games. Which is the result?",
        [Answer(f"{winner} is the result", places), Answer(f"{place} is the result", dict.fromkeys(winners, IGNORE))],
    )


def position_may_be_the_seat(trial: Trial) -> Doubt | None:
    """A bare Position that only counts the rows, and has nothing to do with the scores."""
    slot = trial.shape.slots[0]
    place, score = slot.place, slot.score
    if not place or not score or place.told or place.words != ("position",) or slot.result or trial.shape.namings:
        return None
    games = [play.entrants for play in trial.rated if len(play.entrants) > 2]
    if len(games) < A_HABIT or any(e.place != row for game in games for row, e in enumerate(game, 1)):
        return None
    scores = [[entrant.score or 0 for entrant in game] for game in games]
    if 2 * sum(sorted(game) in (game, game[::-1]) for game in scores) > len(games):
        return None
    return Doubt(
        f"{quote(place.label)} does not follow {quote(score.label)}. Is it where people sat, or where they finished?",
        [Answer("Where they sat, so the scores decide", {place: "Seat"})],
        Answer("Where they finished", {place: "Place"}),
    )


def nobody_ever_wins(trial: Trial) -> Doubt | None:
    """Fixtures are often filled in with 0 and 0."""
    scores = {entrant.score for play in trial.rated for entrant in play.entrants}
    if len(trial.rated) < A_HABIT or scores != {0} or not trial.shape.by_scores:
        return None
    return Doubt("Every score is 0, so nobody has won yet. Leave the scores blank until a game is played.")


def winners_count_from_zero(trial: Trial) -> Doubt | None:
    """A Winner of 0 or 1 may be a yes or a no, or the seat counted from zero."""
    for column, _ in trial.shape.namings if len(trial.shape.slots) == 2 else ():
        numbers = {values.number(cell) for cell in column.cells.counts}
        if (
            0 in numbers
            and 2 not in numbers
            and column.cells.are_numbers
            and not trial.shape.slots[0].first.cells.are_numbers
        ):
            answers = [
                Answer(f"1 means that {quote(slot.first.label)} won", {column: f"Result {slot.side}"})
                for slot in trial.shape.slots
            ]
            return Doubt(
                f"The column {quote(column.label)} holds 0 and 1. Who won when it is 1?", answers, is_open=True
            )
    return None


def places_have_no_first(trial: Trial) -> Doubt | None:
    if len(trial.tables) < A_HABIT or trial.mapping.settings.cells_hold:
        return None
    if not all(has_no_first_place(play.entrants) for play in trial.tables):
        return None
    places = [slot.place for slot in trial.shape.slots if slot.place]
    scores = {
        c: str(
            c.role._replace(kind=Kind.SCORE, owner=Owner.NAMED if c.role.owner is Owner.HEADER else c.role.owner)
        ).title()
        for c in places
    }
    return Doubt(
        "No game has a first place. Are these places, or scores?",
        [Answer("Scores, where the highest wins", scores)],
        Answer("Places among others who are not logged", settings={"Cells hold": PLACES}),
    )


def lowest_may_win(trial: Trial) -> Doubt | None:
    if trial.mapping.settings.lowest_score_wins is not None or trial.shape.layout is Layout.QUIZ:
        return None
    ways = [
        Answer("The lowest wins", settings={"Lowest score wins": "yes"}),
        Answer("The highest wins", settings={"Lowest score wins": "no"}),
    ]
    deciding = [slot.score for slot in trial.shape.slots if slot.score and not slot.place and not slot.rank]
    if any(column.cells.mostly(values.duration) for column in deciding):
        return Doubt("The scores are times. Which wins?", ways)
    # Winners who keep having the lowest score suggest that the other places came out backwards.
    lowest, highest = Counter[str](), Counter[str]()
    for play in trial.rated if deciding else ():
        scores = [entrant.score for entrant in play.entrants if entrant.score is not None]
        won = [entrant.score for entrant in play.entrants if entrant.won == values.WON]
        if isinstance(play.outcome, Game) and len(won) == 1 and len(scores) > 2 and min(scores) < max(scores):
            lowest[play.outcome.occasion.title] += won[0] == min(scores)
            highest[play.outcome.occasion.title] += won[0] == max(scores)
    titles = [
        title
        for title, low in lowest.items()
        if low >= max(A_HABIT, 2 * highest[title]) or (low and not highest[title])
    ]
    if titles and all(titles) and len(titles) < len(lowest):
        ways[0] = Answer(f"The lowest wins in {listed(titles)}", settings={"Lowest score wins": ", ".join(titles)})
    return Doubt("The winner usually has the lowest score. Which is better?", ways) if titles else None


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
