"""The input tabs of a new spreadsheet."""

from collections.abc import Sequence
from datetime import date
from enum import Enum
from typing import NamedTuple

from podrank.model.setting_kinds import FLAG, SETTINGS, Setting
from podrank.model.settings import DEFAULT_MARKS, Settings
from podrank.model.tabs import ADJUSTMENTS_TAB, GAMES_TAB, PLAYERS_TAB, SETTINGS_TAB
from podrank.model.text import ordinal

ROWS = 1_000


class CellKind(Enum):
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


Offer = CellKind | Choices


class InputColumn(NamedTuple):
    header: str
    offer: Offer
    width: int
    hint: str = ""


class SettingRow(NamedTuple):
    name: str
    value: str | float | bool | None
    help: str
    offer: Offer = CellKind.FREE


class InputTab(NamedTuple):
    title: str
    fields: Sequence[InputColumn]
    settings: Sequence[SettingRow] = ()  # their values stand in the second column


_DATE = InputColumn("Date", CellKind.DATE, 100)
_NOTES = InputColumn("Notes", CellKind.FREE, 260)
_GAMES = InputTab(
    GAMES_TAB,
    [
        _DATE,
        InputColumn("1st", CellKind.PLAYER, 110, "The winner. Write a team as Ann + Ben, and a tie as Ann = Ben."),
        *(InputColumn(ordinal(place), CellKind.PLAYER, 110) for place in range(2, 7)),
        InputColumn("Table Zap", CellKind.CHECKBOX, 84, "The winner took out everyone at once, so the others tie."),
        InputColumn("Draw", CellKind.CHECKBOX, 60, "Everyone ties."),
        _NOTES,
    ],
)
_ATTEMPTS = InputTab(
    GAMES_TAB,
    [
        _DATE,
        InputColumn("Player", CellKind.PLAYER, 140),
        InputColumn("Quiz", Choices(list(DEFAULT_MARKS), strict=False), 130),
        InputColumn("Score", CellKind.TEXT, 80, "Such as 96, 96% or 19/20."),
        InputColumn("Country", CellKind.TEXT, 140, "Only if it differs from the player's country in Players."),
        _NOTES,
    ],
)
PLAYERS_FORM = InputTab(
    PLAYERS_TAB,
    [
        InputColumn("Player", CellKind.TEXT, 160, "Optional: names listed here appear in the dropdowns."),
        InputColumn("Aliases", CellKind.TEXT, 220, "Other spellings of this name, with commas between them."),
        InputColumn("Country", CellKind.TEXT, 140, "For quiz ladders. A school or an office works too."),
        InputColumn("Start rating", CellKind.FREE, 100, "To carry a rating over from elsewhere."),
        InputColumn(
            "Status", Choices(["active", "retired"]), 90, "retired keeps a player's games and takes away their rank."
        ),
    ],
)
ADJUSTMENTS_FORM = InputTab(
    ADJUSTMENTS_TAB,
    [
        _DATE,
        InputColumn("Player", CellKind.PLAYER, 150),
        InputColumn("Points", CellKind.FREE, 70, "League points. A minus takes them away."),
        InputColumn("Reason", CellKind.FREE, 300, "No page shows this."),
    ],
)
_LISTS = ("place_points", "seasons")  # some locales would make a number or a date of 3,1
_SETTINGS_FIELDS = [
    InputColumn("Name", CellKind.FREE, 190),
    InputColumn("Value", CellKind.FREE, 130),
    InputColumn("Help", CellKind.HELP, 560),
]


def forms(quiz: bool) -> list[InputTab]:
    # A link that exists must not start showing titles, but a new spreadsheet has none.
    return [_ATTEMPTS if quiz else _GAMES, PLAYERS_FORM, settings_form(quiz, Settings(publish_titles=True))]


def settings_form(quiz: bool, chosen: Settings) -> InputTab:
    """A Settings tab that holds these settings. It has no rows for answers or for columns."""
    rows = [
        _row(setting, chosen)
        for setting in SETTINGS
        if setting.only in ("", "quiz" if quiz else "games")
        or (setting.only == "league" and getattr(chosen, setting.field) != getattr(Settings(), setting.field))
    ]
    if quiz:
        rows += [
            SettingRow(f"Win above {name}", _mark(mark), f"A win in {name} takes more than this percentage.")
            for name, mark in chosen.marks.items()
            if name
        ]
        advice = "The mark for every other quiz. Add a row like those above for one quiz."
        rows.append(SettingRow("Win above", _mark(chosen.marks.get("")), advice))
    return InputTab(SETTINGS_TAB, _SETTINGS_FIELDS, rows)


def _mark(mark: float | None) -> str | float | None:
    """One below 1 is read only with its % sign."""
    return f"{mark}%" if mark and mark < 1 else mark


def _row(setting: Setting, chosen: Settings) -> SettingRow:
    value = getattr(chosen, setting.field)
    if isinstance(value, tuple):
        value = ", ".join(str(item) if isinstance(item, str | date) else f"{item:.15g}" for item in value)
    elif isinstance(value, bool) and setting.kind is not FLAG:
        value = "yes" if value else "no"
    offer: Offer = Choices(setting.kind.choices) if setting.kind.choices else CellKind.FREE
    offer = CellKind.TEXT if setting.field in _LISTS else offer
    offer = CellKind.CHECKBOX if setting.kind is FLAG else offer
    return SettingRow(setting.name, None if value == "" else value, setting.help, offer)
