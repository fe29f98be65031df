"""Requests that change only how a tab looks. If Google refuses one, the ratings land without it."""

from collections.abc import Sequence

from podrank.sheets import edits
from podrank.sheets.client import Json
from podrank.sheets.errors import RefusedRequest
from podrank.sheets.structure import UNSTYLED

EVERY_KIND = "all that is cosmetic"
# The next run sees for itself that one of these is missing. A missing format has to be noted on its tab.
_SEEN = ("addChart", "updateChartSpec", "addProtectedRange")
_FORMATS = ("repeatCell", "updateDimensionProperties", "setDataValidation")


def kind_of(request: Json) -> str:
    return next(iter(request))


def is_cosmetic(request: Json) -> bool:
    kind = kind_of(request)
    fields = request[kind].get("fields", "")
    return kind in (*_SEEN, *_FORMATS) or fields == "userEnteredFormat" or fields.startswith("gridProperties.frozen")


def can_do_without(refused: RefusedRequest, batch: Sequence[Json]) -> bool:
    alike = [request for request in batch if kind_of(request) == refused.kind]
    named = [request for request in batch[refused.position :][:1] if kind_of(request) == refused.kind]
    return bool(alike) and not refused.is_race and all(map(is_cosmetic, named or alike))


def without(batch: Sequence[Json], kind: str) -> list[Json]:
    """Without the cosmetic requests of one kind."""
    kept, unstyled = [], {}
    for request in batch:
        if not is_cosmetic(request) or kind not in (EVERY_KIND, kind_of(request)):
            kept.append(request)
        elif kind_of(request) not in _SEEN:
            details = request[kind_of(request)]
            unstyled[(details.get("range") or details["properties"])["sheetId"]] = UNSTYLED
    return [*kept, *(request for sheet_id, state in unstyled.items() for request in edits.set_state(sheet_id, state))]
