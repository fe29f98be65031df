import sys

from bench import command_line, forecasts, function, long_cells, replays, seating

parts = (forecasts, replays, seating, command_line, long_cells, function)
results = [result for part in parts for result in part.results()]
print("\n| Measure | Figure | Target | Met |\n|---|---|---|---|")
for measure, figure, target, met in results:
    print(f"| {measure} | {figure} | {target} | {'not measured' if met is None else 'yes' if met else 'NO'} |")
sys.exit(any(result.met is False for result in results))
