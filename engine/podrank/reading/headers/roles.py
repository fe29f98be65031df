"""The role that a header names."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from podrank.model import limits
from podrank.model.text import squash
from podrank.reading.headers import vocabulary
from podrank.reading.headers.kinds import Kind, Owner, Role
from podrank.reading.headers.translations import IN_ENGLISH, JOINERS
from podrank.reading.headers.vocabulary import ATTRIBUTES

# The one meaning that is no header: the column is that of the player whom its own header names.
OWN_RESULTS = "a player's results"

_WORD = re.compile(r"(\d{1,2})(?:st|nd|rd|th|er|[eè]me|ste|de|[eo°])(?![^\W\d_])|(\d+|[^\W\d_]+|#)")
_NUMBER = r"(?P<{}>[1-9]\d?|[a-h])"
_SIDE, _MEMBER = _NUMBER.format("side"), _NUMBER.format("member")
_OWNERS = [
    (owner, re.compile(pattern))
    for owner, pattern in [
        (
            Owner.WINNER,
            rf"(game |match |team |player )?(winners?|winning|won by)( team| side| seat)?( players?)?( ?{_MEMBER})?",
        ),
        (
            Owner.LOSER,
            r"(team |player )?(losers?|losing|lost|others|other players|last( place)?"
            r"|(everyone )?else( played| playing)?)"
            rf"( team| side)?( players?)?( ?{_MEMBER})?",
        ),
        (Owner.OPPONENT, rf"(opponents?|opp)( {_MEMBER})?"),
        (Owner.PLACE, r"#(?P<side>[1-9]\d?)"),
        (Owner.SEAT, rf"(player|p|seat|name|team|t|side)( #)? {_SIDE}( players?)?"),
        (Owner.SEAT, rf"(team|side|t) {_SIDE}( player| p| member)? {_MEMBER}"),
        (Owner.SEAT, r"(player|p) (?P<side>[ab]) (?P<member>[1-9])"),
        (Owner.SEAT, rf"player {_MEMBER} (team|side) {_SIDE}"),
        (Owner.SEAT, r"#(?P<side>[1-9]\d?) (player|seat)"),
    ]
]
_NAMED = re.compile(r"(team |player )?(?P<side>.+?)( team)?( players?| p)?( (?P<member>[1-9]\d?))?")
_VERDICT = re.compile(r"(?i)(.+) (?:wins?|won)|([bw])\+(?:[\d.,]*|[rtf]|res\w*|time)")
_WHOLE_NAME = re.compile(r"#1( name)?( and)? last name|last( name)?( and)? #1 name")
_POINTS = ("points", "point", "pts", "league")
_LEAGUE_WORDS = {
    **dict.fromkeys(("bonus", "bonuses", "bonuspunkte", "bonuspunten"), Kind.BONUS),
    **dict.fromkeys(("penalty", "penalties", "malus", "strafe", "strafpunkte", "strafpunten"), Kind.PENALTY),
}
_REASONS = {"reason", "reasons", "note", "notes", "why"}
_ASIDE = re.compile(r"[(\[].*?[)\]]")
_SHORT_FOR_PLAYER = re.compile(r"(?<![^\W\d_])j(?=\d)")  # joueur, jugador: j1


@lru_cache(maxsize=limits.COLUMNS)
def words_of(header: str) -> tuple[str, ...]:
    """In English: `Player_2's Deck` is (player, 2, deck). An ordinal becomes #2."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", header[: limits.NAME_LENGTH]))
    found = [
        f"#{nth}" if nth else word.lstrip("0") or "0"
        for nth, word in _WORD.findall(_SHORT_FOR_PLAYER.sub("p", spaced.casefold()))
    ]
    kept = (word for i, word in enumerate(found) if not (0 < i < len(found) - 1 and word in JOINERS))
    english = " ".join(word if word.startswith("#") else IN_ENGLISH.get(squash(word), word) for word in kept).split()
    return tuple(vocabulary.SYNONYMS.get(word, word) for word in english if word not in vocabulary.FILLERS)


