"""Standings for each season."""

from collections.abc import Sequence
from operator import attrgetter

from podrank.report.base import Report, Season
from podrank.sections import standings
from podrank.sections.fields import TEXT, WHOLE, Field, list_of, record, tabulate
from podrank.sections.section import THE_REST, Outlet, Section
from podrank.sections.standing_fields import MAIN_RESULTS, PLAYER, RANK, RATING
from podrank.sections.table import Column, Style, Table, Value, caption

_IN_THE_TAB = (RANK, PLAYER, RATING, *MAIN_RESULTS)
# A row added near the top moves all those below. Past _SMALL rows that would break the write budget, so a Sheet then
# lists the oldest season first and gives each a whole number of blocks, which leaves room for newcomers.
_SMALL, _BLOCK = 100, 21


class Seasons(Section[Season]):
    key, title, number = "seasons", "Seasons", 6
    outlets, noun = Outlet.DATA | Outlet.CARD, "season"
    note = "Each season is rated from scratch."
    most_in_sheet = 20_000
    fields = (
        Field("season", TEXT, attrgetter("name")),
        Field("games", WHOLE, attrgetter("games")),
        Field("standings", list_of(record(standings.FIELDS)), attrgetter("standings")),
    )

    def rows(self, report: Report) -> Sequence[Season]:
        return report.seasons[::-1]

    def data(self, report: Report) -> Sequence[Season]:
        return report.seasons

    def build(self, report: Report, in_sheet: bool) -> Table | None:
        if not report.seasons:
            return None
        in_blocks = in_sheet and sum(len(season.standings) for season in report.seasons) > _SMALL
        rows: list[list[Value]] = []
        for season in report.seasons if in_blocks else self.rows(report):
            if rows:
                rows += [[]] * (_BLOCK - len(rows) % _BLOCK if in_blocks else 1)
            columns, cells = tabulate(_IN_THE_TAB, season.standings, report)
            rows += [[season.name, *row] for row in cells]
        note = self.note
        if in_sheet and len(rows) > self.most_in_sheet:
            rows, note = (
                rows[: self.most_in_sheet],
                f"{note} Only the first {self.most_in_sheet:,} rows fit: {THE_REST}",
            )
        return Table([caption(note)], [Column("Season", Style.NAME, 130), *columns], rows)
