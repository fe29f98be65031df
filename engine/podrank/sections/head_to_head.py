"""The Head to head tab."""

from podrank.model.text import fold
from podrank.report.report import AnyReport, GameReport
from podrank.sections.table import Column, Style, Table, Value, caption, widened


def head_to_head(report: AnyReport, in_sheet: bool) -> Table | None:
    if not isinstance(report, GameReport) or not report.head_to_head:
        return None

    def record(player: str, rival: str) -> Value:
        found = report.head_to_head.get((player, rival))
        return f"{found.ahead}–{found.behind} of {found.games}" if found else None

    players = sorted(report.most_active, key=fold)
    notes = [caption("7–4 of 12: in 12 games together, the row's player was ahead 7 times and behind 4.")]
    columns = [Column("Player", Style.NAME, 120), *(Column(player, Style.CENTRED, 104) for player in players)]
    rows = [[player, *(record(player, rival) for rival in players)] for player in players]
    return Table(notes, widened(columns, notes), rows, frozen_columns=1)
