"""The Forecast tab."""

from podrank.report.report import AnyReport, GameReport
from podrank.sections.table import Column, Style, Table, caption

_HOW_TO_READ = "Strength comes from a model of its own, and is 90% likely to lie between Low and High."
_COLUMNS = (
    Column("Player", Style.NAME, 180),
    *(Column(header, Style.RANK, 130) for header in ("Strength", "Low", "High")),
    Column("Chance of being the best", Style.FINE_PERCENT, 200),
)


def forecast(report: AnyReport, in_sheet: bool) -> Table | None:
    if not isinstance(report, GameReport) or not report.outlook:
        return None
    return Table([caption(_HOW_TO_READ), [report.outlook.verdict]], _COLUMNS, report.outlook.prospects)
