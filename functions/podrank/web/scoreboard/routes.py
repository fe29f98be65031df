"""The read-only routes: the same on the function, below a token, and under `podrank serve`."""

import base64
import json
from collections.abc import Callable
from datetime import date
from importlib.resources import files
from math import ceil

from flask import Blueprint, Response, request

from podrank.report.report import Period
from podrank.sections import export
from podrank.web.board import Boards
from podrank.web.errors import HttpError
from podrank.web.scoreboard import pages
from podrank.web.scoreboard.visit import Visit, whole_number

_HISTORY_PAGE, _LARGEST_HISTORY_PAGE = 500, 2_000
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; form-action 'self'; base-uri 'none'"

View = Callable[[Visit], str | bytes]


def _json(data: export.Json) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def ratings(visit: Visit) -> str:
    return _json({"title": visit.report.log.title, "stale": visit.stale, **export.ratings(visit.report)})


def history(visit: Visit) -> str:
    page, size = whole_number("page", 1), whole_number("per_page", _HISTORY_PAGE, _LARGEST_HISTORY_PAGE)
    total = visit.report.history_length
    last = max(1, ceil(total / size))
    return _json(
        {
            "stale": visit.stale,
            "page": page,
            "pages": last,
            "total": total,
            "next": visit.url("history", page=page + 1, per_page=size, _external=True) if page < last else None,
            "history": list(export.history(visit.report, (page - 1) * size, size)),
        }
    )


def _shipped(name: str) -> bytes:
    return (files("podrank.web") / "static" / name).read_bytes()


def preview(visit: Visit) -> bytes:
    """The picture is kept as text, because that is all that Terraform can zip from a list of files."""
    return base64.b64decode(_shipped("preview.png.base64"))


_ROUTES: dict[str, tuple[str, str, View]] = {
    "home": ("/", "text/html", pages.home),
    "player": ("/player", "text/html", pages.player),
    "predict": ("/predict", "text/html", pages.predict),
    "how": ("/how-it-works", "text/html", pages.how_it_works),
    "embed": ("/embed", "text/html", pages.embed),
    "badge": ("/badge.svg", "image/svg+xml", pages.badge),
    "preview": ("/preview.png", "image/png", preview),
    "ratings": ("/ratings.json", "application/json", ratings),
    "history": ("/history.json", "application/json", history),
    "standings": ("/standings.csv", "text/csv", lambda visit: export.standings_csv(visit.report)),
    "openapi": ("/openapi.json", "application/json", lambda visit: _shipped("openapi.json")),
}


def _period() -> Period:
    try:
        start, end = (date.fromisoformat(text) if (text := request.args.get(name)) else None for name in Period._fields)
    except ValueError:
        raise HttpError(400, "bad_period", "Write start and end like 2026-01-31.") from None
    if start and end and start > end:
        raise HttpError(400, "bad_period", "The period ends before it starts. Swap the two dates.")
    return Period(start, end)


def scoreboard_routes(boards: Boards) -> Blueprint:
    routes = Blueprint("scoreboard", __name__)

    def serve(token: str = "") -> Response:
        _, mimetype, view = _ROUTES[str(request.endpoint).partition(".")[2]]
        with boards.open(token, _period) as (edition, report):
            response = Response(view(Visit(report, edition.report, edition.stale)), mimetype=mimetype)
        # Browsers ask again each time, and mostly get a 304. So a revoked link stops at once.
        response.headers["Cache-Control"] = "no-cache"
        if edition.stale:
            response.headers["X-Podrank-Stale"] = "true"
        response.add_etag()
        response.make_conditional(request)
        return response

    for name, (path, _, _) in _ROUTES.items():
        routes.add_url_rule(path, name, serve)

    @routes.after_app_request
    def guard(response: Response) -> Response:
        """By path rather than by route, so that every 404 below a token looks the same."""
        if request.blueprint == routes.name or request.path.startswith("/p/"):
            framing = (
                ""
                if request.endpoint == "scoreboard.embed" and response.status_code < 400
                else "; frame-ancestors 'none'"
            )
            response.headers.update(
                {
                    "Access-Control-Allow-Origin": "*",
                    "Access-Control-Allow-Headers": "If-None-Match",
                    "Access-Control-Expose-Headers": "ETag, X-Podrank-Stale",
                    "Content-Security-Policy": _POLICY + framing,
                    "Referrer-Policy": "no-referrer",
                    "X-Content-Type-Options": "nosniff",
                    "X-Robots-Tag": "noindex",
                }
            )
        return response

    return routes
