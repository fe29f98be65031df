"""Reading the games from the entry page. They have one fixed mapping, which no setting or veto touches."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime

from podrank.model import values
from podrank.model.cells import Cell, Row, Tab
from podrank.model.entered import HEADERS, Line, Value, as_text, has_entered_headers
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
from podrank.reading.roster import Roster
from podrank.reading.tab import Context, Reading, reading_of

_ROLES = {fold(header): role_of(header) for header in HEADERS} | {
    "line": Role(Kind.IGNORE),
    "entered": Role(Kind.TIMESTAMP),
}


def _is_header(row: Row) -> bool:
    return len(row.cells) >= len(HEADERS) and has_entered_headers([cell.text for cell in row.cells])


class EnteredTab:
    def __init__(self, tab: Tab) -> None:
        start = next((index for index, row in enumerate(tab.rows) if _is_header(row)), None)
        if start is None and tab.rows:
            what = f"The headers of {quote(tab.name)} were changed."
            raise Refusal(what, f"Put them back: {listed(HEADERS)}.", Address(tab.name, 1, 0))
        self.name, self._tab = tab.name, tab
        self._header, *rows = [Row(1, tuple(map(Cell, HEADERS)))] if start is None else tab.rows[start:]
        self._rows = [row for row in rows if row.cells != self._header.cells]  # two writers may each have added it
        texts = [fold(cell.text) for cell in self._header.cells]
        self.columns = {header: texts.index(fold(header)) for header in HEADERS}

    def _cell(self, row: Row, header: str) -> Cell:
        return row.at(self.columns[header])

    @property
    def is_blank(self) -> bool:
        return not self._tab.rows

    @property
    def last_row(self) -> int:
        return self._header.number if self.is_blank else self._tab.rows[-1].number

    def laid_out(self, lines: Sequence[Line]) -> list[list[Value]]:
        """The rows to append, in the columns as the users have left them. A blank tab gets its headers first."""
        header_at = {index: header for header, index in self.columns.items()}
        rows = [[line.get(header_at.get(index, ""), "") for index in range(max(header_at) + 1)] for line in lines]
        return [list(HEADERS), *rows] if self.is_blank else rows

    def with_lines(self, lines: Sequence[Line]) -> "EnteredTab":
        """As it will be once they are appended."""
        cells = (tuple(Cell(as_text(value)) for value in row) for row in self.laid_out(lines))
        added = [Row(*pair) for pair in enumerate(cells, 1 if self.is_blank else self.last_row + 1)]
        return EnteredTab(replace(self._tab, rows=[*self._tab.rows, *added]))

    def times(self) -> dict[str, datetime | None]:
        """When each id was first entered, whether or not its game can be rated."""
        first: dict[str, Cell] = {}
        for row in self._rows:
            first.setdefault(self._cell(row, "Game ID").text, self._cell(row, "Entered"))
        return {game: dates.readings(cell).day_first for game, cell in first.items() if game}

    def void_ids(self) -> set[str]:
        return {self._cell(row, "Game ID").text for row in self._rows if values.flag(self._cell(row, "Void"))}

    def read(self, context: Context, cast: Cast) -> Reading:
        return self._read(context.settings, cast, context.locale, context.today)

    def read_alone(self, settings: Settings, roster: Roster, today: date) -> Reading:
        """Without the rest of the log, which may have a question or a fault."""
        return self._read(settings, Cast(roster, settings), "", today)

    def _read(self, settings: Settings, cast: Cast, locale: str, today: date) -> Reading:
        plain = Settings(method_name=settings.method_name, max_sides=settings.max_sides)
        mapping = by_headers(Table(self.name, self._header, list(self._once_each()), locale), plain)
        ours = {index: _ROLES[fold(header)] for header, index in self.columns.items()}
        mapping = mapping.with_roles({column: ours.get(column.index, Role(Kind.IGNORE)) for column in mapping})
        player, deck, place, seat, team = (
            mapping.columns[self.columns[h]] for h in ("Player", "Deck", "Place", "Seat", "Team")
        )
        slot = Slot((Chair(player, deck, is_one_name=True),), place=place, turn=seat)
        reading = reading_of(Extraction(mapping, Shape(Layout.ENTERED, (slot,), team=team), cast), today)
        ids = {row.number: self._cell(row, "Game ID").text for row in self._rows}
        played = [
            (moment, game._replace(occasion=game.occasion._replace(entered_as=ids[game.occasion.row])))
            for moment, game in reading.played
        ]
        return replace(reading, columns=[], remarks=[], played=played)

    def _once_each(self) -> Iterator[Row]:
        """Without a game's second copy, and with an undo's tick on the rows that it undoes."""
        void, seen = self.void_ids(), set()
        keys = [(self._cell(row, "Game ID").text, self._cell(row, "Line").text) for row in self._rows]
        times = Counter(keys)
        for row, (game, line) in zip(self._rows, keys, strict=True):
            # One repeated Line alone is more likely a row that someone copied, to add a player.
            is_doubled = times[game, "1"] > 1 and times[game, "2"] > 1
            key = game, line, "" if is_doubled else self._cell(row, "Player").text
            if line and key in seen:
                continue
            seen.add(key)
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
