"""The Players tab: spellings, aliases, countries, start ratings and who has retired."""

import re
from dataclasses import dataclass, field

from podrank.model import limits
from podrank.model.cells import EMPTY, Book, Row, Tab
from podrank.model.emails import masked
from podrank.model.problems import Address, OverLimit, Problem, Refusal
from podrank.model.setting_kinds import RATING
from podrank.model.tabs import PLAYERS_TAB
from podrank.model.text import fold, quote, squash, tidy
from podrank.model.values import is_error

_HEADERS = {
    "player": ("player", "name", "players", "playername", "names"),
    "aliases": ("aliases", "alias", "nicknames", "aka", "aliasescommaseparated"),
    "country": ("country",),
    "start": ("startrating", "startingrating", "initialrating"),
    "status": ("status",),
}
RETIRED, _ACTIVE = "retired", "active"


@dataclass(frozen=True)
class Roster:
    names: dict[str, str] = field(default_factory=dict)  # from a folded name or alias
    countries: dict[str, str] = field(default_factory=dict)
    starts: dict[str, float] = field(default_factory=dict)
    retired: set[str] = field(default_factory=set)
    problems: list[Problem] = field(default_factory=list)
    aliases: dict[str, list[str]] = field(default_factory=dict)  # each player's, as they were typed


def check_name(name: str, address: Address) -> None:
    if len(name) > limits.NAME_LENGTH:
        raise OverLimit(f"This name is past the limit of {limits.NAME_LENGTH} characters.", "Shorten it.", address)


def check_player_count(players: int) -> None:
    if players > limits.PLAYERS:
        raise OverLimit(
            f"There are more players than the limit of {limits.PLAYERS:,}.", "Split the log into separate spreadsheets."
        )


def find_header(tab: Tab) -> tuple[int, dict[str, int]] | None:
    """The header's row number and the column of each field. A bare list of names needs no header."""
    for row in tab.rows:
        headers = [squash(cell.text) for cell in row.cells]
        found = {key: headers.index(word) for key, words in _HEADERS.items() for word in words[::-1] if word in headers}
        if "player" in found and (
            len(found) > 1 or not any(len(other.cells) > len(row.cells) for other in tab.rows[:5])
        ):
            return row.number, found
    return (0, {"player": 0}) if all(len(row.cells) == 1 for row in tab.rows) else None


def read_roster(book: Book) -> Roster:
    roster, tab = Roster(), book.tab(PLAYERS_TAB)
    if not tab:
        return roster
    header = find_header(tab)
    if not header:
        fix = "Give it the headers Player, Aliases, Country, Start rating and Status."
        roster.problems.append(Problem(Address(tab.name, 1, 0), "This tab has no Player column, so it is unused.", fix))
        return roster
    header_row, columns = header
    players: set[str] = set()
    other_statuses: list[tuple[str, Address]] = []
    for row in tab.rows:
        cell = row.at(columns["player"])
        if row.number > header_row and cell.text and not is_error(cell):
            players.add(name := _add(roster, tab.name, row, columns))
            check_player_count(len(players))
            status = row.at(columns["status"]).text if "status" in columns else ""
            if squash(status) == RETIRED:
                roster.retired.add(name)
            elif squash(status) not in ("", _ACTIVE):
                other_statuses.append((status, Address(tab.name, row.number, columns["status"])))
    if other_statuses:
        roster.problems.append(_other_status(*other_statuses[0], len(other_statuses) - 1))
    return roster


def _other_status(status: str, address: Address, more: int) -> Problem:
    """One for the whole column, which may be the group's own, with words such as "paid"."""
    others = f", nor do {more:,} more below it" if more > 1 else ", nor does one more below it" if more else ""
    what = f"The status {quote(status)} has no effect{others}."
    return Problem(
        address, what, "Use retired or active, or leave it blank. For notes, give the column another header."
    )


def _add(roster: Roster, tab: str, row: Row, columns: dict[str, int]) -> str:
    cells = dict.fromkeys(_HEADERS, EMPTY) | {key: row.at(column) for key, column in columns.items()}
    at = {key: Address(tab, row.number, column) for key, column in columns.items()}
    name = cells["player"].text
    if fold(known := roster.names.get(fold(name), "")) == fold(name):
        name = known
    aliases = list(filter(None, map(tidy, re.split("[,;]", cells["aliases"].text))))
    if aliases:
        roster.aliases.setdefault(name, []).extend(aliases)
    for spelling, key in [(name, "player"), *((alias, "aliases") for alias in aliases)]:
        check_name(spelling, at[key])
        owner = roster.names.setdefault(fold(spelling), name)
        if owner != name:
            what = f"{quote(spelling)} stands for both {quote(owner)} and {quote(name)}."
            raise Refusal(what, "Keep it in one row only.", at[key])
        roster.names.setdefault(fold(masked(spelling)), name)  # games may have been entered under an address's label
    if cells["country"].text and not is_error(cells["country"]):
        check_name(cells["country"].text, at["country"])
        roster.countries[name] = cells["country"].text
    if cells["start"].text:
        start = RATING.parse(cells["start"])
        if start is None:
            what = f"The start rating is {quote(cells['start'].text)}."
            raise Refusal(what, f"Use {RATING.wanted}, or leave it blank.", at["start"])
        if roster.starts.setdefault(name, start) != start:
            raise Refusal(f"{quote(name)} has two start ratings.", "Keep one row for each player.", at["start"])
    return name


def roster_or_empty(book: Book) -> Roster:
    """For when the log cannot be rated anyway, and Players may be the reason."""
    try:
        return read_roster(book)
    except Refusal:
        return Roster()
