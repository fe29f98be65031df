"""Reading a .csv, .tsv or .xlsx file, or a file of plays from another app."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from bs4 import UnicodeDammit

from podrank.files.apostrophes import unguarded
from podrank.files.bgstats import read_bgstats
from podrank.files.together import read_together
from podrank.model import limits
from podrank.model.cells import Book, Tab, TabBuilder
from podrank.model.entered import ENTERED_TAB, is_entered_header
from podrank.model.problems import OverLimit, Refusal
from podrank.model.tabs import GAMES_TAB
from podrank.model.text import fold, quote

_SEPARATORS = "\t;,|"
_END = "\uffff"
_SAMPLE_CHARACTERS = 20_000
_SAVE_AGAIN = "Open it in a spreadsheet program and save it as .xlsx or .csv."
# For a file whose name does not say what it is, as when a browser saved it.
_STARTS_AS_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*+\{\s*+"')
_STARTS_AS_XML = re.compile(rb"(?:\xef\xbb\xbf)?\s*+<(?:\?xml|plays)\s")


def read_files(paths: Sequence[Path]) -> list[Book]:
    """The main book, and then those that `read_log` takes as `also`."""
    return read_together(paths, lambda place: File(Path(place)).read())


@dataclass(frozen=True)
class File:
    path: Path

    def read(self) -> Book:
        suffix = self.path.suffix.lower()
        try:
            with self.path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except OSError as error:
            raise Refusal(f"Cannot open {self.path}: {error.strerror}.", "Check the name and the folder.") from None
        if len(data) > limits.FILE_BYTES:
            what = f"{self.path.name} is past the limit of {limits.FILE_BYTES >> 20} MB."
            raise OverLimit(what, "Save a copy with only the log in it, or export fewer plays.")
        is_unnamed = suffix in (".txt", "")
        if suffix in (".json", ".bgsplay") or (is_unnamed and _STARTS_AS_JSON.match(data)):
            return Book([Tab(self.path.name, [], imported=read_bgstats(data, self.path.name))], self.path.stem)
        if suffix == ".xml" or (is_unnamed and _STARTS_AS_XML.match(data)):
            from podrank.files.bgg import read_bgg

            return Book([Tab(self.path.name, [], imported=read_bgg(data, self.path.name))], self.path.stem)
        if suffix in (".xlsx", ".xlsm"):
            from podrank.files.xlsx_reader import read_xlsx

            return Book([_marked(tab, ENTERED_TAB) for tab in read_xlsx(data, self.path.name)], self.path.stem)
        if suffix not in (".csv", ".tsv", ".txt", "") or data.startswith(b"PK\x03\x04"):
            what = (
                f"{quote(self.path.name)} is not a .csv, .tsv or .xlsx file, nor plays from BG Stats or BoardGameGeek."
            )
            raise Refusal(what, _SAVE_AGAIN)
        tab = _marked(TabBuilder().build(GAMES_TAB, _rows(data)), GAMES_TAB)
        if tab.is_entered:
            tab = _marked(TabBuilder().build(GAMES_TAB, (map(unguarded, row) for row in _rows(data))), GAMES_TAB)
        return Book([tab], self.path.stem)


def _marked(tab: Tab, name: str) -> Tab:
    """Notes which tab holds entered games. A file has no metadata, so its name and its headers show that."""
    is_entered = fold(tab.name).startswith(fold(name)) and any(map(is_entered_header, tab.rows))
    return replace(tab, is_entered=True) if is_entered else tab


def _separator(text: str) -> str:
    """The mark on most lines. Cells hold lists too, so a tie goes to one that is as often on each, or comes first."""
    lines = text.splitlines()

    def merit(mark: str) -> tuple[int, bool, int, bool, int]:
        counts = Counter(filter(None, (line.count(mark) for line in lines)))
        return counts.total(), mark == "\t", max(counts.values(), default=0), mark != ",", -text.find(mark)

    return max(_SEPARATORS, key=merit)


def _rows(data: bytes) -> Iterator[list[str]]:
    text = UnicodeDammit(data or b"\n", user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    separator = _separator(re.sub(r'"[^"]*"', "", text[:_SAMPLE_CHARACTERS]))
    # A quote that is never closed swallows the games below it, and this last line with them.
    reader = csv.reader(chain(io.StringIO(text, newline=""), [_END]), delimiter=separator, skipinitialspace=True)
    line = 0
    with suppress(csv.Error):
        for row in reader:
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                break
            line = reader.line_num
            yield row
    raise Refusal(
        f"Line {line + 1} has a quotation mark that is never closed, or a huge cell.", "Close it or delete it."
    )
