"""The CSV file that `podrank serve --entry` appends to, and those that are kept beside it."""

import csv
import io
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from podrank.files.apostrophes import guarded
from podrank.files.reader import File
from podrank.files.whole import write_whole
from podrank.model.cells import Tab
from podrank.model.entered import HEADERS, EnteredValue, as_text
from podrank.model.problems import Refusal
from podrank.reading.entered import Appendix

_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads the file in the computer's own code page
_SEPARATORS = ",;\t|"  # a spreadsheet program may have saved it again with any of these


@dataclass(frozen=True)
class EnteredFile:
    path: Path

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    @property
    def _round_path(self) -> Path:
        return self.path.with_suffix(".round.json")

    @property
    def links_path(self) -> Path:
        return self.path.with_suffix(".links.json")

    @property
    def version(self) -> object:
        """A value that changes when the games or the round do."""
        found = (path.stat() for path in (self.path, self._round_path) if path.exists())
        return [(each.st_size, each.st_mtime_ns) for each in found]

    def check(self) -> None:
        """Finds now what would otherwise stop the first game."""
        if self.path.suffix.lower() != ".csv":
            raise Refusal(f"{self.path} would be a CSV file.", "End its name with .csv.")
        if not os.access(self.path if self.path.exists() else self.path.parent, os.W_OK):
            raise Refusal(f"Cannot write to {self.path}.", "Check the name and the folder.")
        self.read()

    def read(self) -> Tab:
        tab = File(self.path).read().tabs[0] if self.size else Tab("", [])
        if tab.rows and not tab.is_entered:
            what = f"{self.path.name} does not have the headers of entered games, so nothing is added to it."
            raise Refusal(what, "Put them back, or give --entry the name of a new file.")
        return Tab(self.path.name, tab.rows, is_entered=True)

    def append(self, appendix: Appendix) -> None:
        """All of the rows reach the disk, or none."""
        with _writing(self.path), self.path.open("a+b", buffering=0) as file:
            file.seek(0)
            held = file.readall()
            text = self._decoded(held)
            start = _BYTE_ORDER_MARK if not text else "" if text.endswith(("\r", "\n")) else "\r\n"
            rows = _as_csv(appendix.rows, _separator_of(text)).encode()
            if not appendix.new_headers:
                _append_all(file, start.encode() + rows, len(held))
                return
        with _writing(self.path):
            write_whole(self.path, _with_new_headers(text + start, appendix).encode() + rows)

    def _decoded(self, held: bytes) -> str:
        try:
            return held.decode()
        except UnicodeDecodeError:
            raise Refusal(f"{self.path.name} is no longer in UTF-8.", 'Save it again as "CSV UTF-8".') from None

    def read_round(self) -> str | None:
        return self._round_path.read_text("utf-8", "replace") if self._round_path.exists() else None

    def write_round(self, text: str) -> None:
        with _writing(self._round_path):
            write_whole(self._round_path, text.encode())


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        fix = "If it is open in another program, close it there."
        raise Refusal(f"Cannot write to {path.name}: {error.strerror}.", fix) from None


def _append_all(file: io.FileIO, data: bytes, size: int) -> None:
    try:
        while data:
            data = data[file.write(data) :]
        os.fsync(file.fileno())
    except OSError:
        file.truncate(size)
        raise


def _separator_of(text: str) -> str:
    """That of the header row, which may have a title or games above it."""
    header = next((line for line in text.splitlines() if all(name.lower() in line.lower() for name in HEADERS)), "")
    return max(_SEPARATORS, key=header.count)


def _as_csv(rows: Sequence[Sequence[EnteredValue]], separator: str) -> str:
    out = io.StringIO()
    cells = ([guarded(value) if isinstance(value, str) else as_text(value) for value in row] for row in rows)
    csv.writer(out, delimiter=separator).writerows(cells)
    return out.getvalue()


def _with_new_headers(text: str, appendix: Appendix) -> str:
    """The file's text with these headers in its header row. Every other row stays exactly as it is."""
    lines, separator = io.StringIO(text.removeprefix(_BYTE_ORDER_MARK), newline="").readlines(), _separator_of(text)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    list(islice(reader, appendix.header_row - 1))
    start, cells = reader.line_num, dict(enumerate(next(reader))) | dict(appendix.new_headers)
    header = io.StringIO()
    csv.writer(header, delimiter=separator).writerow(cells.get(index, "") for index in range(max(cells) + 1))
    lines[start : reader.line_num] = [header.getvalue()]
    return _BYTE_ORDER_MARK * text.startswith(_BYTE_ORDER_MARK) + "".join(lines)
