"""Any log as the input tabs of a new workbook, with a row per player, which give the same standings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from podrank.model import values
from podrank.model.cells import Cell
from podrank.model.entered import BYE
from podrank.model.games import Adjustment, Attempt, Game, Seat, Unrated, UnratedReason
from podrank.model.settings import Settings
from podrank.model.tabs import GAMES_TAB
from podrank.model.template import (
    ADJUSTMENTS_FORM,
    PLAYERS_FORM,
    CellKind,
    Choices,
    InputColumn,
    InputTab,
    SettingRow,
    settings_form,
)
from podrank.model.text import fold, quote, squash
from podrank.reading.extraction.extract import Outcome
from podrank.reading.log import Log
from podrank.reading.names import Names
from podrank.reading.roster import RETIRED

TidyValue = str | float | date | None
TidyRow = dict[str, TidyValue]  # by header

_TICK, _WON, _LOST, _DID_NOT_FINISH = "x", "won", "lost", "DNF"
_DATE, _PLAYER = InputColumn("Date", CellKind.DATE, 100), InputColumn("Player", CellKind.PLAYER, 150)
_SEASON, _TITLE = InputColumn("Season", CellKind.TEXT, 110), InputColumn("Title", CellKind.TEXT, 280)
_GAME_COLUMNS = (
    InputColumn("Game ID", CellKind.FREE, 76, "Give each row of one game the same number."),
    *(_DATE, _SEASON, _TITLE, _PLAYER),
    InputColumn("Team", CellKind.FREE, 60, "In one game, players with the same Team are one side."),
    InputColumn("Place", CellKind.FREE, 60, "1 for the winner. Equal places are a tie."),
    InputColumn("Result", Choices([_WON, _LOST, BYE]), 70, "For a co-operative game or a bye, which have no places."),
    InputColumn("Score", CellKind.FREE, 70),
    InputColumn("Deck", CellKind.TEXT, 180),
    InputColumn("Seat", CellKind.FREE, 56, "1 went first."),
    InputColumn("Bonus", CellKind.FREE, 60, "League points."),
    InputColumn("Penalty", CellKind.FREE, 66, "League points to take off."),
    InputColumn("Table Zap", CellKind.FREE, 84, "x if the winner took out everyone at once."),
    InputColumn("Void", CellKind.FREE, 56, "x keeps a game out of the ratings."),
)
_ATTEMPT_COLUMNS = (
    *(_DATE, _SEASON, _TITLE, _PLAYER),
    InputColumn("Quiz", CellKind.TEXT, 180),
    InputColumn("Score", CellKind.TEXT, 150, "Such as 96, 96% or 19/20."),
    InputColumn("Result", Choices([_WON, _LOST]), 70, "For an attempt that has no score."),
    InputColumn("Country", CellKind.TEXT, 140),
)
# The other columns are left out if no row has anything in them.
_ALWAYS_FOR_GAMES, _ALWAYS_FOR_ATTEMPTS = ("Game ID", "Date", "Player", "Place"), ("Date", "Player", "Quiz", "Score")


class FilledTab(NamedTuple):
    form: InputTab
    rows: Sequence[TidyRow] = ()


def tidy_tabs(log: Log) -> list[FilledTab]:
    """Games, Players and Settings, and Adjustments if there are any."""
    rows = list(_log_rows(log))
    columns, always = (_ATTEMPT_COLUMNS, _ALWAYS_FOR_ATTEMPTS) if log.is_quiz else (_GAME_COLUMNS, _ALWAYS_FOR_GAMES)
    used = {header for row in rows for header, value in row.items() if value not in (None, "")}
    if log.seasons_are_titles:
        used = (used - {_SEASON.header}) | {_TITLE.header}
    games = InputTab(GAMES_TAB, [column for column in columns if column.header in {*always, *used}])
    names = _names(log)
    form = settings_form(log.is_quiz, _settings(log))
    form = form._replace(settings=[*form.settings, *_headers_that_are_names(games, names)])
    return [
        FilledTab(games, rows),
        FilledTab(PLAYERS_FORM, [_player_row(name, log) for name in names]),
        FilledTab(form),
        *([FilledTab(ADJUSTMENTS_FORM, list(map(_adjustment_row, log.adjustments)))] if log.adjustments else []),
    ]


def _adjustment_row(adjustment: Adjustment) -> TidyRow:
    day, player, points, reason = adjustment
    return {"Date": day, "Player": _readable(player), "Points": points, "Reason": reason}


def not_carried_over(log: Log) -> list[str]:
    """A sentence for each game, bonus or adjustment that `tidy_tabs` leaves out, and each tab that was not rated."""
    missing = [problem for problem in log.problems if problem.skipped or problem.is_uncounted]
    missing += [problem for reading in log.readings for problem in reading.passed_over]
    sentences = [f"{problem.address}: {problem.what}" if problem.address else problem.what for problem in missing]
    return [*sentences, *(f"The games in {quote(tab)} are not part of the log." for tab in log.other_logs)]


def _log_rows(log: Log) -> Iterator[TidyRow]:
    for number, (game, day) in enumerate(zip(log.played, _days(log.played), strict=True), 1):
        occasion: TidyRow = {"Game ID": number, "Date": day}
        occasion |= {"Season": _readable(game.occasion.season), "Title": _readable(game.occasion.title)}
        if isinstance(game, Attempt):
            yield occasion | _attempt_row(game)
        else:
            yield from (occasion | row for row in (_game_rows(game) if isinstance(game, Game) else _unrated_rows(game)))


def _days(played: Sequence[Outcome]) -> Iterator[date | None]:
    """Each game's night. Dates set the order of play, so they never go back, as they could across time zones.

    A game that had no date gets none, unless it would then fall on another night.
    """
    latest = date.min
    night_if_blank = next((game.occasion.day for game in played if game.occasion.when), None)
    for game in played:
        night, is_dated = game.occasion.day, game.occasion.when is not None
        latest = max(latest, night or latest)
        if night and (is_dated or latest != night_if_blank):
            night_if_blank = latest
            yield latest
        else:
            yield None


def _seat_row(seat: Seat) -> TidyRow:
    row: TidyRow = {"Player": _readable(seat.player), "Score": seat.score, "Deck": _readable(seat.deck)}
    return row | {"Seat": seat.turn, "Bonus": seat.bonus or None, "Penalty": seat.penalty or None}


def _game_rows(game: Game) -> Iterator[TidyRow]:
    for seat, side in zip(game.seats, game.side_of_each_seat(), strict=True):
        team = side + 1 if game.sizes[side] > 1 else None
        yield _seat_row(seat) | {"Team": team, "Place": game.places[side], "Table Zap": _TICK if game.zap else None}


def _unrated_rows(game: Unrated) -> Iterator[TidyRow]:
    if game.is_lost_by_every_side:
        result: TidyRow = {"Result": _LOST} if game.why is UnratedReason.LOST_TOGETHER else {"Place": _DID_NOT_FINISH}
        sides = enumerate(game.sides, 1)
        return (_seat_row(seat) | result | {"Team": n if side[1:] else None} for n, side in sides for seat in side)
    team = 1 if len(game.seats) > 1 else None
    marks: dict[UnratedReason, TidyRow] = {
        UnratedReason.VOID: {"Void": _TICK},
        UnratedReason.BYE: {"Team": team, "Result": BYE},
        UnratedReason.WON_TOGETHER: {"Team": team, "Result": _WON},
        UnratedReason.LOST_TOGETHER: {"Team": team, "Result": _LOST},
    }
    shared = marks[game.why]
    if shared.get("Team") and any(seat.score is None for seat in game.seats):
        shared["Score"] = None  # a team-mate with no score would be given the sum of the others'
    return (_seat_row(seat) | shared for seat in game.seats)


def _attempt_row(attempt: Attempt) -> TidyRow:
    """The score keeps every digit, since a rounded one could fall on the other side of the mark."""
    row: TidyRow = {"Player": _readable(attempt.player), "Quiz": attempt.quiz}
    row["Country"] = attempt.country.name if attempt.country else None
    if attempt.score is None:
        return row | {"Result": _WON if attempt.won else _LOST}
    return row | {"Score": f"{attempt.score!r}".removesuffix(".0") + "%"}


def _readable(text: str) -> str:
    """An app allows names such as NA or #1!, which in a cell would mean nobody, or an error. They are quoted."""
    return f'"{text}"' if text and (values.is_nobody(Cell(text)) or values.is_error(Cell(text))) else text


