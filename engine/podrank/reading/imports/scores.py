"""Scores as people type them into an app, which adds them up."""

import re

_LONGEST = 300  # characters, so that no sum overflows
_NUMBER = r"(?:\d++(?:\.\d*+)?|\.\d++)"
_TERM = re.compile(rf"([+-]*+)({_NUMBER})", re.ASCII)
_SUM = re.compile(rf"[+-]*+{_NUMBER}(?:[+-]++{_NUMBER})*+[+-]*+", re.ASCII)
_MAY_BE_THOUSANDS = re.compile(r"(?<!\d)[1-9]\d{0,2},\d{3}(?!\d)")  # 1,200 could also be 1.2


def score_in(text: str) -> float | None:
    """`87+77` is 164, `8-3` is 5, `12+` is 12 and `1,5` is 1.5. None if it is blank, unclear, or no number or sum."""
    plain = text.replace(" ", "").replace(",", ".").replace("−", "-")
    if len(plain) > _LONGEST or _MAY_BE_THOUSANDS.search(text) or not _SUM.fullmatch(plain):
        return None
    terms = (-float(digits) if signs.count("-") % 2 else float(digits) for signs, digits in _TERM.findall(plain))
    return round(sum(terms), 9)  # so that 0.1+0.2 ties with 0.3
