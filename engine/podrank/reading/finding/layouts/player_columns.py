"""A column per player: a row per game, with the players' names as the headers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from podrank.model import values
from podrank.model.answers import (
    ALONE,
    FEWEST,
    MARKS,
    MEANS_ABSENT,
    MEANS_ZERO,
    MOST,
    NAME_COLUMNS,
    NUMBERS_ARE,
    PLACES,
    RESULT_COLUMNS,
    RUNNING,
    SIDES,
    TOGETHER,
)
from podrank.model.cells import Cell
from podrank.model.settings import ABSENT, SCORES, WINS
from podrank.model.text import fold
from podrank.reading.dates import is_date
from podrank.reading.extraction.columns import MOST_COMPARED, Column, Columns, Roles, best_of
from podrank.reading.extraction.mapping import Layout, Lists, Mapping, Naming, Slot
from podrank.reading.extraction.marks import ZERO, Marks
from podrank.reading.finding.interview.names import ask_names
from podrank.reading.finding.interview.results import (
    are_rankings,
    ask_about_numbers,
    ask_marks,
    ask_meaning,
    hold_numbers,
    with_direction,
)
from podrank.reading.finding.interview.steps import Interview, Step
from podrank.reading.finding.layouts.looks import (
    Notation,
    cells_by_row,
    fits_in,
    has_results,
    is_mostly_filled,
    may_be_results,
    notation_of,
)
from podrank.reading.finding.layouts.slots import (
    NoMapping,
    as_answered,
    namings_of,
)
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import RESULT_KINDS, Kind, Owner, Role

_CELLS_HOLD = {PLACES: Kind.PLACE, SCORES: Kind.SCORE, WINS: Kind.RESULT}
_PLAYERS = Step(
    "players",
    NAME_COLUMNS,
    "Which columns are people? Tick each player's column of results, and untick the rest.",
    "The players are {}",
)
_WINNER = Step(
    "result",
    RESULT_COLUMNS,
    "Does another column name the winner? If not, tick none.",
    "The winner is in {}",
    "No column names the winner",
)
_SIDES = Step("sides", SIDES, "Who plays together?")
_WORD = re.compile(r"[A-Z]+\d*(?![a-z])|[^\W_][^\W_A-Z]*")


# By headers.


def by_headers(columns: Columns) -> Mapping | None:
    players: dict[object, dict[Kind, Column]] = {}
    guests = set(map(fold, columns.settings.guests))
    for column in (column for column in columns if column.role.owner is Owner.HEADER):
        name, kind = fold(column.role.side), column.role.kind
        if kind is Kind.UNKNOWN:
            raise NoMapping("Numbers under people's names can be points, places or running totals.")
        is_another_guest = name in guests and kind in players.get(name, {})
        own = players.setdefault(column if is_another_guest else name, {})
        own[kind] = best_of([own.get(kind, column), column]) or column
    if not players:
        return None
    slots = tuple(map(_slot_of_one_player, players.values()))
    marks = Marks(
        {ZERO: MEANS_ABSENT if columns.settings.zero_means == ABSENT else MEANS_ZERO}
        if columns.settings.zero_means
        else {}
    )
    cells = (cell for slot in slots if slot.decider for cell in slot.decider.cells.counts)
    if not all(fold(cell.text) in ("x", "0", "no", "false") for cell in cells):  # x is not how anyone wins
        marks["x"] = MEANS_ABSENT
    return Mapping(columns, Layout.PLAYER_COLUMNS, slots, namings_of(columns), marks=marks)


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


def _name_of(column: Column) -> str:
    return roles.name_in(column.wording, column.role.kind)


def players_in_headers(columns: Columns) -> Roles:
    if not columns.table.header.number or set(columns.players()) - set(columns.players(Owner.NONE, Owner.WINNER)):
        return {}
    found = [column for column in columns if _may_be_a_players(columns, column)]
    names = {fold(_name_of(column)) for column in found}
    # A form may also ask who is filling it in, but then that is one of these players.
    if not all(column.cells.mostly(lambda cell: fold(cell.text) in names) for column in columns.players(Owner.NONE)):
        return {}
    if _has_columns_of_names(columns, names) and not any(column.told for column in found):
        return {}
    is_new = len(found) > 1 and columns.having(Kind.DATE) and len(columns.table.rows) < 2
    winners = {name for column in columns.players(Owner.WINNER) for name in column.cells.pool}
    decks = columns.having(Kind.DECK, Owner.NAMED)
    if sum(bool(column.cells) for column in found) > 1 or is_new:
        kinds = _kinds(columns, found)
    elif any(fold(_name_of(column)) in winners for column in decks):
        kinds = dict.fromkeys(decks, Kind.DECK)  # a deck says who played, and Winner does the rest
    else:
        return {}
    playing = {fold(_name_of(column)) for column in kinds}
    kinds |= {column: Kind.DECK for column in decks if fold(_name_of(column)) in playing}
    are_bare = any(column.role.kind is Kind.UNKNOWN and not column.told for column in kinds)
    return {column: Role(kind, Owner.HEADER, _player_in(column, kind, are_bare)) for column, kind in kinds.items()}


def _has_columns_of_names(columns: Columns, players: set[str]) -> bool:
    """Two columns that draw on one pool of other names are likelier to be the players than any header is."""
    unknown = (column for column in columns if column.role.kind is Kind.UNKNOWN and column.cells.are_names)
    others = (c for c in unknown if not any(fold(c.header).startswith(name) for name in players if name))
    seen = Counter(name for column in others for name in column.cells.pool - players)
    return any(columns > 1 for columns in seen.values())


def _player_in(column: Column, kind: Kind, others_are_bare: bool) -> str:
    """The Ann of `Ann Place`. But among bare names, a Mark Place whom Settings vouches for keeps his surname."""
    is_all_name = column.role.kind is Kind.UNKNOWN or (others_are_bare and roles.is_own_results(column.told))
    return column.wording if is_all_name else roles.name_in(column.wording, kind)


def _may_be_a_players(columns: Columns, column: Column) -> bool:
    """It holds results, or nothing yet, under a header that may be a name."""
    role = column.role
    is_named = role.kind is Kind.UNKNOWN or (role.kind in RESULT_KINDS and role.owner is Owner.NAMED)
    if not is_named or not column.wording or is_date(Cell(column.wording)):
        return False
    return bool(column.told) or not column.cells or has_results(column)


def _kinds(columns: Columns, found: list[Column]) -> dict[Column, Kind]:
    labelled = [column for column in found if column.role.kind is not Kind.UNKNOWN]
    bare = [column for column in found if column.role.kind is Kind.UNKNOWN]
    bare_names = {fold(column.wording) for column in bare if column.cells}
    others = {fold(_name_of(column)) for column in labelled if not column.told} - bare_names
    if len(others) > 1 or (not bare_names and labelled):
        # With `Ann Place` and `Ben Place`, a bare header is something else.
        kinds = {column: column.role.kind for column in labelled}
        kinds |= {column: labelled[0].role.kind for column in bare if column.told}
        return _likewise_headed(columns, set(kinds.values())) | kinds
    told = {column: column.role.kind for column in labelled if column.told}
    kind = _CELLS_HOLD.get(columns.settings.cells_hold) or _what_they_hold(columns, [*bare, *told])
    return dict.fromkeys([*bare, *told], kind)


def _likewise_headed(columns: Columns, kinds: set[Kind]) -> dict[Column, Kind]:
    """Beside `Ann Place`, `My Place` and `Top Place` are players too. But `Top Score` is a fact about the game."""
    found = {}
    for kind in kinds:
        for column in columns:
            name = fold(roles.name_in(column.wording, kind)) if column.cells.are_results and not column.told else ""
            is_summary = kind is Kind.SCORE and column.role.owner is not Owner.SEAT and name not in ("my", "you")
            if name not in ("", fold(column.wording)) and not is_summary and column.role.kind is not Kind.TURN:
                found[column] = kind
    return found


def _what_they_hold(columns: Columns, players: Sequence[Column]) -> Kind:
    """Words, ticks, money, and 1s and 0s speak for themselves. Other numbers give UNKNOWN, which is asked about."""
    filled, rows = [column for column in players if column.cells], columns.table.sample.rows
    if columns.players(Owner.WINNER) and all(values.flag(cell) is not None for c in filled for cell in c.cells.counts):
        ticks = [sum(map(bool, map(values.flag, cells))) for cells in cells_by_row(rows, filled)]
        if sum(number > 1 for number in ticks) > ticks.count(1):
            return Kind.PRESENT
    games = [game for game in cells_by_row(rows, filled) if game]
    notation = notation_of(cell for game in games for cell in game)
    if notation is Notation.MONEY or any(map(values.is_money, games[0] if games else ())):
        return Kind.SCORE
    if notation is Notation.ORDINALS:
        return Kind.PLACE
    with_numbers = sum(any(map(_is_a_bare_number, game)) for game in games)
    return Kind.RESULT if 2 * with_numbers < len(games) or not games else _by_older_answers(columns, games)


def _is_a_bare_number(cell: Cell) -> bool:
    return cell.text.lstrip("+-")[:1].isdigit() and values.result(cell) is None


def _by_older_answers(columns: Columns, games: Sequence[Sequence[Cell]]) -> Kind:
    """Up to 0.3.0, rankings were places and other numbers scores. A keeper who answered a question then saw that."""
    settings = columns.settings
    left_out = (column for column in columns if column.told and column.role.kind is Kind.IGNORE)
    was_asked = any(c.cells.are_results or roles.role_of(c.header).kind in (Kind.UNKNOWN, Kind.DECK) for c in left_out)
    if was_asked or any(roles.is_own_results(c.told) for c in columns) or settings.lowest_score_wins is True:
        return Kind.PLACE if are_rankings(games) else Kind.SCORE
    is_about_scores = settings.zero_means or settings.lowest_score_wins is False
    return Kind.SCORE if is_about_scores and not are_rankings(games) else Kind.UNKNOWN


# By answers.


def by_answers(interview: Interview) -> Mapping:
    columns = interview.columns
    headed = [column for column in interview.usable if column.header and may_be_results(column)]
    players = interview.pick_growing(
        _PLAYERS, lambda: headed, lambda: likely_players(columns), partial(_newcomers, interview)
    )
    if len(players) < 2:
        raise interview.again(_PLAYERS, "A game needs two players.")
    names = dict(zip(players, _names_in([column.header or column.label for column in players]), strict=True))
    ask_names(interview, names.values())
    known = set(map(fold, names.values()))
    naming = [c for c in interview.usable if c not in names and (c.role.owner is Owner.WINNER or c.cells.pool & known)]
    winners = interview.pick(_WINNER, lambda: naming, lambda: [c for c in naming if c.role.owner is Owner.WINNER][:1])
    return with_results(interview, columns, names, players, winners)


def with_results(
    interview: Interview,
    columns: Columns,
    names: dict[Column, str],
    shown: Sequence[Column],
    winners: Sequence[Column] = (),
) -> Mapping:
    """Asks what the players' cells hold. The keeper sees those cells in the columns that are `shown`."""
    games = cells_by_row(columns.table.sample.rows, list(names))
    has_numbers = any(hold_numbers(column.cells) for column in shown)
    if not winners:
        results = ask_meaning(interview, shown, (MOST, FEWEST, PLACES, RUNNING, MARKS), lambda _: games)
    elif has_numbers or NUMBERS_ARE in interview.answers.values:
        results = ask_about_numbers(interview, shown, lambda _: games)
    else:
        results = None  # a cell shows only that someone played
    if results:
        ask_marks(interview, [results], may_be_absent=True)
    is_running = bool(results and results.meaning == RUNNING)
    together = "Those who gained are a team" if is_running else "Those with the same result are a team"
    labels = {ALONE: "Everyone plays for themselves", TOGETHER: together}
    sides = interview.choose(_SIDES, labels, [ALONE, TOGETHER] if _may_be_teams(games, is_running) else [ALONE])

    decks = {fold(_name_of(column)): column for column in columns.having(Kind.DECK, Owner.NAMED, Owner.HEADER)}
    given, slots = dict.fromkeys(winners, Role(Kind.PLAYER, Owner.WINNER)), []
    for column, name in names.items():
        deck = decks.get(fold(name))
        slot = Slot(name=name, lists=Lists.TEAM, deck=None if deck in names else deck)
        if results:
            slot = results.put_in(slot, column)
        elif column.cells.mostly(lambda cell: values.flag(cell) is not None):
            slot = slot._replace(present=column)
        else:
            slot = slot._replace(deck=column)
        slots.append(slot)
        given[column] = Role(
            results.role.kind if results else Kind.PRESENT if slot.present else Kind.DECK, Owner.HEADER, name
        )
    return Mapping(
        with_direction(as_answered(columns, given), [results] if results else []),
        Layout.PLAYER_COLUMNS,
        tuple(slots),
        tuple(Naming(column, 1) for column in winners),
        are_running_totals=is_running,
        equals_are_a_team=sides == TOGETHER,
    )


