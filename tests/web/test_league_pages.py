"""Seeded leagues with every rule, worked out here in fractions and compared with what the public pages say."""

import random
import re
from collections import Counter, defaultdict
from datetime import date, timedelta
from fractions import Fraction
from itertools import pairwise

import pytest

from tests.logs import ROOT, rated
from tests.web.pages import Site, texts

NAMES = ["Ada", "Bo", "Cleo", "Dev", "Esme", "Finn", "Gus", "Kai"]
HEADER = ["Game ID", "Date", "Title", "Player", "Place", "Bonus", "Penalty"]
SEEDS = range(90)


class MadeUpLeague:
    """Writes a log, and keeps its own account of it by the rules in docs/clubs.md."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.scale = rng.choice([(3, 0), (4, 3, 2, 1), (5, 2, 1), (1, 0)])
        self.draw, self.bye = rng.choice([None, 1]), rng.choice([None, 2])
        self.attending, self.best = rng.choice([0, 1]), rng.choice([None, 1, 2, 3])
        self.rows, self.adjustments, self.tables = [HEADER], [], []
        self.nights, self.penalties = defaultdict(Counter), defaultdict(Counter)  # by player, then by day
        self.places, self.bye_points, self.games, self.byes, self.wins = (Counter() for _ in range(5))
        for night in range(rng.randint(1, 5)):
            self.play_a_night(date(2026, 2, 6) + timedelta(7 * night))
        for _ in range(rng.randrange(3)):
            self.adjustments.append(
                (date(2026, 4, rng.randint(1, 9)), rng.choice(list(self.nights)), rng.choice([-2, 1]))
            )

    def write(self, day, title, places):
        game = len(self.rows)
        for name, place in places.items():
            bonus, penalty = self.rng.choice([0] * 8 + [1, 2]), self.rng.choice([0] * 14 + [1, -2])
            self.rows.append([str(game), str(day), title, name, str(place), str(bonus or ""), str(penalty or "")])
            if title == "Secret Siege":
                self.nights[name][day] += bonus + (0 if day in self.nights[name] else self.attending)
                self.penalties[name][day] += abs(penalty)

    def play_a_night(self, day):
        rng = self.rng
        for _ in range(rng.randint(1, 2)):
            here, size = rng.sample(NAMES, rng.randint(5, 8)), rng.choice([2, 2, 3, 4])
            while len(here) > 1:
                self.play(day, here[:size])
                here = here[size:]
            for name in here:
                self.write(day, "Secret Siege", {name: "bye"})
                points = self.scale[0] if self.bye is None else self.bye
                self.nights[name][day] += points
                self.bye_points[name] += points
                self.byes[name] += 1
        self.write(day, "Golf", dict(zip(rng.sample(NAMES, 2), (1, 2), strict=True)))

    def play(self, day, table):
        kind = self.rng.choice(["DQ", "ID", "winner only", *["in order"] * 5])
        worth = [Fraction(self.scale[min(index, len(self.scale) - 1)]) for index in range(len(table))]
        if kind == "DQ":
            places, points = [kind] * len(table), [0] * len(table)
        elif kind == "ID":
            places, points = [kind] * len(table), [self.draw or sum(worth) / len(table)] * len(table)
        elif kind == "winner only":
            losers = len(table) - 1
            places, points = [1] + [2] * losers, [worth[0]] + [sum(worth[1:]) / losers] * losers
        else:
            places, points = range(1, len(table) + 1), worth
        self.write(day, "Secret Siege", dict(zip(table, places, strict=True)))
        self.tables.append(table)
        self.wins[table[0]] += kind not in ("DQ", "ID")
        for name, own in zip(table, points, strict=True):
            self.nights[name][day] += own
            self.places[name] += own
            self.games[name] += 1

    def lines(self, name):
        """Each with its label, its points and whether it is dropped."""
        nights = self.nights[name]
        kept = sorted(nights, key=lambda day: (-nights[day], day))[: self.best]
        return [
            *((f"{day.day} {day:%b %Y}", nights[day], day not in kept) for day in sorted(nights)),
            *(("Penalty", -points, False) for _, points in sorted(self.penalties[name].items()) if points),
            *(
                ("Adjustment", row[2], False)
                for row in sorted(self.adjustments, key=lambda row: row[0])
                if row[1] == name
            ),
        ]

    def points(self, name):
        return sum(points for _, points, is_dropped in self.lines(name) if not is_dropped)

    def level(self, name):
        return self.points(name), self.wins[name] + self.byes[name]

    def opponents(self, name):
        def worth(other):
            with_byes = Fraction(self.places[other] + self.bye_points[other], self.games[other] + self.byes[other])
            return max(Fraction(self.places[other], self.games[other]), with_byes)

        met = [other for table in self.tables if name in table for other in table if other != name]
        if met:
            return sum(map(worth, met)) / len(met)
        equals = (other for other in self.nights if self.games[other] and self.level(other) == self.level(name))
        return max(map(self.opponents, equals), default=0)

    def merit(self, name):
        return *self.level(name), self.opponents(name)

    def site(self):
        rules = {"Points for a draw": self.draw, "Points for a bye": self.bye, "Nights that count": self.best}
        rules |= {"Points for places": str(self.scale)[1:-1], "Points for attending": self.attending}
        settings = [f"{name}={value}" for name, value in rules.items() if value is not None]
        adjustments = [["Date", "Player", "Points", "Reason"], *([*map(str, row), "hush"] for row in self.adjustments)]
        return Site(rated(self.rows, *settings, "League titles=Secret Siege", Adjustments=adjustments))


def shows(text, figure):
    """Whether the text is that figure, to its last digit. A whole number may have lost only zeros."""
    decimals = max(2, len(text.partition(".")[2]))
    return abs(Fraction(text.replace("−", "-")) - figure) <= Fraction(1, 2 * 10**decimals)


def check_the_table(league, page):
    """Gives the reasons that it met."""
    order, reasons = sorted(league.nights, key=lambda name: ([-part for part in league.merit(name)], name)), Counter()
    rows = page.select("#league tr:has(td)")
    assert texts(page, "#league td .who") == order
    for (name, below), row in zip(pairwise([*order, None]), rows, strict=True):
        own = league.merit(name)
        assert texts(row, ".rank") == [str(1 + sum(league.merit(other) > own for other in order))]
        assert shows(texts(row, ".rating")[0], own[0])
        theirs, said = below and league.merit(below), texts(row, ".decider")
        if not below or own[0] != theirs[0] or own == theirs:
            assert said == []
            reasons["a shared rank"] += own == theirs
            continue
        whom, by, first, second = re.fullmatch(
            r"Above (\w+) on ([a-z ]+?)(?: \(.*\))?: (\S+) to (\S+)", said[0]
        ).groups()
        step = 1 if own[1] != theirs[1] else 2
        has_byes = league.byes[name] or league.byes[below]
        assert (whom, by) == (below, "opponents" if step == 2 else "wins and byes" if has_byes else "wins")
        assert shows(first, own[step]) and shows(second, theirs[step]) and float(first) > float(second)
        reasons[by] += 1
    return reasons


def check_a_players_lines(league, name, page):
    *rows, total = page.select("#league tr:has(td)")
    for row, (label, points, is_dropped) in zip(rows, league.lines(name), strict=True):
        words, figure = texts(row, "td")
        assert words.startswith(label) and shows(figure, points) and bool(row.select("s")) is is_dropped
        if parts := re.findall(r": (\S+)", texts(row, "small")[0]):
            assert sum(map(float, parts)) == pytest.approx(points, abs=0.02)
    assert shows(texts(total, "td")[1], league.points(name))


def test_every_order_reason_and_line_of_90_leagues():
    reasons = Counter()
    for seed in SEEDS:
        league = MadeUpLeague(seed)
        site = league.site()
        assert site.current.report.log.problems == [], seed
        page = site.page("league")
        reasons += check_the_table(league, page)
        for name, link in zip(texts(page, "#league td .who"), page.select("#league td a.who"), strict=True):
            own = site.page(link["href"].partition("#")[0])
            check_a_players_lines(league, name, own)
            assert not re.search("Secret|hush", own.text + page.text)
    assert min(reasons[kind] for kind in ("wins", "wins and byes", "opponents", "a shared rank")) >= 3, reasons


def test_opponents_get_enough_decimals_to_part_them():
    log = "1st,2nd|A,X|B,Y|" + "X,Z|" * 20 + "Y,Z|" * 19
    page = Site(rated(log, "Points for places=1, 0")).page("league")
    assert texts(page, ".decider") == ["Above B on opponents: 0.952 to 0.950"]
    assert {"0.952", "0.950"} < set(texts(page, "#league td.soft"))


def test_the_league_leads_the_front_page_and_a_log_with_none_has_no_word_of_one():
    log = ROOT / "examples" / "league.csv"
    site = Site(rated(log, "Points for places=4, 3, 2, 1"))
    assert site.page().select("main section")[0]["id"] == "league"
    assert texts(site.page("league"), "#selection summary") == ["Showing Summer"]
    plain = Site(rated(log))
    assert plain.page().select("main section")[0]["id"] == "night"
    for address in ("", "player?name=Ada", "night", "game"):
        assert not re.search("(?i)league|bonus|penalty", plain.page(address).body.text)


def test_a_period_that_leaves_out_an_adjustment_crowns_nobody():
    log = "Date,Season,1st,2nd|2026-01-05,One,A,B|2026-01-06,One,A,B|2026-03-02,Two,B,A"
    site = Site(rated(log, "Points for places=3, 0", Adjustments="Date,Player,Points|2026-02-01,B,7"))
    for end, award in (("2026-01-31", "Leader, part of One 6 points A"), ("2026-02-01", "Champion, One 7 points B")):
        assert award in " ".join(site.page(f"records?end={end}").select_one("#records").stripped_strings)
