"""Things to check in games that were rated all the same."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta

from podrank.model.games import Attempt, Game
from podrank.model.nights import has_time
from podrank.model.problems import Address, Problem
from podrank.model.text import count, fold, listed, quote
from podrank.reading.extraction.extract import Extraction
from podrank.reading.extraction.games import GameReader
from podrank.reading.extraction.mapping import Layout
from podrank.reading.extraction.remarks import LIST_THEM
from podrank.reading.extraction.table import A_HABIT

Rated = Sequence[tuple[int, Game | Attempt]]  # each with the index of its group of rows
SENT_TWICE_WITHIN = timedelta(minutes=1)
_MOST_ROWS_NAMED = 8
_GAMES_FOR_EACH_REPEATED_ID = 3
_GAMES_FOR_EACH_WITHOUT_A_WINNER = 5


def flags(extraction: Extraction, rated: Rated, today: date) -> Iterator[Problem]:
    calendar, groups = extraction.calendar, extraction.grouping.groups
    yield from calendar.guesses()
    yield from filter(None, (calendar.problem(groups[index][0], today) for index, _ in rated))
    if extraction.mapping.layout is not Layout.ENTERED:  # the entry page has already asked
        yield from _sent_twice(extraction, rated)
    yield from _shared_ids(extraction, rated)
    yield from _strangers(extraction, rated)


def _sent_twice(extraction: Extraction, rated: Rated) -> Iterator[Problem]:
    calendar, groups = extraction.calendar, extraction.grouping.groups
    latest: dict[object, tuple[datetime, int]] = {}
    for index, game in rated if calendar.dated else ():
        row = groups[index][0]
        sent = calendar.stamped(row) if calendar.stamp else calendar.when(row)
        if not sent or not has_time(sent) or not (calendar.stamp or sent.second):
            continue  # without seconds, it may be when the evening began
        result = (game.player, game.quiz, game.score) if isinstance(game, Attempt) else result_of(game)
        earlier, earlier_row = latest.get(result, (datetime.min, 0))
        if abs(sent - earlier) <= SENT_TWICE_WITHIN:
            what = f"Row {earlier_row} has the same result, sent within a minute of this one. Both were rated."
            address = Address(game.occasion.tab, row.number, calendar.dated[-1].index)
            yield Problem(address, what, "Delete one if it was sent twice.")
        latest[result] = sent, row.number


def result_of(game: Game) -> object:
    """Equal for two games with the same title, sides, places and scores."""
    return game.occasion.title, game.places, game.sizes, tuple((seat.player, seat.score) for seat in game.seats)


def _shared_ids(extraction: Extraction, rated: Rated) -> Iterator[Problem]:
    """A Game ID that two one-row games share, unless the group numbers each day's or season's games afresh."""
    if extraction.mapping.has_a_row_per_player or not extraction.grouping.ids:
        return
    column, groups = extraction.grouping.ids[0], extraction.grouping.groups
    ids = [(fold(text), game.occasion) for index, game in rated if (text := groups[index][0].at(column.index).text)]
    first: dict[str, int] = {}
    repeats = [(own, earlier) for key, own in ids if (earlier := first.setdefault(key, own.row)) != own.row]
    start_afresh = len({(key, occasion.when, occasion.season) for key, occasion in ids}) == len(ids)
    if start_afresh and len(repeats) >= max(A_HABIT, len(ids) // _GAMES_FOR_EACH_REPEATED_ID):
        return
    for occasion, earlier in repeats:
        what = f"Row {earlier} has the same Game ID. Both games were rated."
        fix = "Delete one if it was typed twice, or give it an ID of its own."
        yield Problem(Address(occasion.tab, occasion.row, column.index), what, fix)


def _strangers(extraction: Extraction, rated: Rated) -> Iterator[Problem]:
    strangers = extraction.reader.strangers if isinstance(extraction.reader, GameReader) else {}
    games = (game for _, game in rated if isinstance(game, Game)) if strangers else ()
    seats = [game.seats[-1] for game in games if fold(game.seats[-1].player) in strangers]
    times = Counter(seat.player for seat in seats)
    for seat in (seat for seat in seats if times[seat.player] == 1):
        what = f"{quote(seat.player)} is in no other game, and was rated as a player."
        address = Address(extraction.mapping.table.tab, seat.row, seat.column)
        yield Problem(address, what, LIST_THEM, doubted_name=seat.player)


def without_a_first_place(addresses: Sequence[Address], games: int) -> list[Problem]:
    """Where it happens often, the winners are computers or strangers, left out on purpose."""
    if len(addresses) >= max(A_HABIT, (games - len(addresses)) // _GAMES_FOR_EACH_WITHOUT_A_WINNER):
        return []
    what = "Nobody is in first place, so the best of these players was given the win."
    return [Problem(address, what, "Add the winner, if they are missing.") for address in addresses]


def unplayed(found: Sequence[tuple[date | None, Problem]], latest: date | None, today: date) -> list[Problem]:
    """Fixtures make one note. A game that others have since passed is more likely one whose result was forgotten."""
    forgotten = [problem for day, problem in found if day and latest and day < latest]
    is_alone = len(found) == 1 and (found[0][0] or today) <= today
    if is_alone or len(forgotten) == len(found) < A_HABIT:
        return [problem for _, problem in found]
    if len(forgotten) >= A_HABIT:
        forgotten = []  # fixtures that are played in any order
    waiting = [problem.address for _, problem in found if problem.address and problem not in forgotten]
    rows = [str(address.row) for address in waiting[:_MOST_ROWS_NAMED]]
    if len(waiting) > len(rows):
        rows.append(f"{len(waiting) - len(rows):,} more")
    where = f"rows {listed(rows)}" if len(rows) > 1 else f"row {rows[0]}"
    what = f"Not played yet: {count(len(waiting), 'game')} with no result, in {where}."
    return [*forgotten, Problem(waiting[0], what, "Each is rated once its result is filled in.")]
