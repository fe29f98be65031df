"""Adding, correcting and undoing a game. Each is a change to the ledger that does nothing when it is sent again."""

from dataclasses import replace
from datetime import timedelta

from podrank.model.emails import masked
from podrank.model.entered import BYE, EnteredRow
from podrank.model.games import Game, Unrated
from podrank.model.text import fold
from podrank.reading.extraction.checks import SENT_TWICE_WITHIN
from podrank.reading.extraction.reading import Reading
from podrank.reading.names import person_called
from podrank.web.entry.fields import BadFields, FieldReader
from podrank.web.entry.form import PostedGame
from podrank.web.entry.ledger import CHANGE_WITHIN, Conflict, Ledger
from podrank.web.entry.lines import lines_for
from podrank.web.entry.pace import check_pace
from podrank.web.entry.round_changes import with_byes_once_all_are_in
from podrank.web.errors import HttpError

_LONGEST_LOOK_BACK = timedelta(days=1)  # for the same result, however long a game waited on a phone


def add_game(posted: PostedGame, ledger: Ledger) -> Ledger:
    if posted.id in ledger.entered.versions:
        return ledger
    fields = FieldReader()
    fields.check_people(posted.players, ledger.names, "this game")
    fields.check_day("date", posted.day, ledger.now.date())
    fields.close()
    if posted.replaces:
        _check_changeable(posted.replaces, ledger)
    lines = lines_for(posted, ledger)
    after = ledger.with_lines([*lines, *_voiding_of(posted.replaces, ledger)])
    game = _rehearse(posted, ledger, after)
    check_pace(ledger)
    _check_bye_has_no_seat(lines[0], ledger)
    if not (posted.again or posted.is_another):
        _check_table_is_open(posted, lines[0], ledger)
    if not (posted.again or posted.replaces):
        _check_for_the_same_result(posted, lines[0], game, ledger)
    return with_byes_once_all_are_in(after, str(lines[0].get("Round ID", "")))


def _voiding_of(game_id: str, ledger: Ledger) -> list[EnteredRow]:
    """The row that shows people which game a correction replaces, and keeps it out even if Replaces is deleted."""
    if not game_id or ledger.entered.game(game_id).is_void:
        return []
    return [{**ledger.undo_line(game_id), "Replaces": game_id}]


def undo(game_id: str, is_whole: bool, ledger: Ledger) -> Ledger:
    """Undoing a correction restores the game before it, unless the `whole` game is meant."""
    versions = ledger.entered.versions.get(game_id)
    if versions and (not versions.standing or (ledger.entered.game(game_id).undo and not is_whole)):
        return ledger
    _check_changeable(game_id, ledger)
    games = ledger.entered.versions[game_id].standing if is_whole else [ledger.entered.game(game_id)]
    return ledger.with_lines([ledger.undo_line(game.id) for game in games])


def _check_changeable(game_id: str, ledger: Ledger) -> None:
    if not (versions := ledger.entered.versions.get(game_id)):
        raise HttpError(404, "no_such_game", "No game was entered with that id. Its rows may have been deleted.")
    if not ledger.can_change(game_id):
        what = f"A game can be changed from a phone for {CHANGE_WITHIN.days} days."
        raise HttpError(409, "too_late", f"{what} Now, correct its rows in {ledger.entered.name}.")
    if versions.is_replaced(game_id):
        raise Conflict("game_changed", "Someone has corrected this game meanwhile.", versions.latest.id)


def _rehearse(posted: PostedGame, before: Ledger, after: Ledger) -> Game | Unrated:
    """Reads the game as it would be, so that nothing is appended only to be skipped."""
    reading = after.read([posted.id]) if posted.id in after.entered.versions else None
    if reading and (game := _by_id(reading).get(posted.id)):
        return game
    field_in = dict(enumerate(posted.players, before.entered.last_row + 1))
    faults = {
        field_in[problem.address.row]: masked(problem.message)
        for problem in (reading.problems if reading else ())
        if problem.address and problem.address.row in field_in
    }
    raise BadFields(faults or {"sides": "These sides do not make a game."})


