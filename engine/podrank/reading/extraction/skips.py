"""Reasons for skipping a game that the vetoes tell apart."""

from podrank.model.problems import Skip


class Unplayed(Skip):
    """It has players and no result at all, like a fixture."""


class Broken(Skip):
    """A formula failed, which says nothing about the mapping."""


class Disagreement(Skip):
    """Its winner is not in first place."""
