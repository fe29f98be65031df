"""Who a player cell names."""

import re
import unicodedata
from collections.abc import Sequence

from podrank.model import values
from podrank.model.cells import Cell
from podrank.model.text import fold
from podrank.reading.roster import Roster

Teams = tuple[tuple[str, ...], ...]  # the sides that tie in one cell, each with its members

_TEAM, _TIE, _LIST = re.compile("[/+&]"), re.compile("="), re.compile("[,;]")


def looks_like_name(text: str) -> bool:
    return text[:1].isalpha() and all(c.isalnum() or c in " .'’-" or unicodedata.category(c)[0] == "M" for c in text)


class Names:
    """Gives each player one spelling: the one in Players, else the first in the log."""

    def __init__(self, roster: Roster, guests: Sequence[str]) -> None:
        self.roster = roster
        self._spellings = dict(roster.names)
        self._guests = {self.key(guest) for guest in guests}

    def key(self, text: str) -> str:
        """Equal for all of a player's spellings and aliases."""
        return fold(self.roster.names.get(fold(text), text))

    def spelling(self, text: str) -> str:
        return self._spellings.setdefault(fold(text), text)

    def is_guest(self, name: str) -> bool:
        """Guest 2 is a guest as well, unless Players lists that name."""
        key = self.key(name)
        return key in self._guests or (key not in self.roster.names and key.rstrip("0123456789# ") in self._guests)

    def split(self, text: str, as_list: bool = False) -> Teams:
        """`Ann/Ben = Cy` is a team that tied with Cy. In a list, commas part sides too."""
        items = [text]
        if as_list and fold(text) not in self.roster.names:
            items = [item.strip() for item in _LIST.split(text)]
        return tuple(team for item in items if not values.is_nobody(Cell(item)) for team in self._split(item))

    def _split(self, text: str) -> Teams:
        teams = tuple(self._parts(_TEAM, tied) for tied in self._parts(_TIE, text))
        if all(looks_like_name(name) or fold(name) in self.roster.names for team in teams for name in team):
            return teams
        return ((text,),)

    def _parts(self, separator: re.Pattern[str], text: str) -> tuple[str, ...]:
        return (text,) if fold(text) in self.roster.names else tuple(part.strip() for part in separator.split(text))

    def keys_in(self, cell: Cell, as_list: bool = False) -> set[str]:
        return {self.key(name) for team in self.split(cell.text, as_list) for name in team}
