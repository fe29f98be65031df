"""A row per game, with the players from first to last."""

from collections.abc import Sequence

from podrank.model.cells import Row
from podrank.model.games import Side
from podrank.model.problems import Refusal
from podrank.model.settings import Settings
from podrank.model.text import quote
from podrank.reading import doubts, roles
from podrank.reading.columns import Columns
from podrank.reading.layouts.base import GameLayout
from podrank.reading.roles import Group, Kind
from podrank.reading.slots import Slot, seat_slots, sides_of, slot_for


class FinishingOrder(GameLayout):
    name = "finishing order"

    @staticmethod
    def fits(columns: Columns, settings: Settings) -> bool:
        return _has_places(columns) or len(sides_of(columns, Group.SEAT)) > 1

    def take_columns(self) -> None:
        self._slots = self._by_place() if _has_places(self.source.columns) else self._by_seat()
        self._sole_winner = self._slots[0].first.role.group is Group.WINNER
        doubts.check_no_hidden_player(self.source)

    def _by_place(self) -> list[Slot]:
        source, columns = self.source, self.source.columns
        places = sides_of(columns, Group.PLACE)
        slots = [slot_for(source, "1", Group.WINNER, Group.PLACE)]
        slots += [slot_for(source, place, Group.PLACE) for place in places if place != "1"]
        losers = columns.having(Kind.PLAYER, Group.LOSER)
        if len(losers) > 1:
            raise doubts.ask(losers[0], "does not say which place it is", "a place such as 3rd")
        return [*slots, slot_for(source, "", Group.LOSER)] if losers else slots

    def _by_seat(self) -> list[Slot]:
        slots = seat_slots(self.source)
        first = slots[0].first
        if slots[0].side != "1":
            raise Refusal(
                f"The players start at {quote(first.label)}, so the first one's column is missing.",
                'Head it Player 1, or name it in Settings: set "Column <its header>" to Player 1.',
            )
        if not all(roles.says_only_player(slot.first.title) and len(slot.chairs) == 1 for slot in slots):
            raise Refusal(
                f"{quote(first.label)} and the columns like it say who played, but no column says who won.",
                f'Add a Winner column. If they are in finishing order, set "Column {first.label}" to 1st, and so on.',
            )
        if all(slot.first.holds_results for slot in slots if slot.first.cells) and first.cells:
            raise doubts.ask(first, "holds results, not names", "whose they are, such as Ann Place or Ann Score")
        doubts.check_no_hidden_result(self.source)
        self.source.used.update((slot.first, str(roles.Role(Kind.PLAYER, Group.PLACE, slot.side))) for slot in slots)
        return slots

    def sides(self, rows: Sequence[Row], draw: bool) -> list[Side]:
        source, row = self.source, rows[0]
        sides: list[Side] = []
        place, previous = 0, None
        for index, slot in enumerate(self._slots):
            teams = slot.teams(source, row)
            if not teams:
                continue
            if index and not sides and not draw:
                raise source.no_winner(row, self._slots[0].first)
            score = source.score(row, slot.score) if slot.score else None
            place += score is None or score != previous
            previous = None if self._sole_winner and not index else score
            for seats in teams:
                sides.append(Side(place, seats))
        return sides


def _has_places(columns: Columns) -> bool:
    places = set(sides_of(columns, Group.PLACE))
    return bool(places - {"1"}) and ("1" in places or bool(columns.having(Kind.PLAYER, Group.WINNER)))