def _names(log: Log) -> list[str]:
    """Every player is listed, so that no name is taken for a team, a slip or a name with its deck.

    Guest 2 would no longer be a guest if it were listed, and a quiz ladder shows a listed player in a season that
    they sat out. So those two kinds are listed only if their names could be taken apart.
    """
    seats = {(seat.player, seat.guest) for games in (log.games, log.unrated) for game in games for seat in game.seats}
    guests = {fold(name) for name in log.settings.guests if _has_signs(name)}
    players = {name for name, is_guest in seats if not is_guest or fold(name) in guests}
    players.update(filter(_has_signs, {attempt.player for attempt in log.attempts}))
    return sorted({*log.roster.names.values(), *players}, key=fold)


def _has_signs(name: str) -> bool:
    return not name.replace(" ", "").isalnum()


def _player_row(name: str, log: Log) -> TidyRow:
    roster, aliases = log.roster, log.roster.aliases.get(name, [])
    if values.is_nobody(Cell(name)):
        aliases = list(dict.fromkeys([*aliases, _readable(name)]))
    return {
        "Player": _readable(name) if values.is_error(Cell(name)) else name,
        "Aliases": ", ".join(aliases),
        "Country": roster.countries.get(name),
        "Start rating": roster.starts.get(name),
        "Status": RETIRED if name in roster.retired else None,
    }


