"""What a header means. This is the only place that knows header words."""

import re
import unicodedata
from enum import Enum, StrEnum
from functools import lru_cache
from typing import NamedTuple

from podrank.model import limits
from podrank.model.text import ordinal
from podrank.model.values import PLACE_WORDS


class Kind(StrEnum):
    UNKNOWN = "unknown"
    IGNORE = "ignore"
    PLAYER = "player"
    SCORE = "score"
    PLACE = "place"
    RESULT = "result"
    DECK = "deck"
    TEAM = "team"
    DATE = "date"
    TIMESTAMP = "timestamp"
    TIME = "time"
    GAME_ID = "game id"
    TITLE = "title"
    SEASON = "season"
    ZAP = "table zap"
    DRAW = "draw"
    NOTES = "notes"
    QUIZ = "quiz"
    CORRECT = "correct"
    QUESTIONS = "questions"
    COUNTRY = "country"
    TABLE = "table"  # which of one night's games
    TALLY = "tally"  # a fact about the game, and nobody's result


class Group(Enum):
    """Whose column it is."""

    NONE = 0
    SEAT = 1  # Player 2, Team B
    PLACE = 2  # 2nd
    WINNER = 3
    LOSER = 4
    OPPONENT = 5
    NAMED = 6  # red, Ann


class Role(NamedTuple):
    kind: Kind
    group: Group = Group.NONE
    side: str = ""  # the seat, the place or the name
    member: int = 0  # the 2 of Winner 2 or red_2

    def __str__(self) -> str:
        owner = {Group.NONE: "", Group.SEAT: f"player {self.side}", Group.NAMED: self.side}.get(
            self.group, self.group.name.lower()
        )
        if self.group is Group.PLACE:
            owner = ordinal(int(self.side))
        if self.member:
            owner = f"team {self.side} player {self.member}" if self.group is Group.SEAT else f"{owner} {self.member}"
        return owner if owner and self.kind is Kind.PLAYER else f"{owner} {self.kind}".strip()


UNKNOWN = Role(Kind.UNKNOWN)
RESULT_KINDS = (Kind.SCORE, Kind.PLACE, Kind.RESULT)


def _vocabulary(phrases: dict[Kind, str]) -> dict[str, Kind]:
    return {phrase: kind for kind, text in phrases.items() for phrase in text.split(", ")}


