"""What a mapping's roles add up to: where each side's names and results are found, in any layout."""

from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import NamedTuple

from podrank.model.text import fold, quote
from podrank.reading.dates import is_date
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import RESULT_KINDS, UNKNOWN, Kind, Owner
from podrank.reading.mapping.columns import MOST_COMPARED, Column, Mapping, best_of
from podrank.reading.mapping.table import A_HABIT, Cells, parts_of


class Layout(StrEnum):
    FINISHING_ORDER = "finishing order"
    SEATS_AND_WINNER = "seats and a winner"
    WINNERS_AND_LOSERS = "winners and losers"
    SIDES_AND_SCORES = "sides and scores"
    PLAYER_ROWS = "a row per player"
    PLAYER_COLUMNS = "a column per player"
    QUIZ = "quiz attempts"
    ENTERED = "entered games"  # a row per player, from the entry page


class Lists(Enum):
    """What several names in a slot are."""

    TIED = 0
    TEAM = 1
    LIKE_THE_WINNERS = 2  # teams in a game with several winners, and otherwise tied
    EVERYONE = 3  # the whole table, with results in a matching list
    IN_ORDER = 4  # the whole table, from first to last


_NO_COLUMN = Column(0, "", UNKNOWN, Cells())  # where a keeper who has no column is said to be


class Chair(NamedTuple):
    """A column of names, and the column of their decks."""

    column: Column
    deck: Column | None = None
    is_list: bool = False
    is_one_name: bool = False  # whatever signs it has
    is_table: bool = False  # it lists everyone, so `and` and a dash part names too


class Slot(NamedTuple):
    """Where one side is found in a row."""

    chairs: tuple[Chair, ...] = ()
    name: str = ""  # a player who is named by a header or in Settings, and so in no cell
    lists: Lists = Lists.TIED
    side: str = ""  # its number, or its name such as red
    rank: int = 0  # the place that its header gives it
    score: Column | None = None
    place: Column | None = None
    result: Column | None = None
    present: Column | None = None
    deck: Column | None = None  # of `name`
    turn: Column | None = None

    @property
    def own(self) -> list[Column]:
        """The columns of its results and the like."""
        return [c for c in (self.place, self.score, self.result, self.present, self.deck, self.turn) if c]

    @property
    def decider(self) -> Column | None:
        return self.place or self.score or self.result

    @property
    def first(self) -> Column:
        return self.chairs[0].column if self.chairs else self.own[0] if self.own else _NO_COLUMN


class Naming(NamedTuple):
    """A column that names one of the sides: the winner, or who took another place."""

    column: Column
    place: int


LAST_PLACE = 1_000
_ON_ITS_SIDE = (
    "Each game seems to have a column, and Podrank needs a row for each. "
    "To turn the table, copy it to a new tab with Paste special > Transposed."
)


@dataclass(frozen=True)
class Shape:
    layout: Layout
    slots: tuple[Slot, ...]
    namings: tuple[Naming, ...] = ()
    scorelines: tuple[Column, ...] = ()
    team: Column | None = None
    by_column_order: bool = False  # nothing but the order of the columns says who won

    @property
    def columns(self) -> set[Column]:
        chairs = (c for slot in self.slots for chair in slot.chairs for c in (chair.column, chair.deck))
        own = (column for slot in self.slots for column in slot.own)
        return {*filter(None, (*chairs, *own, self.team)), *self.scorelines, *(n.column for n in self.namings)}

    @property
    def has_a_row_per_player(self) -> bool:
        return self.layout in (Layout.PLAYER_ROWS, Layout.ENTERED)

    @property
    def by_scores(self) -> bool:
        """No place, win or winner is written down."""
        return not self.namings and not any(slot.place or slot.result or slot.rank for slot in self.slots)


class NoShape(Exception):
    """The headers do not say both who played and who won."""


def shape_of(mapping: Mapping) -> Shape:
    """The first of these that the roles fit. A quiz's questions can look like any header, so it comes first."""
    if len(mapping.players()) > MOST_COMPARED:
        raise NoShape(
            f"More than {MOST_COMPARED} columns of {quote(mapping.table.tab)} seem to hold one game's players."
        )
    for fitting in (_quiz, _player_columns, _seats, _everyone_in_one_cell, _places, _winners_and_losers, _player_rows):
        if shape := fitting(mapping):
            return shape
    table = mapping.table
    if _is_on_its_side(mapping):
        raise NoShape(_ON_ITS_SIDE)
    if not table.header.number:
        raise NoShape(f"{quote(table.tab)} has no header to say who played and who won.")
    raise NoShape(f"The headers of {quote(table.tab)} do not say both who played and who won.")


