"""Reading a whole workbook: its settings, its players, and the tabs that are its log."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from heapq import merge

from podrank.model.answers import tab_key
from podrank.model.cells import Book
from podrank.model.emails import has_address, masked
from podrank.model.games import Adjustment, Attempt, Game, Unrated
from podrank.model.lazy import lazy
from podrank.model.problems import Address, BadSetting, Problem, Refusal
from podrank.model.settings import Settings
from podrank.model.settings_tab import read_settings
from podrank.model.tabs import SETTINGS_TAB
from podrank.model.text import quote
from podrank.reading.adjustments import read_adjustments
from podrank.reading.choice import Choice, NoLog, is_companion, tabs_named
from podrank.reading.entered import entered_tab, has_scores, typed_and_entered, with_seasons
from podrank.reading.extraction.cells import Cast
from podrank.reading.extraction.extract import Outcome, check_seats
from podrank.reading.extraction.order import Moment
from podrank.reading.extraction.reading import Reading
from podrank.reading.finding.finder import Context
from podrank.reading.finding.interview.question import SHAPE, Option, Question
from podrank.reading.imports.tabs import Importer
from podrank.reading.league_titles import with_league_marked
from podrank.reading.namesakes import about_namesakes, part_namesakes
from podrank.reading.near_misses import near_misses
from podrank.reading.roster import Roster, read_roster
from podrank.reading.setting_checks import bad_meanings, missing_tabs, settings_that_fit_no_tab, unused_settings
from podrank.reading.tab import Candidate, RatedTab


class NeedsWhole(Exception):
    """These tabs are the log, and the book holds only their tops."""

    def __init__(self, tabs: list[str]) -> None:
        self.tabs = tabs


@dataclass(frozen=True)
class Log:
    readings: list[Reading]  # one for each tab that was rated
    played: list[Outcome]  # in order of play
    settings: Settings
    roster: Roster
    problems: list[Problem]
    other_logs: list[str]  # tabs that also have games
    title: str
    today: date
    offer: Question | None = None  # a question that stops nothing, but whose answer could change the ratings
    changes: Sequence[Option] = ()  # the answers that the reading rests on. Picking one asks that question again
    adjustments: Sequence[Adjustment] = ()

    @lazy
    def games(self) -> list[Game]:
        return [game for game in self.played if isinstance(game, Game)]

    @lazy
    def attempts(self) -> list[Attempt]:
        return [attempt for attempt in self.played if isinstance(attempt, Attempt)]

    @lazy
    def unrated(self) -> list[Unrated]:
        return [game for game in self.played if isinstance(game, Unrated)]

    @lazy
    def seats(self) -> int:
        return len(self.attempts) + sum(len(game.seats) for game in self.games)

    @property
    def is_quiz(self) -> bool:
        return any(reading.is_quiz for reading in self.readings)

    @property
    def seasons_are_titles(self) -> bool:
        return any(reading.seasons_are_titles for reading in self.readings)

    @property
    def layout(self) -> str:
        return self.readings[0].layout.value

    def lowest_wins(self, title: str) -> bool:
        """By Settings, by the keeper's answer, or because its winners show it."""
        return self.settings.lowest_wins(title) or any(title in each.lowest_wins_in for each in self.readings)

    def describe(self) -> str:
        return " ".join(reading.describe() for reading in self.readings)


def read_log(book: Book, today: date, overrides: Sequence[tuple[str, str]] = (), also: Sequence[Book] = ()) -> Log:
    """`also` holds more games. Raises a Refusal, which is a Question where an answer would help."""
    for name, too_large in book.unread.items():
        if is_companion(name):
            raise too_large
    settings, problems, bad = read_settings(book.tab(SETTINGS_TAB), overrides)
    tabs = {tab_key(tab.name) for each in (book, *also) for tab in each.tabs}
    context = Context(book.tab(SETTINGS_TAB), overrides, read_roster(book), book.locale, today, tabs)
    choices = [Choice(each, context) for each in (book, *also)]
    entered = [entered_tab(tab) for each in (book, *also) for tab in each.tabs if tab.is_entered]
    imports = [(tab.name, tab.imported) for each in (book, *also) for tab in each.tabs if tab.imported]
    always_rated = [*(tab.name for tab in entered), *(name for name, _ in imports)]
    named, missing = tabs_named(settings.log_tab, [*(name for each in choices for name in each.names), *always_rated])
    candidates = _chosen(
        choices, named, settings, [*bad, *bad_meanings(settings), *missing_tabs(missing)], bool(imports)
    )
    if cut := [candidate.name for candidate in candidates if candidate.is_cut and candidate.may_be_rated]:
        raise NeedsWhole(cut)
    cast = Cast(context.roster, settings)
    rated_tabs = _read(candidates, cast, choices[0])
    importer = Importer(settings, cast, today)
    readings = [*(tab.reading for tab in rated_tabs), *(importer.read(*each) for each in imports)]
    if not any(reading.is_quiz for reading in readings):
        readings += [_outranked_by(readings, tab.read(settings, cast, book.locale, today)) for tab in entered]
    if len({reading.is_quiz for reading in readings}) > 1:
        raise Refusal("Quiz attempts and games cannot be rated together.", 'In Settings, choose one with "Log tab".')
    played = _merged(readings)
    if entered:
        played = list(with_seasons(played, are_titles=any(reading.seasons_are_titles for reading in readings)))
    if len(readings) > 1:
        played = list(map(_with_tab_as_quiz, played))
    senders = {(reading.tab, row): sender for reading in readings for row, sender in reading.senders.items()}
    played, namesake_problems, namesakes = part_namesakes(played, senders, cast, settings)
    played, league_problems = with_league_marked(played, settings)
    date_order = settings.date_order or next(filter(None, (reading.date_order for reading in readings)), "")
    adjustments, adjustment_problems = read_adjustments(book, settings, cast.names, played, date_order)
    rated = {reading.tab for reading in readings}
    others = [name for choice in choices for name in choice.logs if name not in rated]

    problems += [*context.roster.problems, *_near_misses(played, cast, importer.told_apart)]
    problems += [*_addresses_as_names(cast), *namesake_problems, *league_problems, *adjustment_problems]
    problems += [problem for reading in readings for problem in reading.problems]
    problems += typed_and_entered([game for game in played if isinstance(game, Game)]) if entered else []
    problems += unused_settings(settings, candidates, played)
    problems += [] if named else map(_also_has_games, others)
    problems.sort(key=lambda problem: problem.address or Address("", 0, 0))
    offer = next((tab.offer for tab in rated_tabs if tab.offer), None) or about_namesakes(namesakes, settings)
    changes = [
        change._replace(label=f"{tab.reading.tab}: {change.label}") if len(rated_tabs) > 1 else change
        for tab in rated_tabs
        for change in tab.changes
    ]
    log = Log(
        readings, played, settings, context.roster, problems, others, book.title, today, offer, changes, adjustments
    )
    check_seats(log.seats)
    return log


