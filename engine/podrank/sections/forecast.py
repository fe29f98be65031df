"""How sure the ratings are."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from podrank.model.limits import FORECAST_GAMES
from podrank.report.base import Report
from podrank.report.reasons import reasons
from podrank.report.words import headed, percents, some_of
from podrank.sections.fields import NUMBER, TEXT, WHOLE, Field, JsonType, list_of, optional, record, tabulate
from podrank.sections.section import Outlet, Section
from podrank.sections.table import OutputColumn, OutputTable, Style, caption

_MOST_NAMED = 10


class Contender(NamedTuple):
    player: str
    strength: int
    low: int
    high: int
    chance_best: float
    percent_best: float  # whole, and adding up to 100
    why: str | None  # why their place differs from that in Standings


class Forecast(Section[Contender]):
    key, title, number = "forecast", "Forecast", 9
    outlets, noun = Outlet.DATA | Outlet.CARD, "player"
    note = "Strength comes from a model of its own, and is 90% likely to lie between Low and High."
    fields = (
        Field("player", TEXT, attrgetter("player"), OutputColumn("Player", Style.NAME, 124)),
        *(
            Field(key, WHOLE, attrgetter(key), OutputColumn(key.title(), Style.RANK, 66))
            for key in ("strength", "low", "high")
        ),
        Field(
            "chance_best",
            NUMBER,
            attrgetter("chance_best"),
            OutputColumn("Chance of being the best", Style.FINE_PERCENT, 176),
        ),
        Field(
            "why",
            optional(TEXT).meaning("Why someone with a real chance is above a player whom the standings rank higher"),
            attrgetter("why"),
            OutputColumn("Why the order differs from Standings", Style.PROSE, 460),
        ),
    )

    def rows(self, report: Report) -> Sequence[Contender]:
        prospects = report.outlook.prospects if report.outlook else []
        shares, why = percents([prospect.chance_best for prospect in prospects]), reasons(report)
        return [
            Contender(each.player, each.strength, each.low, each.high, each.chance_best, percent, why.get(each.player))
            for each, percent in zip(prospects, shares, strict=True)
        ]

    def heading(self, report: Report) -> str:
        if report.games > FORECAST_GAMES:
            span = f"the latest {FORECAST_GAMES:,} games" + (f", {report.selection}" if report.selection else "")
        else:
            span = report.span
        return headed(f"{self.title}: is the lead real?", span)

    def build(self, report: Report, in_sheet: bool) -> OutputTable | None:
        if not report.outlook:
            return None
        verdict = report.outlook.verdict
        if report.before_the_forecast:
            verdict += f" Not listed, with no game among those: {some_of(report.before_the_forecast, _MOST_NAMED)}."
        return OutputTable([caption(self.note), [verdict]], *tabulate(self.fields, self.rows(report), report))

    @property
    def json_type(self) -> JsonType:
        fields: list[Field[Any]] = [
            Field("games", WHOLE, attrgetter("outlook.games")),
            Field("verdict", TEXT, attrgetter("outlook.verdict")),
            Field("players", list_of(record(self.fields)), self.rows),
            Field(
                "left_out",
                list_of(TEXT).meaning("Players whose games are all older than these"),
                attrgetter("before_the_forecast"),
            ),
        ]
        return optional(record(fields))

    def data(self, report: Report) -> object:
        return report if report.outlook else None
