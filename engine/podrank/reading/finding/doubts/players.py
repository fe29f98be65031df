"""Doubts about who played."""

from collections.abc import Iterator, Sequence
from functools import partial

from podrank.model import values
from podrank.model.answers import CONFIRMED, NAME_COLUMNS, NO, RESULT_COLUMNS
from podrank.model.cells import Cell
from podrank.model.text import fold, quote
from podrank.reading.extraction.columns import Column, pools
from podrank.reading.extraction.extract import Play
from podrank.reading.extraction.mapping import Layout
from podrank.reading.extraction.table import A_HABIT, parts_of
from podrank.reading.finding.doubts.doubt import Doubt, Inquiry, filled_in, is_filled
from podrank.reading.finding.interview.question import Option
from podrank.reading.finding.layouts.looks import Notation, fits_in, has_results, notation_of
from podrank.reading.finding.layouts.player_columns import may_be_a_player
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import RESULT_KINDS, Kind
from podrank.reading.headers.vocabulary import SIDE_NAMES
from podrank.reading.names import is_private
from podrank.reading.wording import named

_GAMES_THAT_MIX_PLAYERS = 20  # by then, a player's column shares a name with another
_GAMES_THAT_SHOW_EVERY_SEAT = 12
_OPEN_KINDS = (Kind.UNKNOWN, Kind.PLAYER, *RESULT_KINDS)


def results_under_a_players_header(inquiry: Inquiry) -> Iterator[Doubt]:
    """Player 1 may be someone's name, with their scores below it. So may Primo."""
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
        touches = partial(is_filled, odd[0])
        # A first note, or a regular who is always last, may come long after the log was first rated.
        stops = any(map(touches, inquiry.in_order[:1])) or (len(odd[0].cells) > 1 and not odd[0].cells.are_names)
        yield doubt._replace(stops=stops, touches=touches, column=odd[0])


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
            doubt, column, partial(_holds_another_player, inquiry, column, _is_beside_the_players(inquiry, column))
        )


def _holds_another_player(inquiry: Inquiry, column: Column, is_beside: bool, play: Play) -> bool | None:
    """Someone who is not in this game: a player of other games, or anyone if it is beside the players' columns."""
    cells = filled_in(play, column)
    if not cells or (column.cells.are_results and not any(chair.cells.are_numbers for chair in inquiry.chairs)):
        return None
    keys = inquiry.cells.name_cells.keys_in(cells[0], as_list=True)
    is_here = not keys.isdisjoint(inquiry.seated(play)) or inquiry.resolver.sides(cells[0], play.entrants) is not None
    return not is_here and (is_beside or not keys.isdisjoint(inquiry.players))


def _is_beside_the_players(inquiry: Inquiry, column: Column) -> bool:
    slots = inquiry.mapping.slots
    if column.role.kind is not Kind.UNKNOWN or len(inquiry.chairs) < 2 or not column.cells.are_names:
        return False
    block = {column.index for slot in slots for column in slot.columns}
    is_beside = not block.isdisjoint((column.index - 1, column.index + 1))
    is_of_a_side = column.role.side.partition(" ")[0] in {slot.side for slot in slots if slot.side}
    never_mixes = len(column.cells) >= _GAMES_THAT_MIX_PLAYERS and column.cells.pool.isdisjoint(inquiry.players)
    return (is_beside or is_of_a_side) and not never_mixes


def headers_may_be_no_people(inquiry: Inquiry) -> Iterator[Doubt]:
    """Home Score and Game 1 are nobody's. And beside a column of names, Bird points may not be Bird's."""
    slots = [slot for slot in inquiry.mapping.slots if slot.decider and slot.decider.cells]
    vouched_for = sum(bool(slot.first.told) or inquiry.cast.names.is_listed(slot.name) for slot in slots)
    if inquiry.mapping.layout is not Layout.PLAYER_COLUMNS or not slots or vouched_for > 1:
        return
    odd = [slot.first for slot in slots if any(w in SIDE_NAMES or w.isdigit() for w in roles.words_of(slot.name))]
    if len(odd) >= max(2, len(slots) / 2) and not inquiry.mapping.settings.cells_hold:
        yield Doubt(f"{named(odd)} do not look like people's names.")
    bare = [c for c in inquiry.left_over if c.role.kind is Kind.UNKNOWN and c.cells.are_results and len(c.words) == 1]
    if slots[0].name != slots[0].first.wording and len(bare) >= len(slots):
        reason = f"The players seem to be in {named(slot.first for slot in slots)}, but {named(bare)} have results too."
        doubt = inquiry.doubt(reason, "Are those the players?", [inquiry.ignoring(bare)])
        yield from inquiry.if_usual(doubt, bare[0], partial(is_filled, bare[0]))
    everyone = tuple(fold(slot.name) for slot in slots)
    for column in inquiry.left_over:
        has_others = column.cells.are_names and column.cells.pool.isdisjoint(everyone)
        if column.role.kind is Kind.UNKNOWN and has_others and not fold(column.header).startswith(everyone):
            reason = f"The players seem to be in the headers, but the column {quote(column.label)} has names too."
            doubt = inquiry.doubt(reason, "Are those the players?", [inquiry.ignoring([column])])
            yield from inquiry.if_usual(doubt, column, partial(is_filled, column))


