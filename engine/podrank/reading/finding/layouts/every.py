"""Picking among the layouts: the first that the headers fit, or the one that the keeper names."""

from dataclasses import replace

from podrank.model.answers import (
    COLUMN_PER_PLAYER,
    DOWN_THE_SIDE,
    LAYOUT,
    ROW_PER_ATTEMPT,
    ROW_PER_GAME,
    ROW_PER_PLAYER,
)
from podrank.model.text import quote
from podrank.reading.extraction.columns import MOST_COMPARED, Columns, pools
from podrank.reading.extraction.mapping import Mapping
from podrank.reading.finding.interview.answers import Answers, Given
from podrank.reading.finding.interview.question import SHAPE, Option, Question
from podrank.reading.finding.interview.steps import Interview
from podrank.reading.finding.layouts import (
    finishing_order,
    game_rows,
    player_columns,
    player_rows,
    players_down,
    quiz,
    seats,
    winners_and_losers,
)
from podrank.reading.finding.layouts.slots import NoMapping
from podrank.reading.headers.kinds import Kind, Owner

# A quiz's questions can look like any header, so it comes first.
_BY_HEADERS = (
    quiz.by_headers,
    player_columns.by_headers,
    seats.by_headers,
    finishing_order.by_headers,
    winners_and_losers.by_headers,
    player_rows.by_headers,
)
_BY_ANSWERS = {
    ROW_PER_GAME: game_rows.by_answers,
    ROW_PER_PLAYER: player_rows.by_answers,
    COLUMN_PER_PLAYER: player_columns.by_answers,
    DOWN_THE_SIDE: players_down.by_answers,
    ROW_PER_ATTEMPT: quiz.by_answers,
}
_LABELS = {
    ROW_PER_GAME: "Each row is a game, with the players' names in it",
    ROW_PER_PLAYER: "Each row is one player, so a game takes several rows",
    COLUMN_PER_PLAYER: "Each player has a column, with their name at the top",
    DOWN_THE_SIDE: "Each player has a row, and each game has a column",
    ROW_PER_ATTEMPT: "Each row is one person's try at a quiz, which has a pass mark",
}
_TINY_TABLES = {
    ROW_PER_GAME: "Won | Lost\nAda | Bo\nCleo | Ada",
    ROW_PER_PLAYER: "No. | Who | Pts\n1 | Ada | 12\n1 | Bo | 7",
    COLUMN_PER_PLAYER: "Ada | Bo | Cleo\n12 | 7 | 9\n8 | 15 | 4",
    DOWN_THE_SIDE: "Who | Mon | Tue\nAda | 12 | 8\nBo | 7 | 15",
    ROW_PER_ATTEMPT: "Who | Score\nAda | 19/20\nBo | 14/20",
}


def by_headers(columns: Columns) -> Mapping:
    """Raises NoMapping if they fit no layout."""
    if len(columns.players()) > MOST_COMPARED:
        raise NoMapping(
            f"More than {MOST_COMPARED} columns of {quote(columns.table.tab)} seem to hold one game's players."
        )
    for layout in _BY_HEADERS:
        if mapping := layout(columns):
            return mapping
    raise NoMapping("")


def about_the_layout(columns: Columns, answers: Answers) -> Question:
    likeliest = likely_layouts(columns)[0]
    options = [
        Option(label, layout, answers.set(LAYOUT, layout), _TINY_TABLES[layout], ticked=layout == likeliest)
        for layout, label in _LABELS.items()
    ]
    return Question(SHAPE, "Which of these looks most like your table?", options)


def by_answers(interview: Interview) -> Mapping:
    """Raises the first Question that has no answer."""
    layout = interview.answers.values.get(LAYOUT)
    if not layout:
        raise about_the_layout(interview.columns, interview.answers)
    interview.given.append(Given(LAYOUT, layout, _LABELS[layout]))
    return replace(_BY_ANSWERS[layout](interview), is_answered=True)


def likely_layouts(columns: Columns) -> list[str]:
    """All of them, likeliest first."""
    names = game_rows.likely_names(columns)
    ids_repeat = any(0 < len(c.cells.counts) <= len(c.cells) / 2 for c in columns.having(Kind.GAME_ID))
    suggested = (
        (ROW_PER_ATTEMPT, quiz.looks_like_one(columns)),
        (ROW_PER_PLAYER, ids_repeat),
        (ROW_PER_GAME, pools(names) or columns.players(Owner.SEAT, Owner.PLACE, Owner.LOSER)),
        (DOWN_THE_SIDE, players_down.looks_like_it(columns)),
        (ROW_PER_PLAYER, columns.players(Owner.NONE)),
        (COLUMN_PER_PLAYER, not names and player_columns.likely_players(columns)),
    )
    usual = (ROW_PER_PLAYER, COLUMN_PER_PLAYER, ROW_PER_GAME, DOWN_THE_SIDE, ROW_PER_ATTEMPT)
    return list(dict.fromkeys([*(layout for layout, is_suggested in suggested if is_suggested), *usual]))
