"""The entry link and its screen's. Users keep their tokens, and spreadsheets their mark, so no format ever changes."""

from dataclasses import dataclass, field

from podrank.web.keys import Keys, mark_of

MARK_KEY = "podrank.entry"  # spreadsheet metadata, which only editors can write. The add-on sets and removes it.
LONGEST_SECRET = 128
_ENTRY, _SCREEN = "entry:v1", "screen:v1"  # each has a key of its own


@dataclass(frozen=True)
class ScreenLink:
    """It holds only the hash of the entry link's secret, so it ends with that link and cannot be turned into it."""

    spreadsheet_id: str = field(repr=False)
    generation: int
    mark: str

    def token(self, keys: Keys) -> str:
        return keys.seal(_SCREEN, f"{self.spreadsheet_id}:{self.generation}:{self.mark}")


@dataclass(frozen=True)
class EntryLink:
    spreadsheet_id: str = field(repr=False)
    generation: int  # of the key that asked for it
    secret: str = field(repr=False)

    @property
    def mark(self) -> str:
        """The link works while the spreadsheet holds this."""
        return mark_of(self.spreadsheet_id, self.secret)

    @property
    def screen(self) -> ScreenLink:
        return ScreenLink(self.spreadsheet_id, self.generation, self.mark)

    def token(self, keys: Keys) -> str:
        return keys.seal(_ENTRY, f"{self.spreadsheet_id}:{self.generation}:{self.secret}")


def open_link(keys: Keys, token: str) -> EntryLink | None:
    parts = _parts_of(keys, _ENTRY, token)
    return EntryLink(*parts) if parts else None


def open_screen_link(keys: Keys, token: str) -> ScreenLink | None:
    parts = _parts_of(keys, _SCREEN, token)
    return ScreenLink(*parts) if parts else None


def _parts_of(keys: Keys, purpose: str, token: str) -> tuple[str, int, str] | None:
    """None if we did not make it for this purpose, or its key has been revoked."""
    text = keys.unseal(purpose, token)
    if not text:
        return None
    spreadsheet_id, generation, last = text.split(":", 2)
    return (
        (spreadsheet_id, int(generation), last) if int(generation) >= keys.minimum_generation(spreadsheet_id) else None
    )
