import click
import pytest
from click.testing import CliRunner

from podrank.cli.selection import rate_selection, takes_selection
from podrank.report.selection import BadSelection
from tests.logs import games_of, rated

LOG = "Date,Title,1st,2nd|2025-05-01,Golf,A,B|2026-01-05,Chess,B,C|2026-02-05,Golf,C,A"


def run(log, *words):
    command = click.command()(takes_selection(lambda selection: print(games_of(rate_selection(log, selection)))))
    return CliRunner().invoke(command, words, catch_exceptions=False).output.strip()


def test_the_options_mix():
    log = rated(LOG).log
    assert run(log, "--season", "2026", "--title", "golf") == "C>A"
    assert run(log, "--start", "2025-06-01", "--end", "2026-01-05") == "B>C"


def test_a_log_without_dates_has_no_periods():
    with pytest.raises(BadSelection, match="no dates"):
        run(rated("1st,2nd|A,B").log, "--start", "2026-01-01")
