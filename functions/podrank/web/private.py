"""The routes that the add-on calls with its key. They answer with a status and counts, never with game data."""

import time
from dataclasses import asdict

from flask import Blueprint, Response, g, request

from podrank.model.problems import BadSetting, OverLimit, Refusal
from podrank.reading.finding.interview.question import Question
from podrank.sheets.address import SPREADSHEET_ID
from podrank.sheets.client import Json
from podrank.sheets.errors import SheetsError
from podrank.sheets.extras import EXTRAS
from podrank.sheets.setup import SetupRequest, set_up
from podrank.web.errors import HttpError
from podrank.web.logs import log
from podrank.web.quota import Urgency
from podrank.web.request_body import json_body
from podrank.web.service import Service


def spreadsheet_id_in(body: Json) -> str:
    """The spreadsheet id in a request's body, or "" if it has nothing of that form."""
    found = body.get("spreadsheet_id")
    return found if isinstance(found, str) and SPREADSHEET_ID.fullmatch(found) else ""


def authorised(service: Service) -> tuple[str, Json]:
    """The spreadsheet whose key came with the request, and the body."""
    body = json_body()
    spreadsheet_id = spreadsheet_id_in(body)
    if not spreadsheet_id or not service.keys.accepts(spreadsheet_id, request.headers.get("X-Podrank-Key", "")):
        log("unauthorized", "WARNING")
        message = "The key does not fit this spreadsheet. Ask the host for an invite or a code, and choose Connect."
        raise HttpError(401, "unauthorized", message)
    g.spreadsheet_id = spreadsheet_id
    return spreadsheet_id, body


def private_routes(service: Service) -> Blueprint:
    routes = Blueprint("private", __name__)

    @routes.post("/recalculate")
    def recalculate() -> Json:
        spreadsheet_id, body = authorised(service)
        if body.get("unpublish") is True:
            service.end_public_link(spreadsheet_id)
        started = time.monotonic()
        urgency = Urgency.ROUTINE if body.get("routine") is True else Urgency.EDIT
        version = body.get("script")
        outcome = service.recalculate(spreadsheet_id, urgency, version if isinstance(version, int) else None)
        if isinstance(outcome.result, Refusal):
            if not outcome.settled:
                return {"status": "refused", "settled": False}
            raise outcome.result
        problems = outcome.result.log.problems
        counts = {
            "settled": outcome.settled,
            "changed": outcome.changed,
            "games": outcome.result.games,
            "players": len(outcome.result.players),
            "problems": len(problems),
            "skipped": sum(problem.skipped for problem in problems),
        }
        log("recalculated", "INFO", spreadsheet_id, seconds=round(time.monotonic() - started, 3), **counts)
        return {"status": "ok", **counts}

    @routes.post("/setup")
    def setup() -> Json:
        spreadsheet_id, body = authorised(service)
        extras = [name for name in EXTRAS if body.get(name) is True]
        asked = SetupRequest(body.get("quiz") is True, body.get("connecting") is True, extras)
        if asked.connecting:
            service.ended.reconnect(spreadsheet_id)
        with service.turn(spreadsheet_id, Urgency.EDIT) as spreadsheet:
            done = asdict(set_up(spreadsheet, asked))
        log("set up", "INFO", spreadsheet_id, **done)
        return {"status": "ok", **done}

    @routes.post("/disconnect")
    def disconnect() -> Json:
        """The add-on has removed the links' marks. This stops what is in memory from being served."""
        spreadsheet_id, _ = authorised(service)
        service.disconnect(spreadsheet_id)
        log("disconnected", "INFO", spreadsheet_id)
        return {"status": "ok"}

    @routes.app_errorhandler(SheetsError)
    def google_failed(error: SheetsError) -> Response:
        refused = {"request": error.refused.kind} if error.refused else {}
        log(
            "google failed",
            "WARNING",
            g.get("spreadsheet_id"),
            code=error.code,
            google_status=error.google_status,
            **refused,
        )
        return HttpError(error.http_status, error.code, error.message).reply()

    @routes.errorhandler(Refusal)
    def refused(refusal: Refusal) -> Response:
        log("refused", "INFO", g.get("spreadsheet_id"), code=refusal.code)
        return HttpError(422, refusal.code, _without_the_logs_cells(refusal)).reply()

    return routes


def _without_the_logs_cells(refusal: Refusal) -> str:
    """The refusal's message, unless that could quote the log, which must stay in the spreadsheet."""
    if isinstance(refusal, BadSetting | OverLimit):
        return str(refusal)
    if isinstance(refusal, Question):
        return "Podrank has a question about your log. Answer it in the Reading tab."
    return "No log could be read. The top of Standings says what to do."
