"""Where entered games and the round are kept, as the entry page and the screen see it."""

from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from typing import NamedTuple, Protocol

from podrank.model.lazy import lazy
from podrank.model.problems import Refusal
from podrank.reading.entered import EnteredTab
from podrank.report.base import Report
from podrank.report.regulars import Regulars
from podrank.report.report import rate
from podrank.web.entry.fields import BadFields
from podrank.web.entry.ledger import Change, Conflict, Ledger
from podrank.web.entry.rounds import Round
from podrank.web.errors import HttpError

REFUSALS = (BadFields, Conflict, HttpError)  # what a change raises


class NoEntryPage(Refusal):
    code = "quiz_ladder"

    def __init__(self) -> None:
        super().__init__("This log is a quiz ladder, which has no entry page.", "Add attempts to the log itself.")


@dataclass(frozen=True)
class LogState:
    """A log, its entered games and its round, as they were when they were read."""

    entered: EnteredTab
    stored_round: Round | None
    last_rated: Report
    is_current: bool  # whether `last_rated` is. It is not while the log has a question, or a new game is unrated
    zone: tzinfo
    read_at: float  # in seconds since 1970
    is_quiz: bool = False
    scoreboard: str | None = None  # the scoreboard's address, if there is one
    awaits_rating: bool = False  # whether a game was entered, and no recalculation has put it in Standings

    def ledger(self, now: float) -> Ledger:
        """At this time, in seconds since 1970."""
        log = self.last_rated.log
        return Ledger(self.entered, self.stored_round, log.settings, log.roster, moment_in(self.zone, now))

    def awaiting_a_rating(self) -> "LogState":
        return replace(self, is_current=False, awaits_rating=True)

    @lazy
    def report(self) -> Report:
        """Every game that is known, as pages may show it. Its ratings are right only if `is_current`."""
        if self.is_current:
            return self.last_rated.masked
        log = self.last_rated.log
        typed = [game for game in log.played if not game.occasion.entered_as]
        entered = [game for _, game in self.ledger(self.read_at).read().played]
        return rate(replace(log, played=[*typed, *entered])).masked

    @lazy
    def regulars(self) -> Regulars:
        return Regulars(self.report.log)


def moment_in(zone: tzinfo, seconds: float) -> datetime:
    return datetime.fromtimestamp(int(seconds), zone)


class Receipt(NamedTuple):
    state: LogState  # afterwards
    is_new: bool  # False if the change had been made already
    refusal: Exception | None = None  # one of REFUSALS


class Store(Protocol):
    """Serves one request. Its methods raise the usual 404 if its link has ended."""

    group: str  # the same under any link to this log, and no secret. A phone keeps its unsent games under it
    screen_token: str

    def now(self) -> float: ...

    def look(self, in_background: bool = False) -> LogState:
        """The state to show. It may be a little old, and older still for a page that is updating `in_background`."""

    def recall(self, in_background: bool = False) -> LogState:
        """The same, but it may also bring Standings up to date."""

    def commit(self, change: Change) -> Receipt:
        """Makes the change to what is stored just now, and rates the log. If that fails, the state is not current."""
