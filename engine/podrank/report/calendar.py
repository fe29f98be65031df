"""How games fall into nights and seasons."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from podrank.model.games import Occasion
from podrank.model.settings import Settings


class Night(NamedTuple):
    """The games of one day. A game with no date is a night of its own."""

    day: date | None
    numbers: list[int]


def nights_of(occasions: Sequence[Occasion]) -> list[Night]:
    """Oldest first."""
    undated, by_day = [], defaultdict(list)
    for number, occasion in enumerate(occasions, 1):
        if occasion.day:
            by_day[occasion.day].append(number)
        else:
            undated.append(Night(None, [number]))
    return [*undated, *(Night(day, by_day[day]) for day in sorted(by_day))]


def season_rule(occasions: Sequence[Occasion], settings: Settings) -> Callable[[Occasion], str]:
    """Names the season of any of a whole log's games, or gives "" for one that is in none."""
    if settings.season_column or any(occasion.season for occasion in occasions):
        return lambda occasion: occasion.season
    return lambda occasion: str(occasion.day.year) if occasion.day else ""
