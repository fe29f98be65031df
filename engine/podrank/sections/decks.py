"""Decks, rated like players."""

from collections.abc import Sequence
from operator import attrgetter

from podrank.rating.decks import Deck
from podrank.report.base import Report
from podrank.sections.fields import TEXT, Field, list_of
from podrank.sections.section import Outlet, Section
from podrank.sections.standing_fields import LAST_CHANGE, MAIN_RESULTS, RANK, RATING, name_field
from podrank.sections.table import Column, Style

_MOST_PLAYERS_NAMED = 4
_OF_STANDING = (RANK, name_field("deck", 250), RATING, LAST_CHANGE, *MAIN_RESULTS)


def _played_by(deck: Deck) -> str:
    more = len(deck.players) - _MOST_PLAYERS_NAMED
    return ", ".join(deck.players[:_MOST_PLAYERS_NAMED]) + (f" and {more:,} more" if more > 0 else "")


class Decks(Section[Deck]):
    key, title, number = "decks", "Decks", 7
    outlets, noun = Outlet.DATA | Outlet.CARD, "deck"
    note = "Decks rated like players. Games with a missing or repeated deck are left out."
    fields = (
        *(field.through(attrgetter("standing")) for field in _OF_STANDING),
        Field("players", list_of(TEXT).meaning("Who plays it, most often first"), attrgetter("players")),
        Field.cell(_played_by, Column("Played by", Style.TEXT, 240)),
    )

    def rows(self, report: Report) -> Sequence[Deck]:
        return report.decks
