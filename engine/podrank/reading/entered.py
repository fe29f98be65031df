"""Reading the games from the entry page. They have one fixed mapping, which no setting or veto touches."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from podrank.model import values
from podrank.model.cells import Cell, Row, Tab
from podrank.model.entered import HEADERS, has_entered_headers
from podrank.model.problems import Address, Refusal
from podrank.model.settings import Settings
from podrank.model.text import fold, listed, quote
from podrank.reading import dates
from podrank.reading.extraction.cells import Cast
from podrank.reading.extraction.extract import Extraction, Outcome
from podrank.reading.headers.kinds import Kind, Role
from podrank.reading.headers.roles import role_of
from podrank.reading.mapping.columns import by_headers
from podrank.reading.mapping.shape import Chair, Layout, Shape, Slot
from podrank.reading.mapping.table import Table
from podrank.reading.tab import Context, Reading, reading_of

_ROLES = {fold(header): role_of(header) for header in HEADERS} | {
    "line": Role(Kind.IGNORE),
    "entered": Role(Kind.TIMESTAMP),
}


class EnteredTab:
    def __init__(self, tab: Tab) -> None:
        headers = (index for index, row in enumerate(tab.rows) if has_entered_headers([c.text for c in row.cells]))
        start = next(headers, None)
        if start is None and tab.rows:
            what = f"The headers of {quote(tab.name)} were changed."
            raise Refusal(what, f"Put them back: {listed(HEADERS)}.", Address(tab.name, 1, 0))
        self.name = tab.name
        self._header, *self._rows = [Row(1, tuple(map(Cell, HEADERS)))] if start is None else tab.rows[start:]
        texts = [fold(cell.text) for cell in self._header.cells]
        self.columns = {header: texts.index(fold(header)) for header in HEADERS}

    def _cell(self, row: Row, header: str) -> Cell:
        return row.at(self.columns[header])

    def times(self) -> dict[str, datetime | None]:
        """When each id was first entered, whether or not its game can be rated."""
        rows = (row for row in reversed(self._rows) if self._cell(row, "Game ID").text)
        return {self._cell(row, "Game ID").text: dates.readings(self._cell(row, "Entered")).day_first for row in rows}

    def read(self, context: Context, cast: Cast) -> Reading:
        plain = Settings(method_name=context.settings.method_name, max_sides=context.settings.max_sides)
        mapping = by_headers(Table(self.name, self._header, list(self._once_each()), context.locale), plain)
        ours = {index: _ROLES[fold(header)] for header, index in self.columns.items()}
        mapping = mapping.with_roles({column: ours.get(column.index, Role(Kind.IGNORE)) for column in mapping})
        player, deck, place, seat, team = (
            mapping.columns[self.columns[h]] for h in ("Player", "Deck", "Place", "Seat", "Team")
        )
        slot = Slot((Chair(player, deck, is_one_name=True),), place=place, turn=seat)
        reading = reading_of(Extraction(mapping, Shape(Layout.ENTERED, (slot,), team=team), cast), context.today)
        ids = {row.number: self._cell(row, "Game ID").text for row in self._rows}
        played = [
            (moment, game._replace(occasion=game.occasion._replace(entered_as=ids[game.occasion.row])))
            for moment, game in reading.played
        ]
        return replace(reading, columns=[], remarks=[], played=played)

    def _once_each(self) -> Iterator[Row]:
        """Without a game's second copy, and with an undo's tick on the rows that it undoes."""
        void = {self._cell(row, "Game ID").text for row in self._rows if values.flag(self._cell(row, "Void"))}
        seen = set()
        for row in self._rows:
            game, line = self._cell(row, "Game ID").text, self._cell(row, "Line").text
            if line and (game, line) in seen:
                continue
            seen.add((game, line))
            changes = {"Void": Cell("TRUE")} if game in void else {}
            # On the day itself, the time of entry orders it among other tabs' games.
            day, entered = (dates.readings(self._cell(row, header)).day_first for header in ("Date", "Entered"))
            if day and entered and day.date() == entered.date():
                changes["Date"] = self._cell(row, "Entered")
            cells = [row.at(index) for index in range(len(self._header.cells))]
            for header, cell in changes.items():
                cells[self.columns[header]] = cell
            yield Row(row.number, tuple(cells))


def with_seasons(played: Sequence[Outcome]) -> Iterable[Outcome]:
    """An entered game is in the season of the game before it, or in that of its title if seasons are titles."""
    typed = [game.occasion for game in played if game.occasion.season]
    are_titles, season = all(occasion.season == occasion.title for occasion in typed), ""
    for game in played:
        if game.occasion.entered_as and typed:
            yield game._replace(occasion=game.occasion._replace(season=game.occasion.title if are_titles else season))
        else:
            season = game.occasion.season or season
            yield game
