"""A column per player: which columns are players', and what their cells are."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from podrank.model import limits, values
from podrank.model.cells import Cell
from podrank.model.settings import ABSENT, PLACES, SCORES, WINS
from podrank.model.text import fold
from podrank.reading.dates import is_date
from podrank.reading.extraction.columns import Column, Columns, Roles
from podrank.reading.extraction.table import NEARLY_ALL
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import RESULT_KINDS, Kind, Owner, Role

CELLS_HOLD = {PLACES: Kind.PLACE, SCORES: Kind.SCORE, WINS: Kind.RESULT}
_RAISE_A_DOUBT = 1 / 3  # of the games, if they look like another kind of result
_PLACES_IN_A_RACE = frozenset(range(1, limits.SIDES + 1))
_WINS_IN_A_RACE = 1 / 4  # of the games, at least, go to someone in the log


class Guess(NamedTuple):
    kind: Kind
    is_sure: bool = True


def name_of(column: Column) -> str:
    return roles.name_in(column.wording, column.role.kind)


def players_in_headers(mapping: Columns) -> Roles:
    if not mapping.table.header.number or set(mapping.players()) - set(mapping.players(Owner.NONE, Owner.WINNER)):
        return {}
    found = [column for column in mapping if _may_be_a_players(mapping, column)]
    names = {fold(name_of(column)) for column in found}
    # A form may also ask who is filling it in, but then that is one of these players.
    if not all(column.cells.mostly(lambda cell: fold(cell.text) in names) for column in mapping.players(Owner.NONE)):
        return {}
    if _has_columns_of_names(mapping, names) and not any(column.told for column in found):
        return {}
    is_new = len(found) > 1 and mapping.having(Kind.DATE) and len(mapping.table.rows) < 2
    winners = {name for column in mapping.players(Owner.WINNER) for name in column.cells.pool}
    decks = mapping.having(Kind.DECK, Owner.NAMED)
    if sum(bool(column.cells) for column in found) > 1 or is_new:
        kinds = _kinds(mapping, found)
    elif any(fold(name_of(column)) in winners for column in decks):
        kinds = dict.fromkeys(decks, Kind.DECK)  # a deck says who played, and Winner does the rest
    else:
        return {}
    playing = {fold(name_of(column)) for column in kinds}
    kinds |= {column: Kind.DECK for column in decks if fold(name_of(column)) in playing}
    are_bare = any(column.role.kind is Kind.UNKNOWN and not column.told for column in kinds)
    return {column: Role(kind, Owner.HEADER, _player_in(column, kind, are_bare)) for column, kind in kinds.items()}


def _has_columns_of_names(mapping: Columns, players: set[str]) -> bool:
    """Two columns that draw on one pool of other names are likelier to be the players than any header is."""
    unknown = (column for column in mapping if column.role.kind is Kind.UNKNOWN and column.cells.are_names)
    others = (c for c in unknown if not any(fold(c.header).startswith(name) for name in players if name))
    seen = Counter(name for column in others for name in column.cells.pool - players)
    return any(columns > 1 for columns in seen.values())


def _player_in(column: Column, kind: Kind, others_are_bare: bool) -> str:
    """The Ann of `Ann Place`. But among bare names, a Mark Place whom Settings vouches for keeps his surname."""
    is_all_name = column.role.kind is Kind.UNKNOWN or (others_are_bare and roles.is_own_results(column.told))
    return column.wording if is_all_name else roles.name_in(column.wording, kind)


def _may_be_a_players(mapping: Columns, column: Column) -> bool:
    """It holds results, or nothing yet, under a header that may be a name."""
    role = column.role
    is_named = role.kind is Kind.UNKNOWN or (role.kind in RESULT_KINDS and role.owner is Owner.NAMED)
    if not is_named or not column.wording or is_date(Cell(column.wording)):
        return False
    return (
        bool(column.told)
        or not column.cells
        or (column.cells.share(may_be_result) >= 1 / 2 and not column.cells.are_dates)
    )


def may_be_result(cell: Cell) -> bool:
    """A slip such as `2?` must skip its game, not make a rare player's column vanish."""
    return values.is_result(cell) or values.is_error(cell) or values.is_absent(cell) or cell.text[:1].isdigit()


def _kinds(mapping: Columns, found: list[Column]) -> dict[Column, Kind]:
    labelled = [column for column in found if column.role.kind is not Kind.UNKNOWN]
    bare = [column for column in found if column.role.kind is Kind.UNKNOWN]
    bare_names = {fold(column.wording) for column in bare if column.cells}
    others = {fold(name_of(column)) for column in labelled if not column.told} - bare_names
    if len(others) > 1 or (not bare_names and labelled):
        # With `Ann Place` and `Ben Place`, a bare header is something else.
        kinds = {column: column.role.kind for column in labelled}
        kinds |= {column: labelled[0].role.kind for column in bare if column.told}
        return _likewise_headed(mapping, set(kinds.values())) | kinds
    told = {column: column.role.kind for column in labelled if column.told}
    kind = CELLS_HOLD.get(mapping.settings.cells_hold) or guess_kind(mapping, [*bare, *told]).kind
    return dict.fromkeys([*bare, *told], kind)


