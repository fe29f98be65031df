"""Every setting's name, help and allowed values, in one table."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from typing import Any, NamedTuple

from podrank.model import answers, limits, values
from podrank.model.cells import Cell, from_serial
from podrank.model.settings import (
    A_SCORE,
    ABSENT,
    ALL,
    ALL_TIME,
    BEST,
    CLASSIC_SIDES,
    DAY_FIRST,
    DECK_AND_NAME,
    DECKS,
    EMPTY_ROW,
    EVERY_SECOND_ROW,
    FIRST,
    LATEST_SEASON,
    METHOD_NAMES,
    MONTH,
    MONTH_FIRST,
    NAME_AND_DECK,
    NAMES,
    PLACES,
    QUARTER,
    REPEATED_PLAYER,
    SCORES,
    WINS,
    YEAR,
)
from podrank.model.text import listed, squash, tidy

_MAX_RATING = 100_000
_DAY_FORMATS = ("%Y-%m-%d", "%Y/%m/%d", "%d %b %Y", "%d %B %Y")  # none of them can be read in two ways
_DATE_SERIALS = range(20_000, 80_000)  # 1954 to 2119


class ValueType(NamedTuple):
    """A kind of value. `parse` gives None for a bad one."""

    parse: Callable[[Cell], Any]
    wanted: str
    choices: tuple[str, ...] = ()


def _number(low: float, high: float, whole: bool = False) -> ValueType:
    def parse(cell: Cell) -> float | None:
        # No setting has three decimals, so 1,500 and 1.500 both group thousands.
        found = values.number(cell, decimal_mark="")
        if found is None or not low <= found <= high or (whole and found % 1):
            return None
        return int(found) if whole else found

    return ValueType(parse, f"a {'whole ' if whole else ''}number from {low:,} to {high:,}")


def _choice(*choices: str, **spellings: str) -> ValueType:
    known = {squash(choice): choice for choice in choices} | spellings
    return ValueType(lambda cell: known.get(squash(cell.text)), listed(choices, "or"), choices)


def _mark(cell: Cell) -> float | None:
    """Reads a pass mark in percent. One below 1 needs its % sign, since 0.9 may mean 90."""
    found = values.number(Cell(cell.text.removesuffix("%").strip()))
    return found if found is not None and 0 <= found <= 100 and not (0 < found < 1 and "%" not in cell.text) else None


def _day(text: str) -> date | None:
    for pattern in _DAY_FORMATS:
        with suppress(ValueError):
            return datetime.strptime(text.strip(), pattern).date()
    return None


def _seasons(cell: Cell) -> str | tuple[date, ...] | None:
    """Reads `Seasons`. A lone first day may arrive as a date cell, in whatever format the spreadsheet likes."""
    if cell.number is not None:
        return (from_serial(cell.number).date(),) if cell.number // 1 in _DATE_SERIALS else None
    days = [_day(text) for text in _NAMES.parse(cell)]
    length: str | None = _SEASON_LENGTH.parse(cell)
    return tuple(sorted(set(filter(None, days)))) if days and all(days) else length


def _place_points(cell: Cell) -> tuple[float, ...] | None:
    """Reads `Points for places`. Points that rise are refused, which also catches a decimal comma: 1, 0,5, 0."""
    points = [_POINTS.parse(Cell(text)) for text in _NAMES.parse(cell)]
    return tuple(points) if points and None not in points and points == sorted(points, reverse=True) else None


FLAG = ValueType(values.flag, "a checkbox, yes or no")
RATING = _number(0, _MAX_RATING)
MARK = ValueType(_mark, "a percentage from 0 to 100, such as 90")
TEXT = ValueType(lambda cell: cell.text, "text")
_NAME = ValueType(
    lambda cell: cell.text if len(cell.text) <= limits.NAME_LENGTH else None,
    f"a name of at most {limits.NAME_LENGTH} characters",
)
_NAMES = ValueType(lambda cell: tuple(filter(None, map(tidy, cell.text.split(",")))), "names with commas between them")
_LOWEST = ValueType(
    lambda cell: _NAMES.parse(cell) if values.flag(cell) is None else values.flag(cell), "yes, no or titles"
)
_POINTS = _number(-limits.LEAGUE_POINTS, limits.LEAGUE_POINTS)
_PLACE_POINTS = ValueType(_place_points, "the points from first place down, such as 3, 0 or 4, 2.5, 1, 0")
_TITLES = ValueType(
    lambda cell: () if squash(cell.text) == ALL else _NAMES.parse(cell), "all, or titles with commas between them"
)
_NIGHTS = ValueType(
    lambda cell: ALL if squash(cell.text) == ALL else _number(1, 100_000, whole=True).parse(cell),
    "all, or a whole number such as 6",
)
_SEASON_LENGTH = _choice(YEAR, QUARTER, MONTH, yearly=YEAR, quarterly=QUARTER, monthly=MONTH)
_SEASONS = ValueType(_seasons, "year, quarter, month, or the seasons' first days, such as 2026-01-05, 2026-09-07")
_DATE_ORDER = _choice(
    DAY_FIRST,
    MONTH_FIRST,
    **dict.fromkeys(["dmy", "dm", "day", "daymonth", "daymonthyear", "ddmm", "ddmmyy", "ddmmyyyy"], DAY_FIRST),
    **dict.fromkeys(["mdy", "md", "month", "monthday", "monthdayyear", "mmdd", "mmddyy", "mmddyyyy"], MONTH_FIRST),
)


class Setting(NamedTuple):
    name: str
    field: str
    kind: ValueType
    help: str
    # "games" or "quiz", if a new spreadsheet of the other sort has no use for it. No new spreadsheet has a row for an
    # "answer", which comes from Reading, or for a "league" detail, which the help of another setting names.
    only: str = ""


# fmt: off
SETTINGS = (
    Setting("Recalculate", "recalculate", FLAG, "In a connected Sheet, tick to update the ratings now."),
    Setting("Publish", "publish", FLAG,
            "In a connected Sheet, tick for a public link at the top of Standings. Anyone with it sees the title, "
            "names and results. Untick to end that link for good."),
    Setting("Publish titles", "publish_titles", FLAG,
            "Tick to let the public link show what was played in each game, if the log has a Title column.", "games"),
    Setting("Method", "method_name", _choice(*METHOD_NAMES),
            "How ratings are worked out. par keeps the points in the group; classic is the original version 2 formula.",
            "games"),
    Setting("K factor", "k", _number(1, 1000), "How far one game can move a rating. Blank uses the method's own."),
    Setting("Scale", "scale", _number(10, 10_000), "The lead that means odds of 10 to 1. Blank uses the method's own."),
    Setting("Start rating", "start", RATING, "Where a new player starts. Blank uses the method's own."),
    Setting("Max sides", "max_sides", _number(2, limits.SIDES, whole=True),
            f"A game with more players or teams than this is skipped. Blank is {limits.SIDES}, or {CLASSIC_SIDES} "
            "under classic.", "games"),
    Setting("Games to be ranked", "games_to_be_ranked", _number(0, 100_000, whole=True),
            "With fewer games than this, a player is provisional and has no rank."),
    Setting("Days until inactive", "days_until_inactive", _number(1, 100_000, whole=True),
            "A player who has not played for this long before the latest game has no rank."),
    Setting("Guests", "guests", _NAMES,
            "Names that stand for any visitor, with commas between them. They get no rating.", "games"),
    Setting("Log tab", "log_tab", TEXT,
            "The tab that holds the games, or several with commas between them. Blank finds it."),
    Setting("Date order", "date_order", _DATE_ORDER, "How to read a date typed as text, such as 01/02/2026."),
    Setting("Lowest score wins", "lowest_score_wins", _LOWEST,
            "yes for golf, Hearts and other games where less is better. Or list such titles, with commas between "
            "them.", "games"),
    Setting("Cells hold", "cells_hold", _choice(PLACES, SCORES, WINS),
            "For a log with a column per player: what its cells are.", "answer"),
    Setting("Zero means", "zero_means", _choice(ABSENT, A_SCORE),
            "For a log with a column per player: whether 0 is for someone who did not play.", "answer"),
    Setting("Names hold", "names_hold", _choice(NAMES, NAME_AND_DECK, DECK_AND_NAME, DECKS),
            "What the players' cells hold. With decks, the decks are rated as the players.", "answer"),
    Setting("Games end at", "games_end_at", _choice(EMPTY_ROW, REPEATED_PLAYER, EVERY_SECOND_ROW),
            "For a log with a row per player and no Game ID: where one game ends.", "answer"),
    Setting("Keeper", "keeper", _NAME, "Who keeps the log, if they are in every game and never named.", "answer"),
    Setting("Namesakes", "namesakes", _NAMES,
            "In a quiz, names that several people share. Each e-mail address is rated apart.", "answer"),
    Setting("One person", "one_person", _NAMES,
            "In a quiz, the names of people who use several e-mail addresses.", "answer"),
    Setting("Seasons", "seasons", _SEASONS,
            "year, quarter, month, or the seasons' first days, such as 2026-01-05, 2026-09-07."),
    Setting("Season column", "season_column", TEXT,
            "The header of a column to split Seasons by instead, such as a format."),
    Setting("Standings show", "standings_show", _choice(ALL_TIME, LATEST_SEASON),
            "With latest season, Standings starts afresh each season."),
    Setting("Points for places", "place_points", _PLACE_POINTS,
            "For a League tab: such as 3, 0 or 4, 3, 2, 1. The last value repeats. You can add rows named Points for "
            "a draw, Points for a bye, Points for attending, Nights that count and League titles.", "games"),
    Setting("Points for a draw", "draw_points", _POINTS, "Blank is the mean of the places.", "league"),
    Setting("Points for a bye", "bye_points", _POINTS, "Blank is the points for first place.", "league"),
    Setting("Points for attending", "attending_points", _POINTS, "For each night with a game or a bye.", "league"),
    Setting("Nights that count", "nights_that_count", _NIGHTS,
            "A number: only each player's best nights of a season count. Blank is all.", "league"),
    Setting("League titles", "league_titles", _TITLES,
            "The titles whose games count in the league, with commas between them. Blank is all.", "league"),
    Setting("Attempts that count", "attempts_that_count", _choice(ALL, FIRST, BEST),
            "Which of a player's attempts at one quiz are rated. With first or best, retakes earn nothing more.",
            "quiz"),
    Setting("House name", "house_name", _NAME, "What to call the house that players meet.", "quiz"),
    Setting("House team name", "house_team_name", _NAME, "What to call the house that countries meet.", "quiz"),
    Setting("House rating", "house_rating", RATING, "Where both houses start.", "quiz"),
)
# fmt: on

ANSWER_KINDS = {name: _choice(*values) for name, values in answers.CHOICES.items()} | dict.fromkeys(
    (*answers.LISTS, answers.ANSWERED_TAB), TEXT
)
