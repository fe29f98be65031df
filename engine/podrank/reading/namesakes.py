"""People in a quiz who share a name, which only their e-mail addresses show. No message quotes an address."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from podrank.model.games import Attempt
from podrank.model.problems import Address, Problem
from podrank.model.settings import Settings, with_commas_restored
from podrank.model.text import fold, quote
from podrank.reading.countries import country_of
from podrank.reading.extraction.attempts import Sender
from podrank.reading.extraction.cells import Cast
from podrank.reading.extraction.extract import Outcome
from podrank.reading.finding.interview.question import Option, Question
from podrank.reading.headers.kinds import Kind

Senders = Mapping[tuple[str, int], Sender]  # by tab and row


class Namesakes(NamedTuple):
    played: list[Outcome]  # with those whom Settings names parted
    problems: list[Problem]
    undecided: list[str]  # names that have several addresses, and no answer in Settings


def part_namesakes(played: list[Outcome], senders: Senders, cast: Cast, settings: Settings) -> Namesakes:
    """The first person to use a name keeps it, and the next is "Emma (2)", so later attempts rename nobody."""
    firsts: defaultdict[str, dict[str, Sender]] = defaultdict(dict)  # for each name, each address's first attempt
    for attempt in played:
        if isinstance(attempt, Attempt) and (sender := _sender_of(attempt, senders)) and sender.email:
            firsts[attempt.player].setdefault(sender.email, sender)
    shared = {name: list(own.values()) for name, own in firsts.items() if len(own) > 1}
    to_part, to_keep = (_by_key(names, cast) for names in (settings.namesakes, settings.one_person))
    problems, undecided, new_names = [], [], {}
    emails_of = {fold(name): set(firsts.get(name, ())) for name in cast.first_seen}
    for name, own in shared.items():
        if listed := to_part.get(fold(name)):
            # Numbers follow the name in Settings, so that they outlast a better name for the first person.
            new_names[name] = _numbered(name if fold(name) == fold(listed) else listed, own[1:], emails_of, cast)
        elif fold(name) not in to_keep:
            undecided.append(name)
            problems.append(_may_be_two_people(name, own))

    def parted(attempt: Outcome) -> Outcome:
        if not isinstance(attempt, Attempt) or attempt.player not in new_names:
            return attempt
        sender = _sender_of(attempt, senders)
        if not sender or not sender.email:
            problems.append(_has_no_address(attempt, sender))
            return attempt
        name = new_names[attempt.player].get(sender.email)
        if not name or sender.names_a_country:
            return attempt._replace(player=name or attempt.player)
        country = cast.names.roster.countries.get(name)
        return attempt._replace(player=name, country=country_of(cast.label(country, Kind.COUNTRY)) if country else None)

    return Namesakes(list(map(parted, played)) if new_names else played, problems, undecided)


def about_namesakes(undecided: Sequence[str], settings: Settings) -> Question | None:
    """Each answer holds the whole of its setting, so one name is asked about at a time."""
    if not undecided:
        return None
    name, *others = undecided
    more = f" There {'are' if others[1:] else 'is'} {len(others):,} more like it." if others else ""
    namesakes, one_person = (", ".join([*names, name]) for names in (settings.namesakes, settings.one_person))
    options = [
        Option("They are different people", "different", [("Namesakes", namesakes)], f"{name} and {name} (2)"),
        Option("It is one person", "one", [("One person", one_person)], name),
    ]
    reason = f"{quote(name)} has used several e-mail addresses, and is rated as one player.{more}"
    return Question("namesakes", "Is it one person?", options, reason=reason)


def _sender_of(attempt: Attempt, senders: Senders) -> Sender | None:
    return senders.get((attempt.occasion.tab, attempt.occasion.row))


def _by_key(names: Sequence[str], cast: Cast) -> dict[str, str]:
    return {cast.names.key(name): name for name in with_commas_restored(names)}


def _numbered(name: str, senders: Sequence[Sender], emails_of: Mapping[str, set[str]], cast: Cast) -> dict[str, str]:
    """Gives each address a numbered name that nobody else has typed. As an alias in Players, it can be replaced."""
    numbered, given = (f"{name} ({number})" for number in count(2)), {}
    for sender in senders:
        free = next(each for each in numbered if emails_of.get(fold(each), {sender.email}) == {sender.email})
        given[sender.email] = cast.names.spelling(free)
    return given


def _may_be_two_people(name: str, firsts: Sequence[Sender]) -> Problem:
    return Problem(
        firsts[1].cell,
        f"{quote(name)} has another e-mail address here than in {firsts[0].cell}. Both are rated as one player.",
        'Tick an answer in Reading. Or in Settings, add the name to "Namesakes" to part them, or to "One person".',
    )


def _has_no_address(attempt: Attempt, sender: Sender | None) -> Problem:
    return Problem(
        sender.cell if sender else Address(attempt.occasion.tab, attempt.occasion.row, 0),
        f"This attempt has no e-mail address, so it was rated for the first {quote(attempt.player)}.",
        "Fill in the address of whoever made it.",
    )
