"""Pairs things off at the least cost, where each cost has parts in order of importance."""

from collections.abc import Mapping, Sequence

Match = tuple[int, int]


def cheapest_matches(costs: Mapping[Match, Sequence[int]]) -> list[Match]:
    """As many of the offered matches as can be made. No saving in a later part outweighs an earlier one."""
    import networkx  # slow to load, and only a Swiss draw needs it

    # Each part gets digits of its own in one long number, which Python keeps exact.
    base = 1 + len(costs) * max(max(parts) for parts in costs.values())
    graph = networkx.Graph()
    for (one, other), parts in costs.items():
        weight = 0
        for part in parts:
            weight = weight * base + part
        graph.add_edge(one, other, weight=weight)
    return sorted((min(match), max(match)) for match in networkx.min_weight_matching(graph))
