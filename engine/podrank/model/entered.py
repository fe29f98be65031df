"""The form of the Entered games tab, and of the file that `podrank serve --entry` appends to. Users store it."""

from collections.abc import Mapping
from datetime import date

from podrank.model.cells import Row
from podrank.model.text import fold

ENTERED_TAB = "Entered games"
# A row per player. Line counts a game's rows from 1, so a game that was appended twice is known for one.
# Team is filled only for sides of several players. A bye has the Place "bye". An undo is a row with Void ticked.
HEADERS = (
    "Game ID",
    "Line",
    "Entered",
    "Date",
    "Title",
    "Player",
    "Team",
    "Place",
    "Deck",
    "Seat",
    "Table Zap",
    "Void",
)
# Each is added on the right when it is first needed. Replaces has the id of the game that this one corrects.
OPTIONAL_HEADERS = ("Score", "Round ID", "Table", "Replaces")
OUR_COLUMNS_MARK = "Podrank reads:"  # starts a header that lists which of those are not the users' own
BYE = "bye"
TOGETHER = {"won": "won together", "lost": "lost together"}  # the Place of each player in a co-operative game
_DECIMALS_LIKE_THOUSANDS = 3

EnteredValue = str | float | bool | date  # a datetime is a date too
EnteredRow = Mapping[str | int, EnteredValue]  # one row, by header, or by index for a column of the users'


def plainly_ours(header: str) -> str:
    """The header of an optional column whose plain name the users have taken, or that they hand over."""
    return f"{header} (Podrank)"


def as_text(value: EnteredValue) -> str:
    if isinstance(value, float):
        text = f"{value:.15g}"
        return text + "0" * (len(text.partition(".")[2]) == _DECIMALS_LIKE_THOUSANDS)
    return str(value).upper() if isinstance(value, bool) else str(value)


def is_entered_header(row: Row) -> bool:
    """Users may add columns of their own, and sorting may move the header to any row."""
    if len(row.cells) < len(HEADERS) or not any(cell.text.lower() == "line" for cell in row.cells):
        return False
    return set(map(fold, HEADERS)) <= {fold(cell.text) for cell in row.cells}
