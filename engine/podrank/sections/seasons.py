"""The Seasons tab."""

from podrank.report.report import AnyReport
from podrank.sections.standings import GAMES, PLAYER, RANK, RATING, STATUS, WIN_SHARE, WINS, columns_of, row_of
from podrank.sections.table import Column, Style, Table, Value, caption

_FIELDS = (RANK, PLAYER, RATING, GAMES, WINS, WIN_SHARE, STATUS)
# A row added near the top moves all those below. Past _SMALL rows that would break the write budget, so a Sheet then
# lists the oldest season first and gives each a whole number of blocks, which leaves room for newcomers.
_SMALL, _BLOCK = 100, 21
_MOST_ROWS = 20_000


def seasons(report: AnyReport, in_sheet: bool) -> Table | None:
    if not report.seasons:
        return None
    in_blocks = in_sheet and sum(len(season.standings) for season in report.seasons) > _SMALL
    rows: list[list[Value]] = []
    for season in report.seasons if in_blocks else reversed(report.seasons):
        if rows:
            rows += [[]] * (_BLOCK - len(rows) % _BLOCK if in_blocks else 1)
        rows += [[season.name, *row_of(_FIELDS, standing)] for standing in season.standings]
    note = "Each season is rated from scratch."
    if in_sheet and len(rows) > _MOST_ROWS:
        rows, note = rows[:_MOST_ROWS], f"{note} Only the first {_MOST_ROWS:,} rows fit."
    return Table([caption(note)], [Column("Season", Style.NAME, 130), *columns_of(_FIELDS)], rows)
