"""Which rows make one game."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import chain, pairwise
from math import isclose
from typing import NamedTuple

from podrank.model import values
from podrank.model.cells import Row
from podrank.model.problems import Address, Problem
from podrank.model.settings import EMPTY_ROW, REPEATED_PLAYER
from podrank.model.text import fold, quote
from podrank.reading.extraction.calendar import Calendar
from podrank.reading.extraction.columns import Column, Columns, best_of
from podrank.reading.extraction.mapping import Layout, Mapping
from podrank.reading.extraction.running import gains
from podrank.reading.extraction.table import A_HABIT
from podrank.reading.headers.kinds import Kind

Group = Sequence[Row]
_NameIn = Callable[[Row], str]  # gives the folded name of a row's player


class Grouping(NamedTuple):
    groups: list[Group]
    ids: Sequence[Column] = ()
    keys: Sequence[Column] = ()  # all the columns that told one game's rows from the next
    totals: Sequence[int] = ()
    problems: Sequence[Problem] = ()
    are_numbered: bool = True
    is_by_date: bool = False  # for want of anything better, so one date's games may have run together


def group_rows(mapping: Mapping, calendar: Calendar) -> Grouping:
    if mapping.layout is Layout.ENTERED:
        return _by_entered_id(mapping.columns)
    if mapping.layout is Layout.PLAYER_ROWS:
        return _by_keys(mapping, calendar)
    ids = list(filter(None, [mapping.columns.one(Kind.GAME_ID)]))
    if mapping.has_a_column_per_player:
        return _games_of_a_grid(mapping, calendar)._replace(ids=ids)
    return Grouping([(row,) for row in mapping.table.rows], ids)


def with_equal_keys(rows: Sequence[Row], keys: Sequence[Column]) -> list[Group]:
    """Rows with equal keys are one game, adjacent or not. With no keys, an empty row ends a game."""
    if not keys:
        return _by_rule(rows, EMPTY_ROW, lambda row: "")
    return _by_labels(rows, *(partial(_text, columns=[column]) for column in keys))


def possible_ids(columns: Columns) -> list[Column]:
    """In a log with a row per player, an ID that never repeats only counts the rows."""
    ids = columns.having(Kind.GAME_ID)
    is_sparse = (column for column in ids if 2 * len(column.cells) <= len(columns.table.sample.rows))
    shared = {*is_sparse, *(column for column in ids if len(column.cells.counts) < len(column.cells))}
    can_do_without = any(map(columns.having, (Kind.DATE, Kind.TIMESTAMP))) and len(columns.table.rows) > A_HABIT
    return [column for column in ids if column in shared or column.told] or ([] if can_do_without else ids)


def _by_entered_id(columns: Columns) -> Grouping:
    """Clients make these IDs, so they are compared exactly and say nothing about the order."""
    (column,), groups = columns.having(Kind.GAME_ID), dict[str | int, list[Row]]()
    for row in columns.table.rows:
        groups.setdefault(row.at(column.index).text or row.number, []).append(row)
    return Grouping(list(groups.values()), [column], [column], are_numbered=False)


def _by_keys(mapping: Mapping, calendar: Calendar) -> Grouping:
    slot = mapping.slots[0]
    halves = list(filter(None, (slot.first, slot.chairs[0].surname)))

    def player(row: Row) -> str:
        return " ".join(fold(row.at(column.index).text) for column in halves)

    telling = [column.index for column in (*halves, slot.place, slot.score) if column]
    rows = [row for row in mapping.table.rows if not all(values.is_nobody(row.at(index)) for index in telling)]
    if (keys := mapping.game_keys) is None:
        grouping = _by_headers(mapping.columns, rows, player, calendar)
    else:
        ids = [column for column in keys if len(keys) == 1 and column.role.kind is Kind.GAME_ID]
        grouping = Grouping(with_equal_keys(rows, keys), ids, keys)
    if not mapping.repeats_start_a_game:
        return grouping
    groups = [part for group in grouping.groups for part in _by_rule(group, REPEATED_PLAYER, player)]
    return grouping._replace(groups=sorted(groups, key=lambda group: group[0].number), ids=())


def _by_headers(columns: Columns, rows: Sequence[Row], player: _NameIn, calendar: Calendar) -> Grouping:
    rivals = possible_ids(columns)
    ids = [column for column in rivals if column.told] or list(filter(None, [best_of(rivals)]))
    rule = columns.settings.games_end_at
    if ids and not rule:
        groups = _by_id(rows, ids, player, calendar)
    else:
        groups = _by_labels(rows, lambda row: calendar.when(row) or _text(row, calendar.dated))
    if rule:
        return Grouping([part for group in groups for part in _by_rule(group, rule, player)])
    keys = list(ids or calendar.dated[:1])
    for kind in (Kind.SEASON, Kind.WEEK, Kind.ROUND, Kind.TABLE, Kind.TITLE):
        if column := columns.one(kind):
            parts = [_parted(group, column, player, bool(ids)) for group in groups]
            if any(len(each) > 1 for each in parts):
                keys.append(column)
                # A game with an error for its key cannot be told from its neighbours, so all of them are skipped.
                whole = (
                    [group] if _has_an_error(group, column) else each for group, each in zip(groups, parts, strict=True)
                )
                groups = list(chain.from_iterable(whole))
    return Grouping(sorted(groups, key=lambda group: group[0].number), ids, keys, is_by_date=not ids)


def _has_an_error(rows: Group, column: Column) -> bool:
    return any(values.is_error(row.at(column.index)) for row in rows)


def _text(row: Row, columns: Sequence[Column]) -> str:
    cells = (row.at(column.index) for column in columns)
    return "|".join(fold(c.text) if (number := values.number(c)) is None else repr(number) for c in cells if c.text)


def _by_labels(rows: Sequence[Row], *labels: Callable[[Row], Hashable]) -> list[Group]:
    """The rows that agree in every label. A label may be typed on the first of its rows only."""
    groups: dict[Hashable, list[Row]] = {}
    key: tuple[Hashable, ...] = (None,) * len(labels)
    for row in rows:
        key = tuple([label(row) or above for label, above in zip(labels, key, strict=True)])
        groups.setdefault(key, []).append(row)
    return list(groups.values())


def _by_id(rows: Sequence[Row], columns: Sequence[Column], player: _NameIn, calendar: Calendar) -> list[Group]:
    """A row whose ID is missing or broken stands alone, and is skipped for it."""
    ids = [_text(row, columns) for row in rows]
    first_row_only = not any(a and a == b for a, b in pairwise(ids))
    keyed, alone = [], []
    current, day = "", None
    nights = calendar.nights(rows, map(calendar.when, rows), newest_first=None)
    for row, game, night in zip(rows, ids, nights, strict=True):
        current, day = game or (current if first_row_only else ""), night or day
        if current and not any(values.is_error(row.at(column.index)) for column in columns):
            keyed.append((current, day, row))
        else:
            alone.append([row])
    # IDs start again each night if one player has the same ID on two nights, or most IDs stand on several.
    seats = {(game, player(row), day) for game, day, row in keyed}
    games = {(game, day) for game, day, _ in keyed}
    daily = len({seat[:2] for seat in seats}) < len(seats) or len(games) >= 2 * len(set(ids)) > 2
    groups: dict[Hashable, list[Row]] = {}
    for game, day, row in keyed:
        groups.setdefault((game, day) if daily else game, []).append(row)
    return [*groups.values(), *alone]


def _parted(rows: Group, column: Column, player: _NameIn, has_id: bool) -> list[Group]:
    """Rows of one date or ID are separate games if they are in other rounds, at other tables or of other titles."""
    parts = _by_labels(rows, lambda row: fold(row.at(column.index).text))
    if len(parts) < 2 or (has_id and min(map(len, parts)) < 2):
        return [rows]
    if column.told or column.role.kind is not Kind.ROUND:
        return parts
    tables = [frozenset(player(row) for row in part) for part in parts]
    if has_id:  # the same people in each round may be playing one game, and so may fewer and fewer of them
        return [rows] if all(table <= tables[0] for table in tables) else parts
    # Round may also say when each player went out, so it takes someone who plays in two.
    return parts if len(frozenset().union(*tables)) < len(rows) else [rows]


def _by_rule(rows: Group, rule: str, player: _NameIn) -> list[Group]:
    games: list[list[Row]] = []
    seated: set[str] = set()
    for row in rows:
        name = player(row)
        if not games:
            is_new = True
        elif rule == EMPTY_ROW:
            is_new = row.number > games[-1][-1].number + 1
        else:
            is_new = name in seated if rule == REPEATED_PLAYER else len(games[-1]) == 2
        if is_new:
            games.append([])
            seated.clear()
        games[-1].append(row)
        seated.add(name)
    return list(games)


def _games_of_a_grid(mapping: Mapping, calendar: Calendar) -> Grouping:
    """Below the last game of a grid, sums and summaries look just like one more game."""
    rows, problems, totals = list(mapping.table.rows), [], []
    has_dates = any(map(calendar.when, rows)) and not mapping.table.turned_from  # there, the keeper ticked the games
    while has_dates and not calendar.when(rows[-1]):
        label = rows[-1].at(calendar.dated[0].index).text
        if not label.replace(" ", "").rstrip(":%").isalpha():
            break
        address = Address(mapping.table.tab, rows.pop().number, calendar.dated[0].index)
        what, fix = f"{quote(label)} looks like a summary, not a game.", "If it is a game, give it a date."
        problems.append(Problem(address, what, fix, skipped=True))
    if len(rows) + has_dates > A_HABIT and not calendar.when(rows[-1]) and _is_sum(rows, mapping):
        totals.append(rows.pop().number)
    if mapping.are_running_totals:
        steps = list(pairwise(filter(None, map(calendar.when, rows))))
        way = -1 if sum(a > b for a, b in steps) > sum(a < b for a, b in steps) else 1
        rows = gains(rows[::way], {slot.first.index for slot in mapping.slots})[::way]
    return Grouping([(row,) for row in rows], totals=totals, problems=problems)


def _is_sum(rows: Sequence[Row], mapping: Mapping) -> bool:
    totals = {slot.first.index: values.score(rows[-1].at(slot.first.index)) or 0 for slot in mapping.slots}
    return any(totals.values()) and all(
        isclose(sum(values.score(row.at(index)) or 0 for row in rows[:-1]), total, abs_tol=1e-6)
        for index, total in totals.items()
    )
