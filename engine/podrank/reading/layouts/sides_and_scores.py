"""A row per game, with a score, a place or a result beside each side."""

from collections.abc import Sequence

from podrank.model.cells import Row
from podrank.model.games import Side
from podrank.model.problems import Refusal
from podrank.model.settings import Settings
from podrank.model.text import quote
from podrank.reading import doubts
from podrank.reading.columns import Columns
from podrank.reading.layouts.base import GameLayout
from podrank.reading.roles import RESULT_KINDS, Group
from podrank.reading.slots import seat_slots, sides_of


class SidesAndScores(GameLayout):
    name = "sides and scores"

    @staticmethod
    def fits(columns: Columns, settings: Settings) -> bool:
        sides = sides_of(columns, Group.SEAT, Group.NAMED)
        results = (column for kind in RESULT_KINDS for column in columns.having(kind, Group.SEAT, Group.NAMED))
        return len(sides) > 1 and any(column.role.side in sides for column in results)

    def take_columns(self) -> None:
        self._slots = seat_slots(self.source)
        # Between two sides, one side's win or loss says it all.
        self._one_result = len(self._slots) == 2 and sum(bool(slot.result) for slot in self._slots) == 1
        for slot in self._slots:
            if not slot.decider and not self._one_result:
                raise Refusal(
                    f"The column {quote(slot.first.label)} has no score beside it, but other sides have one.",
                    f'Add it. If this is a team-mate, set "Column {slot.first.label}" to Team 2 Player 1 or the like.',
                )
        doubts.check_no_hidden_player(self.source)

    def sides(self, rows: Sequence[Row], draw: bool) -> list[Side]:
        results = [result for slot in self._slots for result in slot.results(self.source, rows[0])]
        told = [result.won for result in results if result.won is not None]
        if self._one_result and told:
            results = [result._replace(won=1 - told[0]) if result.won is None else result for result in results]
        return self.ranker.sides(results, draw)
