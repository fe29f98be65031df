"""Headers that mean one thing or another, depending on their cells and their company."""

from collections.abc import Callable
from itertools import groupby

from podrank.model import values
from podrank.model.settings import DECKS, Settings
from podrank.model.text import fold
from podrank.reading.dates import is_date
from podrank.reading.headers import roles, vocabulary
from podrank.reading.headers.kinds import RESULT_KINDS, UNKNOWN, Kind, Owner, Role
from podrank.reading.mapping.columns import Column, Mapping, Roles, by_headers
from podrank.reading.mapping.grid import may_be_result, players_in_headers
from podrank.reading.mapping.headerless import names_after_a_date
from podrank.reading.mapping.table import NEARLY_ALL, Table, parts_of

_FACT, _WINNER = Role(Kind.FACT), Role(Kind.PLAYER, Owner.WINNER)


def mapping_of(table: Table, settings: Settings) -> Mapping:
    mapping = by_headers(table, settings)
    for step in _STEPS:
        mapping = mapping.with_roles(step(mapping))
    return mapping


def _by_cells(mapping: Mapping) -> Roles:
    return {column: role for column in mapping if not column.told and column.cells and (role := _judged(column))}


def _judged(column: Column) -> Role | None:
    role, cells, words = column.role, column.cells, column.words
    if role.kind is Kind.PLACE and not cells.mostly(may_be_result):
        if role.owner is Owner.SEAT:
            return Role(Kind.PLAYER, Owner.PLACE, role.side)  # names under `Place 2`
        if "order" in words:
            return Role(Kind.PLAYER, Owner.IN_ORDER)
        return _FACT if words == ("place",) else UNKNOWN if cells.are_names else None  # a venue under `Place`
    if words == ("game",) and cells.mostly(lambda cell: not cell.text[-1].isdigit()):
        return Role(Kind.TITLE)
    if words == ("day",) and role.kind is Kind.DATE and not cells.mostly(is_date):
        return _FACT
    if role == Role(Kind.PLAYER) and roles.is_list(column.header) and cells.are_numbers:
        return _FACT  # how many played
    if role.kind is Kind.SCORELINE and not cells.are_scorelines:
        return UNKNOWN
    return None


def _by_company(mapping: Mapping) -> Roles:
    changes = {}
    headed = {column.words: column for column in mapping if not column.told}
    seats = mapping.players(Owner.SEAT, Owner.NONE)
    is_quiz = mapping.having(Kind.QUIZ) or mapping.having(Kind.CORRECT)
    for words, column in headed.items():
        if (words == ("#1", "player") and ("#2", "player") not in headed) or (
            words == ("#1",) and seats and mapping.players(Owner.WINNER) and len(mapping.players(Owner.PLACE)) == 1
        ):
            changes[column] = Role(Kind.FIRST)
        elif words[:1] == ("seat",) and column.cells.are_numbers and [c.role for c in seats].count(column.role) > 1:
            changes[column] = column.role._replace(kind=Kind.TURN)
        elif words in vocabulary.OUT_OF_HEADERS and is_quiz:
            if any(other != column for other in mapping.having(Kind.SCORE) + mapping.having(Kind.CORRECT)):
                changes[column] = Role(Kind.QUESTIONS)
        elif words == ("won", "by") and len(mapping.players(Owner.WINNER, Owner.PLACE)) > 1:
            changes[column] = _FACT  # how the game was won
        elif column.role.kind is Kind.DATE and mapping.having(Kind.TIMESTAMP) and "?" in column.header:
            changes[column] = column.role if vocabulary.DATE_WORDS.issuperset(words) else UNKNOWN  # a quiz's question
    return changes


def _other_tables(mapping: Mapping) -> Roles:
    """An empty column may part the log from a leaderboard."""
    parts = groupby(mapping, key=lambda column: bool(column.header or column.cells))
    first, *others = [list(block) for is_filled, block in parts if is_filled] or [[]]
    players = sum(column.role.kind is Kind.PLAYER for column in first)
    results = sum(column.cells.are_results and not column.cells.are_dates for column in first)
    if (not players and results < 2) or players + results < 2:
        return {}
    boards = (block for block in others if any(column.role == Role(Kind.PLAYER) for column in block))
    return {column: Role(Kind.IGNORE) for block in boards if not any(c.told for c in block) for column in block}


