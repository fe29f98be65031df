"""The Trend tab: a line chart of the top ten, with its data."""

from math import ceil, floor

from podrank.model.text import fold
from podrank.report.report import AnyReport
from podrank.sections.table import Chart, Column, Style, Table, Value, caption

_AXIS_STEP = 50


def trend(report: AnyReport, in_sheet: bool) -> Table | None:
    players, points = report.trend
    if not players:
        return None
    # By name, so that a change of ranks moves no column.
    order = sorted(range(len(players)), key=lambda index: fold(players[index]))
    rows: list[list[Value]] = [
        [None, point.game, point.day, *(None if (r := point.ratings[i]) is None else round(r, 1) for i in order)]
        for point in points
    ]
    ratings = [rating for point in points for rating in point.ratings if rating is not None]
    low, high = _AXIS_STEP * floor((min(ratings) - 1) / _AXIS_STEP), _AXIS_STEP * ceil((max(ratings) + 1) / _AXIS_STEP)
    chart = Chart(1, range(3, 3 + len(players)), report.unit.title(), low, high)
    columns = [
        Column("Ratings over time", Style.TEXT, chart.width + 10),
        Column(chart.x_title, Style.RANK),
        Column("Date", Style.DATE, 96),
        *(Column(players[index], Style.DECIMAL, 84) for index in order),
    ]
    return Table([caption("The top ten of Standings. The figures are to the right.")], columns, rows, chart=chart)
