"""Headers that mean one thing or another, depending on their cells and their company."""

from collections import Counter
from collections.abc import Callable
from itertools import islice

from podrank.model import values
from podrank.model.cells import Cell
from podrank.model.settings import NAMES, Settings
from podrank.model.text import fold
from podrank.reading.dates import is_date
from podrank.reading.extraction.columns import MOST_COMPARED, Column, Columns, Roles, headed
from podrank.reading.extraction.table import NEARLY_ALL, Table, parts_of
from podrank.reading.finding.layouts.finishing_order import names_after_a_date
from podrank.reading.finding.layouts.looks import may_be_result
from podrank.reading.finding.layouts.player_columns import players_in_headers
from podrank.reading.headers import roles, vocabulary
from podrank.reading.headers.kinds import LEAGUE_KINDS, PRIVATE_KINDS, RESULT_KINDS, UNKNOWN, Kind, Owner, Role

_HOME_DRAW_AWAY = {"1", "x", "2"}
_FACT, _WINNER = Role(Kind.FACT), Role(Kind.PLAYER, Owner.WINNER)


def columns_of(table: Table, settings: Settings) -> Columns:
    columns = headed(table, settings)
    for step in _STEPS:
        columns = columns.with_roles(step(columns))
    return columns


def _league_points(columns: Columns) -> Roles:
    """Only a league has them. Players settles whether Ann Bonus is a person."""
    if not columns.settings.place_points:
        return {}
    free = (column for column in columns if not column.told and fold(column.header) not in columns.table.listed)
    return {column: role for column in free if (role := roles.league_role_of(column.header))}


def _by_cells(columns: Columns) -> Roles:
    return {column: role for column in columns if not column.told and column.cells and (role := _judged(column))}


def _judged(column: Column) -> Role | None:
    """The role that its cells give it, where they gainsay its header."""
    role, cells, words = column.role, column.cells, column.words
    if role.kind is Kind.PLACE and not cells.mostly(may_be_result):
        if role.owner is Owner.SEAT:
            return Role(Kind.PLAYER, Owner.PLACE, role.side)  # names under `Place 2`
        if "order" in words:
            return Role(Kind.PLAYER, Owner.IN_ORDER)
        if words == ("place",):
            return _FACT  # a venue
        return UNKNOWN if cells.are_names else None
    if words in (("game",), ("match",)) and cells.mostly(_is_a_pairing_or_its_score):
        return UNKNOWN
    if words[:1] == ("time",) and len(words) > 1 and cells.are_names:  # a team, in Brazil
        team = roles.role_of(" ".join(["team", *words[1:]]))
        return team if team.owner is Owner.SEAT or team.side in vocabulary.SIDE_NAMES else None
    if role.kind is Kind.MATE:
        return UNKNOWN  # each team-mate may have a row of their own too
    if words in vocabulary.NUMBERED_TABLES and cells.are_numbers:
        return Role(Kind.TABLE)
    if words == ("game",) and cells.mostly(lambda cell: not cell.text[-1].isdigit()):
        return Role(Kind.TITLE)
    if words == ("day",) and role.kind is Kind.DATE and not cells.mostly(is_date):
        return _FACT
    if role == Role(Kind.PLAYER) and roles.is_list(column.header) and cells.are_numbers:
        return _FACT  # how many played
    if role.kind is Kind.SCORELINE and not cells.mostly(values.any_scoreline):
        return UNKNOWN
    return None


def _any_dates(columns: Columns) -> Roles:
    """Any column of dates is the date if no other is, whatever its header. A birthday is not."""
    if not columns.table.header.number or any(
        c.cells for kind in (Kind.DATE, Kind.TIMESTAMP) for c in columns.having(kind)
    ):
        return {}
    dated = (
        column for column in columns if not column.told and column.cells.are_dates and not column.cells.are_scorelines
    )
    of_games = (c for c in dated if c.role.kind not in PRIVATE_KINDS and vocabulary.ABOUT_A_PERSON.isdisjoint(c.words))
    return dict.fromkeys(islice(of_games, 1), Role(Kind.DATE))


def _is_a_pairing_or_its_score(cell: Cell) -> bool:
    """As an ID, 1-2 is a round and a table, so it takes a 0 to make it a score."""
    return " vs " in fold(cell.text).replace(".", "") or any(0 in points for points in values.scoreline(cell))


