"""Doubts about what one player's cell holds."""

import re
from collections import Counter
from collections.abc import Iterator

from podrank.model.cells import Cell
from podrank.model.text import fold
from podrank.reading.extraction.extract import Play
from podrank.reading.extraction.name_cells import SEED
from podrank.reading.extraction.table import A_HABIT, NEARLY_ALL, parts_of
from podrank.reading.finding.doubts.doubt import Doubt, Inquiry
from podrank.reading.finding.interview.names import MANY_BRACKETS, about_names
from podrank.reading.names import pair_in

_MAY_HAVE_TWO_HALVES = re.compile(r"[(\[=]| [-–—] |: ")


def _items(inquiry: Inquiry, play: Play) -> list[str]:
    """What the players' cells hold in one game, with each list taken apart."""
    chairs, name_cells = (chair for slot in inquiry.mapping.slots for chair in slot.chairs), inquiry.cells.name_cells
    cells = ((row.at(chair.column.index), chair) for chair in chairs for row in play.rows)
    return [item for cell, chair in cells for item in name_cells.items(cell.text, chair.is_list)]


def names_come_with_decks(inquiry: Inquiry) -> Iterator[Doubt]:
    """`Ines (Frogs)` is doubted if many names are like it, or if several vary in this way. A seed always is."""
    items, is_listed = inquiry.unexplained_names, inquiry.cast.names.is_listed
    halved = [item for item in items if _MAY_HAVE_TWO_HALVES.search(item) and not is_listed(item)]
    pairs = {item: pair for item in halved if (pair := pair_in(item))}
    # = is also how a tie is written, so it takes two pools of names, in nearly every cell of several games.
    tied = {item: pair for item, pair in pairs.items() if "=" in item}
    firsts, seconds = ({fold(pair[half]) for pair in tied.values()} for half in (0, 1))
    times = sum(items[item] for item in tied)
    if not (
        firsts.isdisjoint(seconds)
        and times > max(A_HABIT, NEARLY_ALL * items.total(), len(firsts), len(inquiry.every_row))
    ):
        pairs = {item: pair for item, pair in pairs.items() if item not in tied}
    if any(chair.is_table for slot in inquiry.mapping.slots for chair in slot.chairs):
        pairs = {item: pair for item, pair in pairs.items() if not re.search(" [-–—] ", item)}  # that lists a table

    plain, endings = set(map(fold, items)), Counter(fold(pair.first) for pair in pairs.values())
    varying = {name for name, times in endings.items() if times >= A_HABIT or name in plain}
    are_many = len(pairs) > 1 and sum(items[item] for item in pairs) > MANY_BRACKETS * items.total()
    doubted = {item for item in halved if any(map(SEED.search, parts_of(Cell(item))))}
    doubted.update(
        item for item in pairs if are_many or (len(varying) >= A_HABIT and fold(pairs[item].first) in varying)
    )
    if question := about_names(Counter({item: items[item] for item in halved if item in doubted}), inquiry.answers):
        reason = "Some names have a second part, which may not belong to the name."
        yield Doubt(reason, question, lambda play: not doubted.isdisjoint(_items(inquiry, play)))


def a_team_may_be_one_name(inquiry: Inquiry) -> Iterator[Doubt]:
    """Among lone players, `Cats & Dogs` is doubted if its parts never turn up apart."""
    items, name_cells = inquiry.unexplained_names, inquiry.cells.name_cells
    if not any("&" in item for item in items):
        return
    members = {fold(item): name_cells.keys_in(Cell(item)) for item in items}
    teams = [item for item in items if len(members[fold(item)]) > 1]
    cells_with = Counter(key for keys in members.values() for key in keys)
    never_part = all("&" in team and all(cells_with[key] == 1 for key in members[fold(team)]) for team in teams)
    if not (teams and never_part) or any(map(name_cells.names.is_listed, members[fold(teams[0])])):
        return

    def has_one(play: Play) -> bool:
        found = _items(inquiry, play)
        return not set(teams).isdisjoint(found) and not set(teams).issuperset(found)

    if A_HABIT <= sum(items[team] for team in teams) < items.total() / 2:
        question = about_names(Counter(teams), inquiry.answers)
        yield Doubt("A name with & in it may be one name, or a team.", question, has_one)
