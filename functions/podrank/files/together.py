"""Several workbooks as the parts of one log."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from podrank.model.cells import Book
from podrank.model.imports import App, Import
from podrank.model.problems import Refusal
from podrank.reading.choice import is_companion

Place = Path | str  # a file, or a Google Sheet's URL


def read_together(places: Sequence[Place], read: Callable[[str], Book]) -> list[Book]:
    """The main book, and then the others. Their tabs go by their file's name, so that a message can say which is meant.

    All pages of BoardGameGeek's plays are joined into the first of them.
    """
    if len({place.resolve() if isinstance(place, Path) else place for place in places}) < len(places):
        raise Refusal("One log is named twice, so its games would count twice.", "Name each file once.")
    books = [read(str(place)) for place in places]
    names = Counter(place.name for place in places[1:] if isinstance(place, Path))
    names.update(tab.name for tab in books[0].tabs)

    def label(book: Book, place: Place) -> str:
        if isinstance(place, str):
            return book.title
        return place.name if names[place.name] == 1 else str(place)

    others = (_labelled(book, label(book, place)) for book, place in zip(books[1:], places[1:], strict=True))
    return _with_pages_joined([books[0], *others])


def _labelled(book: Book, label: str) -> Book:
    tabs = [tab for tab in book.tabs if not is_companion(tab.name)]
    tabs = [replace(tab, name=f"{label} {tab.name}" if len(tabs) > 1 else label) for tab in tabs]
    return replace(book, tabs=tabs, rated_last=None)


def _with_pages_joined(books: list[Book]) -> list[Book]:
    pages = {
        index: tab.imported
        for index, book in enumerate(books)
        for tab in book.tabs
        if tab.imported and tab.imported.app is App.BOARD_GAME_GEEK
    }
    if len(pages) < 2:
        return books
    first = min(pages)
    joined = replace(books[first], tabs=[replace(books[first].tabs[0], imported=_joined(list(pages.values())))])
    return [
        joined if index == first else book for index, book in enumerate(books) if index == first or index not in pages
    ]


def _joined(pages: Sequence[Import]) -> Import:
    """A play is on two pages if another was logged between the times that they were saved. It counts once."""
    plays = [play for page in pages for play in page.plays]
    once_each = {play.id or index: play for index, play in enumerate(plays)}
    return Import(pages[0].app, list(once_each.values()), max(page.total for page in pages), len(pages))
