"""The reasons for skipping a game that something else has to tell apart."""

from podrank.model.problems import Address, Skip


class Unreadable(Skip):
    """A result is missing, or is a mark that Podrank does not know. The log's keeper could say what it means."""

    def __init__(self, address: Address, what: str, fix: str, text: str = "") -> None:
        super().__init__(address, what, fix)
        self.text = text


class Unplayed(Unreadable):
    """It has players and no result at all, like a fixture."""


class NamedTwice(Skip):
    def __init__(self, address: Address, what: str, fix: str, player: str, repeats: int) -> None:
        super().__init__(address, what, fix)
        self.player, self.repeats = player, repeats  # how many seats have a name that came before


class Excused(Skip):
    """A formula failed, or the keeper asked for the game to be left out. Neither speaks against the mapping."""


class Disagreement(Skip):
    """Its winner is not in first place."""
