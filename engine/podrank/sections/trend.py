"""The top ten's ratings over time. It has one row, the chart; the tab has a line chart with its data."""

from collections.abc import Sequence
from math import ceil, floor
from operator import attrgetter

from podrank.model.text import fold
from podrank.rating.trend import Point, Trend
from podrank.report.base import Report
from podrank.report.words import headed, rounded
from podrank.sections.fields import DAY, NUMBER, TEXT, WHOLE, Field, JsonType, list_of, optional, record
from podrank.sections.section import Outlet, Section
from podrank.sections.table import Chart, OutputColumn, OutputTable, OutputValue, Style, caption

_HEADING = "Ratings over time"
_AXIS_STEP = 50
_POINT: Sequence[Field[Point]] = (
    Field("game", WHOLE, attrgetter("game")),
    Field("date", optional(DAY), attrgetter("day")),
    Field("ratings", list_of(optional(NUMBER)).meaning("Null before a player's first game"), attrgetter("ratings")),
)


class RatingsOverTime(Section[Trend]):
    key, title, number = "trend", "Trend", 4
    outlets = Outlet.DATA | Outlet.CARD
    follows_standings = True
    fields = (
        Field("players", list_of(TEXT), attrgetter("players")),
        Field("points", list_of(record(_POINT)), attrgetter("points")),
    )

    def rows(self, report: Report) -> Sequence[Trend]:
        return [report.trend] if report.trend.players else []

    def heading(self, report: Report) -> str:
        return headed(_HEADING, report.span)

    @property
    def json_type(self) -> JsonType:
        return record(self.fields)

    def data(self, report: Report) -> Trend:
        return report.trend

    def build(self, report: Report, in_sheet: bool) -> OutputTable | None:
        players, points, _ = report.trend
        if not players:
            return None
        # By name, so that a change of ranks moves no column.
        order = sorted(range(len(players)), key=lambda index: fold(players[index]))
        rows: list[list[OutputValue]] = [
            [None, point.game, point.day, *(None if (r := point.ratings[i]) is None else rounded(r) for i in order)]
            for point in points
        ]
        ratings = [rating for point in points for rating in point.ratings if rating is not None]
        low = _AXIS_STEP * floor((min(ratings) - 1) / _AXIS_STEP)
        high = _AXIS_STEP * ceil((max(ratings) + 1) / _AXIS_STEP)
        chart = Chart(1, range(3, 3 + len(players)), report.unit.title(), low, high)
        columns = [
            OutputColumn(_HEADING, Style.TEXT, chart.width + 10),
            OutputColumn(chart.x_title, Style.RANK),
            OutputColumn("Date", Style.DATE, 96),
            *(OutputColumn(players[index], Style.DECIMAL, 84) for index in order),
        ]
        note = (
            f"The top ten of {'Standings' if report.featured is report else 'all time'}. The figures are to the right."
        )
        return OutputTable([caption(note)], columns, rows, chart=chart)
