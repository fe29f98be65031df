"""The English words of headers. Other languages are translated into these first."""

from podrank.model.values import PLACE_WORDS
from podrank.reading.headers.kinds import Kind


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Whole headers. Their words may come in any order.
_PHRASES = {
    Kind.IGNORE: "ignore, ignored",
    Kind.NOTES: "notes, note, comment, comments, remarks, game notes, description",
    Kind.EMAIL: "email, e mail, email address, e mail address, mail",
    Kind.PLAYER: "player, players, name, names, played, participant, participants, person, nickname, full, "
    "contestant, playername, challenger, student, driver, racer, golfer",
    Kind.SCORE: "total score, total points, final score, final points, victory points, total vp, percent, "
    "percentage, score percent, player score",
    Kind.PLACE: "final place, final position, final rank, finishing position, finishing place, finish position, "
    "finish order, finishing order, ending position, end position, ranking, standing",
    Kind.RESULT: "win loss, won lost, w l, w l d, win lose, pass fail, passed, win bool, "
    "results, match result, game result, win loss draw",
    Kind.SCORELINE: "scoreline, score line, sets",
    Kind.TEAM: "team, side",
    Kind.MATE: "team mate",
    Kind.TURN: "turn order, seat, seat #, seat number, seat order, seat position, starting position, start position, "
    "starting order, start order, play order, player order, turn position",
    Kind.FIRST: "went #1, goes #1, starting player, start player, starter, started, on play, #1 move, #1 turn player",
    Kind.DATE: "when, day, played on, played at, datetime",
    Kind.TIMESTAMP: "timestamp, time stamp, created at, submitted at",
    Kind.TIME: "time, start time, time day",
    Kind.GAME_ID: "id, #, no, nr, game, game id, gameid, game #, game no, game nr, game num, game number, match, "
    "match id, matchid, match #, match no, match number, play id, game n, match n",
    Kind.WEEK: "week, session",
    Kind.ROUND: "round, round #, round number",
    Kind.TABLE: "table, table #, table number, pod, pod #, pod number, heat, court, pitch",
    Kind.TITLE: "title, game title, board game, boardgame, game played, game play, game it",
    Kind.SEASON: "season",
    Kind.ZAP: "table zap, tablezap, zap",
    Kind.DRAW: "draw, drawn, tie, tied",
    Kind.VOID: "void, voided, unrated, casual, not rated, unranked, cancelled, canceled",
    Kind.QUIZ: "quiz, quiz type, quiz title, quiz kind, quiz mode",
    Kind.CORRECT: "correct, correct answers, number correct, # correct, questions correct",
    Kind.QUESTIONS: "questions, total questions, number questions, # questions, out, possible, "
    "possible points, total possible",
    Kind.COUNTRY: "country, nation, country from",
    Kind.FACT: "weekday, month, year, sum, diff, difference, margin, no players, games, "
    "hand, race, leg, "
    "level, bracket, power level, generations, host, location, venue, where, reporter, reported by, submitted by, "
    "recorded by, referee, scorekeeper, dealer, won toss, map, track, course, stage, board, scenario, expansion, "
    "expansions, format, mode, game mode, variant, type, game type, match type, event, tournament, league, division, "
    "competition, group, weather, opening, win con, wincon, win condition, win type, colour, color, "
    "day week, status, surface, stadium, eco, pot, buy, buyin, prize, stake, stakes, ante, blinds, rake",
}
WHOLE_HEADERS = {tuple(sorted(phrase.split())): kind for kind, text in _PHRASES.items() for phrase in text.split(", ")}

# What a side can have, as in `Deck 2` or `Ann's Score`. In order of precedence: `Win Score` is a score.
_ATTRIBUTES = {
    Kind.DECK: "deck commander faction character corporation corp civilization civ",
    Kind.SCORE: "score scores points pts vp vps goals total",
    Kind.PLACE: "place placement placing position pos rank finish places placements placings positions ranks",
    Kind.RESULT: "result outcome won win",
}
ATTRIBUTES = {word: kind for kind, text in _ATTRIBUTES.items() for word in text.split()}

# These are a score only beside a numbered or named side, as in `P1 Wins` or `Home Sets`.
TALLIES = _words("wins sets legs frames")

FILLERS = _words("the of s what which who is was are your you did take came in finished my or")
SYNONYMS = {
    **{word: f"#{number}" for number, word in enumerate(PLACE_WORDS, 1)},
    **{word: str(number) for number, word in enumerate(["one", "two", "three", "four", "five", "six"], 1)},
    **dict.fromkeys(_words("offense offence attack attacker striker forward front"), "1"),
    **dict.fromkeys(_words("defense defence defender goalie keeper back partner teammate"), "2"),
    "their": "opponent",
    "visitor": "away",
}
# How an owner is shortened beside an attribute: `Win Score`, `L Pts`.
SHORT_OWNERS = {"win": "winner", "w": "winner", "lose": "loser", "loss": "loser", "l": "loser"}
# A header with one of these is about the game, not about a player: `Game length`, `Race #`, `High score`.
FACT_WORDS = _words(
    "round rounds turn turns duration length time minutes mins hours count # num number average avg "
    "high highest low lowest top best longest largest biggest fastest most"
)
# Words that mean something here, but are people's names too.
ALSO_NAMES = _words("win won day top best low high sum no rank hand race board most")
WINNING_WORDS = _words("win wins won winner winning lost loss losses result")
# Under a header with one of these, commas part names, as a form's checkboxes write them.
LIST_WORDS = _words("players names played participants winners losers opponents others else team order")
# Beside a quiz's score, these say out of how many.
OUT_OF_HEADERS = (("total",), ("max",), ("maximum",), ("max", "score"), ("max", "points"))
# A form's question asks when the game was only if it has no other words than these.
DATE_WORDS = _words("date day when played play on at game match quiz attempt event taken")
# A date under one of these is not when a game was played.
ABOUT_A_PERSON = _words("born birth birthday dob joined since registered player winner loser member")
# Over numbers these say which of a round's games. Over words they may be a map, or a player's own board.
NUMBERED_TABLES = (("board",), ("room",), ("lobby",), ("race",))
# The headers of the two halves of one name.
FIRST_NAMES = ("#1 name", "firstname", "given name", "forename", "vorname", "voornaam")
LAST_NAMES = ("last name", "lastname", "family name", "surname", "nachname", "achternaam")
# Sides that need no number to be sides.
SIDE_NAMES = _words("home away white black red blue yellow green")


KNOWN_WORDS = frozenset(word for phrase in WHOLE_HEADERS for word in phrase).union(
    ATTRIBUTES, FACT_WORDS, WINNING_WORDS, SIDE_NAMES
)
