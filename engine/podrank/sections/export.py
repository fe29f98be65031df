"""A report as JSON and CSV. `ratings` is safe to publish; `everything` is not."""

import csv
import io
from collections.abc import Sequence
from operator import attrgetter

from podrank.report.base import Report
from podrank.report.league import league_of, league_part
from podrank.report.seats import seats_verdict
from podrank.report.selection import Selection
from podrank.sections import STANDINGS, sections_in
from podrank.sections.fields import DAY, TEXT, WHOLE, Field, Json, JsonType, optional, record
from podrank.sections.section import Outlet

__all__ = ["Json", "everything", "ratings", "shape_for", "standings_csv"]

_FORMULA_STARTS = ("=", "+", "-", "@")
_NOT_IN_CSV = ("night_change", "flag")  # adding them would move the columns that programs know

_SELECTION: Sequence[Field[Selection]] = [
    Field(key, optional(json_type), attrgetter(key))
    for key, json_type in zip(Selection._fields, (DAY, DAY, TEXT, TEXT), strict=True)
]
_WHAT_WAS_RATED: Sequence[Field[Report]] = (
    Field("layout", TEXT, attrgetter("log.layout")),
    Field("method", TEXT, attrgetter("method_name")),
    Field("games", WHOLE, attrgetter("games")),
    Field("skipped", WHOLE.meaning("Games in the whole log that could not be rated"), attrgetter("skipped")),
    Field(
        "unrated",
        WHOLE.meaning("Byes, and games that move no rating"),
        lambda report: len(report.unrated),
    ),
    Field("retakes", WHOLE.meaning("Quiz attempts that do not count"), attrgetter("retakes")),
    Field("start", optional(DAY), attrgetter("selection.start")),
    Field("end", optional(DAY), attrgetter("selection.end")),
    Field("selection", record(_SELECTION), attrgetter("selection")),
    Field("standings_season", optional(TEXT).meaning("Null for all time"), attrgetter("featured.selection.season")),
    Field(
        "league_season",
        optional(TEXT),
        lambda report: league_part(report).selection.season if league_of(report) else None,
    ),
    Field("seats_verdict", optional(TEXT).meaning("Whether turn order is more than luck"), seats_verdict),
    Field("latest_night", optional(DAY), lambda report: report.latest_night.day if report.latest_night else None),
)


def shape_for(outlet: Outlet) -> JsonType:
    return record([*_WHAT_WAS_RATED, *(Field(each.key, each.json_type, each.data) for each in sections_in(outlet))])


def _as_json(report: Report, outlet: Outlet) -> Json:
    return dict(shape_for(outlet).encoder(report)(report))


def ratings(report: Report) -> Json:
    return _as_json(report, Outlet.PUBLIC_JSON)


def everything(report: Report) -> Json:
    readings = report.log.readings
    return {
        **_as_json(report, Outlet.JSON),
        "tab": readings[0].tab,
        "tabs": [reading.tab for reading in readings],
        "columns": [
            {"tab": each.tab, "header": header, "meaning": meaning}
            for each in readings
            for header, meaning in each.meanings
        ],
        "ignored": [header for reading in readings for header in reading.ignored],
    }


def standings_csv(report: Report) -> str:
    """A name that a spreadsheet would run as a formula gets a leading apostrophe."""
    keys = [field.key for field in STANDINGS.fields if field.key not in ("", *_NOT_IN_CSV) and field.only_if(report)]
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(keys)
    for row in STANDINGS.json_type.encoder(report)(STANDINGS.rows(report)):
        cells = (row[key] for key in keys)
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell for cell in cells
        )
    return out.getvalue()
