"""Fetching Pyodide and the wheels, each checked against its pinned hash."""

import hashlib
import subprocess
import sys
from pathlib import Path

PYODIDE = "314.0.8"
_PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
_PYTHON = "3.14"
# MarkupSafe has no wheel for the browser. Its wheel for Linux runs there once the C part is left out.
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
WHEELS = Path(__file__).with_name("wheels.txt")


def pyodide_in(folder: Path) -> Path:
    """Its npm package, as an archive. One that is there already is only checked."""
    archive = folder / f"pyodide-{PYODIDE}.tgz"
    if not archive.exists():
        command = ["npm", "pack", "--loglevel=error", f"pyodide@{PYODIDE}"]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    if hashlib.sha256(archive.read_bytes()).hexdigest() != _PYODIDE_SHA256:
        sys.exit(f"{archive} is not the Pyodide that is pinned. Delete it, and try again.")
    return archive


def wheels_in(folder: Path) -> list[Path]:
    """Each list of pins has a folder of its own, so that no wheel of an older list is carried along."""
    own = folder / hashlib.sha256(WHEELS.read_bytes()).hexdigest()[:12]
    options = ["--quiet", "--no-deps", "--require-hashes", "--only-binary=:all:", f"--python-version={_PYTHON}"]
    options += [f"--platform={platform}" for platform in _PLATFORMS]
    subprocess.run([sys.executable, "-m", "pip", "download", *options, "-r", WHEELS, "--dest", own], check=True)
    return sorted(own.glob("*.whl"))