def _chosen(
    choices: Sequence[Choice], named: Sequence[str], settings: Settings, bad: list[Problem], has_imports: bool
) -> list[Candidate]:
    """The tabs to rate. Bad settings are all reported at once, and before any question."""
    try:
        chosen = [tab for choice in choices for tab in choice.chosen([name for name in named if name in choice.names])]
    except Refusal:
        if not bad:
            raise
        chosen = []
    if faults := [*bad, *settings_that_fit_no_tab(settings, chosen, has_imports)]:
        raise BadSetting(*faults)
    return chosen


def _read(candidates: Sequence[Candidate], cast: Cast, choice: Choice) -> list[RatedTab]:
    try:
        return [candidate.read(cast, among_tabs=len(candidates) > 1) for candidate in candidates]
    except Question as question:
        if len(candidates) > 1 or not (question.topic == SHAPE or question.summary):
            raise
        raise replace(question, changes=[*question.changes, *choice.other_tabs([candidates[0].name])]) from None


def _outranked_by(typed: Sequence[Reading], entered: Reading) -> Reading:
    """Where the log has scores for a title, a few games from phones do not change which way that title goes."""
    if not entered.lowest_wins_in:
        return entered
    scored = {game.occasion.title for reading in typed for _, game in reading.played if has_scores(game)}
    return replace(entered, lowest_wins_in=entered.lowest_wins_in - scored)


def _near_misses(played: Sequence[Outcome], cast: Cast, told_apart: set[str]) -> Iterable[Problem]:
    games = [game for game in played if isinstance(game, Game)]
    players = {seat.player for game in games for seat in game.seats}
    players.update(attempt.player for attempt in played if isinstance(attempt, Attempt))
    first_seen = {name: address for name, address in cast.first_seen.items() if name in players}
    return near_misses(first_seen, games, cast.names.roster, told_apart)


def _with_tab_as_quiz(game: Outcome) -> Outcome:
    """Each form has a tab of its own, and no Quiz column."""
    if isinstance(game, Attempt) and not game.quiz:
        return game._replace(quiz=game.occasion.tab, is_named_after_its_tab=True)
    return game


def _addresses_as_names(cast: Cast) -> Iterator[Problem]:
    for name, cell in cast.first_seen.items():
        if has_address(name):
            what = f"{quote(name)} is an e-mail address, so pages and recaps show {quote(masked(name))} instead."
            yield Problem(cell, what, "In Players, put this person's name under Player, and the address under Aliases.")


def _also_has_games(tab: str) -> Problem:
    fix = 'Set "Log tab" in Settings to the tabs that you want rated.'
    return Problem(Address(tab, 1, 0), f"{quote(tab)} also has games, which are not rated.", fix)


def log_kind(book: Book, today: date) -> str:
    """Gives "games" or "quiz" if some tab is a log, even an empty one; "unknown" if one may be; "" if none is.

    Settings that stop the run are passed over, so that they cannot hide a log or invent one.
    """
    for attempt in (book, replace(book, tabs=[tab for tab in book.tabs if not is_companion(tab.name)])):
        try:
            return "quiz" if read_log(attempt, today).is_quiz else "games"
        except NoLog:
            return ""
        except Question as question:
            return "unknown" if question.may_be_a_log else ""
        except Refusal:
            continue
    return "unknown"


def _merged(readings: Sequence[Reading]) -> list[Outcome]:
    """By date, and a tab with no dates first. Time zones count if every tab that has dates gives them."""
    dated = [reading for reading in readings if reading.played and reading.played[0][0].played > datetime.min]
    in_utc = len(dated) > 1 and all(reading.zone is not None for reading in dated)

    def timed(reading: Reading) -> Iterator[tuple[Moment, Outcome]]:
        zone = (reading.zone or timedelta()) if in_utc else None
        for moment, game in reading.played:
            yield (moment._replace(played=moment.played - zone) if zone else moment), game

    return [game for _, game in merge(*map(timed, readings), key=lambda pair: pair[0])]