def _may_be_teams(games: Sequence[Sequence[Cell]], is_running: bool) -> bool:
    """In most games, three or more players share two results. Running totals cannot show that."""
    tables = [game for game in games if len(game) > 2]
    in_two = sum(len({cell for cell in game if values.score(cell) != 0 or len(set(game)) == 2}) == 2 for game in tables)
    has_pairs = any(min(Counter(game).values()) > 1 for game in tables)
    return bool(tables) and (is_running or (has_pairs and in_two > len(tables) / 2))


def _shared_words(headers: Sequence[str]) -> tuple[set[str], set[str]]:
    """The word that starts every header and the one that ends every header, if there are such."""
    words = [list(map(fold, _WORD.findall(header))) for header in headers]
    if any(len(own) < 2 for own in words):
        return set(), set()
    firsts, lasts = ({own[end] for own in words} for end in (0, -1))
    return firsts if len(firsts) == 1 else set(), lasts if len(lasts) == 1 else set()


def _names_in(headers: Sequence[str]) -> list[str]:
    """Without the words that start or end every header: Ann and Bo, from `Ann's Place` and `Bo's Place`."""
    first, last = _shared_words(headers)
    if not first and not last:
        return list(headers)
    names = []
    for header in headers:
        words = list(_WORD.finditer(header))
        name = header[: words[-1].start()] if last else header[words[0].end() :]
        is_bracketed = not last and name.strip()[:1] in "([" and name.endswith((")", "]"))
        names.append(name[:-1].strip(" ([") if is_bracketed else name.strip(" _.:-(['’"))
    are_numbers = any(not name or name.isdecimal() for name in names)  # Player 1 is a name, and 1 is not
    return list(headers) if are_numbers else _names_in(names)


