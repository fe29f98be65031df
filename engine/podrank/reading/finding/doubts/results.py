"""Doubts about who won."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from podrank.model import values
from podrank.model.games import Game
from podrank.model.text import quote
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.extract import Play
from podrank.reading.extraction.mapping import Layout, Slot
from podrank.reading.extraction.ranking import has_no_first_place
from podrank.reading.extraction.skips import Disagreement
from podrank.reading.extraction.table import A_HABIT, NEARLY_ALL
from podrank.reading.extraction.views import IGNORED
from podrank.reading.finding.doubts.doubt import Doubt, Inquiry, filled_in, is_filled
from podrank.reading.finding.interview.question import Option
from podrank.reading.finding.interview.results import is_ranking
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import RESULT_KINDS, Kind, Owner

_SIDES_IN_REVERSE = (("away", "home"), ("black", "white"))
_SLIPS = 1 / 10  # of the games may disagree with themselves by mistake
_UPSETS = 1 / 4  # of the games. In fewer, a true winner may lack the best score
_MOST_SETS = 4
_MAY_BE_RESULTS = (Kind.UNKNOWN, Kind.PLAYER, Kind.SCORELINE, *RESULT_KINDS)


def a_result_is_left_over(inquiry: Inquiry) -> Iterator[Doubt]:
    """Before the scores or the order of the columns decide, make sure that no other column says who won."""
    mapping = inquiry.mapping
    if mapping.layout is Layout.QUIZ or not (mapping.by_column_order or mapping.by_scores):
        return
    for column in inquiry.left_over:
        kind, cells = column.role.kind, column.cells
        is_open = kind in _MAY_BE_RESULTS or (column.role.owner is Owner.WINNER and kind is not Kind.TURN)
        if is_open or (mapping.by_column_order and kind is Kind.FACT and not cells.are_numbers):
            yield from list(_may_say_who_won(inquiry, column, is_open))[:1]


def _may_say_who_won(inquiry: Inquiry, column: Column, is_open: bool) -> Iterator[Doubt]:
    mapping, cells = inquiry.mapping, column.cells

    def doubt(**labels: str) -> Doubt:
        options = [inquiry.meaning(label, {column: meaning}) for meaning, label in labels.items()]
        reason = f"The column {quote(column.label)} looks as if it could say who won."
        return inquiry.doubt(reason, "Does it?", [*options, inquiry.ignoring([column])])

    has_a_cell = partial(is_filled, column)
    if mapping.scorelines and cells.are_scorelines:
        is_level = doubt(Scoreline="Yes, it is the deciding set")
        yield from inquiry.if_usual(is_level, column, lambda play: has_a_cell(play) and not _winners(play))
        return
    if mapping.layout is Layout.PLAYER_ROWS:
        is_place, is_win = doubt(Place="Yes, it is each player's place"), doubt(Won="Yes, it marks the winner")
        ranks, marks = partial(_ranks_the_rows, column), partial(_marks_one_row, column)
        yield from inquiry.if_usual(is_place, column, ranks, NEARLY_ALL, partial(_has_another_order, column))
        if cells.are_results:
            yield from inquiry.if_usual(is_win, column, marks, NEARLY_ALL, partial(_marks_someone_else, column))
    if _counts_something(inquiry, column):
        return
    loser = {"Loser": "Yes, it says who lost"} if mapping.by_column_order and cells.are_names else {}
    yield from inquiry.if_usual(
        doubt(Winner="Yes, it says who won", **loser),
        column,
        lambda play: has_a_cell(play) and _named_in(inquiry, column, play) is not None,
        1 / 2 if cells.are_names else NEARLY_ALL,
        has_a_cell
        if mapping.by_column_order
        else lambda play: _named_in(inquiry, column, play) not in (None, _winners(play)),
    )
    if mapping.by_column_order and is_open and _looks_like_results(inquiry, column):
        yield doubt().where_filled(column)


def _named_in(inquiry: Inquiry, column: Column, play: Play) -> set[str] | None:
    """The players whom the game's cell in this column names. Draw names none of them, and None is anything else."""
    cells = filled_in(play, column)
    sides = inquiry.resolver.sides(cells[0], play.entrants) if cells else None
    return None if sides is None else {seat.player for index in sides for seat in play.entrants[index].seats}


