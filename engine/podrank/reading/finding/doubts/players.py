"""Doubts about who played."""

from collections.abc import Iterator, Sequence
from functools import partial

from podrank.model import values
from podrank.model.cells import Cell
from podrank.model.text import quote
from podrank.reading.extraction.columns import Column, pools
from podrank.reading.extraction.extract import Play
from podrank.reading.extraction.mapping import Layout
from podrank.reading.extraction.table import A_HABIT
from podrank.reading.finding.doubts.doubt import Doubt, Inquiry, filled_in
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import RESULT_KINDS, Kind
from podrank.reading.names import is_private
from podrank.reading.wording import named

_GAMES_THAT_MIX_PLAYERS = 20  # by then, a player's column shares a name with another
_GAMES_THAT_SHOW_EVERY_SEAT = 12
_OPEN_KINDS = (Kind.UNKNOWN, Kind.PLAYER, *RESULT_KINDS)


def results_under_a_players_header(inquiry: Inquiry) -> Iterator[Doubt]:
    """Primo is Italian for first, but with scores below it, it is someone's name."""
    headed = [column for column in inquiry.chairs if column.header and not column.told]
    odd = [c for c in headed if c.cells.are_results and not inquiry.cast.names.is_listed(c.cells[0].text)]
    if odd and (inquiry.mapping.by_column_order or any(column.cells.mostly(_is_a_score) for column in odd)):
        yield Doubt(f"The column {quote(odd[0].label)} holds results, not names.")


def _is_a_score(cell: Cell) -> bool:
    """A bare number or letter may stand for a player, and Draw may stand for the winner. They do not count."""
    return not cell.text.isdecimal() and len(cell.text) > 1 and not values.is_draw(cell)


def bare_column_holds_no_players(inquiry: Inquiry) -> Iterator[Doubt]:
    """With no header, a column after the date is taken for players unless its cells are plainly something else."""
    chairs = [column for column in inquiry.chairs if column.cells]
    odd = [c for c in chairs if not c.header and not c.told and not _may_hold_players(inquiry, c, chairs)]
    if odd:
        reason = f"The log has no header, and there may be notes or something else in {named(odd)}."
        options = [inquiry.ignoring(odd)]
        if all(values.flag(cell) and not cell.text.isdecimal() for cell in odd[0].cells):
            options.append(inquiry.meaning("It marks the games that should not count", {odd[0]: "Void"}))
        doubt = inquiry.doubt(reason, "Does it matter to the results?", options)
        is_plain = len(odd[0].cells) > 1 and not odd[0].cells.are_names
        yield doubt._replace(column=odd[0]) if is_plain else doubt.where_filled(odd[0])


def _may_hold_players(inquiry: Inquiry, column: Column, chairs: Sequence[Column]) -> bool:
    cells, names = column.cells, inquiry.cast.names
    if not cells.are_names and not cells.mostly(lambda cell: len(cell.text) == 1 and cell.text.isalpha()):
        return False
    regulars = next(iter(pools(chairs)), [])
    if column in regulars or cells.share(lambda cell: names.is_listed(cell.text) or names.is_guest(cell.text)):
        return True
    # Titles and decks come round again in their own columns, and notes are unlike the names.
    keeps_to_itself = len(cells) >= 2 * A_HABIT and len(cells.counts) <= len(cells) / 2
    is_unlike = cells.mostly(
        lambda cell: is_private(cell.text) or cell.text[0].islower() != chairs[0].cells[0].text[0].islower()
    )
    comes_first = bool(regulars) and column.index < regulars[0].index and len(cells.counts) < len(cells)
    return not ((regulars and keeps_to_itself) or is_unlike or comes_first)


def a_player_is_left_over(inquiry: Inquiry) -> Iterator[Doubt]:
    if inquiry.mapping.layout in (Layout.QUIZ, Layout.PLAYER_COLUMNS):
        return
    for column in (column for column in inquiry.left_over if column.role.kind in _OPEN_KINDS):
        reason = f"The column {quote(column.label)} has names in it."
        doubt = inquiry.doubt(reason, "Did they play?", [inquiry.ignoring([column])])
        yield from inquiry.if_usual(
            doubt, column, partial(_holds_another_player, inquiry, column, is_beside_the_players(inquiry, column))
        )


def _holds_another_player(inquiry: Inquiry, column: Column, is_beside: bool, play: Play) -> bool | None:
    """Someone who is not in this game: a player of other games, or anyone if it is beside the players' columns."""
    cells = filled_in(play, column)
    if not cells or (column.cells.are_results and not any(chair.cells.are_numbers for chair in inquiry.chairs)):
        return None
    keys = inquiry.cells.name_cells.keys_in(cells[0], as_list=True)
    is_here = not keys.isdisjoint(inquiry.seated(play)) or inquiry.resolver.sides(cells[0], play.entrants) is not None
    return not is_here and (is_beside or not keys.isdisjoint(inquiry.players))


def is_beside_the_players(inquiry: Inquiry, column: Column) -> bool:
    slots = inquiry.mapping.slots
    if column.role.kind is not Kind.UNKNOWN or len(inquiry.chairs) < 2 or not column.cells.are_names:
        return False
    block = {column.index for slot in slots for column in slot.columns}
    is_beside = not block.isdisjoint((column.index - 1, column.index + 1))
    is_of_a_side = column.role.side.partition(" ")[0] in {slot.side for slot in slots if slot.side}
    never_mixes = len(column.cells) >= _GAMES_THAT_MIX_PLAYERS and column.cells.pool.isdisjoint(inquiry.players)
    return (is_beside or is_of_a_side) and not never_mixes


def winners_are_teams(inquiry: Inquiry) -> Iterator[Doubt]:
    """Team 2 is not Player 2. Nor is a 2 that never becomes a 3 or a 4 among four players."""
    solo = [slot for slot in inquiry.mapping.slots if len(slot.chairs) == 1 and not roles.is_team(slot.first.wording)]
    if len(solo) <= 2 or solo[0].first.told:
        return
    for column, _ in inquiry.mapping.namings:
        only_two = {cell.text.upper() for cell in column.cells} in ({"1", "2"}, {"A", "B"})
        if _names_teams(column) or (only_two and len(solo[2].first.cells) >= _GAMES_THAT_SHOW_EVERY_SEAT):
            yield Doubt(f"{quote(column.label)} seems to name a team, but no header says who is in which.")


def _names_teams(column: Column) -> bool:
    by_header = "team" in column.words
    return column.cells.mostly(lambda c: roles.words_of(c.text)[:1] == ("team",) or (by_header and len(c.text) == 1))
