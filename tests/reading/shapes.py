"""Random games, written in a random shape under headers that Podrank may not know, with what their keeper knows."""

import random
from datetime import date, timedelta
from typing import NamedTuple

from podrank.model.problems import column_letters

NAMES = ["Ines", "Otto", "Pia", "Udo", "Vera", "Wim", "Yara", "Mary Jo"]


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


# Each writer gives the headers that Podrank would know, each game's rows, the games as they should be read, and the
# keeper's answers, with columns by their positions.

BY_GAME = {"shape": "a row per game", "keeper": "", "sides": "alone"}


def order(games, size, rng):
    knows = BY_GAME | {"players": range(size), "result": [], "order": "first to last"}
    return ["1st", "2nd", "3rd", "4th"][:size], [[game] for game in games], map(in_order, games), knows


def seats_and_winner(games, size, rng):
    by_number, rows = rng.random() < 0.3, []
    for game in games:
        seats = rng.sample(game, size)
        rows.append([[*seats, str(seats.index(game[0]) + 1) if by_number else game[0]]])
    knows = BY_GAME | {"players": range(size), "result": [size], "meaning": "winner"}
    return [*(f"Player {seat + 1}" for seat in range(size)), "Winner"], rows, map(winner_only, games), knows


def sides_and_results(games, size, rng):
    (word, results, meaning), rows = rng.choice([("Score", scores_for, "most"), ("Place", places_for, "places")]), []
    for game in games:
        found = results(game, rng)
        rows.append([[cell for name in rng.sample(game, size) for cell in (name, found[name])]])
    headers = [f"{each} {seat + 1}" for seat in range(size) for each in ("Player", word)]
    knows = BY_GAME | {"players": range(0, 2 * size, 2), "result": range(1, 2 * size, 2), "meaning": meaning}
    return headers, rows, map(in_order, games), knows


def scorelines(games, size, rng):
    rows = [[rng.choice([[a, f"3-{rng.randrange(3)}", b], [b, f"{rng.randrange(3)}-3", a]])] for a, b, *_ in games]
    knows = BY_GAME | {"players": [0, 2], "result": [1], "meaning": "scoreline"}
    return ["Player 1", "Score", "Player 2"], rows, (in_order(game[:2]) for game in games), knows


def teams(games, size, rng):
    games = [rng.sample(NAMES, 4) for _ in games]
    rows = [
        [rng.choice([[*g, "10", str(rng.randrange(10))], [*g[2:], *g[:2], str(rng.randrange(10)), "10"]])]
        for g in games
    ]
    headers = ["Red 1", "Red 2", "Blue 1", "Blue 2", "Red score", "Blue score"]
    knows = BY_GAME | {"players": range(4), "sides": "halves", "result": [4, 5], "meaning": "most"}
    return headers, rows, (spelled([game[:2]], [game[2:]]) for game in games), knows


def a_list(games, size, rng):
    separator = rng.choice([", ", "; ", " + "])
    rows = [[[separator.join(rng.sample(game, size)), game[0]]] for game in games]
    knows = BY_GAME | {"players": [0], "names": "list", "result": [1], "meaning": "winner"}
    return ["Players", "Winner"], rows, map(winner_only, games), knows


def player_rows(games, size, rng):
    won, lost = rng.choice([("yes", "no"), ("voitto", "tappio")])
    word, results, read, meaning = rng.choice(
        [
            ("Score", scores_for, in_order, "most"),
            ("Place", places_for, in_order, "places"),
            ("Won", lambda game, rng: {name: won if name == game[0] else lost for name in game}, winner_only, "marks"),
            ("Winner", lambda game, rng: dict.fromkeys(game, game[0]), winner_only, "winner"),
        ]
    )
    rows = []
    for number, game in enumerate(games, 1):
        found = results(game, rng)
        rows.append([[str(number), name, found[name]] for name in rng.sample(game, size)])
    knows = {"shape": "a row per player", "players": [1], "team": [], "game": [0], "result": [2]}
    return ["Game ID", "Player", word], rows, map(read, games), knows | {"meaning": meaning, "wins": won, "draws": ""}


def player_columns(games, size, rng):
    results, meaning, read = rng.choice(
        [
            (scores_for, "most", in_order),
            (places_for, "places", in_order),
            (lambda game, rng: scores_for(game[::-1], rng), "fewest", in_order),
            (lambda game, rng: {name: "W" if name == game[0] else "L" for name in game}, "marks", winner_only),
        ]
    )
    rows = [[[found.get(name, "") for name in NAMES]] for found in (results(game, rng) for game in games)]
    knows = {"shape": "a column per player", "players": range(len(NAMES)), "result": [], "meaning": meaning}
    return NAMES, rows, map(read, games), knows | {"sides": "alone", "odd": {"": "absent"}}


def running_totals(games, size, rng):
    games, totals, rows = [rng.sample(NAMES[:size], size) for _ in games], dict.fromkeys(NAMES[:size], 0), []
    for game in games:
        for name, score in scores_for(game, rng).items():
            totals[name] += int(score)
        rows.append([list(map(str, totals.values()))])
    knows = {"shape": "a column per player", "players": range(size), "result": [], "meaning": "running"}
    return NAMES[:size], rows, map(in_order, games), knows | {"sides": "alone"}


WRITERS = [
    *(order, seats_and_winner, sides_and_results, scorelines, teams, a_list),
    *(player_rows, player_columns, running_totals),
]
DISTRACTIONS = [
    lambda rng, game: rng.choice(["Harbour", "Summit", "Canyon"]),
    lambda rng, game: str(rng.randrange(300, 900)),
    lambda rng, game: rng.choice(["", "", "that was a close one", "left early again"]),
    lambda rng, game: rng.choice([cell for row in game for cell in row if cell in NAMES] or ["Ines"]),  # who dealt
    lambda rng, game: rng.choice(["yes", "no"]),
    lambda rng, game: f"{rng.randrange(1, 3)}:{rng.randrange(10, 60)}",
]


class MadeUpLog(NamedTuple):
    headers: list
    rows: list  # of each game
    games: list  # spelled
    knows: dict

    def up_to(self, games):
        return [self.headers, *(row for game in self.rows[:games] for row in game)]


def made_up_log(write, seed):
    rng = random.Random(f"{write.__name__} {seed}")
    size = rng.randint(2, 4)
    games = [rng.sample(NAMES, size) for _ in range(rng.randint(6, 14))]
    headers, rows, expected, knows = write(games, size, rng)
    unknown, added_before = rng.choice([1, 1, 0.5, 0.2, 0]), 0
    headers = [nonsense(rng) if rng.random() < unknown and word not in NAMES else word for word in headers]
    if rng.random() < 0.7:
        headers.insert(0, rng.choice(["Date", nonsense(rng)]))
        rows = [[[str(date(2026, 1, 5) + timedelta(n)), *row] for row in game] for n, game in enumerate(rows)]
        added_before += 1
    for distraction in rng.sample(DISTRACTIONS, rng.randint(0, 2)):
        at = rng.choice([0, len(headers)])
        headers.insert(at, nonsense(rng))
        cells = [distraction(rng, game) for game in rows]
        rows = [[[*row[:at], cell, *row[at:]] for row in game] for game, cell in zip(rows, cells, strict=True)]
        added_before += at == 0
    for topic in knows.keys() & {"players", "team", "game", "result"}:
        knows[topic] = " ".join(column_letters(added_before + index) for index in knows[topic])
    return MadeUpLog(headers, rows, list(expected), knows)
