"""A page for each night, and the list of them.

A night's address has its `date`, or the number of a `game` in it, which is all that a log with no dates has.
"""

from podrank.model.text import clip
from podrank.report.chat import chat_text
from podrank.report.recap import NoSuchNight, Recap, recap_of, recap_with, recaps_of
from podrank.report.story import spelt, unrated_result, voided_result
from podrank.web.errors import HttpError
from podrank.web.scoreboard.visit import Visit, day_asked, page_asked, whole_number

_LONGEST_PREVIEW = 300
_MOST_NAMED_IN_A_PREVIEW = 2


def night(visit: Visit) -> str:
    report, number = visit.report, whole_number("game", 0, least=0)
    try:
        recap = recap_with(report, number) if number else recap_of(report, day_asked("date", "bad_parameter"))
    except NoSuchNight as refusal:
        raise HttpError(404, refusal.code, str(refusal)) from None
    highlights = (f"{label}: {spelt(phrase)}" for label, phrase in recap.highlights(_MOST_NAMED_IN_A_PREVIEW))
    return visit.render(
        "night.html",
        recap=recap,
        page=page_asked(recap.numbers),
        unrated=[
            *((game.occasion.title, unrated_result(game)) for game in recap.unrated),
            *((game.occasion.title, voided_result(game, report.players)) for game in recap.voided),
        ],
        preview=clip(f"{'. '.join([recap.tally, *highlights])}.", _LONGEST_PREVIEW),
        for_the_chat=for_the_chat(visit, recap),
    )


def nights(visit: Visit) -> str:
    return visit.render("nights.html", page=page_asked(recaps_of(visit.report)[::-1]))


def for_the_chat(visit: Visit, recap: Recap) -> str:
    """The recap as text for a chat, with the night's link unless that opens only on this computer."""
    return chat_text(recap, visit.night_url(recap, _external=True) if visit.has_public_link else "")
