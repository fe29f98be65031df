"""The routes below an entry link: the same on the function and under `podrank serve`."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from flask import Blueprint, Response, jsonify, render_template, request

from podrank.model import limits
from podrank.model.nights import night_at
from podrank.model.problems import Refusal
from podrank.report.seating import MOST_PEOPLE, USUAL_SIZE, SeatBy, SeatingRequest, seat
from podrank.sections.export import Json
from podrank.web.entry import saving
from podrank.web.entry.evening import evening, night
from podrank.web.entry.fields import BadFields, FieldReader, name_fault
from podrank.web.entry.form import posted_game
from podrank.web.entry.games import game_with_id
from podrank.web.entry.ledger import Change, Conflict, Ledger
from podrank.web.entry.page import entry_page, keep_private
from podrank.web.entry.round_changes import byes_to_come, put_round, tables_still_out
from podrank.web.entry.rounds import posted_round
from podrank.web.entry.store import LogState, NoEntryPage, Store
from podrank.web.errors import HttpError
from podrank.web.request_body import json_body
from podrank.web.scoreboard.visit import day_asked, whole_number
from podrank.web.templating import set_up_templates

PREFIX = "/e/"
_MOST_SHUFFLES = 10**6
_Posted = TypeVar("_Posted")


class _ConflictReply(Exception):
    def __init__(self, error: Json) -> None:
        self.error = error


def page_routes(store_for: Callable[[str], Store]) -> Blueprint:
    """`store_for` raises the usual 404 for a token that is not ours. Register it before routes that allow CORS."""
    routes = Blueprint("entry", __name__, url_prefix=f"{PREFIX}<token>")
    routes.record_once(lambda state: set_up_templates(state.app))

    @routes.get("/")
    def page(token: str) -> str:
        store = store_for(token)
        state = store.recall()
        if state.is_quiz:
            return render_template("error.html", message=str(NoEntryPage()), retry=None, home=None)
        return entry_page(evening(store, state, state.ledger(store.now())))

    @routes.get("/evening.json")
    def so_far(token: str) -> Json:
        store = store_for(token)
        return evening(store, *_recalled(store, in_background="in_background" in request.args))

    @routes.get("/night.json")
    def one_night(token: str) -> Json:
        state, ledger = _recalled(store_for(token), in_background=True)
        day = day_asked("date", "bad_parameter") or night_at(ledger.now)
        return night(state, ledger, day, whole_number("page", 1))

    @routes.post("/games")
    def add_game(token: str) -> tuple[Json, int]:
        store = store_for(token)
        posted = _body(store, posted_game)
        state, ledger, is_new = _commit(store, partial(saving.add_game, posted))
        as_sent = is_new or saving.is_stored_as_sent(posted, ledger)
        return _saved(store, state, ledger, posted.id) | {"as_sent": as_sent}, 201 if is_new else 200

    @routes.post("/games/<path:game_id>/undo", merge_slashes=False)
    def undo_game(token: str, game_id: str) -> Json:
        store = store_for(token)
        state, ledger, _ = _commit(store, partial(saving.undo, game_id, json_body().get("whole") is True))
        return _saved(store, state, ledger, game_id)

    @routes.get("/round")
    def current_round(token: str) -> Response:
        _, ledger = _recalled(store_for(token))
        return jsonify(ledger.round and ledger.round.as_json())

    @routes.put("/round")
    def store_round(token: str) -> Json:
        store = store_for(token)
        posted = _body(store, posted_round)
        _commit(store, partial(put_round, posted))
        return posted.as_json()

    @routes.post("/names")
    def check_name(token: str) -> Json:
        (state, ledger), fields = _recalled(store_for(token), in_background=True), FieldReader()
        name = fields.name("name", json_body().get("name"))
        if fault := name_fault(name, ledger.names):
            fields.fault("name", fault)
        fields.close()
        known = state.regulars.known_as(name) or (name if state.regulars.is_guest(name) else None)
        return {"name": known or name, "alike": [] if known else state.regulars.alike(name)}

    @routes.post("/tables")
    def plan_tables(token: str) -> Json:
        state, ledger = _recalled(store_for(token))
        return seat(state.report, _seating_request(json_body(), ledger))._asdict()

    @routes.errorhandler(BadFields)
    def bad_entry(bad: BadFields) -> tuple[Response, int]:
        message = " ".join(f"{field}: {text}" for field, text in bad.fields.items())
        return jsonify(error={"code": "bad_entry", "message": message, "fields": bad.fields}), 400

    @routes.errorhandler(_ConflictReply)
    def conflict(reply: _ConflictReply) -> tuple[Response, int]:
        return jsonify(error=reply.error), 409

    @routes.errorhandler(Refusal)
    def refused(refusal: Refusal) -> Response:
        """Only the entered games' own faults and limits get here. The log's stay in the spreadsheet."""
        return HttpError(422, refusal.code, str(refusal)).reply()

    @routes.after_app_request
    def guard(response: Response) -> Response:
        """Sets the headers by path rather than by route, so that every 404 below a token looks the same."""
        return keep_private(response, loads_modules=True) if request.path.startswith(PREFIX) else response

    return routes


def _recalled(store: Store, in_background: bool = False) -> tuple[LogState, Ledger]:
    state = store.recall(in_background)
    if state.is_quiz:
        raise NoEntryPage
    return state, state.ledger(store.now())


def _body(store: Store, read: Callable[[Json], _Posted]) -> _Posted:
    try:
        return read(json_body())
    except BadFields:
        _recalled(store)  # raises 404 for an ended link, which must not learn what was wrong
        raise


def _commit(store: Store, change: Change) -> tuple[LogState, Ledger, bool]:
    """Also gives whether the change is new. A conflict is answered with the round and the game as they are."""
    state, is_new, refusal = store.commit(change)
    ledger = state.ledger(store.now())
    if isinstance(refusal, Conflict):
        error: Json = {
            "code": refusal.code,
            "message": refusal.message,
            "round": ledger.round and ledger.round.as_json(),
        }
        if refusal.game_id:
            error["game"] = game_with_id(state, ledger, refusal.game_id)
        raise _ConflictReply(error)
    if refusal:
        raise refusal
    return state, ledger, is_new


def _saved(store: Store, state: LogState, ledger: Ledger, game_id: str) -> Json:
    return game_with_id(state, ledger, game_id) | {"saved": True, "evening": evening(store, state, ledger)}


def _seating_request(posted: Json, ledger: Ledger) -> SeatingRequest:
    """The round under way counts, unless the new tables are to take the place of its own."""
    fields = FieldReader()
    body = fields.record("", posted, ("names", "size", "by", "title", "shuffle", "unlike", "instead"))

    def names_in(field: str, value: Any) -> list[str]:
        return [fields.name(field, name) for name in fields.items(field, value, MOST_PEOPLE, "names")]

    if (by := body.get("by", SeatBy.MIX)) not in list(SeatBy):
        fields.fault("by", "Use mix, level or swiss.")
    unlike = fields.items("unlike", body["unlike"], MOST_PEOPLE, "tables") if body.get("unlike") else []
    names, tables = names_in("names", body.get("names")), [names_in("unlike", table) for table in unlike]
    size = fields.whole("size", body.get("size", USUAL_SIZE), 2, limits.SIDES)
    shuffle = fields.whole("shuffle", body.get("shuffle", 0), 0, _MOST_SHUFFLES)
    title, is_instead = fields.label("title", body.get("title")), fields.flag("instead", body.get("instead"))
    fields.close()
    playing, sitting_out = ([], []) if is_instead else (list(tables_still_out(ledger).values()), byes_to_come(ledger))
    return SeatingRequest(names, night_at(ledger.now), size, SeatBy(by), shuffle, tables, title, playing, sitting_out)
