"""The Makefile's and Cloud Build's way to a deployment. It needs only Python's own library, so nothing is installed."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# For the few modules of podrank that it uses, which import no other package.
sys.path += [str(ROOT / half) for half in ("engine", "functions")]
