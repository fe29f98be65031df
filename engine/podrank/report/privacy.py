"""What pages must not know. It is taken out of the log, so no page, parameter or later section can show it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from podrank.model.cells import Book
from podrank.model.emails import has_address, masked
from podrank.model.games import Attempt
from podrank.model.settings import DEFAULT_MARKS
from podrank.model.settings_tab import read_settings
from podrank.model.tabs import SETTINGS_TAB
from podrank.model.text import fold, squash
from podrank.reading.extraction.extract import Outcome
from podrank.reading.log import Log
from podrank.reading.roster import Roster, roster_or_empty
from podrank.report.marks import untried_marks

_SOME_TITLES = "the league's own titles"  # in place of their names


def masked_log(log: Log) -> Log:
    """The log with a label in place of each e-mail address. A log that has none is returned as it is."""
    roster, settings = log.roster, log.settings
    named = [log.title, settings.house_name, settings.house_team_name, *settings.guests, *settings.marks]
    named += settings.league_titles
    texts = {*named, *roster.names.values(), *roster.countries.values(), *_texts_of(log.played)}
    if not any(map(has_address, texts)):
        return log
    mask = cache(masked)

    def masked_game(game: Outcome) -> Outcome:
        occasion = game.occasion._replace(season=mask(game.occasion.season), title=mask(game.occasion.title))
        if isinstance(game, Attempt):
            country = game.country and game.country._replace(name=mask(game.country.name))
            return game._replace(occasion=occasion, player=mask(game.player), quiz=mask(game.quiz), country=country)
        seats = tuple(seat._replace(player=mask(seat.player), deck=mask(seat.deck)) for seat in game.seats)
        return game._replace(occasion=occasion, seats=seats)

    return replace(
        log,
        title=mask(log.title),
        played=list(map(masked_game, log.played)),
        adjustments=[each._replace(player=mask(each.player)) for each in log.adjustments],
        roster=Roster(
            {key: mask(name) for key, name in roster.names.items()},
            {mask(name): mask(country) for name, country in roster.countries.items()},
            {mask(name): start for name, start in roster.starts.items()},
            set(map(mask, roster.retired)),
        ),
        settings=replace(
            settings,
            guests=tuple(map(mask, settings.guests)),
            marks={mask(quiz): mark for quiz, mark in settings.marks.items()},
            league_titles=tuple(map(mask, settings.league_titles)),
            house_name=mask(settings.house_name),
            house_team_name=mask(settings.house_team_name),
        ),
    )


def _texts_of(played: Iterable[Outcome]) -> Iterator[str]:
    for game in played:
        yield from (game.occasion.season, game.occasion.title)
        if isinstance(game, Attempt):
            yield from (game.player, game.quiz, game.country.name if game.country else "")
        else:
            yield from (text for seat in game.seats for text in (seat.player, seat.deck))


def public_log(log: Log) -> Log:
    """Without aliases, people who have not played, the names of tabs, reasons, and unpublished titles.

    A log with nothing to hide is returned as it is.
    """
    quizzes = _Numbered("Quiz")
    roster, played, marks = _public_roster(log), _public_games(log, quizzes), _public_marks(log, quizzes)
    has_private_titles = log.settings.league_titles and not log.settings.publish_titles
    league_titles = (_SOME_TITLES,) if has_private_titles else log.settings.league_titles
    settings = replace(log.settings, marks=marks, league_titles=league_titles)
    adjustments = [each._replace(reason="") for each in log.adjustments]
    if played is log.played and (roster, settings, adjustments) == (log.roster, log.settings, list(log.adjustments)):
        return log
    return replace(log, roster=roster, played=played, settings=settings, adjustments=adjustments)


def _public_roster(log: Log) -> Roster:
    roster = log.roster
    if not roster.names:
        return roster
    players = {attempt.player for attempt in log.attempts}
    players.update(seat.player for games in (log.games, log.unrated) for game in games for seat in game.seats)
    names = {fold(name): name for name in roster.names.values() if name in players}
    return replace(roster, names=names, retired=roster.retired & players, aliases={})


class _Numbered(dict[str, str]):
    """Gives private names a word and a number instead, in the order that they are asked for."""

    def __init__(self, word: str) -> None:
        self._word = word

    def __missing__(self, name: str) -> str:
        return self.setdefault(name, f"{self._word} {len(self) + 1}") if name else ""


def _public_games(log: Log, quizzes: _Numbered) -> list[Outcome]:
    """Seasons and quizzes with private names are numbered, not dropped, so that the figures stay the spreadsheet's."""
    hides_titles = not log.settings.publish_titles and any(game.occasion.title for game in log.played)
    if len(log.readings) < 2 and not hides_titles:
        return log.played
    hides_seasons, seasons = hides_titles and log.seasons_are_titles, _Numbered("Season")

    def hidden(game: Outcome) -> Outcome:
        occasion = game.occasion._replace(
            title="" if hides_titles else game.occasion.title,
            season=seasons[game.occasion.season] if hides_seasons else game.occasion.season,
            tab="",
        )
        if isinstance(game, Attempt) and game.is_named_after_its_tab:
            return game._replace(occasion=occasion, quiz=quizzes[game.quiz])
        return game._replace(occasion=occasion)

    return list(map(hidden, log.played))


def _public_marks(log: Log, quizzes: _Numbered) -> Mapping[str, float]:
    """A mark that may be named after a tab is numbered if nobody has tried its quiz. Otherwise its attempts have it."""
    marks = log.settings.marks
    if not log.is_quiz:
        return marks
    has_quiz_column = log.attempts and all(each.quiz and not each.is_named_after_its_tab for each in log.attempts)
    tabs = squash(log.settings.log_tab)
    public = {
        quiz: mark
        for quiz, mark in marks.items()
        if quiz in ("", *DEFAULT_MARKS) or (has_quiz_column and squash(quiz) not in tabs)
    }
    return public | {quizzes[quiz]: mark for quiz, mark in untried_marks(log).items() if quiz not in public}


class PrivacyChoices(NamedTuple):
    """Whatever a group can change to take something off its public link."""

    publish_titles: bool
    log_tab: str
    season_column: str
    columns: frozenset[tuple[str, str]]
    aliases: frozenset[tuple[str, str]]


def privacy_choices(book: Book) -> PrivacyChoices:
    """Reads these choices, which works even while a bad setting or a question stops the rating."""
    settings, names = read_settings(book.tab(SETTINGS_TAB)).settings, roster_or_empty(book).names
    return PrivacyChoices(
        settings.publish_titles,
        settings.log_tab,
        settings.season_column,
        frozenset((column.header, column.meaning) for column in settings.columns),
        frozenset((key, name) for key, name in names.items() if key != fold(name)),
    )
