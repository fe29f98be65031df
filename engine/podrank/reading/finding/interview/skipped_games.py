"""The steps about games that are lost again and again: to an unknown mark, or to a name that is in a game twice."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from podrank.model import values
from podrank.model.answers import (
    MARK_LISTS,
    MEANS_ABSENT,
    MEANS_DRAW,
    MEANS_LAST,
    MEANS_LOSS,
    MEANS_SKIP,
    MEANS_ZERO,
    MISTAKE,
    NAMED_TWICE,
    NEW_GAME,
)
from podrank.model.cells import Cell
from podrank.model.problems import Skip
from podrank.model.text import count, quote
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.mapping import Layout, Mapping
from podrank.reading.extraction.marks import BLANK, ZERO, mark_in
from podrank.reading.extraction.skips import NamedTwice, Unplayed, Unreadable
from podrank.reading.finding.interview.answers import Answers, Given
from podrank.reading.finding.interview.question import Option, Question
from podrank.reading.names import is_private

RECURS = 2  # times
_DASH = "-"
_VALUES_AND_LABELS = {
    MEANS_ABSENT: ("absent", "They did not play"),
    MEANS_LAST: ("last", "They played, and lost or came last"),
    MEANS_ZERO: ("score", "They played, and scored 0"),
    MEANS_DRAW: ("draw", "The game was a draw"),
    MEANS_SKIP: ("skip", "The game should not count"),
}
_TWICE_IN_WORDS = {NEW_GAME: "A name that comes again starts a new game", MISTAKE: "A name that comes twice is a slip"}


def given_about_skips(answers: Answers, earlier: Sequence[Given]) -> Iterator[Given]:
    """The stored answers to these steps, and to any about marks that are not among the `earlier` ones."""
    for name in (name for name in MARK_LISTS if name not in {given.name for given in earlier}):
        for mark in answers.items(name) or ():
            _, label = _VALUES_AND_LABELS.get(name, ("", name))
            yield Given(name, mark, f"{_in_words(mark).capitalize() if mark == BLANK else quote(mark)}: {label}")
    if twice := answers.values.get(NAMED_TWICE):
        yield Given(NAMED_TWICE, twice, _TWICE_IN_WORDS[twice])


def _in_words(text: str) -> str:
    return "an empty cell" if text in ("", BLANK) else quote(text)


def about_skips(mapping: Mapping, skips: Sequence[Skip], answers: Answers) -> Question | None:
    """Fixtures are asked about only in an interview. In a rated log they are simply not played yet."""
    is_interview = answers.has_begun and not answers.are_confirmed
    unreadable = [s for s in skips if isinstance(s, Unreadable) and (is_interview or not isinstance(s, Unplayed))]
    return about_a_name_twice(mapping, skips, answers) or _about_an_unknown_mark(mapping, unreadable, answers)


def about_gaps(mapping: Mapping, answers: Answers, marks: Sequence[str] = (BLANK, _DASH, ZERO)) -> Question | None:
    """Where each player has a column, a blank, a dash or a 0 loses no game, but may not mean what it seems to."""
    columns = [slot.decider for slot in mapping.slots if slot.decider and mapping.has_a_column_per_player]
    if not columns or mapping.are_running_totals:
        return None
    rows, has_marks = mapping.table.sample.rows, bool(mapping.slots[0].result)
    only_winners_are_marked = all(sum(not values.is_nobody(row.at(c.index)) for c in columns) < 2 for row in rows)
    never_scored = any(column.cells and {*map(mark_in, column.cells.counts)} == {ZERO} for column in columns)
    with_a_zero = (seen for row in rows if ZERO in (seen := {mark_in(row.at(column.index)) for column in columns}))
    are_unplayed = len(columns) > 2 and all(seen == {ZERO} for seen in with_a_zero)  # weeks that are still to come
    zero_is_absent = never_scored or are_unplayed or mapping.slots[0].place
    likely = {
        BLANK: MEANS_LAST if only_winners_are_marked else MEANS_ABSENT,
        _DASH: MEANS_LAST if only_winners_are_marked else "",  # otherwise it is plainly an absence
        ZERO: "" if has_marks else MEANS_ABSENT if zero_is_absent else MEANS_ZERO,
    }
    for mark in (mark for mark in marks if likely[mark] and mark not in mapping.marks):
        cells = ((row.number, row.at(column.index)) for row in rows for column in columns)
        found = list(islice((number for number, cell in cells if mark_in(cell) == mark), RECURS))
        if len(found) == RECURS:
            return _about_a_mark(mapping, columns[0], "" if mark == BLANK else mark, likely[mark], answers, found[0])
    return None


def _about_an_unknown_mark(mapping: Mapping, skips: Sequence[Unreadable], answers: Answers) -> Question | None:
    by_mark: defaultdict[str, list[Unreadable]] = defaultdict(list)
    for skip in skips:
        if not is_private(skip.text) and (mark := mark_in(Cell(skip.text))) not in mapping.marks:
            by_mark[mark].append(skip)
    marked = {slot.result for slot in mapping.slots}
    for mark, own in sorted(by_mark.items(), key=lambda pair: -len(pair[1])):
        address, text = own[0].address, own[0].text
        column, reason = mapping.columns.all[address.column], f"{count(len(own), 'game')} cannot be rated yet."
        if column in marked and values.score(Cell(text)) and (answers.are_confirmed or not answers.has_begun):
            text = f"{quote(text)} is neither a win nor a loss. Are the results points or places?"
            return Question("meaning", text, [], reason=reason)
        cells = sum(each.cells.counts[Cell(text)] for slot in mapping.slots for each in slot.own)
        # Anything else that is there only once is likely to be a slip.
        is_meant = mark[:1] in ("x", ZERO) and not mark[1:2].isalnum()
        if (
            max(len(own), cells) >= RECURS
            or is_meant
            or (column in marked and answers.has_begun and not answers.are_confirmed)
        ):
            is_a_miss = mark[:1] == "x" and mapping.settings.lowest_score_wins is True
            is_a_loss = column in marked and bool(text) and not {MEANS_LOSS, MEANS_LAST} & {*mapping.marks.values()}
            likely = MEANS_ABSENT if mapping.has_a_column_per_player else MEANS_SKIP
            likely = MEANS_LAST if is_a_miss or (is_a_loss and mapping.is_answered) else likely
            return replace(_about_a_mark(mapping, column, text, likely, answers, address.row), reason=reason)
    return None


def _about_a_mark(mapping: Mapping, column: Column, text: str, likely: str, answers: Answers, row: int) -> Question:
    slots = [slot for slot in mapping.slots if column in slot.own]
    is_for_the_game = not slots or (len(mapping.slots) > 1 and not mapping.slots[1].own)
    allowed = {
        MEANS_ABSENT: not is_for_the_game,
        MEANS_LAST: bool(slots),
        MEANS_ZERO: any(slot.score == column for slot in slots),
        MEANS_DRAW: is_for_the_game or any(slot.result == column for slot in slots),
        MEANS_SKIP: True,
    }
    options = []
    for name, (value, label) in _VALUES_AND_LABELS.items():
        if allowed[name]:
            marks = ", ".join([*(answers.items(name) or ()), mark_in(Cell(text))])
            options.append(Option(label, value, answers.set(name, marks), ticked=name == likely))
    where = "where a player's result goes" if mapping.has_a_column_per_player else f"under {quote(column.label)}"
    return Question("odd", f"What does {_in_words(text)} {where} mean?", options, mark=text, row=row)


def about_a_name_twice(mapping: Mapping, skips: Sequence[Skip], answers: Answers) -> Question | None:
    twice = [skip for skip in skips if isinstance(skip, NamedTwice)]
    has_rows = mapping.layout is Layout.PLAYER_ROWS
    # With a row per player, one group of rows may hold several games. A slip seldom repeats two names.
    has_several_games = has_rows and any(skip.repeats > 1 for skip in twice)
    if NAMED_TWICE in answers.values or (len(twice) < RECURS and not has_several_games):
        return None
    ((player, _),) = Counter(skip.player for skip in twice).most_common(1)
    address = next(skip.address for skip in twice if skip.player == player)
    guests = ", ".join([*mapping.settings.guests, player])
    options = [
        Option("A new game has started by then", NEW_GAME, answers.set(NAMED_TWICE, NEW_GAME), ticked=True),
        Option(f"{quote(player)} stands for any visitor, and gets no rating", "visitor", [("Guests", guests)]),
        Option("It is a slip, so skip such games", MISTAKE, answers.set(NAMED_TWICE, MISTAKE), ticked=not has_rows),
    ]
    allowed = (has_rows, "," not in player, True)
    return Question(
        "twice",
        f"{quote(player)} is in one game twice ({mapping.table.where(address.row).lower()}). Why?",
        [option for option, is_allowed in zip(options, allowed, strict=True) if is_allowed],
        reason=f"{count(len(twice), 'game')} cannot be rated yet.",
        row=address.row,
    )
