"""The step about names that hold brackets or separators, such as `Ada, Bo` or `Ada (Frogs)`."""

import re
from collections import Counter
from collections.abc import Iterable

from podrank.model.answers import DECK_PLAYER, LIST, NAMES_ARE, ONE, PLAYER_DECK, TEAM
from podrank.model.emails import masked
from podrank.model.text import fold, quote
from podrank.reading.finding.interview.answers import Answers, Given
from podrank.reading.finding.interview.question import Option, Question
from podrank.reading.finding.interview.steps import Interview
from podrank.reading.names import is_private, pair_in

LABELS = {
    ONE: "One name, exactly as it is written",
    TEAM: "People who play together as a team",
    LIST: "A list of players who play against each other",
    PLAYER_DECK: "A player, and then a deck, a seed or a remark",
    DECK_PLAYER: "A deck or a character, and then its player",
}
MANY_BRACKETS = 1 / 3  # of the names
_BETWEEN_NAMES = re.compile(r"[/+&,;|>]| (?:and|und|et|vs?\.?|[-–—]) ")
_BETWEEN_MATES = re.compile("[/+&]")


def ask_names(interview: Interview, texts: Iterable[str], likely_a_list: bool | None = None) -> str:
    """Returns "" if there is nothing to ask. `likely_a_list` is None where a cell cannot list a game's players."""
    answers = interview.answers
    if form := answers.values.get(NAMES_ARE, ""):
        interview.given.append(given_names(form))
    elif not answers.are_confirmed and not interview.columns.settings.names_hold:
        unlisted = Counter(text for text in texts if not interview.names.is_listed(text) and not is_private(text))
        if question := about_names(unlisted, answers, likely_a_list):
            raise question
    return form


def given_names(form: str) -> Given:
    return Given(NAMES_ARE, form, f"A cell with more than a plain name: {LABELS[form]}")


def has_several_names(text: str) -> bool:
    return bool(_BETWEEN_NAMES.search(masked(text)))


def about_names(texts: Counter[str], answers: Answers, likely_a_list: bool | None = None) -> Question | None:
    pairs = {text: pair for text in texts if (pair := pair_in(text))}
    several = [text for text in texts if has_several_names(text)]
    if not pairs and not several:
        return None
    firsts, seconds = ({fold(pair[half]) for pair in pairs.values()} for half in (0, 1))
    if 2 * sum(texts[text] for text in pairs if " - " not in text or not likely_a_list) > texts.total():
        likely = PLAYER_DECK if len(firsts) <= len(seconds) or all(map(str.isdecimal, seconds)) else DECK_PLAYER
    elif several and likely_a_list:
        likely = LIST
    elif several:
        likely = TEAM if 2 * len(several) > len(texts) or any(map(_BETWEEN_MATES.search, several)) else ONE
    else:
        likely = ONE if firsts.isdisjoint(map(fold, texts)) else PLAYER_DECK
    allowed = {
        ONE: True,
        TEAM: several,
        LIST: several and likely_a_list is not None,
        PLAYER_DECK: pairs,
        DECK_PLAYER: pairs,
    }
    options = [
        Option(label, form, answers.set(NAMES_ARE, form), ticked=form == likely)
        for form, label in LABELS.items()
        if allowed[form]
    ]
    example = next(iter(pairs if likely in (PLAYER_DECK, DECK_PLAYER) else several or pairs))
    return Question("names", f"What is {quote(example)}? Your answer holds for all names like it.", options)
