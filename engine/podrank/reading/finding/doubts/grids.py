"""Doubts about a column per player: whether the headers that were taken for people are the players, all of them."""

from collections.abc import Iterator, Sequence

from podrank.model.text import fold, quote
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.mapping import Layout
from podrank.reading.finding.doubts.doubt import Doubt, Inquiry
from podrank.reading.finding.layouts.looks import Notation, fits_in, notation_of
from podrank.reading.finding.layouts.player_columns import may_be_a_player
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import Kind
from podrank.reading.headers.vocabulary import SIDE_NAMES
from podrank.reading.wording import named

_TICKS_ABOUT_A_GAME = (Kind.ZAP, Kind.DRAW, Kind.VOID)


def _players(inquiry: Inquiry) -> list[Column]:
    is_a_grid = inquiry.mapping.layout is Layout.PLAYER_COLUMNS
    return [slot.decider for slot in inquiry.mapping.slots if is_a_grid and slot.decider and slot.decider.cells]


def _is_vouched_for(inquiry: Inquiry, column: Column) -> bool:
    return bool(column.told) or inquiry.cast.names.is_listed(column.role.side)


def _is_bare(column: Column) -> bool:
    """Whether it is headed `Ann`, rather than `Ann Place`."""
    return column.role.side == column.wording


def the_players_may_be_elsewhere(inquiry: Inquiry) -> Iterator[Doubt]:
    """Home Score and Game 1 are nobody's. Nor is Bird points, beside a column of names or beside Ann and Bo."""
    players = _players(inquiry)
    if not players or sum(_is_vouched_for(inquiry, column) for column in players) > 1:
        return
    odd = [c for c in players if any(word in SIDE_NAMES or word.isdigit() for word in roles.words_of(c.role.side))]
    if len(odd) >= max(2, len(players) / 2) and not inquiry.mapping.settings.cells_hold:
        yield Doubt(f"{named(odd)} do not look like people's names.")
    everyone = tuple(fold(column.role.side) for column in players)
    spare = [c for c in inquiry.left_over if c.role.kind is Kind.UNKNOWN and not fold(c.header).startswith(everyone)]
    others = [column for column in spare if column.cells.are_names and column.cells.pool.isdisjoint(everyone)]
    bare = [column for column in spare if column.cells.are_results and len(column.words) == 1]
    if not _is_bare(players[0]) and len(bare) >= len(players):
        others += bare
    if others:
        reason = f"The players seem to be {named(players)}, but there may be others in {named(others)}."
        yield inquiry.doubt(reason, "Are there?", [inquiry.ignoring(others)]).where_filled(others[0])


def a_column_may_be_a_players(inquiry: Inquiry) -> Iterator[Doubt]:
    """Someone called Note is left out for their header. A column of yes and no, among W and L, is taken in for it."""
    players = _players(inquiry)
    if not players or not _is_bare(players[0]):
        return
    notation = notation_of(cell for column in players for cell in column.cells)
    for column in inquiry.mapping.columns:
        if column in players:
            is_doubted = not _is_vouched_for(inquiry, column) and not fits_in(column, notation)
        else:
            is_doubted = not column.told and _is_like_the_players(column, players, notation)
        if is_doubted:
            yes = [inquiry.meaning("Yes, that is a player", {column: roles.OWN_RESULTS})] if column.header else []
            reason = f"The column {quote(column.label)} may be a player's, or something else."
            yield inquiry.doubt(reason, "Is it a player's?", [*yes, inquiry.ignoring([column])]).where_filled(column)


def _is_like_the_players(column: Column, players: Sequence[Column], notation: Notation | None) -> bool:
    is_alike = notation_of(column.cells) is notation or (notation is Notation.NUMBERS and column.cells.are_numbers)
    if not is_alike or column.role.kind in (*_TICKS_ABOUT_A_GAME, Kind.IGNORE):
        return False
    if not column.header:
        return column.cells.are_results and column.index > players[0].index
    # Over plain numbers, No and Round are likelier to be what they say.
    may_be_named = notation is not Notation.NUMBERS or column.role.kind in (Kind.NOTES, Kind.PLAYER)
    return may_be_named and may_be_a_player(column, players)
