"""`podrank backtest`."""

from collections.abc import Iterator, Sequence

import click

from podrank.cli import terminal
from podrank.cli.options import formats
from podrank.cli.source import Source, takes_log
from podrank.model.games import Game

_GAMES_BETWEEN_UPDATES = 500


@click.command()
@takes_log
@formats("table", "json")
def backtest(source: Source, style: str) -> None:
    """Score how well each method predicts this log's winners."""
    from podrank.report.backtest import backtest as score

    with terminal.progress("Reading the log") as stage:

        def watch(method: str, games: Sequence[Game]) -> Iterator[Game]:
            for number, game in enumerate(games):
                if number % _GAMES_BETWEEN_UPDATES == 0:
                    stage(f"Testing {method}: game {number:,} of {len(games):,}")
                yield game

        report = source.report()
        games, uniform, losses = score(report, watch)
    if style == "json":
        methods = {name: {"log_loss": loss, "gain": uniform - loss} for name, loss in losses.items()}
        terminal.put_json({"games": games, "uniform": uniform, "methods": methods})
    else:
        best_first = sorted({**losses, "guessing": uniform}.items(), key=lambda pair: pair[1])
        rows = ([name, f"{loss:.4f}", f"{uniform - loss:+.4f}"] for name, loss in best_first)
        terminal.put_table(["Method", "Log loss", "Gain over guessing"], rows)
    terminal.say_how_it_went(report)
    terminal.say(
        f"Each of {games:,} games was predicted before it was rated. Lower loss is better; small gaps are noise."
    )
