"""What the entry page needs of a Google Sheet, even while its log cannot be rated."""

from contextlib import suppress

from podrank.model.problems import Refusal
from podrank.model.settings_tab import read_settings
from podrank.model.tabs import SETTINGS_TAB
from podrank.reading.log import Log, NeedsWhole, log_kind
from podrank.reading.roster import roster_or_empty
from podrank.report.base import Report
from podrank.report.report import rate
from podrank.sheets.entered import entered_in, round_in
from podrank.sheets.spreadsheet import Snapshot
from podrank.web.entry.ledger import Ledger
from podrank.web.entry.rounds import stored_round
from podrank.web.entry.store import LogState, moment_in


def state_of(
    snapshot: Snapshot, earlier: LogState | None, now: float, scoreboard: str | None, awaits_rating: bool
) -> LogState:
    result, structure = snapshot.result, snapshot.structure
    is_rated = not isinstance(result, Refusal)
    return LogState(
        entered_in(snapshot),
        stored_round(round_in(structure)),
        _makeshift_report(snapshot, earlier) if isinstance(result, Refusal) else result,
        is_rated and not awaits_rating,
        structure.zone,
        now,
        is_quiz(snapshot, earlier),
        scoreboard,
        is_rated and awaits_rating,
    )


def ledger_in(snapshot: Snapshot, now: float) -> Ledger:
    """Needs no reading of the log."""
    book, structure = snapshot.book, snapshot.structure
    settings, moment = read_settings(book.tab(SETTINGS_TAB)).settings, moment_in(structure.zone, now)
    return Ledger(entered_in(snapshot), stored_round(round_in(structure)), settings, roster_or_empty(book), moment)


def is_quiz(snapshot: Snapshot, earlier: LogState | None) -> bool:
    if not isinstance(snapshot.result, Refusal):
        return snapshot.result.log.is_quiz
    with suppress(NeedsWhole):
        if (kind := log_kind(snapshot.book, snapshot.today)) in ("quiz", "games"):
            return kind == "quiz"
    return bool(earlier and earlier.is_quiz)


def _makeshift_report(snapshot: Snapshot, earlier: LogState | None) -> Report:
    """The settings and players that can be read, with the games that were last seen."""
    book, roster = snapshot.book, roster_or_empty(snapshot.book)
    settings = read_settings(book.tab(SETTINGS_TAB)).settings
    played = earlier.last_rated.log.played if earlier else []
    return rate(Log([], played, settings, roster, [], [], book.title, snapshot.today))
