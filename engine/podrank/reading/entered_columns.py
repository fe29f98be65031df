"""Which columns of the Entered games tab are Podrank's, and the headers that a tab needs for more of them."""

from collections.abc import Collection, Iterator

from podrank.model.cells import Row
from podrank.model.entered import HEADERS, OPTIONAL_HEADERS, OUR_COLUMNS_MARK, plainly_ours
from podrank.model.problems import Address, Problem
from podrank.model.text import fold, quote


class EnteredColumns:
    """Users could always add columns of their own, with any header, and those are private.

    So an optional column is ours only if its header says so, or if a header that starts with the mark lists it.
    """

    def __init__(self, header: Row) -> None:
        self.header = header
        self._texts = texts = [fold(cell.text) for cell in header.cells]
        self._marks = [text.removeprefix(fold(OUR_COLUMNS_MARK)) for text in texts if _is_the_mark(text)]
        self._listed = {name.strip() for mark in self._marks for name in mark.split(",")}
        self.index = {name: texts.index(fold(name)) for name in HEADERS}
        for name in OPTIONAL_HEADERS:
            if fold(plainly_ours(name)) in texts:
                self.index[name] = texts.index(fold(plainly_ours(name)))
            elif fold(name) in texts and fold(name) in self._listed:
                self.index[name] = texts.index(fold(name))

    def headers_to_add(self, needed: Collection[str]) -> list[str]:
        """The mark comes with the first optional column. It lists all the names that the users have not taken."""
        missing = [name for name in OPTIONAL_HEADERS if name in needed and name not in self.index]
        if self._marks:
            return [name if fold(name) in self._listed else plainly_ours(name) for name in missing]
        free = [name for name in OPTIONAL_HEADERS if fold(name) not in self._texts]
        mark = [f"{OUR_COLUMNS_MARK} {', '.join(free)}"] if set(missing) & set(free) else []
        return [*mark, *(name if name in free else plainly_ours(name) for name in missing)]

    def problems(self, tab: str) -> Iterator[Problem]:
        for name in OPTIONAL_HEADERS:
            if fold(name) in self._texts and name not in self.index:
                yield Problem(
                    Address(tab, self.header.number, self._texts.index(fold(name))),
                    f"Podrank did not add this {name} column, so it is not read and stays private.",
                    f"To have it read, change its header to {quote(plainly_ours(name))}. If not, give it another.",
                )


def _is_the_mark(text: str) -> bool:
    return text.startswith(fold(OUR_COLUMNS_MARK))
