"""Seats and a winner, or sides and scores: a row per game, in which a player's column says nothing of the result."""

from podrank.model.text import quote
from podrank.model.values import listed_results
from podrank.reading.extraction.columns import Columns, best_of
from podrank.reading.extraction.mapping import Chair, Layout, Lists, Mapping, Slot
from podrank.reading.extraction.table import parts_of
from podrank.reading.finding.layouts.slots import (
    NoMapping,
    attribute,
    has_places,
    namings_of,
    only_the_loser,
    sides_of,
    slot_of,
)
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import RESULT_KINDS, Kind, Owner


def by_headers(columns: Columns) -> Mapping | None:
    return _seats(columns) or _everyone_in_one_cell(columns)


def _seats(columns: Columns) -> Mapping | None:
    """Player 1, Player 2 and so on, or sides with names such as red and blue."""
    slots = _seated_slots(columns)
    if not slots:
        return None
    is_a_duel = len(slots) == 2
    scorelines = tuple(columns.having(Kind.SCORELINE)) if is_a_duel else ()
    if namings := namings_of(columns):
        return Mapping(columns, Layout.SEATS_AND_WINNER, slots, namings, scorelines)
    # In a duel, one side's win or loss says it all.
    if scorelines or all(slot.decider for slot in slots) or (is_a_duel and any(slot.result for slot in slots)):
        return Mapping(columns, Layout.SIDES_AND_SCORES, slots, scorelines=scorelines)
    if any(slot.decider for slot in slots):
        bare = next(slot for slot in slots if not slot.decider)
        raise NoMapping(f"The side of {quote(bare.name or bare.first.label)} has no score, but other sides have one.")
    if loser := only_the_loser(columns):
        return Mapping(columns, Layout.SEATS_AND_WINNER, slots, loser)
    if has_places(columns) or columns.players(Owner.LOSER):
        raise NoMapping("Some columns are seats and others are places, and none is the winner.")
    if not all(map(_may_be_a_place, slots)):
        raise NoMapping("The headers say who played, but no column says who won.")
    ranked = tuple(slot._replace(rank=rank) for rank, slot in enumerate(slots, 1))
    return Mapping(columns, Layout.FINISHING_ORDER, ranked, by_column_order=True)


def _seated_slots(columns: Columns) -> tuple[Slot, ...]:
    """None, or two or more. The keeper takes the first seat if no column does."""
    owner, keeper = Owner.SEAT if columns.players(Owner.SEAT) else Owner.NAMED, columns.settings.keeper
    sides = sides_of(columns, owner)
    if keeper and owner is Owner.SEAT and "1" not in sides:
        sides.insert(0, "1")
    if len(sides) < 2:
        return ()
    first, *others = (slot_of(columns, side, owner) for side in sides)
    if keeper and all(chair.column.role.member > 1 for chair in first.chairs):
        first = first._replace(name=keeper, lists=Lists.TEAM, deck=attribute(columns, Kind.DECK, "1", owner))
    has_no_first = first.side.isdecimal() and first.side != "1"
    if first.side == "2" or (has_no_first and not columns.settings.columns):
        raise NoMapping(f"The players start at {quote(first.first.label)}, so the first one's column is missing.")
    return first, *others


def _may_be_a_place(slot: Slot) -> bool:
    return len(slot.chairs) == 1 and not slot.name and roles.says_only_player(slot.first.wording)


def _everyone_in_one_cell(columns: Columns) -> Mapping | None:
    if in_order := best_of(columns.players(Owner.IN_ORDER)):
        return Mapping(
            columns, Layout.FINISHING_ORDER, (Slot((Chair(in_order, is_list=True),), lists=Lists.IN_ORDER, rank=1),)
        )
    lists = (column for column in columns.players(Owner.NONE) if roles.is_list(column.wording))
    players = next((c for c in lists if not c.cells or c.cells.mostly(lambda cell: len(parts_of(cell)) > 1)), None)
    if not players:
        return None
    score, place, result = (
        best_of([c for c in columns.having(kind) if c.cells.mostly(lambda cell: len(listed_results(cell.text)) > 1)])
        for kind in RESULT_KINDS
    )
    slot = Slot(
        (Chair(players, is_list=True, is_table=True),), lists=Lists.EVERYONE, score=score, place=place, result=result
    )
    namings, scorelines = namings_of(columns), tuple(columns.having(Kind.SCORELINE))
    if not (namings or scorelines or slot.decider or (namings := only_the_loser(columns))):
        return None
    return Mapping(
        columns, Layout.SEATS_AND_WINNER if namings else Layout.SIDES_AND_SCORES, (slot,), namings, scorelines
    )
