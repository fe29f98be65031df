"""Giving a question what helps to answer it: the top of the table, a game in words for each option, and ways back."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from podrank.model.answers import LAYOUT, LOSER, WINNER
from podrank.model.problems import Skip
from podrank.model.text import quote
from podrank.reading.extraction.views import top_of, views_of
from podrank.reading.finding.finder import Finder
from podrank.reading.finding.interview.answers import CHANGE
from podrank.reading.finding.interview.confirm import game_in_words, other_first_row, summary_of
from podrank.reading.finding.interview.question import PICK_MANY, SHAPE, Option, Pairs, Question

Games = dict[int, str]  # in words, by row
_NAMING = (WINNER, LOSER)


def presented(question: Question, finder: Finder) -> Question:
    answers, columns, options, changes = finder.answers(), finder.columns(), question.options, list(question.changes)
    if question.topic == SHAPE and finder.suggestion:
        layout = finder.suggestion.answers.values[LAYOUT]
        options = [option._replace(ticked=option.value == layout) for option in options]
    elif question.pick != PICK_MANY and not question.summary:
        options = _with_examples(options, question.row, finder)
    if question.topic == SHAPE or question.summary:
        changes.append(other_first_row(columns.table, answers))
    if answers.stored:
        changes.append(answers.forget())
    return replace(
        question,
        text=f"In {quote(columns.table.tab)}: {question.text}" if answers.among_tabs else question.text,
        options=options,
        changes=changes,
        columns=views_of(columns, None, answers.among_tabs),
        top=top_of(columns),
        preview=partial(_latest_games, finder),
    )


def _latest_games(finder: Finder, settings: Pairs) -> list[str]:
    found = finder.by_ticks(settings)
    return summary_of(finder.trial(found.mapping.sample)).games if found else []


def _games_by_row(option: Option, finder: Finder) -> Games:
    """The games in words that this option leads to. There are none for a column, or for starting again."""
    if option.example or option.column or option.value == CHANGE or not (found := finder.by_ticks(option.settings)):
        return {}
    plays = (play for play in finder.trial(found.mapping.sample).in_order if not isinstance(play.outcome, Skip))
    return {row.number: game_in_words(play, found.mapping.table) for play in plays for row in play.rows}


def _with_examples(options: Sequence[Option], row: int, finder: Finder) -> list[Option]:
    """Each shows the same game: the one in `row`, or else the first on which they differ most."""
    games = [_games_by_row(option, finder) for option in options]

    def merit(number: int) -> tuple[int, int]:
        words = [own[number] for own in games if number in own]
        return len(set(words)), len(words)

    row = row or max(sorted(set[int]().union(*games)), key=merit, default=0)
    likely = _likeliest(options, games)
    return [
        option._replace(example=option.example or own.get(row, ""), ticked=option is likely)
        for option, own in zip(options, games, strict=True)
        if own or not any(games) or option.value not in _NAMING  # cells that name nobody cannot say who won
    ]


def _likeliest(options: Sequence[Option], games: Sequence[Games]) -> Option | None:
    """The ticked one, unless it says that the cells name the winner, and they turn out to name nobody."""
    ticked, own = next(((o, own) for o, own in zip(options, games, strict=True) if o.ticked), (None, {}))
    if own or not ticked or ticked.value not in _NAMING:
        return ticked
    return next((option for option in options if option.value not in _NAMING), ticked)
