"""A Google Sheet's address and id."""

import re

from podrank.model.problems import Refusal
from podrank.model.text import quote

SPREADSHEET_ID = re.compile(r"[\w-]{1,128}", re.ASCII)
_SHEET_URL = re.compile(
    rf"(?:https?://)?docs\.google\.com/(?:a/[^/]+/)?spreadsheets/(?:u/\d+/)?d/(?!e/)({SPREADSHEET_ID.pattern})"
)


def is_url(location: str) -> bool:
    return location.startswith(("https://", "http://", "docs.google.com/"))


def spreadsheet_id_of(location: str) -> str:
    """From a Sheet's URL, or the id itself."""
    if match := _SHEET_URL.match(location.strip()):
        return match[1]
    if SPREADSHEET_ID.fullmatch(location.strip()):
        return location.strip()
    raise Refusal(
        f"{quote(location)} is not a Google Sheet's address.",
        "Open the spreadsheet and copy the address from the browser: https://docs.google.com/spreadsheets/d/...",
    )
