"""In a log with a column per player: which columns are players, and what their cells are."""

from collections import Counter
from itertools import pairwise

from podrank.model import values
from podrank.model.cells import Cell
from podrank.model.problems import NotALog, Refusal
from podrank.model.text import fold, quote
from podrank.reading import doubts, roles
from podrank.reading.columns import GAMES_THAT_SHOW_A_HABIT, Column, Columns, is_result
from podrank.reading.dates import is_date
from podrank.reading.roles import RESULT_KINDS, Group, Kind
from podrank.reading.source import Source

PRESENT = Kind.PLAYER  # a tick that says only who played; a Winner column does the rest
_GAMES_THAT_RULE_OUT_LUCK = 8
_NEARLY_ALL = 0.8
_LARGEST_FIELD = 24
_KINDS = {"places": Kind.PLACE, "scores": Kind.SCORE, "wins": Kind.RESULT}


def name_of(column: Column) -> str:
    return roles.name_in(column.title, column.role.kind)


def candidates(columns: Columns) -> list[Column]:
    """Columns that hold results, or nothing yet, under a header that may be a name."""
    named = [column for column in columns if column.role.kind in RESULT_KINDS and column.role.group is Group.NAMED]
    return [
        column
        for column in columns
        if column.title
        and (column.role.kind is Kind.UNKNOWN or column in named)
        and not is_date(Cell(column.title))
        and 2 * sum(map(_may_be_result, column.cells)) >= len(column.cells)
        and not column.mostly(is_date)
    ]


def named_as_winners(columns: Columns) -> list[Column]:
    winners = {fold(cell.text) for column in columns.having(Kind.PLAYER, Group.WINNER) for cell in column.cells}
    return [column for column in columns if column.title and fold(name_of(column)) in winners]


def _may_be_result(cell: Cell) -> bool:
    """A slip such as `2?` must skip its game, not make a rare player's column vanish."""
    return is_result(cell) or values.is_error(cell) or cell.text[:1].isdigit() or cell.text.upper() in ("DNF", "DQ")


def player_columns(source: Source) -> dict[Column, Kind]:
    for column in source.unused():
        if fold(column.title) in roles.ALSO_NAMES and column.holds_results:
            if fold(column.title) not in source.names.roster.names:
                fix = f'If so, list that name in Players. If not, set "Column {column.label}" to ignore in Settings.'
                raise Refusal(f"The column {quote(column.label)} may be a player.", fix)
            column.role = roles.UNKNOWN
    found = candidates(source.columns)
    labelled = [column for column in found if column.role.kind is not Kind.UNKNOWN]
    bare = [column for column in found if column not in labelled]
    bare_names = {fold(column.title) for column in bare if column.cells}
    for column in labelled.copy():
        if fold(name_of(column)) in bare_names and not column.told:
            if "total" not in roles.words_of(column.header):
                raise doubts.ask(column, f"is a second result for {quote(name_of(column))}", column.label)
            labelled.remove(column)  # a running total
    # With `Ann Place` and `Ben Place`, a bare header is something else.
    if len({fold(name_of(column)) for column in labelled}) > 1 and not any(column.told for column in labelled):
        _claim_likewise_headed(source, {column.role.kind for column in labelled})
        return {c: c.role.kind for c in candidates(source.columns) if c in labelled or c not in found}
    if bare_names and (odd := [column for column in labelled if not column.told]):
        raise doubts.ask(
            odd[0], "is headed unlike the players' columns", "a name and Score or Place, such as Ann Score"
        )
    if not bare_names and labelled:
        return {column: column.role.kind for column in labelled}
    if sum(bool(column.cells) for column in found) < 2 and (winners := named_as_winners(source.columns)):
        decks = source.columns.having(Kind.DECK, Group.NAMED)
        for column in winners:
            if column not in decks:
                raise doubts.ask(
                    column, "is a player's, but holds no results", f"{column.label} Deck (for each player)"
                )
        return dict.fromkeys(decks, Kind.DECK)
    return _infer(source, [column for column in found if column in bare or column in labelled])


def _claim_likewise_headed(source: Source, kinds: set[Kind]) -> None:
    """Beside `Ann Place`, `My Place` and `Top Place` are players too. But `Top Score` is a fact about the game."""
    for column in source.unused():
        for kind in kinds:
            name = fold(roles.name_in(column.title, kind))
            is_summary = kind is Kind.SCORE and column.role.group is not Group.SEAT and name not in ("my", "you")
            is_known = name in source.names.roster.names
            if name not in ("", fold(column.title)) and column.holds_results and (is_known or not is_summary):
                column.role = roles.Role(kind, Group.NAMED, name)


def _infer(source: Source, found: list[Column]) -> dict[Column, Kind]:
    kind = _KINDS.get(source.settings.cells_hold) or _kind(source, found)
    if kind in (Kind.SCORE, None) and not source.settings.cells_hold:
        # A count of turns beside places would make them look like scores.
        large = [c for c in found if not c.told and c.mostly(lambda cell: (values.number(cell) or 0) > len(found))]
        small = [column for column in found if column.cells and column not in large]
        if large and len(small) > 1 and _kind(source, small) in (Kind.PLACE, Kind.RESULT):
            raise _may_be_no_player(large[0])
        if not source.used and len(source.unused()) > len(found):
            raise NotALog(
                "These columns of numbers have no Date or Game ID, so they may not be games.",
                'If they are each player\'s scores, set "Cells hold" to scores in Settings.',
            )
    _check_all_are_players(source, found, kind)
    if not kind:
        raise Refusal(
            "There is a column per player, but it is not clear what their cells are.",
            'In Settings, set "Cells hold" to places, scores or wins.',
        )
    return dict.fromkeys(found, kind)


