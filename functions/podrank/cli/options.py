"""Options and checks that several commands share."""

from collections.abc import Callable
from pathlib import Path

import click

from podrank.model.problems import Refusal

CANNOT_READ = 2  # the exit code


def formats(*choices: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option("--format", "style", type=click.Choice(choices), default=choices[0], show_default=True)


def check_xlsx_name(path: Path) -> None:
    if path.suffix.lower() != ".xlsx":
        raise Refusal(f"{path} would be an Excel workbook.", "End its name with .xlsx.")
