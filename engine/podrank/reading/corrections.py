"""An entered game and its corrections. Each correction is a game of its own that names the one that it replaces."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from podrank.reading.entered_rows import EnteredGame


class Versions(NamedTuple):
    """One game, as it was first entered and then as each correction gave it."""

    all: list[EnteredGame]

    @property
    def first(self) -> EnteredGame:
        return self.all[0]

    @property
    def standing(self) -> list[EnteredGame]:
        """Those that have not been undone. Undoing the last of them restores the one before."""
        return [game for game in self.all if not game.undo]

    @property
    def latest(self) -> EnteredGame:
        """The version that counts, unless it is void. If all were undone, it is the one that was undone last."""
        if standing := self.standing:
            return standing[-1]
        return max(reversed(self.all), key=lambda game: game.undo.moment if game.undo else datetime.min)

    def is_replaced(self, game_id: str) -> bool:
        """Whether another version counts in its place. An undone correction may be put back over what it corrected."""
        earlier = {game.id: game.replaces for game in self.all}
        own_and_earlier = []
        while game_id in earlier:
            own_and_earlier.append(game_id)
            game_id = earlier.pop(game_id)
        return bool(self.standing) and self.latest.id not in own_and_earlier


def versions_by_id(games: Iterable[EnteredGame]) -> Mapping[str, Versions]:
    """A correction whose game has been deleted stands for itself, and so does one that replaces itself in a circle."""
    by_id = {game.id: game for game in games}
    corrections: defaultdict[str, list[EnteredGame]] = defaultdict(list)
    originals = []
    for game in by_id.values():
        if game.replaces and game.replaces in by_id:
            corrections[game.replaces].append(game)
        else:
            originals.append(game)
    found: dict[str, Versions] = {}
    for original in originals:
        versions = Versions([original])
        for game in versions.all:  # which grows, until no version has a correction left
            versions.all.extend(corrections.get(game.id, ()))
            found[game.id] = versions
    return found | {game.id: Versions([game]) for game in by_id.values() if game.id not in found}
