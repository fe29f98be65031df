"""The scoreboard's pages. Each gathers what its template shows, and works out no figures of its own."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from flask import g, request

from podrank.report.base import Report
from podrank.report.league import find_contestant
from podrank.report.league_words import PointsLine, points_lines
from podrank.report.profile import find_deck, find_player, profile_of
from podrank.report.recap import recap_of, recaps_of
from podrank.report.words import fixed, isolated, some_of
from podrank.sections import LEAGUE, STANDINGS, sections_in
from podrank.sections.league import LeagueRow
from podrank.sections.section import Outlet, Section
from podrank.web.badge import badge_svg
from podrank.web.errors import HttpError, not_found
from podrank.web.scoreboard.nights import for_the_chat
from podrank.web.scoreboard.visit import Visit, page_asked, whole_number

THEMES = ("auto", "light", "dark")
EMBEDDED_PLAYERS = 10
_MOST_ON_A_BADGE = 2


class Card(NamedTuple):
    section: Section[Any]
    visit: Visit
    rows: Sequence[Any]  # none if they come with a later request
    more: int  # rows that only its own page has


class LeagueAccount(NamedTuple):
    """Where one player's league points came from."""

    heading: str
    row: LeagueRow
    lines: list[PointsLine]
    rules: list[str]


def home(visit: Visit) -> str:
    report, cards = visit.report, []
    # Where there is a league, it leads.
    for section in sorted(sections_in(Outlet.CARD), key=lambda section: section is not LEAGUE):
        own = report.featured if section.follows_standings else report
        if section.key in g.get("postponed", ()):
            cards += [Card(section, visit, [], 0)] if report.has_tables and report.games else []
        elif rows := section.rows(own):
            shown = rows[: section.rows_on_card(own)]
            cards.append(Card(section, visit.of(own), shown, len(rows) - len(shown)))
    recap = recap_of(report).as_in_standings if recaps_of(report) else None
    chat = for_the_chat(visit, recap) if recap else ""
    return visit.render(
        "home.html",
        covered=[card.section.covered(card.visit.report) for card in cards],
        starts_at_latest_season=_starts_at_latest_season(cards[0].section if cards else STANDINGS, report),
        recap=recap,
        for_the_chat=chat,
        cards=cards,
        embedded=EMBEDDED_PLAYERS,
    )


def whole_section(section: Section[Any], visit: Visit) -> str:
    return visit.render(
        "section.html",
        covered=[section.covered(visit.report)],
        starts_at_latest_season=_starts_at_latest_season(section, visit.report),
        section=section,
        page=page_asked(section.rows(visit.report)),
    )


def _starts_at_latest_season(section: Section[Any], report: Report) -> bool:
    return bool(section.covered(report.whole).selection)


def player(visit: Visit) -> str:
    report, name = visit.report, request.args.get("name", "")
    league = _league_account(report, name)
    if standing := find_player(report, name):
        profile, page = profile_of(report, standing), page_asked(standing.numbers[::-1])
        return visit.render("player.html", player=standing, profile=profile, page=page, league=league)
    if league:  # with only a bye or an adjustment
        return visit.render("absent.html", name=league.row.contestant.player, league=league)
    if elsewhere := find_player(report.whole, name):
        return visit.render("absent.html", name=elsewhere.name, league=None)
    raise not_found()


def _league_account(report: Report, name: str) -> LeagueAccount | None:
    contestant = find_contestant(report, name)
    row = next((row for row in LEAGUE.rows(report) if row.contestant is contestant), None)
    return row and LeagueAccount(LEAGUE.heading(report), row, list(points_lines(*row)), LEAGUE.notes(report))


def game(visit: Visit) -> str:
    """The game with this `number` in the selection, or else its latest."""
    report = visit.report
    number = whole_number("number", max(1, report.games))
    if number > report.games > 0:
        raise HttpError(404, "not_found", f"There is no {report.unit} {number:,}. There are {report.games:,}.")
    return visit.render("game.html", story=report.story(number, with_means=True) if report.games else None)


def deck(visit: Visit) -> str:
    report, name = visit.report, request.args.get("name", "")
    if found := find_deck(report, name):
        return visit.render("deck.html", deck=found, page=page_asked(found.players))
    if elsewhere := find_deck(report.whole, name):
        return visit.render("absent.html", name=elsewhere.name, league=None)
    raise not_found()


def how_it_works(visit: Visit) -> str:
    return visit.render("how.html")


def embed(visit: Visit) -> str:
    theme = request.args.get("theme") or THEMES[0]
    if theme not in THEMES:
        raise HttpError(400, "bad_parameter", "theme must be auto, light or dark.")
    return visit.render("embed.html", theme=theme, top=whole_number("top", EMBEDDED_PLAYERS))


def badge(visit: Visit) -> str:
    """The leader, or all who tie for the lead, or the player in `?name=`."""
    name, report = request.args.get("name"), visit.report.featured
    if name:
        shown = [named] if (named := find_player(report, name)) else []
    else:
        shown = [each for each in report.players.values() if each.rank == 1]
    rank = f" #{shown[0].rank}" if shown and shown[0].rank else ""
    label = f"Podrank{rank}{' (old)' if visit.stale else ''}"
    if shown:
        return badge_svg(label, some_of([each.name for each in shown], _MOST_ON_A_BADGE), fixed(shown[0].rating, 0))
    when = "in this selection" if visit.report.selection else "this season" if report.selection else "yet"
    if not name:
        return badge_svg(label, "nobody is ranked" if report.games else f"no {report.unit}s {when}")
    if elsewhere := find_player(report.whole, name):
        return badge_svg(label, isolated(elsewhere.name), f"no {report.unit}s {when}")
    raise not_found()
