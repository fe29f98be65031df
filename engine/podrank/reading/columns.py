"""The columns under one header row, each with its role settled by its neighbours, its cells and Settings."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from podrank.model import values
from podrank.model.cells import Cell, Row
from podrank.model.problems import BadSetting, Refusal, column_letters
from podrank.model.settings import ColumnSetting
from podrank.model.text import clip, fold, quote
from podrank.reading import roles
from podrank.reading.dates import is_date
from podrank.reading.roles import RESULT_KINDS, Group, Kind, Role

_SAMPLE_ROWS = 250
GAMES_THAT_SHOW_A_HABIT = 3  # fewer alike may be chance


def sample_of(rows: Sequence[Row]) -> Sequence[Row]:
    """A column is judged by both ends of the log, because groups add columns as they go."""
    return rows if len(rows) <= 2 * _SAMPLE_ROWS else [*rows[:_SAMPLE_ROWS], *rows[-_SAMPLE_ROWS:]]


@dataclass(eq=False)
class Column:
    index: int
    header: str
    role: Role
    sample: Sequence[Row]
    told: str = ""  # its meaning as given in Settings

    @property
    def label(self) -> str:
        """What the user calls it in a `Column` setting."""
        return clip(self.header) or column_letters(self.index)

    @property
    def title(self) -> str:
        return self.told or self.header

    @cached_property
    def cells(self) -> list[Cell]:
        return [cell for row in self.sample if not values.is_nobody(cell := row.at(self.index))]

    def mostly(self, test: Callable[[Cell], object]) -> bool:
        return 2 * sum(times for cell, times in Counter(self.cells).items() if test(cell)) > len(self.cells)

    @property
    def numeric(self) -> bool:
        """007 is a name, not a number."""
        return self.mostly(lambda cell: values.number(cell) is not None and not cell.text.startswith("00"))

    @property
    def holds_results(self) -> bool:
        return self.mostly(is_result)

    def answers_to(self, name: str) -> bool:
        return fold(self.header).rstrip(": ") == fold(name.strip("\"'“”")).rstrip(": ")


def is_result(cell: Cell) -> bool:
    return any(read(cell) is not None for read in (values.number, values.place, values.result, values.duration))


class Columns(list[Column]):
    def having(self, kind: Kind, *groups: Group) -> list[Column]:
        return [column for column in self if column.role.kind is kind and column.role.group in (groups or [Group.NONE])]

    def one(self, kind: Kind) -> Column | None:
        return only(self.having(kind))

    def first(self, kind: Kind) -> Column | None:
        """For roles that do not decide a result: the one from Settings, else the one most plainly named."""
        found = self.having(kind)
        return min(found, key=lambda c: (not c.told, " ".join(roles.words_of(c.header)) != kind), default=None)

    def called(self, name: str) -> Column | None:
        """By header, else by letter."""
        by_letter = (column for column in self if column_letters(column.index) == name.upper())
        return next((column for column in self if column.answers_to(name)), None) or next(by_letter, None)


def only(rivals: Sequence[Column]) -> Column | None:
    """The one column with a role. One named in Settings beats the others."""
    rivals = [column for column in rivals if column.told] or rivals
    if len(rivals) > 1:
        first, second = rivals[:2]
        label = column_letters(second.index) if first.answers_to(second.header) else second.label
        raise Refusal(
            f"The columns {quote(first.label)} and {quote(second.label)} both look like the {first.role}.",
            f'In Settings, set "Column {label}" to ignore, or do that for the other one.',
        )
    return rivals[0] if rivals else None


def check_meanings(settings: Sequence[ColumnSetting]) -> None:
    for setting in settings:
        role = roles.role_of(setting.meaning)
        if role.kind is Kind.UNKNOWN and not role.member:
            raise BadSetting(
                f'The setting "Column {clip(setting.header)}" is {quote(setting.meaning)}, which means nothing here.',
                "Use a header such as Date, Game ID, Winner, Loser 2, 2nd, Player 1, Score 1, Place, Deck, or ignore.",
                setting.address,
            )


def read_columns(header: Row, below: Sequence[Row], settings: Sequence[ColumnSetting]) -> Columns:
    sample = sample_of(below)
    width = max(len(row.cells) for row in (header, *below))
    columns = Columns(Column(i, text := header.at(i).text, roles.role_of(text), sample) for i in range(width))
    for setting in settings:
        named = [column for column in columns if column.answers_to(setting.header)]
        lettered = columns.called(setting.header)
        for column in named or ([lettered] if lettered else []):
            column.told, column.role = setting.meaning, roles.role_of(setting.meaning)
    for column in columns:
        if not column.told:
            column.role = _judged_by_cells(column)
    _settle_by_company(columns)
    _settle_players(columns)
    _settle_named_sides(columns)
    _attach_to_neighbours(columns)
    return columns


def _judged_by_cells(column: Column) -> Role:
    """Some headers mean two things."""
    role = column.role
    if (
        role.kind is Kind.PLACE
        and column.cells
        and not column.mostly(lambda cell: is_result(cell) or cell.text[0].isdigit())
    ):
        # Names under `Place 2`, or a venue under `Place`.
        return Role(Kind.PLAYER, Group.PLACE, role.side) if role.group is Group.SEAT else roles.UNKNOWN
    if role == Role(Kind.GAME_ID) and roles.words_of(column.header) == ("game",):
        return Role(Kind.TITLE) if column.mostly(lambda cell: not cell.text[-1].isdigit()) else role
    if roles.words_of(column.header) == ("day",) and not column.mostly(is_date):
        return Role(Kind.TALLY) if column.cells else role
    if role == Role(Kind.PLAYER) and roles.is_list(column.header) and column.numeric:
        return Role(Kind.TALLY)
    return role


def _settle_by_company(columns: Columns) -> None:
    """Some headers mean another thing beside another header."""
    headed = {roles.words_of(column.header): column for column in columns if not column.told}
    if ("#1", "player") in headed and ("#2", "player") not in headed:
        headed["#1", "player"].role = roles.UNKNOWN  # who went first
    for words, column in headed.items():
        if words in roles.OUT_OF_HEADERS and (columns.having(Kind.QUIZ) or columns.having(Kind.CORRECT)):
            if any(other is not column for other in columns.having(Kind.SCORE) + columns.having(Kind.CORRECT)):
                column.role = Role(Kind.QUESTIONS)
        elif words == ("won", "by") and len(columns.having(Kind.PLAYER, Group.WINNER, Group.PLACE)) > 1:
            column.role = Role(Kind.TALLY)  # how the game was won
        elif column.role.kind is Kind.DATE and columns.having(Kind.TIMESTAMP) and "?" in column.header:
            column.role = column.role if roles.DATE_WORDS.issuperset(words) else roles.UNKNOWN


def _settle_players(columns: Columns) -> None:
    bare, opponents = columns.having(Kind.PLAYER), columns.having(Kind.PLAYER, Group.OPPONENT)
    seats = columns.having(Kind.PLAYER, Group.SEAT)
    for column in columns:
        role = column.role
        if role.group is Group.OPPONENT:
            second = Role(role.kind, Group.SEAT, str(max(role.member, 1) + 1))
            column.role = second if bare else role._replace(group=Group.LOSER)
        elif role[:2] == (Kind.PLACE, Group.SEAT) and not seats and not column.cells:
            column.role = Role(Kind.PLAYER, Group.PLACE, role.side)
    repeated = len(bare) > 1 and len({fold(column.title) for column in bare}) == 1
    if repeated or (opponents and len(bare) == 1):
        for seat, column in enumerate(bare, 1):
            column.role = Role(Kind.PLAYER, Group.SEAT, str(seat))
        for column in columns if opponents else ():  # in `Player, Opponent, Result` the result is the player's
            if column.role in map(Role, (*RESULT_KINDS, Kind.DECK)) and len(columns.having(column.role.kind)) == 1:
                column.role = Role(column.role.kind, Group.SEAT, "1")
    elif not any(column.role.kind is Kind.PLAYER for column in columns) and (team := columns.first(Kind.TEAM)):
        team.role = Role(Kind.PLAYER)


def _settle_named_sides(columns: Columns) -> None:
    """red_1 holds a player if red has a score, or some column says who won."""
    if any(columns.having(Kind.PLAYER, group) for group in (Group.NONE, Group.SEAT, Group.PLACE, Group.LOSER)):
        return
    sides = {column.role.side for kind in RESULT_KINDS for column in columns.having(kind, Group.NAMED)}
    named = [column for column in columns.having(Kind.UNKNOWN, Group.NAMED) if not column.numeric]
    if columns.having(Kind.PLAYER, Group.WINNER) or len(columns.having(Kind.SCORE)) > 1:
        # Under any other bare name, such as Ann, are that player's own results.
        sides.update(
            c.role.side for c in named if c.role.member or (c.role.side in roles.SIDE_NAMES and not c.holds_results)
        )
    players = [column for column in named if column.role.side in sides]
    if len({column.role.side for column in players}) > 1:
        for column in players:
            column.role = column.role._replace(kind=Kind.PLAYER)


def _nearest_players(bare: list[Column], players: list[Column]) -> list[Column | None]:
    """The player after each column if the first comes before any player, and otherwise the player before it."""
    leading = bare[0].index < players[0].index
    ordered = players if leading else players[::-1]
    return [next((p for p in ordered if (p.index > column.index) == leading), None) for column in bare]


def _attach_to_neighbours(columns: Columns) -> None:
    """In `Player 1, Deck, Player 2, Deck`, each Deck belongs to the player beside it."""
    players = [c for c in columns if c.role.kind is Kind.PLAYER and c.role.group is not Group.NONE]
    for kind in (*RESULT_KINDS, Kind.DECK):
        bare = columns.having(kind)
        if len(bare) < 2 or len(players) < 2:
            continue
        # With one each they go in order, which also covers `Player 1, Score, Score, Player 2`.
        owners = players if len(bare) == len(players) else _nearest_players(bare, players)
        if len(set(owners)) == len(bare):
            for column, owner in zip(bare, owners, strict=True):
                column.role = owner.role._replace(kind=kind) if owner else column.role
