"""The Countries tab of a quiz ladder."""

from podrank.report.report import AnyReport, QuizReport
from podrank.sections.standings import CHANGE, FORM, GAMES, RANK, RATING, WIN_SHARE, WINS, Field, columns_of, row_of
from podrank.sections.table import Column, Style, Table, caption

_COUNTRY: Field = Column("Country", Style.NAME, 180), lambda standing: str(standing.country or standing.name)
_FIELDS = (RANK, _COUNTRY, RATING, CHANGE, GAMES, WINS, WIN_SHARE, *FORM)


def countries(report: AnyReport, in_sheet: bool) -> Table | None:
    if not isinstance(report, QuizReport) or not report.countries:
        return None
    rows = [row_of(_FIELDS, standing) for standing in report.countries]
    return Table([caption("Every attempt also counts for the player's country.")], columns_of(_FIELDS), rows)
