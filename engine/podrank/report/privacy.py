"""What a public link must not know. It is taken out of the log, so no page, parameter or later section can show it."""

from dataclasses import replace

from podrank.reading.extraction.extract import Outcome
from podrank.reading.log import Log


def public_log(log: Log) -> Log:
    """Without titles, unless they are published, and without the names of several tabs, which can be titles too.

    A log with nothing to hide is returned as it is.
    """
    hides_titles = not log.settings.publish_titles
    has_titles = any(game.occasion.title for game in log.played)
    if len(log.readings) < 2 and not (hides_titles and has_titles):
        return log

    def hidden(game: Outcome) -> Outcome:
        return game._replace(occasion=game.occasion._replace(title="" if hides_titles else game.occasion.title, tab=""))

    return replace(log, played=[hidden(game) for game in log.played])
