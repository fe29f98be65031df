"""The answers that Settings holds for one tab, and what to write there to give or withdraw one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from podrank.model.answers import (
    ANSWERED_TAB,
    CONFIRMED,
    FIRST_ROW,
    MARK_LISTS,
    NAMED_TWICE,
    NAMES_ARE,
    NO,
    NONE,
    YES,
    tab_key,
)
from podrank.model.settings import Settings
from podrank.model.text import fold, tidy
from podrank.reading.finding.interview.question import Option, Pairs

CHANGE = "change"  # the value of an option that starts the interview again
# These also refine a reading by headers. Any other answer replaces it.
REFINEMENTS = frozenset([NAMES_ARE, NAMED_TWICE, *MARK_LISTS])


class Given(NamedTuple):
    """One answer that a reading rests on."""

    name: str
    value: str
    words: str = ""  # none if there was nothing to choose


def answers_for(settings: Settings, tab: str, takes_general: bool) -> dict[str, tuple[str, str]]:
    """Each answer's whole name in Settings, and its value. `Form!Layout` is the Form tab's own."""
    own, general = (settings.answers.get(key, {}) for key in (tab_key(tab), ""))
    takes_general = takes_general and REFINEMENTS.issuperset(own)
    found = {name: (name, value) for name, value in general.items() if takes_general or name in REFINEMENTS}
    return found | {name: (prefix_for(tab) + name, value) for name, value in own.items()}


def prefix_for(tab: str) -> str:
    return f"{tab.replace('=', '≡')}!"


def items_of(value: str) -> list[str]:
    return [] if fold(value) == NONE else list(filter(None, map(tidy, value.split(","))))


@dataclass(frozen=True)
class Answers:
    values: Mapping[str, str]  # with those that are only being tried
    stored: Mapping[str, tuple[str, str]]  # the whole name and the value of each that is really in Settings
    prefix: str  # for the names of new ones
    among_tabs: bool

    @property
    def has_begun(self) -> bool:
        """Whether the keeper's answers decide the mapping, in place of the headers."""
        return not REFINEMENTS.issuperset(self.values.keys() - {FIRST_ROW, ANSWERED_TAB})

    @property
    def are_confirmed(self) -> bool:
        return self.values.get(CONFIRMED) == YES

    def items(self, name: str) -> list[str] | None:
        """The items of an answer that is a list, or None if it has not been given."""
        return items_of(self.values[name]) if name in self.values else None

    def setting(self, name: str) -> str:
        return self.stored[name][0] if name in self.stored else self.prefix + name

    def set(self, name: str, value: str) -> Pairs:
        return [(self.setting(name), value)]

    def only(self, given: Iterable[Given]) -> Pairs:
        """The settings that store these answers, and withdraw all others."""
        wanted: dict[str, list[str]] = {}
        for answer in given:
            wanted.setdefault(answer.name, []).append(answer.value)
        withdrawn = [(setting, "") for name, (setting, _) in self.stored.items() if name not in (*wanted, ANSWERED_TAB)]
        return [*((self.setting(name), ", ".join(values)) for name, values in wanted.items()), *withdrawn]

    def back_to(self, given: Iterable[Given]) -> Pairs:
        """As `only`, without the settings that Settings already has."""
        return [setting for setting in self.only(given) if setting not in self.stored.values()]

    def start_again(self, label: str) -> Option:
        """The option that leads to the interview's first question."""
        return Option(label, CHANGE, self.only([Given(CONFIRMED, NO)]))

    def forget(self) -> Option:
        return Option("Forget all my answers", "forget", [(setting, "") for setting, _ in self.stored.values()])
