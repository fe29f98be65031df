"""A night as a short plain text, for a group chat."""

import re
from bisect import bisect_right
from itertools import accumulate

from podrank.model.text import clip, count, utf16_length
from podrank.report.recap import PlayersNight, Recap
from podrank.report.story import spelt
from podrank.report.words import isolated, league_points_in_words, signed, some_of

MOST_CHARACTERS = 1_900  # Discord takes 2,000
_LONGEST_NAME, LONGEST_LINK = 32, 400
_MOST_NAMED = 3  # of those who tie
# Each chat has its own escapes, or none, so its signs give way to ones that only look like them. Some chats take a
# full-width @ for the real one.
_HARMLESS = str.maketrans(
    {sign: chr(ord(sign) + 0xFEE0) for sign in "*_~`|<>[]#\\/:$"} | dict.fromkeys("@＠﹫", "(at)")
)
_DOT_IN_AN_ADDRESS = re.compile(r"(?<=\w)\.(?=\w\w)")


def harmless(name: str) -> str:
    """A text that no chat takes for a mention, a link, a command, an emoji's code or formatting."""
    return isolated(_DOT_IN_AN_ADDRESS.sub("\u2024", clip(name.translate(_HARMLESS), _LONGEST_NAME)))


def chat_text(recap: Recap, link: str = "") -> str:
    """No line starts with what someone typed, so none can become a heading or a list."""
    report = recap.report
    of = ", ".join(map(harmless, filter(None, (report.log.title, report.selection.title, report.selection.season))))
    heading = f"{recap.name}{f' · {of}' if of else ''}: {recap.tally}"
    heading += " (all-time ratings)" if recap.is_apart_from_standings else ""
    highlights = [f"{label}: {spelt(phrase, harmless)}" for label, phrase in recap.highlights(_MOST_NAMED)]
    players = [_line(each, recap) for each in recap.players]
    players += [
        f"• {harmless(name)} ({league_points_in_words(points)})"
        for name, points in recap.points_with_no_rated_game.items()
    ]
    lines = [heading, *highlights, *([""] if players else []), *players]
    ending = ["", link] if 0 < len(link) <= LONGEST_LINK else []
    room = MOST_CHARACTERS - utf16_length("\n".join(ending))
    fit = bisect_right(list(accumulate(utf16_length(line) + 1 for line in lines)), room)
    if left_out := min(len(lines) - fit, len(players)):
        lines[fit:] = [f"And {count(left_out, 'more player')}."]
    return "\n".join([*lines, *ending])


def _line(result: PlayersNight, recap: Recap) -> str:
    points = recap.league_points.get(result.player)
    parts = [
        f"{count(result.wins, 'win')} in {result.games:,}",
        recap.rank_move_of(result),
        league_points_in_words(points),
    ]
    decks = f" with {some_of(list(map(harmless, result.decks)))}" if result.decks else ""
    return f"• {harmless(result.player)} {signed(result.change)} ({', '.join(filter(None, parts))}){decks}"
