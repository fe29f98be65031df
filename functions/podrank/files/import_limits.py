"""The limits on JSON and XML files, which are checked before they can cost much time or memory."""

from podrank.model import limits
from podrank.model.problems import OverLimit
from podrank.model.text import quote, tidy

_EXPORT_FEWER = "Export fewer plays."
_LONGEST_TEXT = 10 * limits.NAME_LENGTH


def short_text(text: str) -> str:
    """A name or a title is written once and used in many plays, so a huge one is cut. It is still too long to pass."""
    return tidy(text[:_LONGEST_TEXT])


def check_records(records: int, name: str, values: int) -> None:
    """`records` are objects, lists or tags, and `values` are what they hold. Both are counted by their punctuation."""
    for found, most, noun in ((records, limits.RECORDS, "records"), (values, limits.CELLS, "values")):
        if found > most:
            raise OverLimit(f"{quote(name)} is past the limit of {most:,} {noun}.", _EXPORT_FEWER)


def check_plays(plays: int, name: str) -> None:
    if plays > limits.ROWS:
        raise OverLimit(f"{quote(name)} is past the limit of {limits.ROWS:,} plays.", _EXPORT_FEWER)


def check_depth(depth: int, name: str) -> None:
    if depth > limits.NESTING:
        what = f"{quote(name)} is nested past the limit of {limits.NESTING} levels, as no file of plays is."
        raise OverLimit(what, "Use the file as the app gave it.")
