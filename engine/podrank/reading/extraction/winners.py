"""The one resolver for a cell that names some of a game's sides, as Winner, 2nd and Went first do."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from podrank.model import values
from podrank.model.cells import Cell
from podrank.model.games import Seat
from podrank.model.text import fold, fold_deck, squash
from podrank.reading.extraction.entrants import Entrant
from podrank.reading.extraction.mapping import Mapping, Slot
from podrank.reading.extraction.name_cells import NameCells
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import Owner

DRAW: frozenset[int] = frozenset()
_DRAW_MARKS = ("d", "t", "x", "=", "0.5", "1⁄2")


class Resolver:
    def __init__(self, mapping: Mapping, name_cells: NameCells) -> None:
        self._names, self._name_cells = name_cells.names, name_cells
        labels = {slot.side: _labels(slot, n) for n, slot in enumerate(mapping.slots, 1) if slot.side}
        used = Counter(label for own in labels.values() for label in own)
        self._sides = {label: side for side, own in labels.items() for label in own if used[label] == 1}

    def sides(self, cell: Cell, entrants: Sequence[Entrant]) -> frozenset[int] | None:
        """Their indexes. DRAW if the cell says so, and None if it names nobody here."""
        for way in (self._by_player, self._by_side, _by_deck):
            if found := way(cell, entrants):
                return found
        if values.is_agreed_draw(cell) and _has_as_initials(cell, entrants):
            return None
        if values.is_draw(cell) or values.is_agreed_draw(cell) or fold(cell.text) in _DRAW_MARKS:
            return DRAW
        if (side := roles.side_that_won(cell.text)) != cell.text:
            return self.sides(Cell(side), entrants)
        return None if self._names.is_listed(cell.text) else _by_first_name(cell, entrants) or None

    def _by_player(self, cell: Cell, entrants: Sequence[Entrant]) -> frozenset[int]:
        names = self._names
        sitting = {names.key(seat.player): i for i, entrant in enumerate(entrants) for seat in entrant.seats}
        if (index := sitting.get(names.key(cell.text))) is not None:
            return frozenset([index])
        for as_list in (False, True):  # a deck beside the name may have a comma
            if (keys := self._name_cells.keys_in(cell, as_list)) <= sitting.keys():
                return frozenset(sitting[key] for key in keys)
        return frozenset()

    def _by_side(self, cell: Cell, entrants: Sequence[Entrant]) -> frozenset[int]:
        labels = _labels_in(cell)
        side = next((self._sides[label] for label in labels if label in self._sides), None)
        return frozenset(i for i, e in enumerate(entrants) if e.slot.side == side or squash(e.team) in labels)


def _by_deck(cell: Cell, entrants: Sequence[Entrant]) -> frozenset[int]:
    return _only_one_with(lambda seat: fold_deck(seat.deck) == fold_deck(cell.text), entrants)


def _has_as_initials(cell: Cell, entrants: Sequence[Entrant]) -> bool:
    names = (fold(seat.player).split() for entrant in entrants for seat in entrant.seats)
    return any("".join(word[0] for word in name) == fold(cell.text).replace(".", "") for name in names)


def _by_first_name(cell: Cell, entrants: Sequence[Entrant]) -> frozenset[int]:
    return _only_one_with(lambda seat: fold(seat.player).startswith(f"{fold(cell.text)} "), entrants)


def _only_one_with(test: Callable[[Seat], bool], entrants: Sequence[Entrant]) -> frozenset[int]:
    found = frozenset(index for index, entrant in enumerate(entrants) if any(map(test, entrant.seats)))
    return found if len(found) == 1 else frozenset()


def _labels(slot: Slot, number: int) -> set[str]:
    """What may stand for a side: its number, its name or colour, the word that its headers share, or an initial."""
    headers = [{*re.findall(r"[^\W\d_]+", fold(chair.column.header))} for chair in slot.chairs]
    shared = set.intersection(*headers) if headers else set()
    words = {squash(word) for word in (slot.side, *shared) if not word.isdecimal()} - {""}
    initials = {word[0] for word in words if len(word) > 1} - set(_DRAW_MARKS)
    return {slot.side if slot.side.isdecimal() else str(number), *words, *initials}


def _labels_in(cell: Cell) -> list[str]:
    """`Player 2`, `2`, `B` and `Team B` are all the second seat. `jaune` is yellow."""
    if (number := values.number(cell)) is not None:
        return [f"{number:g}"]
    role = roles.role_of(f"Team {cell.text}" if len(cell.text) == 1 else cell.text)
    side = [squash(role.side)] if role.owner in (Owner.SEAT, Owner.NAMED) and not role.member else []
    return list(filter(None, [squash(cell.text), *side]))
