"""What every page shares: strict templates, our own scripts, and the policy that lets nothing else run or load.

A script is a file in `static/`. A template includes it with `{{ script('name') }}`, and the policy allows it by its
hash, so it needs no route and works below any link. Only the entry page has enough code to need modules.
"""

import base64
import hashlib
from functools import cache
from importlib.resources import files

from flask.sansio.app import App
from jinja2 import StrictUndefined
from markupsafe import Markup

from podrank.model.text import count, ordinal
from podrank.report.words import day_in_words, fixed, headed, league_points_in_words, plain, signed, unrated_kinds

STATIC = files("podrank.web") / "static"


@cache
def scripts_in(*folders: str) -> dict[str, str]:
    """The scripts of `static/`, or of a folder below it, by their files' names."""
    found = (file for file in STATIC.joinpath(*folders).iterdir() if file.name.endswith(".js"))
    return {file.name: file.read_text("utf-8") for file in found}


def _script(name: str) -> Markup:
    text = scripts_in()[f"{name}.js"]
    return Markup(f'<script type="module">{text}</script>')


def script_hashes() -> list[str]:
    """As a policy lists them."""
    hashes = sorted(base64.b64encode(hashlib.sha256(text.encode()).digest()).decode() for text in scripts_in().values())
    return [f"'sha256-{digest}'" for digest in hashes]


@cache
def page_headers(may_be_framed: bool = False, loads_modules: bool = False) -> dict[str, str]:
    scripts = ["'self'"] if loads_modules else script_hashes()
    policy = [
        "default-src 'none'",
        " ".join(["script-src", *scripts]),
        "style-src 'unsafe-inline'",
        "img-src 'self' data:",
        "connect-src 'self'",
        "form-action 'self'",
        "base-uri 'none'",
        *([] if may_be_framed else ["frame-ancestors 'none'"]),
    ]
    return {
        "Content-Security-Policy": "; ".join(policy),
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "X-Robots-Tag": "noindex",
    }


def set_up_templates(app: App) -> None:
    """A name that a template gets wrong is an error, not a gap in the page."""
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    words = (count, ordinal, fixed, headed, plain, signed, unrated_kinds, league_points_in_words)
    app.jinja_env.globals.update({each.__name__: each for each in words}, script=_script, day=day_in_words)
