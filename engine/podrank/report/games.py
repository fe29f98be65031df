"""The report on a log of games."""

from collections.abc import Iterator
from itertools import islice

from podrank.model.lazy import lazy
from podrank.rating.methods import Method, method_for
from podrank.rating.replay import HistoryRow, Played, entries_of, replay, results_of, tally
from podrank.rating.standings import Standing, ranked
from podrank.report.base import Move, Report
from podrank.report.game_story import game_story
from podrank.report.story import Story
from podrank.report.words import Topics


class GameReport(Report):
    unit = "game"
    has_tables = True

    @lazy
    def method(self) -> Method:
        return method_for(self.settings)

    @property
    def method_name(self) -> str:
        return self.method.name

    @lazy
    def history(self) -> list[Played]:
        return replay(self.game_list, self.method, self.log.roster.starts)

    @property
    def history_length(self) -> int:
        return sum(len(game.seats) for game in self.game_list)

    @property
    def formula(self) -> str:
        method = self.method
        if method.cuts_duels:
            return f"Change = the Duels added up × K / {method.k:g}, cut to a whole number."
        return f"Change = K × (Reward − Expected){f', {method.rounding}' if method.rounding else ''}."

    def entries(self, skip: int = 0) -> Iterator[HistoryRow]:
        for played in self.history:
            if skip < len(played.before):
                yield from islice(entries_of(played, self.method), max(skip, 0), None)
            skip -= len(played.before)

    def story(self, number: int, only: str | None = None, with_means: bool = False) -> Story:
        return game_story(self.history[number - 1], self.method, only, with_means)

    def moves(self, number: int) -> list[Move]:
        _, game, before, after = self.history[number - 1]
        seats = zip(game.seats, results_of(game), before, after, strict=True)
        return [Move(seat.player, result, new - old) for seat, result, old, new in seats if not seat.guest]

    def _standings(self) -> list[Standing]:
        return ranked(tally(self.history), self.settings, self._latest_day, self.retired)

    def _rules(self) -> Topics:
        method = self.method
        return [
            (
                "Method",
                f"{method.name}, with K factor {method.k:g} and scale {method.scale:g}. New players start at "
                f"{method.start:g}, unless they have a start rating of their own.",
            ),
            *method.explain(),
            (
                "Draws and zaps",
                "In a draw all sides tie. In a table zap, or if only the winner is logged, the losers tie.",
            ),
            (
                "Teams",
                "A team's rating is its members' mean. Each member's share of the change is the mean side size over "
                "their own side's size, so that uneven teams trade equal totals.",
            ),
            ("Guests", f"A guest plays at {method.start:g} every time and has no standing."),
            (
                "Expected wins",
                "The wins that a player would have if every side at their tables had the same chance. A game of four "
                "sides adds 1/4, or 2/4 if two of them shared the win. A draw adds nothing, because nobody won it.",
            ),
        ]
