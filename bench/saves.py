"""What a save from a phone and a screen that is left on cost, against the fake Sheets API."""

import io
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr
from datetime import datetime, timedelta
from itertools import count
from unittest.mock import patch
from urllib.parse import urlsplit

import requests

from bench.load import CALLS_A_MINUTE, HOUR, MINUTE, SECONDS_A_READ, SECONDS_A_WRITE
from bench.measure import Result, best_of, seconds
from podrank.model.cells import to_serial
from podrank.report import report
from podrank.web.function import create_app
from podrank.web.service import Service
from stand_ins.sheets import FAILURES, FakeSheets
from stand_ins.sheets.api import Call
from tests.entry.phones import LOG, SECRET, Phone, game, mark, round_of
from tests.logs import player_names, random_log
from tests.running import KEYS, Instance, call, function_process, path_of, sheet_ratings

_RESULTS, _ENTERED_GAMES = 20, 10_000
_SECONDS_BETWEEN_LOOKS = 5  # of the screen, in a round


def results() -> Iterator[Result]:
    with FakeSheets().intercepting() as google, redirect_stderr(io.StringIO()):
        found = [_one_save(google), _screen(google), *(_many_results(google, span) for span in (0, MINUTE))]
    yield from found
    yield _beside_many_entered_games()


def _one_save(google: FakeSheets) -> Result:
    phone = Phone.linked(Instance(), google.create({"Games": random_log(250)}))
    phone.save(game("A", "B"))
    google.calls.clear()
    with patch.object(report, "read_log", wraps=report.read_log) as read_log:
        assert phone.save(game("B", "A")).json["rated"]
    reads, writes = len(google.reads), len(google.writes)
    return Result(
        "A save from a phone",
        f"{reads} reads; {writes} writes; {read_log.call_count} reading of the log",
        "2 reads; at most 2 writes; 1 reading",
        (reads, read_log.call_count) == (2, 1) and writes <= 2,
    )


def _screen(google: FakeSheets) -> Result:
    instance, sheet = Instance(), google.create({"Games": random_log(250), "Settings": [["Publish", "TRUE"]]})
    phone = Phone.linked(instance, sheet)
    evening = phone.get("evening.json").json
    phone.put_round(round_of("AB", date=evening["today"]))

    def calls_in_an_hour(path: str) -> int:
        google.calls.clear()
        for _ in range(HOUR // _SECONDS_BETWEEN_LOOKS):
            instance.now += _SECONDS_BETWEEN_LOOKS
            assert instance.get(path).status_code == 200
        return len(google.calls)

    screen, scoreboard = calls_in_an_hour(evening["screen"] + "now"), calls_in_an_hour(path_of(sheet) + "embed")
    figure = f"{screen} Sheets calls, against {scoreboard}"
    return Result("A screen left on for an hour, against a scoreboard in use", figure, "no more", screen <= scoreboard)


def _many_results(google: FakeSheets, span: float) -> Result:
    """On real time, since the saves wait for each other. Google has its quota, and the busy night's delays."""
    instance, sheet, names = Instance(), google.create({"Games": LOG}), player_names(2 * _RESULTS)
    tables, path = list(zip(names[::2], names[1::2], strict=True)), Phone.linked(instance, sheet).path
    app = create_app(Service(KEYS, lambda: instance.sheets, CALLS_A_MINUTE))
    Phone(app, path).put_round(round_of(*tables, date=Phone(app, path).get("evening.json").json["today"]))
    made, guard = {False: deque[float](), True: deque[float]()}, threading.Lock()

    def charge(each: Call) -> None:
        with guard:
            made[each.is_write].append(now := time.monotonic())
            if sum(moment > now - MINUTE for moment in made[each.is_write]) > CALLS_A_MINUTE:
                raise FAILURES["quota"]
        time.sleep(SECONDS_A_WRITE if each.is_write else SECONDS_A_READ)

    def report_table(number: int) -> float | None:
        """The seconds until it is rated, or None if the phone saw a failure."""
        time.sleep(span * number / _RESULTS)
        started = time.monotonic()
        reply = Phone(app, path).save(game(*tables[number], round="r1", table=number + 1))
        is_shown = reply.status_code == 201 and reply.json["rated"]
        return time.monotonic() - started if is_shown else None

    google.before = charge
    with ThreadPoolExecutor(_RESULTS) as pool:
        delays = [delay for delay in pool.map(report_table, range(_RESULTS)) if delay is not None]
    google.before = lambda each: None
    return Result(
        f"{_RESULTS} results {'across a minute' if span else 'in the same second'}, in one spreadsheet",
        f"all rated within {max(delays):.0f} s; {_RESULTS - len(delays)} show a failure",
        "30 s; none",
        len(delays) == _RESULTS and max(delays) <= 30 and set(names) <= set(sheet_ratings(sheet)),
    )


def _entered_rows(games: Sequence[Sequence[str]]) -> Iterator[list[str | float]]:
    for number, (_, *names) in enumerate(games):
        entered = datetime(2020, 1, 1, 19) + timedelta(days=number // 8, minutes=20 * (number % 8))
        for line, name in enumerate(names, 1):
            yield [f"game {number}", line, to_serial(entered), to_serial(entered.date()), "", name, "", line]


def _beside_many_entered_games() -> Result:
    google, numbers = FakeSheets(), count()
    with google.listening() as host, function_process(host) as (url, _):
        sheet = google.create({"Games": LOG})
        mark(sheet)
        link = url + urlsplit(call(url, sheet, "/entry-link", secret=SECRET).json()["url"]).path

        def save() -> None:
            reply = requests.post(f"{link}games", json=game(f"New {next(numbers)}", "Ines"), timeout=300)
            assert reply.json()["rated"]

        def recalculate() -> None:
            assert call(url, sheet).json()["changed"]

        def after_an_edit() -> float:
            sheet["Games"].append(str(datetime.now().date()), f"New {next(numbers)}", "Ines")
            return seconds(recalculate)

        save()
        tab = sheet["Entered games"]
        tab.cells[1:] = list(_entered_rows(random_log(_ENTERED_GAMES, players=20)[1:]))
        tab.row_count = len(tab.cells)
        for column in (2, 3):
            tab.formats.append((range(1, tab.row_count), range(column, column + 1), tab.format_at(1, column)))
        assert call(url, sheet).json()["games"] == _ENTERED_GAMES + 1
        saving, recalculating = best_of(lambda: seconds(save), after_an_edit)
    return Result(
        f"A save beside {_ENTERED_GAMES:,} entered games, against a recalculation after one more game",
        f"{saving / recalculating:.2f} times its time",
        "1.5 or less",
        saving <= 1.5 * recalculating,
    )
