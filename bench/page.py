"""The page with no host, against the start of stock Pyodide. It needs `make page` and Chromium."""

import shutil
import tarfile
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from bench.measure import Result, best_of
from page.build import DOWNLOADS
from page.downloads import pyodide_in
from tests.logs import random_log, save
from tests.loopback import CHROMIUM_FLAGS
from tests.page.serving import BELOW, PHONE, StaticHost, listening

GAMES, MOST_TIMES, MOST_MEGABYTES = 250, 1.5, 14
_STOCK = """<script type="module">
import { loadPyodide } from './pyodide.mjs';
await loadPyodide();
document.body.innerHTML = '<p id="standings">Started</p>';
</script>"""


def _to_standings(browser: Browser, host: StaticHost, port: int, log: Path | None = None) -> tuple[float, int]:
    """The seconds that it takes in a new profile, and the bytes of all that has been asked for by then."""
    host.sent.clear()
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        started = time.perf_counter()
        page.goto(f"http://127.0.0.1:{port}{BELOW}", wait_until="commit")
        if log:
            page.set_input_files("#files", log)
        page.wait_for_function("() => document.getElementById('standings')", polling=10)
        return time.perf_counter() - started, sum(size or 0 for _, size in host.sent)


def results() -> Iterator[Result]:
    with TemporaryDirectory() as scratch, tarfile.open(pyodide_in(DOWNLOADS)) as archive:
        stock, log = Path(scratch), save(Path(scratch, "log.csv"), random_log(GAMES))
        for member in archive:
            (stock / Path(member.name).name).write_bytes(archive.extractfile(member).read())
        (stock / "index.html").write_text(_STOCK)
        host, stock_host, fetched = StaticHost(), StaticHost(stock), []
        with (
            listening(host) as our_port,
            listening(stock_host) as stock_port,
            sync_playwright() as playwright,
            playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS) as browser,
        ):

            def ours() -> float:
                seconds, size = _to_standings(browser, host, our_port, log)
                fetched.append(size)
                return seconds

            own, plain = best_of(ours, lambda: _to_standings(browser, stock_host, stock_port)[0])
    times, megabytes = own / plain, max(fetched) / 1e6
    yield Result(
        f"From opening the page to the standings of {GAMES} games, against stock Pyodide's start",
        f"{times:.2f} times its time; {megabytes:.1f} MB fetched",
        f"{MOST_TIMES} or less; {MOST_MEGABYTES} MB or less",
        times <= MOST_TIMES and megabytes <= MOST_MEGABYTES,
    )
