"""Vetoes about the table as a whole."""

from collections import Counter

from podrank.model.games import Game, Unrated
from podrank.model.problems import Skip, column_letters
from podrank.model.settings import DAY_FIRST, EVERY_SECOND_ROW, MONTH_FIRST
from podrank.model.text import fold, quote
from podrank.reading.extraction.checks import result_of
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.groups import possible_ids
from podrank.reading.extraction.mapping import Layout
from podrank.reading.extraction.table import A_HABIT, NEARLY_ALL
from podrank.reading.finding.doubts.trial import IGNORE, Answer, Doubt, Trial, ignoring, named
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import RESULT_KINDS, Kind, Owner

_MAY_PART_GAMES = (Kind.UNKNOWN, Kind.FACT, Kind.GAME_ID, Kind.TIME, Kind.TABLE)
_DECIDING = (Kind.PLAYER, *RESULT_KINDS, Kind.TEAM, Kind.ZAP, Kind.DRAW, Kind.VOID, Kind.QUIZ, Kind.CORRECT)


def a_second_table(trial: Trial) -> Doubt | None:
    first, *others = trial.mapping.blocks
    players = {fold(column.header) for column in first if column.role.kind is Kind.PLAYER and column.header}
    for block in others if len(players) > 1 else ():
        if players <= {fold(column.header) for column in block if not column.told}:
            letter = column_letters(block[0].index)
            text = f"A second table of games starts in column {letter}. To rate it too, move its rows below the first."
            return Doubt(text, [Answer("Rate only the first table", dict.fromkeys(block, IGNORE))])
    return None


def dates_go_both_ways(trial: Trial) -> Doubt | None:
    for day, month in (found.clash for found in trial.calendar.dates.values() if found.clash):
        text = f"The date {quote(day.text)} has its day first, but {quote(month.text)} has its month first."
        answers = [Answer(f"Dates are {way}", settings={"Date order": way}) for way in (DAY_FIRST, MONTH_FIRST)]
        return Doubt(f"{text} Which way are most of them?", answers)
    return None


def two_columns_in_one_role(trial: Trial) -> Doubt | None:
    """Beside a place, a choice between two scores is not worth a question."""
    has_places = all(slot.place or slot.rank for slot in trial.shape.slots)
    by_rows = trial.shape.layout is Layout.PLAYER_ROWS
    ids = possible_ids(trial.mapping) if by_rows else []
    kinds = set(_DECIDING) - {Kind.SCORE} if has_places else set(_DECIDING)
    deciding = {c.role: c for c in trial.used if c.cells and not c.told and (c in ids or c.role.kind in kinds)}
    for column in trial.left_over:
        rival = deciding.get(column.role)
        if not rival or (rival in ids and column not in ids):
            continue
        is_a_club = roles.is_team(column.header) != roles.is_team(rival.header)
        if not is_a_club and not _says_the_same(trial, column, rival):
            pair = sorted((rival, column), key=lambda each: each.index)
            answers = [
                Answer(f"{quote(one.label)} is the {one.role}", {one: one.header, other: IGNORE})
                for one, other in (pair, pair[::-1])
            ]
            return Doubt(f"The columns {named(pair)} both look like the {column.role}. Which is?", answers)
    return None


def _says_the_same(trial: Trial, one: Column, other: Column) -> bool:
    """Two IDs that part the rows alike, two spellings of one result, or a name beside its number."""
    pairs = {(row.at(one.index), row.at(other.index)) for row in trial.mapping.table.rows}
    filled = {(a, b) for a, b in pairs if a.text and b.text}
    is_one_to_one = len(filled) == len({a for a, _ in filled}) == len({b for _, b in filled})
    is_label = one.role.kind in (Kind.GAME_ID, Kind.RESULT) or (one.cells.are_numbers and other.cells.are_names)
    return all(a == b for a, b in pairs) or (is_label and is_one_to_one and bool(filled))


