"""What a public link must not know. It is taken out of the log, so no page, parameter or later section can show it."""

from dataclasses import replace
from typing import TypeVar

from podrank.model.games import Attempt, Game, Unrated
from podrank.reading.log import Log

Kept = TypeVar("Kept", Game, Attempt, Unrated)


def public_log(log: Log) -> Log:
    """Without titles, unless they are published, and without the names of several tabs, which can be titles too.

    A log with nothing to hide is returned as it is.
    """
    hides_titles = not log.settings.publish_titles
    has_titles = any(game.occasion.title for games in (log.games, log.attempts, log.unrated) for game in games)
    if len(log.readings) < 2 and not (hides_titles and has_titles):
        return log

    def hidden(game: Kept) -> Kept:
        return game._replace(occasion=game.occasion._replace(title="" if hides_titles else game.occasion.title, tab=""))

    return replace(
        log,
        games=[hidden(game) for game in log.games],
        attempts=[hidden(attempt) for attempt in log.attempts],
        unrated=[hidden(game) for game in log.unrated],
    )
