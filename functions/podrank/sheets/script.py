"""The add-on's version. Users paste the script, so an old one can stay in a spreadsheet for ever."""

from collections.abc import Sequence
from dataclasses import replace

from podrank.sections.table import OutputTable

_FIRST_TO_SEE_ENTERED_GAMES = 3  # VERSION in Code.js. What later scripts add, Reading explains where it is missed
NOTICE = "Update the script from your host's invite link: this one misses changes in Entered games, such as Void."
_WHAT_EVERY_NOTICE_SAYS = "your host's invite link"
_LINE = 1


def with_notice(standings: OutputTable, version: int | None, held: Sequence[Sequence[object]]) -> OutputTable:
    """Standings, with a notice if the script is old. A run that came with no `version` keeps one that it finds."""
    was_there = any(_WHAT_EVERY_NOTICE_SAYS in str(cell) for row in held[_LINE : _LINE + 1] for cell in row)
    if not (was_there if version is None else version < _FIRST_TO_SEE_ENTERED_GAMES):
        return standings
    notes = list(standings.notes)
    notes[_LINE] = [f"{NOTICE} {notes[_LINE][0]}".strip()]  # first, since a phone shows only the start of the line
    return replace(standings, notes=notes)
