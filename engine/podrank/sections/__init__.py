"""The output tabs. A builder gives None where the log has nothing for its tab."""

from collections.abc import Callable
from typing import NamedTuple

from podrank.report.report import AnyReport
from podrank.sections import (
    countries,
    decks,
    forecast,
    head_to_head,
    history,
    how_it_works,
    problems,
    seasons,
    standings,
    trend,
)
from podrank.sections.reading_tab import reading_table
from podrank.sections.table import Table


class Output(NamedTuple):
    number: int  # part of the tab's id in users' spreadsheets: never change or reuse one
    title: str
    build: Callable[[AnyReport, bool], Table | None]  # the flag asks for a Sheet's size limits


STANDINGS = Output(0, "Standings", standings.standings)
READING = Output(10, "Reading", lambda report, in_sheet: reading_table(report.log))
OUTPUTS = (
    STANDINGS,
    Output(8, "Countries", countries.countries),
    Output(1, "History", history.history),
    Output(2, "Problems", problems.problems),
    Output(3, "How it works", how_it_works.how_it_works),
    Output(4, "Trend", trend.trend),
    Output(5, "Head to head", head_to_head.head_to_head),
    Output(6, "Seasons", seasons.seasons),
    Output(7, "Decks", decks.decks),
    Output(9, "Forecast", forecast.forecast),
    READING,
)
