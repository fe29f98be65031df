"""How fast one link may add games, so that a link which has gone astray cannot fill the spreadsheet."""

from datetime import timedelta

from podrank.model.text import count
from podrank.web.entry.ledger import Ledger
from podrank.web.errors import HttpError

GAMES_AN_HOUR = 60
_MORE_FOR_EACH_TABLE = 2  # of the current round, since a large event can finish two rounds in an hour
_HOUR, _MINUTE = timedelta(hours=1), timedelta(minutes=1)


def check_pace(ledger: Ledger) -> None:
    most = GAMES_AN_HOUR + _MORE_FOR_EACH_TABLE * len(ledger.round.in_play if ledger.round else ())
    ages = sorted(age for age in map(ledger.age_of, ledger.entered_within(_HOUR)) if age < _HOUR)
    if len(ages) >= most:
        wait = count((_HOUR - ages[most - 1]) // _MINUTE + 1, "minute")
        raise HttpError(429, "too_many_games", f"One link adds {most} games an hour. Try again in {wait}.")
