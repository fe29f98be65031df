"""Wins by seat, for each table size. In a workbook they are at the foot of Records."""

from collections.abc import Sequence
from operator import attrgetter

from podrank.rating.seats import SeatRecord
from podrank.report.base import Report
from podrank.report.seats import seats_of, seats_verdict
from podrank.sections.fields import NUMBER, WHOLE, Field
from podrank.sections.section import Outlet, Section

_MOST_ON_CARD = 20


class Seats(Section[SeatRecord]):
    key, title = "seats", "Does going first matter?"
    outlets, noun = Outlet.DATA | Outlet.CARD, "seat"
    fields = (
        Field("sides", WHOLE, attrgetter("sides")),
        Field("seat", WHOLE.meaning("1 went first"), attrgetter("seat")),
        Field("games", WHOLE.meaning("Without draws"), attrgetter("games")),
        Field("wins", WHOLE, attrgetter("wins")),
        Field("expected_wins", NUMBER.meaning("If every seat had the same chance"), attrgetter("expected_wins")),
    )

    def rows(self, report: Report) -> Sequence[SeatRecord]:
        return seats_of(report)

    def captions(self, report: Report) -> list[str]:
        return [seats_verdict(report) or ""]

    def rows_on_card(self, report: Report) -> int:
        return _MOST_ON_CARD
