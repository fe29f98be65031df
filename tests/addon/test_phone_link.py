"""Podrank > Phone link..., from the real add-on to the page that it opens."""

import html
import re

import pytest
import requests

from tests.entry.phones import LOG, game
from tests.running import sheet_ratings


@pytest.fixture
def script(deployed, connected):
    return connected(deployed.create({"Games": LOG}, access=None))


def link_in(script):
    return html.unescape(re.search(r'href="([^"]+)"', script.dialogs[-1])[1])


def saves(link):
    return requests.post(link + "games", json=game("Newcomer", "Ines", again=True), timeout=60).status_code == 201


def marks(script):
    return [item for item in script.spreadsheet.metadata if item["metadataKey"] == "podrank.entry"]


def test_it_is_off_until_asked_for_and_then_the_same_for_every_editor(script):
    assert not marks(script)
    script.choose("Phone link...")
    link = link_in(script)
    script.choose("Phone link...", user="ben")
    assert link_in(script) == link and 'src="data:image/svg+xml' in script.dialogs[-1] and len(marks(script)) == 1
    assert saves(link) and "Newcomer" in sheet_ratings(script.spreadsheet)
    assert link.split("/")[-2] not in repr(script.spreadsheet)
    assert script.properties["document"]["entry"] not in repr(script.spreadsheet)


def test_replacing_it_ends_the_old_one(script):
    script.choose("Phone link...")
    old = link_in(script)
    script.says_yes = lambda question: True
    script.choose("Replace the phone link")
    assert (saves(old), saves(link_in(script)), len(marks(script))) == (False, True, 1)


@pytest.mark.parametrize("item", ["End the phone link", "Disconnect", "Connect..."])
def test_it_ends(script, item):
    script.choose("Phone link...")
    script.says_yes = lambda question: True
    script.choose(item)
    script.spreadsheet.access = "editor"
    assert not saves(link_in(script)) and not marks(script)


def test_a_function_that_cannot_be_reached_leaves_no_link(script):
    script.on_fetch = lambda: (502, "<html>")
    script.choose("Phone link...")
    assert "error 502" in script.shown[-1] and not script.dialogs and not marks(script)


def test_the_dialog_leads_to_the_screen_which_ends_with_the_link(script):
    script.choose("Phone link...")
    screen = html.unescape(re.search(r'href="([^"]+/s/[^"]+)"', script.dialogs[-1])[1])
    assert "No tables yet" in requests.get(screen, timeout=60).text
    script.says_yes = lambda question: True
    script.choose("End the phone link")
    assert requests.get(screen, timeout=60).status_code == 404