def _likewise_headed(mapping: Columns, kinds: set[Kind]) -> dict[Column, Kind]:
    """Beside `Ann Place`, `My Place` and `Top Place` are players too. But `Top Score` is a fact about the game."""
    found = {}
    for kind in kinds:
        for column in mapping:
            name = fold(roles.name_in(column.wording, kind)) if column.cells.are_results and not column.told else ""
            is_summary = kind is Kind.SCORE and column.role.owner is not Owner.SEAT and name not in ("my", "you")
            if name not in ("", fold(column.wording)) and not is_summary and column.role.kind is not Kind.TURN:
                found[column] = kind
    return found


def results_by_row(mapping: Columns, columns: Sequence[Column]) -> list[list[Cell]]:
    """Of each sampled game, without those who were away or did not finish."""
    wanted, absent = {column.index for column in columns}, absent_marks(mapping, columns)
    rows = (
        [c for i, c in enumerate(row.cells) if i in wanted and c.text and c.text not in absent and values.is_result(c)]
        for row in mapping.table.sample.rows
    )
    finished = ([cell for cell in row if not values.did_not_finish(cell)] for row in rows)
    return [row for row in finished if len(row) > 1]


def absent_marks(mapping: Columns, columns: Sequence[Column]) -> frozenset[str]:
    """x, unless it is the only way that anyone wins; and 0, if Settings says so."""
    x_wins = all(fold(cell.text) in ("x", "0", "no", "false") for column in columns for cell in column.cells.counts)
    zeros = [cell.text for column in columns for cell in column.cells.counts if values.score(cell) == 0]
    return frozenset([*([] if x_wins else "xX"), *(zeros if mapping.settings.zero_means == ABSENT else [])])


def guess_kind(mapping: Columns, columns: Sequence[Column]) -> Guess:
    """Ticks for who played, else wins, else places, else scores."""
    if _are_ticks_for_who_played(mapping, columns):
        return Guess(Kind.PRESENT)
    games = results_by_row(mapping, columns)
    if not games:
        return Guess(Kind.SCORE)
    enough, many = NEARLY_ALL * len(games), _RAISE_A_DOUBT * len(games)
    wins = [found for game in games if None not in (found := [values.result(cell) for cell in game])]
    if len(wins) >= enough:
        # A single 0 among several 1s may be a first place, or the one loser.
        lone_zeros = sum(found.count(values.LOST) == 1 and len(found) > 2 for found in wins)
        return Guess(Kind.RESULT, lone_zeros <= len(wins) / 2 or not any(c.cells.are_numbers for c in columns))
    placings = [[values.place(cell) or 0 for cell in game] for game in games]
    rankings = sum(map(is_ranking, placings))
    if rankings >= enough or rankings == len(games) - 1 > 1:
        return Guess(Kind.PLACE)
    numbers = [[n for cell in game if (n := values.score(cell)) is not None] for game in games]
    but_for_zeros = sum(is_ranking(placed) for game in numbers if len(placed := list(filter(None, game))) > 1)
    if max(rankings, but_for_zeros) > many or _may_be_races(placings):
        return Guess(Kind.PLACE if all(map(all, placings)) else Kind.SCORE, is_sure=False)
    from_zero = sum(is_ranking([number + 1 for number in game]) for game in numbers if len(game) > 1)
    return Guess(Kind.SCORE, len(wins) <= many and from_zero < enough)


def _are_ticks_for_who_played(mapping: Columns, columns: Sequence[Column]) -> bool:
    """Another column names the winner, and most rows have several ticks."""
    if not mapping.players(Owner.WINNER) or any(values.flag(cell) is None for c in columns for cell in c.cells.counts):
        return False
    ticks = [sum(bool(values.flag(row.at(c.index))) for c in columns) for row in mapping.table.sample.rows]
    return sum(count > 1 for count in ticks) > ticks.count(1)


def _may_be_races(games: Sequence[Sequence[float]]) -> bool:
    """1, 4, 7 may be places among others who are not logged. If 1 is rare and the top is fixed, they are scores."""
    races = [game for game in games if len(set(game)) == len(game) and _PLACES_IN_A_RACE.issuperset(game)]
    if len(races) < NEARLY_ALL * len(games):
        return False
    wins = sum(1 in race for race in races)
    _, at_the_usual_top = Counter(map(max, races)).most_common(1)[0]
    return wins >= _WINS_IN_A_RACE * len(races) or (wins > 0 and at_the_usual_top < len(races) / 2)


def is_ranking(places: Sequence[float]) -> bool:
    """Counted as 1, 2, 2, 3 or 1, 2, 2, 4 or 1, 2.5, 2.5, 4."""
    places = sorted(places)
    dense = sorted(set(places))
    return len(places) <= 2 * limits.SIDES and any(
        all(place == rule(place) for place in dense)
        for rule in (
            lambda place: dense.index(place) + 1,
            lambda place: places.index(place) + 1,
            lambda place: places.index(place) + (places.count(place) + 1) / 2,
        )
    )
