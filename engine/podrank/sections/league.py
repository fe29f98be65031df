"""The league table."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from podrank.model.text import count, listed
from podrank.rating.contestants import BY_OPPONENTS, BY_WINS, BY_WINS_AND_BYES, Contestant
from podrank.rating.league import points_for_a_bye
from podrank.report.base import Report
from podrank.report.league import adjustments_in, league_of, league_part, left_out, takes_adjustments
from podrank.report.league_words import Decimals, decimals_for, why_above
from podrank.report.words import fixed, isolated, plain, points_figure, rounded
from podrank.sections.fields import NUMBER, TEXT, WHOLE, Field, optional
from podrank.sections.section import Section
from podrank.sections.table import OutputColumn, Style

_DECIDER = optional(TEXT).meaning(
    f'What puts them above the next row, on equal points: "{BY_WINS}", "{BY_WINS_AND_BYES}" or "{BY_OPPONENTS}"'
)


class LeagueRow(NamedTuple):
    contestant: Contestant
    decimals: Decimals  # of the whole table

    @property
    def points(self) -> str:
        return points_figure(self.contestant.points, self.decimals.of_points)

    @property
    def opponents(self) -> str:
        return "" if self.contestant.opponents is None else fixed(self.contestant.opponents, self.decimals.of_opponents)

    @property
    def why(self) -> str | None:
        return why_above(self.contestant, self.decimals)


def _own(name: str) -> Callable[[LeagueRow], object]:
    return attrgetter(f"contestant.{name}")


def _has_any(*parts: str) -> Callable[[Report], bool]:
    return lambda report: any(getattr(row, part) for row in league_of(report) for part in parts)


def _part(key: str, name: str, header: str, meaning: str, shown_with: Sequence[str] = ()) -> Iterator[Field[LeagueRow]]:
    """A part of the points. It has a column only in a league where someone has any."""
    yield Field(key, NUMBER.meaning(meaning), _own(name))
    sign = -1 if name in ("penalty", "dropped") else 1
    column = OutputColumn(header, Style.FIGURE, 96)
    yield Field.cell(
        lambda row: rounded(sign * getattr(row.contestant, name), 2), column, only_if=_has_any(*(shown_with or [name]))
    )


_BESIDES_PLACES = ("attendance", "bonus", "penalty", "adjusted", "dropped")


class League(Section[LeagueRow]):
    key, title, number = "league", "League", 12
    noun = "player"
    most_in_sheet = 5_000
    fields = (
        Field("rank", optional(WHOLE).meaning("Null once retired"), _own("rank"), OutputColumn("Rank", Style.RANK, 60)),
        Field("player", TEXT, _own("player"), OutputColumn("Player", Style.NAME, 124)),
        Field("points", NUMBER, _own("points")),
        Field.cell(
            lambda row: rounded(row.contestant.points, row.decimals.of_points), OutputColumn("Points", Style.FIGURE)
        ),
        Field("games", WHOLE.meaning("Without byes"), _own("games"), OutputColumn("Games")),
        *(Field(key, WHOLE, _own(key), OutputColumn(key.title())) for key in ("wins", "draws", "byes")),
        Field(
            "opponents",
            optional(NUMBER).meaning("Their opponents' mean points for places a game"),
            _own("opponents"),
            OutputColumn("Opponents", Style.FINE, 92),
        ),
        Field("decided_by", _DECIDER, lambda row: row.contestant.tiebreak and row.contestant.tiebreak.by),
        Field(
            "why",
            optional(TEXT).meaning("The same in words, with the figures"),
            attrgetter("why"),
            OutputColumn("Decided by", Style.TEXT, 280),
        ),
        *_part("for_places", "for_places", "For places", "With draws and byes, on every night", _BESIDES_PLACES),
        *_part("attendance", "attendance", "Attending", "On every night"),
        *_part("bonus", "bonus", "Bonus", "On every night"),
        *_part("penalty", "penalty", "Penalty", "Taken off, and never below 0"),
        *_part("adjustments", "adjusted", "Adjustments", "From the Adjustments tab"),
        *_part("dropped", "dropped", "Dropped", "Taken off: the points of the nights that do not count"),
    )

    def rows(self, report: Report) -> Sequence[LeagueRow]:
        table = league_of(report)
        decimals = decimals_for(table)
        return [LeagueRow(row, decimals) for row in table]

    def covered(self, report: Report) -> Report:
        return league_part(report) if report.settings.place_points else report

    def heading(self, report: Report) -> str:
        return f"{self.title}: {league_part(report).selection}"

    def notes(self, report: Report) -> list[str]:
        settings = report.settings
        scale = settings.place_points or (0,)
        draw = "the mean of the table's places" if settings.draw_points is None else plain(settings.draw_points)
        bye = plain(points_for_a_bye(settings))
        points = f"Points for places: {', '.join(map(plain, scale))}. For a draw: {draw}. For a bye: {bye}."
        attending = f" For attending: {plain(settings.attending_points)} a night." if settings.attending_points else ""
        return [
            *filter(None, [" ".join(_what_counts(report))]),
            points + attending,
            "Equal points go by wins, with a bye as a win, then by opponents' mean points for places a game, "
            "with their byes if those raise it.",
        ]

    def captions(self, report: Report) -> list[str]:
        return [f"{self.heading(report)}.", *self.notes(report)]


def _what_counts(report: Report) -> Iterator[str]:
    settings = report.settings
    if missed := left_out(report):
        yield f"Not counted: the latest {count(missed, 'game')}, with no season."
    if settings.league_titles:
        yield f"Only games of {listed(map(isolated, settings.league_titles))} count."
    if isinstance(most := settings.nights_that_count, int):
        best = "best night counts" if most == 1 else f"best {most:,} nights count"
        yield f"Each player's {best} in a season, but penalties and tiebreaks come from all of them."
    if not takes_adjustments(league_part(report)) and adjustments_in(league_part(report)):
        yield "Adjustments have no title, so they are not in this table."
