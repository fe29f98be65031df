"""The public link's nonce, kept in the spreadsheet's developer metadata."""

import hashlib
import secrets
from collections.abc import Callable
from typing import NamedTuple

from podrank.sheets import edits
from podrank.sheets.client import Json
from podrank.sheets.structure import LINK_ID, LINK_KEY

COPIED = "Not published: this is a copy. Untick Publish and tick it again for a link of its own."
REVOKE = edits.remove_metadata(LINK_ID)


class Link(NamedTuple):
    stored: str | None  # the metadata value, once `requests` have landed
    text: str | None  # for the status line; None leaves it alone
    requests: list[Json]


def _owner(spreadsheet_id: str) -> str:
    """Hashed, because the metadata goes with a copy, and the id of a link-shared spreadsheet is its password."""
    return hashlib.sha256(spreadsheet_id.encode()).hexdigest()[:32]


def nonce_in(stored: str | None, spreadsheet_id: str) -> str | None:
    """None if there is none, or if it was made for another spreadsheet."""
    owner, _, nonce = (stored or "").partition(":")
    return nonce if owner == _owner(spreadsheet_id) else None


def published(stored: str | None, spreadsheet_id: str, url_for: Callable[[str], str]) -> Link:
    """The fixed id makes Google refuse a second nonce, so two instances cannot mint two."""
    requests = []
    if stored is None:
        stored = f"{_owner(spreadsheet_id)}:{secrets.token_urlsafe(9)}"
        requests.append(edits.add_metadata(LINK_KEY, stored, {"spreadsheet": True}, metadataId=LINK_ID))
    nonce = nonce_in(stored, spreadsheet_id)
    return Link(stored, url_for(nonce) if nonce else COPIED, requests)
