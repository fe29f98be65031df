"""How often the forecast sees skill in simulated logs that have none, and in logs that have some."""

from collections.abc import Iterator

from bench.measure import Result
from podrank.rating.forecast.outlook import outlook
from tests.rating.made_up_games import club

_OF_LUCK, _WITH_SKILL, _SPREAD = 1_000, 200, 1.0


def _share_showing_skill(logs: int, spread: float) -> float:
    return sum("shows skill" in outlook(club(seed, spread)).verdict for seed in range(logs)) / logs


def results() -> Iterator[Result]:
    luck, skill = _share_showing_skill(_OF_LUCK, 0), _share_showing_skill(_WITH_SKILL, _SPREAD)
    yield Result(
        f"Said to show skill, of {_OF_LUCK:,} logs of pure luck",
        f"{luck:.1%} ({skill:.0%} of {_WITH_SKILL} logs with skill)",
        "5% or less",
        luck <= 0.05 < skill,
    )
