"""How well each model predicts real logs, which are not part of this project, and how seldom luck passes for skill."""

import os
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from statistics import fmean

import numpy as np

from bench import luck
from bench.measure import Result
from bench.peers import openskill_replay, trueskill_replay
from bench.tuning import OPENSKILL, TRUESKILL, gain, tune
from podrank.files.reader import File
from podrank.reading.log import read_log
from podrank.report.backtest import backtest
from podrank.report.report import rate
from tests.logs import REAL_LOGS

_LEAST_GAIN = 0.029
_MEASURE, _TARGET = "Mean log-loss gain of `bayes` over guessing", f"{_LEAST_GAIN} or more"
_LIBRARIES = {"openskill": (openskill_replay, OPENSKILL), "trueskill": (trueskill_replay, TRUESKILL)}
_SAME_GAMES_AS_ANOTHER = "pod-log.csv"
_RESAMPLES = 10_000


def results() -> Iterator[Result]:
    yield from _real_logs()
    yield from luck.results()


def _real_logs() -> Iterator[Result]:
    folder = Path(os.environ.get("LOGS") or REAL_LOGS)
    paths = [path for path in sorted(folder.glob("*.csv")) if path.name != _SAME_GAMES_AS_ANOTHER]
    if not paths:
        yield Result(_MEASURE, "no logs: set LOGS to a folder of .csv files", _TARGET, None)
        return
    reports = [rate(read_log(File(path).read(), date.today(), [("Max sides", "24")])) for path in paths]
    logs, backtests = [report.game_list for report in reports], list(map(backtest, reports))
    gains = {name: [each.uniform - each.log_losses[name] for each in backtests] for name in ("bayes", "par")}
    for name, (replay, grid) in _LIBRARIES.items():
        tuned = tune(replay, grid, logs)
        print(f"{name}, tuned:", ", ".join(f"{parameter} {value:.2g}" for parameter, value in tuned.parameters.items()))
        gains[f"{name}, tuned"] = tuned.gains
        gains[name] = [gain(games, replay(games, forecasting=True)) for games in logs]
    _print_table([path.name for path in paths], gains)

    mean = fmean(gains["bayes"])
    yield Result(_MEASURE, f"{mean:.4f} on {len(logs)} logs", _TARGET, mean >= _LEAST_GAIN)
    for name in _LIBRARIES:
        leads = np.subtract(gains["bayes"], gains[f"{name}, tuned"])
        resampled = np.random.default_rng(0).choice(leads, (_RESAMPLES, len(leads))).mean(axis=1)
        low, high = np.quantile(resampled, (0.025, 0.975))
        figure = f"{leads.mean():.4f} (95% interval {low:.4f} to {high:.4f})"
        yield Result(f"Its lead over {name}, tuned on those logs", figure, "above 0", bool(leads.mean() > 0))


def _print_table(logs: list[str], gains: dict[str, list[float]]) -> None:
    print("\n| Log |", " | ".join(gains), "|\n|---|" + "---|" * len(gains))
    for log, *row in zip(logs, *gains.values(), strict=True):
        print(f"| {log} |", " | ".join(f"{each:.3f}" for each in row), "|")
    print("| Mean |", " | ".join(f"{fmean(column):.4f}" for column in gains.values()), "|")
