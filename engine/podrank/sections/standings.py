"""Standings, with the status above them."""

from collections.abc import Sequence
from dataclasses import replace

from podrank.model.problems import Refusal
from podrank.model.text import count, listed, quote
from podrank.rating.standings import Standing
from podrank.report.base import Report
from podrank.report.words import day_in_words, unrated_kinds
from podrank.sections.fields import NUMBER, TEXT, WHOLE, Field, in_a_quiz, optional, tabulate
from podrank.sections.section import Outlet, Section
from podrank.sections.standing_fields import (
    FLAG_OF_COUNTRY,
    LAST_CHANGE,
    NIGHT_CHANGE,
    PLAYER,
    RANK,
    RATING,
    RESULTS,
    StandingFields,
)
from podrank.sections.table import OutputColumn, OutputTable, OutputValue, Style, caption

# The writer fills these two cells (row, column). The add-on reports a failed call in the first cell of the tab.
TIME_CELL, LINK_CELL = (2, 1), (2, 2)
_THIRD_LINE = ["Updated"]
_FROZEN_COLUMNS = 2  # the rank and the name

# Users' formulas point at the columns, and their programs read the CSV by position, so new fields go at the end.
FIELDS: StandingFields = (
    *(RANK, PLAYER, RATING, LAST_CHANGE, NIGHT_CHANGE),
    Field.cell(
        lambda row: row.country_rank, OutputColumn("Rank in country", Style.RANK, 116), brief=True, only_if=in_a_quiz
    ),
    Field.cell(
        lambda row: str(row.country or ""), OutputColumn("Country", Style.TEXT, 150), brief=True, only_if=in_a_quiz
    ),
    *RESULTS,
    Field("country", optional(TEXT), lambda row: row.country.name if row.country else None, only_if=in_a_quiz),
    replace(FLAG_OF_COUNTRY, only_if=in_a_quiz),
    Field("country_rank", optional(WHOLE), lambda row: row.country_rank, only_if=in_a_quiz),
    Field(
        "mean_score",
        optional(NUMBER).meaning("A percentage, over the attempts that count"),
        lambda row: row.mean_score,
        OutputColumn("Mean score", Style.DECIMAL, 92),
        brief=True,
        only_if=in_a_quiz,
    ),
)


class Standings(Section[Standing]):
    key, title, number = "standings", "Standings", 0
    fields, noun = FIELDS, "player"

    def rows(self, report: Report) -> Sequence[Standing]:
        return report.featured.standings

    def covered(self, report: Report) -> Report:
        return report.featured

    def build(self, report: Report, in_sheet: bool) -> OutputTable:
        notes: list[Sequence[OutputValue]] = [caption(headline(report)), [small_print(report)], _THIRD_LINE]
        return OutputTable(notes, *tabulate(self.fields, self.rows(report), report), frozen_columns=_FROZEN_COLUMNS)

    def rows_on_card(self, report: Report) -> int:
        return 25


class AllTime(Section[Standing]):
    """The standings that the latest season has taken the place of. The Seasons tab has them too."""

    key, title = "all_time", "All time"
    outlets, fields, noun = Outlet.DATA | Outlet.CARD, FIELDS, "player"

    def rows(self, report: Report) -> Sequence[Standing]:
        return [] if report.featured is report else report.standings

    def heading(self, report: Report) -> str:
        return self.title


def headline(report: Report) -> str:
    """Short enough for a phone, with what matters most first."""
    problems = len(report.log.problems)
    featured = report.featured
    season = f"Season {featured.selection}: {count(featured.games, report.unit)}. In all, "
    parts = [
        f"{count(report.games, report.unit)} rated" + (f" ({report.selection})" if report.selection else ""),
        f"{report.skipped:,} skipped" if report.skipped else "",
        f"{len(report.unrated):,} kept unrated" if report.unrated else "",
        f"{count(report.retakes, 'retake')} not counted" if report.retakes else "",
        count(problems, "problem") if problems else "no problems",
    ]
    return f"{'' if featured is report else season}{', '.join(filter(None, parts))}."


def small_print(report: Report) -> str:
    night, others = report.featured.latest_night, report.log.other_logs
    when = day_in_words(night.day) if night and night.day else f"the latest {report.unit}"
    sentences = [
        "Reading has a question that may change these ratings." if report.log.offer else "",
        f'Not rated: the games in {listed(map(quote, others))} (see "Log tab").' if others else "",
        f"Change is for {when}." if night else "",
        f"Method: {report.method_name}." if report.has_tables else "",
        f"Unrated: {listed(unrated_kinds(report.unrated))}." if report.unrated else "",
    ]
    return " ".join(filter(None, sentences))


def refused(refusal: Refusal) -> OutputTable:
    """The status of a run that stopped. Any ratings below it stay."""
    notes = [[f"⚠ Not updated. {refusal.what}"], [refusal.fix], _THIRD_LINE]
    columns = [field.column for field in FIELDS if field.column and field.only_if is not in_a_quiz]
    return OutputTable(notes, columns, [], frozen_columns=_FROZEN_COLUMNS)
