"""Reading the Settings tab."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from podrank.model.answers import tab_key
from podrank.model.cells import Cell, Row, Tab
from podrank.model.problems import Address, Problem
from podrank.model.setting_kinds import ANSWER_KINDS, MARK, SETTINGS, TEXT, ValueType
from podrank.model.settings import DEFAULT_MARKS, ColumnSetting, Settings
from podrank.model.text import fold, nearest, quote, squash, tidy

_CLOSE = 0.75  # how alike a name must be to a setting's for it to be suggested
_BY_NAME = {squash(setting.name): setting for setting in SETTINGS}
_ANSWERS = {squash(name): name for name in ANSWER_KINDS}


class _TypedSetting(NamedTuple):
    name: str
    value: Cell
    name_at: Address | None = None
    value_at: Address | None = None

    def fault(self, kind: ValueType) -> Problem:
        what = f"The setting {quote(self.name)} is {quote(self.value.text)}."
        return Problem(self.value_at, what, f"Use {kind.wanted}.")

    def after(self, prefix: str) -> str | None:
        """The rest of a name such as `Win above Practice`."""
        words, length = self.name.split(), len(prefix.split())
        return " ".join(words[length:]) if fold(" ".join(words[:length])) == prefix else None

    @property
    def answer(self) -> tuple[str, str] | None:
        """The folded tab and the answer in a name such as `Layout` or `Form!Layout`. None for any other setting."""
        tab, _, name = self.name.rpartition("!")
        is_answer = squash(name) in _ANSWERS and self.after("column") is None
        return (tab_key(tab), _ANSWERS[squash(name)]) if is_answer else None


class SettingsLayout(NamedTuple):
    """Where a Settings tab has its names and values."""

    name_column: int
    value_column: int
    rows: Sequence[Row]  # below the header, if there is one


def layout_of(tab: Tab) -> SettingsLayout:
    for index, row in enumerate(tab.rows):
        headers = [fold(cell.text) for cell in row.cells]
        if "value" in headers and (named := {"name", "setting"}.intersection(headers)):
            return SettingsLayout(headers.index(min(named)), headers.index("value"), tab.rows[index + 1 :])
    firsts = (next(i for i, cell in enumerate(row.cells) if cell.text or cell.number is not None) for row in tab.rows)
    name_column = min(firsts, default=0)
    return SettingsLayout(name_column, name_column + 1, tab.rows)


def _lines(tab: Tab | None) -> Iterator[_TypedSetting]:
    if not tab:
        return
    name_column, value_column, rows = layout_of(tab)
    for row in rows:
        if name := row.at(name_column).text.rstrip(": "):
            at = (Address(tab.name, row.number, column) for column in (name_column, value_column))
            yield _TypedSetting(name, row.at(value_column), *at)


def pairs_in(tab: Tab) -> list[tuple[str, str]]:
    """A Name, Value table as overrides."""
    return [(line.name, line.value.text) for line in _lines(tab)]


class ReadSettings(NamedTuple):
    settings: Settings
    unknown: list[Problem]
    bad: list[Problem]  # these stop the run


def read_settings(tab: Tab | None, overrides: Sequence[tuple[str, str]] = ()) -> ReadSettings:
    """The Settings tab, with `overrides` on top. A blank value is the default."""
    lines: dict[str, _TypedSetting] = {}
    unknown, bad = [], []
    for line in _lines(tab):
        earlier = lines.get(_identity(line))
        if not earlier or not earlier.value.text:
            lines[_identity(line)] = line
        elif line.value.text and fold(line.value.text) != fold(earlier.value.text):
            what = f"{quote(line.name)} is also set, differently, in {earlier.value_at}."
            bad.append(Problem(line.value_at, what, "Delete one of the two."))
    for name, value in overrides:
        line = _TypedSetting(tidy(name), Cell(tidy(value)))
        lines[_identity(line)] = line

    chosen: dict[str, Any] = {}
    answers: dict[str, dict[str, str]] = {}
    columns, marks = [], {squash(quiz): (quiz, mark) for quiz, mark in DEFAULT_MARKS.items()}
    for line in lines.values():
        setting, header, quiz = _BY_NAME.get(squash(line.name)), line.after("column"), line.after("win above")
        answer = line.answer
        kind = setting.kind if setting else TEXT if header else ANSWER_KINDS[answer[1]] if answer else MARK
        if not (setting or header or answer) and quiz is None:
            unknown.append(_unknown(line))
        elif not line.value.text:
            continue
        elif (parsed := kind.parse(line.value)) is None:
            bad.append(line.fault(kind))
        elif setting:
            chosen[setting.field] = parsed
        elif header:
            columns.append(ColumnSetting(header, parsed, line.value_at))
        elif answer:
            answers.setdefault(answer[0], {})[answer[1]] = parsed
        elif quiz is not None:
            marks[squash(quiz) or quiz] = (quiz, parsed)
    settings = Settings(**chosen, columns=tuple(columns), answers=answers, marks=dict(marks.values()))
    return ReadSettings(settings, unknown, bad)


def _identity(line: _TypedSetting) -> str:
    if line.answer:
        return "!".join(line.answer)
    return squash(line.name) if squash(line.name) in _BY_NAME else fold(line.name)


def _unknown(line: _TypedSetting) -> Problem:
    names = [*(setting.name for setting in SETTINGS), "Win above", "Column <header>", *ANSWER_KINDS]
    begun = [name for name in names if squash(name).startswith(squash(line.name))]
    guess = begun[0] if begun and squash(line.name) else nearest(line.name, names, _CLOSE)
    fix = f'Did you mean "{guess}"?' if guess else "Correct its name, or delete it."
    return Problem(line.name_at, f"{quote(line.name)} is not a setting, so it has no effect.", fix)
