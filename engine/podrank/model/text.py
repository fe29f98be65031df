"""Comparing and quoting what people typed."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import Literal

# Control characters, zero-width spaces, direction marks, and code points that no file format can hold.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_BETWEEN_PARTS_OF_A_DECK = re.compile("//|[/+&]")
_QUOTE_LENGTH = 60
_LONGEST_NORMALISED = 1_000  # sorting a run of accents takes the square of its length, and no name is this long


def _normalised(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    return unicodedata.normalize(form, text) if len(text) <= _LONGEST_NORMALISED else text


def tidy(text: str) -> str:
    """The text as it looks: single spaces, composed accents and nothing invisible."""
    if not (text.isascii() and text.isprintable()):
        text = _normalised("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def fold(text: str) -> str:
    """A key that is equal for two spellings that differ only in case, spacing or Unicode form."""
    return _normalised("NFKC", tidy(text)).casefold().replace("’", "'")


def fold_deck(text: str) -> str:
    """Like `fold`, and equal for the same parts in any order, such as `Oak / Ash` and `Ash + Oak`."""
    return "/".join(sorted(part.strip() for part in _BETWEEN_PARTS_OF_A_DECK.split(fold(text))))


def squash(text: str) -> str:
    """A looser key than `fold`: only the letters and digits, without accents."""
    return "".join(filter(str.isalnum, _normalised("NFKD", fold(text))))


def clip(text: str, length: int = _QUOTE_LENGTH) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def quote(text: str) -> str:
    return f'"{clip(text)}"'


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def listed(words: Iterable[str], joint: str = "and") -> str:
    *most, last = words
    return f"{', '.join(most)} {joint} {last}" if most else last


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def nearest(text: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    spellings = {fold(choice): choice for choice in choices}
    close = get_close_matches(fold(clip(text)), spellings, n=1, cutoff=cutoff)
    return spellings[close[0]] if close else None


class Spellings(dict[str, str]):
    """Maps any spelling of a label, such as a deck or a season, to the first one seen."""

    def __init__(self, known: Iterable[str] = (), key: Callable[[str], str] = fold) -> None:
        self._key, self._first = key, {key(text): text for text in known}

    def __missing__(self, text: str) -> str:
        self[text] = self._first.setdefault(self._key(text), text)
        return self[text]


def utf16_length(text: str) -> int:
    """The length as chats and Google count it, where an emoji is two characters."""
    return len(text.encode("utf-16-le")) // 2
