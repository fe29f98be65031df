"""In a log with a row per player, the rows that share a Team are one side."""

from collections.abc import Sequence

from podrank.model.cells import Row
from podrank.model.problems import Skip
from podrank.reading.extraction.cells import CellReader
from podrank.reading.extraction.columns import Column
from podrank.reading.extraction.entrants import Entrant
from podrank.reading.extraction.groups import Group
from podrank.reading.extraction.ranking import at
from podrank.reading.headers.kinds import Kind


class Teams:
    def __init__(self, column: Column, score: Column | None, cells: CellReader, groups: Sequence[Group]) -> None:
        self._column, self._cells = column, cells
        # If no game repeats a team, it is typed on its first row only, as merged cells leave it in a CSV.
        self._run_on = not any(map(self._repeats_a_team, groups))
        # Where team-mates' scores ever differ they are each one's own, and add up.
        self._scores_add_up = score is not None and any(self._have_own_scores(rows, score) for rows in groups)

    def _label(self, row: Row) -> str:
        return self._cells.label(row, self._column, Kind.TEAM)

    def _repeats_a_team(self, rows: Group) -> bool:
        labels = list(filter(None, map(self._label, rows)))
        return len(set(labels)) < len(labels)

    def _have_own_scores(self, rows: Group, score: Column) -> bool:
        scores = {(label, cell) for row in rows if (label := self._label(row)) and (cell := row.at(score.index)).text}
        return len(dict(scores)) < len(scores)

    def of(self, entrants: list[Entrant]) -> list[Entrant]:
        teams: dict[object, list[Entrant]] = {}
        above = ""
        for entrant in entrants:
            entrant.team = self._label(entrant.row)
            if self._run_on and not entrant.team and not entrant.has_result:
                entrant.team = above
            above = entrant.team
            teams.setdefault(entrant.team or id(entrant), []).append(entrant)
        return [mates[0] if len(mates) == 1 else self._as_one(mates) for mates in teams.values()]

    def _as_one(self, mates: list[Entrant]) -> Entrant:
        first = mates[0]
        places = {mate.place: mate for mate in mates if mate.place is not None}
        wins = {mate.won: mate for mate in mates if mate.won is not None}
        if len(places) > 1 or len(wins) > 1:
            _, odd, *_ = (places if len(places) > 1 else wins).values()
            fix = f'Make them agree. If they are not a team, set "Column {self._column.label}" to ignore.'
            raise Skip(at(odd, self._cells.table.tab), "Team-mates have different results.", fix)
        scores = [mate.score for mate in mates if mate.score is not None]
        return Entrant(
            tuple(seat._replace(score=mate.score) for mate in mates for seat in mate.seats),
            first.slot,
            first.row,
            place=next(iter(places), None),
            score=(sum(scores) if self._scores_add_up else scores[0]) if scores else None,
            won=next(iter(wins), None),
            turn=min((mate.turn for mate in mates if mate.turn is not None), default=None),
            team=first.team,
        )
