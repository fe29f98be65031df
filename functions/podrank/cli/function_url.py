"""The --url option."""

import re
from collections.abc import Callable

import click

_SAFE_URL = re.compile(r"(https://[\w.-]+|http://(127\.0\.0\.1|localhost))(:\d+)?(/[\w./-]*)?", re.ASCII)


def _checked(context: click.Context, option: click.Parameter, url: str | None) -> str | None:
    if url is not None and not _SAFE_URL.fullmatch(url):
        raise click.BadParameter("It must start with https://, because the key is sent to it.")
    return url and url.rstrip("/")


def function_url(required: bool) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option("--url", required=required, callback=_checked, help="The function's address.")
