"""The Decks tab."""

from podrank.model.text import clip
from podrank.report.report import AnyReport, GameReport
from podrank.sections.standings import GAMES, RANK, RATING, STATUS, WIN_SHARE, WINS, Field, columns_of, row_of
from podrank.sections.table import Column, Style, Table, caption

# One deck's rise moves every row that it passes. More rows than this could break the write budget.
MOST_IN_A_SHEET = 200
_LONGEST_LIST = 60

_DECK: Field = Column("Deck", Style.NAME, 250), lambda standing: standing.name
_FIELDS = (RANK, _DECK, RATING, GAMES, WINS, WIN_SHARE, STATUS)


def decks(report: AnyReport, in_sheet: bool) -> Table | None:
    if not isinstance(report, GameReport) or not report.decks:
        return None
    shown = report.decks[:MOST_IN_A_SHEET] if in_sheet else report.decks
    cut = f" The first {len(shown)} of {len(report.decks):,}." if len(shown) < len(report.decks) else ""
    return Table(
        [caption(f"Decks rated like players. Games with a missing or repeated deck are left out.{cut}")],
        [*columns_of(_FIELDS), Column("Played by", Style.TEXT, 240)],
        [[*row_of(_FIELDS, deck.standing), clip(", ".join(deck.players), _LONGEST_LIST)] for deck in shown],
    )
