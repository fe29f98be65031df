"""The scoreboard of one workbook, its questions and its entry page, for `podrank serve`."""

import secrets
import time
from collections.abc import Callable, Hashable
from functools import partial
from threading import Lock
from urllib.parse import urlsplit

from flask import Flask, Response, g, redirect, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from podrank.model.problems import Refusal
from podrank.reading.finding.interview.question import Question
from podrank.reading.log import Log
from podrank.report.base import Report
from podrank.sheets.errors import SheetsError
from podrank.web.board import CurrentReport, Scoreboards
from podrank.web.compression import compress
from podrank.web.entry.laptop import FileStore
from podrank.web.entry.page import module_routes
from podrank.web.entry.routes import page_routes
from podrank.web.entry.screen import screen_routes
from podrank.web.errors import HttpError, handle_errors
from podrank.web.local_links import LocalLinks
from podrank.web.questions import BLUEPRINT, Questioned, question_routes
from podrank.web.scoreboard.routes import scoreboard_routes

HOST = "127.0.0.1"


class FollowedWorkbook:
    """Rates again whenever `version` changes. While the workbook cannot be read, the last good ratings stay."""

    def __init__(
        self, load: Callable[[], Report], version: Callable[[], Hashable], complain: Callable[[Exception], None]
    ) -> None:
        self._load, self._version, self._complain = load, version, complain
        self._lock = Lock()
        self._seen, self._was_right_at = version(), time.monotonic()
        self._current: CurrentReport | None = None
        self._question: Question | None = None
        self._why_not = ""  # why the log could not be rated last time
        try:
            self._current = CurrentReport(load())
        except Question as question:
            self._question = question

    def _follow(self) -> None:
        if (version := self._version()) == self._seen:
            return
        self._seen = version
        try:
            self._current, self._question = CurrentReport(self._load()), None
        except (Refusal, SheetsError) as error:
            self._current = self._current and self._current._replace(stale=True)
            self._question = error if isinstance(error, Question) else None
            self._why_not = str(error)
            if not self._question:
                self._complain(error)

    @property
    def question(self) -> Question | None:
        """The one that stops the log from being rated just now."""
        with self._lock:
            self._follow()
            return self._question

    def found(self) -> Log | Question:
        return self.question or self.current().report.log

    def current(self, token: str = "") -> CurrentReport:
        with self._lock:
            self._follow()
            if not self._current:
                waiting = HttpError(503, "question", "Nothing is rated yet. Podrank has a question on its front page.")
                raise waiting if self._question else HttpError(503, Refusal.code, self._why_not)
            if not self._current.stale:
                self._was_right_at = time.monotonic()
            return self._current._replace(seconds_old=time.monotonic() - self._was_right_at)

    def current_for_others(self) -> CurrentReport:
        """The reason why nothing is rated may quote the log, so it stays on this computer."""
        try:
            return self.current()
        except HttpError as error:
            raise HttpError(503, error.code, "Nothing is rated yet. The computer that runs Podrank says why.") from None


def create_local_app(
    following: FollowedWorkbook, questioned: Questioned, entered: FileStore | None, links: LocalLinks
) -> Flask:
    """For this computer alone."""
    app = Flask(__name__, static_folder=None)
    # No token guards the scoreboard, so a page on the internet must not be able to read it through the browser.
    app.config["TRUSTED_HOSTS"] = [HOST, "localhost"]

    @app.after_request
    def share_only_locally(response: Response) -> Response:
        origin = request.origin or ""
        if request.blueprint == BLUEPRINT or (origin and urlsplit(origin).hostname not in (HOST, "localhost")):
            del response.headers["Access-Control-Allow-Origin"]
        return response

    @app.before_request
    def ask_first() -> AnyResponse | None:
        if request.blueprint == "scoreboard":
            g.reading_page = url_for(f"{BLUEPRINT}.page")
        return redirect(g.reading_page) if request.endpoint == "scoreboard.home" and following.question else None

    handle_errors(app)
    app.register_blueprint(question_routes(questioned))
    if entered:
        _add_entry_routes(app, entered, links)
    app.register_blueprint(scoreboard_routes(Scoreboards(following.current, is_public=False)))
    return app


def create_network_app(following: FollowedWorkbook, entered: FileStore | None, links: LocalLinks) -> Flask:
    """For phones on the same network. Every route is below a token, and the scoreboard shows only what is public."""
    app = Flask(__name__, static_folder=None)

    def current_for(token: str) -> CurrentReport:
        links.check(token, links.tokens.scoreboard)
        return following.current_for_others()

    handle_errors(app)
    app.after_request(compress)
    if entered:
        _add_entry_routes(app, entered, links)
    app.register_blueprint(scoreboard_routes(Scoreboards(current_for)), url_prefix="/p/<token>")
    return app


def _add_entry_routes(app: Flask, store: FileStore, links: LocalLinks) -> None:
    def behind(own: str, given: str) -> FileStore:
        links.check(given, own)
        return store

    app.register_blueprint(page_routes(partial(behind, links.tokens.entry)))
    app.register_blueprint(screen_routes(partial(behind, links.tokens.screen)))
    app.register_blueprint(module_routes(), url_prefix=f"/m/{secrets.token_urlsafe(9)}")
