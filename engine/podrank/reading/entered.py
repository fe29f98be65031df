"""Reading the games from the entry page. They have one fixed mapping."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime

from podrank.model.cells import Cell, Row, Tab
from podrank.model.entered import HEADERS, EnteredRow, EnteredValue, as_text, is_entered_header
from podrank.model.games import Game
from podrank.model.lazy import lazy
from podrank.model.problems import Address, Problem, Refusal
from podrank.model.settings import DAY_FIRST, Settings
from podrank.model.text import fold, listed, quote
from podrank.reading import dates
from podrank.reading.entered_rows import EnteredGame, EnteredRows
from podrank.reading.extraction.cells import Cast
from podrank.reading.extraction.columns import headed
from podrank.reading.extraction.extract import Extraction, Outcome
from podrank.reading.extraction.mapping import Chair, Layout, Mapping, Slot
from podrank.reading.extraction.name_cells import form_of_names
from podrank.reading.extraction.reading import Reading, reading_of
from podrank.reading.extraction.table import Table
from podrank.reading.headers.kinds import Kind, Role
from podrank.reading.headers.roles import role_of
from podrank.reading.roster import Roster

_MOST_COMPARED = 50  # typed games of one night, with the same sides and winner
_ROLES = {fold(header): role_of(header) for header in HEADERS} | {
    "line": Role(Kind.IGNORE),
    "entered": Role(Kind.TIMESTAMP),
}


class EnteredTab:
    def __init__(self, tab: Tab) -> None:
        header = next(filter(is_entered_header, tab.rows), None)
        if tab.rows and not header:
            what = f"The headers of {quote(tab.name)} were changed."
            raise Refusal(what, f"Put them back: {listed(HEADERS)}.", Address(tab.name, 1, 0))
        self.name, self._tab = tab.name, tab
        self._header = header or Row(1, tuple(map(Cell, HEADERS)))
        texts = [fold(cell.text) for cell in self._header.cells]
        self.columns = {header: texts.index(fold(header)) for header in HEADERS}

    @lazy
    def _rows(self) -> EnteredRows:
        # Two writers may each have added the header.
        return EnteredRows(self.name, [row for row in self._tab.rows if not is_entered_header(row)], self.columns)

    def _cell(self, row: Row, header: str) -> Cell:
        return row.at(self.columns[header])

    @property
    def is_blank(self) -> bool:
        return not self._tab.rows

    @property
    def last_row(self) -> int:
        return self._header.number if self.is_blank else self._tab.rows[-1].number

    def laid_out(self, lines: Sequence[EnteredRow]) -> list[list[EnteredValue]]:
        """The rows to append, in the columns as the users have left them. A blank tab gets its headers first."""
        header_at = {index: header for header, index in self.columns.items()}
        rows = [[line.get(header_at.get(index, ""), "") for index in range(max(header_at) + 1)] for line in lines]
        return [list(HEADERS), *rows] if self.is_blank else rows

    def with_lines(self, lines: Sequence[EnteredRow]) -> "EnteredTab":
        """As it will be once they are appended."""
        cells = (tuple(Cell(as_text(value)) for value in row) for row in self.laid_out(lines))
        added = [Row(*pair) for pair in enumerate(cells, 1 if self.is_blank else self.last_row + 1)]
        return EnteredTab(replace(self._tab, rows=[*self._tab.rows, *added]))

    @property
    def ids(self) -> set[str]:
        """Of every game, whether or not it can be rated."""
        return {game.id for game in self._rows.games}

    @property
    def void_ids(self) -> set[str]:
        return {game.id for game in self._rows.games if game.is_void}

    def times(self, settings: Settings, today: date) -> dict[str, datetime | None]:
        """When each id was entered. A date that could go either way is taken to be the one nearer today."""
        order = self._order_shown or settings.date_order

        def time_in(cell: Cell) -> datetime | None:
            both = dates.readings(cell)
            if order:
                return both.day_first if order == DAY_FIRST else both.month_first
            return min(filter(None, both), key=lambda moment: abs(moment.date() - today), default=None)

        return {game.id: time_in(game.entered) for game in self._rows.games if game.id}

    @lazy
    def _order_shown(self) -> str:
        """The date order that the cells themselves show. It is one for both columns, since one program saved them."""
        cells = (self._cell(row, header) for row in self._tab.rows for header in ("Date", "Entered"))
        return dates.order_shown_by(cells)

    def read_alone(self, settings: Settings, roster: Roster, today: date) -> Reading:
        """Without the rest of the log, which may have a question or a fault."""
        return self.read(settings, Cast(roster, settings), "", today)

    def read(self, settings: Settings, cast: Cast, locale: str, today: date) -> Reading:
        order = self._order_shown or settings.date_order
        plain = Settings(method_name=settings.method_name, max_sides=settings.max_sides, date_order=order)
        rows = sorted(self._with_id_and_void(row, game) for game in self._rows.games for row in game.rows)
        columns = headed(Table(self.name, self._header, rows, locale), plain)
        ours = {index: _ROLES[fold(header)] for header, index in self.columns.items()}
        columns = columns.with_roles({column: ours.get(column.index, Role(Kind.IGNORE)) for column in columns})
        player, deck, place, seat, team = (
            columns.all[self.columns[h]] for h in ("Player", "Deck", "Place", "Seat", "Team")
        )
        slot = Slot((Chair(player, deck, is_one_name=True),), place=place, turn=seat)
        mapping = Mapping(columns, Layout.ENTERED, (slot,), team=team, names_are=form_of_names(settings))
        reading = reading_of(Extraction(mapping, cast), today)
        ids = {row.number: game.id for game in self._rows.games for row in game.rows}
        played = [
            (moment, game._replace(occasion=game.occasion._replace(entered_as=ids[game.occasion.row])))
            for moment, game in reading.played
        ]
        problems = [*self._rows.problems, *reading.problems]
        return replace(reading, columns=[], remarks=[], played=played, problems=problems)

    def _with_id_and_void(self, row: Row, game: EnteredGame) -> Row:
        """As the reader of any log would need it: with an id that is the game's alone, and an undo's tick."""
        cells = [row.at(index) for index in range(len(self._header.cells))]
        cells[self.columns["Game ID"]] = Cell(game.id)
        if game.is_void:
            cells[self.columns["Void"]] = Cell("TRUE")
        return Row(row.number, tuple(cells))


def typed_and_entered(games: Sequence[Game]) -> Iterator[Problem]:
    """Entered games that the log seems to have too. Each typed game is matched with one at most."""
    nights = {game.occasion.day for game in games if game.occasion.entered_as}
    typed: defaultdict[object, list[Game]] = defaultdict(list)
    for game in games:
        if not game.occasion.entered_as and game.occasion.day in nights:
            typed[_night_sides_and_winners(game)].append(game)
    for game in (game for game in games if game.occasion.entered_as):
        alike = typed[_night_sides_and_winners(game)]
        if twin := next((other for other in alike[:_MOST_COMPARED] if _may_be_one_game(game, other)), None):
            alike.remove(twin)
            yield Problem(
                Address(game.occasion.tab, game.occasion.row, game.seats[0].column),
                f"Row {twin.occasion.row} of {quote(twin.occasion.tab)} has the same result on the same night. "
                "Both games were rated.",
                "If it is one game, put an x under Void here. If it was a rematch, the ratings are right.",
            )


def _places(game: Game) -> list[tuple[int, list[str]]]:
    teams = (sorted(seat.player for seat in game.seats[span]) for span in game.spans())
    return sorted(zip(game.places, teams, strict=True))


def _night_sides_and_winners(game: Game) -> object:
    return game.occasion.day, frozenset((place == 1, *team) for place, team in _places(game))


def _may_be_one_game(one: Game, other: Game) -> bool:
    """One of them may have no title, or give only the winner."""
    titles = {one.occasion.title, other.occasion.title} - {""}
    has_only_a_winner = any(len(set(game.places)) <= 2 for game in (one, other))
    return len(titles) <= 1 and (has_only_a_winner or _places(one) == _places(other))


def with_seasons(played: Sequence[Outcome], are_titles: bool) -> Iterator[Outcome]:
    """An entered game is in the season of the game before it, or in that of its title if seasons are titles."""
    season = ""
    for game in played:
        if game.occasion.entered_as:
            yield game._replace(occasion=game.occasion._replace(season=game.occasion.title if are_titles else season))
        else:
            season = game.occasion.season or season
            yield game