def _first_and_last_names(columns: Columns) -> Roles:
    """They are no winner and loser. Together they name the row's player, unless another column does."""
    first, last = (
        next((column for column in columns if " ".join(column.words) in headers and not column.told), None)
        for headers in (vocabulary.FIRST_NAMES, vocabulary.LAST_NAMES)
    )
    if not first or not last:
        return {}
    if set(columns.players()) - {first, last, *columns.players(Owner.WINNER)}:
        return {first: UNKNOWN, last: UNKNOWN}
    return {first: Role(Kind.PLAYER), last: Role(Kind.SURNAME)}


def _players_by_number(columns: Columns) -> Roles:
    """Where nobody is named, `Winner ID` and `Home ID` hold the players."""
    unknown = columns.having(Kind.UNKNOWN, *Owner)
    if columns.players() or any(column.cells.are_names and column.words[-1:] != ("id",) for column in unknown):
        return {}
    ids = {column: roles.role_of(" ".join(column.words[:-1])) for column in unknown if column.words[-1:] == ("id",)}
    return {
        column: role._replace(kind=Kind.PLAYER)
        for column, role in ids.items()
        if role.kind is Kind.PLAYER or (role.kind is Kind.UNKNOWN and role.side in vocabulary.SIDE_NAMES)
    }


def _went_first(columns: Columns) -> Roles:
    """`First player` with no second, or a lone `First` beside seats and a winner."""
    headed = {column.words: column for column in columns if not column.told}
    firsts = [] if ("#2", "player") in headed else [headed.get(("#1", "player"))]
    has_seats_and_a_winner = columns.players(Owner.SEAT, Owner.NONE) and columns.players(Owner.WINNER)
    if has_seats_and_a_winner and len(columns.players(Owner.PLACE)) == 1:
        firsts.append(headed.get(("#1",)))
    return dict.fromkeys(filter(None, firsts), Role(Kind.FIRST))


def _by_company(columns: Columns) -> Roles:
    times_headed = Counter(column.role for column in columns.players(Owner.SEAT, Owner.NONE))
    is_quiz = columns.having(Kind.QUIZ) or columns.having(Kind.CORRECT)
    marks = columns.having(Kind.SCORE) + columns.having(Kind.CORRECT)
    changes = {}
    for column in (column for column in columns if not column.told):
        words = column.words
        if words[:1] == ("seat",) and column.cells.are_numbers and times_headed[column.role] > 1:
            changes[column] = column.role._replace(kind=Kind.TURN)  # Seat 2 beside Player 2
        elif is_quiz and words in vocabulary.OUT_OF_HEADERS and any(other != column for other in marks):
            changes[column] = Role(Kind.QUESTIONS)
        elif words == ("won", "by") and len(columns.players(Owner.WINNER, Owner.PLACE)) > 1:
            changes[column] = _FACT  # how the game was won
        elif column.role.kind is Kind.DATE and columns.having(Kind.TIMESTAMP) and "?" in column.header:
            changes[column] = column.role if vocabulary.DATE_WORDS.issuperset(words) else UNKNOWN  # a quiz's question
    return changes


def _other_tables(columns: Columns) -> Roles:
    """An empty column may part the log from a leaderboard."""
    first, *others = columns.blocks or [[]]
    players = sum(column.role.kind is Kind.PLAYER for column in first)
    results = sum(column.cells.are_results and not column.cells.are_dates for column in first)
    if (not players and results < 2) or players + results < 2:
        return {}
    boards = (block for block in others if any(column.role == Role(Kind.PLAYER) for column in block))
    return {column: Role(Kind.IGNORE) for block in boards if not any(c.told for c in block) for column in block}


def _seats(columns: Columns) -> Roles:
    """`Player, Opponent` and `Player, Player` are seats. `Winner, Opponent` are a winner and a loser."""
    bare, opponents = columns.players(Owner.NONE), columns.players(Owner.OPPONENT)
    has_first = bool(bare or columns.settings.keeper or columns.players(Owner.SEAT))
    changes = {}
    for column in columns:
        role = column.role
        if role.owner is Owner.OPPONENT:
            seat = Role(role.kind, Owner.SEAT, str(max(role.member, 1) + 1))
            changes[column] = seat if has_first else role._replace(owner=Owner.LOSER)
        elif role[:2] == (Kind.PLACE, Owner.SEAT) and not columns.players(Owner.SEAT) and not column.cells:
            changes[column] = Role(Kind.PLAYER, Owner.PLACE, role.side)
    repeated = len(bare) > 1 and len({fold(column.wording) for column in bare}) == 1
    has_opponents = bool(opponents) and len(bare) == 1
    if repeated or has_opponents:
        changes |= {column: Role(Kind.PLAYER, Owner.SEAT, str(seat)) for seat, column in enumerate(bare, 1)}
    elif not columns.players() and (team := columns.one(Kind.TEAM)):
        changes[team] = Role(Kind.PLAYER)
    for kind in (*RESULT_KINDS, Kind.DECK) if has_opponents or columns.settings.keeper else ():
        own = columns.having(kind)  # in `Player, Opponent, Result` the result is the player's
        if len(own) == 1 and not own[0].cells.are_scorelines:
            changes[own[0]] = Role(kind, Owner.SEAT, "1")
    return changes


