"""Which tabs are the log. Podrank never changes tabs without being told: the other may be private."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from podrank.model.cells import Book, Tab
from podrank.model.lazy import lazy
from podrank.model.problems import OverLimit, Refusal
from podrank.model.tabs import COMPANION_TABS, SIGNATURE, USUAL_LOG_TABS
from podrank.model.text import clip, fold, listed, quote, tidy
from podrank.reading.finding.finder import Context
from podrank.reading.finding.interview.question import TAB, Option, Question
from podrank.reading.tab import Candidate

_MOST_COMMAS = 8  # in one tab's name
_HEADERS_SHOWN, _HEADER_LENGTH = 5, 20


class NoLog(Refusal):
    def __init__(self) -> None:
        fix = "Start with the headers Date, 1st, 2nd and 3rd. Podrank > Set up tabs makes them, or `podrank template`."
        super().__init__("No log was found: there is no tab with games.", fix)


def is_output(tab: Tab) -> bool:
    return bool(tab.rows) and tab.rows[0].at(0).text.endswith(SIGNATURE)


def is_companion(name: str) -> bool:
    return fold(name) in map(fold, COMPANION_TABS)


def _may_be_a_log(tab: Tab) -> bool:
    return not (is_companion(tab.name) or is_output(tab) or tab.is_entered or tab.imported)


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
        if logs and len(self._filled) > 1 and not self._reads_as_a_log(logs[0]):
            raise self._question("", [])
        is_bare = not self._book.unread and not any(tab.rows for tab in self._tabs.values())
        if is_bare and any(tab.is_entered or tab.imported for tab in self._book.tabs):
            return []  # every game comes from the entry page, or from another app
        return logs or [name for name in expected if self._tabs[name].rows] or [self._likeliest()]

    def _expected(self) -> list[str]:
        if self._book.rated_last is not None:
            return [name for name in self._book.rated_last if name in self.names]
        usual = [name for wanted in USUAL_LOG_TABS for name in self.names if fold(name) == fold(wanted)]
        return [name for name in usual if self._may_have_games(name)][:1] or usual[:1]

    def _reads_as_a_log(self, name: str) -> bool:
        """Numbers under what may be names are not enough, since a table made from the games looks like that too."""
        found = self.candidates[name]
        return isinstance(found, Candidate) and bool(found.trial or self._context.settings.answers)

    def _may_have_games(self, name: str) -> bool:
        return name in self.logs or isinstance(self.candidates[name], OverLimit)

    def _likeliest(self) -> str:
        """With no games anywhere: a log that is still empty, a tab that is too large, or the only one to ask about."""
        candidates = self.candidates.items()
        empty = (name for name, c in candidates if isinstance(c, Candidate) and c.trial and not c.trial.in_order)
        too_large = (name for name, found in candidates if isinstance(found, OverLimit))
        for name in (*empty, *too_large):
            return name
        if len(self._filled) > 1:
            raise replace(self._question("", []), may_be_a_log=False)
        if not self._filled:
            raise NoLog
        return self._filled[0]

    @lazy
    def _filled(self) -> list[str]:
        """The tabs that have anything in them: first those with games, and then the longest."""
        filled = (tab for tab in self._tabs.values() if tab.rows)
        return [
            tab.name
            for tab in sorted(filled, key=lambda t: (t.name not in self.logs, t.name in self.logs or -len(t.rows)))
        ]

    def _question(self, reason: str, expected: Sequence[str]) -> Question:
        options = [self._option(name, name, [name]) for name in self._filled if name not in expected]
        if len(self.logs) > 1:
            options.insert(len(self.logs), self._option(f"{_quoted(self.logs)} together", "all", self.logs))
        if expected:
            options.append(self._option(f"Keep to {_quoted(expected)}", ", ".join(expected), expected))
        return Question(TAB, "Which tab has your games?", options, reason=reason)

    def other_tabs(self, chosen: Sequence[str]) -> list[Option]:
        """The ways to leave an interview that is about the wrong tab."""
        others = [name for name in self._filled if name not in chosen]
        return [self._option(f"My games are in {quote(name)}", name, [name]) for name in others]

    def _option(self, label: str, value: str, names: Sequence[str]) -> Option:
        return Option(label, value, [("Log tab", ", ".join(names))], "; ".join(map(self._example, names[:2])))

    def _example(self, name: str) -> str:
        """Its first game, or else its headers."""
        found = self.candidates[name]
        if not isinstance(found, Candidate):
            return ""
        return found.first_game or " · ".join(
            clip(c.header, _HEADER_LENGTH) for c in found.columns.all[:_HEADERS_SHOWN] if c.header
        )


def _quoted(names: Iterable[str]) -> str:
    return listed(map(quote, names))
