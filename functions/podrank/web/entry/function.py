"""The entry page and the screen on the function, and the add-on's call for their links."""

from dataclasses import replace

from flask import Blueprint, g, request, url_for

from podrank.sections.export import Json
from podrank.web.cache import Cached
from podrank.web.entry.batch import WaitingChanges
from podrank.web.entry.links import LONGEST_SECRET, EntryLink, ScreenLink, open_link, open_screen_link
from podrank.web.entry.routes import page_routes
from podrank.web.entry.screen import qr_code, screen_routes
from podrank.web.entry.sheet import SheetStore
from podrank.web.errors import HttpError, not_found
from podrank.web.private import authorised
from podrank.web.service import Service


def entry_routes(service: Service) -> Blueprint:
    routes = Blueprint("phone", __name__)
    waiting = WaitingChanges()

    def store_behind(link: ScreenLink | None) -> SheetStore:
        if not link or service.ended.has_ended(link.spreadsheet_id, link.mark):
            raise not_found()
        g.spreadsheet_id = link.spreadsheet_id  # for the log, which hashes it
        return SheetStore(service, waiting, link)

    def for_a_phone(token: str) -> SheetStore:
        link = open_link(service.keys, token)
        return store_behind(link.screen if link else None)

    def for_a_screen(token: str) -> SheetStore:
        return store_behind(open_screen_link(service.keys, token))

    @routes.post("/entry-link")
    def entry_link() -> tuple[Json, dict[str, str]]:
        """A key alone shows and adds nothing: the link works only once an editor has stored its mark."""
        spreadsheet_id, body = authorised(service)
        secret = body.get("secret")
        if not (isinstance(secret, str) and secret.isprintable() and 0 < len(secret.encode()) <= LONGEST_SECRET):
            raise HttpError(400, "bad_secret", f'"secret" must be a random text of 1 to {LONGEST_SECRET} characters.')
        link = EntryLink(spreadsheet_id, int(request.headers["X-Podrank-Key"].partition(".")[0]), secret)
        service.ended.reopen(link.mark)
        service.cache.amend(spreadsheet_id, lambda cached: _with_only(cached, link.mark))
        url = url_for(".entry.page", token=link.token(service.keys), _external=True)
        screen = url_for(".screen.page", token=link.screen.token(service.keys), _external=True)
        return {"url": url, "qr": qr_code(url), "screen": screen}, {"Cache-Control": "no-store"}

    routes.register_blueprint(page_routes(for_a_phone))
    routes.register_blueprint(screen_routes(for_a_screen))
    return routes


def _with_only(cached: Cached, mark: str) -> Cached:
    """What is cached, without any other link's mark if this one is new."""
    return cached if mark in cached.entry_marks else replace(cached, entry_marks=())
