"""Winners and losers: a row per game, with columns for each."""

from podrank.reading.extraction.columns import Columns
from podrank.reading.extraction.mapping import Layout, Lists, Mapping
from podrank.reading.finding.layouts.slots import slot_of
from podrank.reading.headers.kinds import Owner


def by_headers(columns: Columns) -> Mapping | None:
    if not (columns.players(Owner.WINNER) and columns.players(Owner.LOSER)):
        return None
    winners, losers = (slot_of(columns, "", owner) for owner in (Owner.WINNER, Owner.LOSER))
    first = winners.first
    # Under Winners, or an optional Winner 2, a lone winner beats losers who tie.
    in_pairs = len(winners.chairs) > 1 and (first.role.member or len(winners.chairs) == len(losers.chairs))
    may_share = len(winners.chairs) > 1 or winners.chairs[0].is_list
    lists = Lists.TEAM if in_pairs or "team" in first.words else Lists.LIKE_THE_WINNERS if may_share else Lists.TIED
    if not first.cells.share(lambda cell: "," in cell.text):  # so commas are no part of these people's names
        losers = losers._replace(chairs=tuple(chair._replace(is_list=True) for chair in losers.chairs))
    slots = (
        slot._replace(rank=rank, lists=lists, place=None, result=None) for rank, slot in enumerate((winners, losers), 1)
    )
    return Mapping(columns, Layout.WINNERS_AND_LOSERS, tuple(slots))
