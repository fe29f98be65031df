"""The How it works tab."""

from podrank.model.text import clip
from podrank.report.explain import latest_of, rules_of
from podrank.report.report import AnyReport
from podrank.sections.table import Column, Style, Table, caption

_COLUMNS = (Column("Topic", Style.TOPIC, 130), Column("In plain words", Style.PROSE, 620))
_LONGEST = 10_000


def how_it_works(report: AnyReport, in_sheet: bool) -> Table:
    topics = [*rules_of(report), ("Your log", report.log.describe()), *latest_of(report)]
    rows = [[topic, clip(text, _LONGEST)] for topic, text in topics]
    return Table([caption(f"Why the ratings moved. History has the sum for every {report.unit}.")], _COLUMNS, rows)
