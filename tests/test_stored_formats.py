"""What users have stored must work in every later release. A failure here needs a migration, not a new value."""

import base64
import hashlib
import hmac

from tests.logs import random_log
from tests.running import KEYS, SECRET, is_ours, path_of

TOKEN = "uz02N6LhOPEL8w_sNvRmFrUm066yndbtWi144-2_s0k"


def test_keys():
    digest = hmac.digest(SECRET.encode(), b"recalc:v1:3:abc", hashlib.sha256)
    assert KEYS.key("abc", 3) == "3." + base64.urlsafe_b64encode(digest).decode().rstrip("=")


def test_a_stored_link_still_opens(google, instance):
    sheet = google.create({"Games": random_log(3), "Settings": [["Publish", "TRUE"]]}, "abc")
    stored = "ba7816bf8f01cfea414140de5dae2223:madeUpNonce1"
    sheet.metadata.append({"metadataId": 1706999999, "metadataKey": "podrank.link", "metadataValue": stored})
    assert instance.get(f"/p/{TOKEN}/").status_code == 200
    instance.recalculate(sheet)
    assert path_of(sheet) == f"/p/{TOKEN}/"


def test_tab_ids_and_marks(google, instance):
    pod = google.create({"Games": random_log(9, decks=5)})
    quiz = google.create({"Games": [["Player", "Quiz", "Score", "Country"], ["A", "Practice", "50", "NO"]]})
    instance.recalculate(pod), instance.recalculate(quiz)
    titles = ["Standings", "History", "Problems", "How it works", "Trend", "Head to head", "Seasons", "Decks"]
    found = {
        tab.title: (tab.id, tab.metadata[0]["metadataKey"], tab.metadata[0]["metadataValue"])
        for tab in filter(is_ours, pod.tabs + quiz.tabs)
    }
    assert found == {
        title: (1707000000 + number, "podrank.tab", f"{number}:{1707000000 + number}")
        for number, title in enumerate([*titles, "Countries", "Forecast", "Reading"])
    }
