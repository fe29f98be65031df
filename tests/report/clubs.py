"""Made-up logs of clubs that play many titles over many seasons."""

import random

from tests.logs import random_log

CLUB_SETTINGS = [["Seasons", "month"], ["Points for places", "4, 3, 2, 1"]]


def club_log(games, titles, months, players=20):
    """Every title is played about as often, so that one more game can pass many."""
    rng = random.Random(0)
    header, *rows = random_log(games, players, days=round(30.4 * months))
    names = [f"Title number {number % titles}" for number in range(games)]
    rng.shuffle(names)
    return [[*header, "Title"], *([*row, name] for row, name in zip(rows, names, strict=True))]
