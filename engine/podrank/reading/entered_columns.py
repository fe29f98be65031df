"""Which columns of the Entered games tab are Podrank's, and the headers that a tab needs for more of them."""

from collections.abc import Collection, Iterator

from podrank.model.cells import Row
from podrank.model.entered import HEADERS, OPTIONAL_HEADERS, OUR_COLUMNS_MARK, plainly_ours
from podrank.model.problems import Address, Problem, column_letters
from podrank.model.text import fold, quote


class EnteredColumns:
    """Users could always add columns of their own, with any header, and those are private.

    So an optional column is ours only if its header says so, or if a header that starts with the mark lists it.
    """

    def __init__(self, header: Row) -> None:
        self.header = header
        self._texts = texts = [fold(cell.text) for cell in header.cells]
        mark = fold(OUR_COLUMNS_MARK)
        marked = {
            name.strip() for text in texts if text.startswith(mark) for name in text.removeprefix(mark).split(",")
        }
        self._listed = [name for name in OPTIONAL_HEADERS if fold(name) in marked]
        self._claimed = {name: self._columns_claimed_as(name) for name in OPTIONAL_HEADERS}
        self.index = {name: texts.index(fold(name)) for name in HEADERS}
        self.index |= {name: columns[0] for name, columns in self._claimed.items() if columns}

    def _columns_claimed_as(self, name: str) -> list[int]:
        headers = [fold(plainly_ours(name)), *([fold(name)] if name in self._listed else [])]
        return [at for at, text in enumerate(self._texts) if text in headers]

    def new_headers(self, needed: Collection[str], first_free: int) -> dict[int, str]:
        """By column, on the right. They get their own mark, as rewriting an earlier one could undo another writer."""
        missing = [name for name in OPTIONAL_HEADERS if name in needed and name not in self.index]
        plain = [name for name in missing if fold(name) not in self._texts]
        added = [name if name in plain else plainly_ours(name) for name in missing]
        mark = [f"{OUR_COLUMNS_MARK} {', '.join(plain)}"] if plain else []
        return dict(enumerate([*mark, *added], first_free))

    def problems(self, tab: str) -> Iterator[Problem]:
        for name, columns in self._claimed.items():
            if not columns and fold(name) in self._texts:
                yield Problem(
                    Address(tab, self.header.number, self._texts.index(fold(name))),
                    f"Nothing marks this {name} column as Podrank's, so it is not read and stays private.",
                    f"To have it read, change its header to {quote(plainly_ours(name))}. If not, give it another.",
                )
            for second in columns[1:]:
                yield Problem(
                    Address(tab, self.header.number, second),
                    f"Column {column_letters(columns[0])} is Podrank's {name} column too, so this one is not read.",
                    "Move its cells into that column, and delete this one.",
                )
