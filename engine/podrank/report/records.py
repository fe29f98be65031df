"""The records and champions of a selection."""

from collections.abc import Iterator
from typing import NamedTuple

from podrank.model.lazy import once_each
from podrank.model.text import count, fold
from podrank.report.achievements import RECORD_KINDS, best_of, circumstances, progressions
from podrank.report.base import Report
from podrank.report.calendar import season_on
from podrank.report.league import league_of, seasons_with_adjustments_left_out
from podrank.report.words import fixed, isolated, plain

CHAMPION, BEST_DECK, WINNING_DECK = "season champion", "best deck", "most wins by a deck"
_FEWEST_GAMES = 2


class Holder(NamedTuple):
    player: str
    detail: str
    deck: str | None = None  # if a deck holds the record. The player is then the one who is best known for it


class Record(NamedTuple):
    name: str
    heading: str  # a season's name follows it, if the record has one
    value: float
    figure: str  # the value in words
    holders: list[Holder]  # everyone who ties for it
    season: str | None = None
    decimals: int = 1  # that its value is shown with

    @property
    def label(self) -> str:
        return f"{self.heading} {isolated(self.season)}" if self.season else self.heading


@once_each
def records_of(report: Report) -> list[Record]:
    """The records that anyone holds, and then the champions, latest first."""
    if report.games < _FEWEST_GAMES:
        return []
    return [*_feats(report), *_best_deck(report), *reversed(list(_champions(report)))]


def _feats(report: Report) -> Iterator[Record]:
    known = progressions(report)
    for kind in RECORD_KINDS:
        if achievements := best_of(known[kind] if kind in known else kind.achievements(report)):
            achievements.sort(key=lambda achievement: fold(achievement.player))
            holders = [Holder(each.player, circumstances(report, each)) for each in achievements]
            value = achievements[0].value
            heading = kind.name.replace("games", f"{report.unit}s").capitalize()
            yield Record(kind.name, heading, value, kind.figure(value), holders)


def _best_deck(report: Report) -> Iterator[Record]:
    """The first in Decks. Wins alone count only if no deck has a rank."""
    if firsts := [deck for deck in report.decks if deck.standing.rank == 1 and deck.standing.wins]:
        holders = [
            Holder(most, f"{_tally(deck.wins, deck.games)}, played most by {isolated(most)}", deck.name)
            for deck, (most, *_), _ in firsts
        ]
        rating = firsts[0].standing.rating
        yield Record(BEST_DECK, BEST_DECK.capitalize(), rating, fixed(rating), holders)
    elif report.winning_decks:
        wins = report.winning_decks[0].wins
        holders = [
            Holder(each.players[0], f"won most often by {isolated(each.players[0])}", each.deck)
            for each in report.winning_decks
            if each.wins == wins
        ]
        yield Record(WINNING_DECK, WINNING_DECK.capitalize(), wins, count(wins, "win"), holders)


def _champions(report: Report) -> Iterator[Record]:
    """Each season's champions: by league points if there is a league, and otherwise by rating."""
    standings = {season.name: season.standings for season in report.seasons}
    if report.selection.season:
        standings = {report.selection.season: report.standings}
    if not standings:
        return
    cut = report.cut_seasons | seasons_with_adjustments_left_out(report)
    for season, part in report.by_season():
        if league := league_of(part):
            firsts = [
                (row.player, row.points, _tally(row.wins, row.games, row.byes)) for row in league if row.rank == 1
            ]
        elif report.settings.place_points and report.has_tables and not report.selection.title:
            continue  # none of its games is the league's
        else:
            firsts = [(row.name, row.rating, _tally(row.wins, row.games)) for row in standings[season] if row.rank == 1]
        if firsts:
            if season in cut:
                heading, ending = "Leader, part of", ""
            elif _is_over(part, season):
                heading, ending = "Champion,", ""
            else:
                heading, ending = "Leader,", " so far"
            value, holders = firsts[0][1], [Holder(player, tally + ending) for player, _, tally in firsts]
            figure, decimals = (f"{plain(value)} points", 2) if league else (fixed(value), 1)
            yield Record(CHAMPION, heading, value, figure, holders, season, decimals)


def _tally(wins: int, games: int, byes: int = 0) -> str:
    return f"{count(wins, 'win')} in {games:,}" + (f", plus {count(byes, 'bye')}" if byes else "")


def _is_over(part: Report, season: str) -> bool:
    """A season that the log names goes on until the next begins. One that is all in the future has not begun."""
    whole, today = part.whole, part.log.today
    if whole.has_labelled_seasons:
        return season not in whole.open_seasons
    has_begun = any(occasion.day and occasion.day < today for occasion in part.occasions)
    return has_begun and season_on(today, part.settings) != season
