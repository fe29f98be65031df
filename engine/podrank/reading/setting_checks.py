"""Settings that can only be checked against the log."""

from collections.abc import Iterator, Sequence

from podrank.model.problems import Problem
from podrank.model.setting_kinds import SETTINGS
from podrank.model.settings import LATEST_SEASON, YEAR, Settings, with_commas_restored
from podrank.model.text import clip, fold, listed, quote
from podrank.reading.extraction.extract import Outcome
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import PRIVATE_KINDS, Kind
from podrank.reading.tab import Candidate


def missing_tabs(names: Sequence[str]) -> Iterator[Problem]:
    if names:
        what = (
            f'The setting "Log tab" names {listed(map(quote, names))}, but no tab that could be a log is called that.'
        )
        yield Problem(None, what, "Correct it, or leave it blank.")


def bad_meanings(settings: Settings) -> Iterator[Problem]:
    for setting in settings.columns:
        if not roles.is_meaning(setting.meaning):
            yield Problem(
                setting.address,
                f'The setting "Column {clip(setting.header)}" is {quote(setting.meaning)}, which means nothing here.',
                "Use a header such as Date, Game ID, Winner, Loser 2, 2nd, Player 1, Score 1, Place, Deck, or ignore.",
            )


def settings_that_fit_no_tab(
    settings: Settings, candidates: Sequence[Candidate], has_imports: bool
) -> Iterator[Problem]:
    """Imported plays have titles, although they have no columns."""
    tables = [candidate.columns for candidate in candidates]
    name = settings.season_column
    fits_imports = has_imports and roles.role_of(name).kind is Kind.TITLE
    if tables and name and not fits_imports and not any(columns.called(name) for columns in tables):
        what = f'The setting "Season column" is {quote(name)}, but the log has no such column.'
        yield Problem(None, what, "Use one of its headers, or leave it blank to split by year.")
    titles = settings.lowest_score_wins
    can_be_read = tables and all(candidate.trial for candidate in candidates)
    has_titles = has_imports or any(columns.one(Kind.TITLE) for columns in tables)
    if can_be_read and isinstance(titles, tuple) and not has_titles:
        what = f'The setting "Lowest score wins" is {quote(", ".join(titles))}, but the log has no Title column.'
        yield Problem(None, what, "Use yes or no.")


def unused_settings(
    settings: Settings, candidates: Sequence[Candidate], played: Sequence[Outcome]
) -> Iterator[Problem]:
    tables = [candidate.columns for candidate in candidates]
    for setting in settings.columns:
        if not any(columns.called(setting.header) for columns in tables):
            what = f"The log has no column {quote(setting.header)}."
            yield Problem(setting.address, what, "Check it against the header.")
    seasons = [column for columns in tables for column in columns.called(settings.season_column)]
    if settings.season_column and not tables and not any(game.occasion.season for game in played):
        what = f'"Season column" has no effect, because the log has no column {quote(settings.season_column)}.'
        yield Problem(None, what, "Leave it blank to split by year. Plays from another app can also be split by Title.")
    elif settings.season_column and seasons and all(column.role.kind in PRIVATE_KINDS for column in seasons):
        what = f'"Season column" has no effect, because {quote(settings.season_column)} is ignored or holds notes.'
        yield Problem(
            None, what, f'Seasons can be published. To use it, set "Column {settings.season_column}" to Season.'
        )
    wants_seasons = settings.seasons != YEAR or settings.standings_show == LATEST_SEASON
    if wants_seasons and played and not any(game.occasion.day or game.occasion.season for game in played):
        what = "Settings asks for seasons, but no game has a date or a season."
        yield Problem(None, what, "Add a Date or a Season column to the log.")
    lowest = settings.lowest_score_wins if isinstance(settings.lowest_score_wins, tuple) else ()
    yield from _titles_not_played("Lowest score wins", lowest, played)
    yield from _titles_not_played("League titles", settings.league_titles, played)
    for detail in (each for each in SETTINGS if each.only == "league"):
        if not settings.place_points and getattr(settings, detail.field) != getattr(Settings(), detail.field):
            yield Problem(None, f'"{detail.name}" has no effect, since there is no league.', 'Set "Points for places".')


def _titles_not_played(setting: str, named: Sequence[str], played: Sequence[Outcome]) -> Iterator[Problem]:
    titles = {fold(title) for title in {game.occasion.title for game in played}} if named else set()
    played_as_named = titles.intersection(map(fold, with_commas_restored(named)))
    known = {part.strip() for title in played_as_named for part in title.split(",")} | played_as_named
    for title in (title for title in named if fold(title) not in known):
        fix = "Check its spelling." if any(titles) else 'Give the column that has the titles the header "Title".'
        yield Problem(None, f'"{setting}" names {quote(title)}, but no game has that title.', fix)
