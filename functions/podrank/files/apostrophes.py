"""Keeping text as text in a CSV that is opened in a spreadsheet program, and perhaps saved again from there.

Such a program runs =1+1, and turns 007, 1e5 or May 5 into a number. It leaves them alone after an apostrophe, which it
shows and saves. The file of entered games is stored in this form.
"""

import re

from podrank.model import values
from podrank.model.cells import Cell
from podrank.model.text import fold, squash
from podrank.reading.headers.translations import MONTHS

_FORMULA_OR_NUMBER = re.compile(r"[=+\-−@#]|[^a-z\d]{0,2}\d")
_MONTH_AND_NUMBER = re.compile(rf"(?:{'|'.join(' '.join(MONTHS).split())})[a-z]*\d")


def _would_change(text: str) -> bool:
    """Apostrophes that were there already are looked past, so that exactly one is added and taken away."""
    bare = fold(text.lstrip("'"))
    is_flag = len(bare) > 1 and values.flag(Cell(bare)) is not None
    return is_flag or bool(_FORMULA_OR_NUMBER.match(bare) or _MONTH_AND_NUMBER.match(squash(bare)))


def guarded(text: str) -> str:
    return f"'{text}" if _would_change(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _would_change(text) else text
