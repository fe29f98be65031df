"""A game or an attempt in words. A page links the names in it, and plain text spells them out."""

from typing import NamedTuple

from podrank.model.games import Occasion
from podrank.report.working import Line


class Who(NamedTuple):
    name: str
    deck: str = ""


Phrase = list[str | Who]


class Account(NamedTuple):
    """How it went for one player."""

    who: Who
    finish: str  # Won, Lost, Drew, or a place such as 2nd of 4
    result: Phrase  # goes on from the finish
    change: float | None  # a guest keeps nothing
    working: list[Line]


class Story(NamedTuple):
    number: int
    occasion: Occasion
    result: Phrase
    accounts: list[Account]
