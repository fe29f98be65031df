"""Vetoes about the columns that say who won."""

from collections import Counter

from podrank.model import values
from podrank.model.games import Game
from podrank.model.settings import PLACES
from podrank.model.text import listed, quote
from podrank.reading.extraction.mapping import Layout, Slot
from podrank.reading.extraction.ranking import has_no_first_place
from podrank.reading.extraction.skips import Disagreement
from podrank.reading.extraction.table import A_HABIT
from podrank.reading.finding.doubts.trial import IGNORE, Answer, Doubt, Trial
from podrank.reading.headers.kinds import Kind, Owner, Role

_SIDES_IN_REVERSE = (("away", "home"), ("black", "white"))
_SLIPS = 1 / 10  # of the games may disagree with themselves by mistake


def winner_and_place_disagree(trial: Trial) -> Doubt | None:
    clashes = sum(isinstance(play.outcome, Disagreement) for play in trial.tried)
    if clashes < 2 or clashes <= _SLIPS * len(trial.tried):
        return None
    slots = trial.shape.slots
    winners = [*(naming.column for naming in trial.shape.namings), *(slot.result for slot in slots if slot.result)]
    if slots[0].rank:
        places = {slot.first: f"Player {seat}" for seat, slot in enumerate(slots, 1)}
    else:
        places = {slot.place: "Seat" if len(slots) == 1 else IGNORE for slot in slots if slot.place}
    winner, place = quote(winners[0].label), quote(next(iter(places)).label)
    return Doubt(
        f"{winner} and {place} disagree about who won in {clashes} games. Which is the result?",
        [Answer(f"{winner} is the result", places), Answer(f"{place} is the result", dict.fromkeys(winners, IGNORE))],
    )


def position_may_be_the_seat(trial: Trial) -> Doubt | None:
    """A bare Position that only counts the rows, and has nothing to do with the scores."""
    slot = trial.shape.slots[0]
    place, score = slot.place, slot.score
    if not place or not score or place.told or place.words != ("position",) or slot.result or trial.shape.namings:
        return None
    games = [play.entrants for play in trial.rated if len(play.entrants) > 2]
    if len(games) < A_HABIT or any(e.place != row for game in games for row, e in enumerate(game, 1)):
        return None
    scores = [[entrant.score or 0 for entrant in game] for game in games]
    if 2 * sum(sorted(game) in (game, game[::-1]) for game in scores) > len(games):
        return None
    return Doubt(
        f"{quote(place.label)} does not follow {quote(score.label)}. Is it where people sat, or where they finished?",
        [Answer("Where they sat, so the scores decide", {place: "Seat"})],
        Answer("Where they finished", {place: "Place"}),
    )


def nobody_ever_wins(trial: Trial) -> Doubt | None:
    """Fixtures are often filled in with 0 and 0."""
    scores = {entrant.score for play in trial.rated for entrant in play.entrants}
    if len(trial.rated) < A_HABIT or scores != {0} or not trial.shape.by_scores:
        return None
    return Doubt("Every score is 0, so nobody has won yet. Leave the scores blank until a game is played.")


def winners_count_from_zero(trial: Trial) -> Doubt | None:
    """A Winner of 0 or 1 may be a yes or a no, or the seat counted from zero."""
    for column, _ in trial.shape.namings if len(trial.shape.slots) == 2 else ():
        numbers = {values.number(cell) for cell in column.cells.counts}
        are_seats = column.cells.are_numbers and not trial.shape.slots[0].first.cells.are_numbers
        if are_seats and 0 in numbers and 2 not in numbers:
            answers = [
                Answer(f"1 means that {quote(slot.first.label)} won", {column: f"Result {slot.side}"})
                for slot in trial.shape.slots
            ]
            return Doubt(
                f"The column {quote(column.label)} holds 0 and 1. Who won when it is 1?", answers, is_open=True
            )
    return None


def a_scoreline_may_be_backwards(trial: Trial) -> Doubt | None:
    """It follows the order of the columns, but many people put White's or the home side's points first regardless."""
    shape = trial.shape
    if not shape.scorelines or shape.namings or tuple(slot.side for slot in shape.slots) not in _SIDES_IN_REVERSE:
        return None

    def first(one: Slot, other: Slot) -> Answer:
        seats = {
            chair.column: f"Team {side} Player {member}"
            for side, slot in enumerate((one, other), 1)
            for member, chair in enumerate(slot.chairs, 1)
        }
        return Answer(f"Those of {quote(one.first.label)}", seats)

    text = f"Whose points come first in {quote(shape.scorelines[0].label)}?"
    return Doubt(text, [first(*shape.slots), first(*shape.slots[::-1])])


def places_have_no_first(trial: Trial) -> Doubt | None:
    if len(trial.tables) < A_HABIT or trial.mapping.settings.cells_hold:
        return None
    if not all(has_no_first_place(play.entrants) for play in trial.tables):
        return None
    places = [slot.place for slot in trial.shape.slots if slot.place]
    scores = {column: _as_a_score(column.role) for column in places}
    return Doubt(
        "No game has a first place. Are these places, or scores?",
        [Answer("Scores, where the highest wins", scores)],
        Answer("Places among others who are not logged", settings={"Cells hold": PLACES}),
    )


def _as_a_score(role: Role) -> str:
    owner = Owner.NAMED if role.owner is Owner.HEADER else role.owner
    return str(role._replace(kind=Kind.SCORE, owner=owner)).title()


def lowest_may_win(trial: Trial) -> Doubt | None:
    if trial.mapping.settings.lowest_score_wins is not None or trial.shape.layout is Layout.QUIZ:
        return None
    ways = [
        Answer("The lowest wins", settings={"Lowest score wins": "yes"}),
        Answer("The highest wins", settings={"Lowest score wins": "no"}),
    ]
    deciding = [slot.score for slot in trial.shape.slots if slot.score and not slot.place and not slot.rank]
    if any(column.cells.mostly(values.duration) for column in deciding):
        return Doubt("The scores are times. Which wins?", ways)
    is_lowest = _where_the_lowest_wins(trial) if deciding else {}
    titles = [title for title, lowest in is_lowest.items() if lowest]
    if titles and all(titles) and len(titles) < len(is_lowest):
        ways[0] = Answer(f"The lowest wins in {listed(titles)}", settings={"Lowest score wins": ", ".join(titles)})
    return Doubt("The winner usually has the lowest score. Which is better?", ways) if titles else None


def _where_the_lowest_wins(trial: Trial) -> dict[str, bool]:
    """By title. Winners who keep having the lowest score suggest that the other places came out backwards."""
    lowest, highest = Counter[str](), Counter[str]()
    for play in trial.rated:
        scores = [entrant.score for entrant in play.entrants if entrant.score is not None]
        won = [entrant.score for entrant in play.entrants if entrant.won == values.WON]
        if isinstance(play.outcome, Game) and len(won) == 1 and len(scores) > 2 and min(scores) < max(scores):
            lowest[play.outcome.occasion.title] += won[0] == min(scores)
            highest[play.outcome.occasion.title] += won[0] == max(scores)
    return {
        title: low >= max(A_HABIT, 2 * highest[title]) or low > highest[title] == 0 for title, low in lowest.items()
    }
