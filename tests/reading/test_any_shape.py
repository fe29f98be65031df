"""Random games in a random shape, under headers that Podrank does not know. It reads the same games, or it asks."""

import random
from datetime import date, timedelta
from functools import partial

import pytest

from podrank.reading.finding.interview.question import Question
from tests.logs import games_of, outcomes, rated

NAMES = ["Ines", "Otto", "Pia", "Udo", "Vera", "Wim", "Yara", "Mary Jo"]
SEEDS_A_SHAPE = 60


def nonsense(rng):
    return "".join(rng.choice("kqvxz") + rng.choice("aeiouy") for _ in range(3)).title()


def spelled(*places):
    return ">".join("=".join(sorted("+".join(sorted(side)) for side in tied)) for tied in places if tied)


def in_order(game):
    return spelled(*([[name]] for name in game))


def winner_only(game):
    return spelled([game[:1]], [[name] for name in game[1:]])


def scores_for(game, rng):
    return dict(zip(game, map(str, sorted(rng.sample(range(5, 90), len(game)), reverse=True)), strict=True))


def places_for(game, rng):
    return {name: str(place) for place, name in enumerate(game, 1)}


# Each writer gives the headers that Podrank would know, each game's rows, and the games as they should be read.


def order(games, size, rng):
    return ["1st", "2nd", "3rd", "4th"][:size], [[game] for game in games], map(in_order, games)


def seats_and_winner(games, size, rng):
    by_number, rows = rng.random() < 0.3, []
    for game in games:
        seats = rng.sample(game, size)
        rows.append([[*seats, str(seats.index(game[0]) + 1) if by_number else game[0]]])
    return [*(f"Player {seat + 1}" for seat in range(size)), "Winner"], rows, map(winner_only, games)


def sides_and_results(games, size, rng):
    (word, results), rows = rng.choice([("Score", scores_for), ("Place", places_for)]), []
    for game in games:
        found = results(game, rng)
        rows.append([[cell for name in rng.sample(game, size) for cell in (name, found[name])]])
    return [f"{each} {seat + 1}" for seat in range(size) for each in ("Player", word)], rows, map(in_order, games)


def scorelines(games, size, rng):
    rows = [[rng.choice([[a, f"3-{rng.randrange(3)}", b], [b, f"{rng.randrange(3)}-3", a]])] for a, b, *_ in games]
    return ["Player 1", "Score", "Player 2"], rows, (in_order(game[:2]) for game in games)


def teams(games, size, rng):
    games = [rng.sample(NAMES, 4) for _ in games]
    rows = [
        [rng.choice([[*g, "10", str(rng.randrange(10))], [*g[2:], *g[:2], str(rng.randrange(10)), "10"]])]
        for g in games
    ]
    headers = ["Red 1", "Red 2", "Blue 1", "Blue 2", "Red score", "Blue score"]
    return headers, rows, (spelled([game[:2]], [game[2:]]) for game in games)


def player_rows(games, size, rng):
    word, results, read = rng.choice(
        [
            ("Score", scores_for, in_order),
            ("Place", places_for, in_order),
            ("Won", lambda game, rng: {name: "yes" if name == game[0] else "no" for name in game}, winner_only),
            ("Winner", lambda game, rng: dict.fromkeys(game, game[0]), winner_only),
        ]
    )
    rows = []
    for number, game in enumerate(games, 1):
        found = results(game, rng)
        rows.append([[str(number), name, found[name]] for name in rng.sample(game, size)])
    return ["Game ID", "Player", word], rows, map(read, games)


def player_columns(games, size, rng):
    results = rng.choice([scores_for, places_for])
    rows = [[[found.get(name, "") for name in NAMES]] for found in (results(game, rng) for game in games)]
    return NAMES, rows, map(in_order, games)


DISTRACTIONS = [
    lambda rng, game: rng.choice(["Harbour", "Summit", "Canyon"]),
    lambda rng, game: str(rng.randrange(300, 900)),
    lambda rng, game: rng.choice(["", "", "that was a close one", "left early again"]),
    lambda rng, game: rng.choice([cell for row in game for cell in row if cell in NAMES] or ["Ines"]),  # who dealt
    lambda rng, game: rng.choice(["yes", "no"]),
    lambda rng, game: f"{rng.randrange(1, 3)}:{rng.randrange(10, 60)}",
]


def made_up_log(write, seed):
    rng = random.Random(f"{write.__name__} {seed}")
    size = rng.randint(2, 4)
    games = [rng.sample(NAMES, size) for _ in range(rng.randint(6, 14))]
    headers, rows, expected = write(games, size, rng)
    unknown = rng.choice([1, 1, 0.5, 0.2])
    headers = [nonsense(rng) if rng.random() < unknown and word not in NAMES else word for word in headers]
    if rng.random() < 0.7:
        headers.insert(0, rng.choice(["Date", nonsense(rng)]))
        rows = [[[str(date(2026, 1, 5) + timedelta(n)), *row] for row in game] for n, game in enumerate(rows)]
    for distraction in rng.sample(DISTRACTIONS, rng.randint(0, 2)):
        at = rng.choice([0, len(headers)])
        headers.insert(at, nonsense(rng))
        cells = [distraction(rng, game) for game in rows]
        rows = [[[*row[:at], cell, *row[at:]] for row in game] for game, cell in zip(rows, cells, strict=True)]
    return [headers, *(row for game in rows for row in game)], " ".join(expected)


@pytest.mark.parametrize(
    "write", [order, seats_and_winner, sides_and_results, scorelines, teams, player_rows, player_columns]
)
@pytest.mark.slow
def test_the_same_games_or_a_question_that_leads_to_them(write):
    questions = 0
    for seed in range(SEEDS_A_SHAPE):
        log, games = made_up_log(write, seed)
        try:
            assert games_of(rated(log)) == games, (seed, log)
        except Question:
            questions += 1
            assert games in map(games_of, outcomes(partial(rated, log), questions=3)), (seed, log)
    assert 0 < questions < SEEDS_A_SHAPE