def _named_sides(columns: Columns) -> Roles:
    """red_1 holds a player if red has a score, or some column says who won."""
    if columns.players(Owner.NONE, Owner.SEAT, Owner.PLACE, Owner.LOSER):
        return {}
    sides = {column.role.side for kind in RESULT_KINDS for column in columns.having(kind, Owner.NAMED)}
    named = [column for column in columns.having(Kind.UNKNOWN, Owner.NAMED) if not column.cells.are_numbers]
    if columns.players(Owner.WINNER) or any(columns.having(kind) for kind in (*RESULT_KINDS, Kind.SCORELINE)):
        # Under any other bare name, such as Ann, are that player's own results.
        is_plain = (c for c in named if c.role.side in vocabulary.SIDE_NAMES or c.role.member)
        sides.update(c.role.side for c in is_plain if c.role.member or not c.cells.are_results)
    players = [column for column in named if column.role.side in sides]
    if len({column.role.side for column in players}) < 2:
        return {}
    return {column: column.role._replace(kind=Kind.PLAYER) for column in players}


def _by_neighbours(columns: Columns) -> Roles:
    """In `Player 1, Deck, Player 2, Deck`, each Deck belongs to the player beside it."""
    players = [column for column in columns.players() if column.role.owner is not Owner.NONE]
    changes: Roles = {}
    for kind in (*RESULT_KINDS, Kind.DECK, Kind.TURN, *LEAGUE_KINDS):
        bare = [column for column in columns.having(kind) if not column.cells.are_scorelines or kind is Kind.DECK]
        if len(bare) < 2 or not 2 <= len(players) <= MOST_COMPARED:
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


def _one_result_for_all(columns: Columns) -> Roles:
    """Beside several sides, a lone Score or Result holds a scoreline, or says which side won."""
    seats = columns.players(Owner.SEAT, Owner.NAMED) or [c for c in columns.players() if roles.is_list(c.wording)]
    if not seats:
        return {}
    sides = {name for column in seats for name in (*column.cells.pool, fold(column.header))}
    sides |= {word for column in seats for word in column.words[-1:] if word.isalpha()}  # the B of Player B
    sides |= {label for c in seats if c.role.owner is Owner.NAMED for label in (c.role.side, c.role.side[:1])}

    def names_a_side(cell: Cell) -> bool:
        return parts_of(Cell(roles.side_that_won(cell.text))) <= sides or values.result(cell) == values.DREW

    changes = {}
    for column in columns.having(Kind.SCORE) + columns.having(Kind.RESULT):
        cells = column.cells
        says_who_won = cells.pool == _HOME_DRAW_AWAY or (
            cells.share(names_a_side) >= NEARLY_ALL and not cells.are_numbers
        )
        if cells.are_scorelines:
            changes[column] = Role(Kind.SCORELINE)
        elif says_who_won and not columns.players(Owner.WINNER):
            changes[column] = _WINNER
    return changes


def _decks_as_players(columns: Columns) -> Roles:
    if columns.settings.names_hold in ("", NAMES) or set(columns.players()) - set(columns.players(Owner.WINNER)):
        return {}
    return {column: column.role._replace(kind=Kind.PLAYER) for column in columns.having(Kind.DECK, *Owner)}


# Each step sees what the ones before it made of the columns.
_STEPS: tuple[Callable[[Columns], Roles], ...] = (
    _league_points,
    _by_cells,
    _by_company,
    _any_dates,
    _went_first,
    _first_and_last_names,
    _players_by_number,
    _other_tables,
    _decks_as_players,
    _seats,
    _named_sides,
    _by_neighbours,
    _one_result_for_all,
    names_after_a_date,
    players_in_headers,
)