def _check_bye_has_no_seat(line: EnteredRow, ledger: Ledger) -> None:
    if line["Place"] != BYE or not ledger.round or ledger.round.id != line.get("Round ID"):
        return
    person = person_called(str(line["Player"]), ledger.names)
    for number, table in ledger.round.in_play.items():
        if any(person_called(name, ledger.names) == person for name in table):
            raise BadFields({"sides": f"This player is at table {number} in that round, so they have no bye in it."})


def _check_table_is_open(posted: PostedGame, line: EnteredRow, ledger: Ledger) -> None:
    round_id, table = str(line.get("Round ID", "")), line.get("Table")
    if not isinstance(table, int):
        return
    if ledger.round and ledger.round.id == round_id and table > len(ledger.round.tables):
        raise BadFields({"table": f"This round has no table {table}."})
    corrects_a_result = posted.replaces and not ledger.entered.versions[posted.replaces].latest.is_void
    if (first := ledger.results_in(round_id).get(table)) and not corrects_a_result:
        raise Conflict("table_done", f"Table {table} has a result already.", first)


def _check_for_the_same_result(posted: PostedGame, line: EnteredRow, new: Game | Unrated, ledger: Ledger) -> None:
    """Two people at one table may both enter its game, and Podrank may have added a round's bye already."""
    round_id, entered = str(line.get("Round ID", "")), ledger.entered
    lately = ledger.entered_within(min(SENT_TWICE_WITHIN + posted.waited, _LONGEST_LOOK_BACK))
    tableless = ledger.tableless_in(round_id) if round_id else []
    for game_id, game in reversed(_by_id(ledger.read([*lately, *tableless])).items()):
        rounds = {round_id, entered.cell(entered.game(game_id).rows[0], "Round ID").text} - {""}
        titles = {fold(game.occasion.title), fold(new.occasion.title)}
        # A game in a round has the round's title, which someone who tapped the names may have left out.
        is_same_occasion = len(rounds) <= 1 and len(titles - {""} if rounds else titles) <= 1
        if is_same_occasion and game.occasion.day == new.occasion.day and _result(game, ledger) == _result(new, ledger):
            message = "The same result was entered a moment ago. Did they play again, or is it the same game?"
            raise Conflict("same_result", message, game_id)


def is_stored_as_sent(posted: PostedGame, ledger: Ledger) -> bool:
    """Whether the stored game is the posted one. A program may have changed it after a try that landed."""
    twin = replace(posted, id=f"{posted.id} again")
    lines = [{**line, "Replaces": ""} for line in lines_for(twin, ledger)]
    if not lines or posted.id not in ledger.entered.versions:
        return False
    entered = ledger.entered.time_of(posted.id, ledger.settings, ledger.now.date()) or ledger.now
    with_twin = ledger.with_lines([{**line, "Entered": entered.replace(tzinfo=None)} for line in lines])
    games = _by_id(with_twin.read([posted.id, twin.id]))
    stored, sent = games.get(posted.id), games.get(twin.id)
    if not stored or not sent or (posted.day and sent.occasion.day != stored.occasion.day):
        return False
    return (_result(stored, ledger), _details(stored)) == (_result(sent, ledger), _details(sent))


def _by_id(reading: Reading) -> dict[str, Game | Unrated]:
    return {game.occasion.entered_as: game for _, game in reading.played if isinstance(game, Game | Unrated)}


def _result(game: Game | Unrated, ledger: Ledger) -> object:
    """The part of a game that two people at one table would both enter alike."""
    people = [person_called(seat.player, ledger.names) for seat in game.seats]
    if isinstance(game, Unrated):
        return game.why, sorted(people)
    return sorted(zip(game.places, (sorted(people[span]) for span in game.spans()), strict=True))


def _details(game: Game | Unrated) -> object:
    seats = [(seat.deck, seat.turn, seat.score) for seat in game.seats]
    return game.occasion.title, isinstance(game, Game) and game.zap, seats
