"""The invite, its page, and who gets a key."""

import hashlib
import html
import json
import re

import pytest

from podrank.web.joining.routes import CONNECTS_A_MINUTE
from podrank.web.keys import Keys
from tests.logs import ROOT
from tests.running import ACCOUNT, KEYS, SECRET, Instance

CODE = (ROOT / "sheets_addon" / "Code.js").read_text("utf-8")
PROOF = "a random text"


def leave_mark(sheet, key="podrank.proof"):
    mark = hashlib.sha256(f"{sheet.id}:{PROOF}".encode()).hexdigest()
    sheet.metadata.append({"metadataId": len(sheet.metadata) + 1, "metadataKey": key, "metadataValue": mark})
    return mark


def connect(instance, sheet, **changes):
    body = {"spreadsheet_id": sheet.id, "invite": instance.keys.invite(), "proof": PROOF} | changes
    return instance.app.test_client().post("/connect", json=body)


@pytest.fixture
def sheet(google):
    leave_mark(sheet := google.create({"Sheet1": []}))
    return sheet


def test_the_invite_is_stored_by_users_so_its_form_is_fixed(cli):
    result = cli("invite", "--url", "https://pod.example/", "--format", "json", PODRANK_SECRET=SECRET)
    assert json.loads(result.stdout) == {
        "invite": "qopxBQcSf5kzuWgStwhM9T1A",
        "url": "https://pod.example/i/qopxBQcSf5kzuWgStwhM9T1A/",
    }
    assert cli("invite", "--url", "http://pod.example", PODRANK_SECRET=SECRET).exit_code == 2
    assert "PODRANK_SECRET" in cli("invite", "--url", "https://pod.example").stderr


def test_the_page_has_the_script_the_link_and_both_warnings(instance, google):
    reply = instance.get(f"/i/{KEYS.invite()}/")
    assert html.unescape(re.search(r'<code id="script">(.*?)</code>', reply.text, re.DOTALL)[1]) == CODE
    for words in (f"http://localhost/i/{KEYS.invite()}/", "hasn't verified this app", "can read and change everything"):
        assert words in reply.text
    assert (reply.headers["Referrer-Policy"], reply.headers["Cache-Control"]) == ("no-referrer", "no-store")
    assert instance.get(f"/i/{KEYS.invite()}/Code.js").text == CODE and not google.calls


def test_an_editor_gets_what_podrank_connect_gives(instance, sheet, cli, google):
    words = ["--url", "http://localhost", "--account", ACCOUNT, "--format", "json"]
    assert connect(instance, sheet).json == json.loads(cli("connect", sheet.id, *words, PODRANK_SECRET=SECRET).stdout)
    assert len(google.calls) == 1


@pytest.mark.parametrize("invite", ["", "wrong", "é" * 24, "\ud800", None, 7, [], KEYS.invite()[:-1], KEYS.key("a")])
def test_a_wrong_invite_costs_no_call_and_none_of_the_limit(instance, sheet, google, invite):
    assert {connect(instance, sheet, invite=invite).status_code for _ in range(CONNECTS_A_MINUTE + 1)} == {401}
    assert not google.calls and connect(instance, sheet).status_code == 200


def test_someone_who_can_only_view_gets_no_key(instance, google):
    theirs = google.create({"Sheet1": []})
    assert connect(instance, theirs).status_code == 401
    leave_mark(theirs, "podrank.entry")
    assert connect(instance, theirs).status_code == 401
    seen = leave_mark(theirs)
    for proof in (seen, "", None, 7, "\ud800"):
        reply = connect(instance, theirs, proof=proof)
        assert reply.status_code == 401 and KEYS.key(theirs.id) not in reply.text


def test_a_proof_counts_for_neither_a_copy_nor_its_original(instance, sheet, google):
    copy = google.copy(sheet)
    assert connect(instance, copy).status_code == 401
    leave_mark(copy)
    sheet.metadata = copy.metadata[1:]
    assert (connect(instance, copy).status_code, connect(instance, sheet).status_code) == (200, 401)


def test_an_unshared_spreadsheet_is_told_whom_to_share_with(instance, sheet):
    sheet.access = None
    reply = connect(instance, sheet)
    assert (reply.status_code, reply.json["error"]["code"], reply.json["error"]["account"]) == (
        403,
        "not_shared",
        ACCOUNT,
    )


def test_an_invite_does_not_undo_a_revocation(sheet, google):
    reply = connect(Instance(Keys(SECRET, {sheet.id: 2})), sheet)
    assert (reply.status_code, reply.json["error"]["code"]) == (403, "revoked") and not google.calls


def test_a_replaced_invite_ends_and_keys_do_not(sheet):
    instance = Instance(Keys.from_environment({"PODRANK_SECRET": SECRET, "PODRANK_INVITE_GENERATION": "2"}))
    assert connect(instance, sheet, invite=KEYS.invite()).status_code == 401
    for path in ("", "Code.js"):
        reply = instance.get(f"/i/{KEYS.invite()}/{path}")
        assert reply.status_code == 404 and "ask them" in reply.text
    assert connect(instance, sheet).json["key"] == KEYS.key(sheet.id)


def test_connecting_has_a_limit_that_leaves_room_for_recalculating(sheet, google):
    instance = Instance(calls_a_minute=60)
    sheet.add("Games", [["Winner", "Loser"], ["Al", "Bo"]])
    start, statuses = instance.now, [connect(instance, sheet).status_code for _ in range(100)]
    assert statuses.count(200) == len(google.calls) == CONNECTS_A_MINUTE and set(statuses) == {200, 429}
    assert instance.recalculate(sheet)["games"] == 1 and instance.now == start
    instance.now += 60
    assert connect(instance, sheet).status_code == 200
