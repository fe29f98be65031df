"""Vetoes about who played."""

from collections.abc import Iterator, Sequence
from itertools import combinations, count

from podrank.model import values
from podrank.model.cells import Cell
from podrank.model.text import listed, ordinal, quote
from podrank.reading.extraction.columns import Column, pools
from podrank.reading.extraction.extract import Play
from podrank.reading.extraction.mapping import Layout, Lists
from podrank.reading.extraction.table import A_HABIT, parts_of
from podrank.reading.finding.doubts.trial import IGNORE, Answer, Doubt, Trial, ignoring, named
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import RESULT_KINDS, Kind, Owner
from podrank.reading.names import is_private

_GAMES_THAT_MIX_PLAYERS = 20  # by then, a player's column shares a name with another
_GAMES_THAT_SHOW_EVERY_SEAT = 12


def _chairs(trial: Trial) -> list[Column]:
    return [chair.column for slot in trial.shape.slots for chair in slot.chairs]


def results_under_a_players_header(trial: Trial) -> Doubt | None:
    """Player 1 may be someone's name, with their scores below it. So may Primo."""
    is_ranked = trial.shape.by_column_order or trial.shape.layout is Layout.PLAYER_COLUMNS
    headed = [column for column in _chairs(trial) if column.header and not column.told]
    odd = [c for c in headed if c.cells.are_results and not trial.cast.names.is_listed(c.cells[0].text)]
    if not odd or not (is_ranked or any(column.cells.mostly(_is_a_figure) for column in odd)):
        return None
    ids = Answer(f"The players go by number in {named(odd)}", {column: column.header for column in odd})
    text = f"The column {quote(odd[0].label)} holds results, not names. What are they?"
    return Doubt(text, otherwise=ids, is_open=True)


def _is_a_figure(cell: Cell) -> bool:
    """Rather than someone's number or initial, or Draw in the winner's place."""
    return not cell.text.isdecimal() and len(cell.text) > 1 and not values.is_draw(cell)


def bare_column_holds_no_players(trial: Trial) -> Doubt | None:
    """With no header, only its company shows that a column holds players: its names turn up in the others."""
    chairs = [column for column in _chairs(trial) if column.cells]
    odd = [
        column
        for position, column in enumerate(chairs)
        if not column.header and not column.told and not _mixes(trial, column, position, chairs)
    ]
    if not odd:
        return None
    names = [
        column for column in odd if column.cells.are_names and not column.cells.share(lambda c: is_private(c.text))
    ]
    as_players = {column: ordinal(chairs.index(column) + 1) if column in names else IGNORE for column in odd}
    answers = [ignoring(odd), *([Answer(f"There are players in {named(names)}", as_players)] if names else [])]
    # Strangers in two columns may be players in one and something else in the other.
    answers += [
        Answer(f"Only {named([c])} holds players", {**dict.fromkeys(odd, IGNORE), c: ordinal(chairs.index(c) + 1)})
        for c in names
        if len(names) > 1
    ]
    text = f"The log has no header, and there may be notes or something else in {named(odd)}, not players. Which is it?"
    return Doubt(text, answers, is_open=True)


def _mixes(trial: Trial, column: Column, position: int, chairs: Sequence[Column]) -> bool:
    cells, names = column.cells, trial.cast.names
    if not cells.are_names and not cells.mostly(lambda cell: len(cell.text) == 1 and cell.text.isalpha()):
        return False
    if len(cells) >= 2 * A_HABIT and column not in next(iter(pools(chairs)), []):
        return False  # decks mix too, but only with each other
    others = {name for other in chairs if other != column for name in other.cells.pool}
    known = cells.share(
        lambda cell: not others.isdisjoint(parts_of(cell)) or names.is_listed(cell.text) or names.is_guest(cell.text)
    )
    if position >= 2:
        is_never_empty = len(cells) == len(chairs[0].cells) and not cells.share(lambda cell: is_private(cell.text))
        return known >= 1 / 2 or (known > 0 and is_never_empty)
    # The first two must be somebody, so it takes more games, or others who do mix, to doubt them.
    rest_mix = any(
        not a.cells.pool.isdisjoint(b.cells.pool) for a, b in combinations([c for c in chairs if c != column], 2)
    )
    return known > 0 or len(cells) < (A_HABIT if rest_mix else 2 * A_HABIT)


