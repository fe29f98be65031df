"""What a log's own marks mean, such as X for a miss or DNR for someone who did not race."""

from podrank.model import values
from podrank.model.answers import MEANS_DRAW, MEANS_LAST, MEANS_LOSS, MEANS_WIN, MEANS_ZERO, NONE
from podrank.model.cells import Cell
from podrank.model.text import clip, fold

BLANK, ZERO = "blank", "0"
_LONGEST = 40
# For each meaning, a cell that says the same in words that Podrank knows.
_IN_KNOWN_WORDS = {
    MEANS_WIN: Cell("won"),
    MEANS_DRAW: Cell("draw"),
    MEANS_LOSS: Cell("lost"),
    MEANS_LAST: Cell("DNF"),
    MEANS_ZERO: Cell("0"),
}


def mark_in(cell: Cell) -> str:
    """The cell's text as a list in Settings holds it. There, a comma parts the items and = ends a setting's name."""
    if values.score(cell) == 0:
        return ZERO
    mark = fold(clip(cell.text, _LONGEST)).replace(",", ";").replace("=", "≡")
    return BLANK if mark in ("", NONE) else mark


class Marks(dict[str, str]):
    """From each mark to the name of the setting that lists it, such as `Means absent`."""

    def meaning_of(self, cell: Cell) -> str:
        """Returns "" for a cell that nobody has explained."""
        return self.get(mark_in(cell), "") if self else ""

    def translated(self, cell: Cell) -> Cell:
        return _IN_KNOWN_WORDS.get(self.meaning_of(cell), cell)
