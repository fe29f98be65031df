"""The records and champions of a selection as a short plain text, for a group chat."""

from podrank.model.text import count, utf16_length
from podrank.report.base import Report
from podrank.report.chat import LONGEST_LINK, MOST_CHARACTERS, harmless
from podrank.report.records import Record, records_of
from podrank.report.story import names_in_a_row, spelt

_MOST_NAMED = 3  # of those who tie


def awards_text(report: Report, link: str = "") -> str:
    """No line starts with what someone typed, so none can become a heading or a list."""
    selection = report.selection
    covered = selection._replace(season=harmless(selection.season or ""), title=harmless(selection.title or ""))
    of = ", ".join(filter(None, (harmless(report.log.title), str(covered))))
    heading = f"Awards · {of}: {count(report.games, report.unit)}"
    ending = f"\n\n{link}" if 0 < len(link) <= LONGEST_LINK else ""
    text, lines = heading, [_line(record) for record in records_of(report)]
    for index, line in enumerate(lines):
        if utf16_length(f"{text}\n{line}{ending}") > MOST_CHARACTERS:
            return f"{text}\nAnd {len(lines) - index:,} more.{ending}"
        text += f"\n{line}"
    return text + ending


def _line(record: Record) -> str:
    label = f"{record.heading} {harmless(record.season or '')}".strip()
    names = names_in_a_row([holder.deck or holder.player for holder in record.holders], _MOST_NAMED)
    return f"• {label}: {spelt(names, harmless)} ({record.figure})"
