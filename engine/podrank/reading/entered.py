"""Reading the games from the entry page. They have one fixed mapping."""

from collections import abc, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime
from typing import NamedTuple

from podrank.model.cells import EMPTY, Cell, Row, Tab, to_serial
from podrank.model.entered import HEADERS, TOGETHER, EnteredRow, EnteredValue, as_text, is_entered_header
from podrank.model.games import Game, Unrated
from podrank.model.lazy import lazy, once_each
from podrank.model.problems import Address, Problem, Refusal
from podrank.model.settings import DAY_FIRST, Settings
from podrank.model.text import listed, quote
from podrank.reading import dates
from podrank.reading.corrections import Versions, versions_by_id
from podrank.reading.entered_columns import EnteredColumns
from podrank.reading.entered_rows import EnteredGame, EnteredRows
from podrank.reading.extraction.cells import Cast
from podrank.reading.extraction.columns import headed
from podrank.reading.extraction.extract import Extraction, Outcome
from podrank.reading.extraction.mapping import Chair, Layout, Mapping, Slot
from podrank.reading.extraction.name_cells import form_of_names
from podrank.reading.extraction.reading import Reading, reading_of
from podrank.reading.extraction.table import Table
from podrank.reading.headers.kinds import Kind, Role
from podrank.reading.headers.roles import league_role_of, role_of
from podrank.reading.roster import Roster

_MOST_COMPARED = 50  # typed games of one night, with the same sides and winner
_ROLES = {header: role_of(header) for header in (*HEADERS, "Score")} | {
    "Line": Role(Kind.IGNORE),
    "Entered": Role(Kind.TIMESTAMP),
}
_RESULT_IN_PLACE = {place: Cell(result) for result, place in TOGETHER.items()}


class Appendix(NamedTuple):
    """What to add to the tab, in the columns as the users have left them."""

    rows: list[list[EnteredValue]]
    starts_the_tab: bool  # the tab is blank, so the first row has the headers
    new_headers: abc.Mapping[int, str]  # by column, on the right
    header_row: int


