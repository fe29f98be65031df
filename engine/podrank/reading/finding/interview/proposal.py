"""A whole mapping that the cells suggest, and how likely its kind is."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from podrank.reading.finding.doubts.trial import Answer


class Likely(IntEnum):
    """It only orders a question's options."""

    SURE = 0  # the headers all but say so
    NAMED = 1  # a column names the winner, or counts 1, 2, 3
    FIGURES = 2
    LOWEST = 3
    BARE = 4  # nothing but the order of the columns
    BACKWARDS = 5


class Proposal(NamedTuple):
    likely: Likely
    answer: Answer


def scores_both_ways(answer: Answer, likely: Likely) -> Iterator[Proposal]:
    yield Proposal(likely, answer._replace(label=f"{answer.label}. The highest wins"))
    settings = {**answer.settings, "Lowest score wins": "yes"}
    yield Proposal(
        max(likely, Likely.LOWEST), answer._replace(label=f"{answer.label}. The lowest wins", settings=settings)
    )
