"""The Problems tab."""

from podrank.report.report import AnyReport
from podrank.sections.table import Column, Style, Table, Value, caption

MOST_IN_A_SHEET = 200

_COLUMNS = (
    Column("Cell", Style.TOPIC, 130),
    Column("What is wrong", Style.PROSE, 340),
    Column("What would fix it", Style.PROSE, 340),
    Column("Row skipped", Style.CENTRED, 96),
)


def problems(report: AnyReport, in_sheet: bool) -> Table:
    found = report.log.problems
    note = "Fix these in the cells named, and they go away." if found else "Nothing to fix."
    if in_sheet and len(found) > MOST_IN_A_SHEET:
        # The game just typed is at one end of the log or the other.
        found = [*found[: MOST_IN_A_SHEET // 2], *found[-MOST_IN_A_SHEET // 2 :]]
        note = f"The first and last {MOST_IN_A_SHEET // 2} problems. The others appear as you fix these."
    rows: list[list[Value]] = [
        [str(p.address or "Settings"), p.what, p.fix, "yes" if p.skipped else "no"] for p in found
    ]
    return Table([caption(note)], _COLUMNS, rows)
