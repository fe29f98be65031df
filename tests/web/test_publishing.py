"""The public link: who gets what, and what it costs in Sheets calls."""

import gzip
import json
import xml.etree.ElementTree as ET
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from podrank.web.cache import FRESH_SECONDS
from stand_ins.sheets import FAILURES
from tests.logs import AWKWARD_NAMES, HEADER, ROOT, random_log, rows_of, save
from tests.running import (
    KEYS,
    Instance,
    function_process,
    link_of,
    nonces_of,
    path_of,
    sheet_ratings,
    status_line,
)

ROUTES = ["", "player?name=Player001x", "how-it-works", "predict?name=Player001x&name=Guest", "embed", "badge.svg"]
ROUTES += ["standings", "latest", "trend", "seasons", "decks", "forecast", "countries", "deck?name=Deck+number+1"]
ROUTES += ["game?number=2", "ratings.json", "history.json", "standings.csv", "openapi.json", "preview.png"]


def publish(google, instance, log):
    sheet = google.create({"Games": log, "Settings": [["Publish", "TRUE"], ["K factor", ""]]})
    instance.recalculate(sheet)
    google.calls.clear()
    return sheet


@pytest.fixture
def sheet(google, instance):
    return publish(google, instance, random_log(30, decks=6))


def tick(sheet, on):
    sheet["Settings"].type(1, 1, str(on))


def test_off_until_ticked(google, instance):
    sheet = google.create({"Games": random_log(3)})
    instance.recalculate(sheet)
    assert (link_of(sheet), nonces_of(sheet)) == ("", [])


def test_every_route_has_an_etag_and_cors_and_costs_nothing_after_a_recalculation(google, instance, sheet):
    for route in ROUTES:
        reply = instance.get(path_of(sheet) + route)
        assert (reply.status_code, reply.headers["Access-Control-Allow-Origin"]) == (200, "*")
        assert instance.get(path_of(sheet) + route, headers={"If-None-Match": reply.headers["ETag"]}).status_code == 304
    assert not google.calls
    sheet["Games"].append("", "Late", "Comer")
    instance.recalculate(sheet)
    assert "Late" in instance.get(path_of(sheet)).text


def test_a_browser_is_refused_with_a_page(instance):
    chromium = "text/html,application/xhtml+xml,*/*;q=0.8,application/signed-exchange;v=b3;q=0.7"
    reply = instance.get("/p/x/", headers={"Accept": chromium})
    assert (reply.status_code, reply.mimetype) == (404, "text/html") and "nothing here" in reply.text


