"""A question about the log, on the command line."""

import csv
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from podrank.cli import terminal
from podrank.model.problems import Refusal
from podrank.reading.finding.interview.question import Option, Question
from podrank.reading.views import ColumnView

NONE_OF_THESE = 'To say what a column means, add --set "Column <header>=<meaning>". `podrank columns` shows them all.'


def question_json(question: Question) -> dict[str, object]:
    options = [{"label": each.label, "example": each.example, "settings": each.lines} for each in question.options]
    return {"question": {"text": question.what, "options": options}, "columns": columns_json(question.columns)}


def columns_json(columns: Sequence[ColumnView]) -> list[dict[str, object]]:
    return [column._asdict() for column in columns]


def as_arguments(lines: Sequence[str]) -> str:
    """The settings as command-line options, in double quotes where that is safe, because those work on Windows too."""
    return " ".join(f"--set {shlex.quote(line)}" if set(line) & set('"$`!\\') else f'--set "{line}"' for line in lines)


def show(question: Question, with_arguments: bool) -> None:
    terminal.say(f"Nothing is rated yet. {question.what}\n")
    for number, option in enumerate(question.options, 1):
        terminal.say(f"{number}. {option.label}\n   {option.example}")
        terminal.say(f"   {as_arguments(option.lines)}\n" if with_arguments else "")


def can_ask(question: Question) -> bool:
    return bool(question.options) and sys.stdin.isatty() and sys.stderr.isatty()


def ask(question: Question) -> Option | None:
    """Asks a question on the terminal. Returns None if none of the options is right."""
    show(question, with_arguments=False)
    numbers = click.IntRange(0, len(question.options))
    number: int = click.prompt("Type its number, or 0 for none of these", type=numbers, err=True)
    return question.options[number - 1] if number else None


def keep(path: Path, answers: Sequence[tuple[str, str]]) -> None:
    """Adds to a settings file, where a later row wins."""
    try:
        before = path.read_bytes() if path.exists() else b""
        with path.open("a", newline="", encoding="utf-8") as file:
            file.write("\n" * bool(before and not before.endswith(b"\n")))
            csv.writer(file).writerows(answers if before else [("Name", "Value"), *answers])
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.", "Close it if it is open.") from None


def can_keep(path: Path) -> bool:
    """Only a file in the form that `keep` writes is added to."""
    is_ours = not path.exists() or path.read_bytes().partition(b"\n")[0].strip() in (b"", b"Name,Value")
    return path.suffix.lower() == ".csv" and is_ours