def a_player_is_left_over(trial: Trial) -> Doubt | None:
    if trial.shape.layout in (Layout.QUIZ, Layout.PLAYER_COLUMNS):
        return None
    spare = (column for column in trial.left_over if column.role.kind in (Kind.UNKNOWN, Kind.PLAYER, *RESULT_KINDS))
    strays = [column for column in spare if _holds_other_players(trial, column) or _adjoins_the_players(trial, column)]
    if not strays:
        return None
    text = f"The column {quote(strays[0].label)} may hold more players. Does it?"
    known = [column for column in strays if not column.cells.pool.isdisjoint(trial.players)]
    rest = dict.fromkeys(strays, IGNORE)
    answers = [
        answer._replace(columns=rest | dict(answer.columns))
        for joining in {tuple(known or strays): None, tuple(strays): None}
        for answer in _seats_for(trial, joining)
    ]
    if known or any(column.told for column in _chairs(trial)):
        return Doubt(text, answers, ignoring(strays), is_open=True)
    return Doubt(text, [ignoring(strays), *answers], is_open=True)


def _holds_other_players(trial: Trial, column: Column) -> bool:
    def is_another(cell: Cell, play: Play) -> bool:
        keys = trial.cast.names.keys_in(cell, as_list=True)
        return not keys.isdisjoint(trial.players) and keys.isdisjoint(trial.seated(play))

    by_number = any(chair.cells.are_numbers for chair in _chairs(trial))
    return (by_number or not column.cells.are_results) and trial.share(column, is_another) > 1 / 2


def _adjoins_the_players(trial: Trial, column: Column) -> bool:
    chairs, slots = _chairs(trial), trial.shape.slots
    if column.role.kind is not Kind.UNKNOWN or len(chairs) < 2 or not column.cells.are_names:
        return False
    if trial.share_naming_a_side(column) > 1 / 2:
        return False  # it repeats one of the players, which is another veto's business
    block = {column.index for slot in slots for column in slot.columns}
    is_beside = not block.isdisjoint((column.index - 1, column.index + 1))
    is_of_a_side = column.role.side.partition(" ")[0] in {slot.side for slot in slots if slot.side}
    never_mixes = len(column.cells) >= _GAMES_THAT_MIX_PLAYERS and column.cells.pool.isdisjoint(trial.players)
    return (is_beside or is_of_a_side) and not never_mixes


def _seats_for(trial: Trial, strays: Sequence[Column]) -> Iterator[Answer]:
    """The ways in which these columns could join the game."""
    shape, label = trial.shape, named(strays)
    slots, chairs = shape.slots, _chairs(trial)

    def nearest(column: Column) -> Column:
        same_side = [chair for chair in chairs if column.role.side.startswith(f"{chair.role.side} ")]
        before = [chair for chair in chairs if chair.index < column.index]
        return (same_side or before or chairs[:1])[-1]

    def beside(column: Column) -> str:
        role = nearest(column).role
        member = max(max(c.role.member, 1) for c in chairs if c.role[:3] == role[:3])
        member += 1 + sum(nearest(other).role[:3] == role[:3] for other in strays if other.index < column.index)
        return str(role._replace(member=member)).title()

    if shape.layout is Layout.PLAYER_ROWS or slots[0].lists in (Lists.EVERYONE, Lists.IN_ORDER):
        return
    taken = {int(c.role.side) for c in chairs if c.role.side.isdecimal()} | {slot.rank for slot in slots}
    free = dict(zip(strays, (number for number in count(1) if number not in taken), strict=False))
    if any(chair.role.owner is Owner.PLACE for chair in chairs):
        yield Answer(f"{label} came {listed(map(ordinal, free.values()))}", {c: ordinal(n) for c, n in free.items()})
        return
    if chairs[-1].role.owner is Owner.SEAT and len(chairs) == len(slots):
        yield Answer(f"More players are in {label}", {column: f"Player {n}" for column, n in free.items()})
    yield Answer(f"{label} played beside {quote(nearest(strays[0]).label)}", {c: beside(c) for c in strays})


def winners_are_teams(trial: Trial) -> Doubt | None:
    """Team 2 is not Player 2. Nor is a 2 that never becomes a 3 or a 4 among four players."""
    slots = trial.shape.slots
    solo = [slot for slot in slots if len(slot.chairs) == 1 and not roles.is_team(slot.first.wording)]
    for column, _ in trial.shape.namings if len(solo) > 2 and not solo[0].first.told else ():
        says_team = _names_teams(column)
        only_two = {cell.text.upper() for cell in column.cells} in ({"1", "2"}, {"A", "B"})
        if says_team or (only_two and len(column.cells) >= _GAMES_THAT_SHOW_EVERY_SEAT):
            seats = Answer("It names a seat", {solo[0].first: solo[0].first.header})
            text = f"{quote(column.label)} seems to name a team, but no header says who is in which. Who is?"
            return Doubt(text, otherwise=None if says_team else seats, is_open=True)
    return None


def _names_teams(column: Column) -> bool:
    by_header = "team" in column.words
    return column.cells.mostly(lambda c: roles.words_of(c.text)[:1] == ("team",) or (by_header and len(c.text) == 1))
