"""What a view knows about one request, and how it reads the address."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from math import ceil
from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import render_template, request, url_for

from podrank.model.text import count
from podrank.report.base import Report
from podrank.report.recap import Recap
from podrank.report.selection import EVERYTHING, Selection
from podrank.report.words import fixed, isolated
from podrank.web.errors import HttpError
from podrank.web.scoreboard import charts

_ROWS_A_PAGE = 50
_LEADERS_IN_A_PREVIEW = 3
_NIGHT_OR_GAME = ("date", "game", "number")


class Page(NamedTuple):
    """Some of a long list."""

    rows: Sequence[Any]
    number: int
    last: int


@dataclass(frozen=True)
class Visit:
    report: Report  # of the selection
    stale: bool
    default: Selection  # what an address with no selection shows: everything, unless `podrank serve` was given one
    seconds_old: float = 0

    @property
    def age(self) -> str:
        """How old stale ratings are, such as "4 minutes"."""
        return count(max(1, round(self.seconds_old / 60)), "minute")

    def of(self, report: Report) -> "Visit":
        """This visit with another report, for a part of the page whose links must keep that report's selection."""
        return replace(self, report=report)

    def _asking_for(self, selection: Selection | None) -> dict[str, Any]:
        wanted = self.report.selection if selection is None else selection
        asked = {name: value for name, value in wanted._asdict().items() if value}
        return {"start": ""} if self.default and not wanted else asked

    @property
    def selection_query(self) -> dict[str, Any]:
        """What a link or a form must send to keep the selection."""
        return self._asking_for(None)

    def url(self, route: str, **query: Any) -> str:
        """A link that keeps the token, and the selection but for any part that `query` changes."""
        return self.bare_url(route, **{**self.selection_query, **query})

    def bare_url(self, route: str, **query: Any) -> str:
        """A link with no selection."""
        return url_for(f"scoreboard.{route}", **{**(request.view_args or {}), **query})

    def night_url(self, recap: Recap, **query: Any) -> str:
        night = {"date": recap.day} if recap.day else {"game": recap.numbers[0]}
        return self.of(recap.report).url("night", **night, **query)

    @property
    def has_public_link(self) -> bool:
        return "token" in (request.view_args or {})

    @property
    def route(self) -> str:
        return str(request.endpoint).partition(".")[2]

    @property
    def own_query(self) -> list[tuple[str, str]]:
        """The query's parameters that still apply under another selection, which a night, game or page does not."""
        dropped = (*Selection._fields, "page", *_NIGHT_OR_GAME)
        return [pair for pair in request.args.items(multi=True) if pair[0] not in dropped]

    def again(self, selection: Selection | None = None, page: int | None = None) -> str:
        """The address of this page, for another selection or further down its list."""
        place = [*(pair for pair in request.args.items() if pair[0] in _NIGHT_OR_GAME), ("page", page)] if page else []
        query = [*self.own_query, *self._asking_for(selection).items(), *place]
        return f"{self.bare_url(self.route)}?{urlencode(query)}".removesuffix("?")

    def render(
        self, template: str, covered: Sequence[Report] = (), starts_at_latest_season: bool = False, **context: Any
    ) -> str:
        """`covered` has the reports whose games the page shows, from the top down, if not just those of the selection.

        `starts_at_latest_season` says that with nothing selected, the page leads with that season and not all time.
        """
        report, featured = self.report, self.report.featured
        ranked = [player for player in featured.standings[:_LEADERS_IN_A_PREVIEW] if player.rank]
        leaders = " · ".join(f"{player.rank}. {isolated(player.name)} {fixed(player.rating, 0)}" for player in ranked)
        return render_template(
            template,
            visit=self,
            url=self.url,
            report=report,
            covered=list(dict.fromkeys(covered)) or [report],
            starts_at_latest_season=starts_at_latest_season,
            everything=EVERYTHING,
            charts=charts,
            title=report.log.title or "Podrank",
            summary=f"{leaders}, after {count(featured.games, report.unit)}" if leaders else "No games yet",
            **context,
        )


def selection_asked(default: Selection) -> Selection:
    if not any(name in request.args for name in Selection._fields):
        return default
    start, end = day_asked("start", "bad_period"), day_asked("end", "bad_period")
    if start and end and start > end:
        raise HttpError(400, "bad_period", "The period ends before it starts. Swap the two dates.")
    return Selection(start, end, request.args.get("season") or None, request.args.get("title") or None)


def day_asked(name: str, error_code: str) -> date | None:
    try:
        return date.fromisoformat(text) if (text := request.args.get(name)) else None
    except ValueError:
        raise HttpError(400, error_code, f"Write {name} like 2026-01-31.") from None


def whole_number(name: str, default: int, most: int = 999_999, least: int = 1) -> int:
    text = request.args.get(name) or str(default)
    if not re.fullmatch(r"[0-9]{1,6}", text) or int(text) < least:
        raise HttpError(400, "bad_parameter", f"{name} must be a whole number, {least} or more.")
    return min(int(text), most)


def page_asked(rows: Sequence[Any]) -> Page:
    last = max(1, ceil(len(rows) / _ROWS_A_PAGE))
    number = whole_number("page", 1, last)
    return Page(rows[(number - 1) * _ROWS_A_PAGE : number * _ROWS_A_PAGE], number, last)
