"""Entry links, and games to send through them."""

import hashlib
from datetime import datetime
from itertools import count
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from stand_ins.sheets.model import new_id
from tests.running import records

SECRET = "a made-up random text"
LOG = [["Date", "1st", "2nd", "3rd", "4th"], ["2026-01-05", "Ines", "Otto", "Pia", "Udo"]]
NIGHT, NINE_PM = "2026-01-09", datetime(2026, 1, 9, 21, tzinfo=ZoneInfo("America/Denver")).timestamp()
_ids = (f"game-{number}" for number in count(1))


def end_link(spreadsheet):
    spreadsheet.metadata = [item for item in spreadsheet.metadata if item["metadataKey"] != "podrank.entry"]


def mark(spreadsheet, secret=SECRET):
    """What the add-on stores."""
    end_link(spreadsheet)
    value = hashlib.sha256(f"{spreadsheet.id}:{secret}".encode()).hexdigest()
    item = {"metadataId": new_id(), "metadataKey": "podrank.entry", "metadataValue": value}
    spreadsheet.metadata.append({**item, "location": {"spreadsheet": True}, "visibility": "DOCUMENT"})


def game(*names, **more):
    """In finishing order."""
    sides = [{"players": [name], "place": place} for place, name in enumerate(names, 1)]
    return {"id": next(_ids), "sides": sides, **more}


def round_of(*tables, out="", **more):
    """Each letter is a player. It is dated the night of `NINE_PM`."""
    return {"id": "r1", "version": 1, "date": NIGHT, "tables": list(map(list, tables)), "out": list(out), **more}


class Phone:
    def __init__(self, app, path):
        self.client, self.path = app.test_client(), path

    @classmethod
    def linked(cls, instance, spreadsheet, secret=SECRET):
        mark(spreadsheet, secret)
        return cls(instance.app, urlsplit(instance.post("/entry-link", spreadsheet, secret=secret).json["url"]).path)

    def get(self, path="", **options):
        return self.client.get(self.path + path, **options)

    def post(self, path, body=None):
        return self.client.post(self.path + path, json=body)

    def save(self, body):
        return self.post("games", body)

    def undo(self, game_id, **body):
        return self.post(f"games/{game_id}/undo", body)

    def put_round(self, body):
        return self.client.put(self.path + "round", json=body)


def entered_rows(spreadsheet, title="Entered games"):
    return records(spreadsheet[title]) if spreadsheet.find(title) else []
