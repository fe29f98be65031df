"""Sharing people out among tables, so that those who should be kept apart are. People are numbers from 0.

It is a tabu search: make the best swap of two people, even a bad one, and do not move them back for a
while. The work is counted in swaps tried and not in seconds, so the same input always gives the same tables.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations

Costs = Sequence[Sequence[int]]  # of seating each two people together: symmetric, and 0 or more
SeatCosts = Sequence[Mapping[int, int]]  # for each person: the tables where they may sit, and what each costs
Tables = list[list[int]]

_MOST_SWAPS_TRIED = 250_000
_STEPS_WITHOUT_GAIN = 200
_SHORTEST_BAN, _BAN_SPREAD = 3, 7  # in steps. A ban that varies keeps the search from going round in a circle.


def _cost_of(tables: Tables, costs: Costs, seat_costs: SeatCosts) -> int:
    of_pairs = sum(costs[a][b] for table in tables for a, b in combinations(table, 2))
    return of_pairs + sum(seat_costs[person][number] for number, table in enumerate(tables) for person in table)


def mixed(start: Tables, costs: Costs, seat_costs: SeatCosts) -> Tables:
    """The cheapest tables found, of the same sizes."""
    people = range(len(costs))
    table_of = [0] * len(costs)
    for number, table in enumerate(start):
        for person in table:
            table_of[person] = number
    cost_at = [
        [
            seat_costs[person].get(number, 0) + sum(costs[person][other] for other in table)
            for number, table in enumerate(start)
        ]
        for person in people
    ]
    banned_until = [[0] * len(start) for _ in people]

    cost = least = _cost_of(start, costs, seat_costs)
    best, step, last_gain, tried = table_of.copy(), 0, 0, 0
    while least and tried < _MOST_SWAPS_TRIED and step - last_gain < _STEPS_WITHOUT_GAIN:
        step += 1
        swaps = []
        for a in (person for person in people if cost_at[person][table_of[person]]):
            here, own = table_of[a], cost_at[a]
            tried += len(people)
            for b, there in enumerate(table_of):
                if there != here and there in seat_costs[a] and here in seat_costs[b]:
                    change = own[there] - own[here] + cost_at[b][here] - cost_at[b][there] - 2 * costs[a][b]
                    if cost + change < least or max(banned_until[a][there], banned_until[b][here]) < step:
                        swaps.append((change, a, b))
        if not swaps:
            continue
        smallest = min(swaps)[0]
        equals = [swap for swap in swaps if swap[0] == smallest]
        change, a, b = equals[step % len(equals)]
        here, there = table_of[a], table_of[b]
        for person in people:
            difference = costs[person][b] - costs[person][a]
            cost_at[person][here] += difference
            cost_at[person][there] -= difference
        table_of[a], table_of[b] = there, here
        banned_until[a][here] = banned_until[b][there] = step + _SHORTEST_BAN + step % _BAN_SPREAD
        cost += change
        if cost < least:
            least, best, last_gain = cost, table_of.copy(), step
    return [[person for person in people if best[person] == number] for number in range(len(start))]