def a_players_column_is_left_over(inquiry: Inquiry) -> Iterator[Doubt]:
    """Where each player has a column, someone called Note or No is not known for a player by their header."""
    mapping = inquiry.mapping
    players = [slot.decider for slot in mapping.slots if slot.decider and mapping.layout is Layout.PLAYER_COLUMNS]
    filled = [column for column in players if column.cells]
    if not filled or filled[0].role.side != filled[0].wording:  # beside `Ann Place`, a bare header is no player
        return
    notation = notation_of(cell for column in filled for cell in column.cells)
    for column in mapping.columns:
        if column.told or column in players or column.role.kind in (Kind.ZAP, Kind.DRAW, Kind.VOID, Kind.IGNORE):
            continue
        is_nameless = not column.header and column.cells.are_results and column.index > players[0].index
        # Over plain numbers, No and Round are likelier to be what they say.
        may_be_named = notation is not Notation.NUMBERS or column.role.kind in (Kind.NOTES, Kind.PLAYER)
        is_alike = notation_of(column.cells) is notation or (notation is Notation.NUMBERS and column.cells.are_numbers)
        if is_alike and (is_nameless or (may_be_named and may_be_a_player(column, players))):
            yield from _is_it_a_players(inquiry, column, "has results, as the players' columns do")


def a_column_is_unlike_the_players(inquiry: Inquiry) -> Iterator[Doubt]:
    """Such as yes and no, among players whose columns have W and L."""
    mapping, is_listed = inquiry.mapping, inquiry.cast.names.is_listed
    players = [slot.decider for slot in mapping.slots if slot.decider and mapping.layout is Layout.PLAYER_COLUMNS]
    notation = notation_of(cell for column in players for cell in column.cells)
    for column in players:
        is_bare = column.role.side == column.header and not column.told and not is_listed(column.header)
        if is_bare and not fits_in(column, notation):
            yield from _is_it_a_players(inquiry, column, "is unlike the players' columns")


def _is_it_a_players(inquiry: Inquiry, column: Column, why: str) -> Iterator[Doubt]:
    yes = [inquiry.meaning("Yes, that is a player", {column: roles.OWN_RESULTS})] if column.header else []
    doubt = inquiry.doubt(
        f"The column {quote(column.label)} {why}.", "Is it a player's?", [*yes, inquiry.ignoring([column])]
    )
    return inquiry.if_usual(doubt, column, partial(is_filled, column))


def a_new_column(inquiry: Inquiry) -> Iterator[Doubt]:
    """One that has come since the answers, and may belong among the players or the games."""
    mapping, answers = inquiry.mapping, inquiry.answers
    is_turned = mapping.layout is Layout.PLAYERS_DOWN
    answer, what = (RESULT_COLUMNS, "a game") if is_turned else (NAME_COLUMNS, "for a player")
    for column in inquiry.new_columns:
        if column.cells and not column.told and column.role.kind in _OPEN_KINDS and _may_belong(inquiry, column):
            longer = ", ".join([*(answers.items(answer) or ()), inquiry.source.name_of(column)])
            yes = Option("Yes", "yes", [*answers.set(answer, longer), *answers.set(CONFIRMED, NO)])
            doubt = inquiry.doubt(
                f"The column {quote(column.label)} is new.", f"Is it {what}?", [yes, inquiry.ignoring([column])]
            )
            yield doubt if is_turned else doubt._replace(touches=partial(is_filled, column), column=column)


def _may_belong(inquiry: Inquiry, column: Column) -> bool:
    mapping = inquiry.mapping
    if mapping.has_a_column_per_player:
        is_about_a_player = any(fold(slot.name) in fold(column.header) for slot in mapping.slots)
        return has_results(column) and column.role.kind is Kind.UNKNOWN and not is_about_a_player
    has_players = not inquiry.players.isdisjoint(part for cell in column.cells.counts for part in parts_of(cell))
    is_a_seat = column.role.kind is Kind.PLAYER or has_players or _is_beside_the_players(inquiry, column)
    return mapping.layout not in (Layout.PLAYER_ROWS, Layout.QUIZ) and is_a_seat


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