_WHOLE_HEADERS = _vocabulary(
    {
        Kind.IGNORE: "ignore, ignored",
        Kind.PLAYER: "player, players, name, names, played, participant, participants, person, nickname, full, "
        "contestant, playername, challenger, student",
        Kind.SCORE: "total score, total points, final score, final points, victory points, total vp, percent, "
        "percentage, score percent, player score",
        Kind.PLACE: "final place, final position, finishing position, finishing place, finish position, finish order, "
        "finishing order",
        Kind.RESULT: "win loss, won lost, w l, w l d, win lose, pass fail, passed, win bool, "
        "results, match result, game result, win loss draw",
        Kind.TEAM: "team, side",
        Kind.DATE: "when, day, played on, played at, datetime, datum, fecha",
        Kind.TIMESTAMP: "timestamp, time stamp, created at, submitted at",
        Kind.TIME: "time, start time, time day",
        Kind.GAME_ID: "id, #, no, nr, game, game id, gameid, game #, game no, game nr, game num, game number, match, "
        "match id, matchid, match #, match no, match number, play id",
        Kind.TITLE: "title, game title, board game, game played",
        Kind.SEASON: "season",
        Kind.ZAP: "table zap, tablezap, zap",
        Kind.DRAW: "draw, drawn, tie, tied",
        Kind.NOTES: "notes, note, comment, comments, remarks",
        Kind.QUIZ: "quiz, quiz type, type quiz, quiz title, quiz kind, kind quiz, quiz mode",
        Kind.CORRECT: "correct, correct answers, number correct, # correct, questions correct",
        Kind.QUESTIONS: "questions, total questions, number questions, # questions, out, possible, "
        "possible points, points possible, total possible",
        Kind.COUNTRY: "country, nation, country from",
        Kind.TABLE: "table, table #, table number, pod, pod #, pod number, heat",
        Kind.TALLY: "week, month, year, session, sum, diff, margin, no players, games, hand, race, leg, level, "
        "bracket, power level, generations, host, location, venue, where, reporter, reported by, submitted by, "
        "recorded by, referee, scorekeeper, dealer",
    }
)
# In order of precedence: `Win Score` is a score.
_ATTRIBUTES = _vocabulary(
    {
        Kind.DECK: "deck, commander, faction",
        Kind.SCORE: "score, scores, points, pts, vp, vps, goals, total",
        Kind.PLACE: "place, placement, placing, position, pos, rank, finish",
        Kind.RESULT: "result, outcome, won, win",
    }
)
_FILLERS = {"the", "of", "s", "what", "which", "who", "is", "was", "are", "your", "you", "did", "take", "came"}
_FILLERS |= {"in", "finished", "my", "or"}
# A header with one of these is about the game, not about a player: `Game length`, `Race #`, `High score`.
_TALLY_WORDS = {"round", "rounds", "turn", "turns", "duration", "length", "time", "minutes", "mins", "hours", "count"}
_TALLY_WORDS |= {"#", "num", "number", "average", "avg", "high", "highest", "low", "lowest", "top", "best"}
# Headers that mean something here, but are people's names too.
ALSO_NAMES = {"win", "won", "day", "top", "best", "low", "high"}
# Beside a quiz's score, these say out of how many.
OUT_OF_HEADERS = (("total",), ("max",), ("maximum",), ("max", "score"), ("max", "points"))
# A form's question asks when the game was only if it has no other words than these.
DATE_WORDS = {"date", "day", "when", "played", "play", "on", "at", "game", "match", "quiz", "attempt", "event", "taken"}
# Sides that need no number to be sides.
SIDE_NAMES = {"home", "away", "white", "black", "red", "blue", "yellow", "green"}
_SYNONYMS = {
    **{word: f"#{number}" for number, word in enumerate(PLACE_WORDS, 1)},
    **{word: str(number) for number, word in enumerate(["one", "two", "three", "four", "five", "six"], 1)},
    **dict.fromkeys(["offense", "offence", "attack", "attacker", "striker", "forward", "front"], "1"),
    **dict.fromkeys(["defense", "defence", "defender", "goalie", "keeper", "back", "partner", "teammate"], "2"),
}
_WORD = re.compile(r"(\d+)(?:st|nd|rd|th)(?![a-z])|(\d+|[^\W\d_]+|#)")
_NUMBER = r"(?P<{}>[1-9]\d?|[a-h])"
_SIDE, _MEMBER = _NUMBER.format("side"), _NUMBER.format("member")
_OWNERS = [
    (group, re.compile(pattern))
    for group, pattern in [
        (Group.WINNER, rf"(game )?(winners?|winning|won by)( team| side| seat)?( players?)?( ?{_MEMBER})?"),
        (Group.LOSER, rf"(losers?|losing|lost|others|last( place)?)( team| side)?( players?)?( ?{_MEMBER})?"),
        (Group.OPPONENT, rf"(opponents?|opp)( {_MEMBER})?"),
        (Group.PLACE, r"#(?P<side>[1-9]\d?)"),
        (Group.SEAT, rf"(player|p|seat|name|team|side)( #)? {_SIDE}( players?)?"),
        (Group.SEAT, rf"(team|side|t) {_SIDE}( player| p| member)? {_MEMBER}"),
        (Group.SEAT, r"#(?P<side>[1-9]\d?) (player|seat)"),
    ]
]
# How an owner is shortened beside an attribute: `Win Score`, `L Pts`, `Deck 2`.
_SHORT_OWNERS = {"win": "winner", "w": "winner", "lose": "loser", "loss": "loser", "l": "loser"}
_NAMED = re.compile(r"(team )?(?P<side>.+?)( team)?( players?| p)?( (?P<member>[1-9]\d?))?")
_ASIDE = re.compile(r"[(\[].*?[)\]]")


