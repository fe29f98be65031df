"""What a view knows about one request."""

import re
from dataclasses import dataclass
from typing import Any

from flask import request, url_for

from podrank.report.report import AnyReport
from podrank.web.errors import HttpError


@dataclass(frozen=True)
class Visit:
    report: AnyReport  # of the chosen period
    whole: AnyReport
    stale: bool

    def url(self, route: str, **query: Any) -> str:
        """A link that keeps the token and, unless `query` sets another, the period."""
        return url_for(f"scoreboard.{route}", **{**(request.view_args or {}), **self.report.period._asdict(), **query})


def whole_number(name: str, default: int, most: int = 999_999) -> int:
    text = request.args.get(name) or str(default)
    if not re.fullmatch(r"[1-9][0-9]{0,5}", text):
        raise HttpError(400, "bad_parameter", f"{name} must be a whole number, 1 or more.")
    return min(int(text), most)
