"""Vetoes for a column per player, where nothing but a header says that a column is somebody's."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import isclose
from statistics import median

from podrank.model import values
from podrank.model.cells import Cell
from podrank.model.settings import A_SCORE, ABSENT, PLACES, SCORES, WINS
from podrank.model.text import fold, quote
from podrank.reading.headers import roles, vocabulary
from podrank.reading.headers.kinds import RESULT_KINDS, Kind, Owner
from podrank.reading.mapping import grid
from podrank.reading.mapping.columns import Column
from podrank.reading.mapping.shape import Layout
from podrank.reading.mapping.table import A_HABIT, NEARLY_ALL
from podrank.reading.vetoes.trial import IGNORE, Answer, Doubt, Trial, ignoring, named

_GAMES_THAT_RULE_OUT_LUCK = 8
_TIMES_APART_BY_LUCK = 3  # in fewer games, a player's scores may be this far from the others'
_FAR_FROM_ZERO = 1 / 2  # of a usual score
_MANY_ZEROS = 1 / 4
_MOST_COMPARED = 40  # players; past this, one odd column changes little and comparing them all is slow


def _players(trial: Trial) -> list[Column]:
    """The filled column of each player's results, if the log is a grid."""
    slots = trial.shape.slots if trial.shape.layout is Layout.PLAYER_COLUMNS else ()
    return [slot.decider for slot in slots if slot.decider and slot.decider.cells]


def _is_vouched_for(trial: Trial, column: Column) -> bool:
    return bool(column.told) or trial.cast.names.is_listed(column.role.side or column.header)


def _is_bare(column: Column) -> bool:
    return column.role.side == column.wording


def _as_players(columns: Sequence[Column]) -> Answer:
    who = "is a player" if len(columns) == 1 else "are players"
    return Answer(f"{named(columns)} {who}", dict.fromkeys(columns, roles.OWN_RESULTS))


def headers_are_no_people(trial: Trial) -> Doubt | None:
    players = _players(trial)
    if not players or sum(_is_vouched_for(trial, column) for column in players) > 1:
        return None
    text = f"Are {named(players)} the players?"
    everyone = {fold(column.role.side) for column in players}
    unknown = (
        c for c in trial.left_over if c.role.kind in (Kind.UNKNOWN, Kind.DECK) and c.role.owner is not Owner.HEADER
    )
    others = [column for column in unknown if column.cells.are_names and column.cells.pool.isdisjoint(everyone)]
    are_their_own = all(any(fold(column.header).startswith(name) for name in everyone) for column in others)
    if others and not (are_their_own and players[0].role.kind is Kind.PLACE):
        usual, _ = Counter(map(_style, players)).most_common(1)[0]
        alike = [column for column in players if _style(column) == usual]
        yes = Answer(
            f"Yes, {named(alike)} are the players",
            dict.fromkeys([*others, *(c for c in players if _style(c) != usual)], IGNORE),
        )
        return Doubt(f"There may be names in {named(others)}. {text}", otherwise=yes, is_open=True)
    return _confirmation(trial) if _are_siblings(players) or _echo_each_other(trial, players) else None


def numbers_have_no_occasion(trial: Trial) -> Doubt | None:
    return _confirmation(trial) if may_be_accounts(trial) else None


def may_be_accounts(trial: Trial) -> bool:
    """Scores with no date or ID, but with labels, could be any table of numbers."""
    players = _players(trial)
    is_alone = bool(players and trial.left_over) and trial.used == trial.shape.columns and not trial.shape.namings
    return is_alone and players[0].role.kind is Kind.SCORE and not trial.mapping.settings.cells_hold


def _confirmation(trial: Trial) -> Doubt | None:
    """`Cells hold` also says that this is a log with a column per player."""
    players = _players(trial)
    way = next(name for name, kind in grid.CELLS_HOLD.items() if kind is players[0].role.kind)
    yes = Answer(f"Yes, these are the players' {way}", settings={"Cells hold": way})
    doubt = Doubt(f"Are {named(players)} the players?", otherwise=yes, is_open=True)
    return None if trial.mapping.settings.cells_hold else doubt


def _are_siblings(players: Sequence[Column]) -> bool:
    """Game 1 and Game 2, home_id and away_id, or Home and Away."""
    words = [roles.words_of(column.role.side) for column in players]
    shared = Counter(word for own in words for word in set(own) if len(own) > 1 and word != "guest")
    not_people = sum(
        any(word in vocabulary.SIDE_NAMES or word == "id" or word.isdigit() for word in own)
        or not any(map(str.isalpha, c.role.side))
        for own, c in zip(words, players, strict=True)
    )
    return max(not_people, *shared.values(), 0) >= max(2, len(players) / 2)


