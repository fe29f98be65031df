"""A night's recap as JSON."""

from collections.abc import Sequence
from operator import attrgetter

from podrank.report.chat import chat_text
from podrank.report.recap import Highlight, PlayersNight, Recap
from podrank.report.story import spelt, unrated_result
from podrank.sections.fields import DAY, NUMBER, TEXT, WHOLE, Field, Json, list_of, optional, record

_SHOWING: Sequence[Field[PlayersNight]] = (
    Field("player", TEXT, attrgetter("player")),
    *(Field(key, WHOLE, attrgetter(key)) for key in ("games", "wins")),
    *(Field(key, NUMBER, attrgetter(key)) for key in ("change", "rating")),
    *(Field(key, optional(WHOLE), attrgetter(key)) for key in ("rank_before", "rank")),
    Field("decks", list_of(TEXT), attrgetter("decks")),
)
_HIGHLIGHT: Sequence[Field[Highlight]] = (
    Field("players", list_of(TEXT), attrgetter("players")),
    Field("value", NUMBER, attrgetter("value")),
)
_BROKEN: Sequence[Field[Highlight]] = (
    Field("record", TEXT, attrgetter("kind.name")),
    *_HIGHLIGHT,
    Field("previous", NUMBER, attrgetter("beats")),
)


def _results(recap: Recap) -> list[str]:
    rated = (recap.report.story(number).result for number in recap.numbers)
    return list(map(spelt, [*rated, *map(unrated_result, recap.unrated)]))


_RECAP: Sequence[Field[Recap]] = (
    Field("date", optional(DAY), attrgetter("day")),
    Field("season", optional(TEXT), attrgetter("report.selection.season")),
    Field("games", WHOLE, lambda recap: len(recap.numbers)),
    Field("players", list_of(record(_SHOWING)), attrgetter("players")),
    Field("results", list_of(TEXT), _results),
    *(Field(key, optional(record(_HIGHLIGHT)), attrgetter(key)) for key in ("best", "upset")),
    Field("records", list_of(record(_BROKEN)), attrgetter("records")),
    Field("text", TEXT, chat_text),
)


def recap_json(recap: Recap) -> Json:
    return dict(record(_RECAP).encoder(recap.report)(recap))
