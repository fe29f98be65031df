"""The reading of each file of imported plays, with the line that says what was rated and what was not."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from podrank.model.games import Game, Occasion, Unrated, UnratedReason
from podrank.model.imports import App, Import, ImportedPlay
from podrank.model.problems import Address, Problem, Skip
from podrank.model.settings import Settings
from podrank.model.text import count, fold, listed, quote
from podrank.reading.extraction.cells import Cast
from podrank.reading.extraction.direction import Direction, Sign
from podrank.reading.extraction.extract import Outcome, check_seats
from podrank.reading.extraction.mapping import Layout
from podrank.reading.extraction.order import Moment
from podrank.reading.extraction.reading import Reading
from podrank.reading.headers.kinds import Kind
from podrank.reading.headers.roles import role_of
from podrank.reading.imports.people import People
from podrank.reading.imports.plays import NoGame, PlayReader, is_cooperative
from podrank.reading.imports.times import TimedPlay, in_order_of_play

_LAYOUTS = {App.BG_STATS: Layout.BG_STATS, App.BOARD_GAME_GEEK: Layout.BOARD_GAME_GEEK}
# What became of a play, in words that follow a number.
_RATED, _SKIPPED, _VOID = "rated", "skipped for a problem", "marked not to count"
_COOPERATIVE, _ALL_WON, _REPEATED = "co-operative", "won by all and so shown as co-operative", "already read"


class Importer:
    """Reads all the imported files of one log, so that a play counts once and a person has one name."""

    def __init__(self, settings: Settings, cast: Cast, today: date) -> None:
        self._settings, self._cast, self._today = settings, cast, today
        self._seasons_are_titles = role_of(settings.season_column).kind is Kind.TITLE
        self._names_by_id: dict[str, str] = {}
        self._plays_read: set[str] = set()

    @property
    def told_apart(self) -> set[str]:
        """The players who have an id, so that similar names among them are known to be no slips."""
        return set(map(self._cast.names.spelling, self._names_by_id.values()))

    def read(self, tab: str, imported: Import) -> Reading:
        check_seats(sum(len(play.seats) for play in imported.plays))
        people = People(imported.plays, self._names_by_id)
        reader = PlayReader(self._settings, self._cast, people)
        played: list[tuple[Moment, Outcome]] = []
        problems, passed_over, tally = [], [], Counter[str]()
        for timed in in_order_of_play(imported.plays):
            play, address = timed.play, _address(tab, timed)
            if play.id and play.id in self._plays_read:
                tally[_REPEATED] += 1
                continue
            self._plays_read.add(play.id)
            try:
                outcome = reader.outcome(play, self._occasion(tab, timed), address)
            except Skip as skip:
                problems.append(skip.problem)
                tally[_SKIPPED] += 1
                continue
            tally[_fate(play, outcome)] += 1
            if isinstance(outcome, NoGame):
                passed_over.append(Problem(address, f"This play has {outcome}.", ""))
            else:
                played.append((timed.moment, outcome))
                problems += _date_problems(timed, address, self._today) if isinstance(outcome, Game) else ()
        # Listing the numbered name in Players, as a player or an alias, settles who it is.
        problems += [each for each in people.problems if not self._cast.names.is_listed(each.doubted_name)]
        return Reading(
            tab=tab,
            layout=_LAYOUTS[imported.app],
            columns=[],
            remarks=list(_remarks(imported, tally)),
            played=played,
            zone=None,
            problems=[*_missing_pages(tab, imported), *problems, *reader.problems],
            skips=[],
            lowest_wins_in=self._lowest_wins_in(imported.plays, played, reader.signs),
            seasons_are_titles=self._seasons_are_titles,
            senders={},
            passed_over=passed_over,
        )

    def _occasion(self, tab: str, timed: TimedPlay) -> Occasion:
        title = self._cast.label(timed.play.title, Kind.TITLE)
        return Occasion(timed.number, timed.when, timed.night, title if self._seasons_are_titles else "", title, tab)

    def _lowest_wins_in(
        self, plays: Sequence[ImportedPlay], played: Sequence[tuple[Moment, Outcome]], signs: Sequence[Sign]
    ) -> set[str]:
        """A title's winners show it. The app's setting may have changed since, so it counts only where they do not."""
        if self._settings.lowest_score_wins is False:
            return set()
        direction, shown = Direction(self._settings, lambda: signs), {occasion.title for occasion, _ in signs}
        by_the_app = {fold(play.title) for play in plays if play.lowest_wins}
        return {
            title
            for title, occasion in {game.occasion.title: game.occasion for _, game in played}.items()
            if direction.lowest_wins(occasion) or (title not in shown and fold(title) in by_the_app)
        }


def _address(tab: str, timed: TimedPlay) -> Address:
    title = quote(timed.play.title) if timed.play.title else "a play"
    return Address(tab, timed.number, 0, f"{title} on {timed.typed.date()}" if timed.typed else f"{title} with no date")


def _date_problems(timed: TimedPlay, address: Address, today: date) -> Iterator[Problem]:
    if not timed.typed:
        what = f"Its date, {quote(timed.play.date)}, cannot be read" if timed.play.date else "It has no date"
        yield Problem(address, f"{what}, so it was rated before the other plays.", "Give it a date in the app.")
    elif timed.typed.date() > today:
        yield Problem(address, "Its date is after today. The play was rated.", "Check the date in the app.")


def _fate(play: ImportedPlay, outcome: Game | Unrated | NoGame) -> str:
    if isinstance(outcome, Game):
        return _RATED
    if isinstance(outcome, NoGame):
        return f"with {outcome}"
    if outcome.why is UnratedReason.VOID:
        return _VOID
    return _COOPERATIVE if is_cooperative(play) else _ALL_WON


def _remarks(imported: Import, tally: Counter[str]) -> Iterator[str]:
    """Such as `9 plays: 6 rated; not rated: 2 co-operative and 1 with one player`."""
    plays = tally.total()
    pages = f" on {imported.pages:,} pages" if imported.pages > 1 else ""
    parts = [f"{count(plays, 'play')}{pages}: {tally[_RATED]:,} rated"]
    if others := [f"{times:,} {fate}" for fate, times in tally.most_common() if fate != _RATED]:
        parts.append(f"not rated: {listed(others)}")
    if (missing := imported.total - plays) > 0:
        parts.append(f"{missing:,} of {imported.total:,} plays {'is' if missing == 1 else 'are'} missing")
    yield "; ".join(parts)


def _missing_pages(tab: str, imported: Import) -> Iterator[Problem]:
    if (missing := imported.total - len(imported.plays)) > 0:
        what = f"BoardGameGeek has {count(missing, 'more play')}, on other pages."
        yield Problem(Address(tab, 1, 0, "its pages"), what, "Save those pages too, and open all of them together.")