def _headers_that_are_names(games: InputTab, names: Sequence[str]) -> Iterator[SettingRow]:
    """A header that Players lists would be taken for that player's own column."""
    folded = set(map(fold, names))
    for header in (column.header for column in games.fields if fold(column.header) in folded):
        yield SettingRow(f"Column {header}", header, "A player has the same name as this column.")


def _settings(log: Log) -> Settings:
    """What was about the old layout or the old spreadsheet is cleared. Its answers have no rows in a new Settings."""
    return replace(
        log.settings,
        guests=_guests(log),
        recalculate=False,
        publish=False,
        log_tab="",
        date_order="",
        season_column=_TITLE.header if log.seasons_are_titles else "",
        lowest_score_wins=_lowest_score_wins(log),
        marks=_marks(log),
    )


def _guests(log: Log) -> tuple[str, ...]:
    """An app's anonymous player is a guest whatever Settings says, but in a cell only Settings can make one."""
    names = Names(log.roster, log.settings.guests)
    seated = {seat.player for game in log.games for seat in game.seats if seat.guest}
    return (*log.settings.guests, *sorted(name for name in seated if not names.is_guest(name)))


def _lowest_score_wins(log: Log) -> bool | tuple[str, ...] | None:
    """Places now give the results, so this only says which of a title's scores is its best."""
    if isinstance(log.settings.lowest_score_wins, bool):
        return log.settings.lowest_score_wins
    titles = {game.occasion.title for game in log.played}
    lowest = set(filter(log.lowest_wins, titles))
    return True if "" in lowest and lowest == titles else tuple(sorted(lowest - {""})) or None


def _marks(log: Log) -> dict[str, float]:
    """A quiz that had its tab's mark now needs one under its own name."""
    marks = {squash(quiz) or quiz: (quiz, mark) for quiz, mark in log.settings.marks.items()}
    for quiz, mark in dict.fromkeys((attempt.quiz, attempt.mark) for attempt in log.attempts):
        _, by_settings = marks.get(squash(quiz) or quiz) or marks.get("") or ("", None)
        if mark is not None and mark != by_settings:
            marks[squash(quiz) or quiz] = (quiz, mark)
    return dict(marks.values())
