"""A badge: two short texts in a picture."""

import unicodedata

from flask import render_template

_PADDING = 14
_NARROW, _WIDE = "fijlrtI .,:;'!|()-", "mwMW@%"


def _pixels(letter: str) -> float:
    """A letter's rough width in Verdana at 11 pixels. The picture fits the text to their sum, in whatever font."""
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if letter in _WIDE or unicodedata.east_asian_width(letter) in "WF":
        return 11
    return 4 if letter in _NARROW else 7.7 if letter.isupper() else 6.8


def badge_svg(label: str, *words: str) -> str:
    """Names must come `isolated`."""
    texts = label, " ".join(words)
    left, right = (_PADDING + round(sum(map(_pixels, text))) for text in texts)
    return render_template("badge.svg", label=label, value=texts[1], left=left, right=right, padding=_PADDING)
