"""Mappings that the cells suggest where the players have no columns of their own."""

from collections.abc import Iterator

from podrank.model import values
from podrank.model.cells import Cell
from podrank.model.settings import DECK_AND_NAME, DECKS, NAME_AND_DECK
from podrank.reading.extraction.columns import Column, pools
from podrank.reading.extraction.table import NEARLY_ALL, parts_of
from podrank.reading.finding.doubts.trial import Answer, named
from podrank.reading.finding.interview.proposal import Likely, Proposal, scores_both_ways
from podrank.reading.finding.interview.signals import Signals
from podrank.reading.headers.kinds import Kind, Owner
from podrank.reading.names import pair_in

_KEEPER = "Me"
_MOST_LISTS = 2


def with_a_list_of_players(signals: Signals) -> Iterator[Proposal]:
    """Everyone at the table in one cell."""
    lists = [column for column in signals.people if column.cells.mostly(lambda cell: len(parts_of(cell)) > 1)]
    # Two lists with the same names are two teams, unless one repeats the other.
    are_sides = any(not signals.echoes(one, pool) for pool in pools(lists) for one in pool[-1:])
    for players in [] if are_sides else lists[:_MOST_LISTS]:
        who = f"{named([players])} lists the players"
        for column in (column for column in signals.columns if column not in (players, signals.date)):
            for likely, result in _beside_a_list(signals, players, column):
                meanings = {players: "Players", **result.columns}
                yield Proposal(
                    likely, Answer(f"{who}, and {named([column])} {result.label}", meanings, result.settings)
                )
        yield Proposal(Likely.BARE, Answer(f"{who} from first to last", {players: "Players in order"}))


def _beside_a_list(signals: Signals, players: Column, column: Column) -> Iterator[Proposal]:
    cells = column.cells
    if signals.echoes(column, [players]):
        yield Proposal(Likely.NAMED, Answer("names the winner", {column: "Winner"}))
        yield Proposal(Likely.BACKWARDS, Answer("names the loser", {column: "Loser"}))
    elif column in signals.scorelines:
        yield Proposal(Likely.NAMED, Answer("has the score", {column: "Scoreline"}))
    elif cells.mostly(lambda cell: len(values.listed_results(cell.text)) > 1 and not cell.text[0].isalpha()):
        if cells.mostly(lambda cell: "1" in values.listed_results(cell.text)):
            yield Proposal(Likely.NAMED, Answer("lists their places", {column: "Place"}))
        yield from scores_both_ways(Answer("lists their scores", {column: "Score"}), Likely.FIGURES)
    elif cells.mostly(_lists_wins):
        yield Proposal(Likely.FIGURES, Answer("lists who won and lost", {column: "Won"}))


def _lists_wins(cell: Cell) -> bool:
    items = values.listed_results(cell.text)
    return len(items) > 1 and all(values.result(Cell(item)) is not None for item in items)


def with_a_keeper(signals: Signals) -> Iterator[Proposal]:
    """Whoever keeps the log is in every game, and the result is theirs."""
    people = [column for column in signals.people if column.role.owner is not Owner.WINNER]
    if any(column.role.kind is Kind.PLAYER for column in people):
        pooled = [column for pool in pools(people) for column in pool]
        people = [c for c in people if c.role.kind is Kind.PLAYER or c in pooled or _is_a_partner(c)]
    opponents = [column for column in people if "opponent" in column.words]
    says_so = bool(opponents) and not signals.mapping.players(Owner.NONE)
    if len(people) not in (1, 3) or len(opponents) == 3 or (not says_so and signals.mapping.players()):
        return
    partner = next(filter(_is_a_partner, people), people[0])
    rivals = {c: f"Team 2 Player {n}" for n, c in enumerate((c for c in people if c != partner), 1)}
    seats = {partner: "Team 1 Player 2", **rivals} if rivals else {partner: "Player 2"}
    marks = [column for column in signals.marks if len(column.cells) >= NEARLY_ALL * len(partner.cells)]
    results = [{column: "Result 1"} for column in sorted(marks, key=lambda c: c.role.kind is Kind.UNKNOWN)]
    if signals.scorelines:
        results.append(dict.fromkeys(signals.scorelines, "Scoreline"))
    if len(signals.figures) == 2 and says_so:
        results.append(dict(zip(signals.figures, ("Score 1", "Score 2"), strict=True)))
    for result in results:
        label = f'Whoever keeps the log, here called "{_KEEPER}", is in every game, with the result in {named(result)}'
        yield Proposal(Likely.SURE if says_so else Likely.BACKWARDS, Answer(label, seats | result, {"Keeper": _KEEPER}))


def _is_a_partner(column: Column) -> bool:
    return column.words == ("2",)  # Partner, or Teammate: a side's second member


def with_decks_for_players(signals: Signals) -> Iterator[Proposal]:
    mapping = signals.mapping
    decks = [column for column in signals.columns if column.role.kind is Kind.DECK]
    if not decks or len(mapping.players()) > len(mapping.players(Owner.WINNER)):
        return
    forms = {DECKS: "The decks are rated as the players"}
    if decks[0].cells.mostly(lambda cell: pair_in(cell.text)):
        both = f"{named(decks[:1])} holds"
        forms = {
            DECK_AND_NAME: f"{both} a deck, then its player",
            NAME_AND_DECK: f"{both} a player, then a deck",
        } | forms
    likely = Likely.BARE if set(signals.people) - set(mapping.players()) else Likely.SURE
    for form, label in forms.items():
        yield Proposal(likely, Answer(label, settings={"Names hold": form}))
