"""In a log with no header, a note may follow the last name in whatever column that is."""

from podrank.model.cells import Cell
from podrank.model.text import fold
from podrank.reading.extraction.mapping import Mapping
from podrank.reading.extraction.table import parts_of
from podrank.reading.names import Names, is_private

LIST_THEM = "If it is a player, list them in Players. If it is a note, leave an empty column before all notes."


def strangers_in_last_place(mapping: Mapping, names: Names) -> dict[str, bool]:
    """The folded texts that only ever end a row of three or more, and whether each is unlike the other names."""
    if mapping.table.header.number or mapping.is_answered or not mapping.slots[0].rank:
        return {}
    columns = [slot.first.index for slot in mapping.slots]
    last: set[Cell] = set()
    regulars: set[Cell] = set()
    for row in mapping.table.rows:
        cells = [cell for index in columns if (cell := row.at(index)).text]
        if len(cells) > 2:
            last.add(cells.pop())
        regulars.update(cells)
    known = {part for cell in regulars for part in parts_of(cell)}
    most_words = max((len(part.split()) for part in known), default=1)
    are_capitalised = not any(cell.text[0].islower() for cell in regulars)
    return {
        fold(text): is_private(text) or len(text.split()) > most_words or (are_capitalised and text[0].islower())
        for cell in last
        if known.isdisjoint(parts_of(cell)) and not names.is_listed(text := cell.text) and not names.is_guest(text)
    }