def _echo_each_other(trial: Trial, players: Sequence[Column]) -> bool:
    """Players who go by number: the winner's repeats one of the others."""
    games = grid.results_by_row(trial.mapping, players) if players[0].role.kind is Kind.SCORE else []
    repeats = sum(
        len(game) > 2 and len(set(game)) < len(game) <= len(players) and game[-1] in game[:-1] for game in games
    )
    return repeats >= max(A_HABIT, NEARLY_ALL * len(games)) and len({cell for game in games for cell in game}) > 2


def a_players_column_is_left_over(trial: Trial) -> Doubt | None:
    players = _players(trial)
    for column in trial.left_over if players else ():
        if not column.cells.are_results or column.cells.are_dates:
            continue
        if not column.header and column.index > players[0].index:
            text = (
                f"The column {quote(column.label)} holds results but has no header. If it is a "
                "player's, add their name."
            )
            return Doubt(text, [ignoring([column])], is_open=True)
        if column.header and _may_be_a_player(trial, column, players):
            text = f"The column {quote(column.label)} may be a player. Is it?"
            others = [
                c for c in trial.left_over if c.cells.are_results and c.header and _may_be_a_player(trial, c, players)
            ]
            answers = [_as_players(others)]
            if not _is_bare(players[0]):
                answers.append(Answer(f"Only {named(others)} are players", ignoring(players).columns))
            return Doubt(text, answers, ignoring(others), is_open=True)
    return None


def _may_be_a_player(trial: Trial, column: Column, players: Sequence[Column]) -> bool:
    role, is_labelled = column.role, not _is_bare(players[0])
    if trial.cast.names.is_listed(column.header) or (roles.may_be_a_name(column.header) and not is_labelled):
        return True
    if role.kind in RESULT_KINDS and role.owner is Owner.NAMED:
        return "total" not in column.words and not is_labelled  # `Ann Total` runs beside Ann
    if role.kind is Kind.UNKNOWN and is_labelled:
        bare = [c for c in trial.left_over if c.role.kind is Kind.UNKNOWN and c.cells.are_results and len(c.words) == 1]
        return column in bare and len(bare) >= len(players)
    if role.kind is Kind.GAME_ID or is_labelled or len(players) > _MOST_COMPARED:
        return False
    with_it, without = (_rankings(trial, columns) for columns in ([*players, column], players))
    return with_it >= NEARLY_ALL > without


def _rankings(trial: Trial, columns: Sequence[Column]) -> float:
    """The share of games in which these columns count 1, 2, 3."""
    games = grid.results_by_row(trial.mapping, columns)
    return sum(grid.is_ranking([values.place(cell) or 0 for cell in game]) for game in games) / max(len(games), 1)


def a_column_is_unlike_the_rest(trial: Trial) -> Doubt | None:
    """A column that is in every game, and unlike the others, is more likely a fact about the game."""
    players = _players(trial)
    if not 2 < len(players) <= _MOST_COMPARED:
        return None
    games = max(len(column.cells) for column in players)
    suspects = [column for column in players if not _is_vouched_for(trial, column) and len(column.cells) == games]
    large = [c for c in suspects if c.cells.mostly(lambda cell: (values.score(cell) or 0) > len(players))]
    small = [column for column in players if column not in large]
    # A count of turns beside places would make them look like scores.
    hides_places = (
        large
        and len(small) > 1
        and grid.guess_kind(trial.mapping, small) in (grid.Guess(Kind.PLACE), grid.Guess(Kind.RESULT))
    )
    if hides_places and _is_bare(players[0]) and not trial.mapping.settings.cells_hold:
        odd = large
    else:
        odd = [c for c in suspects if _is_unlike(trial, c, [other for other in players if other != c])]
    if not odd:
        return None
    text = f"The column {quote(odd[0].label)} is unlike the others, so it may not be a player. Is it?"
    each = [Answer(ignoring([c]).label, {**_as_players(odd).columns, c: IGNORE}) for c in odd if len(odd) > 1]
    return Doubt(text, [ignoring(odd), *each], _as_players(odd))


def _is_unlike(trial: Trial, column: Column, others: Sequence[Column]) -> bool:
    styles = Counter(map(_style, others))
    if _style(column) not in styles and max(styles.values()) > 1:
        return True
    own = [number for cell in column.cells if (number := values.score(cell)) is not None]
    if len(own) < A_HABIT:
        return False
    if _spoils_the_order(trial, column, others):
        return True
    if column.role.kind is not Kind.SCORE and grid.guess_kind(trial.mapping, [column, *others]).is_sure:
        return False
    theirs = [number for other in others for cell in other.cells.counts if (number := values.score(cell)) is not None]
    margin = 1 if len(own) >= _GAMES_THAT_RULE_OUT_LUCK else _TIMES_APART_BY_LUCK
    is_apart = bool(theirs) and (min(own) > margin * max(*theirs, 0) or 0 <= max(own) * margin < min(theirs))
    counts_up = own[0] == 1 and max(own) > 2 and all(b in (1, a + 1) for a, b in pairwise(own))
    is_constant = len(set(own)) == 1 and own[0] != 0
    return is_apart or counts_up or is_constant or _is_worked_out(trial, column, others)