def _is_on_its_side(mapping: Mapping) -> bool:
    """One column of names, and dates or numbered games across the top."""
    table = mapping.table
    top = table.header if table.header.number else next(iter(table.rows), table.header)
    games = sum(is_date(cell) or roles.is_a_numbered_game(cell.text) for cell in top.cells)
    return games >= A_HABIT and sum(column.cells.are_names for column in mapping) == 1 and not mapping.having(Kind.DATE)


def _quiz(mapping: Mapping) -> Shape | None:
    """A form for one quiz has no Quiz column. There, a plain `Win above` shows what it is."""
    player = mapping.one(Kind.PLAYER)
    is_quiz = mapping.having(Kind.QUIZ) or ("" in mapping.settings.marks and not mapping.having(Kind.GAME_ID))
    if not (player and is_quiz and any(map(mapping.having, (Kind.SCORE, Kind.CORRECT, Kind.RESULT)))):
        return None
    return Shape(Layout.QUIZ, (Slot((Chair(player),), score=mapping.one(Kind.SCORE), result=mapping.one(Kind.RESULT)),))


def _player_columns(mapping: Mapping) -> Shape | None:
    players: dict[object, dict[Kind, Column]] = {}
    guests = set(map(fold, mapping.settings.guests))
    for column in (column for column in mapping if column.role.owner is Owner.HEADER):
        name, kind = fold(column.role.side), column.role.kind
        is_another_guest = name in guests and kind in players.get(name, {})
        own = players.setdefault(column if is_another_guest else name, {})
        own[kind] = best_of([own.get(kind, column), column]) or column
    slots = (
        Slot(
            (),
            next(iter(own.values())).role.side,
            Lists.TEAM,
            "",
            0,
            *map(own.get, (*RESULT_KINDS, Kind.PRESENT, Kind.DECK)),
        )
        for own in players.values()
    )
    return Shape(Layout.PLAYER_COLUMNS, tuple(slots), _namings(mapping)) if players else None


def _seats(mapping: Mapping) -> Shape | None:
    """Player 1, Player 2 and so on, or sides with names such as red and blue."""
    owner, keeper = Owner.SEAT if mapping.players(Owner.SEAT) else Owner.NAMED, mapping.settings.keeper
    sides = _sides(mapping, owner)
    if keeper and owner is Owner.SEAT and "1" not in sides and sides:
        sides.insert(0, "1")
    if len(sides) < 2:
        return None
    slots = [_slot(mapping, side, owner) for side in sides]
    if keeper and all(chair.column.role.member > 1 for chair in slots[0].chairs):
        slots[0] = slots[0]._replace(name=keeper, lists=Lists.TEAM, deck=_attribute(mapping, Kind.DECK, "1", owner))
    if slots[0].side == "2":
        raise NoShape(f"The players start at {quote(slots[0].first.label)}, so the first one's column is missing.")
    namings, scorelines = _namings(mapping), tuple(mapping.having(Kind.SCORELINE)) if len(slots) == 2 else ()
    if namings:
        return Shape(Layout.SEATS_AND_WINNER, tuple(slots), namings, scorelines)
    # One side's win or loss says it all, if there is only one other.
    if scorelines or all(slot.decider for slot in slots) or (any(slot.result for slot in slots) and len(slots) == 2):
        return Shape(Layout.SIDES_AND_SCORES, tuple(slots), (), scorelines)
    if any(slot.decider for slot in slots):
        bare = next(slot for slot in slots if not slot.decider and slot.chairs)
        raise NoShape(f"The column {quote(bare.first.label)} has no score beside it, but other sides have one.")
    if loser := _only_the_loser(mapping):
        return Shape(Layout.SEATS_AND_WINNER, tuple(slots), loser)
    if _has_places(mapping) or mapping.players(Owner.LOSER):
        raise NoShape("Some columns are seats and others are places, and none is the winner.")
    if not all(
        len(slot.chairs) == 1 and roles.says_only_player(slot.first.wording) and not slot.name for slot in slots
    ):
        raise NoShape("The headers say who played, but no column says who won.")
    ranked = tuple(slot._replace(rank=rank) for rank, slot in enumerate(slots, 1))
    return Shape(Layout.FINISHING_ORDER, ranked, by_column_order=True)


