"""Mappings that the cells suggest, with a row per game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from podrank.model import limits, values
from podrank.model.text import ordinal
from podrank.reading.extraction.columns import Column, pools
from podrank.reading.extraction.table import A_HABIT, NEARLY_ALL
from podrank.reading.finding.doubts.trial import Answer, named
from podrank.reading.finding.grid import is_ranking
from podrank.reading.finding.interview.proposal import Likely, Proposal, scores_both_ways
from podrank.reading.finding.interview.signals import Signals
from podrank.reading.headers.kinds import Kind, Owner
from podrank.reading.headers.roles import stem

_MOST_SCORE_SETS = 2
_SOME_LISTS = 1 / 4  # of a column's cells

Sides = Sequence[Sequence[Column]]


class Seating(NamedTuple):
    seats: Sequence[Column]
    echoes: Sequence[Column]  # columns that repeat one of the seats


def with_a_row_per_game(signals: Signals) -> Iterator[Proposal]:
    for seating in _seatings(signals):
        for sides in _arrangements(seating.seats):
            yield from _results(signals, seating, sides)
        if form := _a_winner_and_a_list(seating.seats):
            yield form
        elif not seating.seats[0].cells.are_numbers:
            yield from _orders(seating)


def _seatings(signals: Signals) -> Iterator[Seating]:
    for pool in pools(signals.figures)[:1] if len(signals.people) < 2 else ():
        # Players go by number only if a column repeats one of them: the winner of two sides, or of four.
        yield from (seating for size in (3, 5) if (seating := _seating(signals, pool[:size])).echoes)
    for group in _groups(signals):
        seating = _seating(signals, group)
        yield seating
        # Two columns that repeat each other could be either way round.
        seats, echoes = _seating(signals, group[::-1]) if seating.echoes else seating
        if set(seats) != set(seating.seats):
            yield Seating(seats[::-1], echoes[::-1])


def _groups(signals: Signals) -> list[tuple[Column, ...]]:
    """Columns of names that may be one game's seats, likeliest first."""
    people = [column for column in signals.people if not signals.names_a_header(column)]
    known = [column for column in people if column.role.kind is Kind.PLAYER]
    if sum(column.role.owner is not Owner.WINNER for column in known) > 1:
        # Beside headed seats, it takes a shared name to be another.
        seated = {name for column in known for name in column.cells.pool}
        people = [column for column in people if column in known or not seated.isdisjoint(column.cells.pool)]
    variety = max((len(column.cells.pool) for column in people), default=0)
    varied = [column for column in people if 2 * len(column.cells.pool) > variety]
    groups = [*(pools(people)[:2] or [people[:2], people[-2:]]), varied, people, known]
    return list(dict.fromkeys(tuple(group) for group in groups if 1 < len(group) <= limits.SIDES))


def _seating(signals: Signals, columns: Sequence[Column]) -> Seating:
    seats, echoes = list(columns), []
    pool = {name for column in columns if column.role.owner is not Owner.WINNER for name in column.cells.pool}
    for column in reversed(columns):
        is_the_winner = column.role.owner is Owner.WINNER and not signals.mapping.players(Owner.LOSER, Owner.PLACE)
        if len(seats) > 2 and (signals.echoes(column, seats) or (is_the_winner and not column.cells.pool & pool)):
            seats.remove(column)
            echoes.append(column)
    return Seating(seats, echoes[::-1])


