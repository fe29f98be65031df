"""Pairing people off at the least cost, exactly. It is a weighted perfect matching, which rustworkx finds."""

from collections.abc import Mapping

Pair = tuple[int, int]  # people are numbers from 0


def paired(people: int, costs: Mapping[Pair, tuple[int, ...]]) -> list[Pair]:
    """The cheapest pairs that take in everyone. Only those in `costs` may meet.

    Each pair has several costs, the gravest first. No saving on the later ones outweighs a point of an earlier one.
    """
    import rustworkx  # it loads numpy, which most commands never need

    # More than a whole round can cost, for each kind of cost.
    bounds = [max(kind) * (people // 2) + 1 for kind in zip(*costs.values(), strict=True)]

    def as_one_number(own: tuple[int, ...]) -> int:
        total = 0
        for cost, bound in zip(own, bounds, strict=True):
            total = total * bound + cost
        return total

    totals = {pair: as_one_number(own) for pair, own in costs.items()}
    ceiling = max(totals.values()) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(people))
    graph.add_edges_from([(a, b, ceiling - total) for (a, b), total in totals.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in found)
