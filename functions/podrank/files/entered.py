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
from podrank.model.entered import EnteredValue, as_text
from podrank.model.problems import Refusal
from podrank.reading.entered import Appendix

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
            # Without the mark, Excel reads the file in the computer's own code page.
            start = "\ufeff" if not text else "" if text.endswith(("\r", "\n")) else "\r\n"
            data = (start + _as_csv(appendix.rows, _separator_of(text))).encode()
            if not appendix.new_headers:
                _append_all(file, data, len(held))
                return
        with _writing(self.path):
            write_whole(self.path, _with_new_headers(text, appendix).encode() + data)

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
    return max(_SEPARATORS, key=text.partition("\n")[0].count)


def _as_csv(rows: Sequence[Sequence[EnteredValue]], separator: str) -> str:
    out = io.StringIO()
    cells = ([guarded(value) if isinstance(value, str) else as_text(value) for value in row] for row in rows)
    csv.writer(out, delimiter=separator).writerows(cells)
    return out.getvalue()


def _with_new_headers(text: str, appendix: Appendix) -> str:
    """The file's text with more headers at the end of its header row. Every other character stays."""
    lines, separator = io.StringIO(text, newline="").readlines(), _separator_of(text)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    *_, header = islice(reader, appendix.header_row)
    line = lines[reader.line_num - 1]
    bare = line.rstrip("\r\n")
    # The row may end in empty cells, or stop short of a column that has no header.
    filled = bare.removesuffix(separator * max(0, len(header) - appendix.first_new_column))
    gap = separator * (1 + max(0, appendix.first_new_column - len(header)))
    added = _as_csv([appendix.new_headers], separator).rstrip("\r\n")
    lines[reader.line_num - 1] = filled + gap + added + line[len(bare) :]
    return "".join(lines)
