"""The entry link. Users keep its token, and their spreadsheets its mark, so neither format ever changes."""

from dataclasses import dataclass, field

from podrank.web.keys import Keys, mark_of

MARK_KEY = "podrank.entry"  # spreadsheet metadata, which only editors can write. The add-on sets and removes it.
LONGEST_SECRET = 128
_PURPOSE = "entry:v1"


@dataclass(frozen=True)
class EntryLink:
    spreadsheet_id: str = field(repr=False)
    generation: int  # of the key that asked for it
    secret: str = field(repr=False)

    @property
    def mark(self) -> str:
        """The link works while the spreadsheet holds this."""
        return mark_of(self.spreadsheet_id, self.secret)

    def token(self, keys: Keys) -> str:
        return keys.seal(_PURPOSE, f"{self.spreadsheet_id}:{self.generation}:{self.secret}")


def open_link(keys: Keys, token: str) -> EntryLink | None:
    """None if we did not make it, or its key has been revoked."""
    text = keys.unseal(_PURPOSE, token)
    if not text:
        return None
    spreadsheet_id, generation, secret = text.split(":", 2)
    link = EntryLink(spreadsheet_id, int(generation), secret)
    return link if link.generation >= keys.minimum_generation(spreadsheet_id) else None
