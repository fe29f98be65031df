"""A table's columns, each with the role that its header or Settings gives it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, groupby

from podrank.model.answers import NONE
from podrank.model.lazy import lazy
from podrank.model.problems import column_letters
from podrank.model.settings import ColumnSetting, Settings
from podrank.model.text import clip, fold
from podrank.reading.extraction.table import Cells, Table
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import RESULT_KINDS, UNKNOWN, Kind, Owner, Role

MOST_COMPARED = 200  # columns. Only a column per player needs more, and comparing more with each other is slow.
_SHARED_NAMES = 0.3  # of the smaller column's, for two columns to draw on one pool


@dataclass(frozen=True)
class Column:
    index: int
    header: str = field(compare=False)
    role: Role = field(compare=False)
    cells: Cells = field(compare=False, repr=False)
    told: str = field(default="", compare=False)  # its meaning as given in Settings

    @property
    def label(self) -> str:
        return clip(self.header) or column_letters(self.index)

    @property
    def wording(self) -> str:
        """The words that its role comes from."""
        return self.header if roles.is_own_results(self.told) else self.told or self.header

    @property
    def words(self) -> tuple[str, ...]:
        return roles.words_of(self.wording)


Roles = dict[Column, Role]


@dataclass(frozen=True)
class Columns:
    table: Table
    all: tuple[Column, ...]
    settings: Settings

    def __iter__(self) -> Iterator[Column]:
        return iter(self.all)

    def with_roles(self, changes: Roles) -> "Columns":
        columns = (replace(column, role=changes[column]) if column in changes else column for column in self)
        return replace(self, all=tuple(columns)) if changes else self

    @lazy
    def _by_kind(self) -> dict[Kind, list[Column]]:
        found: dict[Kind, list[Column]] = {kind: [] for kind in Kind}
        for column in self:
            found[column.role.kind].append(column)
        return found

    def having(self, kind: Kind, *owners: Owner) -> list[Column]:
        """Of these owners, or of none."""
        if (kind, owners) not in self._found:
            self._found[kind, owners] = [c for c in self._by_kind[kind] if c.role.owner in (owners or [Owner.NONE])]
        return self._found[kind, owners]

    @lazy
    def _found(self) -> dict[tuple[Kind, tuple[Owner, ...]], list[Column]]:
        return {}

    def players(self, *owners: Owner) -> list[Column]:
        """Of these owners, or of any."""
        return self.having(Kind.PLAYER, *(owners or Owner))

    def one(self, kind: Kind) -> Column | None:
        return best_of(self.having(kind))

    @lazy
    def blocks(self) -> list[list[Column]]:
        """The runs of columns between empty ones."""
        runs = groupby(self, key=lambda column: bool(column.header or column.cells))
        return [list(run) for is_filled, run in runs if is_filled]

    @lazy
    def _by_name(self) -> dict[str, list[Column]]:
        found: dict[str, list[Column]] = {}
        for column in self:
            found.setdefault(_key(column.header), []).append(column)
        letters = {column_letters(column.index).casefold(): [column] for column in self}
        return letters | {f"${letter}": columns for letter, columns in letters.items()} | found

    def called(self, name: str) -> list[Column]:
        """By header, else by letter. $C is always a letter, and Games!C is for that tab only."""
        key = _key(name.strip("\"'“”"))
        return self._by_name.get(key) or self._by_name.get(key.removeprefix(f"{fold(self.table.tab)}!").strip(), [])

    def name_of(self, column: Column) -> str:
        """What a setting calls this column and no other. Lists in Settings have commas, and may say none."""
        letter = column_letters(column.index)
        names = (column.label, letter, f"${letter}")
        usable = (name for name in names if not {*name} & {*"=,"} and fold(name) != NONE)
        return next(name for name in usable if self.called(name) == [column])


def _key(header: str) -> str:
    return fold(header).rstrip(": ")


def best_of(rivals: Sequence[Column]) -> Column | None:
    """Of columns with one role: the one from Settings, else a filled one, else the one most plainly named."""
    return min(rivals, key=lambda c: (not c.told, not c.cells, " ".join(c.words) != c.role.kind), default=None)


def headed(table: Table, settings: Settings) -> Columns:
    """Each column as its header has it, or Settings."""
    headers = (table.header.at(index).text for index in range(table.width))
    columns = (Column(i, text, _role(text, table), table.cells[i]) for i, text in enumerate(headers))
    plain = Columns(table, tuple(columns), settings)
    for_this_tab_last = sorted(settings.columns, key=lambda setting: "!" in setting.header)
    told = {column: _told(column, setting) for setting in for_this_tab_last for column in plain.called(setting.header)}
    return replace(plain, all=tuple(told.get(column, column) for column in plain))


def _role(header: str, table: Table) -> Role:
    """Players settles whether Win or Victoria is a person."""
    return UNKNOWN if fold(header) in table.listed and roles.may_be_a_name(header) else roles.role_of(header)


def _told(column: Column, setting: ColumnSetting) -> Column:
    role = roles.league_role_of(setting.meaning) or roles.role_of(setting.meaning)
    if roles.is_own_results(setting.meaning):
        role = column.role if column.role.owner is Owner.NAMED and column.role.kind in RESULT_KINDS else UNKNOWN
    return replace(column, told=setting.meaning, role=role)


def pools(columns: Sequence[Column]) -> list[list[Column]]:
    """Columns that share their names, the largest group first."""
    group_of = {column.index: [column] for column in columns}
    for one, other in combinations(columns, 2):
        first, second, a, b = group_of[one.index], group_of[other.index], one.cells.pool, other.cells.pool
        if first is not second and len(a & b) >= max(1, _SHARED_NAMES * min(len(a), len(b))):
            first += second
            group_of |= {column.index: first for column in second}
    groups = {id(group): sorted(group, key=lambda column: column.index) for group in group_of.values()}
    return sorted((group for group in groups.values() if len(group) > 1), key=len, reverse=True)
