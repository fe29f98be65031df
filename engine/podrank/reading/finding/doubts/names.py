"""Vetoes about what one player's cell holds."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from podrank.model.cells import Cell
from podrank.model.settings import DECK_AND_NAME, DECKS, NAME_AND_DECK, NAMES
from podrank.model.text import fold, quote
from podrank.reading.extraction.table import A_HABIT, NEARLY_ALL
from podrank.reading.finding.doubts.trial import Answer, Doubt, Trial
from podrank.reading.names import Pair, pair_in

_SHARE_WITH_DECKS = 1 / 3  # of the cells


def names_come_with_decks(trial: Trial) -> Doubt | None:
    """`Ines (Frogs)` is split only if its parts recur in other combinations."""
    names = trial.cast.names
    if trial.mapping.settings.names_hold:
        return None
    items = _items(trial)
    pairs = {item: pair for item in items if not names.is_listed(item) and (pair := pair_in(item))}
    firsts, seconds = ({fold(pair[half]) for pair in pairs.values()} for half in (0, 1))
    are_ties = any("=" in item for item in pairs)
    paired = sum(items[item] for item in pairs)
    if are_ties:  # that is how a tie is written, so it takes two pools of names, in every cell of several games
        is_likely = firsts.isdisjoint(seconds) and paired > max(A_HABIT, NEARLY_ALL * items.total(), len(trial.tried))
        is_likely = is_likely and len(firsts) < paired
    else:
        whole_names = set(map(fold, items))
        is_usual = paired > _SHARE_WITH_DECKS * items.total() and _recur(list(pairs.values()), whole_names)
        is_likely = is_usual or len(firsts & whole_names) >= A_HABIT
    if not is_likely:
        return None
    ways = [
        Answer("A player, then a deck or a remark", settings={"Names hold": NAME_AND_DECK}),
        Answer("A deck, then a player", settings={"Names hold": DECK_AND_NAME}),
    ]
    whole = Answer("Two players who tied" if are_ties else "All of it is the name", settings={"Names hold": NAMES})
    return Doubt(
        f"What does {quote(next(iter(pairs)))} hold?", ways[:: 1 if len(firsts) <= len(seconds) else -1], whole
    )


def _items(trial: Trial) -> Counter[str]:
    """What the players' cells hold, with each list taken apart."""
    chairs = (chair for slot in trial.shape.slots for chair in slot.chairs)
    lists = (trial.cast.names.items(cell.text, chair.is_list) for chair in chairs for cell in chair.column.cells)
    return Counter(item for items in lists for item in items)


def a_team_may_be_one_name(trial: Trial) -> Doubt | None:
    """Among lone players, `Cats & Dogs` is split only if its parts turn up apart."""
    names, items = trial.cast.names, _items(trial)
    if trial.mapping.settings.names_hold:
        return None
    members = {fold(item): names.keys_in(Cell(item)) for item in items}
    teams = [item for item in items if len(members[fold(item)]) > 1]
    cells_with = Counter(key for keys in members.values() for key in keys)
    is_a_habit = A_HABIT <= sum(items[team] for team in teams) < items.total() / 2
    never_part = all("&" in team and all(cells_with[key] == 1 for key in members[fold(team)]) for team in teams)
    if not (is_a_habit and never_part) or any(map(names.is_listed, members[fold(teams[0])])):
        return None
    return Doubt(
        f"Is {quote(teams[0])} one name, or a team of two?",
        [Answer("One name, such as a deck's", settings={"Names hold": DECKS})],
        Answer("A team", settings={"Names hold": NAMES}),
    )


def _recur(pairs: Sequence[Pair], whole: set[str]) -> bool:
    partners: defaultdict[tuple[int, str], set[str]] = defaultdict(set)
    for pair in pairs:
        for half in (0, 1):
            partners[half, fold(pair[half])].add(fold(pair[1 - half]))
    return any(len(others) > 1 or part in whole for (_, part), others in partners.items())
