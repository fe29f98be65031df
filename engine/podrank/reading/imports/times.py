"""When imported plays were played, and in what order."""

from collections.abc import Sequence
from datetime import date, datetime, time
from typing import NamedTuple

from podrank.model.cells import Cell
from podrank.model.imports import ImportedPlay
from podrank.model.nights import NIGHT_ENDS, has_time, night_at
from podrank.reading import dates
from podrank.reading.extraction.order import Moment, on_its_night


class TimedPlay(NamedTuple):
    number: int  # where it stands in its file, from 1
    play: ImportedPlay
    moment: Moment
    typed: datetime | None  # None if its date cannot be read
    night: date | None

    @property
    def when(self) -> datetime | None:
        return on_its_night(self.typed, self.night)


def in_order_of_play(plays: Sequence[ImportedPlay]) -> list[TimedPlay]:
    """Plays without a date come first, and stand with the first that has one, as in any log."""
    timed = [_timed(number, play) for number, play in enumerate(plays, 1)]
    timed.sort(key=lambda each: (each.moment, each.play.sequence))
    first = next((each for each in timed if each.typed), None)
    if not first:
        return timed
    return [each if each.typed else each._replace(moment=first.moment, night=first.night) for each in timed]


def _timed(number: int, play: ImportedPlay) -> TimedPlay:
    typed, other_reading = dates.readings(Cell(play.date))
    if not typed or typed != other_reading:
        return TimedPlay(number, play, Moment(datetime.min, datetime.min), None, None)
    played = typed if has_time(typed) else datetime.combine(typed, time()) + NIGHT_ENDS
    return TimedPlay(number, play, Moment(played, datetime.min), typed, night_at(played))