@lru_cache(maxsize=limits.COLUMNS)
def role_of(header: str) -> Role:
    """A remark in brackets is dropped, unless it may say whose score it is: `Score (Ann)`."""
    header = header[: limits.NAME_LENGTH]
    plain = _role(words_of(_ASIDE.sub("", header)), header)
    if plain.kind is Kind.UNKNOWN or (plain.kind in ATTRIBUTES.values() and plain.owner is Owner.NONE):
        return _role(words_of(header), header)
    return plain


@lru_cache
def is_own_results(meaning: str) -> bool:
    return squash(meaning) == squash(OWN_RESULTS)


def is_meaning(text: str) -> bool:
    """Whether a `Column` setting can have this value."""
    is_known = role_of(text).kind is not Kind.UNKNOWN or role_of(text).member
    return bool(is_known or is_own_results(text) or league_role_of(text))


def league_role_of(header: str) -> Role | None:
    """Of a header such as `Bonus 2` or `Ann's penalty`. Outside a league these mean nothing, or part of a score."""
    words = [word for word in words_of(_ASIDE.sub("", header[: limits.NAME_LENGTH])) if word not in _POINTS]
    for word in (word for word in words if word in _LEAGUE_WORDS and _REASONS.isdisjoint(words)):
        owner = re.sub(r"(#\d+) place\b", r"\1", " ".join(other for other in words if other != word))
        return _attribute(_LEAGUE_WORDS[word], "" if owner == "player" else owner)
    return None


def _role(words: tuple[str, ...], header: str) -> Role:
    """The first rule that fits: a whole header, a player's column, a fact, a side's attribute, or a bare name."""
    phrase = re.sub(r"(#\d+) place\b", r"\1", " ".join(_without_name(words)).replace("runner up", "#2"))
    parts = phrase.split()
    if header.casefold().startswith("who won") and phrase in ("won", "won game", "won match"):
        return Role(Kind.PLAYER, Owner.WINNER)
    if _WHOLE_NAME.fullmatch(" ".join(words)):
        return Role(Kind.PLAYER)
    if phrase == "players order":
        return Role(Kind.PLAYER, Owner.IN_ORDER)
    if kind := vocabulary.WHOLE_HEADERS.get(tuple(sorted(parts))):
        return Role(kind)
    if re.search(r"(?i)\w-won$", header):  # Ji-won
        return _named(Kind.UNKNOWN, phrase)
    if out_of(header):
        return Role(Kind.SCORE)
    if "date" in words:
        return Role(Kind.DATE)
    if re.fullmatch(r"set \d|#\d set", phrase):
        return Role(Kind.SCORELINE)
    if owned := _owner(Kind.PLAYER, phrase):
        return owned
    if vocabulary.FACT_WORDS.intersection(parts) and not any(map(str.isdigit, parts)):
        return Role(Kind.FACT)
    return _tally(parts) or _attribute_in(parts, header) or _named(Kind.UNKNOWN, phrase)


def _without_name(words: tuple[str, ...]) -> tuple[str, ...]:
    """`Player name` and `Nombre del jugador` are the player, and `Game name` is the title."""
    if len(words) > 1 and words[-1] in ("name", "names"):
        rest = words[:-1]
    elif len(words) > 1 and words[0] == "name" and len(words[1]) > 2:
        rest = words[1:]
    else:
        return words
    return ("title",) if rest == ("game",) else rest


def _tally(parts: Sequence[str]) -> Role | None:
    if vocabulary.TALLIES.isdisjoint(parts):
        return None
    role = _attribute(Kind.SCORE, " ".join(part for part in parts if part not in vocabulary.TALLIES and part != "won"))
    return role if role.owner is Owner.SEAT or role.side in vocabulary.SIDE_NAMES else None


def _attribute_in(parts: Sequence[str], header: str) -> Role | None:
    for word, kind in ATTRIBUTES.items():
        if word not in parts:
            continue
        # `Ann Won` and `Result B` are results, but `Win condition` is not.
        if kind is not Kind.RESULT or parts[-1] == word or re.fullmatch(_SIDE, parts[-1]) or "[" in header:
            rest = " ".join(part for part in parts if part != word)
            return _attribute(kind, vocabulary.SHORT_OWNERS.get(rest, rest))
    return None


