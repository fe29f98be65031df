"""The page that asks about a log. It quotes cells and takes settings, so it is never public."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from flask import Blueprint, Response, jsonify, redirect, render_template, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from podrank.model.answers import NONE
from podrank.reading.finding.interview.question import Pairs, Question, as_pairs
from podrank.reading.log import Log
from podrank.sections.reading_tab import latest_games
from podrank.web.errors import HttpError

BLUEPRINT = "questions"


@dataclass(frozen=True)
class Questioned:
    """What the page needs of whoever holds the log."""

    found: Callable[[], Log | Question]
    answer: Callable[[Pairs], None]
    advice: Callable[[], str]  # how to keep the answers for next time


def question_routes(log: Questioned) -> Blueprint:
    blueprint = Blueprint(BLUEPRINT, __name__)
    token = secrets.token_urlsafe()  # another site can post a form here, but cannot read this

    def posted() -> Pairs:
        form = request.form
        if not secrets.compare_digest(form.get("token", "").encode(), token.encode()):
            raise HttpError(403, "stale_page", "This page is from an earlier run. Go back, and reload it.")
        if "settings" in form:
            return as_pairs(form["settings"].splitlines())
        return [(form["setting"], ", ".join(filter(None, form.getlist("value"))) or NONE)]

    @blueprint.get("/questions")
    def page() -> Response:
        found = log.found()
        rated, question = (None, found) if isinstance(found, Question) else (found, found.offer)
        games = latest_games(rated) if rated else []
        context = {"question": question, "log": rated, "latest": games, "advice": log.advice(), "token": token}
        return Response(render_template("questions.html", **context), headers={"Cache-Control": "no-store"})

    @blueprint.post("/questions")
    def answer() -> AnyResponse:
        log.answer(posted())
        return redirect(url_for(".page" if isinstance(log.found(), Question) else "scoreboard.home"), 303)

    @blueprint.post("/questions/preview")
    def preview() -> Response:
        settings, found = posted(), log.found()
        return jsonify(games=found.preview(settings) if isinstance(found, Question) else [])

    return blueprint
