"""Which games of a log a report covers, and how they fall into nights, seasons and titles."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from operator import attrgetter
from typing import Self

from podrank.model.games import Attempt, Game, Occasion, Unrated, UnratedReason
from podrank.model.lazy import lazy
from podrank.model.settings import LATEST_SEASON
from podrank.reading.log import Log
from podrank.report.calendar import Night, are_labelled, nights_of, season_on
from podrank.report.popularity import most_played_first
from podrank.report.privacy import masked_log, public_log
from podrank.report.selection import EVERYTHING, Selection


class Scope:
    """Which of a log's games a report covers. It numbers those games from 1."""

    def __init__(self, log: Log, log_with_titles: Log | None = None) -> None:
        """`log_with_titles` is the log before its titles and tabs were hidden, so none of those may be shown."""
        self.log, self.settings, self._log_with_titles = log, log.settings, log_with_titles or log
        self.selection = EVERYTHING
        self._whole: Self | None = None
        self._selected: Sequence[int] = range(len(log.games) + len(log.attempts))  # indexes into the log's games
        self.unrated: Sequence[Unrated] = log.unrated

    def _counted(self) -> Sequence[int]:
        """The selected games that are rated."""
        return self._selected

    # Other reports on the same log.

    @property
    def whole(self) -> Self:
        """The report with nothing selected."""
        return self._whole or self

    def select(self, selection: Selection) -> Self:
        """The report of the whole log's games that fit the selection, rated from scratch."""
        whole = self.whole
        if not selection:
            return whole
        selection = selection.spelled_as(whole.season_names, whole.titles)

        def holds(occasion: Occasion) -> bool:
            return selection.holds(occasion, whole.season_of(occasion))

        indexes = [index for index, occasion in enumerate(whole._selected_occasions) if holds(occasion)]
        return self._part(selection, indexes, [game for game in whole.unrated if holds(game.occasion)])

    @property
    def current(self) -> Self:
        """The selection, or the latest season if nothing is selected."""
        return self._latest_season_alone or self

    @lazy
    def _latest_season_alone(self) -> "Self | None":
        return None if self.selection or not self.latest_season else self.select(Selection(season=self.latest_season))

    @property
    def featured(self) -> Self:
        """The report whose standings are the headline."""
        return self.current if self.settings.standings_show == LATEST_SEASON else self

    @property
    def span(self) -> str:
        """Which games these are, for a heading. All time goes without saying, unless a table has only one season."""
        has_a_seasons_table = self.settings.standings_show == LATEST_SEASON or self.settings.place_points
        return str(self.selection) if self.selection or (has_a_seasons_table and self.latest_season) else ""

    def featured_number(self, number: int) -> int | None:
        """The number that one of these games has among the featured ones, if it is one of them."""
        indexes, index = self.featured._indexes, self._indexes[number - 1]
        place = bisect_left(indexes, index)
        return place + 1 if place < len(indexes) and indexes[place] == index else None

    @property
    def at_any_title(self) -> Self:
        """The report of the same period and season, whatever was played."""
        return self._without_title or self

    @lazy
    def _without_title(self) -> "Self | None":
        return self.select(self.selection._replace(title=None)) if self.selection.title else None

    def by_season(self) -> Iterator[tuple[str, Self]]:
        """A report for each season, in the order that they began."""
        return self._split(self.season_names, self.season_of, lambda name: self.selection._replace(season=name))

    def by_title(self) -> Iterator[tuple[str, Self]]:
        """A report for each title, most played first."""
        return self._split(self.titles, attrgetter("title"), lambda name: self.selection._replace(title=name))

    def _split(
        self, labels: Sequence[str], label_of: Callable[[Occasion], str], selection_of: Callable[[str], Selection]
    ) -> Iterator[tuple[str, Self]]:
        """A report for each label. It takes one pass, however many there are."""
        indexes, unrated = defaultdict(list), defaultdict(list)
        for index, occasion in zip(self._selected, self._selected_occasions, strict=True):
            indexes[label_of(occasion)].append(index)
        for game in self.unrated:
            unrated[label_of(game.occasion)].append(game)
        return ((label, self._part(selection_of(label), indexes[label], unrated[label])) for label in labels)

    def _part(self, selection: Selection, indexes: Sequence[int], unrated: Sequence[Unrated]) -> Self:
        part = type(self)(self.log, self._log_with_titles)
        part.selection, part._whole, part._selected, part.unrated = selection, self.whole, indexes, unrated
        return part

    @property
    def masked(self) -> Self:
        """What any page or recap may show of this report: all but e-mail addresses."""
        return self._masked or self

    @lazy
    def _masked(self) -> "Self | None":
        log = masked_log(self.log)
        return None if log is self.log else type(self)(log).select(self.selection.masked)

    @property
    def public(self) -> Self:
        """What a public link may show of this report."""
        return self.masked._censored or self.masked

    @lazy
    def _censored(self) -> "Self | None":
        log = public_log(self.log)
        return None if log is self.log else type(self)(log, self.log).select(self.selection)

    # What was played.

    @lazy
    def _indexes(self) -> Sequence[int]:
        return self._counted()

    @property
    def games(self) -> int:
        return len(self._indexes)

    @lazy
    def game_list(self) -> list[Game]:
        return self._own_games(self.log)

    @lazy
    def attempts(self) -> list[Attempt]:
        return [self.log.attempts[index] for index in self._indexes] if self.log.attempts else []

    def _own_games(self, log: Log) -> list[Game]:
        return [log.games[index] for index in self._indexes] if log.games else []

    @property
    def played(self) -> Sequence[Game | Attempt]:
        return self.game_list or self.attempts

    @lazy
    def occasions(self) -> list[Occasion]:
        return [game.occasion for game in self.played]

    @lazy
    def _selected_occasions(self) -> list[Occasion]:
        """The occasion of each selected game, and of each retake."""
        played = self.log.games or self.log.attempts
        return [played[index].occasion for index in self._selected]

    @property
    def retakes(self) -> int:
        """Quiz attempts that do not count."""
        return len(self._selected) - self.games

    @lazy
    def skipped(self) -> int:
        """Games that could not be rated. Their dates may be unknown, so every selection has them all."""
        return sum(problem.skipped for problem in self.log.problems)

    @lazy
    def titles(self) -> list[str]:
        """Most played first, co-operative games included."""
        plays = (game for game in self.unrated if game.why in (UnratedReason.WON_TOGETHER, UnratedReason.LOST_TOGETHER))
        return most_played_first(game.occasion.title for game in [*plays, *self.played] if game.occasion.title)

    @lazy
    def has_several_tabs(self) -> bool:
        return len({occasion.tab for occasion in self.whole.occasions}) > 1

    # When it was played.

    @lazy
    def has_dates(self) -> bool:
        return any(occasion.day for occasion in self.occasions)

    @lazy
    def nights(self) -> list[Night]:
        return nights_of(self.occasions)

    @lazy
    def latest_night(self) -> Night | None:
        """A date after today is probably a slip, so it is passed over while there is any other night."""
        past = [night for night in self.nights if not night.day or night.day <= self.log.today]
        return (past or self.nights)[-1] if self.nights else None

    @property
    def _latest_day(self) -> date | None:
        """The day that inactivity is counted back from."""
        return self.activity_day(self.latest_night.day if self.latest_night else None)

    def activity_day(self, day: date | None) -> date | None:
        """The day that inactivity is counted back from, or None within a season, where nobody is inactive."""
        return day if day and day <= self.log.today and not self.selection.season else None

    @lazy
    def has_labelled_seasons(self) -> bool:
        return are_labelled(self.whole._selected_occasions, self.settings)

    def season_of(self, occasion: Occasion) -> str:
        """The name of a game's season, or "" if it is in none."""
        return occasion.season if self.whole.has_labelled_seasons else season_on(occasion.day, self.settings)

    @lazy
    def season_names(self) -> list[str]:
        """In the order that they began."""
        return [name for name in dict.fromkeys(map(self.season_of, self._selected_occasions)) if name]

    @lazy
    def latest_season(self) -> str:
        """The season of the latest game that has one. A date after today is passed over."""
        dated = [each for each in self._selected_occasions if not each.day or each.day <= self.log.today]
        return next(filter(None, map(self.season_of, reversed(dated or self._selected_occasions))), "")

    @lazy
    def open_seasons(self) -> set[str]:
        """The latest season, and any that has had a game since it began, as formats that run side by side do."""
        seasons = list(map(self.season_of, self._selected_occasions))
        return set(seasons[seasons.index(self.latest_season) :]) if self.latest_season else set()

    @lazy
    def cut_seasons(self) -> set[str]:
        """The seasons that have a game or a bye outside the selected period, of those that decide their champion."""
        if not self.selection.has_period:
            return set()
        whole, period = self.whole, Selection(self.selection.start, self.selection.end)
        unrated = (game.occasion for game in whole.unrated if game.why is not UnratedReason.VOID)
        title = self.selection.title
        return {
            self.season_of(occasion)
            for occasion in (*whole._selected_occasions, *unrated)
            if (occasion.title == title if title else occasion.is_in_league) and not period.holds(occasion, season="")
        }

    @property
    def retired(self) -> Collection[str]:
        """The players who count as retired. Nobody does in a season or a period that is over."""
        whole, (_, end, season, _) = self.whole, self.selection
        has_ended = end and whole._latest_day and end < whole._latest_day
        return () if has_ended or (season and season not in whole.open_seasons) else self.log.roster.retired
