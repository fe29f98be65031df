"""Everything that is shown, in the order of the tabs and of the scoreboard's cards."""

from typing import Any

from podrank.sections.countries import Countries
from podrank.sections.decks import Decks, DeckWins, OwnDecks
from podrank.sections.forecast import Forecast
from podrank.sections.head_to_head import HeadToHead
from podrank.sections.history import History
from podrank.sections.how_it_works import HowItWorks
from podrank.sections.latest import Latest
from podrank.sections.league import League
from podrank.sections.problems import Problems
from podrank.sections.reading import HowItWasRead
from podrank.sections.records import Records
from podrank.sections.seasons import Seasons
from podrank.sections.seats import Seats
from podrank.sections.section import NO_TAB, Outlet, Section
from podrank.sections.standings import AllTime, Standings
from podrank.sections.titles import Titles
from podrank.sections.trend import RatingsOverTime

Output = Section[Any]  # a section that has a tab

SECTIONS: list[Section[Any]] = [
    STANDINGS := Standings(),
    LEAGUE := League(),
    Latest(),
    Countries(),
    History(),
    Problems(),
    HowItWorks(),
    RatingsOverTime(),
    Titles(),
    Records(),
    HeadToHead(),
    AllTime(),
    Seasons(),
    Decks(),
    DeckWins(),
    OwnDecks(),
    Seats(),
    Forecast(),
    READING := HowItWasRead(),
]
OUTPUTS: list[Output] = [section for section in SECTIONS if section.number != NO_TAB]


def sections_in(outlet: Outlet) -> list[Section[Any]]:
    return [section for section in SECTIONS if outlet in section.outlets]
