"""What the layouts share in making a mapping: a side's slot, and the columns that name a winner."""

from podrank.model.text import fold
from podrank.reading.extraction.columns import Column, Columns, Roles, best_of
from podrank.reading.extraction.mapping import LAST_PLACE, Chair, Lists, Naming, Slot
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import RESULT_KINDS, Kind, Owner, Role


class NoMapping(Exception):
    """The headers do not settle who played and who won. Its text says why, where that would help."""


def as_answered(columns: Columns, given: Roles) -> Columns:
    """The columns with the roles that the answers give them. Others that are headed as players or results lose that."""
    overruled = (c for c in columns if c.role.kind in (Kind.PLAYER, Kind.SCORELINE, Kind.TEAM, *RESULT_KINDS))
    return columns.with_roles(dict.fromkeys(overruled, Role(Kind.UNKNOWN)) | given)


def sides_of(columns: Columns, owner: Owner) -> list[str]:
    sides = dict.fromkeys(column.role.side for column in columns.players(owner))
    return sorted(sides, key=lambda side: int(side) if side.isdecimal() else 0)


def attribute(columns: Columns, kind: Kind, side: str, owner: Owner, member: int = 0) -> Column | None:
    return best_of([c for c in columns.having(kind, owner) if (c.role.side, c.role.member) == (side, member)])


def slot_of(columns: Columns, side: str, owner: Owner) -> Slot:
    headed = [column for column in columns.players(owner) if column.role.side == side]
    # Beside Player 1, Team 1 is a club or a team's name. So is Winning team beside Winner.
    people = [column for column in headed if column.role.member or not roles.is_team(column.wording)]
    headed = people if any(column.role.member < 2 for column in people) else headed
    # One header over several columns is several players. Two headers for one seat are rivals, and one is left over.
    chosen = {c.role.member: best_of([rival for rival in headed if rival.role == c.role]) or c for c in headed}
    headed = [c for c in headed if fold(c.wording) == fold(chosen[c.role.member].wording) or owner is Owner.NAMED]
    chairs = tuple(
        Chair(column, attribute(columns, Kind.DECK, side, owner, column.role.member), roles.is_list(column.wording))
        for column in headed
    )
    is_team = len(chairs) > 1 or any(chair.is_list and roles.is_team(chair.column.wording) for chair in chairs)
    score, place, result, turn = (attribute(columns, kind, side, owner) for kind in (*RESULT_KINDS, Kind.TURN))
    lists = Lists.TEAM if is_team else Lists.TIED
    return Slot(chairs, lists=lists, side=side, score=score, place=place, result=result, turn=turn)


def namings_of(columns: Columns) -> tuple[Naming, ...]:
    """A lone First beside the seats may be who went first, so it takes a 2nd to make it the winner."""
    places = columns.players(Owner.PLACE)
    first = [column for column in places if column.role.side == "1" and (column.told or len(places) > 1)]
    winners = columns.players(Owner.WINNER) or first
    later = [Naming(column, int(column.role.side)) for column in places if column.role.side != "1"]
    last = [Naming(column, LAST_PLACE) for column in columns.players(Owner.LOSER)]
    return (*(Naming(column, 1) for column in winners), *later, *last) if winners else ()


def only_the_loser(columns: Columns) -> tuple[Naming, ...]:
    losers = columns.players(Owner.LOSER)
    return (Naming(losers[0], LAST_PLACE),) if len(losers) == 1 and not columns.players(Owner.PLACE) else ()


def has_places(columns: Columns) -> bool:
    places = set(sides_of(columns, Owner.PLACE))
    has_second = bool(places - {"1"}) or ("1" in places and bool(columns.players(Owner.LOSER)))
    return has_second and ("1" in places or bool(columns.players(Owner.WINNER)))
