"""Records and champions. The card has a row for each record, and the tab and the JSON one for each holder."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from podrank.model.text import count, ordinal
from podrank.report.achievements import IMPROVED, UPSET
from podrank.report.awards import awards_text
from podrank.report.base import Report
from podrank.report.records import BEST_DECK, Holder, Record, records_of
from podrank.report.seats import seats_of, seats_verdict
from podrank.report.words import fixed, isolated, rounded
from podrank.sections.fields import NUMBER, TEXT, Field, JsonType, list_of, optional, record, tabulate
from podrank.sections.seats import Seats
from podrank.sections.section import Outlet, Section
from podrank.sections.table import OutputColumn, OutputTable, OutputValue, Style, notes_of

_MEANINGS = {
    UPSET.name: "An upset is how far the winner was rated below someone they beat.",
    IMPROVED.name: "Most improved is the climb from a player's lowest rating.",
    BEST_DECK: "The best deck is the one ranked first in Decks.",
}


class HeldRecord(NamedTuple):
    record: Record
    holder: Holder

    @property
    def detail(self) -> str:
        """A row has no column for a deck, so its detail begins with it."""
        _, detail, deck = self.holder
        return f"{isolated(deck)}: {detail}" if deck else detail


_FIELDS: Sequence[Field[HeldRecord]] = (
    Field("record", TEXT, attrgetter("record.name")),
    Field(
        "label",
        TEXT.meaning("As pages show it, which tells a season's champion from someone who only leads it"),
        attrgetter("record.label"),
        OutputColumn("Record", Style.TOPIC, 140),
    ),
    Field("player", TEXT, attrgetter("holder.player"), OutputColumn("Player", Style.NAME, 124)),
    Field("value", NUMBER.meaning("A champion's is their league points, or else rating"), attrgetter("record.value")),
    Field.cell(lambda held: rounded(held.record.value, held.record.decimals), OutputColumn("Value", Style.CENTRED, 60)),
    Field("season", optional(TEXT).meaning("Of a champion"), attrgetter("record.season")),
    Field("deck", optional(TEXT).meaning("If a deck holds the record"), attrgetter("holder.deck")),
    Field("detail", TEXT, attrgetter("detail"), OutputColumn("Detail", Style.PROSE, 550)),
)


class Records(Section[Record]):
    key, title, number = "records", "Records", 13
    outlets, noun = Outlet.DATA | Outlet.CARD, "record"

    def rows(self, report: Report) -> Sequence[Record]:
        return records_of(report)

    def captions(self, report: Report) -> list[str]:
        """Explains only the records that are held."""
        held = {each.name for each in self.rows(report)}
        return [" ".join(words for name, words in _MEANINGS.items() if name in held)]

    def for_the_chat(self, report: Report, link: str) -> str:
        return awards_text(report, link)

    @property
    def json_type(self) -> JsonType:
        return list_of(record(_FIELDS))

    def data(self, report: Report) -> list[HeldRecord]:
        return [HeldRecord(each, holder) for each in self.rows(report) for holder in each.holders]

    def build(self, report: Report, in_sheet: bool) -> OutputTable | None:
        shown, cut = self.cut(self.data(report), in_sheet)
        columns, cells = tabulate(_FIELDS, shown, report)
        rows = [*cells, *_seat_rows(report)]
        return OutputTable(notes_of(self.captions(report)[0] + cut), columns, rows) if rows else None


def _seat_rows(report: Report) -> Iterator[list[OutputValue]]:
    if verdict := seats_verdict(report):
        yield []
        yield [Seats.title, None, None, verdict]
    for seat in seats_of(report):
        words = f"wins in {count(seat.games, 'game')}, where chance would give {fixed(seat.expected_wins)}"
        yield [f"Going {ordinal(seat.seat)} of {seat.sides}", None, seat.wins, words]
