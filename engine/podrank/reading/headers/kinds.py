"""What a column can be: a kind of thing, and whose it is."""

from enum import Enum, StrEnum
from typing import NamedTuple

from podrank.model.text import ordinal


class Kind(StrEnum):
    UNKNOWN = "unknown"
    IGNORE = "ignore"
    NOTES = "notes"
    EMAIL = "e-mail"
    FACT = "fact"  # about the game, and nobody's result

    PLAYER = "player"
    SURNAME = "surname"  # the rest of the name of the row's player
    SCORE = "score"
    PLACE = "place"
    RESULT = "result"
    PRESENT = "presence"  # a tick that says only who played
    SCORELINE = "scoreline"
    DECK = "deck"
    TEAM = "team"
    MATE = "team-mate"  # of the row's player, in a log with a row per side
    TURN = "turn order"
    FIRST = "went first"
    BONUS = "bonus"  # league points
    PENALTY = "penalty"

    DATE = "date"
    TIMESTAMP = "timestamp"
    TIME = "time"
    GAME_ID = "game id"
    WEEK = "week"
    ROUND = "round"
    TABLE = "table"  # which of one round's games
    TITLE = "title"
    SEASON = "season"
    ZAP = "table zap"
    DRAW = "draw"
    VOID = "void"

    QUIZ = "quiz"
    CORRECT = "correct"
    QUESTIONS = "questions"
    COUNTRY = "country"


class Owner(Enum):
    """Whose column it is."""

    NONE = 0
    SEAT = 1  # Player 2, Team B
    PLACE = 2  # 2nd
    WINNER = 3
    LOSER = 4
    OPPONENT = 5
    NAMED = 6  # a side such as red
    HEADER = 7  # the player whom the header names
    IN_ORDER = 8  # everyone, listed from first to last


class Role(NamedTuple):
    kind: Kind
    owner: Owner = Owner.NONE
    side: str = ""  # the seat, the place or the name
    member: int = 0  # the 2 of Winner 2 or red_2

    def __str__(self) -> str:
        whose = {
            Owner.NONE: "",
            Owner.SEAT: f"team {self.side} player" if self.member else f"player {self.side}",
            Owner.PLACE: ordinal(int(self.side)) if self.owner is Owner.PLACE else "",
            Owner.NAMED: self.side,
            Owner.HEADER: "a player's",
            Owner.IN_ORDER: "players in order",
        }.get(self.owner, self.owner.name.lower())
        whose = f"{whose} {self.member}" if self.member else whose
        return whose if whose and self.kind is Kind.PLAYER else f"{whose} {self.kind}".strip()


UNKNOWN = Role(Kind.UNKNOWN)
RESULT_KINDS = (Kind.SCORE, Kind.PLACE, Kind.RESULT)
LEAGUE_KINDS = (Kind.BONUS, Kind.PENALTY)
PRIVATE_KINDS = (Kind.IGNORE, Kind.NOTES, Kind.EMAIL)
