"""From a planet to its navigation graph."""

import numpy as np

from ai.nav.graph import NO_NODE, NO_REGION, Edge, Graph, Grid, Node, new_grid
from ai.nav.links import NO_LINK, SECTORS, nearest_all_round, probe_obstacles, try_edges
from ai.nav.nodes import ground_nodes, one_a_cell, settled
from ai.nav.parallel import parallel_rows
from game.core.arrays import lengths
from game.core.kernels import Array, Table, joined, long_kernel, new_row, new_table
from game.planet.planet import Planet
from game.sim.ai_debug import LinkKind
from game.sim.character.probe_result import ProbeResult
from game.sim.character.state import Character
from game.tuning.tuning import Tuning

_WALK_REACH = 5.5
_DROP_REACH = 8.5
_GAP_REACH = 11.0
_TOP_SPACING = 1.5
_LINK_COSTS = {
    LinkKind.WALK: 0.0,
    LinkKind.VAULT: 1.5,
    LinkKind.MANTLE: 3.0,
    LinkKind.JUMP: 4.0,
    LinkKind.DROP: 1.0,
    LinkKind.BOOST: 14.0,
}
"""What a link costs beyond its length, in metres."""


def build_graph(planet: Planet, tuning: Tuning) -> Graph:
    nodes, traversals = _with_traversals(ground_nodes(planet, tuning.movement.hull), planet, tuning)
    points = nodes["position"].copy()
    tops, ground = np.flatnonzero(nodes["elevated"]), np.flatnonzero(~nodes["elevated"])
    ground_grid = new_grid(points, ground)
    walks = _neighbours(ground_grid, ground, _WALK_REACH)
    heights = joined(_neighbours(ground_grid, tops, _DROP_REACH), _neighbours(new_grid(points, tops), tops, _GAP_REACH))
    heights = joined(heights, _reversed(heights))
    parallel_rows(len(walks), lambda rows: try_edges(walks[rows], nodes, tuning, planet.collision))
    parallel_rows(len(heights), lambda rows: try_edges(heights[rows], nodes, tuning, planet.collision))

    edges = joined(walks, _reversed(walks), heights, traversals)
    usable = np.flatnonzero(edges["link"] != NO_LINK)
    # A top from which there is no way down is a trap.
    usable = usable[np.isin(edges["end"][usable], edges["start"][usable][edges["link"][usable] != LinkKind.BOOST])]
    edges = edges[usable[np.argsort(edges["start"][usable], kind="stable")]]
    link_costs = np.array([_LINK_COSTS[link] for link in LinkKind])
    edges["cost"] = lengths(points[edges["end"]] - points[edges["start"]]) + link_costs[edges["link"]]
    bounds = np.searchsorted(edges["start"], np.arange(len(nodes) + 1))
    nodes["first_edge"], nodes["end_edge"], nodes["regions"] = bounds[:-1], bounds[1:], NO_REGION
    _label_regions(nodes, edges, np.zeros(len(nodes), np.int64))
    return Graph(nodes, edges, new_grid(points, np.flatnonzero(np.diff(bounds))))


def _with_traversals(ground: Table[Node], planet: Planet, tuning: Tuning) -> tuple[Table[Node], Table[Edge]]:
    """Add the places where traversal moves end, and the tops that only a boost reaches."""
    walls = np.flatnonzero(ground["inward"].any(axis=1))
    ends, links = new_table(Node, len(walls)), np.zeros(len(walls), np.int64)

    def probe(rows: slice) -> None:
        character, probe_result = new_row(Character), new_row(ProbeResult)
        probe_obstacles(ground[walls[rows]], ends[rows], links[rows], character, probe_result, tuning, planet.collision)

    parallel_rows(len(walls), probe)
    found = np.flatnonzero(ends["position"].any(axis=1))
    walls, ends, links = walls[found], ends[found], links[found]
    usable = settled(ends, planet, tuning.movement.hull)
    walls, ends, links = walls[usable], ends[usable], links[usable]
    # Ends on the ground stay apart, so that each lies on the line of its move.
    spacing = np.where(ends["elevated"], 1.0, 100.0)[:, np.newaxis]
    kept, stand_ins = one_a_cell(ends["position"] * spacing, _TOP_SPACING)
    return joined(ground, ends[kept]), _edges(walls, len(ground) + stand_ins, links)


def _neighbours(grid: Grid, sources: Array, reach: float) -> Table[Edge]:
    """An untried edge for each pair of neighbours, one way."""
    nearest = np.full((len(sources), SECTORS), NO_NODE, np.int64)
    nearest_all_round(grid, sources, reach, nearest)
    rows, sectors = np.nonzero(nearest != NO_NODE)
    first, second = sources[rows], nearest[rows, sectors]
    pairs = np.sort(np.minimum(first, second) << 32 | np.maximum(first, second))
    pairs = pairs[np.diff(pairs, prepend=-1) != 0]
    return _edges(pairs >> 32, pairs & 0xFFFF_FFFF, np.full(len(pairs), NO_LINK))


def _edges(starts: Array, ends: Array, links: Array) -> Table[Edge]:
    edges = new_table(Edge, len(starts))
    edges["start"], edges["end"], edges["link"] = starts, ends, links
    return edges


def _reversed(edges: Table[Edge]) -> Table[Edge]:
    return _edges(edges["end"], edges["start"], edges["link"])


@long_kernel
def _label_regions(nodes: Table[Node], edges: Table[Edge], pending: Array) -> None:
    """Flood outwards from the ground, so that a search for a goal in another region need never begin."""
    for boosts in range(2):
        for seed in range(len(nodes)):
            if nodes[seed].regions[boosts] != NO_REGION or nodes[seed].elevated:
                continue
            nodes[seed].regions[boosts], pending[0], waiting = seed, seed, 1
            while waiting:
                waiting -= 1
                node = nodes[pending[waiting]]
                for index in range(node.first_edge, node.end_edge):
                    edge = edges[index]
                    if nodes[edge.end].regions[boosts] == NO_REGION and (boosts or edge.link != LinkKind.BOOST):
                        nodes[edge.end].regions[boosts], pending[waiting] = seed, edge.end
                        waiting += 1
