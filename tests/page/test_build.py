"""What the page's build pins, and what it refuses."""

import re

import pytest

from page.build import build
from page.downloads import PYODIDE, WHEELS, pyodide_in
from tests.logs import ROOT


def test_every_wheel_has_a_hash_and_the_version_that_the_function_runs():
    deployed = set(re.findall(r"^\S+==\S+", (ROOT / "requirements.txt").read_text(), re.MULTILINE))
    pins = [line.split() for line in WHEELS.read_text().splitlines() if not line.startswith("#")]
    assert pins and all(pin in deployed and re.fullmatch("--hash=sha256:[0-9a-f]{64}", check) for pin, check in pins)


def test_another_pyodide_than_the_pinned_one_is_refused(tmp_path):
    (tmp_path / f"pyodide-{PYODIDE}.tgz").write_bytes(b"something else")
    with pytest.raises(SystemExit, match="not the Pyodide that is pinned"):
        pyodide_in(tmp_path)


def test_a_folder_with_other_files_is_not_built_over(tmp_path):
    (tmp_path / "games.csv").write_text("1st,2nd")
    with pytest.raises(SystemExit, match="holds something other than the page"):
        build(tmp_path)
    assert (tmp_path / "games.csv").exists()
