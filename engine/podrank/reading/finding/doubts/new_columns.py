"""The doubt about a column that has been added, or first filled, since the keeper confirmed the answers."""

from collections.abc import Iterator

from podrank.model.answers import CONFIRMED, NAME_COLUMNS, NO, RESULT_COLUMNS, YES
from podrank.model.text import fold, quote
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.mapping import Layout, Mapping
from podrank.reading.finding.doubts.doubt import Doubt, Inquiry
from podrank.reading.finding.doubts.players import is_beside_the_players
from podrank.reading.finding.interview.question import Option
from podrank.reading.finding.layouts.looks import has_results, is_mostly_filled
from podrank.reading.headers.kinds import LEAGUE_KINDS, RESULT_KINDS, Kind
from podrank.reading.wording import named


def a_new_column(inquiry: Inquiry) -> Iterator[Doubt]:
    mapping, answers = inquiry.mapping, inquiry.answers
    is_turned = mapping.layout is Layout.PLAYERS_DOWN
    answer, what = (RESULT_COLUMNS, "a game") if is_turned else (NAME_COLUMNS, "a player")
    new = [column for column in inquiry.new_columns if not column.told and _may_belong(inquiry, column)]
    rated = [] if is_turned else [column for column in new if column in mapping.mapped]
    are_rated = f"New, and rated as {'players' if rated[1:] else 'a player'}: {named(rated)}." if rated else ""
    for column in new:
        settings = answers.set(answer, ", ".join([*(answers.items(answer) or ()), inquiry.source.name_of(column)]))
        if not mapping.has_a_column_per_player:  # one more seat can change how the results pair with the names
            settings = [*settings, *answers.set(CONFIRMED, NO)]
        is_rated = column in rated
        reason = are_rated if is_rated else f"The column {quote(column.label)} is new."
        doubt = inquiry.doubt(
            reason, f"Is {quote(column.label)} {what}?", [Option("Yes", YES, settings), inquiry.ignoring([column])]
        )
        # A figure that has been filled in for the earlier games too is no newcomer's, so it holds none of them back.
        is_harmless = is_turned or is_rated or (has_results(column) and is_mostly_filled(column, mapping.table))
        yield doubt._replace(stops=False) if is_harmless else doubt.where_filled(column)


def _may_belong(inquiry: Inquiry, column: Column) -> bool:
    mapping = inquiry.mapping
    if mapping.layout is Layout.PLAYERS_DOWN:
        is_a_game = any(row.number == column.index + 1 for row in inquiry.every_row)
        return (
            not is_a_game and has_results(column) and (column.role.kind is Kind.UNKNOWN or not column.header.isalpha())
        )
    if mapping.layout is Layout.PLAYER_COLUMNS:
        return column in mapping.mapped or (has_results(column) and not _is_about_something_else(mapping, column))
    if mapping.layout in (Layout.PLAYER_ROWS, Layout.QUIZ) or column in inquiry.used:
        return False
    has_players = column.role.kind is Kind.UNKNOWN and not inquiry.players.isdisjoint(column.cells.pool)
    return column.role.kind is Kind.PLAYER or has_players or is_beside_the_players(inquiry, column)


def _is_about_something_else(mapping: Mapping, column: Column) -> bool:
    """Such as Ann Laps, Total or Void. Note and No may be people."""
    is_about_a_player = any(fold(column.header).startswith(f"{fold(slot.name)} ") for slot in mapping.slots)
    return is_about_a_player or column.role.kind in (
        *RESULT_KINDS,
        *LEAGUE_KINDS,
        Kind.FACT,
        Kind.ZAP,
        Kind.DRAW,
        Kind.VOID,
        Kind.SEASON,
    )
