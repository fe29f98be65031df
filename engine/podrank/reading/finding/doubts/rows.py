"""Doubts about the table as a whole."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from podrank.model.games import Game
from podrank.model.problems import Skip, column_letters
from podrank.model.settings import DAY_FIRST, EVERY_SECOND_ROW, MONTH_FIRST
from podrank.model.text import fold, quote
from podrank.reading.extraction.attempts import AttemptReader
from podrank.reading.extraction.checks import result_of
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.extract import Play
from podrank.reading.extraction.groups import possible_ids
from podrank.reading.extraction.mapping import Layout
from podrank.reading.extraction.skips import NamedTwice, Unreadable
from podrank.reading.extraction.table import A_HABIT, NEARLY_ALL
from podrank.reading.extraction.views import IGNORED
from podrank.reading.finding.doubts.doubt import Doubt, Inquiry
from podrank.reading.finding.interview.question import Option, Question
from podrank.reading.finding.interview.skipped_games import about_a_name_twice
from podrank.reading.finding.layouts import quiz
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import RESULT_KINDS, Kind, Owner
from podrank.reading.wording import named

_MAY_PART_GAMES = (Kind.UNKNOWN, Kind.FACT, Kind.GAME_ID, Kind.TIME, Kind.TABLE)
_DECIDING = (Kind.PLAYER, *RESULT_KINDS, Kind.TEAM, Kind.ZAP, Kind.DRAW, Kind.VOID, Kind.QUIZ, Kind.CORRECT)
_USUAL_TOTALS = (10, 20, 25, 50, 100)


def a_second_table(inquiry: Inquiry) -> Iterator[Doubt]:
    first, *others = inquiry.mapping.columns.blocks
    players = {fold(column.header) for column in first if column.role.kind is Kind.PLAYER and column.header}
    for block in others:
        if len(players) > 1 and players <= {fold(column.header) for column in block if not column.told}:
            reason = f"A second table of games starts in column {column_letters(block[0].index)}."
            option = inquiry.meaning("Yes, rate only the first table", dict.fromkeys(block, IGNORED))
            yield inquiry.doubt(reason, "Leave it out? To rate it too, move its rows below the first.", [option])


def dates_go_both_ways(inquiry: Inquiry) -> Iterator[Doubt]:
    for day, month in (found.clash for found in inquiry.calendar.dates.values() if found.clash):
        reason = f"The date {quote(day.text)} has its day first, but {quote(month.text)} has its month first."
        options = [Option(way.capitalize(), way, [("Date order", way)]) for way in (DAY_FIRST, MONTH_FIRST)]
        yield inquiry.doubt(reason, "Which way are most of them?", options, topic="dates")


def a_quiz_has_no_mark(inquiry: Inquiry) -> Iterator[Doubt]:
    mapping = inquiry.mapping
    is_a_list = mapping.layout is Layout.PLAYER_ROWS and mapping.slots[0].score and not inquiry.rated
    if is_a_list and inquiry.in_order and quiz.looks_like_one(mapping.columns):
        yield Doubt("", replace(quiz.about_the_pass_mark(), reason="This looks like a quiz."))


def quiz_scores_may_be_counts(inquiry: Inquiry) -> Iterator[Doubt]:
    scores = inquiry.reader.scores if isinstance(inquiry.reader, AttemptReader) else None
    if scores and scores.column and (highest := scores.highest_count):
        totals = dict.fromkeys(total for total in (int(highest), *_USUAL_TOTALS) if total >= highest)
        options = [inquiry.meaning(f"Out of {total}", {scores.column: f"Score out of {total}"}) for total in totals]
        reason = f"The scores in {quote(scores.column.label)} may be counts of right answers, not percentages."
        yield Doubt(reason, Question("out of", "Out of how many are they?", options, reason=reason))


def two_columns_in_one_role(inquiry: Inquiry) -> Iterator[Doubt]:
    """Beside a place, a choice between two scores is not worth a question."""
    mapping = inquiry.mapping
    has_places = all(slot.place or slot.rank for slot in mapping.slots)
    ids = possible_ids(mapping.columns) if mapping.layout is Layout.PLAYER_ROWS else []
    kinds = set(_DECIDING) - {Kind.SCORE} if has_places else set(_DECIDING)
    deciding = {c.role: c for c in inquiry.used if c.cells and not c.told and (c in ids or c.role.kind in kinds)}
    for column in inquiry.left_over:
        rival = deciding.get(column.role)
        if not rival or (rival in ids and column not in ids):
            continue
        is_a_club = roles.is_team(column.header) != roles.is_team(rival.header)
        if not is_a_club and not _says_the_same(inquiry, column, rival):
            pair = sorted((rival, column), key=lambda each: each.index)
            options = [
                inquiry.meaning(quote(one.label), {other: IGNORED})._replace(value=one.label)
                for one, other in (pair, pair[::-1])
            ]
            doubt = inquiry.doubt(f"{named(pair)} both look like the {column.role}.", "Which is?", options)
            yield doubt._replace(touches=partial(_differs, column, rival), column=column)


def _differs(one: Column, other: Column, play: Play) -> bool:
    return any(row.at(one.index) != row.at(other.index) for row in play.rows)


def _says_the_same(inquiry: Inquiry, one: Column, other: Column) -> bool:
    """Two IDs that part the rows alike, two spellings of one result, or a name beside its number."""
    pairs = {(row.at(one.index), row.at(other.index)) for row in inquiry.every_row}
    filled = {(a, b) for a, b in pairs if a.text and b.text}
    is_one_to_one = len(filled) == len({a for a, _ in filled}) == len({b for _, b in filled})
    is_label = one.role.kind in (Kind.GAME_ID, Kind.RESULT) or (one.cells.are_numbers and other.cells.are_names)
    return all(a == b for a, b in pairs) or (is_label and is_one_to_one and bool(filled))


def a_column_parts_the_games(inquiry: Inquiry) -> Iterator[Doubt]:
    """Rows that a column sorts into twos or more may be several games, or teams."""
    if inquiry.mapping.layout is not Layout.PLAYER_ROWS:
        return
    for column in (column for column in inquiry.left_over if column.role.kind in _MAY_PART_GAMES):
        sorts = partial(_sorts_into_groups, column)
        # Figures such as a count of kills fall into pairs by chance, now and then.
        is_often = sum(map(bool, map(sorts, inquiry.in_order))) >= min(A_HABIT, len(inquiry.in_order) / 2)
        if is_often or "id" in column.words:
            name = named([column])
            options = [inquiry.meaning(f"Each {name} is a game of its own", {column: "Table"})]
            if not inquiry.mapping.team:
                options.append(inquiry.meaning(f"Players with the same {name} are a team", {column: "Team"}))
            reason = f"The column {name} sorts the players of a game into groups."
            doubt = inquiry.doubt(reason, "Does that matter?", [*options, inquiry.ignoring([column])])
            yield from inquiry.if_usual(doubt, column, sorts, NEARLY_ALL)


def _sorts_into_groups(column: Column, play: Play) -> bool | None:
    sizes = Counter(row.at(column.index).text for row in play.rows)
    return min(sizes.values()) > 1 and "" not in sizes if len(sizes) > 1 else None


def most_rows_give_no_game(inquiry: Inquiry) -> Iterator[Doubt]:
    """Games that are lost to an unknown mark or a repeated name have smaller questions, once any game is read."""
    has_strangers = any(c.cells.are_names and c.role.kind is Kind.UNKNOWN for c in inquiry.left_over)
    if not inquiry.in_order and has_strangers:
        yield Doubt("No row gives a game: the players' columns are empty.")
    elif not inquiry.read and inquiry.skips:
        question = (
            about_a_name_twice(inquiry.mapping, inquiry.skips, inquiry.answers) if inquiry.grouping.is_by_date else None
        )
        yield Doubt(f"No row gives a game. {_commonest(inquiry.failures or inquiry.skips)}", question)
    else:
        unexplained = [skip for skip in inquiry.failures if not isinstance(skip, Unreadable | NamedTwice)]
        if len(unexplained) > inquiry.read:
            yield Doubt(f"Most rows give no game. {_commonest(unexplained)}")
        elif len(inquiry.failures) > inquiry.read and inquiry.in_order[0].outcome in inquiry.failures:
            yield Doubt(f"Most rows give no game. {_commonest(inquiry.failures)}")


def _commonest(skips: list[Skip]) -> str:
    ((fix, _),) = Counter(skip.problem.fix for skip in skips).most_common(1)
    problem = next(skip.problem for skip in skips if skip.problem.fix == fix)
    return f"{problem.address}: {problem.message}"


def each_game_is_there_twice(inquiry: Inquiry) -> Iterator[Doubt]:
    """`Ann, Ben, won` and then `Ben, Ann, lost`."""
    slots = inquiry.mapping.slots
    games = [play.outcome for play in inquiry.rated if isinstance(play.outcome, Game)]
    if len(slots) != 2 or slots[0].rank or slots[0].first.role.owner is not Owner.SEAT or slots[0].first.told:
        return
    mirrored = sum(map(_mirror_each_other, games[::2], games[1::2]))
    share_ids = any(len(column.cells.counts) < len(column.cells) for column in inquiry.grouping.ids)
    if mirrored >= max(1 if share_ids else A_HABIT, NEARLY_ALL * len(games) / 2):
        own = {column: column.role.kind.title() for column in slots[0].own}
        others = dict.fromkeys([slots[1].first, *slots[1].own], IGNORED)
        once = inquiry.meaning("Yes, two rows are one game", {slots[0].first: "Player", **own, **others})
        options = [
            once._replace(settings=[*once.settings, ("Games end at", EVERY_SECOND_ROW)]),
            inquiry.meaning("No, each row is a game", {slots[0].first: "Player 1", slots[1].first: "Player 2"}),
        ]
        yield inquiry.doubt("Each game seems to be here twice, once from each side.", "Is it?", options)


def _mirror_each_other(one: Game, other: Game) -> bool:
    is_same = result_of(one) == result_of(other) and one.occasion.when == other.occasion.when
    return is_same and all(a.column != b.column for a, b in zip(one.seats, other.seats, strict=True))
