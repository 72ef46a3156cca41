"""Regions: which nodes are connected, so that a search for a goal in another region need never begin.

Regions merge when cover between them goes. They never split: a search across a gap just leads as near as it can.
"""

import numpy as np

from ai.nav.graph import Conditions, Edge, Graph, Node
from ai.nav.known_ground import Access, KnownGround, access
from game.core.kernels import Array, Table, inline, kernel, long_kernel
from game.sim.ai_debug import LinkKind

NO_REGION = -1


def label_regions(nodes: Table[Node], edges: Table[Edge], standing: Array) -> Array:
    """[node, 0 on foot or 1 with a booster] -> its region on the intact planet."""
    regions, pending = np.full((len(nodes), 2), NO_REGION, np.int32), np.zeros(len(nodes), np.int64)
    _label(regions, nodes, edges, standing, pending)
    return regions


def gates_between(regions: Array, edges: Table[Edge]) -> Array:
    """The walks that will join two regions when they open."""
    here, there = regions[edges["start"], 0], regions[edges["end"], 0]
    blocked = (edges["link"] == LinkKind.WALK) & edges["conditions"]["blockers"].any(axis=1)
    return np.flatnonzero(blocked & (here < there) & (here != NO_REGION))


@inline
def connects(regions: Array, start: int, end: int, boosts: bool) -> bool:
    """Whether a path may exist. A character on an unclimbable top has no region, but can still drop from it."""
    here, there = regions[start, 1 if boosts else 0], regions[end, 1 if boosts else 0]
    return bool(there != NO_REGION and here in (there, np.int32(NO_REGION)))


@kernel
def merge_regions(graph: Graph, ground: KnownGround, tick: int) -> None:
    """`graph.regions` must be this round's own."""
    regions = graph.regions
    for gate in graph.gates:
        edge = graph.edges[gate]
        for boosts in range(2):
            kept, merged = regions[edge.start, boosts], regions[edge.end, boosts]
            if kept != merged and access(ground.warnings, edge.conditions, tick) == Access.OPEN:
                for node in range(len(regions)):
                    regions[node, boosts] = kept if regions[node, boosts] == merged else regions[node, boosts]


@long_kernel
def _label(regions: Array, nodes: Table[Node], edges: Table[Edge], standing: Array, pending: Array) -> None:
    """Flood outwards from the ground. Then each region spreads to the nodes that only breaks will open."""
    for boosts in range(2):
        for intact in (True, False):
            for seed in range(len(nodes)):
                if intact:
                    is_ground = not nodes[seed].elevated and _is_open(nodes[seed].conditions, standing)
                    if regions[seed, boosts] != NO_REGION or not is_ground:
                        continue
                    regions[seed, boosts] = seed
                pending[0], waiting = seed, 0 if regions[seed, boosts] == NO_REGION else 1
                while waiting:
                    waiting -= 1
                    node = nodes[pending[waiting]]
                    for index in range(node.first_edge, node.end_edge):
                        edge = edges[index]
                        if regions[edge.end, boosts] != NO_REGION or (edge.link == LinkKind.BOOST and not boosts):
                            continue
                        there = _is_open(nodes[edge.end].conditions, standing)
                        if (there and _is_open(edge.conditions, standing)) if intact else not there:
                            regions[edge.end, boosts], pending[waiting] = regions[seed, boosts], edge.end
                            waiting += 1


@inline
def _is_open(conditions: Conditions, standing: Array) -> bool:
    is_open = True
    for piece in conditions.needs:
        is_open = is_open and standing[piece]
    for piece in conditions.blockers:
        is_open = is_open and not (piece and standing[piece])
    return is_open
