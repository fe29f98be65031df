"""Figures, days and names as people read them."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from datetime import date
from math import copysign, floor

from podrank.model.games import Unrated, UnratedReason
from podrank.model.text import count, listed

Topics = list[tuple[str, str]]  # headings, each with its text

_RIGHT_TO_LEFT = ("R", "AL", "AN")
_FLOAT_ERROR = 1e-8  # of the last digit shown: how far a half may fall short and still be one


def rounded(number: float, decimals: int = 1) -> float:
    """Every figure that is shown is rounded here. A half goes away from zero, as it does in a spreadsheet."""
    return round(number + copysign(_FLOAT_ERROR / 10**decimals, number), decimals) or 0.0  # never -0.0


def signed(number: float, decimals: int = 1) -> str:
    text = fixed(number, decimals)
    return f"+{text}" if rounded(number, decimals) > 0 else text.replace("-", "−")


def fixed(number: float, decimals: int = 1) -> str:
    return f"{rounded(number, decimals):.{decimals}f}"


def plain(number: float, most_decimals: int = 2) -> str:
    """A number with only the decimals that it needs."""
    return fixed(number, most_decimals).rstrip("0").rstrip(".")


def points_figure(points: float, most_decimals: int = 2) -> str:
    """As `plain`, with a true minus sign."""
    return plain(points, most_decimals).replace("-", "−")


def league_points_in_words(points: float | None) -> str:
    return "" if points is None else f"{points_figure(points)} league point{'s' * (abs(points) != 1)}"


def day_in_words(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def headed(title: str, span: str) -> str:
    """A heading with the games that it covers, such as "Decks: all time"."""
    if not span:
        return title
    return f"{title} ({span})" if title.endswith("?") else f"{title}: {span}"


def isolated(name: str) -> str:
    """For plain text: fences a right-to-left name in, so that it cannot reorder the figures around it."""
    return f"\u2068{name}\u2069" if any(unicodedata.bidirectional(c) in _RIGHT_TO_LEFT for c in name) else name


def some_of(names: Sequence[str], most: int = 3) -> str:
    """A few of the names, such as "Ann, Bo, Cy and 4 more"."""
    more = [f"{len(names) - most:,} more"] if len(names) > most else []
    return listed([*map(isolated, names[:most]), *more])


def unrated_kinds(games: Sequence[Unrated]) -> list[str]:
    """How many there are of each kind."""
    times = Counter(game.why for game in games if not game.is_replaced)
    won, lost = times[UnratedReason.WON_TOGETHER], times[UnratedReason.LOST_TOGETHER]
    kinds = (
        (times[UnratedReason.VOID], "void game", ""),
        (times[UnratedReason.BYE], "bye", ""),
        (won + lost, "co-operative game", f" ({won:,} won, {lost:,} lost)"),
        (times[UnratedReason.ALL_LOST], "game", " that every side lost"),
        (len(games) - times.total(), "correction", ""),
    )
    return [count(number, noun) + ending for number, noun, ending in kinds if number]


def percents(chances: Sequence[float], decimals: int = 0) -> list[float]:
    """Rounded so that they add up to 100: those that lose most by rounding down are rounded up."""
    whole, total = 100 * 10**decimals, sum(chances)
    exact = [whole * chance / total for chance in chances]
    parts = [floor(part) for part in exact]
    for index in sorted(range(len(parts)), key=lambda index: parts[index] - exact[index])[: whole - sum(parts)]:
        parts[index] += 1
    return [100 * part / whole for part in parts]