def _seats(mapping: Mapping) -> Roles:
    """`Player, Opponent` and `Player, Player` are seats. `Winner, Opponent` are a winner and a loser."""
    bare, opponents = mapping.players(Owner.NONE), mapping.players(Owner.OPPONENT)
    has_first = bool(bare or mapping.settings.keeper or mapping.players(Owner.SEAT))
    changes = {}
    for column in mapping:
        role = column.role
        if role.owner is Owner.OPPONENT:
            seat = Role(role.kind, Owner.SEAT, str(max(role.member, 1) + 1))
            changes[column] = seat if has_first else role._replace(owner=Owner.LOSER)
        elif role[:2] == (Kind.PLACE, Owner.SEAT) and not mapping.players(Owner.SEAT) and not column.cells:
            changes[column] = Role(Kind.PLAYER, Owner.PLACE, role.side)
    repeated = len(bare) > 1 and len({fold(column.wording) for column in bare}) == 1
    if repeated or (opponents and len(bare) == 1):
        changes |= {column: Role(Kind.PLAYER, Owner.SEAT, str(seat)) for seat, column in enumerate(bare, 1)}
    elif not mapping.players() and (team := mapping.one(Kind.TEAM)):
        changes[team] = Role(Kind.PLAYER)
    for kind in (*RESULT_KINDS, Kind.DECK) if (opponents and len(bare) == 1) or mapping.settings.keeper else ():
        own = mapping.having(kind)  # in `Player, Opponent, Result` the result is the player's
        if len(own) == 1 and not own[0].cells.are_scorelines:
            changes[own[0]] = Role(kind, Owner.SEAT, "1")
    return changes


def _named_sides(mapping: Mapping) -> Roles:
    """red_1 holds a player if red has a score, or some column says who won."""
    if mapping.players(Owner.NONE, Owner.SEAT, Owner.PLACE, Owner.LOSER):
        return {}
    sides = {column.role.side for kind in RESULT_KINDS for column in mapping.having(kind, Owner.NAMED)}
    named = [column for column in mapping.having(Kind.UNKNOWN, Owner.NAMED) if not column.cells.are_numbers]
    if mapping.players(Owner.WINNER) or any(mapping.having(kind) for kind in (*RESULT_KINDS, Kind.SCORELINE)):
        # Under any other bare name, such as Ann, are that player's own results.
        is_plain = (c for c in named if c.role.side in vocabulary.SIDE_NAMES or c.role.member)
        sides.update(c.role.side for c in is_plain if c.role.member or not c.cells.are_results)
    players = [column for column in named if column.role.side in sides]
    if len({column.role.side for column in players}) < 2:
        return {}
    return {column: column.role._replace(kind=Kind.PLAYER) for column in players}


def _by_neighbours(mapping: Mapping) -> Roles:
    """In `Player 1, Deck, Player 2, Deck`, each Deck belongs to the player beside it."""
    players = [column for column in mapping.players() if column.role.owner is not Owner.NONE]
    changes: Roles = {}
    for kind in (*RESULT_KINDS, Kind.DECK, Kind.TURN):
        bare = [column for column in mapping.having(kind) if not column.cells.are_scorelines or kind is Kind.DECK]
        if len(bare) < 2 or len(players) < 2:
            continue
        # With one each they go in order, which also covers `Player 1, Score, Score, Player 2`.
        owners = players if len(bare) == len(players) else _nearest_players(bare, players)
        if len(set(owners)) == len(bare):
            changes |= {c: owner.role._replace(kind=kind) for c, owner in zip(bare, owners, strict=True) if owner}
    return changes


def _nearest_players(bare: list[Column], players: list[Column]) -> list[Column | None]:
    """The player after each column if the first comes before any player, and otherwise the player before it."""
    leading = bare[0].index < players[0].index
    ordered = players if leading else players[::-1]
    return [next((p for p in ordered if (p.index > column.index) == leading), None) for column in bare]


def _one_result_for_all(mapping: Mapping) -> Roles:
    """Beside several sides, a lone Score or Result holds a scoreline, or says which side won."""
    seats = mapping.players(Owner.SEAT, Owner.NAMED) or [c for c in mapping.players() if roles.is_list(c.wording)]
    initials = {column.role.side[:1] for column in seats if column.role.owner is Owner.NAMED}
    sides = {part for column in seats for part in (*column.cells.pool, fold(column.header))} | initials
    changes = {}
    for column in mapping.having(Kind.SCORE) + mapping.having(Kind.RESULT) if seats else ():
        naming = column.cells.share(lambda cell: parts_of(cell) <= sides or values.result(cell) == values.DREW)
        if column.cells.are_scorelines:
            changes[column] = Role(Kind.SCORELINE)
        elif naming >= NEARLY_ALL and not column.cells.are_numbers and not mapping.players(Owner.WINNER):
            changes[column] = _WINNER
    return changes


def _decks_as_players(mapping: Mapping) -> Roles:
    if mapping.settings.names_hold != DECKS or set(mapping.players()) - set(mapping.players(Owner.WINNER)):
        return {}
    return {column: column.role._replace(kind=Kind.PLAYER) for column in mapping.having(Kind.DECK, *Owner)}


_STEPS: tuple[Callable[[Mapping], Roles], ...] = (
    _by_cells,
    _by_company,
    _other_tables,
    _decks_as_players,
    _seats,
    _named_sides,
    _by_neighbours,
    _one_result_for_all,
    names_after_a_date,
    players_in_headers,
)
