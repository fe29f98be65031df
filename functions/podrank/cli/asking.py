"""A question about the log, on the command line."""

import csv
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from podrank.cli import terminal
from podrank.model.answers import NONE
from podrank.model.problems import Refusal
from podrank.model.text import listed
from podrank.reading.extraction.views import ColumnView
from podrank.reading.finding.interview.question import PICK_MANY, PICK_TEXT, Option, Pairs, Question, as_lines

HOW_TO_ANSWER = "To answer by tapping, run `podrank serve` on this log. On a terminal, this command asks you itself."
_CHANGE, _STOP = "c", "q"


def question_json(question: Question) -> dict[str, object]:
    found: dict[str, object] = {"topic": question.topic, "pick": question.pick, "text": question.what}
    if question.setting:
        found["setting"] = question.setting
    if question.mark is not None:
        found["mark"] = question.mark
    if question.summary:
        found["summary"] = question.summary._asdict()
    changes = [{"label": change.label, "settings": change.lines} for change in question.changes]
    return found | {"options": list(map(_option_json, question.options)), "changes": changes}


def _option_json(option: Option) -> dict[str, object]:
    found: dict[str, object] = {name: getattr(option, name) for name in ("label", "example", "value", "ticked")}
    if option.column:
        found["column"] = option.column
    if option.settings:
        found["settings"] = option.lines
    return found


def columns_json(columns: Sequence[ColumnView]) -> list[dict[str, object]]:
    return [column._asdict() for column in columns]


def as_arguments(settings: Pairs) -> str:
    """The settings as command-line options, in double quotes where that is safe, because those work on Windows too."""
    lines = as_lines(settings)
    return " ".join(f"--set {shlex.quote(line)}" if set(line) & set('"$`!\\') else f'--set "{line}"' for line in lines)


def show(question: Question, with_arguments: bool) -> None:
    if summary := question.summary:
        players = [f"Players: {listed(summary.players)}"] if summary.players else []
        answers = [f"  {change.label}" for change in question.changes if change.is_an_answer]
        for part in (
            [question.reason],
            ["Read like this:", *answers],
            summary.games,
            [*players, summary.counts, *summary.reasons],
        ):
            if any(part):
                terminal.say("\n".join(part) + "\n")
    terminal.say(f"{question.text if summary else question.what}\n")
    _list(question.options, question.pick == PICK_MANY, with_arguments)
    if with_arguments and question.pick == PICK_MANY:
        terminal.say(
            f"List them with commas, or say {NONE}. For those that are ticked: {as_arguments(question.likeliest)}"
        )
    elif with_arguments and question.pick == PICK_TEXT:
        terminal.say(f"Or: {as_arguments(question.reply(['<the names>']))}")


def _list(options: Sequence[Option], has_boxes: bool, with_arguments: bool) -> None:
    for number, option in enumerate(options, 1):
        if has_boxes:
            terminal.say(f"{number:2}. [{'x' if option.ticked else ' '}] {option.label}   {option.example}".rstrip())
            continue
        below = [*option.example.splitlines(), *([as_arguments(option.settings)] if with_arguments else [])]
        terminal.say("\n      ".join([f"{number:2}. {option.label}", *below]))
    terminal.say("")


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def ask(question: Question) -> Pairs | None:
    """Asks on the terminal until there is an answer. Returns None if the user stops."""
    terminal.say("")
    show(question, with_arguments=False)
    ticked = [str(number) for number, option in enumerate(question.options, 1) if option.ticked]
    what = {PICK_MANY: f"Type their numbers, or {NONE}", PICK_TEXT: "Type a number, or the names"}
    change = f"{_CHANGE} changes an answer, " if question.changes else ""
    prompt = f"{what.get(question.pick, 'Type its number')} ({change}{_STOP} stops)"
    default = " ".join(ticked) or (NONE if question.pick == PICK_MANY else None)
    while True:
        typed: str = click.prompt(prompt, default=default, err=True).strip()
        if typed.casefold() == _STOP:
            return None
        if typed.casefold() == _CHANGE and question.changes:
            _list(question.changes, has_boxes=False, with_arguments=False)
            number: int = click.prompt("Which is wrong?", type=click.IntRange(1, len(question.changes)), err=True)
            return question.changes[number - 1].settings
        if (reply := _reply(question, typed)) is not None:
            return reply
        terminal.say(f"The numbers go from 1 to {len(question.options)}.")


def _reply(question: Question, typed: str) -> Pairs | None:
    by_number = {str(number): option for number, option in enumerate(question.options, 1)}
    if question.pick == PICK_MANY:
        numbers = [] if typed.casefold() == NONE else typed.replace(",", " ").split()
        return question.reply(by_number[n].value for n in numbers) if set(numbers) <= by_number.keys() else None
    if typed in by_number:
        return by_number[typed].settings
    return question.reply([typed]) if question.pick == PICK_TEXT and not typed.isdecimal() else None


def show_offer(offer: Question) -> None:
    terminal.say("\nAn answer to this question may change the ratings.")
    show(offer, with_arguments=True)


class KeptAnswers:
    """The answers of one run. They go into the `--settings` file too, if there is one that can take them."""

    def __init__(self, path: Path | None) -> None:
        self._answers: dict[str, str] = {}
        self.path = path if path and _can_keep(path) else None

    @property
    def pairs(self) -> Pairs:
        return list(self._answers.items())

    def add(self, settings: Pairs) -> None:
        if self.path:
            _keep(self.path, settings)
        self._answers.update(settings)

    @property
    def advice(self) -> str:
        """How not to be asked again. It is "" if nothing was answered."""
        if given := [(name, value) for name, value in self.pairs if value]:
            next_time = (
                f"Next time, add: {as_arguments(given)}\nOr add --settings answers.csv, which keeps your answers."
            )
            return f"Your answers are kept in {self.path}." if self.path else next_time
        return ""


def _keep(path: Path, answers: Pairs) -> None:
    """Adds to a settings file, where a later row wins."""
    try:
        before = path.read_bytes() if path.exists() else b""
        with path.open("a", newline="", encoding="utf-8") as file:
            file.write("\n" * bool(before and not before.endswith(b"\n")))
            csv.writer(file).writerows(answers if before else [("Name", "Value"), *answers])
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.", "Close it if it is open.") from None


def _can_keep(path: Path) -> bool:
    """Only a file in the form that `_keep` writes is added to."""
    is_ours = not path.exists() or path.read_bytes().partition(b"\n")[0].strip() in (b"", b"Name,Value")
    return path.suffix.lower() == ".csv" and is_ours
