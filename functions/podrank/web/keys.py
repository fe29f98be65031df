"""Keys and public links, derived from one master secret. Users store them, so their formats are fixed."""

import base64
import hashlib
import hmac
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESSIV

SHORTEST_SECRET = 32
MOST_GENERATIONS = 999_999
_KEY = re.compile(r"([1-9][0-9]{0,5})\.[\w-]{43}", re.ASCII)
_TOKEN = re.compile(r"[\w-]{24,256}", re.ASCII)


class BadConfiguration(Exception):
    pass


def _encode(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


@dataclass(frozen=True)
class Keys:
    secret: str = field(repr=False)
    minimum_generations: Mapping[str, int] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        if len(self.secret.strip()) < SHORTEST_SECRET:
            raise BadConfiguration(
                f"Set PODRANK_SECRET to the deployment's secret: {SHORTEST_SECRET} characters or more."
            )

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> "Keys":
        try:
            given = json.loads(environment.get("PODRANK_MIN_GENERATIONS") or "{}")
            minimums = {spreadsheet_id: int(number) for spreadsheet_id, number in given.items()}
        except (ValueError, TypeError, AttributeError):
            raise BadConfiguration('Set PODRANK_MIN_GENERATIONS to JSON such as {"<spreadsheet id>": 2}.') from None
        return cls(environment.get("PODRANK_SECRET", "").strip(), minimums)

    def _derive(self, purpose: str) -> bytes:
        return hmac.digest(self.secret.encode(), purpose.encode(), hashlib.sha256)

    def minimum_generation(self, spreadsheet_id: str) -> int:
        return self.minimum_generations.get(spreadsheet_id, 1)

    def key(self, spreadsheet_id: str, generation: int = 1) -> str:
        return f"{generation}.{_encode(self._derive(f'recalc:v1:{generation}:{spreadsheet_id}'))}"

    def accepts(self, spreadsheet_id: str, key: str) -> bool:
        match = _KEY.fullmatch(key)
        if not match or int(match[1]) < self.minimum_generation(spreadsheet_id):
            return False
        return hmac.compare_digest(key, self.key(spreadsheet_id, int(match[1])))

    def _cipher(self) -> "AESSIV":
        from cryptography.hazmat.primitives.ciphers.aead import AESSIV

        return AESSIV(self._derive("link:v1"))

    def token(self, spreadsheet_id: str, nonce: str) -> str:
        return _encode(self._cipher().encrypt(f"{spreadsheet_id}:{nonce}".encode(), None))

    def open(self, token: str) -> tuple[str, str] | None:
        """The spreadsheet id and nonce in a token, or None if we did not make it."""
        from cryptography.exceptions import InvalidTag

        if not _TOKEN.fullmatch(token):
            return None
        try:
            data = base64.urlsafe_b64decode(token + "==")
            spreadsheet_id, nonce = self._cipher().decrypt(data, None).decode().split(":")
        except (InvalidTag, ValueError):
            return None
        # Base64 has spare bits, so several spellings decode alike. Only ours counts.
        return (spreadsheet_id, nonce) if _encode(data) == token else None


def connection(url: str, spreadsheet_id: str, key: str, account: str | None) -> dict[str, str | None]:
    """What the add-on needs, and the same again as one code to paste."""
    parts = {"url": url.rstrip("/"), "spreadsheet_id": spreadsheet_id, "key": key, "account": account}
    code = base64.urlsafe_b64encode(json.dumps(parts, separators=(",", ":")).encode()).decode()
    return {**parts, "code": f"podrank1.{code.rstrip('=')}"}
