"""The fields of a standing, whether it is a player's, a deck's or a country's."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any

from podrank.rating.standings import Standing, Status
from podrank.sections.fields import DAY, NUMBER, TEXT, WHOLE, Field, Shape, at_tables, one_of, optional
from podrank.sections.table import Column, Style

Fields = Sequence[Field[Standing]]


def _field(key: str, shape: Shape, column: Column | None = None, **options: Any) -> Field[Standing]:
    return Field(key, shape, attrgetter(key), column, **options)


def name_field(key: str, width: int) -> Field[Standing]:
    return Field(key, TEXT, attrgetter("name"), Column(key.title(), Style.NAME, width), brief=True)


RANK = _field(
    "rank", optional(WHOLE).meaning("Null unless the status is ranked"), Column("Rank", Style.RANK, 60), brief=True
)
PLAYER = name_field("player", 124)
RATING = _field("rating", NUMBER, Column("Rating", Style.RATING, 60), brief=True)
LAST_CHANGE = _field("last_change", NUMBER.meaning("In their own latest game"))
NIGHT_CHANGE = _field(
    "night_change",
    optional(NUMBER).meaning("The net change on the latest night; null for those who did not play then"),
    Column("Change", Style.CHANGE, 60),
    brief=True,
)
GAMES = _field("games", WHOLE, Column("Games"), brief=True)
WINS = _field("wins", WHOLE, Column("Wins", width=56), brief=True)
WIN_SHARE = _field("win_share", NUMBER, Column("Win %", Style.PERCENT), brief=True)
STATUS: Field[Standing] = Field(
    "status", one_of(Status), lambda standing: standing.status.value, Column("Status", Style.CENTRED, 96), brief=True
)
RESULTS: Fields = (
    GAMES,
    WINS,
    _field("draws", WHOLE, Column("Draws", width=56), column_if=at_tables),
    _field("zaps", WHOLE, Column("Zaps", width=56), column_if=at_tables),
    WIN_SHARE,
    Field(
        "wins_by_luck",
        NUMBER.meaning("Expected wins, if every side had the same chance"),
        attrgetter("expected_wins"),
        Column("Expected wins", Style.DECIMAL, 108),
        column_if=at_tables,
    ),
    _field("streak", TEXT.meaning("W3 is three wins in a row"), Column("Streak", Style.CENTRED)),
    _field("peak", NUMBER, Column("Peak", Style.DECIMAL)),
    _field("last_played", optional(DAY), Column("Last played", Style.DATE, 104)),
    STATUS,
)
# For a tab with less room. The JSON still has them all.
MAIN_RESULTS: Fields = [field if field.brief else replace(field, column=None) for field in RESULTS]
FLAG_OF_COUNTRY: Field[Standing] = Field(
    "flag", TEXT, lambda standing: standing.country.flag if standing.country else ""
)