def test_a_forged_token_costs_no_call_and_every_refusal_is_the_same(google, instance, sheet):
    path = path_of(sheet)
    near = {f"{path[:-2]}{letter}/" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"} - {path}
    forged = [*near, "/p/x/", "/p/é/", f"/p/{sheet.id}/", f"{path}nothing", f"{path}player?name=Nobody"]
    replies = [Instance().get(each) for each in forged[:-1]]
    assert not google.calls
    replies.append(instance.get(forged[-1]))
    replies.append(instance.get(f"/p/{KEYS.token(sheet.id, 'an old one')}/ratings.json?start=bad"))
    sheet.access = None
    replies.append(Instance().get(path))
    del google.spreadsheets[sheet.id]
    replies.append(Instance().get(path))
    assert {(r.status_code, r.text, str(r.headers)) for r in replies} == {
        (404, replies[0].text, str(replies[0].headers))
    }


def test_unticking_revokes_and_ticking_again_makes_a_new_link(instance, sheet):
    old = path_of(sheet)
    tick(sheet, False)
    assert Instance().get(old).status_code == 404
    sheet["Settings"].type(2, 1, "bad")
    assert instance.post("/recalculate", sheet).status_code == 422
    assert (link_of(sheet), nonces_of(sheet), instance.get(old).status_code) == ("", [], 404)
    tick(sheet, True)
    sheet["Settings"].type(2, 1, "")
    instance.recalculate(sheet)
    assert [instance.get(path).status_code for path in (old, path_of(sheet))] == [404, 200]


def test_a_reported_untick_revokes_even_if_the_box_is_ticked_again(instance, sheet):
    old = path_of(sheet)
    instance.recalculate(sheet, unpublish=True)
    assert [Instance().get(path).status_code for path in (old, path_of(sheet))] == [404, 200]


def test_an_untick_during_a_visitors_load_wins(google, instance, sheet):
    old = path_of(sheet)
    instance.now += FRESH_SECONDS

    def untick(call):
        if len(google.calls) == 2:
            instance.recalculate(sheet, unpublish=True)

    google.after = untick
    assert [instance.get(old).status_code for _ in range(2)] == [404, 404]


def test_two_instances_cannot_mint_two_links(google, instance):
    sheet = google.create({"Games": random_log(3), "Settings": [["Publish", "TRUE"]]})
    links = []

    def overtake(call):
        if call.is_write:
            google.before = lambda call: None
            Instance().recalculate(sheet)
            links.append(link_of(sheet))

    google.before = overtake
    instance.recalculate(sheet)
    assert links == [link_of(sheet)] and len(nonces_of(sheet)) == 1


def test_a_copy_is_not_published_until_the_box_is_ticked_again(google, instance, sheet):
    copy = google.copy(sheet)
    instance.recalculate(copy)
    assert "this is a copy" in status_line(copy) and "http" not in status_line(copy)
    assert sheet.id not in json.dumps(copy.metadata)
    instance.recalculate(copy, unpublish=True)
    assert path_of(copy) != path_of(sheet)
    assert [instance.get(path_of(each)).status_code for each in (sheet, copy)] == [200, 200]


def test_a_sheet_is_read_at_most_once_in_three_minutes_whatever_is_asked(google, instance, sheet):
    sheet["Games"].append("", "Late", "Comer")
    for second in range(0, 2 * FRESH_SECONDS - 20, 19):
        instance.now += 19
        assert instance.get(f"{path_of(sheet)}ratings.json?start=2025-01-{second % 28 + 1:02d}").status_code == 200
    assert len(google.reads) == 2 and "Late" in instance.get(path_of(sheet)).text


@pytest.mark.parametrize("failure", ["quota", "outage", "bad token", "disabled", "scope"])
def test_the_last_good_ratings_are_served_for_a_while_and_marked(google, instance, sheet, failure):
    assert instance.get(path_of(sheet) + "ratings.json").json["stale"] is False
    google.fail(FAILURES[failure])
    instance.now += FRESH_SECONDS
    assert instance.get(path_of(sheet) + "ratings.json").json["stale"] is True
    assert "may be old" in instance.get(path_of(sheet)).text and len(google.calls) == 1
    instance.now += 600
    assert instance.get(path_of(sheet)).status_code == 503
    google.fail(FAILURES["not shared"])
    instance.now += 61
    assert instance.get(path_of(sheet)).status_code == 404


@pytest.mark.slow
def test_500_requests_load_the_sheet_once(deployed, google, instance, sheet):
    deployed.spreadsheets[sheet.id] = sheet.clone()
    with function_process(deployed.host) as (url, _), ThreadPoolExecutor(16) as pool:
        urls = [url + path_of(sheet) + ROUTES[number % len(ROUTES)] for number in range(500)]
        statuses = list(pool.map(lambda each: requests.get(each, timeout=120).status_code, urls))
    assert statuses == [200] * 500 and len(deployed.calls) == 2


def test_the_sheet_the_json_and_the_command_line_agree(instance, sheet, cli, tmp_path):
    path = save(tmp_path / "log.csv", random_log(30, decks=6))
    for options, query in [([], ""), (["--start", "2026-01-01"], "start=2026-01-01")]:
        local = json.loads(cli("rate", path, "--format", "json", *options).stdout)
        public = instance.get(f"{path_of(sheet)}ratings.json?{query}").json
        assert all(public[key] == local[key] for key in public.keys() - {"title", "stale"})
        assert public["forecast"]["games"] == public["games"] == (15 if query else 30)
        assert (
            instance.get(f"{path_of(sheet)}standings.csv?{query}").text
            == cli("rate", path, "--format", "csv", *options).stdout
        )
        history, url = [], f"{path_of(sheet)}history.json?per_page=7&{query}"
        while url:
            page = instance.get(url).json
            history, url = history + page["history"], page["next"]
        assert history == local["history"]
    whole = instance.get(path_of(sheet) + "ratings.json").json
    assert sheet_ratings(sheet) == pytest.approx({row["player"]: row["rating"] for row in whole["standings"]}, abs=1e-8)


@pytest.mark.parametrize("log", [ROOT / "examples" / "pod.csv", ROOT / "examples" / "quiz.csv", "1st,2nd"])
def test_replies_follow_the_openapi_description(google, instance, log):
    base = path_of(publish(google, instance, rows_of(log)))[:-1]
    description = instance.get(f"{base}/openapi.json").json
    validate(description)

    def check(reply, response):
        schema = response["content"][reply.mimetype]["schema"]
        Draft202012Validator({**schema, "components": description["components"]}).validate(reply.json or reply.text)

    for path, item in description["paths"].items():
        check(instance.get(base + path), item["get"]["responses"]["200"])
    for query in ("ratings.json?start=x", "history.json?page=0", "embed?theme=pink", "embed?top=-1"):
        reply = instance.get(f"{base}/{query}")
        assert reply.status_code == 400
        check(reply, description["components"]["responses"]["Error"])


def test_awkward_names_are_plain_text_in_the_svg_and_the_csv(google, instance):
    path = path_of(publish(google, instance, [HEADER, ["", *(f"'{name}" for name in AWKWARD_NAMES)]]))
    for name in AWKWARD_NAMES:
        badge = ET.fromstring(instance.get(path + "badge.svg", query_string={"name": name}).data)
        assert name in "".join(badge.itertext()) and not badge.findall(".//{*}script")
    names = [row[1] for row in rows_of(instance.get(path + "standings.csv").text)[1:]]
    assert names == [AWKWARD_NAMES[0], "'=1+1", *AWKWARD_NAMES[2:]]


@pytest.mark.parametrize("route", ["", "ratings.json", "history.json"])
def test_replies_are_compressed_for_those_who_ask(instance, sheet, route):
    address, asking = path_of(sheet) + route, {"Accept-Encoding": "gzip, br"}
    plain, packed = instance.get(address), instance.get(address, headers=asking)
    assert (plain.content_encoding, packed.content_encoding) == (None, "gzip")
    assert gzip.decompress(packed.data) == plain.data and packed.content_length < plain.content_length / 3
    again = instance.get(address, headers={**asking, "If-None-Match": packed.headers["ETag"]})
    assert again.status_code == 304 and all("Accept-Encoding" in reply.vary for reply in (plain, packed, again))
