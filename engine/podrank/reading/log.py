"""Reading a whole workbook: its settings, its players, and the one tab that is the log."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from podrank.model.cells import Book, Tab
from podrank.model.games import Attempt, Game, Unrated
from podrank.model.problems import Address, BadSetting, NotALog, Problem, Refusal
from podrank.model.settings import Settings, read_settings
from podrank.model.tabs import PLAYERS_TAB, SETTINGS_TAB, SIGNATURE, USUAL_LOG_TABS
from podrank.model.text import fold, listed, quote
from podrank.reading.columns import check_meanings, sample_of
from podrank.reading.dates import is_date
from podrank.reading.roster import Roster, read_roster
from podrank.reading.tab import Reading, read_tab


@dataclass(frozen=True)
class Log:
    readings: list[Reading]  # one for each tab that was rated
    games: list[Game]  # these three are in order of play
    attempts: list[Attempt]
    unrated: list[Unrated]
    settings: Settings
    roster: Roster
    problems: list[Problem]
    other_logs: list[str]  # tabs that also have games
    title: str
    today: date

    @property
    def seats(self) -> int:
        return len(self.attempts) + sum(len(game.seats) for game in self.games)

    @property
    def is_quiz(self) -> bool:
        return self.readings[0].is_quiz

    @property
    def layout(self) -> str:
        return self.readings[0].layout

    def describe(self) -> str:
        return " ".join(reading.describe() for reading in self.readings)


def is_output(tab: Tab) -> bool:
    return bool(tab.rows) and tab.rows[0].at(0).text.endswith(SIGNATURE)


def read_log(book: Book, today: date, overrides: Sequence[tuple[str, str]] = ()) -> Log:
    for name, too_large in book.unread.items():
        if _is_companion(Tab(name, [])):
            raise too_large
    settings, problems = read_settings(book, overrides)
    check_meanings(settings.columns)
    roster = read_roster(book)
    tried: dict[str, Reading | Refusal] = dict(book.unread)
    for tab in book.tabs:
        if not _is_companion(tab) and not is_output(tab):
            try:
                tried[tab.name] = read_tab(tab, settings, roster, book.locale, today)
            except Refusal as refusal:
                tried[tab.name] = refusal
    name = _choose(book, tried, settings.log_tab)
    reading = tried[name]
    if isinstance(reading, Refusal):
        raise reading
    problems = sorted([*problems, *roster.problems, *reading.problems], key=lambda p: p.address or Address("", 0, 0))
    others = [other for other, found in tried.items() if other not in (name, *book.unread) and _has_games(found)]
    return Log([reading], reading.games, reading.attempts, [], settings, roster, problems, others, book.title, today)


def log_kind(book: Book, today: date) -> str:
    """Gives "games" or "quiz" if some tab is a log, even an empty one; "unknown" if one may be; "" if none is.

    Settings that stop the run are passed over, so that they cannot hide a log or invent one.
    """
    for attempt in (book, replace(book, tabs=[tab for tab in book.tabs if not _is_companion(tab)])):
        try:
            return "quiz" if read_log(attempt, today).is_quiz else "games"
        except NotALog:
            # A table that is waiting for `Column` settings is a log all the same.
            tables = (tab for tab in book.tabs if not _is_companion(tab) and not is_output(tab))
            return "unknown" if any(_has_dated_rows(tab) for tab in tables) else ""
        except Refusal:
            continue
    return "unknown"


def _is_companion(tab: Tab) -> bool:
    return fold(tab.name) in (fold(SETTINGS_TAB), fold(PLAYERS_TAB))


def _has_dated_rows(tab: Tab) -> bool:
    return sum(len(row.cells) > 2 and any(map(is_date, row.cells)) for row in sample_of(tab.rows)) > 1


def _has_games(found: Reading | Refusal) -> bool:
    """A tab that raises a question has games too: they are what the question is about."""
    return found.has_games if isinstance(found, Reading) else not isinstance(found, NotALog)


def _choose(book: Book, tried: dict[str, Reading | Refusal], wanted: str) -> str:
    by_key = {fold(name): name for name in tried}
    if wanted:
        if fold(wanted) not in by_key:
            raise BadSetting(
                f'The setting "Log tab" is {quote(wanted)}, but no tab of yours that could be a log has that name.',
                "Correct it, or leave it blank.",
            )
        return by_key[fold(wanted)]
    usual = [by_key[fold(name)] for name in USUAL_LOG_TABS if fold(name) in by_key]
    with_games = [name for name, found in tried.items() if _has_games(found)]
    if chosen := [name for name in usual if name in with_games]:
        return chosen[0]
    if len(with_games) > 1:
        raise Refusal(
            f"The tabs {listed(map(quote, with_games))} each look like a log.",
            'In Settings, set "Log tab" to the one to rate.',
        )
    readable = [name for name in (*usual, *tried) if isinstance(tried[name], Reading)]
    filled = [tab.name for tab in sorted(book.tabs, key=lambda tab: -len(tab.rows)) if tab.name in tried and tab.rows]
    # With no games anywhere: a log that is still empty, else the likeliest tab to explain.
    for names in (with_games, readable, [name for name in usual if name in filled], filled):
        if names:
            return names[0]
    raise NotALog(
        "No log was found: there is no tab with games.",
        "Start with the headers Date, 1st, 2nd and 3rd. Podrank > Set up tabs makes them, or `podrank template`.",
    )
