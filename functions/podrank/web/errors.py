"""Error replies, all of one shape."""

from flask import Flask, Response, g, jsonify, render_template, request
from werkzeug.exceptions import HTTPException

from podrank.model import limits
from podrank.web.badge import badge_svg
from podrank.web.logs import log_crash

_SECONDS_UNTIL_RETRY = 60
_ON_A_BADGE = {400: "this address has a mistake", 404: "not found"}


class HttpError(Exception):
    def __init__(self, status: int, code: str, message: str) -> None:
        self.status, self.code, self.message = status, code, message

    def reply(self) -> Response:
        """JSON, unless a browser is asking for a page or a picture. Routes may set `g.home` and `g.is_framed`.

        An error in a frame takes the frame's `g.theme`.
        """
        wanted = request.accept_mimetypes
        page, picture, data = (wanted[kind] for kind in ("text/html", "image/svg+xml", "application/json"))
        if request.method == "GET" and page > data:
            retry = _SECONDS_UNTIL_RETRY if self.status == 429 or self.status >= 500 else None
            template = "embed_error.html" if g.get("is_framed") else "error.html"
            response = Response(render_template(template, message=self.message, retry=retry, home=g.get("home")))
        elif request.method == "GET" and picture > data:
            words = _ON_A_BADGE.get(self.status, "unavailable just now")
            response = Response(badge_svg("Podrank", words), mimetype="image/svg+xml")
        else:
            response = jsonify(error={"code": self.code, "message": self.message})
        response.status_code = self.status
        response.headers["Cache-Control"] = "no-store"
        if self.status in (429, 503):
            response.headers["Retry-After"] = str(_SECONDS_UNTIL_RETRY)
        return response


def not_found() -> HttpError:
    """The same for a forged, revoked or unshared link, so that it tells a stranger nothing."""
    return HttpError(
        404, "not_found", "There is nothing here. The link may have ended, so ask your organiser for a new one."
    )


def too_large() -> HttpError:
    return HttpError(413, "too_large", f"The request is past the limit of {limits.REQUEST_BYTES >> 10} KB.")


def handle_errors(app: Flask) -> None:
    @app.errorhandler(Exception)
    def reply(error: Exception) -> Response:
        if isinstance(error, HTTPException) and error.code == 404:
            error = not_found()
        elif isinstance(error, HTTPException):
            error = HttpError(error.code or 400, error.name.lower().replace(" ", "_"), error.description or "")
        if not isinstance(error, HttpError):
            log_crash(error)
            error = HttpError(
                500, "internal", "Podrank hit a fault of its own. Try again, and report it if it repeats."
            )
        return error.reply()
