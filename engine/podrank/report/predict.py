"""Win chances at a table that has not played yet."""

from collections.abc import Sequence

from podrank.model import limits
from podrank.model.problems import Refusal
from podrank.model.text import fold, nearest, quote, tidy
from podrank.rating.forecast.bayes import Bayes
from podrank.reading.names import Names
from podrank.report.report import GameReport


def predict(report: GameReport, sides: Sequence[str]) -> list[tuple[str, float]]:
    """Each side is a name, or a team written as in the log. A guest stands for anyone new."""
    if not 2 <= len(sides) <= limits.SIDES:
        raise Refusal(f"A table has 2 to {limits.SIDES} sides.", "Give each player separately.")
    names = Names(report.log.roster, report.settings.guests)
    known = {fold(name): name for name in report.players}  # not all of Players, because this is public
    seated: set[str] = set()

    def seat(text: str) -> str | None:
        if names.is_guest(text):
            return None
        name = known.get(names.key(text))
        if name is None:
            guess = nearest(text, known.values())
            guest = next(iter(report.settings.guests), "a guest's name")
            hint = f"Did you mean {quote(guess)}? " if guess else ""
            raise Refusal(f"{quote(text)} has no games in this log.", f"{hint}For someone new, use {guest}.")
        if name in seated:
            raise Refusal(f"{quote(name)} is at the table twice.", "Name each player once.")
        seated.add(name)
        return name

    typed = [[name for team in names.split(tidy(side)) for name in team] or [side] for side in sides]
    teams = [[seat(text) for text in team] for team in typed]
    model = report.outlook.model if report.outlook else Bayes([])
    labels = [
        " + ".join(name or text for name, text in zip(*pair, strict=True)) for pair in zip(teams, typed, strict=True)
    ]
    return list(zip(labels, model.chances(teams), strict=True))
