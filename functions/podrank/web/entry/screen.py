"""The screen: a page for a TV and for players' phones that shows the round, and can change nothing."""

from collections.abc import Callable

from flask import Blueprint, Response, render_template, request

from podrank.web.entry.leaders import leaders_of, swiss_points
from podrank.web.entry.page import keep_private
from podrank.web.entry.store import NoEntryPage, Store
from podrank.web.templating import set_up_templates

PREFIX = "/s/"


def screen_path(token: str) -> str:
    return f"{request.script_root}{PREFIX}{token}/"


def qr_code(url: str) -> str:
    """As a data URI."""
    import segno

    return segno.make_qr(url).svg_data_uri(scale=4, light="#fff")


def screen_routes(store_for: Callable[[str], Store]) -> Blueprint:
    """`store_for` raises the usual 404 for a token that is not ours. Register it before routes that allow CORS."""
    routes = Blueprint("screen", __name__, url_prefix=f"{PREFIX}<token>")
    routes.record_once(lambda state: set_up_templates(state.app))

    def render(template: str, token: str, in_background: bool, **more: str) -> str:
        store = store_for(token)
        state = store.look(in_background)
        if state.is_quiz:
            return render_template("error.html", message=str(NoEntryPage()), retry=None, home=None)
        ledger = state.ledger(store.now())
        done = ledger.results_in(ledger.round.id) if ledger.round else {}
        leaders = leaders_of(state.report) if state.is_current else None
        points = swiss_points(state, ledger)
        return render_template(template, round=ledger.round, done=done, points=points, leaders=leaders, **more)

    @routes.get("/")
    def page(token: str) -> str:
        store_for(token)  # so that a forged link costs no drawing
        return render("screen/page.html", token, in_background=False, qr=qr_code(request.base_url))

    @routes.get("/now")
    def now(token: str) -> str:
        """The part of the page that changes, which the page asks for by itself."""
        return render("screen/now.html", token, in_background=True)

    @routes.after_app_request
    def guard(response: Response) -> Response:
        """Sets the headers by path rather than by route, so that every 404 below a token looks the same."""
        return keep_private(response, loads_modules=False) if request.path.startswith(PREFIX) else response

    return routes
