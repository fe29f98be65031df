"""How well each model predicts real logs, which are not part of this project."""

import os
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from statistics import fmean

from bench.measure import Result
from bench.peers import openskill_replay, trueskill_replay
from podrank.files.reader import File
from podrank.reading.log import read_log
from podrank.report.backtest import backtest, log_loss
from podrank.report.report import GameReport, rate
from tests.logs import REAL_LOGS

_MEASURE, _TARGET = "Mean log-loss gain of `bayes` over guessing", "0.020 or more, and ahead of both libraries"
_SAME_GAMES_AS_ANOTHER = "pod-log.csv"


def results() -> Iterator[Result]:
    folder = Path(os.environ.get("LOGS") or REAL_LOGS)
    gains: dict[str, list[float]] = defaultdict(list)
    for path in sorted(folder.glob("*.csv")):
        if path.name == _SAME_GAMES_AS_ANOTHER:
            continue
        report = rate(read_log(File(path).read(), date.today(), [("Max sides", "24")]))
        assert isinstance(report, GameReport)
        games, (_, uniform, losses) = report.game_list, backtest(report)
        losses["openskill"] = log_loss(games, openskill_replay(games, forecasting=True))
        losses["trueskill"] = log_loss(games, trueskill_replay(games, forecasting=True))
        for name, loss in losses.items():
            gains[name].append(uniform - loss)
        print(f"{path.name}:", ", ".join(f"{name} {uniform - loss:+.4f}" for name, loss in losses.items()))
    if not gains:
        yield Result(_MEASURE, "no logs: set LOGS to a folder of .csv files", _TARGET, None)
        return
    mean = {name: fmean(each) for name, each in gains.items()}
    others = ", ".join(f"{name} {gain:.4f}" for name, gain in mean.items() if name != "bayes")
    met = mean["bayes"] >= 0.020 and mean["bayes"] > max(mean["openskill"], mean["trueskill"])
    yield Result(_MEASURE, f"{mean['bayes']:.4f} on {len(gains['bayes'])} logs ({others})", _TARGET, met)
