"""Every spreadsheet shares one quota of Sheets calls."""

import pytest

from podrank.sheets.errors import SheetsError
from podrank.web.quota import Quota, Urgency
from tests.logs import random_log
from tests.running import Instance, path_of


@pytest.fixture
def sheets(google, instance):
    found = [google.create({"Games": random_log(3), "Settings": [["Publish", "TRUE"]]}) for _ in range(30)]
    for sheet in found:
        instance.recalculate(sheet)
    return found


def most_in_a_minute(times):
    return max(sum(start <= time < start + 60 for time in times) for start in times)


def test_edits_wait_for_the_quota_and_none_fails(google, sheets):
    instance, times = Instance(calls_a_minute=60), []
    google.before = lambda call: times.append(instance.now)
    for sheet in sheets * 2:
        instance.recalculate(sheet)
    assert len(times) == 120 and most_in_a_minute(times) <= 60


def test_thirty_scoreboards_with_a_visit_a_minute_are_all_served(google, sheets):
    instance, times = Instance(calls_a_minute=60), []
    google.before = lambda call: times.append(instance.now)
    statuses = []
    for sheet in sheets * 10:
        instance.now += 2
        statuses.append(instance.get(path_of(sheet) + "badge.svg").status_code)
    assert statuses[30:] == [200] * 270 and most_in_a_minute(times) <= 48


def test_each_urgency_leaves_room_for_those_above_it():
    now = [0.0]

    def fail(seconds):
        raise SheetsError("waited", 503, "")

    quota, runs = Quota(60, lambda: now[0], fail), []
    for urgency in reversed(Urgency):
        runs.append(0)
        with pytest.raises(SheetsError):
            while True:
                quota.pace(urgency)(is_write=False)
                runs[-1] += 1
    assert runs == [15, 6, 3, 3, 3]


def test_an_hourly_check_gives_up_soon_when_the_quota_is_needed(sheets):
    instance = Instance(calls_a_minute=60)
    for sheet in sheets[:21]:
        instance.recalculate(sheet)
    started = instance.now
    assert instance.post("/recalculate", sheets[21], routine=True).json["error"]["code"] == "busy"
    assert instance.now - started <= 11
    instance.recalculate(sheets[21])
    assert instance.now - started <= 11
