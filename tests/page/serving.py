"""Two servers on loopback: a host of static files, and a stand-in for Google's export of a Sheet."""

import gzip
import logging
import mimetypes
from contextlib import contextmanager
from functools import cache
from threading import Thread

from werkzeug.serving import make_server
from werkzeug.wrappers import Request, Response

from tests.logs import ROOT
from tests.loopback import CHROMIUM_FLAGS

BUILT = ROOT / "dist" / "page"
_LONGEST_HOLD = 120  # seconds
BELOW = "/someone/podrank/"
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
EXPORT_HOSTS = ("docs.google.com", "doc-00-sheets.googleusercontent.com")


@contextmanager
def listening(respond, **options):
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    server = make_server("127.0.0.1", 0, Request.application(respond), threaded=True, **options)
    Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield server.port
    finally:
        server.shutdown()


@cache
def _compressed(path):
    return gzip.compress(path.read_bytes(), compresslevel=6)


class StaticHost:
    """Serves a folder below a path, with gzip for all but archives, and lets nothing be cached without asking."""

    def __init__(self, folder=BUILT):
        self.folder, self.sent, self.missing = folder, [], set()
        self.held = {}  # for a file's name, the event that its reply waits for

    def __call__(self, request):
        path = self.folder / (request.path.removeprefix(BELOW) or "index.html")
        if not request.path.startswith(BELOW) or not path.is_file() or path.name in self.missing:
            self.sent.append((request.path, None))
            return Response(status=404)
        if path.name in self.held:
            self.held[path.name].wait(_LONGEST_HOLD)
        is_packed = path.suffix == ".zip"
        body = path.read_bytes() if is_packed else _compressed(path)
        self.sent.append((path.name, len(body)))
        headers = {"Cache-Control": "no-cache", **({} if is_packed else {"Content-Encoding": "gzip"})}
        return Response(body, headers=headers, mimetype=mimetypes.guess_type(path)[0])


class Export:
    """A shared tab redirects to another host, and both replies allow the page. A restricted Sheet's does not."""

    def __init__(self):
        self.tabs, self.requests, self.held = {}, [], None

    def __call__(self, request):
        self.requests.append(request.url)
        if self.held:
            self.held.wait(_LONGEST_HOLD)
        if request.host == EXPORT_HOSTS[1]:
            text = self.tabs[request.args["id"]][request.args["gid"]]
            return Response(text, mimetype="text/csv", headers={"Access-Control-Allow-Origin": "*"})
        sheet = request.path.removeprefix("/spreadsheets/d/").removesuffix("/export")
        if sheet not in self.tabs or request.args.get("format") != "csv":
            return Response("Sign in", status=401, mimetype="text/html")
        gid, allowed = request.args.get("gid", "0"), {"Access-Control-Allow-Origin": request.origin}
        if gid not in self.tabs[sheet]:
            return Response(status=400, headers=allowed)
        return Response(
            status=307, headers={"Location": f"https://{EXPORT_HOSTS[1]}/x?id={sheet}&gid={gid}", **allowed}
        )


def flags_for(export_port):
    """Google's two names lead to the stand-in on loopback, and no other name leads anywhere."""
    rules = "".join(f"MAP {host} 127.0.0.1:{export_port}, " for host in EXPORT_HOSTS)
    return [*(flag.replace("rules=", f"rules={rules}") for flag in CHROMIUM_FLAGS), "--ignore-certificate-errors"]
