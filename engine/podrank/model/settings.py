"""What a group has chosen, with the defaults."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from podrank.model import limits
from podrank.model.problems import Address
from podrank.model.text import fold

METHOD_NAMES = ("par", "classic", "cascade", "pairwise")
DAY_FIRST, MONTH_FIRST = "day first", "month first"
DEFAULT_MARKS = {"Practice": 95.0, "Brain Buster": 89.0}
PLACES, SCORES, WINS = "places", "scores", "wins"
ABSENT, A_SCORE = "absent", "a score"
NAMES, NAME_AND_DECK, DECK_AND_NAME, DECKS = "names", "name (deck)", "deck (name)", "decks"
EMPTY_ROW, REPEATED_PLAYER, EVERY_SECOND_ROW = "an empty row", "a repeated player", "every second row"
YEAR, QUARTER, MONTH = "year", "quarter", "month"
ALL_TIME, LATEST_SEASON = "all time", "latest season"
ALL, FIRST, BEST = "all", "first", "best"
CLASSIC_SIDES = 6  # the original scoreboard skips larger games


class ColumnSetting(NamedTuple):
    header: str
    meaning: str
    address: Address | None


def with_commas_restored(listed: Sequence[str]) -> list[str]:
    """The items of a setting's list, and each two neighbours as one, since a name may itself have a comma."""
    return [*listed, *map(", ".join, pairwise(listed))]


@dataclass(frozen=True)
class Settings:
    method_name: str = "par"
    k: float | None = None
    scale: float | None = None
    start: float | None = None
    max_sides: int | None = None
    games_to_be_ranked: int = 5
    days_until_inactive: int = 180
    guests: tuple[str, ...] = ("Guest",)
    log_tab: str = ""
    date_order: str = ""
    lowest_score_wins: bool | tuple[str, ...] | None = None  # or the titles where it does
    cells_hold: str = ""
    zero_means: str = ""
    names_hold: str = ""
    games_end_at: str = ""
    keeper: str = ""
    season_column: str = ""
    seasons: str | tuple[date, ...] = YEAR  # or their first days, in order
    standings_show: str = ALL_TIME
    place_points: tuple[float, ...] | None = None  # a league's, from first place down
    draw_points: float | None = None
    bye_points: float | None = None
    attending_points: float = 0
    nights_that_count: int | str = ALL
    league_titles: tuple[str, ...] = ()  # none means all
    attempts_that_count: str = ALL
    namesakes: tuple[str, ...] = ()  # names that several people share, who are told apart by e-mail address
    one_person: tuple[str, ...] = ()  # names of people who use several addresses
    publish: bool = False
    publish_titles: bool = False
    recalculate: bool = False
    house_name: str = "gniruT@alpha"
    house_team_name: str = "gniruT@Team"
    house_rating: float = 2400.0
    columns: tuple[ColumnSetting, ...] = ()
    # By the folded name of their tab, which is "" where they name none, and then by the names in answers.py.
    answers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    marks: Mapping[str, float] = field(default_factory=DEFAULT_MARKS.copy)  # by quiz; "" covers the rest

    @property
    def most_sides(self) -> int:
        return self.max_sides or (CLASSIC_SIDES if self.method_name == "classic" else limits.SIDES)

    def lowest_wins(self, title: str) -> bool:
        chosen = self.lowest_score_wins
        return fold(title) in map(fold, with_commas_restored(chosen)) if isinstance(chosen, tuple) else bool(chosen)

    @property
    def tuning(self) -> dict[str, float]:
        """The numbers that override a method's own defaults."""
        chosen = {"k": self.k, "scale": self.scale, "start": self.start}
        return {name: value for name, value in chosen.items() if value is not None}
