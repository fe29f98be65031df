"""Vetoes for a column per player: whether its headers are the players, all of them."""

from collections import Counter
from collections.abc import Sequence

from podrank.model import values
from podrank.model.cells import Cell
from podrank.model.text import fold, quote
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.table import A_HABIT, NEARLY_ALL
from podrank.reading.finding import grid
from podrank.reading.finding.doubts.trial import IGNORE, Answer, Doubt, Trial, ignoring, named
from podrank.reading.headers import roles, vocabulary
from podrank.reading.headers.kinds import RESULT_KINDS, Kind, Owner

MOST_PLAYERS_COMPARED = 40  # players; past this, one odd column changes little and comparing them all is slow


def is_vouched_for(trial: Trial, column: Column) -> bool:
    return bool(column.told) or trial.cast.names.is_listed(column.role.side or column.header)


def is_bare(column: Column) -> bool:
    """Headed `Ann`, not `Ann Place`."""
    return column.role.side == column.wording


def as_players(columns: Sequence[Column]) -> Answer:
    who = "is a player" if len(columns) == 1 else "are players"
    return Answer(f"{named(columns)} {who}", dict.fromkeys(columns, roles.OWN_RESULTS))


def headers_are_no_people(trial: Trial) -> Doubt | None:
    players = trial.player_columns
    if not players or sum(is_vouched_for(trial, column) for column in players) > 1:
        return None
    if others := _columns_of_other_names(trial):
        usual, _ = Counter(map(style, players)).most_common(1)[0]
        alike = [column for column in players if style(column) == usual]
        unlike = [column for column in players if style(column) != usual]
        yes = Answer(f"Yes, {named(alike)} are the players", dict.fromkeys([*others, *unlike], IGNORE))
        text = f"There may be names in {named(others)}. Are {named(players)} the players?"
        return Doubt(text, otherwise=yes, is_open=True)
    return _confirmation(trial) if _are_siblings(players) or _echo_each_other(trial, players) else None


def _columns_of_other_names(trial: Trial) -> list[Column]:
    """Unless they are the players' own, as `Ann Car` is beside `Ann Place`."""
    everyone = {fold(column.role.side) for column in trial.player_columns}
    unknown = [
        c for c in trial.left_over if c.role.kind in (Kind.UNKNOWN, Kind.DECK) and c.role.owner is not Owner.HEADER
    ]
    others = [column for column in unknown if column.cells.are_names and column.cells.pool.isdisjoint(everyone)]
    are_their_own = all(fold(column.header).startswith(tuple(everyone)) for column in others)
    return [] if are_their_own and trial.player_columns[0].role.kind is Kind.PLACE else others


def numbers_have_no_occasion(trial: Trial) -> Doubt | None:
    return _confirmation(trial) if may_be_accounts(trial) else None


def may_be_accounts(trial: Trial) -> bool:
    """Scores with no date or ID, but with labels, could be any table of numbers."""
    players = trial.player_columns
    is_alone = bool(players and trial.left_over) and trial.used == trial.shape.columns and not trial.shape.namings
    return is_alone and players[0].role.kind is Kind.SCORE and not trial.mapping.settings.cells_hold


def _confirmation(trial: Trial) -> Doubt | None:
    """`Cells hold` also says that this is a log with a column per player."""
    players = trial.player_columns
    way = next(name for name, kind in grid.CELLS_HOLD.items() if kind is players[0].role.kind)
    yes = Answer(f"Yes, these are the players' {way}", settings={"Cells hold": way})
    doubt = Doubt(f"Are {named(players)} the players?", otherwise=yes, is_open=True)
    return None if trial.mapping.settings.cells_hold else doubt


def _are_siblings(players: Sequence[Column]) -> bool:
    """Game 1 and Game 2, home_id and away_id, or Home and Away."""
    words = [roles.words_of(column.role.side) for column in players]
    shared = Counter(word for own in words for word in set(own) if len(own) > 1 and word != "guest")
    not_people = sum(_is_no_name(column.role.side) for column in players)
    return max(not_people, *shared.values(), 0) >= max(2, len(players) / 2)


def _is_no_name(text: str) -> bool:
    says_so = any(word in vocabulary.SIDE_NAMES or word == "id" or word.isdigit() for word in roles.words_of(text))
    return says_so or not any(map(str.isalpha, text))


def _echo_each_other(trial: Trial, players: Sequence[Column]) -> bool:
    """Players who go by number: the winner's repeats one of the others."""
    games = grid.results_by_row(trial.mapping, players) if players[0].role.kind is Kind.SCORE else []
    repeats = sum(
        len(game) > 2 and len(set(game)) < len(game) <= len(players) and game[-1] in game[:-1] for game in games
    )
    return repeats >= max(A_HABIT, NEARLY_ALL * len(games)) and len({cell for game in games for cell in game}) > 2


def a_players_column_is_left_over(trial: Trial) -> Doubt | None:
    players = trial.player_columns
    spare = [
        column for column in trial.left_over if players and column.cells.are_results and not column.cells.are_dates
    ]
    for column in (column for column in spare if not column.header and column.index > players[0].index):
        text = f"The column {quote(column.label)} holds results but has no header. If it is a player's, add their name."
        return Doubt(text, [ignoring([column])], is_open=True)
    others = [column for column in spare if column.header and _may_be_a_player(trial, column, players)]
    if not others:
        return None
    answers = [as_players(others)]
    if not is_bare(players[0]):
        answers.append(Answer(f"Only {named(others)} are players", ignoring(players).columns))
    return Doubt(
        f"The column {quote(others[0].label)} may be a player. Is it?", answers, ignoring(others), is_open=True
    )


def _may_be_a_player(trial: Trial, column: Column, players: Sequence[Column]) -> bool:
    role, is_labelled = column.role, not is_bare(players[0])
    if trial.cast.names.is_listed(column.header) or (roles.may_be_a_name(column.header) and not is_labelled):
        return True
    is_among_them = not is_labelled and players[0].index < column.index < players[-1].index
    if is_among_them and not any(fold(column.header).startswith(fold(player.header)) for player in players):
        return True
    if role.kind in RESULT_KINDS and role.owner is Owner.NAMED:
        return "total" not in column.words and not is_labelled  # `Ann Total` runs beside Ann
    if role.kind is Kind.UNKNOWN and is_labelled:
        bare = [c for c in trial.left_over if c.role.kind is Kind.UNKNOWN and c.cells.are_results and len(c.words) == 1]
        return column in bare and len(bare) >= len(players)
    if role.kind is Kind.GAME_ID or is_labelled or len(players) > MOST_PLAYERS_COMPARED:
        return False
    with_it, without = (_rankings(trial, columns) for columns in ([*players, column], players))
    return with_it >= NEARLY_ALL > without


def _rankings(trial: Trial, columns: Sequence[Column]) -> float:
    """The share of games in which these columns count 1, 2, 3."""
    games = grid.results_by_row(trial.mapping, columns)
    return sum(grid.is_ranking([values.place(cell) or 0 for cell in game]) for game in games) / max(len(games), 1)


def style(column: Column) -> str:
    """What most of its cells are: a time, a number, a flag or a word."""

    def of_one(cell: Cell) -> str:
        if ":" in cell.text:
            return "time"
        if values.score(cell) is not None or values.place(cell) is not None:
            return "number"
        return "flag" if values.flag(cell) is not None else "word"

    return Counter(map(of_one, column.cells)).most_common(1)[0][0]
