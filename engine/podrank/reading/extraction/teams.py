"""Making one side of several entrants."""

from collections.abc import Callable, Hashable, Sequence

from podrank.model import values
from podrank.model.cells import Row
from podrank.model.problems import Skip
from podrank.reading.extraction.cells import CellReader
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.entrants import Entrant
from podrank.reading.extraction.groups import Group
from podrank.reading.extraction.mapping import Mapping
from podrank.reading.extraction.ranking import at
from podrank.reading.headers.kinds import Kind


def by_sides(entrants: list[Entrant]) -> list[Entrant]:
    """Where each team-mate has a slot and a result of their own."""
    return [_as_one(mates, scores_add_up=True) for mates in _alike(entrants, lambda entrant: entrant.slot.side)]


def by_results(entrants: list[Entrant], are_gains: bool) -> list[Entrant]:
    """Those with the same result are a team. Of gains, only the sign counts."""

    def result(entrant: Entrant) -> Hashable:
        if are_gains and entrant.score is not None:
            return (entrant.score > 0) - (entrant.score < 0)
        return entrant.place, entrant.score, entrant.won

    return [_as_one(mates, scores_add_up=False) for mates in _alike(entrants, result)]


class TeamColumn:
    """In a log with a row per player, the rows that share a Team are one side."""

    def __init__(self, mapping: Mapping, column: Column, cells: CellReader, groups: Sequence[Group]) -> None:
        self._column, self._cells = column, cells
        self._may_be_a_club = not mapping.is_answered
        # If no game repeats a team, it is typed on its first row only, as merged cells leave it in a CSV.
        self._run_on = not any(map(self._repeats_a_team, groups))
        # Where team-mates' scores ever differ they are each one's own, and add up.
        score = mapping.slots[0].score
        self._scores_add_up = score is not None and any(self._have_own_scores(rows, score) for rows in groups)

    def _label(self, row: Row) -> str:
        return self._cells.label(row, self._column, Kind.TEAM)

    def _repeats_a_team(self, rows: Group) -> bool:
        labels = list(filter(None, map(self._label, rows)))
        return len(set(labels)) < len(labels)

    def _have_own_scores(self, rows: Group, score: Column) -> bool:
        scores = {(label, cell) for row in rows if (label := self._label(row)) and (cell := row.at(score.index)).text}
        return len(dict(scores)) < len(scores)

    def sides(self, entrants: list[Entrant]) -> list[Entrant]:
        above = ""
        for entrant in entrants:
            if values.is_error(entrant.row.at(self._column.index)):
                raise self._cells.unreadable(entrant.row, self._column, "a team", "")
            entrant.team = self._label(entrant.row)
            if self._run_on and not (entrant.team or entrant.has_result or entrant.agreed_a_draw):
                entrant.team = above
            above = entrant.team
        teams = _alike(entrants, lambda entrant: entrant.team or id(entrant))
        if self._may_be_a_club:
            for mates in teams:
                self._check_agreement(mates)
        return [_as_one(mates, self._scores_add_up) for mates in teams]

    def _check_agreement(self, mates: list[Entrant]) -> None:
        places = {mate.place: mate for mate in mates if mate.place is not None}
        wins = {mate.won: mate for mate in mates if mate.won is not None}
        if len(places) > 1 or len(wins) > 1:
            _, odd, *_ = (places if len(places) > 1 else wins).values()
            fix = f'Make them agree. If they are not a team, set "Column {self._column.label}" to ignore.'
            raise Skip(at(odd, self._cells.table.tab), "Team-mates have different results.", fix)


def _alike(entrants: list[Entrant], key: Callable[[Entrant], Hashable]) -> list[list[Entrant]]:
    teams: dict[Hashable, list[Entrant]] = {}
    for entrant in entrants:
        teams.setdefault(key(entrant), []).append(entrant)
    return list(teams.values())


def _as_one(mates: list[Entrant], scores_add_up: bool) -> Entrant:
    """The team takes its best place and mark."""
    first = mates[0]
    if len(mates) == 1:
        return first
    scores = [mate.score for mate in mates if mate.score is not None]
    return Entrant(
        tuple(seat._replace(score=mate.score) for mate in mates for seat in mate.seats),
        first.slot,
        first.row,
        place=min((mate.place for mate in mates if mate.place is not None), default=None),
        score=(sum(scores) if scores_add_up else scores[0]) if scores else None,
        won=max((mate.won for mate in mates if mate.won is not None), default=None),
        turn=min((mate.turn for mate in mates if mate.turn is not None), default=None),
        team=first.team,
        is_out=all(mate.is_out for mate in mates),
        agreed_a_draw=any(mate.agreed_a_draw for mate in mates),
    )
