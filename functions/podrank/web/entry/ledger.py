"""What the entry page keeps: the entered games and the round. Every save is a change from one ledger to the next."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from podrank.model import values
from podrank.model.entered import EnteredRow
from podrank.model.lazy import lazy
from podrank.model.nights import night_at
from podrank.model.settings import Settings
from podrank.reading.entered import EnteredTab
from podrank.reading.entered_rows import EnteredGame
from podrank.reading.extraction.reading import Reading
from podrank.reading.names import Names, person_called
from podrank.reading.roster import Roster
from podrank.web.entry.rounds import Round

CHANGE_WITHIN = timedelta(days=14)  # of a game's first entry


class Conflict(Exception):
    """A change that meets something which its sender may not have seen. The reply shows them that."""

    def __init__(self, code: str, message: str, game_id: str = "") -> None:
        self.code, self.message, self.game_id = code, message, game_id


@dataclass(frozen=True)
class Ledger:
    as_read: EnteredTab
    stored_round: Round | None  # which may be from an earlier night
    settings: Settings
    roster: Roster
    now: datetime  # in the log's time zone
    added: Sequence[EnteredRow] = ()  # to be appended

    def with_lines(self, lines: Sequence[EnteredRow]) -> "Ledger":
        return replace(self, added=[*self.added, *lines]) if lines else self

    def undo_line(self, game_id: str) -> EnteredRow:
        return {"Game ID": game_id, "Entered": self.now.replace(tzinfo=None), "Void": True}

    @lazy
    def entered(self) -> EnteredTab:
        return self.as_read.with_lines(self.added) if self.added else self.as_read

    @property
    def round(self) -> Round | None:
        return self.stored_round if self.stored_round and self.stored_round.day >= night_at(self.now) else None

    @lazy
    def names(self) -> Names:
        return Names(self.roster, self.settings.guests)

    def read(self, game_ids: Sequence[str] | None = None) -> Reading:
        """These games with their corrections, or all of them."""
        tab = self.entered if game_ids is None else self.entered.only(game_ids)
        return tab.read_alone(self.settings, self.roster, self.now.date())

    def age_of(self, game_id: str) -> timedelta:
        """How long ago a game was entered. Where the clocks went back and its time could be either, the nearer."""
        if not (entered := self.entered.time_of(game_id, self.settings, self.now.date())):
            return timedelta.max
        readings = (entered.replace(tzinfo=self.now.tzinfo, fold=fold) for fold in (0, 1))
        return timedelta(seconds=min(abs(self.now.timestamp() - reading.timestamp()) for reading in readings))

    def entered_within(self, span: timedelta) -> list[str]:
        return [game_id for game_id in self.entered.versions if self.age_of(game_id) <= span]

    def can_change(self, game_id: str) -> bool:
        versions = self.entered.versions.get(game_id)
        return versions is not None and self.age_of(versions.first.id) <= CHANGE_WITHIN

    def results_in(self, round_id: str) -> dict[int, str]:
        """For each table of a round that has a result, the id of its first game."""
        found: dict[int, str] = {}
        for game in self._games_in(round_id):
            if not game.is_void and (table := values.number(self.entered.cell(game.rows[0], "Table"))):
                found.setdefault(int(table), game.id)
        return found

    def tableless_in(self, round_id: str) -> list[str]:
        """The ids of a round's byes, and of its games whose players had been moved apart."""
        return [game.id for game in self._games_in(round_id) if not self.entered.cell(game.rows[0], "Table").text]

    def byes_in(self, round_id: str) -> dict[str, EnteredGame]:
        """A round's byes, void ones too, by `person_called`."""
        byes = (game for game in self._games_in(round_id) if values.is_bye(self.entered.cell(game.rows[0], "Place")))
        return {person_called(self.entered.cell(bye.rows[0], "Player").text, self.names): bye for bye in byes}

    def _games_in(self, round_id: str) -> Iterator[EnteredGame]:
        for game_id, versions in self.entered.versions.items():
            game = versions.latest
            if game.id == game_id and game.rows and self.entered.cell(game.rows[0], "Round ID").text == round_id:
                yield game


Change = Callable[[Ledger], Ledger]  # gives the same ledger if it has been made already, and raises if it is refused
