"""Decks: rated like players, counted by their wins, and in each player's hands. The three share one tab."""

from collections.abc import Sequence
from itertools import groupby, islice
from operator import attrgetter

from podrank.rating.decks import Deck
from podrank.rating.own_decks import OwnDeck, WinningDeck
from podrank.report.base import Report
from podrank.sections.fields import NUMBER, TEXT, WHOLE, Field, list_of, optional, tabulate
from podrank.sections.section import THE_REST, Outlet, Section
from podrank.sections.standing_fields import LAST_CHANGE, MAIN_RESULTS, RANK, RATING, name_field
from podrank.sections.table import OutputColumn, OutputTable, Style, notes_of, side_by_side

_MOST_PLAYERS_NAMED = 4
_OF_STANDING = (RANK, name_field("deck", 204), RATING, LAST_CHANGE, *MAIN_RESULTS)


def _played_by(deck: Deck | WinningDeck) -> str:
    more = len(deck.players) - _MOST_PLAYERS_NAMED
    return ", ".join(deck.players[:_MOST_PLAYERS_NAMED]) + (f" and {more:,} more" if more > 0 else "")


class Decks(Section[Deck]):
    key, title, number = "decks", "Decks", 7
    outlets, noun = Outlet.DATA | Outlet.CARD, "deck"
    note = "Decks rated like players. A game with a missing or repeated deck counts, but moves no deck's rating."
    fields = (
        *(field.through(attrgetter("standing")) for field in _OF_STANDING),
        Field("players", list_of(TEXT).meaning("Who plays it, most often first"), attrgetter("players")),
        Field.cell(_played_by, OutputColumn("Played by", Style.TEXT, 240)),
        Field("rated_games", WHOLE.meaning("Those with no missing or repeated deck"), attrgetter("rated_games")),
    )

    def rows(self, report: Report) -> Sequence[Deck]:
        return report.decks

    def captions(self, report: Report) -> list[str]:
        apart = f" Games with only the winner's deck are under {DeckWins.title}." if report.winning_decks else ""
        return [self.note + apart]

    def build(self, report: Report, in_sheet: bool) -> OutputTable | None:
        tables = [super().build(report, in_sheet), *(each.build(report, in_sheet) for each in (DeckWins(), OwnDecks()))]
        return side_by_side([table for table in tables if table])


class DeckWins(Section[WinningDeck]):
    key, title = "deck_wins", "Wins by deck"
    outlets, noun = Outlet.DATA | Outlet.CARD, "deck"
    note = "Where only the winner's deck is logged, wins can be counted but not rated."
    fields = (
        Field("deck", TEXT, attrgetter("deck"), OutputColumn("Winning deck", Style.TEXT, 250)),
        Field("wins", WHOLE, attrgetter("wins"), OutputColumn("Times won", width=84)),
        Field("players", list_of(TEXT).meaning("Who won with it, most often first"), attrgetter("players")),
        Field.cell(_played_by, OutputColumn("Won by", Style.CENTRED, 240)),
    )

    def rows(self, report: Report) -> Sequence[WinningDeck]:
        return report.winning_decks


class OwnDecks(Section[OwnDeck]):
    """The scoreboard has these on each player's page."""

    key, title = "player_decks", "Each player's decks"
    outlets = Outlet.DATA
    note = "Each player's decks, best first: by wins above the expected."
    fields = (
        Field("player", TEXT, attrgetter("player"), OutputColumn("Player", Style.NAME, 124)),
        Field("deck", TEXT, attrgetter("deck"), OutputColumn("Their deck", Style.TEXT, 250)),
        Field(
            "games",
            optional(WHOLE).meaning("Null where only the winner's deck is logged"),
            attrgetter("games"),
            OutputColumn("Their games", width=96),
        ),
        Field("wins", WHOLE, attrgetter("wins"), OutputColumn("Their wins", width=84)),
        Field(
            "expected_wins",
            optional(NUMBER),
            attrgetter("expected_wins"),
            OutputColumn("Expected wins", Style.DECIMAL, 108),
        ),
    )

    def rows(self, report: Report) -> Sequence[OwnDeck]:
        return report.own_decks

    def build(self, report: Report, in_sheet: bool) -> OutputTable | None:
        """A Sheet shares its rows out among the players."""
        rows, note = self.rows(report), self.note
        if in_sheet and len(rows) > self.most_in_sheet:
            each = max(1, self.most_in_sheet // len({own.player for own in rows}))
            rows = [own for _, decks in groupby(rows, attrgetter("player")) for own in islice(decks, each)]
            note = f"{note} Up to {each} each: {THE_REST}"
        return OutputTable(notes_of(note), *tabulate(self.fields, rows, report)) if rows else None