def _newcomers(interview: Interview, new: list[Column], players: list[Column]) -> Iterator[Column]:
    """One that is filled for most earlier games is none, unless a player's column was renamed or the table is wide."""
    is_expected = len(players) < len(interview.answers.items(NAME_COLUMNS) or ()) or len(players) >= MOST_COMPARED
    first, last = _shared_words([player.header for player in players])
    for column in new:
        own_first, own_last = _shared_words([column.header])
        is_headed_alike = first <= own_first and last <= own_last
        is_a_name = column.role.kind is Kind.UNKNOWN or column.role.owner is Owner.HEADER or first or last
        is_in_time = is_expected or not is_mostly_filled(column, interview.columns.table)
        if column.header and is_headed_alike and is_a_name and is_in_time and has_results(column):
            yield column


def likely_players(columns: Columns) -> list[Column]:
    """Those with results under what may be a name. Beside `Ann Place`, only those that are headed likewise."""
    found = [column for column in columns if column.role.owner is Owner.HEADER and column.role.kind is not Kind.DECK]
    found = found or [c for c in columns if c.header and c.role.kind is Kind.UNKNOWN and c.cells.are_results]
    if winners := columns.players(Owner.WINNER):
        found = found or [column for column in columns if fold(column.header) in winners[0].cells.pool]
    if not found:
        return []
    ((kind, _),) = Counter(column.role.kind for column in found).most_common(1)
    notation = notation_of(cell for column in found for cell in column.cells)
    found = [column for column in found if column.role.kind is kind and fits_in(column, notation)]
    if kind is not Kind.UNKNOWN or not found:
        return found
    plain = set(found)
    return [column for column in columns if column in plain or may_be_a_player(column, found)]


def may_be_a_player(column: Column, players: Sequence[Column]) -> bool:
    """Whether a header that Podrank knows may be a person all the same: Note, No, Victor or Ann Best."""
    is_among_them = players[0].index < column.index < players[-1].index
    is_about_one = any(fold(column.header).startswith(fold(player.header)) for player in players)  # Ann Total
    is_a_name = (
        roles.may_be_a_name(column.header) or column.role.kind is Kind.NOTES or column.role.owner is Owner.WINNER
    )
    counts_games = len(column.cells) > 2 and [values.number(c) for c in column.cells] == [
        *range(1, len(column.cells) + 1)
    ]
    are_results = column.cells.are_results and not column.cells.are_dates and not counts_games
    return bool(column.header) and not column.told and are_results and not is_about_one and (is_a_name or is_among_them)
