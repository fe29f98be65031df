"""Runs every part, or those that are named: python -m bench load function."""

import sys
from importlib import import_module

PARTS = (
    "forecasts",
    "seating",
    "replays",
    "clubs",
    "command_line",
    "long_cells",
    "page",
    "function",
    "saves",
    "load",
    "faults",
)

results = [result for part in sys.argv[1:] or PARTS for result in import_module(f"bench.{part}").results()]
print("\n| Measure | Figure | Target | Met |\n|---|---|---|---|")
for measure, figure, target, met in results:
    print(f"| {measure} | {figure} | {target} | {'not measured' if met is None else 'yes' if met else 'NO'} |")
sys.exit(any(result.met is False for result in results))
