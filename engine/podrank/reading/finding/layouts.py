"""The layouts, and the roles that each needs. `shape_of` tries them in order."""

from podrank.model.text import fold, quote
from podrank.model.values import listed_results
from podrank.reading.dates import is_date
from podrank.reading.extraction.columns import MOST_COMPARED, Column, Columns, best_of
from podrank.reading.extraction.mapping import LAST_PLACE, Chair, Layout, Lists, Mapping, Naming, NoMapping, Slot
from podrank.reading.extraction.table import A_HABIT, parts_of
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import RESULT_KINDS, Kind, Owner

_ON_ITS_SIDE = (
    "Each game seems to have a column, and Podrank needs a row for each. "
    "To turn the table, copy it to a new tab with Paste special > Transposed."
)


def shape_of(mapping: Columns) -> Mapping:
    """The first of these that the roles fit. A quiz's questions can look like any header, so it comes first."""
    if len(mapping.players()) > MOST_COMPARED:
        raise NoMapping(
            f"More than {MOST_COMPARED} columns of {quote(mapping.table.tab)} seem to hold one game's players."
        )
    for fitting in (_quiz, _player_columns, _seats, _everyone_in_one_cell, _places, _winners_and_losers, _player_rows):
        if shape := fitting(mapping):
            return shape
    table = mapping.table
    if _is_on_its_side(mapping):
        raise NoMapping(_ON_ITS_SIDE)
    if not table.header.number:
        raise NoMapping(f"{quote(table.tab)} has no header to say who played and who won.")
    raise NoMapping(f"The headers of {quote(table.tab)} do not say both who played and who won.")


def _is_on_its_side(mapping: Columns) -> bool:
    """One column of names, and dates or numbered games across the top."""
    table = mapping.table
    top = table.header if table.header.number else next(iter(table.rows), table.header)
    games = sum(is_date(cell) or roles.is_a_numbered_game(cell.text) for cell in top.cells)
    return games >= A_HABIT and sum(column.cells.are_names for column in mapping) == 1 and not mapping.having(Kind.DATE)


def _quiz(mapping: Columns) -> Mapping | None:
    """A form for one quiz has no Quiz column. There, a plain `Win above` shows what it is."""
    player = mapping.one(Kind.PLAYER)
    is_quiz = mapping.having(Kind.QUIZ) or ("" in mapping.settings.marks and not mapping.having(Kind.GAME_ID))
    if not (player and is_quiz and any(map(mapping.having, (Kind.SCORE, Kind.CORRECT, Kind.RESULT)))):
        return None
    chair = Chair(player, surname=mapping.one(Kind.SURNAME))
    return Mapping(Layout.QUIZ, (Slot((chair,), score=mapping.one(Kind.SCORE), result=mapping.one(Kind.RESULT)),))


def _player_columns(mapping: Columns) -> Mapping | None:
    players: dict[object, dict[Kind, Column]] = {}
    guests = set(map(fold, mapping.settings.guests))
    for column in (column for column in mapping if column.role.owner is Owner.HEADER):
        name, kind = fold(column.role.side), column.role.kind
        is_another_guest = name in guests and kind in players.get(name, {})
        own = players.setdefault(column if is_another_guest else name, {})
        own[kind] = best_of([own.get(kind, column), column]) or column
    slots = tuple(map(_slot_of_one_player, players.values()))
    return Mapping(Layout.PLAYER_COLUMNS, slots, _namings(mapping)) if slots else None


def _slot_of_one_player(own: dict[Kind, Column]) -> Slot:
    return Slot(
        name=next(iter(own.values())).role.side,
        lists=Lists.TEAM,
        score=own.get(Kind.SCORE),
        place=own.get(Kind.PLACE),
        result=own.get(Kind.RESULT),
        present=own.get(Kind.PRESENT),
        deck=own.get(Kind.DECK),
    )


def _seats(mapping: Columns) -> Mapping | None:
    """Player 1, Player 2 and so on, or sides with names such as red and blue."""
    slots = _seated_slots(mapping)
    if not slots:
        return None
    is_a_duel = len(slots) == 2
    scorelines = tuple(mapping.having(Kind.SCORELINE)) if is_a_duel else ()
    if namings := _namings(mapping):
        return Mapping(Layout.SEATS_AND_WINNER, slots, namings, scorelines)
    # In a duel, one side's win or loss says it all.
    if scorelines or all(slot.decider for slot in slots) or (is_a_duel and any(slot.result for slot in slots)):
        return Mapping(Layout.SIDES_AND_SCORES, slots, scorelines=scorelines)
    if any(slot.decider for slot in slots):
        bare = next(slot for slot in slots if not slot.decider)
        raise NoMapping(f"The side of {quote(bare.name or bare.first.label)} has no score, but other sides have one.")
    if loser := _only_the_loser(mapping):
        return Mapping(Layout.SEATS_AND_WINNER, slots, loser)
    if _has_places(mapping) or mapping.players(Owner.LOSER):
        raise NoMapping("Some columns are seats and others are places, and none is the winner.")
    if not all(map(_may_be_a_place, slots)):
        raise NoMapping("The headers say who played, but no column says who won.")
    ranked = tuple(slot._replace(rank=rank) for rank, slot in enumerate(slots, 1))
    return Mapping(Layout.FINISHING_ORDER, ranked, by_column_order=True)


