"""What players have done that could be a record."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import NamedTuple

from podrank.model.lazy import once_each
from podrank.model.text import count
from podrank.rating.replay import side_ratings
from podrank.rating.standings import WIN, comparable
from podrank.report.base import Report
from podrank.report.games import GameReport
from podrank.report.words import day_in_words, fixed, isolated, rounded, signed

_FEWEST = 2  # wins for a streak, or games for the most


class Achievement(NamedTuple):
    """Something that a player did, from one game to another."""

    player: str
    value: float
    first: int
    last: int
    rivals: tuple[str, ...] = ()  # whom an upset beat


class RecordKind(NamedTuple):
    """A kind of record."""

    name: str
    figure: Callable[[float], str]  # a value in words
    achievements: Callable[[Report], Iterable[Achievement]]


def _shows(points: float) -> bool:
    """Whether a gain or a gap is large enough to be printed as more than 0.0."""
    return points > 0 and rounded(points) > 0


def _streaks(report: Report) -> Iterator[Achievement]:
    for player in report.players.values():
        length = 0
        for index, result in enumerate(player.results):
            length = length + 1 if result == WIN else 0
            if length >= _FEWEST:
                yield Achievement(player.name, length, player.numbers[index + 1 - length], player.numbers[index])


def _peaks(report: Report) -> Iterator[Achievement]:
    """A start rating was not earned, so only a rating above it counts."""
    for player in report.players.values():
        peak = player.ratings[0]
        for number, rating in zip(player.numbers, player.ratings[1:], strict=True):
            if rating > peak and _shows(rating - player.ratings[0]):
                peak = rating
                yield Achievement(player.name, rating, number, number)


def upsets_in(report: Report, numbers: Iterable[int]) -> Iterator[Achievement]:
    """How far each winner was rated below the best side that they beat. A guest's rating means nothing."""
    if not isinstance(report, GameReport):
        return
    for number in numbers:
        _, game, before, _ = report.history[number - 1]
        teams = [[seat.player for seat in game.seats[span] if not seat.guest] for span in game.spans()]
        sides = list(zip(side_ratings(game, before), teams, strict=True))
        best, rivals = max((side for side in sides[game.winners :] if side[1]), default=(0.0, []))
        for rating, team in sides[: game.winners]:
            if rivals and _shows(best - rating):
                yield from (Achievement(player, best - rating, number, number, tuple(rivals)) for player in team)


def gains_in(report: Report, numbers: list[int]) -> Iterator[Achievement]:
    """The net gain over these games of each player who ended up ahead."""
    net: defaultdict[str, float] = defaultdict(float)
    for number in numbers:
        for move in report.moves(number):
            net[move.player] += move.change
    return (Achievement(player, gain, numbers[0], numbers[-1]) for player, gain in net.items() if _shows(gain))


def _nights(report: Report) -> Iterator[Achievement]:
    return (achievement for night in report.nights if night.day for achievement in gains_in(report, night.numbers))


def _climbs(report: Report) -> Iterator[Achievement]:
    """Each player's rise from their lowest rating to their latest."""
    for player in report.players.values():
        lowest = min(player.ratings)
        if _shows(player.rating - lowest):
            since = player.numbers[player.ratings.index(lowest)]
            yield Achievement(player.name, player.rating - lowest, since, player.numbers[-1])


def _attendance(report: Report) -> Iterator[Achievement]:
    return (
        Achievement(player.name, player.games, player.numbers[0], player.numbers[-1])
        for player in report.players.values()
        if player.games >= _FEWEST
    )


STREAK = RecordKind("longest win streak", lambda wins: count(int(wins), "win"), _streaks)
UPSET = RecordKind(
    "biggest upset", lambda gap: f"{fixed(gap)} points", lambda report: upsets_in(report, range(1, report.games + 1))
)
NIGHT = RecordKind("best night", signed, _nights)
PEAK = RecordKind("highest peak", fixed, _peaks)
IMPROVED = RecordKind("most improved", signed, _climbs)
GAMES = RecordKind("most games", "{:,.0f}".format, _attendance)
RECORD_KINDS = (STREAK, UPSET, NIGHT, IMPROVED, GAMES, PEAK)
_SET_AT_A_MOMENT = (STREAK, UPSET, NIGHT, PEAK)  # the others are tallies that run on, which no one night breaks


@once_each
def progressions(report: Report) -> dict[RecordKind, list[Achievement]]:
    """For each record that a night can break, the achievements that set or equalled it in their day, oldest first."""
    found: dict[RecordKind, list[Achievement]] = {}
    for kind in _SET_AT_A_MOMENT:
        kept, record = found.setdefault(kind, []), -inf
        for achievement in sorted(
            kind.achievements(report), key=lambda achievement: (achievement.last, -achievement.value)
        ):
            if (value := comparable(achievement.value)) >= record:
                kept.append(achievement)
                record = value
    return found


def best_of(achievements: Iterable[Achievement]) -> list[Achievement]:
    """The highest achievement of each player who ties for the highest of all."""
    achievements = list(achievements)
    highest = max((comparable(achievement.value) for achievement in achievements), default=0)
    holders: dict[str, Achievement] = {}
    for achievement in achievements:
        if comparable(achievement.value) == highest:
            holders.setdefault(achievement.player, achievement)
    return list(holders.values())


def circumstances(report: Report, achievement: Achievement) -> str:
    """Says whom an upset beat, and when it was achieved."""
    days = [report.occasions[number - 1].day for number in (achievement.first, achievement.last)]
    ends = [
        day_in_words(day) if day else f"{report.unit} {number:,}"
        for day, number in zip(days, (achievement.first, achievement.last), strict=True)
    ]
    when = " to ".join(dict.fromkeys(ends))
    if not achievement.rivals:
        return when
    title = report.occasions[achievement.last - 1].title
    return f"beat {' + '.join(map(isolated, achievement.rivals))}{f' at {isolated(title)}' if title else ''}, {when}"
