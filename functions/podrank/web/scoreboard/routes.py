"""The read-only routes: the same on the function, below a token, and under `podrank serve`."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from flask import Blueprint, Response, g, request
from werkzeug.http import generate_etag

from podrank.report.selection import BadSelection
from podrank.sections import export, sections_in
from podrank.sections.section import Outlet
from podrank.web.board import Scoreboards
from podrank.web.errors import HttpError
from podrank.web.scoreboard import chances, data, nights, openapi, pages
from podrank.web.scoreboard.visit import Visit, selection_asked
from podrank.web.templating import STATIC, page_headers, set_up_templates

_BELOW_A_TOKEN = re.compile("/p/[^/]*/?")
_JSON = "application/json"
_FOR_ANY_ORIGIN = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "If-None-Match",
    "Access-Control-Expose-Headers": "ETag, X-Podrank-Stale",
}


class Route(NamedTuple):
    name: str  # for `Visit.url`
    path: str
    view: Callable[[Visit], str | bytes]
    mimetype: str = "text/html"


def _preview(visit: Visit) -> bytes:
    return (STATIC / "preview.png").read_bytes()


def routes() -> list[Route]:
    return [
        Route("home", "/", pages.home),
        Route("player", "/player", pages.player),
        Route("game", "/game", pages.game),
        Route("deck", "/deck", pages.deck),
        Route("predict", "/predict", chances.page),
        Route("night", "/night", nights.night),
        Route("nights", "/nights", nights.nights),
        Route("how", "/how-it-works", pages.how_it_works),
        *(Route(each.key, f"/{each.key}", partial(pages.whole_section, each)) for each in sections_in(Outlet.CARD)),
        Route("embed", "/embed", pages.embed),
        Route("badge", "/badge.svg", pages.badge, "image/svg+xml"),
        Route("preview", "/preview.png", _preview, "image/png"),
        Route("ratings_json", "/ratings.json", data.ratings, _JSON),
        Route("history_json", "/history.json", data.history, _JSON),
        Route("standings_csv", "/standings.csv", lambda visit: export.standings_csv(visit.report), "text/csv"),
        Route("openapi", "/openapi.json", lambda visit: data.as_text(openapi.description()), _JSON),
    ]


def scoreboard_routes(boards: Scoreboards) -> Blueprint:
    blueprint = Blueprint("scoreboard", __name__)
    blueprint.record_once(lambda state: set_up_templates(state.app))

    def serve(route: Route, token: str = "") -> Response:
        current = boards.current_for(token)
        default = current.report.selection.masked
        try:
            with boards.open(current, selection_asked(default)) as report:
                visit = Visit(report, current.stale, default, current.seconds_old)
                response = Response(route.view(visit), mimetype=route.mimetype)
        except BadSelection as refusal:
            raise HttpError(400, refusal.code, str(refusal)) from None
        # Browsers ask again each time, and mostly get a 304. So a revoked link stops at once.
        response.headers["Cache-Control"] = "no-cache"
        if current.stale:
            response.headers["X-Podrank-Stale"] = "true"
        # After a 304 a cache keeps the headers that it had, so old and fresh replies never share a tag.
        # It is weak, because the same tag stands for the compressed reply.
        response.set_etag(generate_etag(response.get_data()) + ("-stale" if current.stale else ""), weak=True)
        response.make_conditional(request)
        return response

    for route in routes():
        blueprint.add_url_rule(route.path, route.name, partial(serve, route))

    @blueprint.before_app_request
    def find_home() -> None:
        """Goes by path rather than by route, so that every 404 below a token looks the same."""
        link = _BELOW_A_TOKEN.match(request.path)
        if not boards.is_public or link:
            g.home = request.script_root + (quote(link[0]) if link and boards.is_public else "/")
            g.is_framed = request.endpoint == "scoreboard.embed"
            if g.is_framed and request.args.get("theme") in pages.THEMES:
                g.theme = request.args["theme"]

    @blueprint.after_app_request
    def guard(response: Response) -> Response:
        if "home" in g:
            response.headers.update({**_FOR_ANY_ORIGIN, **page_headers(may_be_framed=g.is_framed)})
        return response

    return blueprint
