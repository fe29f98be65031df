"""Taking a cell of names apart into sides, team-mates and decks."""

import re
from dataclasses import dataclass

from podrank.model import values
from podrank.model.answers import DECK_PLAYER, LIST, NAMES_ARE, ONE, PLAYER_DECK, TEAM
from podrank.model.cells import Cell
from podrank.model.emails import ADDRESS, has_address
from podrank.model.settings import DECK_AND_NAME, DECKS, NAME_AND_DECK, Settings
from podrank.reading.names import Names, looks_like_name, pair_in

Sides = tuple[tuple[str, ...], ...]  # the sides that tie in one cell, each with its members

SEED = re.compile(r"\[\d+\]$|^[(\[]\d+[)\]]")
_TEAM, _TIE = re.compile("[/+&]"), re.compile("=")
_BETWEEN_SIDES = re.compile(r"[;|>]| [vV][sS]?\.? ")
_LIST = re.compile(rf",|{_BETWEEN_SIDES.pattern}")
_AND = re.compile(r" (?:and|und|et) ")
_BETWEEN_MATES = re.compile(rf"[,/+&]|{_AND.pattern}")
_IN_A_TEAM = re.compile(rf";|{_BETWEEN_MATES.pattern}")
_DASH = re.compile(r" [-–—] ")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


def form_of_names(settings: Settings) -> str:
    """What a name holds by `Names are`, or else by `Names hold`, where no tab has an answer of its own."""
    older = {DECKS: ONE, NAME_AND_DECK: PLAYER_DECK, DECK_AND_NAME: DECK_PLAYER}
    return settings.answers.get("", {}).get(NAMES_ARE) or older.get(settings.names_hold, "")


@dataclass(frozen=True)
class NameCells:
    names: Names
    form: str = ""  # the answer to `Names are`

    def split(self, text: str, as_list: bool = False) -> Sides:
        """`Ann/Ben = Cy` is a team that tied with Cy. In a list, commas part sides too."""
        return tuple(team for item in self.items(text, as_list) for team in self._split(item))

    def table(self, text: str) -> Sides:
        """Everyone in one game: `Ann, Ben and Cy`, `Ann - Ben`, or two teams as in `Ann, Ben; Cy, Di`."""
        if len(sides := self._parts(_BETWEEN_SIDES, text)) > 1:
            return tuple(team for side in _somebody(sides) for team in self._split(side, _BETWEEN_MATES))
        items = [part for item in self.items(text, as_list=True) for part in self._parts(_AND, item)]
        if len(items) == 1:
            items = list(self._parts(_DASH, items[0]))
        return tuple(team for item in items for team in self._split(item))

    def items(self, text: str, as_list: bool) -> list[str]:
        return _somebody(self._parts(_LIST, text) if as_list else (text,))

    def name_and_deck(self, member: str) -> tuple[str, str]:
        """A number in brackets, such as a seed, is no deck."""
        if self.form in (TEAM, LIST) and not self.names.is_listed(member):
            return SEED.sub("", member).strip() or member, ""
        pair = pair_in(member) if self.form in (PLAYER_DECK, DECK_PLAYER) else None
        if not pair or self.names.is_listed(member):
            return member, ""
        name, deck = pair[::-1] if self.form == DECK_PLAYER else pair
        return name, "" if deck.isdecimal() else deck

    def keys_in(self, cell: Cell, as_list: bool = False) -> set[str]:
        members = (member for team in self.split(cell.text, as_list) for member in team)
        return {self.names.key(self.name_and_deck(member)[0]) for member in members}

    def _split(self, text: str, between_mates: re.Pattern[str] = _TEAM) -> Sides:
        if self.form in (ONE, DECK_PLAYER):
            return ((text,),)
        ties = [text] if self.form == PLAYER_DECK else self._parts(_TIE, text)
        teams = tuple(self._team(tied) if self.form == TEAM else self._parts(between_mates, tied) for tied in ties)
        names = [self.name_and_deck(member)[0] for team in teams for member in team]
        are_names = all(looks_like_name(name) or self.names.is_listed(name) for name in names)
        return teams if are_names or all(map(str.isdecimal, names)) else ((text,),)

    def _team(self, text: str) -> tuple[str, ...]:
        """Beside another separator, a dash is part of a surname."""
        mates = self._parts(_IN_A_TEAM, text)
        return mates if len(mates) > 1 else self._parts(_DASH, text)

    def _parts(self, separator: re.Pattern[str], text: str) -> tuple[str, ...]:
        """A name in Players is never split. Nor is what stands in brackets, or an e-mail address with a + in it."""
        if self.names.is_listed(text):
            return (text,)
        blanked = _BRACKETS.sub(_blank, ADDRESS.sub(_blank, text) if has_address(text) else text)
        edges = [0, *(edge for match in separator.finditer(blanked) for edge in match.span()), len(text)]
        return tuple(text[start:stop].strip() for start, stop in zip(edges[::2], edges[1::2], strict=True))


def _somebody(items: tuple[str, ...]) -> list[str]:
    return [item for item in items if not values.is_nobody(Cell(item))]


def _blank(match: re.Match[str]) -> str:
    return "_" * len(match[0])
