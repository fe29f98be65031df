"""The entry page's HTML, and the headers of everything below an entry link."""

import re
from functools import cache

from flask import Response, render_template
from markupsafe import Markup

from podrank.sections.export import Json
from podrank.web.templating import STATIC, page_headers

# Each after those that it imports. They are sent as one script inside the page, so that one request loads it all.
_MODULES = ("dom", "server", "draft", "chooser", "dock", "games", "sides", "entering", "seating", "main")
_IMPORT = re.compile(r"^import [^;]*;\n", re.MULTILINE)


@cache
def _script() -> str:
    return "".join(_IMPORT.sub("", (STATIC / "entry" / f"{name}.js").read_text("utf-8")) for name in _MODULES)


def entry_page(evening: Json) -> str:
    return render_template("entry/page.html", evening=evening, program=Markup(_script()))


def keep_private(response: Response) -> Response:
    """The link lets its holder add games, so no cache, frame, referrer or other origin gets anything."""
    response.headers.update({**page_headers(only_script=_script()), "Cache-Control": "no-store"})
    for name in [name for name, _ in response.headers if name.startswith("Access-Control-")]:
        del response.headers[name]
    return response