def _winners(play: Play) -> set[str]:
    game = play.outcome
    return {seat.player for seat in game.seats[: sum(game.sizes[: game.winners])]} if isinstance(game, Game) else set()


def _places_in(column: Column, play: Play) -> list[float]:
    return [values.place(entrant.row.at(column.index)) or 0 for entrant in play.entrants]


def _ranks_the_rows(column: Column, play: Play) -> bool | None:
    places = _places_in(column, play)
    return len(set(places)) > 1 and is_ranking(places) if filled_in(play, column) else None


def _has_another_order(column: Column, play: Play) -> bool:
    game, places = play.outcome, _places_in(column, play)
    if not isinstance(game, Game) or not _ranks_the_rows(column, play):
        return not isinstance(game, Game)
    rated = {seat.player: game.places[side] for seat, side in zip(game.seats, game.side_of_each_seat(), strict=True)}
    return [rated.get(e.seats[0].player) for e in play.entrants] != [sorted(places).index(p) + 1 for p in places]


def _marked(column: Column, play: Play) -> list[set[str]]:
    won = (entrant for entrant in play.entrants if values.result(entrant.row.at(column.index)) == values.WON)
    return [{seat.player for seat in entrant.seats} for entrant in won]


def _marks_one_row(column: Column, play: Play) -> bool | None:
    return len(_marked(column, play)) == 1 if filled_in(play, column) else None


def _marks_someone_else(column: Column, play: Play) -> bool:
    return bool(_marks_one_row(column, play)) and _marked(column, play) != [_winners(play)]


def _counts_something(inquiry: Inquiry, column: Column) -> bool:
    """Whether it counts the players at the table, or the rows."""
    sizes = (values.number(cell) == len(play.entrants) for play in inquiry.tables for cell in filled_in(play, column))
    numbers = [values.number(cell) for cell in column.cells]
    return len(numbers) >= A_HABIT and (all(sizes) or numbers == list(range(1, len(numbers) + 1)))


def _looks_like_results(inquiry: Inquiry, column: Column) -> bool:
    cells = column.cells
    # The turn or the score of a win is a larger number than a seat or a count of sets.
    is_large = cells.mostly(lambda cell: (values.number(cell) or 0) > _MOST_SETS)
    if column.role.owner is Owner.WINNER:
        return not is_large
    figures = [c for c in inquiry.left_over if c.role.kind in (Kind.UNKNOWN, *RESULT_KINDS) and c.cells.are_results]
    stems = [roles.stem(figure.header) for figure in figures]
    is_one_of_a_set = len(figures) >= len(inquiry.mapping.slots) or stems.count(roles.stem(column.header)) > 1
    if column.role.kind in RESULT_KINDS or cells.are_scorelines:
        return True
    if cells.are_results and (roles.speaks_of_winning(column.header) or is_one_of_a_set):
        return True
    return not is_large and cells.mostly(lambda cell: values.result(cell) is not None or len(cell.text) == 1)


def position_may_be_the_seat(inquiry: Inquiry) -> Iterator[Doubt]:
    """In a title where the first Position often has neither the highest score nor the lowest, it may be the seat."""
    slots = inquiry.mapping.slots
    places = [
        s.place for s in slots if s.place and s.score and {"position", "pos"} & {*s.place.words[:1]} and not s.result
    ]
    if len(places) < len(slots) or places[0].told or inquiry.mapping.namings:
        return

    def scores(play: Play) -> list[float]:
        return [entrant.score or 0 for entrant in sorted(play.entrants, key=lambda entrant: entrant.place or 0)]

    by_title: defaultdict[str, list[list[float]]] = defaultdict(list)
    for play in inquiry.rated:
        by_title[_title(play)].append(scores(play))
    doubted = {
        title
        for title, games in by_title.items()
        if min(sum(game[0] != best(game) for game in games) for best in (max, min)) >= _UPSETS * len(games)
    }

    def is_out_of_order(play: Play) -> bool:
        is_highest = not inquiry.mapping.settings.lowest_wins(_title(play))
        return _title(play) in doubted and scores(play) != sorted(scores(play), reverse=is_highest)

    options = [
        inquiry.meaning(
            "Where they sat, so the scores decide", dict.fromkeys(places, "Seat" if len(slots) == 1 else IGNORED)
        ),
        inquiry.meaning("Where they finished", {place: str(place.role).title() for place in places}),
    ]
    if doubted:
        doubt = inquiry.doubt(f"{quote(places[0].label)} does not follow the scores.", "What is it?", options)
        yield doubt._replace(touches=is_out_of_order, column=places[0])


