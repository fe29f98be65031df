"""Simulated Swiss events, and the time to seat a large evening late in it, when most pairs have a history."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from bench.measure import Result, best_of, seconds
from podrank.report.seating import SeatingRequest, seat
from tests.entry.swiss import play_event
from tests.logs import TODAY, player_names, random_log, rated

_PEOPLE, _ROUNDS_PLAYED = 64, 5
_EVENTS = 1_000


def results() -> Iterator[Result]:
    yield _sixth_round()
    yield _swiss_events()


def _swiss_events() -> Result:
    found = sum(map(play_event, range(_EVENTS)), Counter[str]())
    return Result(
        f"{_EVENTS:,} Swiss events of 4 to 64 players, with {found['rounds']:,} rounds",
        f"{found['avoidable']} rounds with an avoidable rematch, and {found['forced']} with a forced one; "
        f"{found['second byes']} second byes",
        "no avoidable rematch; no second bye",
        not (found["avoidable"] or found["second byes"]),
    )


def _sixth_round() -> Result:
    log, wish = random_log(2_000, players=_PEOPLE), SeatingRequest(player_names(_PEOPLE), TODAY)
    for _ in range(_ROUNDS_PLAYED):
        log += [[str(TODAY), *table] for table in seat(rated(log), wish).tables]
    seating, reading = best_of(partial(seconds, partial(seat, rated(log), wish)), partial(seconds, partial(rated, log)))
    figure = f"{seating:.2f} s, {seating / reading:.1f} times the time to read its 2,000 games"
    return Result(f"Seating {_PEOPLE} people for a sixth round", figure, "under 1 s", seating < 1)
