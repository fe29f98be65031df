"""The Reading tab: a question if there is one, the answers so far, every column's meaning, and the latest games.

The tab is pure output. The add-on turns a tick or a choice in the first column into the settings in the last, and
sheets_addon/Code.js knows these forms of that last cell:

    Name=value      one or more lines, all of which a tick stores
    Name=           takes what was chosen or typed as its value
    + value         one of several boxes. Ticking it does nothing yet
    Name: the ticks a tick here stores the values of the ticked boxes just above
"""

from collections.abc import Iterator, Sequence

from podrank.model.problems import column_letters
from podrank.model.text import listed
from podrank.reading.extraction.extract import Outcome
from podrank.reading.extraction.mapping import Layout
from podrank.reading.extraction.views import MEANINGS, ColumnView
from podrank.reading.finding.interview.question import COLUMN, PICK_MANY, PICK_TEXT, Option, Question, Summary
from podrank.reading.log import Log
from podrank.reading.wording import in_words
from podrank.sections.table import Dropdown, OutputColumn, OutputTable, OutputValue, Style, TickBox, caption

LATEST_GAMES = 5
_MOST_COLUMNS = 200
_PLAYERS_A_ROW = 20
_COLUMNS = (
    OutputColumn("Choose", Style.TOPIC, 70),  # the first three fit a phone
    OutputColumn("What", Style.PROSE, 150),
    OutputColumn("Example", Style.PROSE, 110),
    OutputColumn("In Settings", Style.PROSE, 420),
)
Rows = Iterator[Sequence[OutputValue]]


def reading_table(found: Log | Question) -> OutputTable:
    if isinstance(found, Question):
        rows = [*_question(found), *_changes(found.changes), *_columns(found.columns if found.topic == COLUMN else ())]
        return OutputTable([caption("Podrank has a question about your log.")], _COLUMNS, rows)
    rows = [["Your log", found.describe()], []]
    rows += _question(found.offer) if found.offer else ()
    rows += [*_games(found), *_changes(found.changes), *_columns(columns_of(found))]
    return OutputTable([caption("How your log was read.")], _COLUMNS, rows)


def columns_of(log: Log) -> list[ColumnView]:
    return [column for reading in log.readings for column in reading.columns]


def latest_games(log: Log) -> list[tuple[str, str]]:
    """Where each one is, and its words, newest first."""
    turned = {reading.tab for reading in log.readings if reading.layout is Layout.PLAYERS_DOWN}
    imported = {reading.tab for reading in log.readings if reading.is_imported}

    def where(game: Outcome) -> str:
        tab, row = game.occasion.tab, game.occasion.row
        place = f"column {column_letters(row - 1)}" if tab in turned else f"row {row}"
        if tab in imported:
            place = f"{game.occasion.title or 'a play'} on {game.occasion.day or 'no date'}"
        return f"{tab}, {place}" if len(log.readings) > 1 else place[0].upper() + place[1:]

    return [(where(game), in_words(game)) for game in reversed(log.played[-LATEST_GAMES:])]


def _question(question: Question) -> Rows:
    if question.summary:
        yield from [["Why", question.reason]] if question.reason else []
        yield from _summary(question.summary)
    yield ["Question", question.text if question.summary else question.what]
    if question.pick == PICK_MANY:
        for option in question.options:
            yield [TickBox(option.ticked), option.label, option.example, f"+ {option.value}"]
        yield [TickBox(), "Done: tick here when the boxes above are right", None, f"{question.setting}: the ticks"]
        ((_, likely),) = question.likeliest
        advice = "If nothing happens, type the list in the cell to the left"
        yield [None, advice, f"Such as: {likely}", f"{question.setting}="]
    else:
        for option in question.options:
            is_suggested = option.ticked and not question.summary
            label = f"{option.label} (likely)" if is_suggested else option.label
            yield [TickBox(), label, option.example, "\n".join(option.lines)]
    if question.pick == PICK_TEXT:
        yield [None, "Or type the names in the cell to the left", None, f"{question.setting}="]
    yield []


def _summary(summary: Summary) -> Rows:
    for index, game in enumerate(summary.games):
        yield [None if index else "Latest games", game]
    for start in range(0, len(summary.players), _PLAYERS_A_ROW):
        yield [None if start else "Players", listed(summary.players[start : start + _PLAYERS_A_ROW])]
    yield ["In all", summary.counts]
    yield from ([None, reason] for reason in summary.reasons)


def _changes(changes: Sequence[Option]) -> Rows:
    if changes:
        yield ["Wrong?", "Tick one of these."]
        for change in changes:
            label = f"Change this: {change.label}" if change.is_an_answer else change.label
            yield [TickBox(), label, None, "\n".join(change.lines)]
        yield []


def _columns(columns: Sequence[ColumnView]) -> Rows:
    has_tabs = len({column.tab for column in columns}) > 1
    if columns:
        yield ["Columns", "To use one for decks, titles, seasons or the like, pick that beside it."]
    for column in columns[:_MOST_COLUMNS]:
        header = f"{column.tab}: {column.header}" if has_tabs else column.header
        yield [Dropdown(column.meaning, MEANINGS), header, " · ".join(column.examples), f"{column.setting}="]
    if len(columns) > _MOST_COLUMNS:
        yield ["More", f"{len(columns) - _MOST_COLUMNS:,} more columns. `podrank columns` lists them all."]


def _games(log: Log) -> Rows:
    if games := latest_games(log):
        yield ["Latest games", "Check that this is what happened."]
        yield from ([where, words] for where, words in games)
        yield []