class EnteredTab:
    def __init__(self, tab: Tab) -> None:
        # Two writers may each have added the header, and only one of the two gets new columns.
        headers = list(filter(is_entered_header, tab.rows))
        if tab.rows and not headers:
            what = f"The headers of {quote(tab.name)} were changed."
            raise Refusal(what, f"Put them back: {listed(HEADERS)}.", Address(tab.name, 1, 0))
        self.name, self.tab = tab.name, tab
        self._header = max(headers, key=lambda row: len(row.cells), default=Row(1, tuple(map(Cell, HEADERS))))
        self._header_rows = {row.number for row in headers}
        self._columns = EnteredColumns(self._header)
        self.columns = self._columns.index
        self._whole: EnteredTab | None = None  # if this is only some of its games

    @lazy
    def _rows(self) -> EnteredRows:
        rows = [row for row in self.tab.rows if row.number not in self._header_rows]
        return EnteredRows(self.name, rows, self.columns)

    @lazy
    def versions(self) -> abc.Mapping[str, Versions]:
        """By the id of any of them. Every game is here, whether or not it can be rated."""
        return versions_by_id(game for game in self._rows.games if game.id)

    def game(self, game_id: str) -> EnteredGame:
        return next(game for game in self.versions[game_id].all if game.id == game_id)

    def cell(self, row: Row, header: str) -> Cell:
        return row.at(self.columns[header]) if header in self.columns else EMPTY

    @property
    def is_blank(self) -> bool:
        return not self.tab.rows

    @property
    def last_row(self) -> int:
        return self._header.number if self.is_blank else self.tab.rows[-1].number

    def appendix(self, lines: Sequence[EnteredRow]) -> Appendix:
        filled = {key for line in lines for key, value in line.items() if value != "" and isinstance(key, str)}
        width = max(len(row.cells) for row in (self._header, *self.tab.rows))
        new_headers = self._columns.new_headers(filled, width)
        header = self._with_headers(new_headers)
        name_at = {index: name for name, index in EnteredColumns(header).index.items()}
        indexes = range(max(width, len(header.cells)))
        rows = [[line.get(name_at.get(index, index), "") for index in indexes] for line in lines]
        if self.is_blank:
            return Appendix([[cell.text for cell in header.cells], *rows], True, {}, 1)
        return Appendix(rows, False, new_headers, header.number)

    def _with_headers(self, new: abc.Mapping[int, str]) -> Row:
        width = max([len(self._header.cells), *(index + 1 for index in new)])
        cells = (Cell(new[index]) if index in new else self._header.at(index) for index in range(width))
        return self._header._replace(cells=tuple(cells))

    def with_lines(self, lines: Sequence[EnteredRow]) -> "EnteredTab":
        """As it will be once they are appended."""
        appendix = self.appendix(lines)
        header = self._with_headers(appendix.new_headers)
        kept = [header if row is self._header else row for row in self.tab.rows]
        numbered = enumerate(appendix.rows, 1 if self.is_blank else self.last_row + 1)
        return entered_tab(replace(self.tab, rows=[*kept, *(Row(number, _cells(row)) for number, row in numbered)]))

    def only(self, game_ids: Iterable[str]) -> "EnteredTab":
        """With just these games, their corrections and their undos, so that it is quick to read."""
        games = [game for game_id in game_ids for game in self.versions[game_id].all]
        numbers = {row.number for game in games for row in game.rows} | {g.undo.row for g in games if g.undo}
        rows = [row for row in self.tab.rows if row.number in numbers or row is self._header]
        part = EnteredTab(replace(self.tab, rows=rows))
        part._whole = self
        return part

    def time_of(self, game_id: str, settings: Settings, today: date) -> datetime | None:
        """When a game was entered. A date that could go either way is taken to be the one nearer today."""
        both = self._times[game_id]
        if both.day_first == both.month_first:
            return both.day_first
        if order := self._order_shown or settings.date_order:
            return both.day_first if order == DAY_FIRST else both.month_first
        return min(filter(None, both), key=lambda moment: abs(moment.date() - today))

    @lazy
    def _times(self) -> dict[str, dates.Readings]:
        return {game.id: dates.readings(game.entered) for game in self._rows.games}

    @lazy
    def _order_shown(self) -> str:
        """The date order that the cells themselves show. It is one for both columns, since one program saved them."""
        cells = {row.at(self.columns[header]) for row in self.tab.rows for header in ("Date", "Entered")}
        if self._whole and any(len(set(dates.readings(cell))) > 1 for cell in cells):
            return self._whole._order_shown
        return dates.order_shown_by(cells)

    def read_alone(self, settings: Settings, roster: Roster, today: date) -> Reading:
        """Without the rest of the log, which may have a question or a fault."""
        return self.read(settings, Cast(roster, settings), "", today)

    def read(self, settings: Settings, cast: Cast, locale: str, today: date) -> Reading:
        extraction = Extraction(self._mapping(settings, locale), cast)
        reading = reading_of(extraction, today)
        ids = {row.number: game.id for game in self._rows.games for row in game.rows}
        played = [(moment, self._as_entered(game, ids[game.occasion.row])) for moment, game in reading.played]
        scored = {game.occasion.title: game.occasion for _, game in played if has_scores(game)}
        return replace(
            reading,
            columns=[],
            remarks=[],
            played=played,
            problems=[*self._columns.problems(self.name), *self._rows.problems, *reading.problems],
            lowest_wins_in={title for title, last in scored.items() if extraction.direction.lowest_wins(last)},
        )

    def _as_entered(self, game: Outcome, game_id: str) -> Outcome:
        game = game._replace(occasion=game.occasion._replace(entered_as=game_id))
        if isinstance(game, Unrated) and game_id and self.versions[game_id].latest.id != game_id:
            return game._replace(is_replaced=True)
        return game

    def _mapping(self, settings: Settings, locale: str) -> Mapping:
        """Of the rows as the reader of any log would need them, with one more column for a co-operative result."""
        plain = Settings(
            method_name=settings.method_name,
            max_sides=settings.max_sides,
            date_order=self._order_shown or settings.date_order,
            lowest_score_wins=settings.lowest_score_wins,
            place_points=settings.place_points,
        )
        width = len(self._header.cells)
        games = sorted((game for game in self._rows.games if game.rows), key=self._place_in_the_tab)
        rows = [row for game in games for row in self._as_any_log(game, width)]
        columns = headed(Table(self.name, self._with_headers({width: "Result"}), rows, locale), plain)
        ours = {index: _ROLES[header] for header, index in self.columns.items() if header in _ROLES}
        roles = {column: ours.get(column.index) or league_role_of(column.header) for column in columns}
        columns = columns.with_roles({column: role or Role(Kind.IGNORE) for column, role in roles.items()})
        column = {header: columns.all[index] for header, index in self.columns.items()}
        chair = Chair(column["Player"], column["Deck"], is_one_name=True)
        slot = Slot(
            (chair,), place=column["Place"], turn=column["Seat"], score=column.get("Score"), result=columns.all[width]
        )
        return Mapping(columns, Layout.ENTERED, (slot,), team=column["Team"], names_are=form_of_names(settings))

    def _place_in_the_tab(self, game: EnteredGame) -> int:
        """A correction stands where the game was first entered."""
        first = self.versions[game.id].first if game.id else game
        return min(row.number for row in first.rows or game.rows)

    def _as_any_log(self, game: EnteredGame, width: int) -> Iterator[Row]:
        """With an id that is the game's alone, a tick if it is undone or replaced, and the time of its first entry."""
        versions, at = self.versions.get(game.id) or Versions([game]), self.columns
        changes = {at["Game ID"]: Cell(game.id)}
        if game.is_void or versions.latest is not game:
            changes[at["Void"]] = Cell("TRUE")
        if versions.first is not game:
            changes[at["Entered"]] = versions.first.entered
        for row in sorted(game.rows):
            cells = [*row.cells[:width], *[EMPTY] * (width - len(row.cells)), EMPTY]
            for index, cell in changes.items():
                cells[index] = cell
            if result := _RESULT_IN_PLACE.get(cells[at["Place"]].text.lower()):
                cells[at["Place"]], cells[width] = EMPTY, result
            yield Row(row.number, tuple(cells))


@once_each
def entered_tab(tab: Tab) -> EnteredTab:
    """The rating and the entry page both need it, and its rows are sorted into games only once."""
    return EnteredTab(tab)


def _cells(row: Sequence[EnteredValue]) -> tuple[Cell, ...]:
    """As a Sheet gives them back."""
    cells = [Cell(as_text(value), _number_in(value)) for value in row]
    while cells and not cells[-1].text:
        cells.pop()
    return tuple(cells)


def _number_in(value: EnteredValue) -> float | None:
    if isinstance(value, date):
        return to_serial(value)
    return None if isinstance(value, str | bool) else value


def has_scores(game: Outcome) -> bool:
    return isinstance(game, Game) and game.seats[0].score is not None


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
