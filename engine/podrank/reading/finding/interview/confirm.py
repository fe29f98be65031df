"""The last step: what the answers give, and the ways to change one of them."""

from collections.abc import Iterator, Sequence

from podrank.model.answers import A_GAME, CONFIRMED, FIRST_ROW, HEADERS, NO, RESULT_COLUMNS, YES
from podrank.model.games import Attempt
from podrank.model.problems import Problem, Skip
from podrank.model.text import clip, count
from podrank.reading.extraction.extract import Play
from podrank.reading.extraction.mapping import Lists
from podrank.reading.extraction.table import Table
from podrank.reading.finding.interview.answers import Answers, Given
from podrank.reading.finding.interview.question import CONFIRM, Option, Question, Summary
from podrank.reading.finding.trial import Trial
from podrank.reading.names import is_private
from podrank.reading.wording import in_words

_GAMES_SHOWN, _MOST_REASONS, _LONGEST_GAME = 3, 5, 300


def confirmation(trial: Trial, given: Sequence[Given], answers: Answers) -> Question:
    summary = summary_of(trial)
    text, options = "Is this what happened?", [answers.start_again("No, ask me step by step")]
    if summary.read:
        options.insert(0, Option("Yes, rate my games", YES, answers.only([*given, Given(CONFIRMED, YES)]), ticked=True))
    else:
        text, options = (
            "These answers give no games. Change one of them, or start again.",
            [answers.start_again("Start again")],
        )
    changes = list(changes_to(given, answers))
    own_results = [column for slot in trial.mapping.slots for column in slot.own if slot.chairs or slot.side]
    if len(pair := answers.items(RESULT_COLUMNS) or []) == len(own_results) == 2:
        swapped = [
            each._replace(value=", ".join(pair[::-1])) if each.name == RESULT_COLUMNS else each for each in given
        ]
        changes.append(Option("The two sides' results are the wrong way round", "swap", answers.only(swapped)))
    return Question(CONFIRM, text, options, summary=summary, changes=changes)


def changes_to(given: Sequence[Given], answers: Answers) -> Iterator[Option]:
    """An option for each answer. It withdraws that one and the later ones, which may depend on it."""
    for index, answer in enumerate(given):
        if answer.words and answers.has_begun:
            yield Option(answer.words, answer.name, answers.back_to([*given[:index], Given(CONFIRMED, NO)]))
        elif answer.words:
            yield Option(answer.words, answer.name, answers.back_to([*given[:index], *given[index + 1 :]]))


def other_first_row(table: Table, answers: Answers) -> Option:
    """The option for a first row that was taken for the wrong thing."""
    if table.header.number:
        words, value = f"My table has no headers: row {table.header.number} is a game", A_GAME
    else:
        words, value = "My table starts with headers, which were read as a game", HEADERS
    return Option(words, value, answers.only([Given(FIRST_ROW, value)]))


def summary_of(trial: Trial) -> Summary:
    read = [play for play in trial.in_order if not isinstance(play.outcome, Skip)]
    players: dict[str, None] = {}
    for play in read:
        if isinstance(play.outcome, Attempt):
            players[play.outcome.player] = None
        else:
            players |= {seat.player: None for entrant in play.entrants for seat in entrant.seats}
    table = trial.mapping.table
    games = [game_in_words(play, table) for play in reversed(read[-_GAMES_SHOWN:])]
    reasons = list(_reasons([skip.problem for skip in trial.skips], table))
    return Summary(games, sorted(players, key=str.casefold), len(read), len(trial.skips), reasons)


def game_in_words(play: Play, table: Table) -> str:
    """With the numbers as they were typed, so that a winner who should have lost stands out."""
    where = table.where(play.rows[0].number)
    if not play.outcome or isinstance(play.outcome, Skip):
        return f"{where} is left out"
    if any(is_private(seat.player) for entrant in play.entrants for seat in entrant.seats):
        return f"{where}: a game with a note or an e-mail address among its players"
    typed = {
        entrant.seats[0].player: entrant.row.at(column.index).text
        for entrant in play.entrants
        if (column := entrant.slot.place or entrant.slot.score) and entrant.slot.lists is not Lists.EVERYONE
    }
    return f"{where}: {clip(in_words(play.outcome, typed), _LONGEST_GAME)}"


def _reasons(problems: Sequence[Problem], table: Table) -> Iterator[str]:
    """The first of each kind, commonest kind first."""
    kinds: dict[str, list[Problem]] = {}
    for problem in problems:
        kinds.setdefault(problem.fix, []).append(problem)
    in_order = sorted(kinds.values(), key=len, reverse=True)
    for first, *others in in_order[:_MOST_REASONS]:
        cell = first.address and table.address(first.address.row, first.address.column).cell
        yield f"{cell}: {first.what}" + (
            f" There {'are' if others[1:] else 'is'} {len(others):,} more like it." if others else ""
        )
    if rest := sum(map(len, in_order[_MOST_REASONS:])):
        yield f"{count(rest, 'more game')} for other reasons, which Problems will list."
