"""Storing a round, and the byes that follow from it."""

from dataclasses import replace
from hashlib import sha256

from podrank.model.entered import BYE, EnteredRow
from podrank.model.nights import night_at
from podrank.reading.names import person_called
from podrank.web.entry.fields import BadFields, FieldReader
from podrank.web.entry.ledger import Conflict, Ledger
from podrank.web.entry.pace import check_pace
from podrank.web.entry.rounds import Round

_BYE_ID_LENGTH = 12


def put_round(new: Round, ledger: Ledger) -> Ledger:
    if new == ledger.stored_round:
        return ledger
    old = ledger.round
    if new.version != (old.version + 1 if old else 1) or (old and new.day < night_at(ledger.now)):
        raise Conflict("round_changed", "Someone has changed the tables meanwhile.")
    fields = FieldReader()
    fields.check_people(new.people, ledger.names, "this round")
    fields.check_day("date", new.day, ledger.now.date())
    fields.close()
    after = replace(ledger, stored_round=new)
    if old and old.id == new.id:
        _check_tables_are_kept(old, new, ledger)
        after = with_byes_once_all_are_in(after.with_lines(_changes_to_byes(old, new, ledger)), new.id)
    elif old:
        after = after.with_lines([_bye(old, name, ledger) for name in byes_to_come(ledger)])
    if len(after.added) > len(ledger.added):
        check_pace(ledger)
    return after


def _check_tables_are_kept(old: Round, new: Round, ledger: Ledger) -> None:
    for number, game_id in ledger.results_in(old.id).items():
        if old.tables[number - 1 : number] != new.tables[number - 1 : number]:
            raise Conflict("table_done", f"Table {number} has a result, so it cannot change.", game_id)
    if new.day != old.day:
        raise BadFields({"date": "A round keeps its date. Give the next one a new id."})


def _changes_to_byes(old: Round, new: Round, ledger: Ledger) -> list[EnteredRow]:
    """Someone who gets a seat after all loses a bye that was added already, and has it back if they sit out again."""
    byes, lines = ledger.byes_in(old.id), list[EnteredRow]()
    were_out = {person_called(name, ledger.names) for name in old.out}
    for name in (name for table in new.tables for name in table):
        person = person_called(name, ledger.names)
        if (bye := byes.get(person)) and not bye.is_void:
            lines += [ledger.undo_line(version.id) for version in ledger.entered.versions[bye.id].standing]
    for name in new.out:
        person = person_called(name, ledger.names)
        if person not in were_out and (bye := byes.get(person)) and bye.is_void:
            lines.append({**_bye(new, name, ledger), "Replaces": bye.id})
    return lines


def byes_to_come(ledger: Ledger) -> list[str]:
    """Those who sit out the current round, and whose bye has not been added. A guest gets none."""
    if not ledger.round or not ledger.round.out:
        return []
    added, names = ledger.byes_in(ledger.round.id), ledger.names
    return [name for name in ledger.round.out if person_called(name, names) not in added and not names.is_guest(name)]


def tables_still_out(ledger: Ledger) -> dict[int, list[str]]:
    """The tables of the current round that have no result, by their numbers."""
    done = ledger.results_in(ledger.round.id) if ledger.round else {}
    return {
        number: table for number, table in (ledger.round.in_play if ledger.round else {}).items() if number not in done
    }


def with_byes_once_all_are_in(ledger: Ledger, round_id: str) -> Ledger:
    """Until then, a latecomer may still pair with whoever sits out."""
    current = ledger.round
    if not current or current.id != round_id or not current.in_play or tables_still_out(ledger):
        return ledger
    return ledger.with_lines([_bye(current, name, ledger) for name in byes_to_come(ledger)])


def _bye(of: Round, name: str, ledger: Ledger) -> EnteredRow:
    """Two writers give it the same id, so it counts once."""
    digest = sha256(repr((of.id, of.version, name)).encode()).hexdigest()
    return {
        "Game ID": f"bye-{digest[:_BYE_ID_LENGTH]}",
        "Line": 1,
        "Entered": ledger.now.replace(tzinfo=None),
        "Date": of.day,
        "Title": of.title or "",
        "Player": name,
        "Place": BYE,
        "Round ID": of.id,
    }
