"""The entry page's HTML, its JavaScript modules, and the headers of everything below an entry link."""

import hashlib
from functools import cache

from flask import Blueprint, Response, render_template, url_for

from podrank.sections.export import Json
from podrank.web.errors import not_found
from podrank.web.templating import page_headers, scripts_in

_A_YEAR = 365 * 24 * 3600


@cache
def _version() -> str:
    """A hash of the modules. It is in their addresses, so a phone can keep them and never mixes two releases."""
    return hashlib.sha256(repr(sorted(scripts_in("entry").items())).encode()).hexdigest()[:12]


def module_routes() -> Blueprint:
    """Serves the modules. They are the same for every group, so they lie outside the link and can be cached."""
    routes = Blueprint("modules", __name__)

    @routes.get("/scripts/<version>/<name>")
    def module(version: str, name: str) -> Response:
        if version != _version() or name not in scripts_in("entry"):
            raise not_found()
        headers = {"Cache-Control": f"public, max-age={_A_YEAR}, immutable", "X-Content-Type-Options": "nosniff"}
        return Response(scripts_in("entry")[name], mimetype="text/javascript", headers=headers)

    return routes


def entry_page(evening: Json) -> str:
    addresses = {name: url_for("modules.module", version=_version(), name=name) for name in sorted(scripts_in("entry"))}
    return render_template("entry/page.html", evening=evening, modules=addresses)


def keep_private(response: Response, loads_modules: bool) -> Response:
    """The link is a secret, so no cache, frame, referrer or other origin gets anything."""
    response.headers.update({**page_headers(loads_modules=loads_modules), "Cache-Control": "no-store"})
    for name in [name for name, _ in response.headers if name.startswith("Access-Control-")]:
        del response.headers[name]
    return response
