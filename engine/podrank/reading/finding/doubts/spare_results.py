"""The veto for a column that is left over, and may say who won."""

from collections.abc import Sequence

from podrank.model import values
from podrank.model.cells import Cell
from podrank.model.games import Game
from podrank.model.text import fold, quote
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.extract import Play
from podrank.reading.extraction.mapping import Layout
from podrank.reading.extraction.table import A_HABIT, NEARLY_ALL
from podrank.reading.finding.doubts.trial import IGNORE, Answer, Doubt, Trial, ignoring, named
from podrank.reading.finding.grid import is_ranking
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import RESULT_KINDS, Kind, Owner

_UNCLEAR = "results, but not clearly whose"
_MOST_SETS = 4
_MAY_BE_RESULTS = (Kind.UNKNOWN, Kind.PLAYER, Kind.SCORELINE, *RESULT_KINDS)


def a_result_is_left_over(trial: Trial) -> Doubt | None:
    """Before the order of the columns or the scores decide, make sure that no other column says who won."""
    shape = trial.shape
    if shape.layout is Layout.QUIZ or not (shape.by_column_order or shape.by_scores):
        return None
    meanings = {column: meaning for column in trial.left_over if (meaning := _result_in(trial, column))}
    bare = [slot.first for slot in shape.slots[2:] if shape.by_column_order and not slot.first.wording]
    meanings |= {column: "Winner" for column in bare if _repeats(trial, column)}
    if not meanings:
        return None
    first, none_of_them = next(iter(meanings)), dict.fromkeys(meanings, IGNORE)
    answers = [
        Answer(f"{named([column])} says who won", none_of_them | {column: meaning})
        for column, meaning in meanings.items()
        if meaning != _UNCLEAR
    ]
    if shape.by_column_order and meanings[first] == "Winner" and first.cells.are_names:
        answers.append(Answer(f"{named([first])} says who lost", none_of_them | {first: "Loser"}))
    text = f"The column {quote(first.label)} may say who won. Does it?"
    return Doubt(text, answers, ignoring(list(meanings)), is_open=shape.by_column_order or not trial.rated)


def _result_in(trial: Trial, column: Column) -> str:
    """The meaning that would make this column the result, if it could be."""
    kind, cells, shape = column.role.kind, column.cells, trial.shape
    is_unknown = kind in _MAY_BE_RESULTS or (column.role.owner is Owner.WINNER and kind is not Kind.TURN)
    may_name_the_winner = shape.by_column_order and kind is Kind.FACT and not cells.are_numbers
    if not (is_unknown or may_name_the_winner):
        return ""
    if shape.scorelines and cells.are_scorelines:
        return "Scoreline" if _settles_a_draw(trial, column) else ""
    if shape.layout is Layout.PLAYER_ROWS and (meaning := _ranks_the_rows(trial, column)):
        return meaning
    if _counts_something(trial, column):
        return ""
    if trial.share_naming_a_side(column) >= (1 / 2 if cells.are_names else NEARLY_ALL):
        return "Winner" if shape.by_column_order or not _agrees(trial, column) else ""
    return _UNCLEAR if shape.by_column_order and is_unknown and _looks_like_results(trial, column) else ""


def _looks_like_results(trial: Trial, column: Column) -> bool:
    cells = column.cells
    # The turn or the score of a win is a larger number than a seat or a count of sets.
    is_large = cells.mostly(lambda cell: (values.number(cell) or 0) > _MOST_SETS)
    if column.role.owner is Owner.WINNER:
        return not is_large
    if column.role.kind in RESULT_KINDS or cells.are_scorelines:
        return True
    if cells.are_results and (roles.speaks_of_winning(column.header) or _has_a_sibling(trial, column)):
        return True
    return not is_large and cells.mostly(lambda cell: values.result(cell) is not None or len(cell.text) == 1)


def _has_a_sibling(trial: Trial, column: Column) -> bool:
    """There are figures for every side, or under two headers such as Pkt 1 and Pkt 2."""
    figures = [c for c in trial.left_over if c.role.kind in (Kind.UNKNOWN, *RESULT_KINDS) and c.cells.are_results]
    stems = [roles.stem(figure.header) for figure in figures]
    return len(figures) >= len(trial.shape.slots) or stems.count(roles.stem(column.header)) > 1


def _ranks_the_rows(trial: Trial, column: Column) -> str:
    """Place if it counts 1, 2, 3 down most games, or Won if it marks one row of each, where that changes a game."""
    filled = ranked = marked = 0
    reorders = changes_the_winner = False
    for play in trial.tables:
        cells = [entrant.row.at(column.index) for entrant in play.entrants]
        places, marks = [values.place(c) or 0 for c in cells], [values.result(c) == values.WON for c in cells]
        filled += any(cell.text for cell in cells)
        if len(set(places)) > 1 and is_ranking(places):
            ranked += 1
            reorders = reorders or not _in_order(play, places)
        if marks.count(True) == 1:
            marked += 1
            winner = play.entrants[marks.index(True)]
            changes_the_winner = changes_the_winner or {seat.player for seat in winner.seats} != _winners(play)
    enough = max(1, NEARLY_ALL * filled)
    if ranked >= enough:
        return "Place" if reorders else ""
    return "Won" if marked >= enough and column.cells.are_results and changes_the_winner else ""


def _repeats(trial: Trial, column: Column) -> bool:
    def is_again(cell: Cell, play: Play) -> bool:
        return any(fold(other.text) == fold(cell.text) for other in play.rows[0].cells[: column.index])

    return trial.share(column, is_again) > 1 / 2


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


def _in_order(play: Play, places: Sequence[float]) -> bool:
    game = play.outcome
    if not isinstance(game, Game):
        return False
    rated = {seat.player: game.places[side] for seat, side in zip(game.seats, game.side_of_each_seat(), strict=True)}
    return [rated.get(e.seats[0].player) for e in play.entrants] == [sorted(places).index(p) + 1 for p in places]
