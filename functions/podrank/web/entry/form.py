"""A game as it is posted. Whatever was not sent is left out, so a correction can keep it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from podrank.model import limits
from podrank.model.entered import BYE, TOGETHER, EnteredRow, EnteredValue
from podrank.web.entry.fields import FieldReader
from podrank.web.entry.rounds import MOST_TABLES

MOST_PLAYERS = 100  # in one game
_LONGEST_WAIT = 10**9  # seconds
_GAME_FIELDS = (
    "id",
    "date",
    "title",
    "zap",
    "again",
    "another",
    "waited",
    "together",
    "round",
    "table",
    "replaces",
    "sides",
)
_SIDE_FIELDS = ("players", "place", "score", "deck", "decks", "seat")

SentCells = dict[str | int, EnteredValue]  # by header. A blank one was sent as blank


class Side(NamedTuple):
    players: list[str]
    place: int
    decks: list[str | None]  # of each player, or None where it was not sent
    cells: SentCells  # that are the same for the whole side


@dataclass(frozen=True)
class PostedGame:
    id: str
    day: date | None
    cells: SentCells  # that are the same for the whole game
    together: str  # a key of TOGETHER, for a co-operative game
    replaces: str
    again: bool
    is_another: bool  # its table is known to have a result, but this game may still have been sent by two phones
    waited: timedelta  # on a phone that had no connection
    sides: list[Side]  # none if a correction keeps them all

    @property
    def players(self) -> dict[str, str]:
        """By field, in the order of their lines."""
        sides = enumerate(self.sides)
        return {f"sides.{i}.players.{j}": name for i, side in sides for j, name in enumerate(side.players)}

    def players_cells(self) -> Iterator[EnteredRow]:
        """For each player, the cells that are not the same for the whole game."""
        for team, side in enumerate(self.sides, 1):
            place = side.place if len(self.sides) > 1 else TOGETHER.get(self.together, BYE)
            shared = side.cells | {"Team": team if len(side.players) > 1 else "", "Place": place}
            for name, deck in zip(side.players, side.decks, strict=True):
                yield shared | {"Player": name} | ({} if deck is None else {"Deck": deck})


def posted_game(posted: object) -> PostedGame:
    """Checks all that can be checked without the log."""
    fields = FieldReader()
    body = fields.record("", posted, _GAME_FIELDS)
    game_id = fields.id("id", body.get("id"))
    replaces = "" if body.get("replaces") is None else fields.id("replaces", body["replaces"])
    together = fields.text("together", body.get("together"))
    if together and together not in TOGETHER:
        fields.fault("together", "Use won or lost.")

    cells: SentCells = {}
    if "title" in body:
        cells["Title"] = fields.label("title", body["title"])
    if "zap" in body:
        cells["Table Zap"] = fields.flag("zap", body["zap"]) or ""
    if body.get("round") is not None:
        cells["Round ID"] = fields.id("round", body["round"])
    if body.get("table") is not None:
        cells["Table"] = fields.whole("table", body["table"], 1, MOST_TABLES)

    keeps_its_sides = replaces and "sides" not in body
    given = [] if keeps_its_sides else fields.items("sides", body.get("sides"), limits.SIDES, "sides")
    sides = [_side(fields, f"sides.{index}.", side, len(given), bool(together)) for index, side in enumerate(given)]
    day, again = fields.day("date", body.get("date")), fields.flag("again", body.get("again"))
    waited = timedelta(seconds=fields.whole("waited", body.get("waited", 0), 0, _LONGEST_WAIT))
    is_another = fields.flag("another", body.get("another"))
    game = PostedGame(game_id, day, cells, together, replaces, again, is_another, waited, sides)
    fields.close()
    for field, message in _contradictions(game):
        fields.fault(field, message)
    fields.close()
    return game


def _side(fields: FieldReader, prefix: str, posted: object, sides: int, is_together: bool) -> Side:
    side = fields.record(prefix, posted, _SIDE_FIELDS)
    names = fields.items(f"{prefix}players", side.get("players"), MOST_PLAYERS, "names")
    players = [fields.name(f"{prefix}players.{index}", name) for index, name in enumerate(names)]
    place = fields.whole(f"{prefix}place", side.get("place", 1 if is_together else None), 1, MOST_PLAYERS)
    cells: SentCells = {}
    if "seat" in side:
        cells["Seat"] = "" if side["seat"] is None else fields.whole(f"{prefix}seat", side["seat"], 1, sides)
    if "score" in side:
        cells["Score"] = "" if side["score"] is None else fields.score(f"{prefix}score", side["score"])

    for_all = fields.label(f"{prefix}deck", side["deck"]) if "deck" in side else None
    each = [None] * len(players) if side.get("decks") is None else side["decks"]
    if not isinstance(each, list) or len(each) != len(players):
        fields.fault(f"{prefix}decks", "Give a list with one deck for each player.")
        each = []
    decks = [for_all if own is None else fields.label(f"{prefix}decks.{index}", own) for index, own in enumerate(each)]
    return Side(players, place, decks, cells)


def _contradictions(game: PostedGame) -> Iterator[tuple[str, str]]:
    places, seats = [side.place for side in game.sides], [side.cells.get("Seat") for side in game.sides]
    if "Table" in game.cells and "Round ID" not in game.cells:
        yield "round", "A table needs the id of its round."
    if game.together and (len(game.sides) != 1 or len(game.players) < 2):
        yield "together", "A co-operative game has one side, of two players or more."
    if len(game.players) > MOST_PLAYERS:
        yield "sides", f"A game can have {MOST_PLAYERS} players at most."
    if places and 1 not in places and not game.together:
        yield f"sides.{places.index(min(places))}.place", "Nobody is in first place. Give the winner place 1."
    if places and game.cells.get("Table Zap") and max(places) == 1:
        yield "zap", "A table zap needs a winner, and someone who lost."
    for index, seat in enumerate(seats):
        if seat and seat in seats[:index]:
            yield f"sides.{index}.seat", f"Two sides have seat {seat}."
