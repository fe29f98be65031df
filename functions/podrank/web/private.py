"""The routes that the add-on calls. They answer with a status and counts, never with game data."""

import time
from collections.abc import Callable

from flask import Blueprint, Response, request, url_for

from podrank.model import limits
from podrank.model.problems import BadSetting, OverLimit, Refusal
from podrank.reading.questions.question import Question
from podrank.sections.export import Json
from podrank.sheets.address import SPREADSHEET_ID
from podrank.sheets.client import Client
from podrank.sheets.errors import SheetsError
from podrank.sheets.reconcile import Reconciler
from podrank.sheets.setup import add_missing_tabs
from podrank.sheets.spreadsheet import Spreadsheet
from podrank.web.errors import HttpError, too_large
from podrank.web.keys import Keys
from podrank.web.locks import Turns
from podrank.web.logs import log
from podrank.web.published import Published

_MOST_SECONDS_IN_LINE = 45
_SEE_THE_SHEET = (
    "No log could be read. The top of Standings says what to do.",
    "Podrank has a question about your log. Answer it in the Reading tab.",
)


def private_routes(keys: Keys, client: Callable[[], Client], published: Published) -> Blueprint:
    routes = Blueprint("private", __name__)
    turns = Turns(_MOST_SECONDS_IN_LINE)

    def authorised() -> tuple[Spreadsheet, Json]:
        if len(request.get_data()) > limits.REQUEST_BYTES:
            raise too_large()
        try:
            body = request.get_json(force=True, silent=True)
        except RecursionError:
            body = None
        body = body if isinstance(body, dict) else {}
        spreadsheet_id = body.get("spreadsheet_id")
        if not isinstance(spreadsheet_id, str) or not SPREADSHEET_ID.fullmatch(spreadsheet_id):
            spreadsheet_id = ""
        if not spreadsheet_id or not keys.accepts(spreadsheet_id, request.headers.get("X-Podrank-Key", "")):
            log("unauthorized", "WARNING")
            message = "The key does not fit this spreadsheet. Get a new code with `podrank connect` and choose Connect."
            raise HttpError(401, "unauthorized", message)
        return Spreadsheet(client(), spreadsheet_id), body

    @routes.post("/recalculate")
    def recalculate() -> Json:
        spreadsheet, body = authorised()
        unpublish, started = body.get("unpublish") is True, time.monotonic()

        def link(nonce: str) -> str:
            return url_for("scoreboard.home", token=keys.token(spreadsheet.id, nonce), _external=True)

        with turns.take(spreadsheet.id):
            if unpublish:
                published.withdraw(spreadsheet.id)
            try:
                outcome = Reconciler(spreadsheet, link, unpublish).run()
            except SheetsError as error:
                if error.code in ("not_shared", "not_found"):
                    published.withdraw(spreadsheet.id)
                raise
            published.refresh(spreadsheet.id, outcome.nonce, outcome.result)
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
        log("recalculated", "INFO", spreadsheet.id, seconds=round(time.monotonic() - started, 3), **counts)
        return {"status": "ok", **counts}

    @routes.post("/setup")
    def setup() -> Json:
        spreadsheet, body = authorised()
        with turns.take(spreadsheet.id):
            added = add_missing_tabs(spreadsheet, quiz=body.get("quiz") is True)
        log("set up", "INFO", spreadsheet.id, added=added)
        return {"status": "ok", "added": added}

    @routes.errorhandler(SheetsError)
    def google_failed(error: SheetsError) -> Response:
        log("google failed", "WARNING", _spreadsheet_id(), code=error.code, google_status=error.google_status)
        return HttpError(error.http_status, error.code, error.message).reply()

    @routes.errorhandler(Refusal)
    def refused(refusal: Refusal) -> Response:
        log("refused", "INFO", _spreadsheet_id(), code=refusal.code)
        # A message about the log can quote its cells, so that one stays in the spreadsheet.
        quotable = isinstance(refusal, BadSetting | OverLimit)
        message = str(refusal) if quotable else _SEE_THE_SHEET[isinstance(refusal, Question)]
        return HttpError(422, refusal.code, message).reply()

    return routes


def _spreadsheet_id() -> str:
    return str(request.get_json(force=True)["spreadsheet_id"])
