"""The input tabs of a new spreadsheet."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from podrank.model.setting_kinds import FLAG, SETTINGS, Setting
from podrank.model.settings import DEFAULT_MARKS, Settings
from podrank.model.tabs import GAMES_TAB, PLAYERS_TAB, SETTINGS_TAB
from podrank.model.text import ordinal

ROWS = 1_000


class Input(Enum):
    """What a cell offers. Names and scores are kept as text, or a spreadsheet makes 7 of 007 and a date of 9/10."""

    FREE = 0
    TEXT = 1
    DATE = 2
    CHECKBOX = 3
    PLAYER = 4  # the names in Players, or a new one
    HELP = 5


class Choices(NamedTuple):
    options: Sequence[str]
    strict: bool = True


Offer = Input | Choices


class Field(NamedTuple):
    header: str
    offer: Offer
    width: int
    hint: str = ""


class SettingRow(NamedTuple):
    name: str
    value: str | float | bool | None
    help: str
    offer: Offer = Input.FREE


class Form(NamedTuple):
    title: str
    fields: Sequence[Field]
    settings: Sequence[SettingRow] = ()  # their values stand in the second column


_DATE = Field("Date", Input.DATE, 100)
_NOTES = Field("Notes", Input.FREE, 260)
_GAMES = Form(
    GAMES_TAB,
    [
        _DATE,
        Field("1st", Input.PLAYER, 110, "The winner. Write a team as Ann + Ben, and a tie as Ann = Ben."),
        *(Field(ordinal(place), Input.PLAYER, 110) for place in range(2, 7)),
        Field("Table Zap", Input.CHECKBOX, 84, "The winner took out everyone at once, so the others tie."),
        Field("Draw", Input.CHECKBOX, 60, "Everyone ties."),
        _NOTES,
    ],
)
_ATTEMPTS = Form(
    GAMES_TAB,
    [
        _DATE,
        Field("Player", Input.PLAYER, 140),
        Field("Quiz", Choices(list(DEFAULT_MARKS), strict=False), 130),
        Field("Score", Input.TEXT, 80, "Such as 96, 96% or 19/20."),
        Field("Country", Input.TEXT, 140, "Only if it differs from the player's country in Players."),
        _NOTES,
    ],
)
_PLAYERS = Form(
    PLAYERS_TAB,
    [
        Field("Player", Input.TEXT, 160, "Optional: names listed here appear in the dropdowns."),
        Field("Aliases", Input.TEXT, 220, "Other spellings of this name, with commas between them."),
        Field("Country", Input.TEXT, 140, "For quiz ladders. A school or an office works too."),
        Field("Start rating", Input.FREE, 100, "To carry a rating over from elsewhere."),
        Field(
            "Status", Choices(["active", "retired"]), 90, "retired keeps a player's games and takes away their rank."
        ),
    ],
)
_LISTS = ("place_points", "seasons")  # some locales would make a number or a date of 3,1
_SETTINGS_FIELDS = [Field("Name", Input.FREE, 190), Field("Value", Input.FREE, 130), Field("Help", Input.HELP, 560)]


def forms(quiz: bool) -> list[Form]:
    rows = [_row(setting) for setting in SETTINGS if setting.only in ("", "quiz" if quiz else "games")]
    if quiz:
        rows += [
            SettingRow(f"Win above {name}", mark, f"A win in {name} takes more than this percentage.")
            for name, mark in DEFAULT_MARKS.items()
        ]
        rows.append(
            SettingRow("Win above", None, "The mark for every other quiz. Add a row like those above for one quiz.")
        )
    return [_ATTEMPTS if quiz else _GAMES, _PLAYERS, Form(SETTINGS_TAB, _SETTINGS_FIELDS, rows)]


def _row(setting: Setting) -> SettingRow:
    default = getattr(Settings(), setting.field)
    # A link that exists must not start showing titles, but a new spreadsheet has none.
    default = True if setting.field == "publish_titles" else default
    value = ", ".join(default) if isinstance(default, tuple) else None if default == "" else default
    offer: Offer = Choices(setting.kind.choices) if setting.kind.choices else Input.FREE
    offer = Input.TEXT if setting.field in _LISTS else offer
    return SettingRow(setting.name, value, setting.help, Input.CHECKBOX if setting.kind is FLAG else offer)
