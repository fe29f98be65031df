"""How each column was read, for the Reading tab and `podrank columns`."""

from collections.abc import Collection
from typing import NamedTuple

from podrank.model.cells import Cell
from podrank.model.text import clip, ordinal
from podrank.reading.extraction.columns import Column, Columns
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import PRIVATE_KINDS, Kind, Owner
from podrank.reading.names import is_private

IGNORED = "ignore"
_EXAMPLES = 3
_EXAMPLE_LENGTH = 30
_SEATS = range(1, 7)
# What the dropdown offers. Any other header that Podrank knows can be typed.
MEANINGS = (
    *(IGNORED, "date", "timestamp", "game id", "title", "season", "round", "table", "notes", "winner", "loser"),
    *map(ordinal, _SEATS),
    *(f"{kind} {seat}" for kind in ("player", "score", "place", "deck") for seat in _SEATS),
    *(f"{side} {member}" for side in ("winner", "loser", "team 1 player", "team 2 player") for member in (1, 2)),
    *(
        "player",
        "team",
        "team-mate",
        "score",
        "place",
        "won",
        "deck",
        "seat",
        "players",
        "players in order",
        roles.OWN_RESULTS,
    ),
    *("scoreline", "result 1", "winner deck", "went first", "table zap", "draw", "void"),
    *("quiz", "correct", "questions", "country"),
)


class ColumnView(NamedTuple):
    tab: str
    header: str  # or its letter
    meaning: str
    examples: list[str]
    setting: str  # the name of the setting that changes its meaning


def setting_name(mapping: Columns, column: Column, among_tabs: bool) -> str:
    """A tab's own setting beats a general one, so only another of its kind can replace it."""
    name = mapping.name_of(column)
    own = (s.header for s in mapping.settings.columns if "!" in s.header and mapping.called(s.header) == [column])
    return f"Column {next(own, None) or (f'{mapping.table.tab}!{name}' if among_tabs else name)}"


def views_of(mapping: Columns, used: Collection[Column] | None, among_tabs: bool) -> list[ColumnView]:
    """Without `used`, nothing was rated, and each column shows what its header means."""
    return [
        ColumnView(
            mapping.table.tab,
            column.label,
            _meaning(column, used),
            _examples(column),
            setting_name(mapping, column, among_tabs),
        )
        for column in mapping
        if column.header or column.cells
    ]


def _meaning(column: Column, used: Collection[Column] | None) -> str:
    role = column.role
    if used is not None and column in used:
        return "season" if role.kind in (Kind.UNKNOWN, Kind.FACT) else str(role)
    is_known = role.kind not in (Kind.UNKNOWN, Kind.FACT) and role.owner is not Owner.HEADER
    return str(role) if role.kind is Kind.NOTES or (used is None and is_known) else IGNORED


def _examples(column: Column) -> list[str]:
    """None of notes or e-mail addresses, nor of a column that may hold them."""
    kind, cells = column.role.kind, column.cells

    def may_be_private(cell: Cell) -> bool:
        return "@" in cell.text[1:] or (kind not in (Kind.DECK, Kind.TITLE) and is_private(cell.text))

    is_headed_so = kind is Kind.NOTES or roles.role_of(column.header).kind in PRIVATE_KINDS
    is_bare_text = kind is Kind.UNKNOWN and not (column.header or cells.are_results or cells.are_dates)
    never_repeats = len(cells.counts) == len(cells)
    if is_headed_so or (is_bare_text and never_repeats) or cells.mostly(may_be_private):
        return []
    shown = [cell for cell in cells.counts if not may_be_private(cell)]
    return [clip(cell.text, _EXAMPLE_LENGTH) for cell in shown[:_EXAMPLES]]
