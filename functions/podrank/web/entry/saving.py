"""Adding a game, or its undo, once: however often it is sent, and whatever becomes of the write."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from podrank.model.emails import masked
from podrank.model.entered import EnteredRow
from podrank.model.games import Game, Unrated
from podrank.model.problems import Refusal
from podrank.model.text import count, fold
from podrank.reading.extraction.checks import SENT_TWICE_WITHIN, result_of
from podrank.reading.extraction.extract import check_seats
from podrank.reading.extraction.reading import Reading
from podrank.reading.roster import check_player_count
from podrank.sheets.errors import SheetsError
from podrank.web.entry.form import BadFields, PostedGame, check_against
from podrank.web.entry.store import LogState, ReadAgain, Store, age
from podrank.web.errors import HttpError

GAMES_AN_HOUR = 60
UNDO_WITHIN = timedelta(minutes=15)
_HOUR, _MINUTE = timedelta(hours=1), timedelta(minutes=1)
_MOST_APPENDS = 3


class NoEntryPage(Refusal):
    code = "quiz_ladder"

    def __init__(self) -> None:
        super().__init__("This log is a quiz ladder, which has no entry page.", "Add attempts to the log itself.")


class SameResult(Exception):
    def __init__(self, state: LogState, game_id: str) -> None:
        self.state, self.game_id = state, game_id


class Receipt(NamedTuple):
    state: LogState  # with the game in it
    is_new: bool


def save(store: Store, posted: PostedGame) -> Receipt:
    return _append_once(store, lambda state, now: [] if posted.id in state.entered.ids else _admit(posted, state, now))


def undo(store: Store, game_id: str) -> Receipt:
    def lines_for(state: LogState, now: datetime) -> list[EnteredRow]:
        if game_id not in state.times:
            raise HttpError(404, "no_such_game", "No game was entered with that id. Its rows may have been deleted.")
        if game_id in state.entered.void_ids:
            return []
        if age(state.times[game_id], now) > UNDO_WITHIN:
            minutes, tab = UNDO_WITHIN // _MINUTE, state.entered.name
            raise HttpError(409, "too_late", f"Undo lasts {minutes} minutes. Now, put an x under Void in {tab}.")
        return [{"Game ID": game_id, "Entered": now.replace(tzinfo=None), "Void": True}]

    return _append_once(store, lines_for)


def _append_once(store: Store, lines_for: Callable[[LogState, datetime], list[EnteredRow]]) -> Receipt:
    """Appends what `lines_for` finds missing from the tab. Nothing is sent again without reading the tab first."""
    appends = 0
    with store.turn():
        while True:
            state = _read_again(store) if appends else store.read()
            if state.is_quiz:
                raise NoEntryPage
            lines = lines_for(state, state.moment(store.now()))
            if not lines:
                break
            if appends == _MOST_APPENDS:
                raise _unconfirmed()
            appends += 1
            try:
                store.append(state, lines)
            except ReadAgain:
                continue
            state = state.with_lines(lines)
            break
    # Even with nothing to add, since an earlier try may have ended between its append and this.
    return Receipt(store.rate(state), is_new=appends > 0)


def _read_again(store: Store) -> LogState:
    """Reads after an append that was not confirmed. If that fails too, the game may still have been added."""
    try:
        return store.read()
    except (SheetsError, HttpError, Refusal):
        raise _unconfirmed() from None


def _unconfirmed() -> HttpError:
    return HttpError(503, "unconfirmed", "Google Sheets did not confirm it. Try again in a minute.")


def _admit(posted: PostedGame, state: LogState, now: datetime) -> list[EnteredRow]:
    log = state.last_rated.log
    check_against(log, posted, now.date())
    lines = posted.lines(now)
    games = _rehearse(posted, lines, state)
    newcomers = {fold(name) for name in posted.players.values() if not state.regulars.known_as(name)}
    check_player_count(len(state.regulars.players) + len(newcomers))
    check_seats(log.seats + len(lines))

    ages = {game_id: age(time, now) for game_id, time in state.times.items()}
    in_the_hour = sorted(old for old in ages.values() if old < _HOUR)
    if len(in_the_hour) >= GAMES_AN_HOUR:
        wait = count((_HOUR - in_the_hour[GAMES_AN_HOUR - 1]) // _MINUTE + 1, "minute")
        raise HttpError(429, "too_many_games", f"One link adds {GAMES_AN_HOUR} games an hour. Try again in {wait}.")
    new = games.pop(posted.id)
    if posted.again:
        return lines
    for game_id, game in reversed(games.items()):
        is_same = game.occasion.day == new.occasion.day and _result(game) == _result(new)
        if is_same and ages[game_id] <= SENT_TWICE_WITHIN:
            raise SameResult(state, game_id)
    return lines


def _rehearse(posted: PostedGame, lines: list[EnteredRow], state: LogState) -> dict[str, Game | Unrated]:
    """Reads the tab as it would be, so that nothing is appended only to be skipped. Gives its games by id."""
    reading = state.with_lines(lines).read_entered()
    games = _by_id(reading)
    if posted.id in games:
        return games
    field_in = dict(enumerate(posted.players, state.entered.last_row + 1))
    faults = {
        field_in[problem.address.row]: masked(problem.message)
        for problem in reading.problems
        if problem.address and problem.address.row in field_in
    }
    raise BadFields(faults or {"sides": "These sides do not make a game."})


def is_stored_as_sent(posted: PostedGame, state: LogState, now: datetime) -> bool:
    """Whether the stored game is the posted one. It may have been changed on the phone after a try that landed."""
    twin = replace(posted, id=f"{posted.id} again")
    games = _by_id(state.with_lines(twin.lines(state.times.get(posted.id) or now)).read_entered())
    stored, sent = games.get(posted.id), games.get(twin.id)
    if not stored or not sent or (posted.day and sent.occasion.day != stored.occasion.day):
        return False
    return (_result(stored), _details(stored)) == (_result(sent), _details(sent))


def _by_id(reading: Reading) -> dict[str, Game | Unrated]:
    return {game.occasion.entered_as: game for _, game in reading.played if isinstance(game, Game | Unrated)}


def _result(game: Game | Unrated) -> object:
    """The part of a game that two people at one table would both enter alike."""
    return result_of(game) if isinstance(game, Game) else (game.why, [seat.player for seat in game.seats])


def _details(game: Game | Unrated) -> object:
    return isinstance(game, Game) and game.zap, [(seat.deck, seat.turn) for seat in game.seats]
