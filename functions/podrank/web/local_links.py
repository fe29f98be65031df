"""The tokens of `podrank serve`. Under --host they are kept in a file, so that printed codes last through a restart."""

import hmac
import json
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from podrank.files.whole import write_whole
from podrank.model.problems import Refusal
from podrank.web.errors import not_found

_TOKEN_BYTES = 18


class Tokens(NamedTuple):
    """Any site can send a request to this computer, but none can guess these. Users store them by these names."""

    entry: str
    screen: str
    scoreboard: str


def _new_tokens() -> Tokens:
    return Tokens(*(secrets.token_urlsafe(_TOKEN_BYTES) for _ in Tokens._fields))


@dataclass(frozen=True)
class LocalLinks:
    tokens: Tokens
    path: Path | None = None  # where they are kept

    def check(self, given: str, own: str) -> None:
        """Raises the usual 404 for a wrong token, and for any once their file has been deleted."""
        if not hmac.compare_digest(given.encode(), own.encode()) or (self.path and not self.path.exists()):
            raise not_found()


def for_this_run() -> LocalLinks:
    return LocalLinks(_new_tokens())


def kept_in(path: Path) -> LocalLinks:
    """The links in that file, which is made if need be."""
    try:
        if not path.exists():
            write_whole(path, json.dumps(_new_tokens()._asdict(), indent=1).encode())
        tokens = Tokens(**json.loads(path.read_bytes()))
    except OSError as error:
        raise Refusal(f"Cannot keep the links in {path}: {error.strerror}.", "Check the folder.") from None
    except (ValueError, TypeError):
        tokens = None
    if not tokens or not all(isinstance(token, str) and len(token) >= _TOKEN_BYTES for token in tokens):
        raise Refusal(f"{path} does not hold Podrank's links.", "Delete it or move it away, and new ones are made.")
    return LocalLinks(tokens, path)
