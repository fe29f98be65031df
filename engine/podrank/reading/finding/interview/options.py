"""Turning a doubt into options. Each is tried, so none is offered that gives no games."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from podrank.model.games import Attempt
from podrank.model.problems import Refusal, Skip
from podrank.model.text import clip
from podrank.reading.extraction.columns import Columns
from podrank.reading.extraction.mapping import NoMapping
from podrank.reading.extraction.table import NEARLY_ALL
from podrank.reading.finding.doubts.trial import Answer, Doubt, Trial
from podrank.reading.finding.interview.proposals import proposals
from podrank.reading.finding.interview.question import MOST_OPTIONS, Option
from podrank.reading.headers.kinds import RESULT_KINDS, Kind
from podrank.reading.headers.roles import role_of
from podrank.reading.names import is_private
from podrank.reading.views import setting_name
from podrank.reading.wording import in_words

Pairs = list[tuple[str, str]]
_LONGEST_EXAMPLE = 300


class _Tried(NamedTuple):
    label: str
    settings: Pairs
    games: dict[int, str]  # in words, for each row that gives one
    share: float  # of the rows' games that could be read
    key: object  # equal for answers that come to the same


def options_for(doubt: Doubt, mapping: Columns, try_with: Callable[[Pairs], Trial], among_tabs: bool) -> list[Option]:
    """The doubt's own answers, then what the cells suggest, and last the answer that changes nothing."""

    def attempt(answers: Iterable[Answer]) -> Iterator[_Tried]:
        for answer in answers:
            columns = [(setting_name(mapping, c, among_tabs), meaning) for c, meaning in answer.columns.items()]
            settings = [*columns, *answer.settings.items()]
            with suppress(NoMapping, Refusal):
                if (tried := _tried(answer.label, settings, try_with(settings))).games:
                    yield tried

    own, last = list(attempt(doubt.answers)), list(attempt(filter(None, [doubt.otherwise])))
    answers = [proposal.answer for proposal in proposals(mapping)] if doubt.is_open else []
    suggested = list(attempt(filter(_obeys_settings, answers)))
    if not (own or last or suggested):  # what Settings says is questioned only if nothing else would do
        suggested = list(attempt(answers))
    room = MOST_OPTIONS - len(last)
    kept = [*own, *_varied(_worth_offering(suggested, [*own, *last]), room - len(own))][:room] + last
    row = _telling_row(kept)
    return [Option(each.label, _example(each, row), each.settings) for each in kept]


def _obeys_settings(answer: Answer) -> bool:
    return all(role_of(meaning) == role_of(column.told) for column, meaning in answer.columns.items() if column.told)


def _worth_offering(suggested: Sequence[_Tried], offered: Sequence[_Tried]) -> list[_Tried]:
    """Those that read most rows, and come to something new. The ones that read nearly all come first."""
    seen, fresh = [each.key for each in offered], []
    for each in sorted(suggested, key=lambda each: each.share < NEARLY_ALL):
        if each.share > 1 / 2 and each.key not in seen:
            seen.append(each.key)
            fresh.append(each)
    return fresh


def _example(option: _Tried, row: int) -> str:
    """An option that makes no game of that row shows its own first game."""
    row = row if row in option.games else min(option.games)
    return f"Row {row}: {clip(option.games[row], _LONGEST_EXAMPLE)}"


def _varied(found: Sequence[_Tried], room: int) -> list[_Tried]:
    """Where not all fit, each source of results gets an option before the likeliest gets its third."""
    times: Counter[frozenset[str]] = Counter()
    turns = []
    for index, each in enumerate(found):
        source = frozenset(name for name, meaning in each.settings if _gives_results(meaning))
        is_likeliest = source == next(iter(times), source)
        turns.append((max(0, times[source] - is_likeliest), index))
        times[source] += 1
    return [found[index] for index in sorted(index for _, index in sorted(turns)[: max(room, 0)])]


def _gives_results(meaning: str) -> bool:
    return meaning == "Winner" or role_of(meaning).kind in (*RESULT_KINDS, Kind.SCORELINE)


def _tried(label: str, settings: Pairs, trial: Trial) -> _Tried:
    games = {}
    for play in trial.tried:
        if play.outcome and not isinstance(play.outcome, Skip):
            names = [seat.player for entrant in play.entrants for seat in entrant.seats]
            is_quotable = trial.mapping.settings.names_hold or not any(map(is_private, names))
            words = in_words(play.outcome) if is_quotable else "a game with a note among its players"
            games.update(dict.fromkeys((row.number for row in play.rows), words))
    read = len(trial.rated)
    marks = {play.outcome.mark for play in trial.rated if isinstance(play.outcome, Attempt)}
    return _Tried(
        label[0].upper() + label[1:], settings, games, read / max(1, read + len(trial.failed)), (games, marks)
    )


def _telling_row(options: Sequence[_Tried]) -> int:
    """The first game on which they differ most, if possible one that they all read."""
    rows = sorted({row for option in options for row in option.games})

    def merit(row: int) -> tuple[int, int]:
        words = [option.games[row] for option in options if row in option.games]
        return len(set(words)) + (len(words) < len(options)), len(words)

    return max(rows, key=merit, default=0)
