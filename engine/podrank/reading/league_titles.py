"""Which games are in a league that is of some titles only."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache

from podrank.model.games import Attempt, Game, Unrated, UnratedReason
from podrank.model.problems import Address, Problem
from podrank.model.settings import Settings, with_commas_restored
from podrank.model.text import fold, nearest, quote
from podrank.reading.extraction.extract import Outcome

_VERY_LIKE = 0.8
_GAMES_OF_A_REAL_TITLE = 3  # one with fewer may be a slip


def with_league_marked(played: list[Outcome], settings: Settings) -> tuple[list[Outcome], list[Problem]]:
    """A bye often has no title. If that night had only the league's games it counts, and takes their one title."""
    if not (settings.league_titles and settings.place_points):
        return played, []
    wanted = set(map(fold, with_commas_restored(settings.league_titles)))
    is_wanted = cache(lambda title: fold(title) in wanted)
    games = [game.occasion for game in played if isinstance(game, Game)]
    titles_on: defaultdict[date | None, set[str]] = defaultdict(set)
    for each in games:
        titles_on[each.day].add(each.title)
    league_nights = {day for day, titles in titles_on.items() if any(map(is_wanted, titles))}
    mixed_nights = {day for day in league_nights if not all(map(is_wanted, titles_on[day]))}

    def as_marked(game: Outcome) -> Outcome:
        occasion = game.occasion
        if (
            _is_a_bye(game)
            and not occasion.title
            and occasion.day in league_nights
            and occasion.day not in mixed_nights
        ):
            title, *others = titles_on[occasion.day]
            return game if others else game._replace(occasion=occasion._replace(title=title))
        return game if is_wanted(occasion.title) else game._replace(occasion=occasion._replace(is_in_league=False))

    marked = list(map(as_marked, played))
    # Untitled games from before the league began are just older than the Title column.
    began = next((index for index, game in enumerate(marked) if game.occasion.is_in_league), len(marked))
    untitled = [
        game
        for game in marked[began:]
        if not game.occasion.title
        and (isinstance(game, Game) or (_is_a_bye(game) and game.occasion.day in mixed_nights))
    ]
    return marked, [*_no_title(untitled), *_misspelt(marked, settings.league_titles)]


def _is_a_bye(game: Outcome) -> bool:
    return isinstance(game, Unrated) and game.why is UnratedReason.BYE


def _no_title(games: Sequence[Outcome]) -> list[Problem]:
    return [
        Problem(
            Address(game.occasion.tab, game.occasion.row, game.seats[0].column),
            f"This {'bye' if _is_a_bye(game) else 'game'} has no title, so it is not in the league.",
            'Give it a title. "League titles" in Settings says which ones count.',
        )
        for game in games
        if not isinstance(game, Attempt)
    ]


def _misspelt(marked: Sequence[Outcome], league_titles: Sequence[str]) -> Iterator[Problem]:
    others = [game for game in marked if not game.occasion.is_in_league and isinstance(game, Game)]
    plays = Counter(game.occasion.title for game in others)
    for game in (game for game in others if plays[game.occasion.title] < _GAMES_OF_A_REAL_TITLE):
        if meant := nearest(game.occasion.title, league_titles, _VERY_LIKE):
            yield Problem(
                Address(game.occasion.tab, game.occasion.row, game.seats[0].column),
                f"This game's title is {quote(game.occasion.title)}, so it is not in the league.",
                f"If you meant {quote(meant)}, correct it.",
            )
