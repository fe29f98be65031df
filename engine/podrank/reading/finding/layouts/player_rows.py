"""A row per player: each game takes several rows."""

from collections.abc import Sequence
from itertools import combinations, groupby

from podrank.model import limits
from podrank.model.answers import (
    FEWEST,
    GAME_COLUMNS,
    LOSER,
    MARKS,
    MOST,
    NAME_COLUMNS,
    PLACES,
    RESULT_COLUMNS,
    TEAM_COLUMN,
    WINNER,
)
from podrank.model.cells import Cell, Row
from podrank.model.text import fold
from podrank.reading.extraction.columns import Column, Columns, best_of
from podrank.reading.extraction.groups import Group, with_equal_keys
from podrank.reading.extraction.mapping import LAST_PLACE, Chair, Layout, Lists, Mapping, Naming, Slot
from podrank.reading.extraction.table import NEARLY_ALL
from podrank.reading.finding.interview.names import ask_names
from podrank.reading.finding.interview.results import (
    Results,
    are_rankings,
    ask_about_numbers,
    ask_marks,
    ask_meaning,
    hold_numbers,
    with_direction,
)
from podrank.reading.finding.interview.steps import Interview, Step
from podrank.reading.finding.layouts.looks import echoes, may_be_names, may_be_results, people_in
from podrank.reading.finding.layouts.slots import NoMapping, as_answered
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import RESULT_KINDS, Kind, Owner, Role

_PLAYERS = Step(
    "players",
    NAME_COLUMNS,
    "Which column has the player's name? If a row is a whole team, tick the column of each team-mate.",
    "The names are in {}",
)
_TEAM = Step(
    "team", TEAM_COLUMN, "Does a column show who was on the same team?", "Teams are in {}", "No, there are no teams"
)
_GAME = Step(
    "game",
    GAME_COLUMNS,
    "How can you tell which rows are one game? Tick all that it takes, such as a game number, or a date and a table. "
    "If no column shows it, as when an empty row ends each game, tick none.",
    "Rows with the same {} are one game",
    "No column marks the games",
)
_RESULT = Step(
    "result",
    RESULT_COLUMNS,
    "Which column says how the player did, such as a score, a place or won? If the winner is always in the first row "
    "of a game, tick none.",
    "The result is in {}",
    "The winner is in the first row of a game",
)
_SAY_WHICH_GAME = (Kind.GAME_ID, Kind.DATE, Kind.TIMESTAMP, Kind.SEASON, Kind.WEEK, Kind.ROUND, Kind.TABLE, Kind.TITLE)
_MOST_KEYS, _MOST_KEYS_TRIED = 3, 7
_WON_DREW_LOST = 3  # marks, in any language


def by_headers(columns: Columns) -> Mapping | None:
    player = columns.one(Kind.PLAYER)
    # A column headed Winner either names the winner or, like Won, says whether this row's player won.
    wins = [
        column for column in columns.players(Owner.WINNER) if column.cells.are_results and not _shares(column, player)
    ]
    result = best_of([*columns.having(Kind.RESULT), *wins])
    namings = tuple(Naming(column, 1) for column in columns.players(Owner.WINNER) if column not in wins)
    score, place = columns.one(Kind.SCORE), columns.one(Kind.PLACE)
    if not player or not (score or place or result or namings):
        return None
    has_a_key = any(map(columns.having, (Kind.GAME_ID, Kind.DATE, Kind.TIMESTAMP, Kind.TABLE)))
    if not (has_a_key or columns.settings.games_end_at):
        raise NoMapping("Each row is one player, but no Game ID or Date column says where a game ends.")
    is_list = roles.is_list(player.wording)
    own = Chair(player, columns.one(Kind.DECK), is_list, surname=columns.one(Kind.SURNAME))
    chairs = (own, *map(Chair, columns.having(Kind.MATE)))
    lists = Lists.TEAM if is_list or len(chairs) > 1 else Lists.TIED
    slot = Slot(chairs, lists=lists, score=score, place=place, result=result, turn=columns.one(Kind.TURN))
    return Mapping(columns, Layout.PLAYER_ROWS, (slot,), namings, team=columns.one(Kind.TEAM))


def _shares(column: Column, players: Column | None) -> bool:
    return bool(players and players.cells.are_numbers and len(column.cells.pool & players.cells.pool) > 1)


