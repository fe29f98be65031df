"""Reading a page of BoardGameGeek's plays as XML. Comments, locations and the owner's details are never looked at."""

import re
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException  # type: ignore[import-untyped]
from defusedxml.ElementTree import XMLParser  # type: ignore[import-untyped]

from podrank.files.import_limits import check_depth, check_plays, check_records, short_text
from podrank.model import values
from podrank.model.cells import Cell
from podrank.model.imports import App, Import, ImportedPlay, ImportedSeat
from podrank.model.problems import Refusal
from podrank.model.text import fold, quote, tidy

Attributes = dict[str, str]

_SAVE_AGAIN = "Save https://boardgamegeek.com/xmlapi2/plays?username=NAME as an .xml file, and use that as it is."
_ANONYMOUS = "anonymous player"
_TEAM = re.compile(r"team(?:\W++\w.*|\d+)")  # any other colour may be shared by opponents
_WHOLE_NUMBER = re.compile(r"\d{1,18}", re.ASCII)


def read_bgg(data: bytes, name: str) -> Import:
    check_records(data.count(b"<"), name, values=data.count(b"="))
    page = _PlayCollector(name)
    parser = XMLParser(target=page, forbid_dtd=True)
    try:
        parser.feed(data)
        parser.close()
    except DefusedXmlException:
        what = f"{quote(name)} declares a document type or entities, which BoardGameGeek's plays never do."
        raise Refusal(what, _SAVE_AGAIN) from None
    except ParseError as error:
        raise Refusal(f"{quote(name)} is damaged or cut short at line {error.position[0]:,}.", _SAVE_AGAIN) from None
    except (LookupError, ValueError):
        raise Refusal(f"{quote(name)} is in an encoding that Podrank cannot read.", _SAVE_AGAIN) from None
    return Import(App.BOARD_GAME_GEEK, page.plays, page.total)


class _PlayCollector:
    """Receives the tags from the parser. It has no method for the text between them, so comments never arrive."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._open_tags: list[str] = []
        self._play: Attributes = {}
        self._title = ""
        self._seats: list[ImportedSeat] = []
        self.plays: list[ImportedPlay] = []
        self.total = 0

    def start(self, tag: str, attributes: Attributes) -> None:
        self._open_tags.append(tag)
        check_depth(len(self._open_tags), self._name)
        match self._open_tags:
            case ["plays"]:
                self.total = _whole_number(attributes.get("total", ""))
            case [_]:
                raise Refusal(f"{quote(self._name)} is XML, but not BoardGameGeek's plays.", _SAVE_AGAIN)
            case ["plays", "play"]:
                self._play, self._title, self._seats = attributes, "", []
            case ["plays", "play", "item"]:
                self._title = tidy(attributes.get("name", ""))
            case ["plays", "play", "players", "player"]:
                self._seats.append(_seat(attributes))

    def end(self, tag: str) -> None:
        if self._open_tags == ["plays", "play"]:
            self.plays.append(_play(self._play, self._title, self._seats))
            check_plays(len(self.plays), self._name)
        self._open_tags.pop()


def _whole_number(text: str) -> int:
    return int(text) if _WHOLE_NUMBER.fullmatch(text) else 0


def _play(play: Attributes, title: str, seats: list[ImportedSeat]) -> ImportedPlay:
    """Its quantity is passed over, since one result cannot stand for several games."""
    if all(not seat.score or values.number(Cell(seat.score)) == 0 for seat in seats):
        seats = [seat._replace(score="") for seat in seats]
    return ImportedPlay(
        id=tidy(play.get("id", "")),
        date=tidy(play.get("date", "")),
        sequence=("", _whole_number(play.get("id", ""))),
        title=title,
        seats=tuple(seats),
        is_void="1" in (play.get("incomplete"), play.get("nowinstats")),
    )


def _seat(player: Attributes) -> ImportedSeat:
    name, username, colour, score, turn = (
        short_text(player.get(key, "")) for key in ("name", "username", "color", "score", "startposition")
    )
    is_unnamed, is_a_team = fold(name) in ("", _ANONYMOUS), _TEAM.fullmatch(fold(colour))
    return ImportedSeat(
        name=username if is_unnamed else name,
        person=f"@{fold(username)}" if username else "",
        is_guest=is_unnamed and not username,
        won=player.get("win") == "1",
        score=score,
        team=fold(colour) if is_a_team else "",
        role="" if is_a_team else colour,
        turn=values.place(Cell(turn)),
    )
