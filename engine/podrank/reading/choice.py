"""Which tabs are the log. Podrank never changes tabs without being told: the other may be private."""

from collections.abc import Iterable, Mapping, Sequence

from podrank.model.cells import Book, Tab
from podrank.model.lazy import lazy
from podrank.model.problems import OverLimit, Refusal, Skip
from podrank.model.tabs import PLAYERS_TAB, SETTINGS_TAB, SIGNATURE, USUAL_LOG_TABS
from podrank.model.text import fold, listed, quote, tidy
from podrank.reading.finding.interview.question import MOST_OPTIONS, Option, Question
from podrank.reading.tab import Candidate, Context
from podrank.reading.wording import in_words

_MOST_COMMAS = 8  # in one tab's name


class NoLog(Refusal):
    def __init__(self) -> None:
        fix = "Start with the headers Date, 1st, 2nd and 3rd. Podrank > Set up tabs makes them, or `podrank template`."
        super().__init__("No log was found: there is no tab with games.", fix)


def is_output(tab: Tab) -> bool:
    return bool(tab.rows) and tab.rows[0].at(0).text.endswith(SIGNATURE)


def is_companion(name: str) -> bool:
    return fold(name) in (fold(SETTINGS_TAB), fold(PLAYERS_TAB))


def _may_be_a_log(tab: Tab) -> bool:
    return not (is_companion(tab.name) or is_output(tab) or tab.is_entered)


def tabs_named(text: str, names: Iterable[str]) -> tuple[list[str], list[str]]:
    """The tabs in a list with commas between them, and what is no tab. A name that itself has a comma comes first."""
    by_key = {",".join(map(tidy, fold(name).split(","))): name for name in names}
    parts, found, missing = [tidy(part) for part in text.split(",")], [], []
    while parts:
        length = next(
            (n for n in range(min(len(parts), _MOST_COMMAS + 1), 0, -1) if fold(",".join(parts[:n])) in by_key), 0
        )
        if length:
            found.append(by_key[fold(",".join(parts[:length]))])
        elif parts[0]:
            missing.append(parts[0])
        del parts[: length or 1]
    return list(dict.fromkeys(found)), missing


class Choice:
    def __init__(self, book: Book, context: Context) -> None:
        self._book, self._context = book, context
        self._tabs = {tab.name: tab for tab in book.tabs if _may_be_a_log(tab)}

    @property
    def names(self) -> list[str]:
        return [*self._tabs, *self._book.unread]

    @lazy
    def candidates(self) -> Mapping[str, Candidate | OverLimit]:
        found: dict[str, Candidate | OverLimit] = dict(self._book.unread)
        for name, tab in self._tabs.items():
            try:
                found[name] = Candidate(tab, self._context)
            except OverLimit as too_large:
                found[name] = too_large
        return found

    @lazy
    def logs(self) -> list[str]:
        """The tabs that have games."""
        return [name for name, found in self.candidates.items() if isinstance(found, Candidate) and found.has_games]

    def chosen(self, named: Sequence[str]) -> list[Candidate]:
        found = [self.candidates[name] for name in named or self._unnamed()]
        for candidate in found:
            if isinstance(candidate, OverLimit):
                raise candidate
        return [candidate for candidate in found if isinstance(candidate, Candidate)]

    def _unnamed(self) -> Sequence[str]:
        """The tabs rated last time, else Games, else the only tab with games."""
        expected, logs = self._expected(), self.logs
        if any(map(self._may_have_games, expected)):
            return expected
        elsewhere = f"but there are games in {_quoted(logs)}." if logs else ""
        if logs and expected:
            raise self._question(f"{_quoted(expected)} has no games that Podrank can read, {elsewhere}", expected)
        if logs and self._book.rated_last is not None:
            raise self._question(f"The tab that was rated is gone, {elsewhere}", [])
        if len(logs) > 1:
            raise self._question(f"The tabs {_quoted(logs)} each look like a log.", [])
        is_bare = not self._book.unread and not any(tab.rows for tab in self._tabs.values())
        if is_bare and any(tab.is_entered for tab in self._book.tabs):
            return []  # every game comes from the entry page
        return logs or [name for name in expected if self._tabs[name].rows] or [self._likeliest()]

    def _expected(self) -> list[str]:
        if self._book.rated_last is not None:
            return [name for name in self._book.rated_last if name in self.names]
        usual = [name for wanted in USUAL_LOG_TABS for name in self.names if fold(name) == fold(wanted)]
        return [name for name in usual if self._may_have_games(name)][:1] or usual[:1]

    def _may_have_games(self, name: str) -> bool:
        return name in self.logs or isinstance(self.candidates[name], OverLimit)

    def _likeliest(self) -> str:
        """With no games anywhere: a log that is still empty, a tab that is too large, else the longest to ask about."""
        readable = (name for name, found in self.candidates.items() if isinstance(found, Candidate) and not found.doubt)
        too_large = (name for name, found in self.candidates.items() if isinstance(found, OverLimit))
        filled = sorted((tab for tab in self._tabs.values() if tab.rows), key=lambda tab: -len(tab.rows))
        for name in (*readable, *too_large, *(tab.name for tab in filled)):
            return name
        raise NoLog

    def _question(self, text: str, expected: Sequence[str]) -> Question:
        def option(label: str, names: Sequence[str]) -> Option:
            example = "; ".join(self._first_game(name) for name in names[:2])
            return Option(label, example, [("Log tab", ", ".join(names))])

        together = [option("Rate them all together", self.logs)] if len(self.logs) > 1 else []
        staying = [option(f"Keep to {_quoted(expected)}", expected)] if expected else []
        room = MOST_OPTIONS - len(together) - len(staying)
        each = [option(f"Rate {quote(name)}", [name]) for name in self.logs[:room]]
        more = ' For another, set "Log tab" in Settings.' if len(self.logs) > room else ""
        return Question(f"{text} Which should be rated?{more}", [*each, *together, *staying])

    def _first_game(self, name: str) -> str:
        found = self.candidates[name]
        if isinstance(found, Candidate):
            if found.doubt:
                return f"{name} leads to a question of its own"
            for play in found.trial.rated if found.trial else ():
                if play.outcome and not isinstance(play.outcome, Skip):
                    return f"{name}, row {play.rows[0].number}: {in_words(play.outcome)}"
        return f"{name} has no games yet"


def _quoted(names: Iterable[str]) -> str:
    return listed(map(quote, names))