def _everyone_in_one_cell(mapping: Mapping) -> Shape | None:
    if in_order := best_of(mapping.players(Owner.IN_ORDER)):
        return Shape(Layout.FINISHING_ORDER, (Slot((Chair(in_order, is_list=True),), lists=Lists.IN_ORDER, rank=1),))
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
    return Shape(Layout.SEATS_AND_WINNER if namings else Layout.SIDES_AND_SCORES, (slot,), namings, scorelines)


def listed_results(text: str) -> list[str]:
    """`2;1`, `10, 7, 3` or `W/L`."""
    separator = next((mark for mark in (";", "|", ", ", "/", ",") if mark in text), " ")
    return [part.strip() for part in text.split(separator)]


def _has_places(mapping: Mapping) -> bool:
    places = set(_sides(mapping, Owner.PLACE))
    has_second = bool(places - {"1"}) or ("1" in places and bool(mapping.players(Owner.LOSER)))
    return has_second and ("1" in places or bool(mapping.players(Owner.WINNER)))


def _places(mapping: Mapping) -> Shape | None:
    if not _has_places(mapping):
        return None
    slots = [_slot(mapping, side, Owner.PLACE)._replace(rank=int(side)) for side in _sides(mapping, Owner.PLACE)]
    namings = [Naming(column, 1) for column in mapping.players(Owner.WINNER)]
    if slots[0].rank > 1:
        slots, namings = [_slot(mapping, "", Owner.WINNER)._replace(rank=1), *slots], []
    if losers := mapping.players(Owner.LOSER):
        if len(losers) > 1:
            raise NoShape(f"The column {quote(losers[0].label)} does not say which place it is.")
        slots.append(_slot(mapping, "", Owner.LOSER)._replace(rank=LAST_PLACE))
    is_bare = not mapping.table.header.number and not all(slot.first.told for slot in slots[:2])
    return Shape(Layout.FINISHING_ORDER, tuple(slots), tuple(namings), by_column_order=is_bare)


def _winners_and_losers(mapping: Mapping) -> Shape | None:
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
    return Shape(Layout.WINNERS_AND_LOSERS, tuple(slots))


def _player_rows(mapping: Mapping) -> Shape | None:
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
        raise NoShape("Each row is one player, but no Game ID or Date column says where a game ends.")
    is_list = roles.is_list(player.wording)
    chair, lists = Chair(player, mapping.one(Kind.DECK), is_list), Lists.TEAM if is_list else Lists.TIED
    slot = Slot((chair,), "", lists, score=score, place=place, result=result, turn=mapping.one(Kind.TURN))
    return Shape(Layout.PLAYER_ROWS, (slot,), namings, team=mapping.one(Kind.TEAM))


def _shares(column: Column, players: Column | None) -> bool:
    return bool(players and players.cells.are_numbers and len(column.cells.pool & players.cells.pool) > 1)


def _sides(mapping: Mapping, owner: Owner) -> list[str]:
    sides = dict.fromkeys(column.role.side for column in mapping.players(owner))
    return sorted(sides, key=lambda side: int(side) if side.isdecimal() else 0)


def _attribute(mapping: Mapping, kind: Kind, side: str, owner: Owner, member: int = 0) -> Column | None:
    return best_of([c for c in mapping.having(kind, owner) if (c.role.side, c.role.member) == (side, member)])


def _slot(mapping: Mapping, side: str, owner: Owner) -> Slot:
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
    return Slot(chairs, "", Lists.TEAM if is_team else Lists.TIED, side, 0, score, place, result, turn=turn)


def _namings(mapping: Mapping) -> tuple[Naming, ...]:
    """A lone First beside the seats may be who went first, so it takes a 2nd to make it the winner."""
    places = mapping.players(Owner.PLACE)
    first = [column for column in places if column.role.side == "1" and (column.told or len(places) > 1)]
    winners = mapping.players(Owner.WINNER) or first
    later = [Naming(column, int(column.role.side)) for column in places if column.role.side != "1"]
    last = [Naming(column, LAST_PLACE) for column in mapping.players(Owner.LOSER)]
    return (*(Naming(column, 1) for column in winners), *later, *last) if winners else ()


def _only_the_loser(mapping: Mapping) -> tuple[Naming, ...]:
    losers = mapping.players(Owner.LOSER)
    return (Naming(losers[0], LAST_PLACE),) if len(losers) == 1 and not mapping.players(Owner.PLACE) else ()