def _seated_slots(mapping: Columns) -> tuple[Slot, ...]:
    """None, or two or more. The keeper takes the first seat if no column does."""
    owner, keeper = Owner.SEAT if mapping.players(Owner.SEAT) else Owner.NAMED, mapping.settings.keeper
    sides = _sides(mapping, owner)
    if keeper and owner is Owner.SEAT and "1" not in sides:
        sides.insert(0, "1")
    if len(sides) < 2:
        return ()
    first, *others = (_slot(mapping, side, owner) for side in sides)
    if keeper and all(chair.column.role.member > 1 for chair in first.chairs):
        first = first._replace(name=keeper, lists=Lists.TEAM, deck=_attribute(mapping, Kind.DECK, "1", owner))
    if first.side == "2":
        raise NoMapping(f"The players start at {quote(first.first.label)}, so the first one's column is missing.")
    return first, *others


def _may_be_a_place(slot: Slot) -> bool:
    return len(slot.chairs) == 1 and not slot.name and roles.says_only_player(slot.first.wording)


def _everyone_in_one_cell(mapping: Columns) -> Mapping | None:
    if in_order := best_of(mapping.players(Owner.IN_ORDER)):
        return Mapping(Layout.FINISHING_ORDER, (Slot((Chair(in_order, is_list=True),), lists=Lists.IN_ORDER, rank=1),))
    lists = (column for column in mapping.players(Owner.NONE) if roles.is_list(column.wording))
    players = next((c for c in lists if not c.cells or c.cells.mostly(lambda cell: len(parts_of(cell)) > 1)), None)
    if not players:
        return None
    score, place, result = (
        best_of([c for c in mapping.having(kind) if c.cells.mostly(lambda cell: len(listed_results(cell.text)) > 1)])
        for kind in RESULT_KINDS
    )
    slot = Slot(
        (Chair(players, is_list=True, is_table=True),), lists=Lists.EVERYONE, score=score, place=place, result=result
    )
    namings, scorelines = _namings(mapping), tuple(mapping.having(Kind.SCORELINE))
    if not (namings or scorelines or slot.decider or (namings := _only_the_loser(mapping))):
        return None
    return Mapping(Layout.SEATS_AND_WINNER if namings else Layout.SIDES_AND_SCORES, (slot,), namings, scorelines)


def _has_places(mapping: Columns) -> bool:
    places = set(_sides(mapping, Owner.PLACE))
    has_second = bool(places - {"1"}) or ("1" in places and bool(mapping.players(Owner.LOSER)))
    return has_second and ("1" in places or bool(mapping.players(Owner.WINNER)))


def _places(mapping: Columns) -> Mapping | None:
    if not _has_places(mapping):
        return None
    slots = [_slot(mapping, side, Owner.PLACE)._replace(rank=int(side)) for side in _sides(mapping, Owner.PLACE)]
    namings = [Naming(column, 1) for column in mapping.players(Owner.WINNER)]
    if slots[0].rank > 1:
        slots, namings = [_slot(mapping, "", Owner.WINNER)._replace(rank=1), *slots], []
    if losers := mapping.players(Owner.LOSER):
        if len(losers) > 1:
            raise NoMapping(f"The column {quote(losers[0].label)} does not say which place it is.")
        slots.append(_slot(mapping, "", Owner.LOSER)._replace(rank=LAST_PLACE))
    is_bare = not mapping.table.header.number and not all(slot.first.told for slot in slots[:2])
    return Mapping(Layout.FINISHING_ORDER, tuple(slots), tuple(namings), by_column_order=is_bare)


def _winners_and_losers(mapping: Columns) -> Mapping | None:
    if not (mapping.players(Owner.WINNER) and mapping.players(Owner.LOSER)):
        return None
    winners, losers = (_slot(mapping, "", owner) for owner in (Owner.WINNER, Owner.LOSER))
    first = winners.first
    # Under Winners, or an optional Winner 2, a lone winner beats losers who tie.
    in_pairs = len(winners.chairs) > 1 and (first.role.member or len(winners.chairs) == len(losers.chairs))
    may_share = len(winners.chairs) > 1 or winners.chairs[0].is_list
    lists = Lists.TEAM if in_pairs or "team" in first.words else Lists.LIKE_THE_WINNERS if may_share else Lists.TIED
    if not first.cells.share(lambda cell: "," in cell.text):  # so commas are no part of these people's names
        losers = losers._replace(chairs=tuple(chair._replace(is_list=True) for chair in losers.chairs))
    slots = (
        slot._replace(rank=rank, lists=lists, place=None, result=None) for rank, slot in enumerate((winners, losers), 1)
    )
    return Mapping(Layout.WINNERS_AND_LOSERS, tuple(slots))


