"""Names that may be one player. They are suggested and never merged."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice

from podrank.model.games import Game
from podrank.model.problems import Address, Problem
from podrank.model.text import fold, quote, squash
from podrank.reading.roster import Roster

# Short names differ by a letter too easily: Tim and Tom, Kira and Mira.
_SHORTEST_WITH_A_SLIP = 4
_SHORTEST_WITH_A_WRONG_LETTER = 5
_MOST_TRIED = 5
_BETWEEN_WORDS = re.compile(r"[\s.,_-]+")


def near_misses(
    first_seen: Mapping[str, Address], games: Sequence[Game], roster: Roster, told_apart: Collection[str] = ()
) -> list[Problem]:
    """`told_apart` are players who are known to be different people, as those in Players are."""
    pairs = [
        (name, earlier)
        for name, earlier in (*_similar(first_seen), *_annotated(first_seen))
        if not (fold(name) in roster.names and fold(earlier) in roster.names)
        and not (name in told_apart and earlier in told_apart)
    ]
    tables: dict[str, set[int]] = {name: set() for pair in pairs for name in pair}
    for number, game in enumerate(games if pairs else ()):
        for seat in game.seats:
            if seat.player in tables:
                tables[seat.player].add(number)
    suggested = {name: earlier for name, earlier in reversed(pairs) if tables[name].isdisjoint(tables[earlier])}
    problems = [
        Problem(
            first_seen[name],
            f"{quote(name)} is very like {quote(earlier)}. They are rated as two players.",
            "If they are one, correct it or add it under Aliases in Players. If not, list both in Players.",
            doubted_name=name,
        )
        for name, earlier in suggested.items()
    ]
    return [*problems, *(each for each in _run_together(first_seen, roster) if each.doubted_name not in told_apart)]


def _similar(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Pairs one slip apart, found through the spellings that each has with one letter left out."""
    holders: dict[tuple[str, str], list[tuple[str, str]]] = {}
    words_of = cache(_words)
    for name in names:
        letters, digits = _letters(name), re.sub(r"\D", "", name)
        # In Sam B and Sam K the one letter is the point.
        initial = re.search(r"\s(\w)\.?$", fold(name))
        stems = {letters} if letters else set()
        if len(letters) >= _SHORTEST_WITH_A_SLIP:
            stems.update(letters[:i] + letters[i + 1 :] for i in range(len(letters)))
        close: dict[str, str] = {}
        for stem in stems:
            others = holders.setdefault((stem, digits + (initial[1] if initial else "")), [])
            close.update(others)
            if len(others) < _MOST_TRIED:
                others.append((name, letters))
        slips = (
            other for other in sorted(close) if close[other] == letters or _is_a_slip(words_of(name), words_of(other))
        )
        yield from ((name, other) for other in islice(slips, _MOST_TRIED))


def _is_a_slip(words: list[str], their_words: list[str]) -> bool:
    """Whether two names that are one letter apart are long enough for that to be a slip.

    Only the words that differ count, since a shared surname makes Tim no more like Tom.
    """
    own = "".join([word for word in words if word not in their_words])
    theirs = "".join([word for word in their_words if word not in words])
    is_a_wrong_letter = len(own) == len(theirs) and sorted(own) != sorted(theirs)
    return max(len(own), len(theirs)) >= (_SHORTEST_WITH_A_WRONG_LETTER if is_a_wrong_letter else _SHORTEST_WITH_A_SLIP)


def _words(name: str) -> list[str]:
    return [_letters(word) for word in _BETWEEN_WORDS.split(name)]


def _letters(name: str) -> str:
    return re.sub(r"\d", "", squash(name))


def _annotated(names: Collection[str]) -> Iterator[tuple[str, str]]:
    """`Ann (late)` and `Ann 52`, where there is an Ann."""
    known = {fold(name): name for name in names}
    for name in names:
        plain = known.get(re.sub(r" ?\(.*\)$| \d+$", "", fold(name)), name)
        if plain != name:
            yield name, plain


def _run_together(first_seen: Mapping[str, Address], roster: Roster) -> Iterator[Problem]:
    known = set(map(fold, first_seen))
    for name, address in first_seen.items():
        parts = re.split(r" ?[,;] ?| and ", fold(name))
        if len(parts) > 1 and known.issuperset(parts) and fold(name) not in roster.names:
            fix = "Write a team as Ann + Ben and a tie as Ann = Ben. If it is one name, list it in Players."
            yield Problem(address, f"{quote(name)} is rated as one player.", fix, doubted_name=name)
