"""Finishing order: a row per game, with a column for each place."""

from itertools import takewhile

from podrank.model.text import quote
from podrank.reading.extraction.columns import Columns, Roles
from podrank.reading.extraction.mapping import LAST_PLACE, Layout, Mapping, Naming
from podrank.reading.finding.layouts.slots import NoMapping, has_places, sides_of, slot_of
from podrank.reading.headers.kinds import Kind, Owner, Role


def by_headers(columns: Columns) -> Mapping | None:
    if not has_places(columns):
        return None
    slots = [slot_of(columns, side, Owner.PLACE)._replace(rank=int(side)) for side in sides_of(columns, Owner.PLACE)]
    namings = [Naming(column, 1) for column in columns.players(Owner.WINNER)]
    if slots[0].rank > 1:
        slots, namings = [slot_of(columns, "", Owner.WINNER)._replace(rank=1), *slots], []
    if losers := columns.players(Owner.LOSER):
        if len(losers) > 1:
            raise NoMapping(f"The column {quote(losers[0].label)} does not say which place it is.")
        slots.append(slot_of(columns, "", Owner.LOSER)._replace(rank=LAST_PLACE))
    is_bare = not columns.table.header.number and not all(slot.first.told for slot in slots[:2])
    return Mapping(columns, Layout.FINISHING_ORDER, tuple(slots), tuple(namings), by_column_order=is_bare)


def names_after_a_date(columns: Columns) -> Roles:
    """The roles in a log without a header: a date, then names in finishing order, up to the first empty column."""
    dated = next((column for column in columns if column.cells.are_dates), None)
    if columns.table.header.number or not dated:
        return {}
    changes = {} if dated.told else {dated: Role(Kind.DATE)}
    block = list(takewhile(lambda column: column.cells or column.told, columns.all[dated.index + 1 :]))
    if any(column.role.owner in (Owner.SEAT, Owner.LOSER, Owner.NONE, Owner.IN_ORDER) for column in columns.players()):
        return changes  # Settings has another layout in mind
    places = [column for column in block if not column.told or column.role.kind is Kind.PLAYER]
    # A Winner that does not come first names one of the others, who are then just seats.
    seats = any([column] != places[:1] for column in columns.players(Owner.WINNER))
    for place, column in enumerate(places, 1):
        if not column.told:
            changes[column] = Role(Kind.PLAYER, Owner.SEAT if seats else Owner.PLACE, str(place))
    return changes
