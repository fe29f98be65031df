"""The Cloud Function's entry point. Google runs the source without installing it, so the package is found by path."""

import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent / half) for half in ("engine", "functions")]

from podrank.web.function import podrank  # noqa: E402, F401