def _kind(source: Source, columns: list[Column]) -> Kind | None:
    rows = [[row.at(column.index) for column in columns] for row in source.sample]
    cells = {cell for row in rows for cell in row if not values.is_nobody(cell)}
    if source.columns.having(Kind.PLAYER, Group.WINNER) and None not in map(values.flag, cells):
        ticks = [sum(bool(values.flag(cell)) for cell in row) for row in rows]
        if sum(count > 1 for count in ticks) > ticks.count(1):
            return PRESENT
    absent = {Cell("x"), Cell("X")} if x_is_absent(columns) else set()
    tables = [table for row in rows if len(table := [c for c in row if is_result(c) and c not in absent]) > 1]
    if not tables:
        return Kind.SCORE
    enough = _NEARLY_ALL * len(tables)
    wins = [found for table in tables if None not in (found := [values.result(cell) for cell in table])]
    if len(wins) >= enough:
        # A single 0 among several 1s may be a first place, or the one loser.
        lone_zeros = sum(found.count(values.LOST) == 1 and len(found) > 2 for found in wins)
        return None if 2 * lone_zeros > len(wins) and columns[0].numeric else Kind.RESULT
    placings = [[values.place(cell) or 0 for cell in table] for table in tables]
    places = sum(map(_is_ranking, placings))
    if places >= enough or (2 * places > len(tables) and len(tables) - places == 1):
        return Kind.PLACE
    numbers = [[n for cell in table if (n := values.number(cell)) is not None] for table in tables]
    from_zero = sum(_is_ranking([number + 1 for number in row]) for row in numbers if len(row) > 1)
    # 1, 4, 7 may be places in a race with others who are not logged.
    races = [row for row in placings if len(set(row)) == len(row) and set(row) <= set(range(1, _LARGEST_FIELD + 1))]
    is_race = len(races) >= enough and all(map(all, placings)) and 4 * sum(1 in row for row in races) >= len(races)
    return None if 3 * max(places, len(wins)) > len(tables) or from_zero >= enough or is_race else Kind.SCORE


def x_is_absent(columns: list[Column]) -> bool:
    """Unless it is the only way that anyone wins."""
    return not all(fold(cell.text) in ("x", "0", "no", "false") for column in columns for cell in column.cells)


def _is_ranking(places: list[float]) -> bool:
    """Counted as 1, 2, 2, 3 or 1, 2, 2, 4 or 1, 2.5, 2.5, 4."""
    places = sorted(places)
    dense = sorted(set(places))
    return any(
        all(place == rule(place) for place in dense)
        for rule in (
            lambda place: dense.index(place) + 1,
            lambda place: places.index(place) + 1,
            lambda place: places.index(place) + (places.count(place) + 1) / 2,
        )
    )


def _check_all_are_players(source: Source, found: list[Column], kind: Kind | None) -> None:
    """A column that is in every game, and unlike the rest, is more likely a fact about the game."""
    filled = [column for column in found if column.cells]
    games = max((len(column.cells) for column in filled), default=0)
    styles = {column: Counter(map(_style, column.cells)).most_common(1)[0][0] for column in filled}
    usual = Counter(styles.values())
    numbers = {column: [n for cell in column.cells if (n := values.number(cell)) is not None] for column in filled}
    for column in filled if len(filled) > 2 else ():
        if column.told or fold(column.title) in source.names.roster.names or len(column.cells) < games:
            continue
        if usual[styles[column]] == 1 and max(usual.values()) > 1:
            raise _may_be_no_player(column)
        own = numbers[column]
        if kind in (Kind.PLACE, None) and len(own) >= GAMES_THAT_SHOW_A_HABIT and _spoils_the_order(column, filled):
            raise _may_be_no_player(column)
        if kind in (Kind.SCORE, None) and len(own) >= GAMES_THAT_SHOW_A_HABIT:
            others = [number for other in filled if other is not column for number in numbers[other]] or own
            margin = 1 if len(own) >= _GAMES_THAT_RULE_OUT_LUCK else 3
            counts_up = own[0] == 1 and max(own) > 2 and all(b in (1, a + 1) for a, b in pairwise(own))
            if counts_up or min(own) > margin * max(*others, 0) or 0 <= max(own) * margin < min(others):
                raise _may_be_no_player(column)


def _spoils_the_order(column: Column, players: list[Column]) -> bool:
    """The others count 1, 2, 3 without it, and it is not simply always last."""
    orderly = last = 0
    rows = [row for row in column.sample if values.place(row.at(column.index))]
    for row in rows:
        places = sorted(filter(None, (values.place(row.at(other.index)) for other in players if other is not column)))
        orderly += len(places) > 1 and places == list(range(1, len(places) + 1))
        last += values.place(row.at(column.index)) in (len(places), len(places) + 1)
    return orderly == len(rows) and 2 * last <= len(rows)


def _style(cell: Cell) -> str:
    if ":" in cell.text:
        return "time"
    if values.number(cell) is not None or values.place(cell) is not None:
        return "number"
    return "flag" if values.flag(cell) is not None else "word"


def _may_be_no_player(column: Column) -> Refusal:
    return Refusal(
        f"The column {quote(column.label)} is unlike the others, so it may not be a player.",
        f'In Settings, set "Column {column.label}" to ignore, or to "{column.label} Score" if it is one.',
    )
