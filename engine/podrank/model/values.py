"""What one cell says: a number, a flag, a place or a result."""

import re
from collections.abc import Iterable
from functools import lru_cache
from math import isfinite

from podrank.model.cells import Cell
from podrank.model.text import fold

WON, DREW, LOST = 1.0, 0.5, 0.0
PLACE_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

_ON = {"true", "x", "yes", "y", "1", "1.0", "on", "✓", "✔", "☑", "✅", "wahr", "vrai", "verdadero", "waar"}
_OFF = {"", "false", "no", "n", "0", "0.0", "off", "-", "☐", "falsch", "faux", "falso", "onwaar"}
_RESULTS = {
    **dict.fromkeys(_ON | {"w", "win", "won", "winner", "victory", "pass", "passed"}, WON),
    **dict.fromkeys({"d", "draw", "drew", "drawn", "t", "tie", "tied", "0.5", "1⁄2"}, DREW),
    **dict.fromkeys(_OFF - {"", "-"} | {"l", "loss", "lost", "lose", "loser", "defeat", "fail", "failed"}, LOST),
}
_NOBODY = {"", "-", "--", "---", "–", "—", "−", ".", "/", "n/a", "n.a.", "none", "dnp", "absent"}
_ERROR = re.compile(r"#(ref!|n/a|value!|name\?|div/0!|num!|null!|error!|spill!|calc!)")
_PLAIN_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[,. '])\d{3}((?P=mark)\d{3})*(?P<rest>[.,]\d+)?", re.ASCII)
_COULD_BE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)
_PLACE = re.compile(r"[=t#]?(\d{1,3}(?:[.,]\d+)?) ?(?:st|nd|rd|th|\.)?(?: place|=)?", re.ASCII)


@lru_cache(maxsize=4096)
def _word(text: str) -> str:
    return fold(text).replace("\ufe0f", "").replace("−", "-")


def flag(cell: Cell) -> bool | None:
    """None if the cell is neither on nor off."""
    word = _word(cell.text).rstrip(".")
    return True if word in _ON else False if word in _OFF else None


def result(cell: Cell) -> float | None:
    """WON, DREW or LOST, or None if the cell says none of them."""
    return _RESULTS.get(_word(cell.text).rstrip(".!"))


def is_nobody(cell: Cell) -> bool:
    """Blank, or a mark for an empty seat. Only in capitals is NA such a mark: Na is a name."""
    return _word(cell.text) in _NOBODY or cell.text == "NA"


def is_error(cell: Cell) -> bool:
    return bool(_ERROR.fullmatch(_word(cell.text)))


def is_placeholder(text: str) -> bool:
    return not text.strip("?") or _word(text) in ("tbd", "tbc")


def duration(cell: Cell) -> float | None:
    """In seconds, from 2:05.3 or 1:02:05."""
    match = re.fullmatch(r"(?:(\d{1,3}):)?(\d{1,3}):(\d\d(?:\.\d+)?)", cell.text, re.ASCII)
    return 3600 * int(match[1] or 0) + 60 * int(match[2]) + float(match[3]) if match else None


def place(cell: Cell) -> float | None:
    word = _word(cell.text)
    if word in PLACE_WORDS:
        return PLACE_WORDS.index(word) + 1
    match = _PLACE.fullmatch(word)
    found = float(match[1].replace(",", ".")) if match else number(cell)
    return found if found is not None and found >= 1 else None


def number(cell: Cell, decimal_mark: str = ".") -> float | None:
    """`decimal_mark` matters only for spellings such as 1,234 that do not show it themselves."""
    if cell.number is not None:
        return cell.number if isfinite(cell.number) else None
    word = _word(cell.text)
    grouped = _GROUPED.fullmatch(word)
    if grouped and not (_COULD_BE_THOUSANDS.fullmatch(word) and grouped["mark"] == decimal_mark):
        if (grouped["rest"] or "").startswith(grouped["mark"]):
            return None
        word = word.replace(grouped["mark"], "")
    word = word.replace(",", ".")
    return float(word) if _PLAIN_NUMBER.fullmatch(word) and isfinite(float(word)) else None


def could_be_thousands(cell: Cell) -> bool:
    return cell.number is None and bool(_COULD_BE_THOUSANDS.fullmatch(_word(cell.text)))


def decimal_mark(cells: Iterable[Cell]) -> str | None:
    """The decimal mark that these cells show, if any does."""
    for cell in cells:
        if cell.number is None and not could_be_thousands(cell) and number(cell) is not None:
            word = _word(cell.text)
            if marks := re.findall("[.,]", word):
                only_groups = word.count(marks[-1]) > 1
                return {".": ",", ",": "."}[marks[-1]] if only_groups else str(marks[-1])
    return None