def _title(play: Play) -> str:
    return play.outcome.occasion.title if isinstance(play.outcome, Game) else ""


def winner_and_place_disagree(inquiry: Inquiry) -> Iterator[Doubt]:
    clashes = sum(isinstance(skip, Disagreement) for skip in inquiry.skips)
    if clashes < 2 or clashes <= _SLIPS * len(inquiry.in_order):
        return
    slots = inquiry.mapping.slots
    winners = [*(naming.column for naming in inquiry.mapping.namings), *(slot.result for slot in slots if slot.result)]
    if slots[0].rank:
        places = {slot.first: f"Player {seat}" for seat, slot in enumerate(slots, 1)}
    else:
        places = {slot.place: "Seat" if len(slots) == 1 else IGNORED for slot in slots if slot.place}
    winner, place = quote(winners[0].label), quote(next(iter(places)).label)
    options = [inquiry.meaning(winner, places), inquiry.meaning(place, dict.fromkeys(winners, IGNORED))]
    yield inquiry.doubt(f"{winner} and {place} disagree about who won in {clashes} games.", "Which is right?", options)


def nobody_ever_wins(inquiry: Inquiry) -> Iterator[Doubt]:
    """Fixtures are often filled in with 0 and 0."""
    scores = {entrant.score for play in inquiry.rated for entrant in play.entrants}
    if len(inquiry.rated) >= A_HABIT and scores == {0} and inquiry.mapping.by_scores:
        yield Doubt("Every score is 0, so nobody has won yet. Leave the scores blank until a game is played.")


def winners_count_from_zero(inquiry: Inquiry) -> Iterator[Doubt]:
    """A Winner of 0 or 1 may be a yes or a no, or the seat counted from zero."""
    slots = inquiry.mapping.slots
    for column, _ in inquiry.mapping.namings:
        numbers = {values.number(cell) for cell in column.cells.counts}
        are_seats = len(slots) == 2 and column.cells.are_numbers and not slots[0].first.cells.are_numbers
        if are_seats and 0 in numbers and 2 not in numbers:
            options = [inquiry.meaning(quote(slot.first.label), {column: f"Result {slot.side}"}) for slot in slots]
            yield inquiry.doubt(f"The column {quote(column.label)} holds 0 and 1.", "Who won when it is 1?", options)


def a_scoreline_may_be_backwards(inquiry: Inquiry) -> Iterator[Doubt]:
    """It follows the order of the columns, but many people put White's or the home side's points first regardless."""
    mapping = inquiry.mapping
    if not mapping.scorelines or mapping.namings or tuple(s.side for s in mapping.slots) not in _SIDES_IN_REVERSE:
        return

    def first(one: Slot, other: Slot) -> Option:
        seats = {
            chair.column: f"Team {side} Player {member}"
            for side, slot in enumerate((one, other), 1)
            for member, chair in enumerate(slot.chairs, 1)
        }
        return inquiry.meaning(f"Those of {quote(one.first.label)}", seats)

    text = f"Whose points come first in {quote(mapping.scorelines[0].label)}?"
    yield inquiry.doubt("", text, [first(*mapping.slots), first(*mapping.slots[::-1])])


def places_have_no_first(inquiry: Inquiry) -> Iterator[Doubt]:
    games = inquiry.tables
    if games and not inquiry.mapping.settings.cells_hold and all(has_no_first_place(play.entrants) for play in games):
        yield Doubt("No game has a first place, so the places may be scores.")


def scores_are_times(inquiry: Inquiry) -> Iterator[Doubt]:
    mapping = inquiry.mapping
    deciding = [slot.score for slot in mapping.slots if slot.score and not slot.place and not slot.rank]
    is_open = mapping.settings.lowest_score_wins is None and mapping.layout is not Layout.QUIZ
    if is_open and any(column.cells.mostly(values.duration) for column in deciding):
        options = [
            Option("The shortest time", "fewest", [("Lowest score wins", "yes")]),
            Option("The longest time", "most", [("Lowest score wins", "no")]),
        ]
        yield inquiry.doubt("The scores are times.", "Which wins?", options, topic="meaning")
