"""The answers that apply to any mapping: what marks mean, what names hold, and why a name comes twice."""

import re
from collections.abc import Sequence
from dataclasses import replace

from podrank.model.answers import MARK_LISTS, NAMED_TWICE, NAMES_ARE, NEW_GAME, ONE
from podrank.model.cells import Cell
from podrank.model.settings import NAMES
from podrank.reading.extraction.mapping import Chair, Mapping
from podrank.reading.extraction.marks import Marks, mark_in
from podrank.reading.extraction.name_cells import form_of_names
from podrank.reading.extraction.table import NEARLY_ALL, Cells
from podrank.reading.finding.interview.answers import Given, items_of
from podrank.reading.finding.interview.names import MANY_BRACKETS
from podrank.reading.headers import roles

_ENDS_IN_ITS_ONLY_BRACKET = re.compile(r"[^(\[]+[(\[][^(\[]+[)\]]")


def refined(mapping: Mapping, given: Sequence[Given]) -> Mapping:
    values = {answer.name: answer.value for answer in given}
    lists = (answer for answer in given if answer.name in MARK_LISTS)
    marks = {mark_in(Cell(item)): answer.name for answer in lists for item in items_of(answer.value)}
    form = values.get(NAMES_ARE) or _by_names_hold(mapping)
    slots = mapping.slots
    if form == ONE and not mapping.is_answered:
        slots = tuple(slot._replace(chairs=tuple(map(_with_one_name, slot.chairs))) for slot in slots)
    return replace(
        mapping,
        slots=slots,
        marks=Marks(mapping.marks | marks),
        names_are=form,
        repeats_start_a_game=values.get(NAMED_TWICE) == NEW_GAME,
    )


def _by_names_hold(mapping: Mapping) -> str:
    """`names` says that brackets are part of a name. Where names end in them, so is an & that comes before."""
    if mapping.settings.names_hold == NAMES:
        cells = Cells(cell for slot in mapping.slots for chair in slot.chairs for cell in chair.column.cells)
        has_brackets = cells.share(lambda cell: _ENDS_IN_ITS_ONLY_BRACKET.fullmatch(cell.text)) > MANY_BRACKETS
        are_whole = has_brackets and not any(cell.text.count("(") > 1 for cell in cells.counts)
        are_whole = are_whole and cells.share(lambda cell: re.search("[&/+]", cell.text)) < NEARLY_ALL  # as in doubles
        return ONE if are_whole else ""
    return form_of_names(mapping.settings)


def _with_one_name(chair: Chair) -> Chair:
    """Commas still part the names under a header such as Players or Losers, but not under Team 1."""
    words = set(chair.column.words) - {"team"}
    return chair._replace(is_list=chair.is_list and roles.is_list(" ".join(words)))
