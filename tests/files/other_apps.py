"""Made-up files in the formats of BG Stats and BoardGameGeek."""

import json
from xml.etree.ElementTree import Element, SubElement, tostring

from podrank.files.reader import read_files
from podrank.reading.log import read_log
from tests.logs import TODAY

PRIVATE = "something private"
ANN, BO, CY, DI, STRANGER, BOT = range(1, 7)
PLAYERS = [
    *({"id": number, "name": name} for number, name in enumerate(["Ann", "Bo", "Cy", "Di"], 1)),
    {"id": STRANGER, "name": "Anonymer Spieler", "isAnonymous": True},
    {"id": BOT, "name": "Automa", "metaData": '{"isNpc":1}'},
]
HARBOURS, RESCUE, GOLF = 1, 2, 3
TITLES = [
    {"id": HARBOURS, "name": "Harbours", "highestWins": True},
    {"id": RESCUE, "name": "Rescue", "cooperative": True},
    {"id": GOLF, "name": "Card Golf", "highestWins": False},
]


def lost(player, score=None, **fields):
    return {"playerRefId": player, "score": score, "winner": False, **fields}


def won(player, score=None, **fields):
    return lost(player, score, winner=True, **fields)


def play(*seats, title=HARBOURS, at="2026-03-06 20:00:00", **fields):
    return {"gameRefId": title, "playDate": at, "comments": PRIVATE, "playerScores": seats, **fields}


def bgstats(path, *plays, players=()):
    private = {"userInfo": {"name": PRIVATE}, "locations": [{"id": 1, "name": PRIVATE}]}
    path.write_text(json.dumps({"games": TITLES, "players": [*PLAYERS, *players], "plays": plays, **private}))
    return path


def bgg_play(number, *players, **attributes):
    """A player is a name, with a star if they won, or else a dictionary of attributes."""
    element = Element("play", {"id": str(number), "date": "2026-03-06", "location": PRIVATE, **attributes})
    SubElement(element, "item", name="Harbours")
    SubElement(element, "comments").text = PRIVATE
    seats = SubElement(element, "players")
    for player in players:
        own = {"name": player.rstrip("*"), "win": str(player.count("*"))} if isinstance(player, str) else player
        SubElement(seats, "player", own)
    return element


def bgg(path, *plays, total=None):
    page = Element("plays", username=PRIVATE, total=str(total or len(plays)))
    page.extend(plays)
    path.write_bytes(tostring(page, "utf-8", xml_declaration=True))
    return path


def log_of(*paths, settings=()):
    book, *others = read_files(paths)
    return read_log(book, TODAY, [tuple(setting.split("=", 1)) for setting in settings], others)
