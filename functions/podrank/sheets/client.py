"""The one place that talks to the Sheets API: timeouts, bounded retries, and a session for each thread."""

import codecs
import io
import json
import os
import re
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import google.auth
import httplib2
import requests
from google.auth.credentials import Credentials
from google.auth.exceptions import GoogleAuthError, TransportError
from google.auth.transport.requests import AuthorizedSession
from googleapiclient.discovery import build_from_document
from googleapiclient.discovery_cache import get_static_doc
from googleapiclient.errors import HttpError
from googleapiclient.model import JsonModel
from tenacity import Retrying, retry_if_exception, stop_after_attempt, stop_before_delay, wait_exponential_jitter

from podrank.model import limits
from podrank.sheets.errors import SheetsError, explain, no_credentials, too_large, unavailable

Json = dict[str, Any]
Hook = Callable[[Json], Any]

ENDPOINT = "https://sheets.googleapis.com/"
_SCOPE = "https://www.googleapis.com/auth/spreadsheets"
_RETRY_WITHIN_SECONDS = 30
_CONNECT_SECONDS = 5
_CHUNK_BYTES = 2**20
# With one emoji left in it, Python would hold a whole reply at four bytes a character: too much for the largest.
_WIDE = re.compile("[\U00010000-\U0010ffff]")


def _escaped(wide: re.Match[str]) -> str:
    return json.dumps(wide[0]).strip('"')


def serialise(body: object) -> bytes:
    return json.dumps(body, separators=(",", ":"), ensure_ascii=False, allow_nan=False).encode()


class _CompactModel(JsonModel):  # type: ignore[misc]
    def serialize(self, body_value: Json) -> bytes:
        return serialise(body_value)


@dataclass(frozen=True)
class _Transport:
    """A requests session in the shape of httplib2, whose own connections are not safe under threads."""

    session: requests.Session
    timeout: float

    def request(
        self, uri: str, method: str = "GET", body: bytes | None = None, headers: Json | None = None, **_: object
    ) -> tuple[httplib2.Response, bytes]:
        timeout = (_CONNECT_SECONDS, self.timeout)
        with self.session.request(method, uri, data=body, headers=headers, timeout=timeout, stream=True) as reply:
            content = io.BytesIO()
            for text in codecs.iterdecode(reply.iter_content(_CHUNK_BYTES), "utf-8"):
                content.write((text if text.isascii() else _WIDE.sub(_escaped, text)).encode())
                if content.tell() > limits.SHEET_BYTES:
                    raise too_large()
        return httplib2.Response({**reply.headers, "status": reply.status_code}), content.getvalue()


@cache
def _resource(endpoint: str) -> Any:
    document = json.loads(get_static_doc("sheets", "v4"))
    # The client turns the schemas into 68 MB of docstrings, and uses them for nothing else.
    document["schemas"] = {name: {"id": name, "type": "object", "properties": {}} for name in document["schemas"]}
    options = {"api_endpoint": endpoint}
    return build_from_document(document, http=object(), model=_CompactModel(), client_options=options).spreadsheets()


@dataclass(frozen=True)
class Client:
    endpoint: str = ENDPOINT
    credentials: Credentials | None = None
    api_key: str | None = field(default=None, repr=False)
    account: str | None = None
    attempts: int = 4
    timeout: float = 60
    sleep: Callable[[float], None] = time.sleep
    pace: Callable[[bool], None] = lambda is_write: None  # called before each request, and may wait or refuse
    _local: threading.local = field(default_factory=threading.local, repr=False)

    def get(self, spreadsheet_id: str, fields: str, ranges: Sequence[str] = (), hook: Hook | None = None) -> Json:
        """`hook` sees each object of the reply as it is parsed, and can make it smaller."""
        ranged = {"ranges": list(ranges)} if ranges else {}
        call = _resource(self.endpoint).get(spreadsheetId=spreadsheet_id, fields=fields, prettyPrint=False, **ranged)
        return self._call(call, False, hook, lambda error: error.is_passing)

    def write(
        self,
        spreadsheet_id: str,
        batch: Sequence[Json],
        fields: str = "",
        ranges: Sequence[str] = (),
        hook: Hook | None = None,
    ) -> Json:
        """Gives those fields and ranges as they are after the write, which costs no read.

        Only a 429 is sent again. After any other failure the batch may have landed, so the caller reads first.
        """
        body: Json = {"requests": batch}
        if ranges:
            body |= {
                "includeSpreadsheetInResponse": True,
                "responseIncludeGridData": True,
                "responseRanges": list(ranges),
            }
        wanted = f"updatedSpreadsheet({fields})" if ranges else "spreadsheetId"
        call = _resource(self.endpoint).batchUpdate(
            spreadsheetId=spreadsheet_id, body=body, fields=wanted, prettyPrint=False
        )
        try:
            return dict(self._call(call, True, hook, lambda error: error.code == "quota").get("updatedSpreadsheet", {}))
        except SheetsError as error:
            error.may_have_landed = error.code == "unavailable"
            raise

    def _call(self, call: Any, is_write: bool, hook: Hook | None, again: Callable[[SheetsError], bool]) -> Json:
        call.postproc = lambda _, content: json.loads(content, object_hook=hook)
        retrying = Retrying(
            retry=retry_if_exception(lambda error: isinstance(error, SheetsError) and again(error)),
            stop=stop_after_attempt(self.attempts) | stop_before_delay(_RETRY_WITHIN_SECONDS),
            wait=wait_exponential_jitter(),
            sleep=self.sleep,
            reraise=True,
        )
        return retrying(self._once, call, is_write)

    def _once(self, call: Any, is_write: bool) -> Json:
        self.pace(is_write)
        try:
            return dict(call.execute(http=_Transport(self._session(), self.timeout)))
        except HttpError as error:
            raise explain(error.status_code, error.content, self._whom_to_share_with()) from None
        except (requests.RequestException, TransportError, ValueError):  # the last is a 200 that is not JSON
            raise unavailable() from None
        except GoogleAuthError as error:
            # A token that could not be fetched says "not retryable" even when only the connection failed.
            is_passing = error.retryable or isinstance(error.__cause__, TransportError)
            raise (unavailable() if is_passing else no_credentials()) from None

    def _session(self) -> requests.Session:
        if not hasattr(self._local, "session"):
            self._local.session = AuthorizedSession(self.credentials) if self.credentials else requests.Session()
            self._local.session.params = {"key": self.api_key}
            if not self.endpoint.startswith("https:"):
                self._local.session.trust_env = False  # an emulator is never behind a proxy
        session: requests.Session = self._local.session
        return session

    def _whom_to_share_with(self) -> str:
        if self.api_key:
            return '"Anyone with the link" as Viewer, which is all that an API key can read'
        known = self.account or getattr(self.credentials, "service_account_email", "")
        return f"{known if '@' in known else 'the Google account that Podrank runs as'} as an Editor"


def connect(api_key: str | None = None) -> Client:
    """Uses the emulator if one is set, else the API key, else Google's default credentials."""
    account = os.environ.get("PODRANK_ACCOUNT")
    if emulator := os.environ.get("SHEETS_EMULATOR_HOST"):
        return Client(f"http://{emulator}/", api_key=api_key, account=account)
    if api_key:
        return Client(api_key=api_key)
    try:
        return Client(credentials=google.auth.default(scopes=[_SCOPE])[0], account=account)
    except GoogleAuthError:
        raise no_credentials() from None
