"""Error replies, all of one shape."""

from flask import Flask, Response, jsonify, render_template, request
from werkzeug.exceptions import HTTPException

from podrank.model import limits
from podrank.web.logs import log_crash


class HttpError(Exception):
    def __init__(self, status: int, code: str, message: str) -> None:
        self.status, self.code, self.message = status, code, message

    def reply(self) -> Response:
        """JSON, unless a browser is asking for a page."""
        wanted = request.accept_mimetypes
        if request.method == "GET" and wanted["text/html"] > wanted["application/json"]:
            response = Response(render_template("error.html", message=self.message))
        else:
            response = jsonify(error={"code": self.code, "message": self.message})
        response.status_code = self.status
        response.headers["Cache-Control"] = "no-store"
        if self.status in (429, 503):
            response.headers["Retry-After"] = "60"
        return response


def not_found() -> HttpError:
    """The same for a forged, revoked or unshared link, so that it tells a stranger nothing."""
    return HttpError(
        404, "not_found", "There is nothing here. The link may have ended, or a player's name may have changed."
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