def _arrangements(seats: Sequence[Column]) -> Iterator[Sides]:
    """Everyone alone, or two teams: side by side, or turn about."""
    yield [[seat] for seat in seats]
    if len(seats) > 2 and len(seats) % 2 == 0:
        yield [seats[: len(seats) // 2], seats[len(seats) // 2 :]]
        yield [seats[::2], seats[1::2]]


def _seated(sides: Sides) -> dict[Column, str]:
    if all(len(side) == 1 and side[0].cells.mostly(lambda cell: "," in cell.text) for side in sides):
        return {side[0]: f"Team {number}" for number, side in enumerate(sides, 1)}
    return {
        column: f"Player {number}" if len(side) == 1 else f"Team {number} Player {member}"
        for number, side in enumerate(sides, 1)
        for member, column in enumerate(side, 1)
    }


def _results(signals: Signals, seating: Seating, sides: Sides) -> Iterator[Proposal]:
    """These sides, with each column or set of columns that could say who won."""
    is_solo = len(sides[0]) == 1
    who = f"The players are in {named(seating.seats)}" if is_solo else f"{named(sides[0])} are a team"
    spare = [column for column in signals.columns if column not in seating.seats and column != signals.date]
    figures = [column for column in signals.figures if column in spare and column not in seating.echoes]
    found = [*_winners(spare, seating, sides), *_between_two(signals, spare, sides), *_figures(signals, figures, sides)]
    for likely, result in found:
        yield Proposal(
            likely, Answer(f"{who}, and {result.label}", {**_seated(sides), **result.columns}, result.settings)
        )


def _winners(spare: Sequence[Column], seating: Seating, sides: Sides) -> Iterator[Proposal]:
    for column in spare:
        is_an_echo = column in seating.echoes
        if is_an_echo or column.role.owner is Owner.WINNER or _may_label_sides(column, len(sides)):
            is_clear = len(sides[0]) == 1 if is_an_echo else not column.cells.are_numbers
            answer = Answer(f"{named([column])} names the winner", {column: "Winner"})
            yield Proposal(Likely.NAMED if is_clear else Likely.FIGURES, answer)


def _may_label_sides(column: Column, sides: int) -> bool:
    """It has a value for each side, and perhaps one for a draw."""
    are_seats = all((values.number(cell) or 0) <= sides for cell in column.cells.counts)
    is_open = column.role.kind in (Kind.UNKNOWN, Kind.RESULT, Kind.PLAYER)
    return is_open and are_seats and 1 < len(column.cells.pool) <= sides + 1


def _between_two(signals: Signals, spare: Sequence[Column], sides: Sides) -> Iterator[Proposal]:
    """Scorelines, or one side's win or loss."""
    if len(sides) != 2:
        return
    lines = tuple(column for column in signals.scorelines if column in spare)
    for sets in dict.fromkeys([lines, *((line,) for line in lines[:_MOST_SCORE_SETS])]) if lines else ():
        yield Proposal(Likely.NAMED, Answer(f"the score is in {named(sets)}", dict.fromkeys(sets, "Scoreline")))
    for column in (column for column in signals.marks if column in spare):
        for number, side in enumerate(sides, 1):
            label = f"{named([column])} says whether {named(side[:1])} won"
            yield Proposal(Likely.FIGURES, Answer(label, {column: f"Result {number}"}))


def _figures(signals: Signals, spare: Sequence[Column], sides: Sides) -> Iterator[Proposal]:
    def answer(figures: Sequence[Column], kind: str) -> Answer:
        meanings = {column: f"{kind.title()} {number}" for number, column in enumerate(figures, 1)}
        return Answer(f"their {kind}s are in {named(figures)}", meanings)

    for figures in _one_for_each(signals, spare, sides):
        if all(column in signals.marks for column in figures):
            yield Proposal(Likely.NAMED, answer(figures, "result"))
        elif _are_places(signals, figures):
            yield Proposal(Likely.NAMED, answer(figures, "place"))
            yield from scores_both_ways(answer(figures, "score"), Likely.BACKWARDS)
        else:
            yield from scores_both_ways(answer(figures, "score"), Likely.FIGURES)


def _one_for_each(signals: Signals, figures: Sequence[Column], sides: Sides) -> list[tuple[Column, ...]]:
    """Sets of figures with one for each side: the same way off from its player, or next to each other."""
    at, count = {column.index: column for column in figures}, len(sides)
    offsets = sorted({column.index - sides[0][-1].index for column in figures}, key=abs)
    sets = [[at[i] for side in sides if (i := side[-1].index + offset) in at] for offset in offsets]
    sets += [list(figures[start : start + count]) for start in range(len(figures) - count + 1)]
    whole = list({tuple(found): None for found in sets if len(found) == count})
    siblings = [found for found in whole if found[0].header and len({stem(c.header) for c in found}) == 1]
    alike = siblings or [found for found in whole if _are_alike(found, sides)]
    return sorted(alike or whole[:1], key=lambda found: not _are_places(signals, found))[:_MOST_SCORE_SETS]


def _are_alike(figures: Sequence[Column], sides: Sides) -> bool:
    """Each is filled where its side is, and once there are a few games they run over the same range."""
    numbers = [
        [values.score(cell) or values.duration(cell) or values.place(cell) or 0 for cell in c.cells] for c in figures
    ]
    overlap = max(map(min, numbers)) <= min(map(max, numbers)) or min(map(len, numbers)) <= A_HABIT
    return overlap and all(len(c.cells) >= len(side[0].cells) / 2 for c, side in zip(figures, sides, strict=True))


def _are_places(signals: Signals, figures: Sequence[Column]) -> bool:
    rows = ([values.place(cell) or 0 for c in figures if (cell := row.at(c.index)).text] for row in signals.rows)
    found = [is_ranking(places) for places in rows if len(places) > 1]
    return bool(found) and sum(found) >= NEARLY_ALL * len(found)


def _a_winner_and_a_list(seats: Sequence[Column]) -> Proposal | None:
    """As a form asks: one name, then tick boxes for the others. As an order, each list would be taken for a name."""
    lists = [column for column in seats if column.cells.share(lambda cell: "," in cell.text) >= _SOME_LISTS]
    if len(seats) != 2 or len(lists) != 1:
        return None
    (winner,) = (column for column in seats if column not in lists)
    label = f"{named([winner])} names the winner, and {named(lists)} lists the others"
    return Proposal(Likely.NAMED, Answer(label, {winner: "Winner", lists[0]: "Losers"}))


def _orders(seating: Seating) -> Iterator[Proposal]:
    """Only people can say whether bare names are an order or teams, and which end won."""
    seats, half = seating.seats, len(seating.seats) // 2

    def proposal(likely: Likely, label: str, meanings: Sequence[str]) -> Proposal:
        return Proposal(likely, Answer(label, dict(zip(seats, meanings, strict=True))))

    places = [ordinal(place) for place in range(1, len(seats) + 1)]
    yield proposal(Likely.BARE, f"{named(seats)} go from first to last", places)
    if len(seats) > 2:
        losers = [f"Loser {number}" for number in range(1, len(seats))]
        yield proposal(
            Likely.BARE, f"The winner is always in {named(seats[:1])}, and the others tie", ["Winner", *losers]
        )
    if len(seats) > 2 and len(seats) == 2 * half:
        winners, losers = ([f"{side} {number}" for number in range(1, half + 1)] for side in ("Winner", "Loser"))
        yield proposal(Likely.BARE, f"The winning team is always in {named(seats[:half])}", [*winners, *losers])
        yield proposal(Likely.BACKWARDS, f"The winning team is always in {named(seats[half:])}", [*losers, *winners])
    yield proposal(Likely.BACKWARDS, f"{named(seats)} go from last to first", places[::-1])