def by_answers(interview: Interview) -> Mapping:
    columns, usable, rows = interview.columns, interview.usable, interview.columns.table.sample.rows
    names = interview.pick(_PLAYERS, lambda: list(filter(may_be_names, usable)), lambda: _likely_names(columns))
    interview.note_columns_seen()
    ask_names(interview, (cell.text for column in names for cell in column.cells))
    others = [column for column in usable if column not in names]
    repeating = [c for c in others if len(c.cells.counts) < len(c.cells) and may_be_names(c)]
    likely_team = [column for column in repeating if column.role.kind is Kind.TEAM][:1]
    teams = interview.pick(_TEAM, lambda: repeating, lambda: likely_team, just_one=True)
    keys = interview.pick(_GAME, lambda: others, lambda: likely_keys(rows, others, names[0]))
    games = with_equal_keys(rows, keys)
    spare = [column for column in others if column not in keys and may_be_results(column)]
    ticked = interview.pick(_RESULT, lambda: spare, lambda: _likely_results(spare, names, teams, games))
    results = _ask_results(interview, ticked, games) if ticked else []
    ask_marks(interview, results)

    surname = next((column for column in names[1:] if column.role.kind is Kind.SURNAME), None)
    mates = [column for column in names[1:] if column != surname]
    deck = next((column for column in columns.having(Kind.DECK) if column not in names), None)
    chairs = (Chair(names[0], deck, surname=surname), *map(Chair, mates))
    slot = Slot(chairs, lists=Lists.TEAM if mates else Lists.TIED, turn=columns.one(Kind.TURN))
    namings = []
    for each in results:
        if each.meaning in (WINNER, LOSER):
            namings += [Naming(column, 1 if each.meaning == WINNER else LAST_PLACE) for column in each.columns]
        else:
            first, *more = each.columns
            slot = each.put_in(slot, first)
            slot = slot._replace(more_scores=tuple(more)) if slot.score == first else slot
    given = {column: Role(Kind.GAME_ID) for column in keys if column.role.kind not in _SAY_WHICH_GAME}
    given |= {column: each.role for each in results for column in each.columns} | dict.fromkeys(teams, Role(Kind.TEAM))
    columns = with_direction(as_answered(columns, given | dict.fromkeys(names, Role(Kind.PLAYER))), results)
    return Mapping(
        columns,
        Layout.PLAYER_ROWS,
        (slot,),
        tuple(namings),
        team=next(iter(teams), None),
        by_row_order=not results,
        game_keys=tuple(columns.all[key.index] for key in keys),
    )


def _ask_results(interview: Interview, ticked: list[Column], games: Sequence[Group]) -> list[Results]:
    """Several columns of points add up. Beside a winner, a mark or a place, they only put the others in order."""

    def cells(columns: Sequence[Column]) -> list[list[Cell]]:
        return [[row.at(columns[0].index) for row in rows] for rows in games]

    numbers = [column for column in ticked if hold_numbers(column.cells)]
    words = [column for column in ticked if column not in numbers]
    if words and numbers:
        return [
            ask_meaning(interview, words, (WINNER, LOSER, MARKS), cells),
            ask_about_numbers(interview, numbers, cells),
        ]
    places = [column for column in numbers if column.role.kind is Kind.PLACE or are_rankings(cells([column]))][:1]
    if places and len(numbers) > 1:
        return [Results(places, PLACES), ask_about_numbers(interview, [c for c in numbers if c not in places], cells)]
    return [ask_meaning(interview, ticked, (WINNER, LOSER, MOST, FEWEST, PLACES, MARKS), cells)]


def _likely_names(columns: Columns) -> list[Column]:
    """The column that is headed so, or else the first with which some other columns tell the games apart."""
    if headed := columns.players(Owner.NONE)[:1]:
        return [*headed, *columns.having(Kind.SURNAME)[:1]]
    rows, filled = columns.table.sample.rows, [column for column in columns if column.cells]
    people = sorted(people_in(filled), key=lambda column: "name" not in column.words)[:_MOST_KEYS]
    fitting = (column for column in people if likely_keys(rows, [c for c in filled if c != column], column))
    return [next(fitting, people[0])] if people else []


def likely_keys(rows: Sequence[Row], others: Sequence[Column], player: Column) -> list[Column]:
    """The fewest columns that leave nobody in a game twice, with any that are headed as rounds, tables and the like."""

    def fit(keys: Sequence[Column]) -> bool:
        games = with_equal_keys(rows, keys)
        tables = ([fold(row.at(player.index).text) for row in game] for game in games)
        good = sum(1 < len(table) == len(set(table)) <= 2 * limits.SIDES for table in tables)
        return good >= NEARLY_ALL * len(games)

    def runs(column: Column) -> int:
        return len(list(groupby(column.cells)))

    possible = (c for c in others if c.role.kind in (*_SAY_WHICH_GAME, Kind.TIME, Kind.FACT, Kind.UNKNOWN))
    tried = [column for column in possible if 0 < runs(column) <= len(rows) / 2]
    tried = [column for column in tried if runs(column) > 1 or column.role.kind in _SAY_WHICH_GAME]
    tried = sorted(tried, key=lambda c: (c.role.kind is not Kind.GAME_ID, -runs(c)))[:_MOST_KEYS_TRIED]
    sets = (keys for size in range(1, _MOST_KEYS + 1) for keys in combinations(tried, size))
    found = next((list(keys) for keys in sets if fit(keys)), [])
    for column in tried:
        if found and column not in found and column.role.kind in _SAY_WHICH_GAME and fit([*found, column]):
            found.append(column)
    return found or [column for column in tried if column.role.kind in _SAY_WHICH_GAME]


def _likely_results(
    spare: Sequence[Column], names: Sequence[Column], teams: Sequence[Column], games: Sequence[Group]
) -> list[Column]:
    def by_game(column: Column) -> list[list[Cell]]:
        return [[row.at(column.index) for row in rows] for rows in games]

    possible = [c for c in spare if c.cells and c.role.kind in (Kind.UNKNOWN, Kind.PLAYER, *RESULT_KINDS)]
    differing = [c for c in possible if sum(len(set(game)) > 1 for game in by_game(c)) >= len(games) / 2]
    varying = [column for column in differing if column.cells.are_results]
    in_order = (
        *(column for column in varying if column.role.kind in (Kind.PLACE, Kind.RESULT)),
        *(column for column in possible if not column.cells.are_results and echoes(column, names, games)),
        *(column for column in varying if column.role.kind is Kind.SCORE),
        *(column for column in varying if are_rankings(by_game(column))),
        *reversed(varying),  # a total comes after its parts
        *(column for column in differing if column not in teams and len(column.cells.counts) <= _WON_DREW_LOST),
    )
    return list(in_order[:1])