def _style(column: Column) -> str:
    def style(cell: Cell) -> str:
        if ":" in cell.text:
            return "time"
        if values.score(cell) is not None or values.place(cell) is not None:
            return "number"
        return "flag" if values.flag(cell) is not None else "word"

    return Counter(map(style, column.cells)).most_common(1)[0][0]


def _spoils_the_order(trial: Trial, column: Column, others: Sequence[Column]) -> bool:
    """The others count 1, 2, 3 without it, and it is not simply always last."""
    last, rows = 0, [row for row in trial.mapping.table.rows if values.place(row.at(column.index))]
    for row in rows:
        places = sorted(filter(None, (values.place(row.at(other.index)) for other in others)))
        if len(places) < 2 or places != list(range(1, len(places) + 1)):
            return False
        last += values.place(row.at(column.index)) in (len(places), len(places) + 1)
    return bool(rows) and 2 * last <= len(rows)


def _is_worked_out(trial: Trial, column: Column, others: Sequence[Column]) -> bool:
    """It is always the others' sum, their highest, their lowest or their number."""
    rows = [
        (own, theirs)
        for row in trial.mapping.table.rows
        if (own := values.score(row.at(column.index))) is not None
        if (theirs := [number for c in others if (number := values.score(row.at(c.index))) is not None])
    ]
    return any(all(isclose(own, figure(theirs)) for own, theirs in rows) for figure in (sum, max, min, len)) and any(
        own for own, _ in rows
    )


def cells_are_unclear(trial: Trial) -> Doubt | None:
    players, settings = _players(trial), trial.mapping.settings
    if not players or settings.cells_hold or not _is_bare(players[0]):
        return None
    if _only_ever_rise(players):
        text = "These numbers only ever rise, like running totals. Podrank needs each game's own results."
        return Doubt(text, otherwise=Answer("They are each game's scores", settings={"Cells hold": SCORES}))
    guess = grid.guess_kind(trial.mapping, players)
    if guess.is_sure:
        return None
    places = Answer("Places, where 1 is best", settings={"Cells hold": PLACES})
    if any(values.score(cell) == 0 for column in players for cell in column.cells.counts):
        places = Answer("Places, with 0 for absent", settings={"Cells hold": PLACES, "Zero means": ABSENT})
    scores = [
        Answer(f"Scores, where the {end} wins", settings={"Cells hold": SCORES, "Lowest score wins": lowest})
        for end, lowest in (("highest", "no"), ("lowest", "yes"))
    ]
    wins = Answer("Wins, where 1 is a win", settings={"Cells hold": WINS})
    answers = [wins, *scores, places] if guess.kind is Kind.RESULT else [places, *scores, wins]
    return Doubt("There is a column per player. What do their cells hold?", answers)


def _only_ever_rise(players: Sequence[Column]) -> bool:
    runs = [[n for cell in column.cells if (n := values.score(cell)) is not None] for column in players]
    steps = [b - a for run in runs for a, b in pairwise(run)]
    return sum(step > 0 for step in steps) >= _GAMES_THAT_RULE_OUT_LUCK and min(steps) >= 0


def zeros_may_be_absence(trial: Trial) -> Doubt | None:
    """Unless the log has blanks for that."""
    players = _players(trial)
    if len(players) < 3 or players[0].role.kind is not Kind.SCORE or trial.mapping.settings.zero_means:
        return None
    zeros = [[values.score(cell) == 0 for cell in column.cells] for column in players]
    longest = [max((len(list(run)) for is_zero, run in groupby(own) if is_zero), default=0) for own in zeros]
    has_blanks = len({len(own) for own in zeros}) > 1
    never_scored = any(all(own) and len(own) >= A_HABIT for own in zeros)
    are_many = sum(map(sum, zeros)) > max(A_HABIT, _MANY_ZEROS * sum(map(len, zeros)))
    may_be_away = max(longest) >= A_HABIT or are_many or _zeros_stand_apart(trial, players)
    if not never_scored and (has_blanks or not may_be_away):
        return None
    who = players[longest.index(max(longest))]
    return Doubt(
        f"{quote(who.label)} has a score of 0. Does 0 mean that someone did not play?",
        [Answer("0 means absent", settings={"Zero means": ABSENT})],
        Answer("0 is a score", settings={"Zero means": A_SCORE}),
    )


def _zeros_stand_apart(trial: Trial, players: Sequence[Column]) -> bool:
    """Several zeros, and no other score anywhere near them. Where the lowest wins, that is how a winner goes out."""
    scores = [score for column in players for cell in column.cells if (score := values.score(cell)) is not None]
    others = list(filter(None, scores))
    are_several = len(scores) - len(others) > 1 and not trial.mapping.settings.lowest_score_wins
    return are_several and bool(others) and min(others) > _FAR_FROM_ZERO * median(others) > 0