def a_column_parts_the_games(trial: Trial) -> Doubt | None:
    """Rows that a column sorts into twos or more may be several games, or teams."""
    if trial.shape.layout is not Layout.PLAYER_ROWS:
        return None
    for column in trial.left_over:
        if column.role.kind in _MAY_PART_GAMES and _sorts_into_groups(trial, column):
            name = named([column])
            answers = [Answer(f"Each {name} is a game of its own", {column: "Table"})]
            if not trial.shape.team:
                answers.append(Answer(f"Players with the same {name} are a team", {column: "Team"}))
            text = f"The column {quote(column.label)} sorts each game's players into groups. What are they?"
            return Doubt(text, answers, ignoring([column]))
    return None


def _sorts_into_groups(trial: Trial, column: Column) -> bool:
    games = (Counter(row.at(column.index).text for row in play.rows) for play in trial.tried)
    parted = [sizes for sizes in games if len(sizes) > 1]
    in_groups = sum(min(sizes.values()) > 1 and "" not in sizes for sizes in parted)
    # Figures such as a count of kills fall into pairs by chance, now and then.
    is_often = in_groups >= min(A_HABIT, len(trial.tried) / 2)
    return bool(parted) and in_groups >= NEARLY_ALL * len(parted) and (is_often or "id" in column.words)


def most_rows_give_no_game(trial: Trial) -> Doubt | None:
    read = len(trial.rated) + sum(isinstance(play.outcome, Unrated) for play in trial.tried)
    skips = [play.outcome for play in trial.failed or trial.tried if isinstance(play.outcome, Skip)]
    if not skips and (read or not _is_filled(trial)):
        return None
    if read and len(trial.failed) <= read:
        return None
    lead = "Most rows give no game" if read else "No row gives a game"
    if not skips:
        return Doubt(f"{lead}: the players' columns are empty.", is_open=True)
    fix, _ = Counter(skip.problem.fix for skip in skips).most_common(1)[0]
    problem = next(skip.problem for skip in skips if skip.problem.fix == fix)
    # A list of people, each with a number, may be a leaderboard.
    is_list = not trial.tables and trial.shape.layout is Layout.PLAYER_ROWS
    return Doubt(f"{lead}. {problem.address}: {problem.message}", is_open=True, is_log=not is_list)


def _is_filled(trial: Trial) -> bool:
    """With more than dates, numbers and empty tick boxes."""
    return any(column.cells.are_names and column.role.kind is Kind.UNKNOWN for column in trial.left_over)


def each_game_is_there_twice(trial: Trial) -> Doubt | None:
    """`Ann, Ben, won` and then `Ben, Ann, lost`."""
    slots = trial.shape.slots
    games = [play.outcome for play in trial.rated if isinstance(play.outcome, Game)]
    if len(slots) != 2 or slots[0].rank or slots[0].first.role.owner is not Owner.SEAT or slots[0].first.told:
        return None
    mirrored = sum(map(_mirror_each_other, games[::2], games[1::2]))
    share_ids = any(len(column.cells.counts) < len(column.cells) for column in trial.grouping.ids)
    if mirrored < max(1 if share_ids else A_HABIT, NEARLY_ALL * len(games) / 2):
        return None
    own = {column: column.role.kind.title() for column in slots[0].own}
    once = {slots[0].first: "Player", **own, **dict.fromkeys([slots[1].first, *slots[1].own], IGNORE)}
    return Doubt(
        "Each game seems to be here twice, once from each side. Is it?",
        [Answer("Two rows are one game", once, {"Games end at": EVERY_SECOND_ROW})],
        Answer("Each row is a game", {slots[0].first: "Player 1", slots[1].first: "Player 2"}),
    )


def _mirror_each_other(one: Game, other: Game) -> bool:
    is_same = result_of(one) == result_of(other) and one.occasion.when == other.occasion.when
    return is_same and all(a.column != b.column for a, b in zip(one.seats, other.seats, strict=True))
