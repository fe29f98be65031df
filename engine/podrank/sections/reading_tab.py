"""The Reading tab: the question if there is one, every column with its meaning, and the latest games in words.

The tab is pure output. The add-on turns a tick or a choice in the first column into the settings in the last, where a
line that ends in = takes the choice as its value. sheets_addon/Code.js knows these two columns.
"""

from collections.abc import Iterator, Sequence

from podrank.model.text import count, quote
from podrank.reading.finding.interview.question import Question
from podrank.reading.log import Log
from podrank.reading.views import MEANINGS, ColumnView
from podrank.reading.wording import in_words
from podrank.sections.table import Dropdown, OutputColumn, OutputTable, OutputValue, Style, TickBox, caption

LATEST_GAMES = 5
_MOST_COLUMNS = 200
_COLUMNS = (
    OutputColumn("Choose", Style.TOPIC, 90),  # the first three fit a phone
    OutputColumn("What", Style.PROSE, 124),
    OutputColumn("Example", Style.PROSE, 110),
    OutputColumn("In Settings", Style.PROSE, 260),
)


def reading_table(found: Log | Question) -> OutputTable:
    if isinstance(found, Question):
        rows = [*_question(found), *_columns(found.columns)]
        return OutputTable([caption("Podrank has a question about your log.")], _COLUMNS, rows)
    rows = [["Your log", found.describe()], [], *_namesakes(found), *_columns(columns_of(found)), *_games(found)]
    return OutputTable([caption("How your log was read.")], _COLUMNS, rows)


def columns_of(log: Log) -> list[ColumnView]:
    return [column for reading in log.readings for column in reading.columns]


def latest_games(log: Log) -> list[tuple[str, str]]:
    """Each one's row and words, newest first."""
    has_tabs = len(log.readings) > 1
    return [
        (f"{game.occasion.tab}, row {game.occasion.row}" if has_tabs else f"Row {game.occasion.row}", in_words(game))
        for game in reversed(log.played[-LATEST_GAMES:])
    ]


def _question(question: Question) -> Iterator[Sequence[OutputValue]]:
    yield ["Question", question.what]
    for option in question.options:
        yield [TickBox(), option.label, option.example, "\n".join(option.lines)]
    if question.options and question.columns:
        yield ["None of these", "Choose what each column means, below."]
    yield []


def _namesakes(log: Log) -> Iterator[Sequence[OutputValue]]:
    """Each answer holds the whole of its setting, so one name is asked about at a time."""
    if not log.namesakes:
        return
    (name, *others), settings = log.namesakes, log.settings
    more = f" Then there {'are' if others[1:] else 'is'} {count(len(others), 'more name')} to decide." if others else ""
    yield ["Same name", f"{quote(name)} has used several e-mail addresses, and is rated as one player.{more}"]
    namesakes, one_person = (", ".join([*names, name]) for names in (settings.namesakes, settings.one_person))
    yield [TickBox(), "They are different people", f"{name} and {name} (2)", f"Namesakes={namesakes}"]
    yield [TickBox(), "It is one person", name, f"One person={one_person}"]
    yield []


def _columns(columns: Sequence[ColumnView]) -> Iterator[Sequence[OutputValue]]:
    has_tabs = len({column.tab for column in columns}) > 1
    if columns:
        yield ["Columns", "To change a meaning, pick another."]
    for column in columns[:_MOST_COLUMNS]:
        header = f"{column.tab}: {column.header}" if has_tabs else column.header
        yield [Dropdown(column.meaning, MEANINGS), header, " · ".join(column.examples), f"{column.setting}="]
    if len(columns) > _MOST_COLUMNS:
        yield ["More", f"{len(columns) - _MOST_COLUMNS:,} more columns. `podrank columns` lists them all."]


def _games(log: Log) -> Iterator[Sequence[OutputValue]]:
    if games := latest_games(log):
        yield []
        yield ["Latest games", "Is this what happened?"]
        yield from ([row, words] for row, words in games)
