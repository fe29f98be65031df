"""Mappings that the cells suggest, with a row per player."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from podrank.model import limits, values
from podrank.model.settings import EMPTY_ROW, REPEATED_PLAYER
from podrank.model.text import fold
from podrank.reading.extraction.columns import Column, pools
from podrank.reading.extraction.table import NEARLY_ALL
from podrank.reading.finding.doubts.trial import IGNORE, Answer, named
from podrank.reading.finding.grid import is_ranking
from podrank.reading.finding.interview.proposal import Likely, Proposal, scores_both_ways
from podrank.reading.finding.interview.signals import Signals
from podrank.reading.headers.kinds import Kind, Owner, Role

_MOST_PLAYER_COLUMNS, _MOST_KEYS, _MOST_SCORES, _MOST_PAIRED = 2, 2, 3, 6
_SAY_WHICH_GAME = (Kind.GAME_ID, Kind.ROUND, Kind.TABLE, Kind.DATE, Kind.TIMESTAMP, Kind.TIME, Kind.TITLE, Kind.FACT)


class Parting(NamedTuple):
    """A way to tell where a game ends."""

    label: str
    games: Sequence[Sequence[int]]  # indexes of rows
    columns: dict[Column, str]
    settings: dict[str, str]


def with_a_row_per_player(signals: Signals) -> Iterator[Proposal]:
    yield from _with_a_row_per_team(signals)
    known = signals.mapping.players(Owner.NONE)
    filled = (column for column in signals.people if len(column.cells) > len(signals.rows) / 2)
    tried = 0
    for player in known or sorted(filled, key=lambda c: ("name" not in c.words, not _is_named_by_another(signals, c))):
        partings = list(_partings(signals, player))[:_MOST_KEYS]
        who = "Each row is a player" if player.role == Role(Kind.PLAYER) else f"The player is in {named([player])}"
        for parting in partings:
            found = _results(signals, player, parting, who)
            for likely, answer in (each for result in found for each in _with_teams(signals, parting, result)):
                # The first column of names is the likeliest, and the others come after its scores.
                yield Proposal(max(likely, Likely.LOWEST) if tried else likely, answer)
        tried += bool(partings)
        if tried == _MOST_PLAYER_COLUMNS:
            return


def _with_a_row_per_team(signals: Signals) -> Iterator[Proposal]:
    """Several columns of names, and an ID that rows share."""
    for player, *mates in pools(signals.people)[:1]:
        if any(signals.echoes(mate, [player, *mates]) for mate in mates):
            return
        for parting in [parting for parting in _partings(signals, player) if parting.columns][:1]:
            for likely, answer in _results(signals, player, parting, f"{named([player, *mates])} are a team", mates):
                meanings = {**answer.columns, **dict.fromkeys(mates, "Team-mate")}
                yield Proposal(max(likely, Likely.LOWEST), answer._replace(columns=meanings))


def _is_named_by_another(signals: Signals, column: Column) -> bool:
    return any(other != column and other.cells.pool <= column.cells.pool for other in signals.people)


def _partings(signals: Signals, player: Column) -> Iterator[Parting]:
    """Those under which nobody is in a game twice."""
    names = [fold(row.at(player.index).text) for row in signals.rows]

    def fits(games: Sequence[Sequence[int]]) -> bool:
        good = sum(1 < len(game) == len({names[i] for i in game}) <= 2 * limits.SIDES for game in games)
        return bool(games) and good >= NEARLY_ALL * len(games)

    keys = [c for c in signals.columns if c.role.kind in (*_SAY_WHICH_GAME, Kind.UNKNOWN) and c != player]
    keys = [c for c in keys if len(signals.runs(c)) <= len(names) / 2 or c.role.kind in _SAY_WHICH_GAME]
    keys.sort(key=lambda c: (c.role.kind is not Kind.GAME_ID, c == signals.date, c.cells.are_names, not _only_rises(c)))
    single = [[key] for key in keys if key.role.kind is not Kind.TITLE]
    pairs = map(list, combinations(keys[:_MOST_PAIRED], 2))
    seen = []
    for columns in (*single, *pairs):
        games = _grouped(signals, columns)
        if games not in seen and fits(games):
            seen.append(games)
            part_a_date = (Kind.TITLE, Kind.TABLE, Kind.ROUND) if signals.date in columns else ()
            ids = {c: "Game ID" for c in columns if c != signals.date and c.role.kind not in part_a_date}
            yield Parting(f"rows with the same {named(columns)} are a game", games, ids, {})
    has_company = any(
        player in pool and not any(signals.echoes(c, pool) for c in pool) for pool in pools(signals.people)
    )
    if not seen and not has_company:
        for rule, games in ((EMPTY_ROW, _between_gaps(signals)), (REPEATED_PLAYER, _until_repeats(names))):
            if len(games) > 1 and fits(games):
                yield Parting(f"a game ends at {rule}", games, {}, {"Games end at": rule})


def _only_rises(column: Column) -> bool:
    numbers = [values.number(cell) or 0 for cell in column.cells]
    return numbers == sorted(numbers)


def _grouped(signals: Signals, columns: Sequence[Column]) -> list[list[int]]:
    games: dict[tuple[str, ...], list[int]] = {}
    key = ("",) * len(columns)
    for index, row in enumerate(signals.rows):
        key = tuple(fold(row.at(column.index).text) or last for column, last in zip(columns, key, strict=True))
        games.setdefault(key, []).append(index)
    return list(games.values())


def _between_gaps(signals: Signals) -> list[list[int]]:
    games: dict[int, list[int]] = {}
    for index, row in enumerate(signals.rows):
        games.setdefault(row.number - index, []).append(index)
    return list(games.values())


def _until_repeats(names: Sequence[str]) -> list[list[int]]:
    games: list[list[int]] = [[]]
    for index, name in enumerate(names):
        if any(names[earlier] == name for earlier in games[-1]):
            games.append([])
        games[-1].append(index)
    return games


def _results(
    signals: Signals, player: Column, parting: Parting, who: str, mates: Sequence[Column] = ()
) -> Iterator[Proposal]:
    spare = [column for column in signals.columns if column not in (player, *mates, signals.date, *parting.columns)]

    def answer(label: str, columns: dict[Column, str]) -> Answer:
        words = f"{who}, {parting.label}, and {label}"
        return Answer(words, {player: "Player", **parting.columns, **columns}, parting.settings)

    scores = []
    for column in spare:
        games = [[signals.rows[index].at(column.index) for index in game] for game in parting.games]
        enough = NEARLY_ALL * len(games)
        varies = sum(len(set(cells)) > 1 for cells in games) >= len(games) / 2
        is_known = column.role.kind is not Kind.UNKNOWN
        if column in signals.people and column.cells.pool & player.cells.pool:
            yield Proposal(Likely.NAMED, answer(f"{named([column])} names the winner", {column: "Winner"}))
        elif column in signals.marks and varies:
            yield Proposal(Likely.NAMED, answer(f"{named([column])} says who won", {column: "Won"}))
        elif column in signals.figures and varies:
            are_places = sum(is_ranking([values.place(cell) or 0 for cell in cells]) for cells in games) >= enough
            if are_places:
                likely = Likely.SURE if is_known else Likely.NAMED
                yield Proposal(likely, answer(f"{named([column])} is the place", {column: "Place"}))
            if not are_places or column.role.kind is Kind.SCORE:
                scores.append(column)
            elif not is_known:  # such as the order of going out
                yield Proposal(Likely.BACKWARDS, answer(f"the highest in {named([column])} wins", {column: "Score"}))
    scores.sort(key=lambda column: (not signals.is_total(column), column.role.kind is Kind.UNKNOWN, -column.index))
    for rank, column in enumerate(scores[:_MOST_SCORES]):
        found = answer(f"{named([column])} is the score", {column: "Score"})
        yield from scores_both_ways(found, Likely.LOWEST if rank else Likely.FIGURES)


def _with_teams(signals: Signals, parting: Parting, proposal: Proposal) -> Iterator[Proposal]:
    """A column that parts each game as its result does may hold teams. One headed Team may be just a club."""
    likely, answer = proposal
    known, result = signals.mapping.one(Kind.TEAM), [*answer.columns][-1]

    def parts_like_the_result(column: Column) -> bool:
        games = [
            {(signals.rows[i].at(column.index), signals.rows[i].at(result.index)) for i in game}
            for game in parting.games
        ]
        sizes = map(len, parting.games)
        alike = sum(1 < len(pairs) == len(dict(pairs)) < size for pairs, size in zip(games, sizes, strict=True))
        return alike > len(games) / 2

    unknown = (c for c in signals.columns if c.role.kind is Kind.UNKNOWN and c not in answer.columns)

    def amended(words: str, column: Column, meaning: str) -> Proposal:
        return Proposal(likely, Answer(f"{answer.label}{words}", {**answer.columns, column: meaning}, answer.settings))

    if not known and (team := next(filter(parts_like_the_result, unknown), None)):
        yield amended(f", with teams in {named([team])}", team, "Team")
    yield proposal
    if known:
        yield amended(", with no teams", known, IGNORE)
