"""A league's points: for places, draws and byes, for attending, and bonuses, penalties and adjustments."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from datetime import date
from statistics import fmean

from podrank.model.games import Adjustment, Game, Occasion, Seat, Unrated, UnratedReason
from podrank.model.settings import Settings
from podrank.model.text import ordinal
from podrank.rating.contestants import Contestant, Finish, LeagueNight
from podrank.rating.standings import comparable
from podrank.rating.tiebreaks import in_league_order

Sides = list[tuple[Sequence[Seat], Finish]]


def league_table(
    played: Iterable[Game | Unrated],
    settings: Settings,
    adjustments: Iterable[Adjustment] = (),
    season_of: Callable[[Occasion], str] = lambda occasion: "",
    retired: Container[str] = (),
) -> list[Contestant]:
    """Best first. Without points for places there is no league."""
    if not settings.place_points:
        return []
    table: dict[str, Contestant] = {}
    nights: dict[tuple[str, str, date | int], LeagueNight] = {}
    contests: list[Sides] = []

    def row_of(player: str) -> Contestant:
        return table.get(player) or table.setdefault(player, Contestant(player))

    for number, game in enumerate(played):
        sides, day, season = finishes_in(game, settings), game.occasion.day, season_of(game.occasion)
        contests += [sides] if len(sides) > 1 else []
        for side, (seats, finish) in enumerate(sides):
            for seat in (seat for seat in seats if not seat.guest):
                row, key = row_of(seat.player), (seat.player, season, day or number)
                if key not in nights:
                    nights[key] = LeagueNight(day, season, settings.attending_points or 0)
                    row.nights.append(nights[key])
                nights[key].finishes.append(finish)
                nights[key].bonus += seat.bonus
                nights[key].penalty += seat.penalty
                _count(row, game, side, finish, is_a_contest=len(sides) > 1)
    for adjustment in adjustments:
        row_of(adjustment.player).adjustments.append(adjustment)
    for row in table.values():
        _add_up(row, settings.nights_that_count)
    _meet_opponents(table, contests)
    return in_league_order(table.values(), retired)


def finishes_in(game: Game | Unrated, settings: Settings) -> Sides:
    """Each side with its points for its place. A void game has none, and a co-operative game has one."""
    scale = settings.place_points or (0,)
    if isinstance(game, Game):
        sides = zip(game.spans(), game.places, strict=True)
        return [(game.seats[span], _finish(game, place, scale, settings.draw_points)) for span, place in sides]
    if game.why is UnratedReason.VOID:
        return []
    if game.why is UnratedReason.BYE:
        return [(game.seats, Finish("bye", points_for_a_bye(settings)))]
    if game.is_lost_by_every_side:
        return [(seats, Finish("every side lost", 0)) for seats in game.sides]
    return [(game.seats, Finish("co-operative game", 0))]


def points_for_a_bye(settings: Settings) -> float:
    return (settings.place_points or (0,))[0] if settings.bye_points is None else settings.bye_points


def _finish(game: Game, place: int, scale: Sequence[float], for_a_draw: float | None) -> Finish:
    """Tied sides share the mean of the places that they cover."""
    tied = game.places.count(place)
    points = fmean([scale[min(index, len(scale) - 1)] for index in range(place - 1, place - 1 + tied)])
    if not game.winners:
        return Finish("draw", points if for_a_draw is None else for_a_draw)
    return Finish(f"{'tied ' * (tied > 1)}{ordinal(place)} of {len(game.places)}", points)


def _count(row: Contestant, game: Game | Unrated, side: int, finish: Finish, is_a_contest: bool) -> None:
    if is_a_contest:
        row.games += 1
        row.game_points += finish.points
    if isinstance(game, Game):
        row.wins += side < game.winners
        row.draws += not game.winners
    elif game.why is UnratedReason.BYE:
        row.byes += 1
        row.bye_points += finish.points


def _add_up(row: Contestant, nights_that_count: int | str) -> None:
    """Of equal nights, the later is dropped."""
    row.nights.sort(key=lambda night: night.day or date.min)
    if isinstance(nights_that_count, int):
        by_season: defaultdict[str, list[LeagueNight]] = defaultdict(list)
        for night in row.nights:
            by_season[night.season].append(night)
        for nights in by_season.values():
            for night in sorted(nights, key=lambda night: -comparable(night.points))[nights_that_count:]:
                night.is_dropped = True
    counted = sum(night.points for night in row.nights if not night.is_dropped)
    row.points = comparable(counted - row.penalty + row.adjusted)


def _meet_opponents(table: dict[str, Contestant], contests: Sequence[Sides]) -> None:
    """A guest plays only once, so is worth the points of that game."""
    worth_of = {player: row.points_a_game for player, row in table.items() if row.games}
    for sides in contests:
        worths = [sum(own.points if seat.guest else worth_of[seat.player] for seat in seats) for seats, own in sides]
        at_the_table = sum(len(seats) for seats, _ in sides)
        for (seats, _), worth in zip(sides, worths, strict=True):
            for row in (table[seat.player] for seat in seats if not seat.guest):
                row.opponents_total += sum(worths) - worth
                row.opponents_met += at_the_table - len(seats)