def _player_rows(mapping: Columns) -> Mapping | None:
    player = mapping.one(Kind.PLAYER)
    # A column headed Winner either names the winner or, like Won, says whether this row's player won.
    wins = [
        column for column in mapping.players(Owner.WINNER) if column.cells.are_results and not _shares(column, player)
    ]
    result = best_of([*mapping.having(Kind.RESULT), *wins])
    namings = tuple(Naming(column, 1) for column in mapping.players(Owner.WINNER) if column not in wins)
    score, place = mapping.one(Kind.SCORE), mapping.one(Kind.PLACE)
    if not player or not (score or place or result or namings):
        return None
    has_a_key = any(map(mapping.having, (Kind.GAME_ID, Kind.DATE, Kind.TIMESTAMP, Kind.TABLE)))
    if not (has_a_key or mapping.settings.games_end_at):
        raise NoMapping("Each row is one player, but no Game ID or Date column says where a game ends.")
    is_list = roles.is_list(player.wording)
    own = Chair(player, mapping.one(Kind.DECK), is_list, surname=mapping.one(Kind.SURNAME))
    chairs = (own, *map(Chair, mapping.having(Kind.MATE)))
    lists = Lists.TEAM if is_list or len(chairs) > 1 else Lists.TIED
    slot = Slot(chairs, lists=lists, score=score, place=place, result=result, turn=mapping.one(Kind.TURN))
    return Mapping(Layout.PLAYER_ROWS, (slot,), namings, team=mapping.one(Kind.TEAM))


def _shares(column: Column, players: Column | None) -> bool:
    return bool(players and players.cells.are_numbers and len(column.cells.pool & players.cells.pool) > 1)


def _sides(mapping: Columns, owner: Owner) -> list[str]:
    sides = dict.fromkeys(column.role.side for column in mapping.players(owner))
    return sorted(sides, key=lambda side: int(side) if side.isdecimal() else 0)


def _attribute(mapping: Columns, kind: Kind, side: str, owner: Owner, member: int = 0) -> Column | None:
    return best_of([c for c in mapping.having(kind, owner) if (c.role.side, c.role.member) == (side, member)])


def _slot(mapping: Columns, side: str, owner: Owner) -> Slot:
    columns = [column for column in mapping.players(owner) if column.role.side == side]
    # Beside Player 1, Team 1 is a club or a team's name. So is Winning team beside Winner.
    people = [column for column in columns if column.role.member or not roles.is_team(column.wording)]
    columns = people if any(column.role.member < 2 for column in people) else columns
    # One header over several columns is several players. Two headers for one seat are rivals, and one is left over.
    chosen = {c.role.member: best_of([rival for rival in columns if rival.role == c.role]) or c for c in columns}
    columns = [c for c in columns if fold(c.wording) == fold(chosen[c.role.member].wording) or owner is Owner.NAMED]
    chairs = tuple(
        Chair(column, _attribute(mapping, Kind.DECK, side, owner, column.role.member), roles.is_list(column.wording))
        for column in columns
    )
    is_team = len(chairs) > 1 or any(chair.is_list and roles.is_team(chair.column.wording) for chair in chairs)
    score, place, result, turn = (_attribute(mapping, kind, side, owner) for kind in (*RESULT_KINDS, Kind.TURN))
    lists = Lists.TEAM if is_team else Lists.TIED
    return Slot(chairs, lists=lists, side=side, score=score, place=place, result=result, turn=turn)


def _namings(mapping: Columns) -> tuple[Naming, ...]:
    """A lone First beside the seats may be who went first, so it takes a 2nd to make it the winner."""
    places = mapping.players(Owner.PLACE)
    first = [column for column in places if column.role.side == "1" and (column.told or len(places) > 1)]
    winners = mapping.players(Owner.WINNER) or first
    later = [Naming(column, int(column.role.side)) for column in places if column.role.side != "1"]
    last = [Naming(column, LAST_PLACE) for column in mapping.players(Owner.LOSER)]
    return (*(Naming(column, 1) for column in winners), *later, *last) if winners else ()


def _only_the_loser(mapping: Columns) -> tuple[Naming, ...]:
    losers = mapping.players(Owner.LOSER)
    return (Naming(losers[0], LAST_PLACE),) if len(losers) == 1 and not mapping.players(Owner.PLACE) else ()
