"""Whether the highest score is best, or the lowest. Winners and places that are logged beside scores show it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from podrank.model import values
from podrank.model.games import Occasion
from podrank.model.lazy import lazy
from podrank.model.settings import Settings
from podrank.reading.extraction.entrants import Entrant
from podrank.reading.extraction.table import A_HABIT

Sign = tuple[Occasion, bool]  # a game, and whether its winner had the lowest score rather than the highest
_LOWEST_FOR_EACH_HIGHEST = 2  # in a title where the lowest wins


def lowest_won(entrants: Sequence[Entrant]) -> bool | None:
    """True if a logged winner has the lowest score, False if the highest, and None if the game shows neither."""
    scores = [entrant.score for entrant in entrants if entrant.score is not None]
    winners = {entrant.score for entrant in entrants if entrant.won == values.WON or entrant.place == 1}
    if len(set(scores)) < 2:
        return None
    return True if winners == {min(scores)} else False if winners == {max(scores)} else None


class Direction:
    def __init__(self, settings: Settings, signs: Callable[[], Iterable[Sign]]) -> None:
        """`signs` reads every game, so it is called only once some game's order turns on the answer."""
        self._settings, self._signs = settings, signs
        self.titles_seen: dict[str, bool] = {}  # for each title that scores have ordered: whether the lowest won

    def lowest_wins(self, occasion: Occasion) -> bool:
        is_lowest = self._settings.lowest_wins(occasion.title)
        if not is_lowest and self._settings.lowest_score_wins is not False:
            titles, rows = self._shown
            is_lowest = rows.get(occasion.row, occasion.title in titles)
        self.titles_seen.setdefault(occasion.title, is_lowest)
        return is_lowest

    @lazy
    def _shown(self) -> tuple[set[str], dict[int, bool]]:
        """The titles in which the lowest wins. Without a title, a stretch of games may go its own way, by row."""
        by_title: defaultdict[str, list[Sign]] = defaultdict(list)
        for sign in self._signs():
            by_title[sign[0].title].append(sign)
        titles = set()
        for title, signs in by_title.items():
            lowest = sum(is_lowest for _, is_lowest in signs)
            if lowest > _LOWEST_FOR_EACH_HIGHEST * (len(signs) - lowest):
                titles.add(title)
        stretches = (list(stretch) for _, stretch in groupby(by_title[""], key=lambda sign: sign[1]))
        rows = {game.row: is_lowest for stretch in stretches if len(stretch) >= A_HABIT for game, is_lowest in stretch}
        return titles, rows
