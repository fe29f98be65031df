"""Reading a BG Stats export or .bgsplay file. Comments, locations and the owner's details are never looked at."""

import json
import re
from itertools import accumulate
from typing import Any

from podrank.files.import_limits import check_depth, check_plays, check_records, short_text
from podrank.model import values
from podrank.model.cells import Cell
from podrank.model.imports import App, Import, ImportedPlay, ImportedSeat
from podrank.model.problems import Refusal
from podrank.model.text import quote, tidy

Record = dict[str, Any]

_EXPORT_AGAIN = "In BG Stats, export your plays as JSON, and use that file as it is."
_STRING = re.compile(r'"(?:[^"\\]++|\\.?)*+"?', re.DOTALL)
_BRACKET = re.compile(r"[\[\]{}]")
_IS_A_BOT = re.compile(r'"isNpc"\s*+:\s*+"?(?:1|true)\b')  # in metaData, which is JSON inside a string
_BETWEEN_ROLES = "\uff0f"
# A play's scoringSetting is one of these, plus _NO_WINNER if it has none.
_COOPERATIVE_SCORING, _NO_WINNER = (4, 5, 6), 8
_UNNAMED = "Unnamed player"


def read_bgstats(data: bytes, name: str) -> Import:
    export = _parsed(data, name)
    if not isinstance(export, dict) or not all(isinstance(export.get(key), list) for key in ("plays", "games")):
        raise Refusal(f"{quote(name)} is JSON, but not a BG Stats export.", _EXPORT_AGAIN)
    check_plays(len(export["plays"]), name)
    titles, players = (
        {_text(record, "id"): record for record in _records(export, key, name) if _text(record, "id")}
        for key in ("games", "players")
    )
    people = {key: _person(player, name) for key, player in players.items()}
    plays = [
        _play(play, titles.get(_text(play, "gameRefId"), {}), people, name) for play in _records(export, "plays", name)
    ]
    return Import(App.BG_STATS, plays)


def _parsed(data: bytes, name: str) -> object:
    """The size and the depth are measured first, since the parser would run out of memory or stack on them."""
    try:
        text = data.decode(json.detect_encoding(data))
        check_records(sum(map(text.count, "[]{}")) // 2, name, values=text.count(",") + text.count('"') // 2)
        steps = (1 if bracket in "[{" else -1 for bracket in _BRACKET.findall(_STRING.sub("", text)))
        check_depth(max(accumulate(steps), default=0), name)
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise _damaged(name, f" at line {error.lineno:,}, character {error.colno:,}") from None
    except ValueError:  # bytes that are no text, or a number with thousands of digits
        raise _damaged(name) from None


def _damaged(name: str, where: str = "") -> Refusal:
    return Refusal(f"{quote(name)} is damaged or cut short{where}.", _EXPORT_AGAIN)


def _records(parent: Record, key: str, name: str) -> list[Record]:
    records = parent.get(key) or []
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise _damaged(name, f': "{key}" is not a list of records')
    return records


def _text(record: Record, key: str) -> str:
    """An unset field may be absent, null or "", and a number may come as text."""
    value = record.get(key)
    return short_text(str(value)) if isinstance(value, str | int | float) else ""


def _flag(record: Record, key: str) -> bool:
    return bool(values.flag(Cell(_text(record, key))))


def _is_a_bot(record: Record) -> bool:
    return bool(_IS_A_BOT.search(str(record.get("metaData"))))


def _person(player: Record, name: str) -> ImportedSeat | None:
    """None for a bot. An id holds only within its file, and a uuid in every file."""
    if _is_a_bot(player):
        return None
    person = _text(player, "uuid").casefold() or f"{name} {_text(player, 'id')} {_text(player, 'name')}"
    return ImportedSeat(_text(player, "name") or _UNNAMED, person, is_guest=_flag(player, "isAnonymous"))


def _play(play: Record, title: Record, people: dict[str, ImportedSeat | None], name: str) -> ImportedPlay:
    results = [(_text(each, "playerRefId"), each) for each in _records(play, "playerScores", name)]
    results = [(key, result) for key, result in results if not _is_a_bot(result)]
    has_teams = _flag(play, "usesTeams")  # otherwise the seats' teams are left over from some earlier play
    scoring = values.number(Cell(_text(play, "scoringSetting"))) or 0
    return ImportedPlay(
        id=_text(play, "uuid").casefold(),
        date=_text(play, "playDate"),
        sequence=(_text(play, "entryDate"), 0),
        title=_text(title, "name"),
        seats=tuple(_seat(person, result, has_teams) for key, result in results if (person := people.get(key))),
        is_void=_flag(play, "ignored"),
        is_cooperative=_flag(title, "cooperative") or scoring % _NO_WINNER in _COOPERATIVE_SCORING,
        lowest_wins=bool(_text(title, "highestWins")) and not (_flag(title, "highestWins") or _flag(title, "noPoints")),
        has_unknown_player=any(key not in people for key, _ in results),
    )


def _seat(person: ImportedSeat, result: Record, has_teams: bool) -> ImportedSeat:
    roles = filter(None, map(tidy, _text(result, "role").split(_BETWEEN_ROLES)))
    return person._replace(
        won=_flag(result, "winner"),
        rank=values.place(Cell(_text(result, "rank"))),
        score=_text(result, "score"),
        team=_text(result, "team") if has_teams else "",
        role=" / ".join(sorted(roles)),
        turn=values.place(Cell(_text(result, "startPosition"))) or (1 if _flag(result, "startPlayer") else None),
    )
