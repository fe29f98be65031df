"""The steps about games that are lost again and again: to an unknown mark, or to a name that is in a game twice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from podrank.model import values
from podrank.model.answers import (
    MARK_LISTS,
    MEANS_ABSENT,
    MEANS_DRAW,
    MEANS_LAST,
    MEANS_SKIP,
    MEANS_ZERO,
    MISTAKE,
    NAMED_TWICE,
    NEW_GAME,
)
from podrank.model.cells import EMPTY, Cell
from podrank.model.problems import Skip
from podrank.model.text import count, quote
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.mapping import Layout, Mapping
from podrank.reading.extraction.marks import BLANK, ZERO, mark_in
from podrank.reading.extraction.skips import NamedTwice, Unreadable
from podrank.reading.finding.interview.answers import Answers, Given
from podrank.reading.finding.interview.question import Option, Question
from podrank.reading.names import is_private

RECURS = 2  # times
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
    return _about_a_name_twice(mapping, skips, answers) or _about_an_unknown_mark(mapping, skips, answers)


def about_gaps(mapping: Mapping, answers: Answers, marks: Sequence[str] = (BLANK, ZERO)) -> Question | None:
    """Where each player has a column, a blank or a 0 loses no game, but may not mean what it seems to."""
    columns = [slot.decider for slot in mapping.slots if slot.decider] if mapping.has_a_column_per_player else []
    if not columns or mapping.are_running_totals:
        return None
    rows = mapping.table.sample.rows
    has_lone_marks = all(sum(bool(row.at(column.index).text) for column in columns) < 2 for row in rows)
    for mark in (
        mark for mark in marks if mark not in mapping.marks and (mark == BLANK or not mapping.slots[0].result)
    ):
        found = [row for row in rows for column in columns if _is_gap(row.at(column.index), mark)]
        if len(found) >= RECURS:
            if mark == BLANK:
                likely = MEANS_LAST if has_lone_marks else MEANS_ABSENT
            else:
                never_scored = any(column.cells.share(lambda cell: _is_gap(cell, ZERO)) == 1 for column in columns)
                likely = MEANS_ABSENT if never_scored or mapping.slots[0].place else MEANS_ZERO
            text = "" if mark == BLANK else mark
            return _about_a_mark(mapping, columns[0], text, likely, answers, found[0].number)
    return None


def _is_gap(cell: Cell, mark: str) -> bool:
    return cell == EMPTY if mark == BLANK else values.score(cell) == 0


def _about_an_unknown_mark(mapping: Mapping, skips: Sequence[Skip], answers: Answers) -> Question | None:
    by_mark: dict[str, list[Unreadable]] = {}
    for skip in skips:
        if (isinstance(skip, Unreadable) and not is_private(skip.text) and not skip.text[:1].isdigit()) or _is_zero(
            skip
        ):
            assert isinstance(skip, Unreadable)
            by_mark.setdefault(mark_in(Cell(skip.text)), []).append(skip)
    for mark, own in sorted(by_mark.items(), key=lambda pair: -len(pair[1])):
        address, text = own[0].problem.address, own[0].text
        assert address
        cells = sum(column.cells.counts[Cell(text)] for slot in mapping.slots for column in slot.own)
        if mark not in mapping.marks and (
            max(len(own), cells) >= RECURS or mark in ("x", ZERO)
        ):  # these two are no slips
            is_a_miss = mark == "x" and mapping.settings.lowest_score_wins is True
            likely = MEANS_LAST if is_a_miss else MEANS_ABSENT if mapping.has_a_column_per_player else MEANS_SKIP
            question = _about_a_mark(mapping, mapping.columns.all[address.column], text, likely, answers, address.row)
            return replace(question, reason=f"{count(len(own), 'game')} cannot be rated yet.")
    return None


def _is_zero(skip: Skip) -> bool:
    return isinstance(skip, Unreadable) and mark_in(Cell(skip.text)) == ZERO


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
    where = "in a player's place" if mapping.has_a_column_per_player else f"under {quote(column.label)}"
    return Question("odd", f"What does {_in_words(text)} {where} mean?", options, mark=text, row=row)


def _about_a_name_twice(mapping: Mapping, skips: Sequence[Skip], answers: Answers) -> Question | None:
    twice = [skip for skip in skips if isinstance(skip, NamedTwice)]
    has_rows = mapping.layout is Layout.PLAYER_ROWS
    # With a row per player, one such group of rows may hold any number of games.
    is_all_lost = has_rows and len(twice) == len(skips) == 1 and len(mapping.table.rows) > mapping.settings.most_sides
    if NAMED_TWICE in answers.values or (len(twice) < RECURS and not is_all_lost):
        return None
    ((player, _),) = Counter(skip.player for skip in twice).most_common(1)
    address = next(skip.problem.address for skip in twice if skip.player == player)
    assert address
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
