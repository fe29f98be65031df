"""One night, looked back on. Its changes are those of the report's own ratings, not of a fresh start."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from podrank.model.games import Game, Seat, Unrated, UnratedReason
from podrank.model.lazy import lazy, once_each
from podrank.model.problems import Refusal
from podrank.model.text import count, fold, listed, ordinal
from podrank.rating.league import league_table
from podrank.rating.standings import WIN, Standing, comparable, ranked
from podrank.report.achievements import (
    NIGHT,
    UPSET,
    Achievement,
    RecordKind,
    best_of,
    gains_in,
    progressions,
    upsets_in,
)
from podrank.report.base import Move, Report
from podrank.report.story import Phrase, names_in_a_row
from podrank.report.words import day_in_words, unrated_kinds


class NoSuchNight(Refusal):
    code = "no_such_night"


class PlayersNight(NamedTuple):
    """How the night went for one player."""

    player: str
    games: int
    wins: int
    change: float
    rating: float  # at the end of the night
    rank_before: int | None
    rank: int | None
    decks: list[str]

    @property
    def rank_move(self) -> str:
        """Such as "up 2 to 3rd". Empty for someone with no rank."""
        if not self.rank:
            return ""
        gained = (self.rank_before or self.rank) - self.rank
        stayed = "still" if self.rank_before else "newly ranked"
        return f"{f'up {gained} to' if gained > 0 else f'down {-gained} to' if gained else stayed} {ordinal(self.rank)}"


class Highlight(NamedTuple):
    kind: RecordKind
    achievements: list[Achievement]  # of everyone who ties for it
    beats: float | None = None  # the earlier record, if this breaks it

    @property
    def value(self) -> float:
        return self.achievements[0].value

    @property
    def players(self) -> list[str]:
        return sorted((achievement.player for achievement in self.achievements), key=fold)


@dataclass(eq=False)
class Recap:
    report: Report
    day: date | None  # a game with no date is a night of its own
    numbers: list[int]
    unrated: list[Unrated] = field(default_factory=list)  # byes and co-operative games
    voided: list[Unrated] = field(default_factory=list)  # entered games that were corrected or made void
    earlier: "Recap | None" = field(default=None, repr=False)
    later: "Recap | None" = field(default=None, repr=False)

    @property
    def name(self) -> str:
        return day_in_words(self.day) if self.day else f"{self.report.unit.title()} {self.numbers[0]:,}"

    @property
    def tally(self) -> str:
        """What was played, such as "8 games and 1 bye"."""
        rated = [count(len(self.numbers), self.report.unit)] if self.numbers else []
        return listed([*rated, *unrated_kinds(self.unrated)])

    @property
    def is_apart_from_standings(self) -> bool:
        """Whether Standings shows the latest season, and so other changes than these all-time ones."""
        return bool(self.numbers) and self.report.featured is not self.report

    @property
    def as_in_standings(self) -> "Recap":
        """This night by the ratings that Standings shows, unless those leave out some of its games."""
        numbers = list(map(self.report.featured_number, self.numbers))
        if not (numbers and numbers[0] and all(numbers)):
            return self
        featured = recap_with(self.report.featured, numbers[0])
        return featured if featured.unrated == self.unrated else self

    @lazy
    def players(self) -> list[PlayersNight]:
        """Biggest gain first."""
        if not self.numbers:
            return []
        moves: defaultdict[str, list[Move]] = defaultdict(list)
        for number in self.numbers:
            for move in self.report.moves(number):
                moves[move.player].append(move)
        seats: defaultdict[str, list[Seat]] = defaultdict(list)
        for seat in (seat for game in self._games for seat in game.seats):
            seats[seat.player].append(seat)
        before, after = self._standings_after(self.numbers[0] - 1), self._standings_after(self.numbers[-1])
        results = [
            PlayersNight(
                player,
                len(own),
                sum(move.result == WIN for move in own),
                sum(move.change for move in own),
                after[player].rating,
                before[player].rank if player in before else None,
                after[player].rank,
                list(dict.fromkeys(seat.deck for seat in seats[player] if seat.deck)),
            )
            for player, own in moves.items()
        ]
        return sorted(results, key=lambda result: (-comparable(result.change), fold(result.player)))

    @property
    def _games(self) -> list[Game]:
        return [self.report.game_list[number - 1] for number in self.numbers] if self.report.has_tables else []

    @lazy
    def league_points(self) -> dict[str, float]:
        """Each player's points for the night, less their penalties. Empty where there is no league."""
        played = [game for games in (self._games, self.unrated) for game in games if game.occasion.is_in_league]
        table = league_table(played, self.report.settings)
        return {row.player: sum(night.points - night.penalty for night in row.nights) for row in table}

    def rank_move_of(self, result: PlayersNight) -> str:
        """Beside league points, it could be taken for a place in the league."""
        return result.rank_move + " by rating" * bool(result.rank_move and self.league_points)

    @property
    def points_with_no_rated_game(self) -> dict[str, float]:
        """Such as those of someone who had only a bye."""
        rated = {result.player for result in self.players}
        return {player: points for player, points in self.league_points.items() if points and player not in rated}

    def _standings_after(self, number: int) -> dict[str, Standing]:
        """The standings after a game. Someone who has retired keeps their rank on the nights up to their last."""
        report, then = self.report, []
        if not number:
            return {}
        for player in report.players.values():
            if games := player.games_by(number):
                last_day = report.occasions[player.numbers[games - 1] - 1].day
                then.append(
                    Standing(player.name, player.ratings[: games + 1], player.results[:games], last_day=last_day)
                )
        gone = {
            name
            for name, player in report.players.items()
            if name in report.retired and (not self.later or not player.games or player.numbers[-1] < self.numbers[0])
        }
        day = report.activity_day(report.occasions[number - 1].day)
        return {standing.name: standing for standing in ranked(then, report.settings, day, gone)}

    @lazy
    def best(self) -> Highlight | None:
        return _highlight(NIGHT, gains_in(self.report, self.numbers))

    @lazy
    def upset(self) -> Highlight | None:
        return _highlight(UPSET, upsets_in(self.report, self.numbers))

    @lazy
    def records(self) -> list[Highlight]:
        """The records that stood before the night and were broken in it."""
        own, broken = set(self.numbers), []
        if not own:
            return []
        for kind, achievements in progressions(self.report).items():
            earlier = [achievement.value for achievement in achievements if achievement.last < self.numbers[0]]
            new = _highlight(kind, (achievement for achievement in achievements if achievement.last in own))
            if earlier and new and comparable(new.value) > comparable(earlier[-1]):
                broken.append(new._replace(beats=earlier[-1]))
        return broken

    def highlights(self, most_named: int | None = None) -> Iterator[tuple[str, Phrase]]:
        """Each highlight with its heading. The best night and the upset say so themselves if they are records."""
        records = {record.kind: record for record in self.records}
        best = "Best of the night" if self.day else "Biggest gain"
        for heading, own in ((best, self.best), ("Biggest upset", self.upset)):
            if own:
                yield heading, _in_words(records.pop(own.kind, own), most_named)
        for record in records.values():
            yield record.kind.name.capitalize(), _in_words(record, most_named)


