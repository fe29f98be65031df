"""A game or an attempt in words. A page links the names in it, and plain text spells them out."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from podrank.model.games import Occasion, Unrated, UnratedReason
from podrank.report.words import isolated
from podrank.report.working import SumLine


class NameInStory(NamedTuple):
    name: str
    deck: str = ""


Phrase = list[str | NameInStory]


def sides_in_a_row(teams: Sequence[Sequence[NameInStory]], decks: bool = False) -> Phrase:
    """The sides as a phrase, such as "Ann, Bo + Cy and Di"."""
    phrase: Phrase = []
    for index, team in enumerate(teams):
        joint = " and " if index == len(teams) - 1 else ", "
        for member, who in enumerate(team):
            phrase += [" + " if member else joint, who if decks else NameInStory(who.name)]
    return phrase[1:]


def names_in_a_row(names: Sequence[str], most: int | None = None) -> Phrase:
    """The names as a phrase. Past the `most`, the rest are counted."""
    phrase = sides_in_a_row([[NameInStory(name)] for name in names[: most and most + 1]])
    return [*phrase[:-1], f"{len(names) - most:,} more"] if most and len(names) > most + 1 else phrase


def spelt(phrase: Phrase, name_as: Callable[[str], str] = isolated) -> str:
    return "".join(name_as(word.name) if isinstance(word, NameInStory) else word for word in phrase)


def voided_result(game: Unrated, players: Container[str]) -> Phrase:
    """What became of a void game. It names only `players`, so that undoing a game takes a mistyped name away."""
    known = [seat.player for seat in game.seats if seat.player in players]
    ending = " was corrected" if game.is_replaced else " was made void"
    return ["A game", *([" with ", *names_in_a_row(known)] if known else []), ending]


def unrated_result(game: Unrated) -> Phrase:
    """The result of a bye, a co-operative game or one that every side lost, in words."""
    names = names_in_a_row([seat.player for seat in game.seats])
    return [*names, " had a bye" if game.why is UnratedReason.BYE else f" {game.why.value}"]


class Account(NamedTuple):
    """How it went for one player."""

    who: NameInStory
    finish: str  # Won, Lost, Drew, or a place such as 2nd of 4
    result: Phrase  # goes on from the finish
    change: float | None  # a guest keeps nothing
    working: list[SumLine]
    before: float  # their rating


class Story(NamedTuple):
    number: int
    occasion: Occasion
    result: Phrase
    accounts: list[Account]
    change: float | None  # of the players that the result names first, if it is the same for them all
