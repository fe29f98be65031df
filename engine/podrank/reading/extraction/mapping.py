"""A mapping: where a table has each side's names and results, in any layout. Headers and answers both give one."""

from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum
from typing import NamedTuple

from podrank.model.settings import Settings
from podrank.reading.extraction.columns import Column, Columns
from podrank.reading.extraction.marks import Marks
from podrank.reading.extraction.table import Cells, Table
from podrank.reading.headers.kinds import UNKNOWN


class Layout(StrEnum):
    FINISHING_ORDER = "finishing order"
    SEATS_AND_WINNER = "seats and a winner"
    WINNERS_AND_LOSERS = "winners and losers"
    SIDES_AND_SCORES = "sides and scores"
    PLAYER_ROWS = "a row per player"
    PLAYER_COLUMNS = "a column per player"
    PLAYERS_DOWN = "players down the side"  # read as a column per player, once the table is turned
    QUIZ = "quiz attempts"
    ENTERED = "entered games"  # a row per player, from the entry page
    BG_STATS = "BG Stats plays"  # these two come from no table, so they have no mapping
    BOARD_GAME_GEEK = "BoardGameGeek plays"


class Lists(Enum):
    """What several names in a slot are."""

    TIED = 0
    TEAM = 1
    LIKE_THE_WINNERS = 2  # teams in a game with several winners, and otherwise tied
    EVERYONE = 3  # the whole table, with results in a matching list
    IN_ORDER = 4  # the whole table, from first to last


_NO_COLUMN = Column(0, "", UNKNOWN, Cells())  # where a keeper who has no column is said to be


class Chair(NamedTuple):
    """A column of names, and the column of their decks."""

    column: Column
    deck: Column | None = None
    is_list: bool = False
    is_one_name: bool = False  # whatever signs it has
    is_table: bool = False  # it lists everyone, so `and` and a dash part names too
    surname: Column | None = None  # where `column` has only first names


class Slot(NamedTuple):
    """Where one side is found in a row."""

    chairs: tuple[Chair, ...] = ()
    name: str = ""  # a player who is named by a header or in Settings, and so in no cell
    lists: Lists = Lists.TIED
    side: str = ""  # its number, or its name such as red
    rank: int = 0  # the place that its header gives it
    score: Column | None = None
    place: Column | None = None
    result: Column | None = None
    present: Column | None = None
    deck: Column | None = None  # of `name`
    turn: Column | None = None
    more_scores: tuple[Column, ...] = ()  # which are added to `score`

    @property
    def own(self) -> list[Column]:
        """The columns of its results and the like."""
        return [
            c for c in (self.place, self.score, self.result, self.present, self.deck, self.turn, *self.more_scores) if c
        ]

    @property
    def columns(self) -> list[Column]:
        of_chairs = (column for chair in self.chairs for column in (chair.column, chair.surname, chair.deck))
        return [*filter(None, of_chairs), *self.own]

    @property
    def decider(self) -> Column | None:
        return self.place or self.score or self.result

    @property
    def first(self) -> Column:
        return self.chairs[0].column if self.chairs else self.own[0] if self.own else _NO_COLUMN


class Naming(NamedTuple):
    """A column that names one of the sides: the winner, or who took another place."""

    column: Column
    place: int


LAST_PLACE = 1_000


@dataclass(frozen=True)
class Mapping:
    columns: Columns  # their roles give the date, the title and other facts about a game
    layout: Layout
    slots: tuple[Slot, ...]
    namings: tuple[Naming, ...] = ()
    scorelines: tuple[Column, ...] = ()
    team: Column | None = None
    by_column_order: bool = False  # nothing but the order of the columns says who won
    by_row_order: bool = False  # a game's rows run from the winner down
    game_keys: tuple[Column, ...] | None = None  # which tell one game's rows from the next. None goes by the headers
    marks: Marks = field(default_factory=Marks)
    names_are: str = ""  # what a cell with brackets or separators holds
    repeats_start_a_game: bool = False  # a player's second row belongs to the next game
    are_running_totals: bool = False
    equals_are_a_team: bool = False
    is_answered: bool = False  # its keeper gave it, and not the headers

    @property
    def table(self) -> Table:
        return self.columns.table

    @property
    def settings(self) -> Settings:
        return self.columns.settings

    @property
    def sample(self) -> "Mapping":
        """The same mapping, for the sample of a long table."""
        return replace(self, columns=replace(self.columns, table=self.table.sample))

    @property
    def mapped(self) -> set[Column]:
        for_all = (*self.scorelines, *(naming.column for naming in self.namings), *filter(None, [self.team]))
        return {*for_all, *(column for slot in self.slots for column in slot.columns)}

    @property
    def has_a_row_per_player(self) -> bool:
        return self.layout in (Layout.PLAYER_ROWS, Layout.ENTERED)

    @property
    def has_a_column_per_player(self) -> bool:
        return self.layout in (Layout.PLAYER_COLUMNS, Layout.PLAYERS_DOWN)

    @property
    def by_scores(self) -> bool:
        """No place, win or winner is written down."""
        return not self.namings and not any(slot.place or slot.result or slot.rank for slot in self.slots)
