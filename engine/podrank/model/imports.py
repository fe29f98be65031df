"""Plays as another app recorded them, before any rule has been applied. Nothing private has a field here."""

from enum import StrEnum
from typing import NamedTuple


class App(StrEnum):
    BG_STATS = "BG Stats"
    BOARD_GAME_GEEK = "BoardGameGeek"


class ImportedSeat(NamedTuple):
    name: str
    person: str = ""  # an id that is one person under any name. Without it, only the name says who it is
    is_guest: bool = False
    won: bool = False
    rank: float | None = None
    score: str = ""  # as it was typed, which may be a sum
    team: str = ""  # empty unless the play has teams
    role: str = ""
    turn: float | None = None  # 1 went first


class ImportedPlay(NamedTuple):
    id: str  # the same in every file that has this play, or empty
    date: str  # as the file has it
    sequence: tuple[str, int]  # puts plays of equal dates in order
    title: str
    seats: tuple[ImportedSeat, ...]  # without bots
    is_void: bool = False
    is_cooperative: bool = False  # by its title or by its own setting
    lowest_wins: bool = False  # by the app's setting for its title
    has_unknown_player: bool = False  # it refers to someone whom the file does not list


class Import(NamedTuple):
    """The plays of one file, or of several pages that were joined."""

    app: App
    plays: list[ImportedPlay]
    total: int = 0  # how many plays all the pages have together, if the file says
    pages: int = 1
