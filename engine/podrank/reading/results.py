"""From places, scores or wins to a finishing order."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from podrank.model.games import Seat, Side
from podrank.model.problems import Address, Problem, Refusal, Skip
from podrank.model.text import quote
from podrank.reading.checks import check_table
from podrank.reading.columns import GAMES_THAT_SHOW_A_HABIT
from podrank.reading.source import Source


class Result(NamedTuple):
    seats: tuple[Seat, ...]
    row: int  # with `column`: where the result is typed
    column: int
    place: float | None = None
    score: float | None = None
    won: float | None = None


class Ranker:
    """A place beats a score. Equal scores tie, except that a named winner wins alone."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._sign = 1 if source.settings.lowest_score_wins else -1
        self._winner_lowest = self._winner_highest = self._led = 0
        self._leaderless: list[Problem] = []

    def sides(self, results: Sequence[Result], draw: bool) -> list[Side]:
        if draw or len(results) < 2:
            return [Side(1, result.seats) for result in results]
        check_table(self._source, [result.seats for result in results])
        top = max(result.won or 0 for result in results)
        winners = [bool(top) and result.won == top for result in results]
        placed = [result.place for result in results if result.place is not None]
        unplaced = [result for result in results if result.place is None]
        if placed:
            places = self._around(results, placed, unplaced)
            self._check_places(results, places, winners)
        elif all(result.score is not None for result in results):
            places = self._by_score(results, winners)
        elif top:
            places = [1 if winner else 2 for winner in winners]
        elif any(result.won is not None for result in results) and all(r.score is None for r in results):
            raise self._skip(results[0], "Nobody won this game.", "Mark the winner, or mark the game as a draw.")
        else:
            raise self._missing(next(result for result in results if result.score is None))
        return [Side(place, result.seats) for place, result in zip(places, results, strict=True)]

    def finish(self) -> None:
        """What only the whole log can show."""
        if len(self._leaderless) >= GAMES_THAT_SHOW_A_HABIT and not self._led and not self._source.settings.cells_hold:
            raise Refusal(
                "No game has a first place, so these places may be scores.",
                'In Settings, set "Column <its header>" to Score, or set "Cells hold" to places.',
            )
        # Where it happens often, the winners are computers or strangers, left out on purpose.
        if len(self._leaderless) < max(GAMES_THAT_SHOW_A_HABIT, self._led // 5):
            self._source.problems += self._leaderless
        # Winners who keep having the lowest score suggest that the other places came out backwards.
        backwards = self._winner_lowest >= max(GAMES_THAT_SHOW_A_HABIT, 2 * self._winner_highest) or (
            self._winner_lowest and not self._winner_highest
        )
        if backwards and self._source.settings.lowest_score_wins is None:
            raise Refusal(
                "The winner usually has the lowest score.", 'In Settings, set "Lowest score wins" to yes or no.'
            )

    def _by_score(self, results: Sequence[Result], winners: list[bool]) -> list[float]:
        scores = [result.score or 0 for result in results]
        if winners.count(True) == 1 and len(results) > 2 and min(scores) < max(scores):
            self._winner_lowest += scores[winners.index(True)] == min(scores)
            self._winner_highest += scores[winners.index(True)] == max(scores)
        return [-float("inf") if winner else self._sign * score for winner, score in zip(winners, scores, strict=True)]

    def _around(self, results: Sequence[Result], placed: list[float], unplaced: list[Result]) -> list[float]:
        """Those without a written place take the free ones, by score."""
        for result in unplaced:
            if result.score is None:
                raise self._missing(result)
        taken = {int(place) + tied for place in placed for tied in range(placed.count(place))}
        free = [place for place in range(1, 2 * len(results) + 1) if place not in taken]
        order = sorted(self._sign * (result.score or 0) for result in unplaced)
        return [result.place or free[order.index(self._sign * (result.score or 0))] for result in results]

    def _check_places(self, results: Sequence[Result], places: list[float], winners: list[bool]) -> None:
        best = min(places)
        leaders = [result for result, place in zip(results, places, strict=True) if place == best]
        # A tie for first may be written as the mean of the places that it covers: 1.5, 1.5, 3.
        if best > (sum(len(result.seats) for result in leaders) + 1) / 2:
            what = "Nobody is in first place, so the best of these players was given the win."
            self._leaderless.append(
                replace(self._skip(leaders[0], what, "Add the winner, if they are missing.").problem, skipped=False)
            )
        else:
            self._led += 1
        for result, place, winner in zip(results, places, winners, strict=True):
            if winner and place != best:
                what = f"{quote(result.seats[0].player)} is marked as the winner but is not in first place."
                raise self._skip(result, what, "Make the two agree.")

    def _missing(self, result: Result) -> Skip:
        return self._skip(result, f"{quote(result.seats[0].player)} has no result in this game.", "Fill it in.")

    def _skip(self, result: Result, what: str, fix: str) -> Skip:
        return Skip(Address(self._source.tab, result.row, result.column), what, fix)