@lru_cache(maxsize=1024)
def words_of(header: str) -> tuple[str, ...]:
    """`Player_2's Deck` is (player, 2, deck). An ordinal becomes #2."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", header[: limits.NAME_LENGTH]))
    found = [f"#{nth}" if nth else _SYNONYMS.get(word, word) for nth, word in _WORD.findall(spaced.casefold())]
    return tuple(word for word in found if word not in _FILLERS)


@lru_cache(maxsize=1024)
def role_of(header: str) -> Role:
    """A remark in brackets is dropped, unless it may say whose score it is: `Score (Ann)`."""
    plain = _role(words_of(_ASIDE.sub("", header[: limits.NAME_LENGTH])), header)
    if plain.kind is Kind.UNKNOWN or (plain.kind in _ATTRIBUTES.values() and plain.group is Group.NONE):
        return _role(words_of(header), header)
    return plain


def _role(words: tuple[str, ...], header: str) -> Role:
    if len(words) > 1 and words[-1] in ("name", "names"):
        words = ("title",) if words[:-1] == ("game",) else words[:-1]
    phrase = re.sub(r"(#\d+) place\b", r"\1", " ".join(words).replace("runner up", "#2"))
    if header.casefold().startswith("who won") and phrase in ("won", "won game", "won match"):
        return Role(Kind.PLAYER, Group.WINNER)
    if phrase in _WHOLE_HEADERS:
        return Role(_WHOLE_HEADERS[phrase])
    if re.search(r"(?i)\w-won$", header):  # Ji-won
        return _named(Kind.UNKNOWN, phrase)
    if out_of(header):
        return Role(Kind.SCORE)
    if "date" in words:
        return Role(Kind.DATE)
    if owner := _owner(Kind.PLAYER, phrase):
        return owner
    parts = phrase.split()
    if _TALLY_WORDS.intersection(parts) and not any(map(str.isdigit, parts)):
        return Role(Kind.TALLY)
    for word, kind in _ATTRIBUTES.items():
        if word in parts and (kind is not Kind.RESULT or parts[-1] == word or parts[-1].isdigit() or "[" in header):
            rest = " ".join(part for part in parts if part != word)
            return _attribute(kind, _SHORT_OWNERS.get(rest, rest))
    return _named(Kind.UNKNOWN, phrase)


def _attribute(kind: Kind, owner: str) -> Role:
    if not owner:
        return Role(kind)
    return _owner(kind, owner) or _owner(kind, f"player {owner}") or _named(kind, owner)


def _owner(kind: Kind, phrase: str) -> Role | None:
    for group, pattern in _OWNERS:
        if match := pattern.fullmatch(phrase):
            side, member = (_counted(match.groupdict().get(part)) for part in ("side", "member"))
            return Role(kind, group, str(side or ""), member)
    return None


def _named(kind: Kind, phrase: str) -> Role:
    match = _NAMED.fullmatch(phrase)
    return Role(kind, Group.NAMED, match["side"], _counted(match["member"])) if match else Role(kind)


def _counted(label: str | None) -> int:
    """2 and b both count as 2."""
    return 0 if not label else int(label) if label.isdigit() else ord(label) - ord("a") + 1


def out_of(header: str) -> int | None:
    """The 50 of `Score (out of 50)`."""
    match = re.fullmatch(r"(?i)(?:score|points)\W*(?:out of|/) ?([1-9]\d{0,5})\W*", header)
    return int(match[1]) if match else None


def speaks_of_winning(header: str) -> bool:
    return bool({"win", "wins", "won", "winner", "winning", "lost", "loss", "losses", "result"} & {*words_of(header)})


def is_list(header: str) -> bool:
    """Whether a cell below it may hold several names with commas between, as a form's checkboxes write them."""
    return bool(
        {"players", "names", "played", "participants", "winners", "losers", "opponents", "others", "team"}
        & {*words_of(header)}
    )


def says_only_player(header: str) -> bool:
    """Player 2 may be a finishing order. Seat 2 and Team 2 never are."""
    return words_of(header)[:1] in (("player",), ("p",)) or words_of(header)[1:] == ("player",)


def is_team(header: str) -> bool:
    words = words_of(header)
    return bool({"team", "side", "winners"} & {*words}) and "player" not in words


def name_in(header: str, kind: Kind) -> str:
    """The Ann of `Ann's Deck`, `ann_place` or `Score [Ann]`."""
    words = "|".join(word for word, attribute in _ATTRIBUTES.items() if attribute is kind)
    if not words:
        return header
    name = re.sub(rf"(?i)(['’]s)?[ _.:(\[-]*({words})[)\]?]?$|^({words})[ _.:(\[-]*", "", header, count=1)
    return name if re.search(r"[(\[]", name) else name.rstrip(")]")
