"""A log without a header: a date, then names in finishing order, up to the first empty column."""

from itertools import takewhile

from podrank.reading.extraction.columns import Columns, Roles
from podrank.reading.headers.kinds import Kind, Owner, Role


def names_after_a_date(mapping: Columns) -> Roles:
    dated = next((column for column in mapping if column.cells.are_dates), None)
    if mapping.table.header.number or not dated:
        return {}
    changes = {} if dated.told else {dated: Role(Kind.DATE)}
    block = list(takewhile(lambda column: column.cells or column.told, mapping.columns[dated.index + 1 :]))
    if any(column.role.owner in (Owner.SEAT, Owner.LOSER, Owner.NONE, Owner.IN_ORDER) for column in mapping.players()):
        return changes  # Settings has another layout in mind
    places = [column for column in block if not column.told or column.role.kind is Kind.PLAYER]
    # A Winner that does not come first names one of the others, who are then just seats.
    seats = any([column] != places[:1] for column in mapping.players(Owner.WINNER))
    for place, column in enumerate(places, 1):
        if not column.told:
            changes[column] = Role(Kind.PLAYER, Owner.SEAT if seats else Owner.PLACE, str(place))
    return changes
