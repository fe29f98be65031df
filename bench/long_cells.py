"""Reading time against the length of one cell, for the texts that make a careless pattern slow."""

from collections.abc import Iterator
from functools import partial

from bench.measure import Result, best_of, seconds
from tests.logs import rated

_SHORT, _LONG = 4_500, 45_000


def _read(length: int) -> None:
    for filler in ("1", "1 ", "(", "a,", "1-", "\u0301\u0323", "of "):
        cell = filler * (length // len(filler)) + "x"
        other = [["Date", "Player", "Quiz", "Score", cell], [cell, "Al", "Practice", cell], ["", cell, cell, "9", cell]]
        rated([["Date", "1st", "2nd", cell], [cell, "Al", "Bo", cell]], Other=other)


def results() -> Iterator[Result]:
    short, long = best_of(*(partial(seconds, partial(_read, length)) for length in (_SHORT, _LONG)))
    figure = f"{long / short:.1f} times the time"
    yield Result("From cells of 4,500 to 45,000 characters", figure, "12 or less", long <= 12 * short)
