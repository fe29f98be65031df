"""Seeded schedules of edits, overlapping runs and failures. One undisturbed run must then leave everything right."""

import random
import threading
from collections import Counter

import pytest

from podrank.sheets import plan
from tests.fake_sheets import FAILURES, Dropped
from tests.logs import random_log
from tests.running import Instance, fresh_outputs, inputs_of, link_of, outputs_of, path_of

SCHEDULES_A_TEST = 30


class Run(threading.Thread):
    """A recalculation that makes one Sheets call each time that it is told to."""

    def __init__(self, instance, sheet):
        super().__init__(daemon=True)
        self.work = lambda: instance.post("/recalculate", sheet)
        self.go, self.paused = threading.Semaphore(0), threading.Semaphore(0)
        self.reply = self.fault = None
        self.start()
        self.paused.acquire()

    def run(self):
        try:
            self.reply = self.work()
        finally:
            self.reply = self.reply or "crashed"
            self.paused.release()

    def step(self, fault=None):
        self.fault = fault
        self.go.release()
        self.paused.acquire()


def before_call(call):
    run = threading.current_thread()
    if isinstance(run, Run):
        run.is_writing = call.is_write
        run.paused.release()
        run.go.acquire()
        if run.fault in ("quota", "outage", "gateway", "dropped"):
            raise FAILURES.get(run.fault, Dropped())


def after_call(call):
    if getattr(threading.current_thread(), "fault", None) == "lands but times out":
        raise Dropped


def edit(rng, sheet, spare):
    games, chance = sheet["Games"], rng.random()
    if chance < 0.45:
        games.insert_row(rng.randint(2, len(games.cells) + 1), rng.choice(spare))
    elif chance < 0.7:
        games.delete_row(rng.randint(2, len(games.cells) + 1))
    elif chance < 0.85:
        games.type(rng.randint(2, len(games.cells) + 1), rng.randint(1, 8), rng.choice(["", "Zed"]))
    else:
        sheet["Settings"].type(*rng.choice([(1, 1, "TRUE"), (1, 1, "FALSE"), (2, 1, "classic"), (2, 1, "bad")]))


def play(seed, google, instances, seen):
    rng = random.Random(seed)
    header, *spare = random_log(12, players=6, seed=seed, decks=5)
    sheet = google.create({"Games": [header, *spare[: rng.randint(0, 3)]], "Settings": [["Publish"], ["Method"]]})
    mirror = sheet.clone()  # gets the same edits and no runs
    runs = [None, None]
    for step in range(1000):
        is_stormy, which = step < 26, rng.randrange(2)
        if is_stormy and rng.random() < 0.2:
            change = rng.random()
            for each in (sheet, mirror):
                edit(random.Random(change), each, spare)
        elif runs[which]:
            faults = ["quota", "outage", "gateway", "dropped", "lands but times out", "lands but times out"]
            fault = rng.choice(faults) if rng.random() < (0.45 if runs[which].is_writing else 0.08) else None
            seen[fault] += runs[which].is_writing
            runs[which].step(fault)
            if reply := runs[which].reply:
                assert reply.status_code != 500, seed
                runs[which] = None
        elif is_stormy:
            runs[which] = Run(instances[which], sheet)
        elif not any(runs):
            break

    for each in (sheet, mirror):
        each["Settings"].type(2, 1, "par")
    instances[0].recalculate(sheet)
    assert inputs_of(sheet) == mirror.tabs, seed
    assert len(sheet.metadata) - 1 == bool(link_of(sheet)) == (sheet["Settings"].values()[0] == ["Publish", True]), seed
    assert not link_of(sheet) or instances[0].get(path_of(sheet) + "badge.svg").status_code == 200
    found, fresh = outputs_of(sheet), fresh_outputs(google, sheet)
    for outputs in (found, fresh):
        del outputs["Standings"][0][2][2:], outputs["Standings"][1][2][2:]  # each has a link of its own
    assert found == fresh, seed


@pytest.mark.parametrize("first", range(0, 300, SCHEDULES_A_TEST))
def test_schedules(google, monkeypatch, first):
    if first % (2 * SCHEDULES_A_TEST):
        monkeypatch.setattr(plan, "MOST_BYTES", 12_000)  # so that these writes go in pieces
    google.before, google.after = before_call, after_call
    instances, seen = [Instance(), Instance()], Counter()
    for seed in range(first, first + SCHEDULES_A_TEST):
        play(seed, google, instances, seen)
    assert len(+seen) == 6, "every kind of failure must have hit a write"
