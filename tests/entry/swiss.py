"""Simulated Swiss events at tables of two, checked by a search that shares nothing with the seating."""

import random
from collections import Counter
from math import ceil, log2

from podrank.report.seating import SeatBy, SeatingRequest, seat
from tests.logs import TODAY, player_names, rated


def can_pair(people, met):
    """Whether all can be paired with no rematch."""
    if not people:
        return True
    first, *others = people
    return any(
        frozenset((first, other)) not in met and can_pair([p for p in others if p != other], met) for other in others
    )


def has_a_round_without_a_rematch(here, met, had_a_bye):
    if len(here) % 2 == 0:
        return can_pair(here, met)
    return any(can_pair([name for name in here if name != out], met) for out in here if out not in had_a_bye)


def play_event(seed):
    """Counts its rounds and its faults. Some games are drawn, and people drop and come late."""
    rng, found = random.Random(seed), Counter()
    people = 4 + seed % 61
    here, late = player_names(people + 1)[:people], player_names(people + 1)[people:]
    log, met, had_a_bye = [["Date", "1st", "2nd", "Draw"]], set(), set()
    for _ in range(min(ceil(log2(people)) + rng.randrange(3), people - 1)):
        plan = seat(rated(log), SeatingRequest(here, TODAY, 2, SeatBy.SWISS))
        assert sorted(name for table in (*plan.tables, plan.out) for name in table) == sorted(here)
        pairs = set(map(frozenset, plan.tables))
        found["rounds"] += 1
        found["second byes"] += bool(had_a_bye & set(plan.out)) and not had_a_bye >= set(here)
        if pairs & met:
            found["avoidable" if has_a_round_without_a_rematch(here, met, had_a_bye) else "forced"] += 1
        met |= pairs
        had_a_bye |= set(plan.out)
        log += [[str(TODAY), *rng.sample(table, 2), "x" * (rng.random() < 0.1)] for table in plan.tables]
        log += [[str(TODAY), name, "Bye"] for name in plan.out]
        if rng.random() < 0.2 and len(here) > 4:
            here.remove(rng.choice(here))
        if rng.random() < 0.2 and late and len(here) < 64:
            here.append(late.pop())
    return found
