"""`podrank template`."""

from pathlib import Path

import click

from podrank.cli.options import check_xlsx_name
from podrank.model.problems import Refusal


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--quiz", is_flag=True, help="For a quiz ladder.")
def template(file: Path, quiz: bool) -> None:
    """Write an empty .xlsx workbook to start from."""
    from podrank.files.xlsx_template import write_template

    check_xlsx_name(file)
    if file.exists():
        raise Refusal(f"{file} already exists.", "Pick another name.")
    write_template(file, quiz)
    click.echo(f"Wrote {file}. Type games into its Games tab, then run: podrank rate {file}")
