"""Players' names: what looks like one, and the one spelling of each."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from podrank.model import limits
from podrank.model.emails import masked
from podrank.model.text import fold
from podrank.reading.roster import Roster

_PAIR = re.compile(r"(.+?) ?(?:[(\[](.+)[)\]]|(?:=| [-–—] |: ) ?(.+))")
_SEED_FIRST = re.compile(r"[(\[](\d+)[)\]] ?(.+)")
_WORDS_OF_A_SENTENCE = 3
_LONGEST_USUAL_NAME = 40


class Pair(NamedTuple):
    first: str
    second: str


def pair_in(text: str) -> Pair | None:
    """`Ines (Frogs)`, `Ines=Frogs` or `Ines - Frogs`. A seed before a name, as in `[2] Ines`, counts as second."""
    if seeded := _SEED_FIRST.fullmatch(text):
        return Pair(seeded[2], seeded[1])
    match = _PAIR.fullmatch(text) if len(text) <= 2 * limits.NAME_LENGTH else None
    return Pair(match[1].strip(), (match[2] or match[3]).strip()) if match else None


def is_private(text: str) -> bool:
    """An e-mail address, or a remark rather than a name or a list of names."""
    if "@" in text[1:] or len(text) > 2 * limits.NAME_LENGTH:
        return True
    phrases = (phrase.split() for phrase in re.split(r"[/+&=,;|>()]| [vV][sS]?\.? ", text))
    return any(len(words) >= _WORDS_OF_A_SENTENCE and words[-1][0].islower() | words[-1].isdigit() for words in phrases)


def looks_like_name(text: str) -> bool:
    """Generous, because nicknames have digits, underscores and emoji."""
    has_letter = any(c.isalpha() or not c.isascii() for c in text)
    return has_letter and len(masked(text)) <= _LONGEST_USUAL_NAME and not re.search(r"[<>]", text)


class Names:
    """Gives each player one spelling: the one in Players, else the first in the log."""

    def __init__(self, roster: Roster, guests: Sequence[str]) -> None:
        self.roster = roster
        self._spellings = dict(roster.names)
        self._keys: dict[str, str] = {}
        self._guests = {self.key(spelling) for guest in guests for spelling in (guest, masked(guest))}

    def key(self, text: str) -> str:
        """Equal for all of a player's spellings and aliases."""
        if text not in self._keys:
            self._keys[text] = fold(self.roster.names.get(fold(text), text))
        return self._keys[text]

    def spelling(self, text: str) -> str:
        """An e-mail address and its label, which the entry page sends back, are one player."""
        return self._spellings.setdefault(fold(masked(text)), text)

    def is_known(self, text: str) -> bool:
        """Whether Players or a game that has been read has this name."""
        return fold(masked(text)) in self._spellings

    def is_listed(self, text: str) -> bool:
        return fold(text) in self.roster.names

    def is_guest(self, name: str) -> bool:
        """Guest 2 is a guest as well, unless Players lists that name."""
        key = self.key(name)
        return key in self._guests or (key not in self.roster.names and key.rstrip("0123456789# ") in self._guests)


def person_called(name: str, names: Names) -> str:
    """Equal for all of a player's spellings and aliases, and for an e-mail address and its label."""
    return fold(masked(names.key(name)))
