"""Who is who in imported plays. An id is one person, and two ids are two people, whatever they are called."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from podrank.model import limits
from podrank.model.imports import ImportedPlay, ImportedSeat
from podrank.model.problems import Address, Problem
from podrank.model.text import clip, fold, quote

_ROOM_FOR_A_NUMBER = len(f" ({limits.PLAYERS})")


class People:
    """Names the people of one file. The first to play under a name keeps it, and the next is "Sam (2)"."""

    def __init__(self, plays: Sequence[ImportedPlay], names_by_id: dict[str, str]) -> None:
        """All of a log's files share `names_by_id`, so that a person has the same name in each."""
        seats = [seat for play in plays for seat in play.seats if not seat.is_guest]
        self._names_by_id = names_by_id
        self._typed = {fold(seat.name) for seat in seats}
        self._taken = {fold(names_by_id[seat.person]) for seat in seats if seat.person in names_by_id}
        self._shared = {name for play in plays for name in _with_and_without_an_id(play)}
        self._numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))
        self.problems: list[Problem] = []

    def name_of(self, seat: ImportedSeat, address: Address) -> str:
        """A seat with no id is whoever has its name, unless the two have sat at one table."""
        if not seat.person and fold(seat.name) not in self._shared:
            return seat.name
        person = seat.person or f"called {fold(seat.name)}"
        if person not in self._names_by_id:
            name = self._numbered(seat.name, address) if fold(seat.name) in self._taken else seat.name
            self._names_by_id[person] = name
            self._taken.add(fold(name))
        return self._names_by_id[person]

    def _numbered(self, name: str, address: Address) -> str:
        stem = clip(name, limits.NAME_LENGTH - _ROOM_FOR_A_NUMBER)
        numbered = (f"{stem} ({number})" for number in self._numbers[fold(stem)])
        free = next(each for each in numbered if fold(each) not in self._typed and fold(each) not in self._taken)
        what = f"Another player is also called {quote(name)}, so this one is {quote(free)}."
        fix = "Rename one of them in the app. If they are one person, add this name under Aliases in Players."
        self.problems.append(Problem(address, what, fix, doubted_name=free))
        return free


def _with_and_without_an_id(play: ImportedPlay) -> set[str]:
    people = [seat for seat in play.seats if not seat.is_guest]
    without = {fold(seat.name) for seat in people if not seat.person}
    return without.intersection(fold(seat.name) for seat in people if seat.person)
