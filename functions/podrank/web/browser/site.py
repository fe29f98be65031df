"""One opened log's routes, and the call by which the page's script reaches them with no server between."""

from collections.abc import Sequence
from http import HTTPStatus
from importlib.util import find_spec
from pathlib import Path
from typing import TypedDict
from urllib.parse import urlsplit

from flask import Flask, current_app, g, redirect, render_template, request, url_for
from jinja2 import ModuleLoader
from werkzeug.http import parse_options_header
from werkzeug.test import Client
from werkzeug.wrappers import Response

from podrank.model.problems import Refusal
from podrank.reading.choice import NoLog
from podrank.reading.finding.interview.question import Question, as_lines, as_pairs
from podrank.reading.log import Log
from podrank.sections.forecast import Forecast
from podrank.web import questions
from podrank.web.board import CurrentReport, Scoreboards
from podrank.web.browser.keeper import keeper_routes
from podrank.web.browser.opened import OpenedLog
from podrank.web.errors import handle_errors
from podrank.web.scoreboard.routes import scoreboard_routes
from podrank.web.templating import set_up_templates

_FORM = "application/x-www-form-urlencoded"
_WHOLE_PAGE = "X-Whole-Page"  # the header of a request that would rather wait than leave the forecast for later


class Reply(TypedDict):
    """`Reply` in page/scripts/python.js."""

    page: str  # the path and the query, after any redirect
    settings: list[str]
    status: int
    type: str
    body: bytes
    filename: str
    headersKey: str
    answersToOffer: list[str]
    chosen: list[str]


class Site:
    """It keeps no settings between requests. They are in the browser's history, so Back takes an answer back."""

    def __init__(self, paths: Sequence[str], is_keeper: bool, is_a_sheet: bool, compiled_templates: str = "") -> None:
        self._log = OpenedLog(list(map(Path, paths)))
        app = new_app()
        app.config.update(IS_KEEPER=is_keeper, IS_A_SHEET=is_a_sheet)
        if compiled_templates:
            app.jinja_env.loader = ModuleLoader(compiled_templates)
        handle_errors(app)
        app.register_error_handler(Refusal, _refused)
        app.register_error_handler(ModuleNotFoundError, _pass_on)
        app.before_request(self._prepare)
        if is_keeper:
            questioned = questions.Questioned(self._log_or_question, self._log.change, advice=lambda: "")
            app.register_blueprint(questions.question_routes(questioned))
            app.register_blueprint(keeper_routes(self._log, is_a_sheet))
        boards = Scoreboards(lambda token: CurrentReport(self._log.report), is_public=not is_keeper)
        app.register_blueprint(scoreboard_routes(boards))
        self._client = Client(app, use_cookies=False)

    def respond(self, page: str, settings: Sequence[str], form: str | None = None, is_whole: bool = False) -> Reply:
        """With a `form` it is a POST. Raises ModuleNotFoundError if it needs a package that is not loaded yet."""
        self._log.settings = as_pairs(settings)
        asked = urlsplit(page)
        response = self._client.open(
            asked.path or "/",
            query_string=asked.query,
            method="GET" if form is None else "POST",
            data=form,
            headers={"Accept": "text/html", "Content-Type": _FORM, _WHOLE_PAGE: "yes" * is_whole},
            follow_redirects=True,
        )
        _, disposition = parse_options_header(response.headers.get("Content-Disposition"))
        return Reply(
            page=response.request.full_path.removesuffix("?"),
            settings=as_lines(self._log.settings),
            status=response.status_code,
            type=response.mimetype or "",
            body=response.get_data(),
            filename=disposition.get("filename") or response.request.path.lstrip("/"),
            headersKey=self._log.headers_key,
            answersToOffer=as_lines(self._log.answers_to_offer),
            chosen=as_lines(self._log.chosen),
        )

    def _prepare(self) -> None:
        g.home, g.is_framed = "/", False
        if current_app.config["IS_KEEPER"]:
            g.reading_page, g.chosen = url_for(f"{questions.BLUEPRINT}.page"), self._log.chosen
        if not request.headers.get(_WHOLE_PAGE) and not find_spec("numpy"):
            g.postponed = [Forecast.key]

    def _log_or_question(self) -> Log | Question:
        return outcome if isinstance(outcome := self._log.outcome, Question) else self._log.report.log


def new_app() -> Flask:
    app = Flask("podrank.web.browser", static_folder=None, template_folder="../templates")
    app.config.update(IN_BROWSER=True, PROPAGATE_EXCEPTIONS=True)
    set_up_templates(app)
    return app


def _refused(refusal: Refusal) -> Response | tuple[str, int]:
    """A refusal may quote cells, so a friend is told only that there is one."""
    is_keeper = current_app.config["IS_KEEPER"]
    if is_keeper and isinstance(refusal, Question):
        return redirect(g.reading_page)
    context = {"refusal": refusal if is_keeper else None, "has_no_games": isinstance(refusal, NoLog)}
    return render_template("browser/refused.html", **context), HTTPStatus.UNPROCESSABLE_ENTITY


def _pass_on(error: ModuleNotFoundError) -> Response:
    raise error
