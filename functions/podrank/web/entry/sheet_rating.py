"""What a visit to the entry page and a save have in common on the function: the cached state, and rating it."""

from podrank.sheets.errors import SheetsError, unavailable
from podrank.sheets.spreadsheet import Snapshot, Spreadsheet
from podrank.web.cache import Cached
from podrank.web.entry.store import LogState
from podrank.web.errors import HttpError, not_found
from podrank.web.locks import Busy
from podrank.web.logs import log, log_crash
from podrank.web.service import Service


def state_in(cached: Cached) -> LogState:
    if isinstance(cached.state, LogState):
        return cached.state
    raise HttpError(422, cached.state.code, cached.state.message) if cached.state else unavailable()


def ended(service: Service, mark: str, error: SheetsError | None = None) -> HttpError:
    """Notes that a link has ended, so that it costs no more calls, and gives the reply."""
    if error and error.code == "not_shared":
        service.ended.note_unshared([mark])
    else:
        service.ended.note_missing(mark)
    return not_found()


def rated(service: Service, spreadsheet: Spreadsheet, just_read: Snapshot | None = None) -> LogState | None:
    """The state after a recalculation, or None if that failed. No failure may hide that the games are saved."""
    try:
        service.recalculate_in_turn(spreadsheet, just_read=just_read)
    except (SheetsError, Busy) as error:
        log("not recalculated", "WARNING", spreadsheet.id, code=error.code)
        return None
    except Exception as error:
        log_crash(error)
        return None
    return service.cache.entry_state(spreadsheet.id)
