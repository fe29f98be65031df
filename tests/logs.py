"""Made-up logs, and short ways to read them."""

import csv
import io
import random
from datetime import date, timedelta
from itertools import groupby
from pathlib import Path

import pytest

from podrank.model.cells import Book, TabBuilder
from podrank.reading.finding.interview.question import Question
from podrank.reading.log import read_log
from podrank.report.report import rate

ROOT = Path(__file__).parent.parent
REAL_LOGS = ROOT.parent / "shared" / "data" / "logs"
TODAY = date(2026, 12, 30)
HEADER = ["Date", "1st", "2nd", "3rd", "4th"]
AWKWARD_NAMES = ["<script>alert(1)</script>", "=1+1", "Zoë", "李雷"]


def rows_of(text):
    """Rows are parted by | or by line ends."""
    if isinstance(text, Path):
        return list(csv.reader(io.StringIO(text.read_text("utf-8"))))
    return list(csv.reader(text.replace("|", "\n").splitlines())) if isinstance(text, str) else text


def book_of(tabs, locale=""):
    builder = TabBuilder()
    return Book([builder.build(name, rows_of(rows)) for name, rows in tabs.items()], "Friday pod", locale)


def asked(log, *settings, **tabs):
    with pytest.raises(Question) as raised:
        rated(log, *settings, **tabs)
    return raised.value


def rated(log, *settings, locale="", **tabs):
    overrides = [tuple(setting.split("=", 1)) for setting in settings]
    return rate(read_log(book_of({"Games": log, **tabs}, locale), TODAY, overrides))


def spell(game):
    """A+B>C=D: a team of two, then two players who tie."""
    sides = ["+".join(seat.player for seat in game.seats[span]) for span in game.spans()]
    tied = groupby(zip(game.places, sides, strict=True), key=lambda pair: pair[0])
    return ">".join("=".join(side for _, side in group) for _, group in tied)


def games_of(report):
    return " ".join(map(spell, report.game_list))


def ratings_of(report):
    return {standing.name: standing.rating for standing in report.standings}


def cells_of(report, skipped=True):
    return [problem.address.cell for problem in report.log.problems if problem.skipped == skipped]


def player_names(count):
    return [f"Player{number:03d}x" for number in range(count)]


def random_log(games, players=8, seed=0, days=700, decks=0):
    """Four-player games in our template's layout, between players of different strengths."""
    rng = random.Random(seed)
    skills = {name: rng.gauss(0, 0.5) for name in player_names(players)}
    rows = [HEADER + [f"{place} deck" for place in HEADER[1:] if decks]]
    for number in range(games):
        table = sorted(rng.sample(list(skills), 4), key=lambda name: -rng.gauss(skills[name], 1))
        day = TODAY - timedelta(days - number * (days - 1) // games)
        rows.append(
            [str(day), *table, *(f"Deck number {deck}" for deck in rng.sample(range(decks), 4 if decks else 0))]
        )
    return rows


def save(path, rows, **options):
    with open(path, "w", newline="", encoding=options.pop("encoding", "utf-8")) as file:
        csv.writer(file, **options).writerows(rows_of(rows))
    return path