def _attribute(kind: Kind, owner: str) -> Role:
    if not owner:
        return Role(kind)
    return _owner(kind, owner) or _owner(kind, f"player {owner}") or _named(kind, owner)


def _owner(kind: Kind, phrase: str) -> Role | None:
    for owner, pattern in _OWNERS:
        if match := pattern.fullmatch(phrase):
            side, member = (_counted(match.groupdict().get(part)) for part in ("side", "member"))
            return Role(kind, owner, str(side or ""), member)
    return None


def _named(kind: Kind, phrase: str) -> Role:
    match = _NAMED.fullmatch(phrase)
    return Role(kind, Owner.NAMED, match["side"], _counted(match["member"])) if match else Role(kind)


def _counted(label: str | None) -> int:
    """2 and b both count as 2."""
    return 0 if not label else int(label) if label.isdigit() else ord(label) - ord("a") + 1


def out_of(header: str) -> int | None:
    """The 50 of `Score (out of 50)`."""
    match = re.fullmatch(r"(?i)(?:score|points)\W*(?:out of|/) ?([1-9]\d{0,5})\W*", header)
    return int(match[1]) if match else None


def speaks_of_winning(header: str) -> bool:
    return not vocabulary.WINNING_WORDS.isdisjoint(words_of(header))


def stem(header: str) -> tuple[str, ...]:
    """What sibling headers share: Pkt 1 and Pkt 2, Sets A and Sets B, or Home shots and Away shots."""
    return tuple(w for w in words_of(header) if not re.fullmatch(_SIDE, w) and w not in vocabulary.SIDE_NAMES)


def is_list(header: str) -> bool:
    return not vocabulary.LIST_WORDS.isdisjoint(words_of(header))


def may_be_a_name(header: str) -> bool:
    """Whether a header that means something could be a person all the same: Top, Victoria, Ann Best, Jo Round."""
    words = words_of(header)
    telling = (vocabulary.FACT_WORDS - vocabulary.ALSO_NAMES) | ATTRIBUTES.keys()
    if len(words) == 2 and header.istitle() and words[0].isalpha() and words[0] not in vocabulary.KNOWN_WORDS:
        return role_of(header).kind is Kind.FACT or words[1] in vocabulary.ALSO_NAMES - ATTRIBUTES.keys()
    if len(words) > 1 and not telling.isdisjoint(words):
        return False
    return not vocabulary.ALSO_NAMES.isdisjoint(words) or squash(header) in IN_ENGLISH


def side_that_won(text: str) -> str:
    """The White of `White wins`, and the B of `B+3.5`, as Go players write it."""
    verdict = _VERDICT.fullmatch(text[: limits.NAME_LENGTH])
    return (verdict[1] or verdict[2]) if verdict else text


def says_only_player(header: str) -> bool:
    """Player 2 may be a finishing order. Seat 2 and Team 2 never are."""
    return words_of(header)[:1] in (("player",), ("p",)) or words_of(header)[1:] == ("player",)


def is_team(header: str) -> bool:
    words = words_of(header)
    return bool({"team", "side", "winners"} & {*words}) and "player" not in words


def name_in(header: str, kind: Kind) -> str:
    """The Ann of `Ann's Deck`, `ann_place` or `Score [Ann]`."""
    header = header[: 2 * limits.NAME_LENGTH]
    own = (word for word in re.findall(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+", header) if _is_attribute(word, kind))
    words = "|".join(map(re.escape, own))
    if not words:
        return header
    name = re.sub(rf"(?i)(['’]s)?[ _.:(\[-]*({words})[)\]?]?$|^({words})[ _.:(\[-]*", "", header, count=1)
    return name if re.search(r"[(\[]", name) else name.rstrip(")]")


def _is_attribute(word: str, kind: Kind) -> bool:
    return any(ATTRIBUTES.get(english) is kind for english in words_of(word))
