"""`podrank rate --format csv` as a whole process."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.measure import Result, best_of, process_seconds
from tests.logs import ROOT, random_log, save

_WITH_ITS_PEAK = """
from podrank.cli.main import podrank
podrank(standalone_mode=False)
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def results() -> Iterator[Result]:
    podrank = Path(sys.executable).with_name("podrank")
    with TemporaryDirectory() as folder:
        small, large = (save(Path(folder, f"{n}.csv"), random_log(n, players=50, days=3650)) for n in (2_500, 25_000))
        short, long, bare = best_of(
            lambda: process_seconds([podrank, "rate", small, "--format", "csv"]),
            lambda: process_seconds([podrank, "rate", large, "--format", "csv"]),
            lambda: process_seconds([sys.executable, ROOT / "bench" / "bare_script.py", large]),
        )
        command = [sys.executable, "-c", _WITH_ITS_PEAK, "rate", large, "--format", "csv"]
        peak = int(subprocess.run(command, capture_output=True, check=True).stdout.split()[-1]) / 1024
    figure = f"{long / bare:.2f} times its time"
    yield Result("`podrank rate` on 25,000 games against a bare script", figure, "2 or less", long <= 2 * bare)
    figure = f"{long / short:.1f} times the time; {peak:.0f} MB"
    yield Result("From 2,500 to 25,000 games", figure, "12 or less; under 400 MB", long <= 12 * short and peak < 400)
