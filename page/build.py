"""Builds the page into a folder: python -m page.build dist/page"""

import hashlib
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from page.downloads import pyodide_in, wheels_in
from podrank.model import limits
from podrank.web.browser.site import new_app
from podrank.web.templating import script_hashes

HERE = Path(__file__).parent
ROOT = HERE.parent
DOWNLOADS = ROOT / "dist" / "downloads"
EXPORT_HOSTS = ("https://docs.google.com", "https://*.googleusercontent.com")
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
# No standings of a CSV need these, so they come after the first page.
_LATER = ("numpy", "openpyxl", "et_xmlfile", "defusedxml", "xlsxwriter", "pycountry")
_UNUSED = (
    *("*/**/tests", "*/**/*.pyi", "*/**/*.[ch]", "*/**/*.a", "*/*.dist-info/RECORD", "*/*.data"),
    *("first/markupsafe/*.so", "first/werkzeug/debug", "first/podrank/cli", "first/podrank/web/templates"),
    *("later/numpy/f2py", "later/numpy/_pyinstaller", "later/numpy/random/_examples"),
    *("later/pycountry/locales/*", "later/pycountry/databases/iso639*", "later/pycountry/databases/iso3166-2*"),
)


def build(target: Path) -> None:
    if target.exists() and any(target.iterdir()) and not any(target.glob("*/first.zip")):
        sys.exit(f"{target} holds something other than the page. Name another folder.")
    DOWNLOADS.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        pyodide, sources, files = (Path(scratch, name) for name in ("package", "sources", "files"))
        with tarfile.open(pyodide_in(DOWNLOADS)) as archive:
            pyodide.mkdir()
            for name in (*_PYODIDE_FILES, "python_stdlib.zip"):
                (pyodide / name).write_bytes(archive.extractfile(f"package/{name}").read())  # type: ignore[union-attr]
        _gather_sources(sources, pyodide)
        subprocess.run(["node", HERE / "compile.mjs", pyodide, sources], check=True)

        shutil.copytree(HERE / "scripts", files)
        shutil.copy(ROOT / "examples" / "pod.csv", files / "example.csv")
        for name in _PYODIDE_FILES:
            shutil.copy(pyodide / name, files)
        for folder in sources.iterdir():
            _zip(folder, files / f"{folder.name}.zip")
        # The files' folder is named after their contents, so a browser never mixes two builds.
        contents = b"".join(path.read_bytes() for path in sorted(files.iterdir()))
        shutil.rmtree(target, ignore_errors=True)
        built = Path(shutil.copytree(files, target / hashlib.sha256(contents).hexdigest()[:12]))
    (target / "index.html").write_text(_first_page(built), "utf-8")
    print(f"The page is in {target}. To try it, run this, and then open http://127.0.0.1:8000/")
    print(f"python3 -m http.server --bind 127.0.0.1 --directory {target}")


def _gather_sources(sources: Path, pyodide: Path) -> None:
    """Into a folder for each archive that the page loads."""
    shutil.unpack_archive(pyodide / "python_stdlib.zip", sources / "python_stdlib")
    for wheel in wheels_in(DOWNLOADS):
        shutil.unpack_archive(wheel, sources / ("later" if wheel.name.startswith(_LATER) else "first"), "zip")
    for half in ("functions", "engine"):
        ignore = shutil.ignore_patterns("__pycache__", ".*")
        shutil.copytree(ROOT / half / "podrank", sources / "first" / "podrank", ignore=ignore, dirs_exist_ok=True)
    new_app().jinja_env.compile_templates(sources / "first" / "templates", zip=None, ignore_errors=False)
    for path in (path for pattern in _UNUSED for path in list(sources.glob(pattern))):
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def _zip(folder: Path, target: Path) -> None:
    """With no times in it, so that the same sources give the same bytes."""
    with ZipFile(target, "w") as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            entry, data = (ZipInfo(f"{name}/"), b"") if path.is_dir() else (ZipInfo(name), path.read_bytes())
            archive.writestr(entry, data, ZIP_DEFLATED, compresslevel=9)


def _first_page(files: Path) -> str:
    policy = [
        "default-src 'none'",
        " ".join(["script-src 'self' 'wasm-unsafe-eval'", *script_hashes()]),
        "worker-src 'self' blob:",
        " ".join(["connect-src 'self'", *EXPORT_HOSTS]),
        "style-src 'unsafe-inline'",
        "img-src data:",
        "form-action 'none'",
        "base-uri 'none'",
    ]
    sizes = {path.name: path.stat().st_size for path in sorted(files.iterdir())}
    template = new_app().jinja_env.from_string((HERE / "index.html").read_text("utf-8"))
    return template.render(policy="; ".join(policy), folder=files.name, sizes=sizes, most_bytes=limits.FILE_BYTES)


if __name__ == "__main__":
    build(Path(sys.argv[1]))