def _highlight(kind: RecordKind, achievements: Iterable[Achievement]) -> Highlight | None:
    best = best_of(achievements)
    return Highlight(kind, best) if best else None


def _in_words(highlight: Highlight, most_named: int | None) -> Phrase:
    kind, achievements, beats = highlight
    rivals = sorted({rival for achievement in achievements for rival in achievement.rivals}, key=fold)
    figure = kind.figure(highlight.value)
    gap = f", who {'were' if rivals[1:] else 'was'} rated {figure} higher"
    what: Phrase = [" beat ", *names_in_a_row(rivals, most_named), gap] if rivals else [f", {figure}"]
    record = [] if beats is None else [f". A new record, up from {kind.figure(beats)}"]
    return [*names_in_a_row(highlight.players, most_named), *what, *record]


@once_each
def recaps_of(report: Report) -> list[Recap]:
    """Oldest first. A day with only co-operative games is a night too, but a void game was never played."""
    recaps = [Recap(report, *night) for night in report.nights]
    by_day = {recap.day: recap for recap in recaps if recap.day}
    for game in report.unrated:
        if (day := game.occasion.day) and game.why is not UnratedReason.VOID:
            by_day.setdefault(day, Recap(report, day, [])).unrated.append(game)
    for game in report.unrated:
        if game.why is UnratedReason.VOID and game.occasion.entered_as and game.occasion.day in by_day:
            by_day[game.occasion.day].voided.append(game)
    recaps = [*(recap for recap in recaps if not recap.day), *(by_day[day] for day in sorted(by_day))]
    for earlier, later in pairwise(recaps):
        earlier.later, later.earlier = later, earlier
    return recaps


def recap_of(report: Report, day: date | None = None) -> Recap:
    """The recap of that day, or else of the latest night. A date after today is not taken for the latest."""
    recaps = recaps_of(report)
    if not recaps:
        raise NoSuchNight(f"There are no {report.unit}s to recap.", "Add some, or widen the selection.")
    if not day:
        return next((each for each in reversed(recaps) if not each.day or each.day <= report.log.today), recaps[-1])
    dated = {recap.day: recap for recap in recaps if recap.day}
    if day in dated:
        return dated[day]
    if not dated:
        raise NoSuchNight("The log has no dates.", f"Leave out the date, for the latest {report.unit}.")
    nearest = min(dated, key=lambda other: abs(other - day))
    raise NoSuchNight(f"Nothing was played on {day}.", f"The nearest night is {nearest}.")


def recap_with(report: Report, number: int) -> Recap:
    """The recap of the night that has the game with this number."""
    if found := next((recap for recap in recaps_of(report) if number in recap.numbers), None):
        return found
    raise NoSuchNight(f"There is no {report.unit} {number:,}.", f"There are {report.games:,}.")
