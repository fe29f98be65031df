"""Games built without a log to read: written out, or simulated with known skills and head starts."""

import random
from math import log

from podrank.model.games import Game, Occasion, Seat


def game(text, title=""):
    """A+B>C=D, as `tests.logs.spell` writes it. A@1 went first."""
    seats, places, sizes = [], [], []
    for tied in text.split(">"):
        place = len(places) + 1
        for side in tied.split("="):
            members = [member.partition("@") for member in side.split("+")]
            seats += [Seat(name, "", name == "Guest", 0, 0, turn=int(t) if t else None) for name, _, t in members]
            places.append(place)
            sizes.append(len(members))
    return Game(Occasion(0, None, None, "", title), tuple(seats), tuple(places), tuple(sizes), zap=False)


def games(text):
    """Parted by spaces. A>B:Golf has a title."""
    return [game(*each.split(":")) for each in text.split()]


def crowd(count, players, sides, titles=0, members=1):
    """A log of a given shape, with turn orders and random results."""
    rng = random.Random(0)
    made = []
    for _ in range(count):
        names = iter(rng.sample(range(players), sides * members))
        turns = rng.sample(range(1, sides + 1), sides)
        text = ">".join("+".join(f"P{next(names)}@{turn}" for _ in range(members)) for turn in turns)
        made.append(game(text, f"T{rng.randrange(titles)}" if titles else ""))
    return made


def club(seed, spread=0.0):
    """A random kind of club, and its games. Skills have the given sd, so 0 is pure luck.

    In half of the clubs the seat matters, from slightly to a first seat with 7 times the odds, and it may count only
    for the winner. In a third, people nearly always sit in the same order, which makes a seat look most like skill.
    """
    rng = random.Random(seed)
    table_sizes = rng.choice([[2], [2], [3], [4], [4], [3, 4, 5], [2, 3, 4, 5, 6]])
    players = max(table_sizes) + rng.choice([0, 1, 3, 8, 20])
    skills = [rng.gauss(0, spread) for _ in range(players)]
    titles = rng.choice([[""], [""], ["x", "y"], list("stuvwxyz")])
    advantage = rng.choice([0, 0, 0, 0, 0.25, 0.5, 1, 2])
    by_seat = rng.choice([lambda share: 1 - share, lambda share: share == 0, lambda share: share == 1])
    keeps_order = rng.choice([0, 0, rng.choice([0.9, 1])])
    turns_known = advantage or rng.random() < 0.5
    team_advantage = rng.choice([None, None, None, rng.uniform(-1, 2)])
    below_first = rng.choice(["ranked", "ranked", "tied", "shuffled"])

    made = []
    for _ in range(rng.choice([10, 30, 60, 100, 300])):
        sides = rng.choice(table_sizes)
        partners = 0 if team_advantage is None else rng.randint(0, min(sides, players - sides))
        present = rng.sample(range(players), sides + partners)
        if rng.random() < keeps_order:
            present.sort()
        results = []
        for seat in range(sides):
            team = present[seat::sides]
            strength = sum(skills[player] for player in team) / len(team)
            strength += advantage * by_seat(seat / (sides - 1)) + (team_advantage or 0) * log(len(team))
            luck = -log(rng.expovariate(1))  # Gumbel noise, so a side's odds of winning are exp(strength)
            turn = f"@{seat + 1}" if turns_known else ""
            results.append((strength + luck, "+".join(f"P{player}{turn}" for player in team)))
        winner, *rest = (side for _, side in sorted(results, reverse=True))
        if below_first == "shuffled":
            rng.shuffle(rest)
        made.append(game(winner + ">" + ("=" if below_first == "tied" else ">").join(rest), rng.choice(titles)))
    return made
