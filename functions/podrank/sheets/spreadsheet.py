"""Reading one Google Sheet: its structure, then its log in full and only the top of the users' other tabs."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from itertools import count

from podrank.model import limits
from podrank.model.cells import Book, TabBuilder, too_many_cells
from podrank.model.lazy import lazy
from podrank.model.problems import OverLimit, Refusal
from podrank.model.settings_tab import read_settings
from podrank.model.tabs import COMPANION_TABS, SETTINGS_TAB, USUAL_LOG_TABS
from podrank.model.text import fold
from podrank.reading.choice import tabs_named
from podrank.reading.log import NeedsWhole
from podrank.report.base import Report
from podrank.report.report import rate_or_refuse
from podrank.sections import STANDINGS, Output
from podrank.sheets import grids, link, memory, structure
from podrank.sheets.client import Client, Json
from podrank.sheets.errors import changed_meanwhile
from podrank.sheets.grids import Grid, Stored
from podrank.sheets.structure import Sheet, Structure

# A tab that is only likely to be the log is read whole if it has no more cells than this.
_WORTH_A_TRY = 250_000


@dataclass(frozen=True)
class Snapshot:
    """A spreadsheet at one moment."""

    structure: Structure
    whole: frozenset[int]  # the ids of the users' tabs that were read in full
    book: Book
    held: Mapping[Output, list[list[Stored]]]  # what our tabs hold, if they were read
    today: date

    @lazy
    def result(self) -> Report | Refusal:
        return rate_or_refuse(self.book, self.today)

    @property
    def publish(self) -> link.PublishSetting:
        """Whether Settings asks for a public link."""
        return link.publish_setting_in(self.book, self.structure)

    def range_of(self, sheet: Sheet) -> str:
        return grids.whole(sheet.title) if sheet.id in self.whole else grids.top(sheet)

    def with_cells(self, newer: Mapping[int, Grid]) -> "Snapshot":
        """This snapshot, with some of the users' tabs as they have been read again."""
        again = {tab.name: tab for tab in _book(self.structure, newer, self.whole, None).tabs}
        return replace(self, book=replace(self.book, tabs=[again.get(tab.name, tab) for tab in self.book.tabs]))


@dataclass(frozen=True)
class Spreadsheet:
    client: Client
    id: str
    clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    # Held while so many cells may be in memory.
    memory_for: Callable[[int], AbstractContextManager[object]] = lambda cells: nullcontext()

    def structure(self) -> Structure:
        return structure.parse(self.client.get(self.id, structure.FIELDS))

    def read(self) -> Book:
        """Every tab of the users' in full, since the command line can be told to rate any of them."""
        found = self.structure()
        return self._snapshot(found, [sheet.title for sheet in found.theirs], with_ours=False).book

    def snapshot(self, found: Structure) -> Snapshot:
        with self.opened(found) as snapshot:
            return snapshot

    @contextmanager
    def kept(self, snapshot: Snapshot) -> Iterator[Snapshot]:
        """Counts a snapshot that was read earlier against the memory again."""
        titles = [sheet.title for sheet in snapshot.structure.theirs if sheet.id in snapshot.whole]
        with self.memory_for(_cells_to_read(snapshot.structure, titles, with_ours=True)):
            yield snapshot

    @contextmanager
    def opened(
        self, found: Structure, with_ours: bool = False, amended: Callable[[Snapshot], Snapshot] = lambda read: read
    ) -> Iterator[Snapshot]:
        """Reads the cells, once unless the log is not in the tabs that were rated last time.

        `amended` sees each read before its log is worked out, and may give the spreadsheet as it is about to be.
        """
        titles = list(_likely_log(found))
        for reads in count(1):
            with self.memory_for(_cells_to_read(found, titles, with_ours)):
                snapshot = amended(self._snapshot(found, titles, with_ours))
                needed = _still_cut(snapshot) or (_worth_a_look(snapshot) if reads == 1 else [])
                if not needed:
                    yield snapshot
                    return
            titles += needed

    def _snapshot(self, found: Structure, titles: Collection[str], with_ours: bool) -> Snapshot:
        in_full = _in_full(found, titles)
        whole, unread = frozenset(sheet.id for sheet in in_full), _past_the_limit(in_full)
        theirs = [sheet for sheet in found.theirs if sheet.title not in unread]
        ours = {
            output: sheet
            for output, sheet in found.ours.items()
            if with_ours or (output is STANDINGS and not found.rated_last)
        }
        ranges = [grids.whole(sheet.title) if sheet.id in whole else grids.top(sheet) for sheet in theirs]
        ranges += [grids.whole(sheet.title) for sheet in ours.values()]
        read = grids.grids_in(self.client.get(self.id, grids.FIELDS, ranges, grids.compact)) if ranges else {}
        if not all(sheet.id in read for sheet in (*theirs, *ours.values())):
            raise changed_meanwhile()
        held = {output: grids.as_stored(read.pop(sheet.id)) for output, sheet in ours.items()}
        second_line = "".join(str(cell) for row in held.get(STANDINGS, [])[1:2] for cell in row[:1])
        book = _book(found, read, whole, memory.rated_last(found, second_line))
        today = self.clock().astimezone(found.zone).date()
        return Snapshot(found, whole, replace(book, unread={**book.unread, **unread}), held, today)

    def write(self, batch: Sequence[Json], ranges: Sequence[str] = (), with_formulas: bool = False) -> Json:
        """Gives those ranges, and the spreadsheet's metadata, as they are afterwards."""
        if with_formulas:
            return self.client.write(self.id, batch, grids.FIELDS_WITH_FORMULAS, ranges, grids.compact_with_formulas)
        return self.client.write(self.id, batch, grids.FIELDS, ranges, grids.compact)


