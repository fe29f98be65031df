"""Mappings that the cells suggest, with a row per game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from podrank.model import limits, values
from podrank.model.settings import DECK_AND_NAME, DECKS, NAME_AND_DECK
from podrank.model.text import ordinal, quote
from podrank.reading.headers.kinds import Kind, Owner
from podrank.reading.mapping.columns import Column, pools
from podrank.reading.mapping.grid import is_ranking
from podrank.reading.mapping.shape import listed_results
from podrank.reading.mapping.table import A_HABIT, NEARLY_ALL, parts_of
from podrank.reading.names import pair_in
from podrank.reading.questions.proposal import Likely, Proposal, scores_both_ways
from podrank.reading.questions.signals import Signals
from podrank.reading.vetoes.trial import Answer, named

_MOST_SCORE_SETS = 2
_KEEPER = "Me"

Sides = Sequence[Sequence[Column]]


class Seating(NamedTuple):
    seats: Sequence[Column]
    echoes: Sequence[Column]  # columns that repeat one of the seats
    settings: dict[str, str]


def with_a_row_per_game(signals: Signals) -> Iterator[Proposal]:
    for seating in _seatings(signals):
        found = [each for sides in _arrangements(seating.seats) for each in _results(signals, seating, sides)]
        form = "".join(f" (cells hold {form})" for form in seating.settings.values())
        for likely, answer in (*found, *_orders(seating)):
            yield Proposal(likely, answer._replace(label=answer.label + form))
    yield from _lists(signals)
    yield from _with_a_keeper(signals)


def _seatings(signals: Signals) -> Iterator[Seating]:
    people = signals.people
    known = [column for column in signals.columns if column.role.kind is Kind.PLAYER]
    decks = [column for column in signals.columns if column.role.kind is Kind.DECK and column.role.side]
    variety = max((len(column.cells.pool) for column in people), default=0)
    varied = [column for column in people if 2 * len(column.cells.pool) > variety]
    groups = [
        *(pools(people)[:2] or [people[:2], people[-2:]]),
        varied,
        people,
        [column for column in known if column in people],
    ]
    for pool in pools(signals.figures)[:1] if len(people) < 2 else ():
        # Players go by number only if a column repeats one of them.
        yield from (seating for size in (3, 5) if (seating := _seating(signals, pool[:size], {})).echoes)
    if len(decks) > 1 and all(column.role.owner is Owner.WINNER for column in known):
        for form in _forms(decks, DECKS):
            yield _seating(signals, [*decks, *known], {"Names hold": form})
    for group in {tuple(group): None for group in groups if 1 < len(group) <= limits.SIDES}:
        seating = _seating(signals, group, {})
        yield seating
        if seating.echoes:  # two columns that repeat each other could be either way round
            seats, echoes, _ = _seating(signals, group[::-1], {})
            yield from [Seating(seats[::-1], echoes[::-1], {})] if set(seats) != set(seating.seats) else []


def _forms(columns: Sequence[Column], plain: str) -> list[str]:
    are_pairs = columns[0].cells.mostly(lambda cell: pair_in(cell.text))
    return [DECK_AND_NAME, NAME_AND_DECK, plain] if are_pairs else [plain]


def _seating(signals: Signals, columns: Sequence[Column], settings: dict[str, str]) -> Seating:
    seats, echoes = list(columns), []
    pool = {name for column in columns if column.role.owner is not Owner.WINNER for name in column.cells.pool}
    for column in reversed(columns):
        is_the_winner = column.role.owner is Owner.WINNER and not signals.mapping.players(Owner.LOSER, Owner.PLACE)
        if len(seats) > 2 and (signals.echoes(column, seats) or (is_the_winner and not column.cells.pool & pool)):
            seats.remove(column)
            echoes.append(column)
    return Seating(seats, echoes[::-1], settings)


def _arrangements(seats: Sequence[Column]) -> Iterator[Sides]:
    """Everyone alone, or two teams: side by side, or turn about."""
    yield [[seat] for seat in seats]
    if len(seats) > 2 and len(seats) % 2 == 0:
        yield [seats[: len(seats) // 2], seats[len(seats) // 2 :]]
        yield [seats[::2], seats[1::2]]


def _seated(sides: Sides) -> dict[Column, str]:
    return {
        column: f"Player {number}" if len(side) == 1 else f"Team {number} Player {member}"
        for number, side in enumerate(sides, 1)
        for member, column in enumerate(side, 1)
    }


def _results(signals: Signals, seating: Seating, sides: Sides) -> Iterator[Proposal]:
    is_solo = len(sides[0]) == 1
    who = f"{named(seating.seats)} play" if is_solo else f"{named(sides[0])} are a team"
    spare = [column for column in signals.columns if column not in seating.seats and column != signals.date]

    def answer(label: str, columns: dict[Column, str]) -> Answer:
        return Answer(f"{who}, and {label}", _seated(sides) | columns, seating.settings)

    for column in spare:
        is_label = (
            column.role.kind in (Kind.UNKNOWN, Kind.RESULT, Kind.PLAYER)
            and 1 < len(column.cells.pool) <= len(sides) + 1
        )
        if column in seating.echoes or column.role.owner is Owner.WINNER or is_label:
            is_clear = (is_solo and column in seating.echoes) or not (
                column.cells.are_numbers or column in seating.echoes
            )
            likely = Likely.NAMED if is_clear else Likely.FIGURES
            yield Proposal(likely, answer(f"{quote(column.label)} names the winner", {column: "Winner"}))
    if len(sides) == 2:
        lines = tuple(column for column in signals.scorelines if column in spare)
        for sets in dict.fromkeys([lines, *((line,) for line in lines[:_MOST_SCORE_SETS])]) if lines else ():
            yield Proposal(Likely.NAMED, answer(f"the score is in {named(sets)}", dict.fromkeys(sets, "Scoreline")))
        for column in (column for column in signals.marks if column in spare):
            for number, side in enumerate(sides, 1):
                label = f"{quote(column.label)} says whether {quote(side[0].label)} won"
                yield Proposal(Likely.FIGURES, answer(label, {column: f"Result {number}"}))
    for figures in _one_for_each(
        signals, [c for c in signals.figures if c in spare and c not in seating.echoes], sides
    ):
        are_places = _are_places(signals, figures)
        meanings = {column: f"{'Place' if are_places else 'Score'} {n}" for n, column in enumerate(figures, 1)}
        if all(column in signals.marks for column in figures):
            meanings, are_places = {column: f"Result {n}" for n, column in enumerate(figures, 1)}, True
        found = answer(f"{named(figures)} are their {'results' if are_places else 'scores'}", meanings)
        yield from [Proposal(Likely.NAMED, found)] if are_places else scores_both_ways(found, Likely.FIGURES)


def _one_for_each(signals: Signals, figures: Sequence[Column], sides: Sides) -> list[tuple[Column, ...]]:
    """Sets of figures with one for each side: the same way off from its player, or next to each other."""
    at, count = {column.index: column for column in figures}, len(sides)
    offsets = sorted({column.index - sides[0][-1].index for column in figures}, key=abs)
    sets = [[at[i] for side in sides if (i := side[-1].index + offset) in at] for offset in offsets]
    sets += [list(figures[start : start + count]) for start in range(len(figures) - count + 1)]
    whole = list({tuple(found): None for found in sets if len(found) == count})
    alike = [found for found in whole if _are_alike(found, sides)]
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


def _orders(seating: Seating) -> Iterator[Proposal]:
    """Only people can say whether bare names are an order or teams, and which end won."""
    seats, half = seating.seats, len(seating.seats) // 2

    def proposal(likely: Likely, label: str, meanings: Sequence[str]) -> Proposal:
        return Proposal(likely, Answer(label, dict(zip(seats, meanings, strict=True)), seating.settings))

    places = [ordinal(place) for place in range(1, len(seats) + 1)]
    yield proposal(Likely.BARE, f"{named(seats)} are in finishing order", places)
    if len(seats) > 2:
        losers = [f"Loser {number}" for number in range(1, len(seats))]
        yield proposal(Likely.BARE, f"{quote(seats[0].label)} won, and the others tie", ["Winner", *losers])
    if len(seats) > 2 and len(seats) == 2 * half:
        winners, losers = ([f"{side} {number}" for number in range(1, half + 1)] for side in ("Winner", "Loser"))
        yield proposal(Likely.BARE, f"The team of {named(seats[:half])} won", [*winners, *losers])
        yield proposal(Likely.BACKWARDS, f"The team of {named(seats[half:])} won", [*losers, *winners])
    yield proposal(Likely.BACKWARDS, f"{quote(seats[-1].label)} won", places[::-1])


def _lists(signals: Signals) -> Iterator[Proposal]:
    """Everyone at the table in one cell."""
    lists = [column for column in signals.people if column.cells.mostly(lambda cell: len(parts_of(cell)) > 1)]
    for players in lists[:2]:
        who = f"{quote(players.label)} lists the players"
        for column in (column for column in signals.columns if column != players and column != signals.date):
            if signals.echoes(column, [players]):
                label = f"{who}, and {quote(column.label)} names the winner"
                yield Proposal(Likely.NAMED, Answer(label, {players: "Players", column: "Winner"}))
            elif column in signals.scorelines:
                label = f"{who}, and {quote(column.label)} has the score"
                yield Proposal(Likely.NAMED, Answer(label, {players: "Players", column: "Scoreline"}))
            elif column.cells.mostly(lambda cell: len(listed_results(cell.text)) > 1 and not cell.text[0].isalpha()):
                label = f"{who}, and {quote(column.label)} their"
                places = Answer(f"{label} places", {players: "Players", column: "Place"})
                if column.cells.mostly(lambda cell: "1" in listed_results(cell.text)):
                    yield Proposal(Likely.NAMED, places)
                scores = Answer(f"{label} scores", {players: "Players", column: "Score"})
                yield from scores_both_ways(scores, Likely.FIGURES)
            elif column.cells.mostly(lambda cell: len(listed_results(cell.text)) > 1) and column not in signals.people:
                yield Proposal(Likely.FIGURES, Answer(f"{who}, and who won", {players: "Players", column: "Won"}))
        yield Proposal(Likely.BARE, Answer(f"{who} from first to last", {players: "Players in order"}))


def _with_a_keeper(signals: Signals) -> Iterator[Proposal]:
    """Whoever keeps the log is in every game, and the result is theirs."""
    people = [column for column in signals.people if column.role.owner is not Owner.WINNER]
    if any(column.role.kind is Kind.PLAYER for column in people):
        pooled = [column for pool in pools(people) for column in pool]
        people = [c for c in people if c.role.kind is Kind.PLAYER or c in pooled or c.words == ("2",)]
    says_so = any("opponent" in column.words for column in people) and not signals.mapping.players(Owner.NONE)
    if len(people) not in (1, 3) or (not says_so and signals.mapping.players()):
        return
    partner = next((column for column in people if column.words == ("2",)), people[0])  # Partner, or Teammate
    rivals = [column for column in people if column != partner]
    seats = {partner: "Team 1 Player 2"} | {c: f"Team 2 Player {n}" for n, c in enumerate(rivals, 1)}
    seats = seats if rivals else {partner: "Player 2"}
    likely = Likely.SURE if says_so else Likely.BACKWARDS
    label, settings = f'The results are those of whoever keeps the log, here called "{_KEEPER}"', {"Keeper": _KEEPER}
    for column in (column for column in signals.marks if len(column.cells) >= NEARLY_ALL * len(partner.cells)):
        yield Proposal(likely, Answer(label, seats | {column: "Result 1"}, settings))
    if signals.scorelines:
        yield Proposal(likely, Answer(label, seats | dict.fromkeys(signals.scorelines, "Scoreline"), settings))
    if len(signals.figures) == 2 and says_so:
        yield Proposal(
            likely, Answer(label, seats | dict(zip(signals.figures, ("Score 1", "Score 2"), strict=True)), settings)
        )
