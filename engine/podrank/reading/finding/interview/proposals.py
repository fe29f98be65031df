"""Every whole mapping that the cells suggest."""

from collections.abc import Iterator

from podrank.model import values
from podrank.model.text import fold
from podrank.reading.extraction.columns import MOST_COMPARED, Column, Columns, pools
from podrank.reading.extraction.table import NEARLY_ALL
from podrank.reading.finding.doubts.quizzes import is_out_of, pass_marks
from podrank.reading.finding.doubts.trial import IGNORE, Answer, named
from podrank.reading.finding.interview.game_rows import with_a_row_per_game
from podrank.reading.finding.interview.player_rows import with_a_row_per_player
from podrank.reading.finding.interview.proposal import Likely, Proposal
from podrank.reading.finding.interview.signals import Signals
from podrank.reading.finding.interview.unseated import with_a_keeper, with_a_list_of_players, with_decks_for_players
from podrank.reading.headers import roles
from podrank.reading.headers.kinds import RESULT_KINDS, Kind, Owner, Role

_MOST_TRIED = 40
_PLACED = (Owner.PLACE, Owner.WINNER, Owner.LOSER)


def proposals(mapping: Columns) -> list[Proposal]:
    """Likeliest first."""
    if sum(bool(column.cells) for column in mapping) > MOST_COMPARED:
        return []
    signals = Signals(mapping)
    found = [proposal for source in _SOURCES for proposal in source(signals)]
    if _rows_share_an_id(mapping):
        found = [
            each if "Player" in each.answer.columns.values() else each._replace(likely=Likely.BACKWARDS)
            for each in found
        ]
    whole = (Proposal(likely, _completed(signals, answer)) for likely, answer in found)
    kept = [proposal for proposal in whole if not _goes_against_the_headers(signals, proposal)]
    return sorted(kept, key=lambda proposal: (_overruled(proposal.answer), proposal.likely))[:_MOST_TRIED]


def _rows_share_an_id(mapping: Columns) -> bool:
    """Then a row is unlikely to be a whole game."""
    return any(0 < len(column.cells.counts) <= len(column.cells) / 2 for column in mapping.having(Kind.GAME_ID))


def _overruled(answer: Answer) -> int:
    """How many known headers it gives to another kind of column, or takes for a seat when they name a place."""
    given = ((column, roles.role_of(meaning)) for column, meaning in answer.columns.items() if column.header)
    return sum(
        role.kind is not column.role.kind or (column.role.owner in _PLACED and role.owner is not column.role.owner)
        for column, role in given
        if column.role.kind in (Kind.PLAYER, Kind.PLACE, Kind.SCORE)
        if role.kind is not Kind.SCORELINE
    )


def _goes_against_the_headers(signals: Signals, proposal: Proposal) -> bool:
    """It leaves out a column that is headed as a side, or rests on bare names although a result is headed."""
    left_out = [column for column, meaning in proposal.answer.columns.items() if meaning == IGNORE]
    sides = [c for c in left_out if c.role.kind is Kind.PLAYER and c.role.side and c.header and c in signals.people]
    results = [c for c in left_out if c.role.kind in RESULT_KINDS or c.role.owner is Owner.WINNER]
    return bool(sides) or (proposal.likely >= Likely.BARE and bool(results))


def _as_a_quiz(signals: Signals) -> Iterator[Proposal]:
    mapping = signals.mapping
    player = mapping.one(Kind.PLAYER) or next(iter(signals.people), None)
    marked = next((c for c in signals.columns if c.cells.mostly(is_out_of) and not c.cells.are_dates), None)
    score = mapping.one(Kind.SCORE) or mapping.one(Kind.CORRECT) or marked
    has_games = mapping.having(Kind.GAME_ID) or mapping.having(Kind.PLACE) or pools(signals.people)
    if not player or not score or has_games:
        return
    is_form = mapping.having(Kind.TIMESTAMP) and len(signals.people) == 1
    likely = Likely.SURE if marked or is_form or mapping.having(Kind.QUIZ) else Likely.BACKWARDS
    known = ((player, Kind.PLAYER), (score, Kind.CORRECT if score.role.kind is Kind.CORRECT else Kind.SCORE))
    columns = {column: kind.title() for column, kind in known if column.role.kind is not kind}
    for answer in pass_marks(columns)[: None if likely is Likely.SURE else 1]:
        yield Proposal(likely, answer)


def _as_a_grid(signals: Signals) -> Iterator[Proposal]:
    """For headers that were taken for something else."""
    results = [
        c for c in signals.columns if c.header and c != signals.date and c.cells.share(values.is_result) >= NEARLY_ALL
    ]
    players = [c for c in results if c.role.kind is Kind.PLAYER or (c.role.kind is Kind.UNKNOWN and len(c.words) < 3)]
    winners = {name for column in signals.mapping.players(Owner.WINNER) for name in column.cells.pool}
    if any(fold(column.header) in winners for column in signals.people):
        decks = {c: f"{c.header} Deck" for c in signals.people if c.header and c.role.kind is Kind.UNKNOWN}
        winner = dict.fromkeys(signals.mapping.players(Owner.WINNER), "Winner")
        yield Proposal(Likely.NAMED, Answer(f"{named(decks)} are the players, with their decks below", decks | winner))
    if len(players) > 1 and not any(column.role == Role(Kind.PLAYER) for column in signals.people):
        likely = Likely.BACKWARDS if signals.people else Likely.NAMED
        yield Proposal(likely, Answer(f"{named(players)} are the players", dict.fromkeys(players, roles.OWN_RESULTS)))


def _completed(signals: Signals, answer: Answer) -> Answer:
    """With the date, and without the columns that would get in its way or raise the same question again."""
    if "Win above" in answer.settings or not answer.columns:
        return answer
    spare = [column for column in signals.columns if column not in answer.columns and column != signals.date]
    columns = {column: IGNORE for column in spare if _is_in_the_way(signals, answer, column)}
    if signals.date and signals.date.role.kind is Kind.UNKNOWN:
        columns[signals.date] = "Date"
    columns |= answer.columns
    return answer._replace(columns=dict(sorted(columns.items(), key=lambda pair: pair[0].index)))


def _is_in_the_way(signals: Signals, answer: Answer, column: Column) -> bool:
    kind = column.role.kind
    if kind is Kind.GAME_ID:
        return "Player" in answer.columns.values()  # a row per player has found its own key
    if kind is Kind.UNKNOWN and column in signals.people:
        players = {name for other in answer.columns if other in signals.people for name in other.cells.pool}
        return players.isdisjoint(column.cells.pool) or signals.echoes(column, list(answer.columns))
    return kind in (Kind.PLAYER, Kind.SCORELINE, *RESULT_KINDS)


_SOURCES = (
    _as_a_quiz,
    with_decks_for_players,
    with_a_row_per_game,
    with_a_list_of_players,
    with_a_keeper,
    with_a_row_per_player,
    _as_a_grid,
)