def _in_full(found: Structure, titles: Collection[str]) -> list[Sheet]:
    wanted = {fold(title) for title in (*titles, *COMPANION_TABS)}
    return [s for s in found.theirs if fold(s.title) in wanted or s.is_entered or not grids.has_more_than_a_top(s)]


def _cells_to_read(found: Structure, titles: Collection[str], with_ours: bool) -> int:
    """The most cells that a read could bring, with these tabs as the log."""
    in_full = [*_in_full(found, titles), *(found.ours.values() if with_ours else ())]
    return sum(sheet.cells for sheet in in_full) + len(found.theirs) * grids.TOP_ROWS * grids.TOP_COLUMNS


def _likely_log(found: Structure) -> Sequence[str]:
    usual = (sheet for sheet in found.theirs if fold(sheet.title) in map(fold, USUAL_LOG_TABS))
    return memory.rated_last(found) or [sheet.title for sheet in usual if sheet.cells <= _WORTH_A_TRY]


def _still_cut(snapshot: Snapshot) -> list[str]:
    try:
        snapshot.result  # noqa: B018 (reading the log is what shows it)
    except NeedsWhole as cut:
        return cut.tabs
    return []


def _worth_a_look(snapshot: Snapshot) -> list[str]:
    """The tabs to read in full after a refusal, since the log may lie below or beside the part that was read."""
    if not isinstance(snapshot.result, Refusal):
        return []
    book, theirs = snapshot.book, snapshot.structure.theirs
    named, _ = tabs_named(read_settings(book.tab(SETTINGS_TAB)).settings.log_tab, (sheet.title for sheet in theirs))
    small = [sheet.title for sheet in theirs if sheet.cells <= _WORTH_A_TRY]
    likely = named or (small if book.rated_last is None else book.rated_last)
    return [sheet.title for sheet in theirs if sheet.title in likely and sheet.id not in snapshot.whole]


def _past_the_limit(sheets: Sequence[Sheet]) -> dict[str, OverLimit]:
    unread, cells = {}, 0
    for sheet in sorted(sheets, key=lambda sheet: sheet.cells):
        cells += sheet.cells
        if cells > limits.CELLS:
            unread[sheet.title] = too_many_cells()
    return unread


def _book(
    found: Structure, read: Mapping[int, Grid], whole: Collection[int], rated_last: tuple[str, ...] | None
) -> Book:
    builder, tabs, unread = TabBuilder(), [], {}
    for sheet in (sheet for sheet in found.theirs if sheet.id in read):
        try:
            tab = builder.build(sheet.title, grids.as_typed(read[sheet.id]), sheet.merges)
            tabs.append(replace(tab, is_entered=sheet.is_entered, is_cut=sheet.id not in whole))
        except OverLimit as too_large:
            unread[sheet.title] = too_large
    return Book(tabs, found.title, found.locale, unread, rated_last)
