"""The add-on's version. Users paste the script, so an old one can stay in a spreadsheet for ever."""

from collections.abc import Sequence
from dataclasses import replace

from podrank.sections.table import Table

NEWEST = 2  # VERSION in Code.js. The script of 0.1.0 sends none.
NOTICE = "A newer script has more to offer, such as entering games from a phone: your host's invite link has it."
_LINE = 1


def with_notice(standings: Table, version: int | None, held: Sequence[Sequence[object]]) -> Table:
    """A run that no script asked for has no `version`, and keeps the notice as it finds it."""
    was_there = any(str(cell).endswith(NOTICE) for row in held[_LINE : _LINE + 1] for cell in row)
    if not (was_there if version is None else version < NEWEST):
        return standings
    notes = list(standings.notes)
    notes[_LINE] = [f"{notes[_LINE][0]} {NOTICE}".strip()]
    return replace(standings, notes=notes)
