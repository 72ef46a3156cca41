"""A graph under construction, and the states of the planet in which its links are tested."""

import numpy as np

from ai.nav.graph import NO_NODE, Edge, Node, new_grid
from ai.nav.survey.links import NO_LINK, SECTORS, nearest_all_round, try_edges
from ai.nav.survey.parallel import parallel_rows
from game.core.arrays import lengths
from game.core.kernels import Array, Table, joined, new_table
from game.planet.breaking.pieces import BEDROCK
from game.planet.bvh import ALWAYS, FOREVER, CollisionWorld, Present
from game.planet.planet import Planet
from game.sim.ai_debug import LinkKind
from game.tuning.tuning import Tuning

_LINK_COSTS = {
    LinkKind.WALK: 0.0,
    LinkKind.VAULT: 1.5,
    LinkKind.MANTLE: 3.0,
    LinkKind.JUMP: 4.0,
    LinkKind.DROP: 1.0,
    LinkKind.BOOST: 14.0,
    LinkKind.LEAP: 6.0,
}
"""What a link costs beyond its length, in metres."""


class Survey:
    """It never reads the round's schedule of breaks, only what each piece is."""

    def __init__(self, planet: Planet, tuning: Tuning) -> None:
        self.planet, self.tuning, self.hull = planet, tuning, tuning.movement.hull
        self.nodes, self.edges = new_table(Node, 0), new_table(Edge, 0)  # an edge that failed has NO_LINK
        self.standing: Array = planet.pieces["replaces"] == BEDROCK  # the pieces that are there at the start
        self.intact = self.world_of(self.standing)

    def world_of(self, present: Array) -> CollisionWorld:
        """The planet with just those pieces."""
        states = self.planet.collision.states.copy()
        states["appears"], states["goes"] = np.where(present, ALWAYS, FOREVER), FOREVER
        return self.planet.collision._replace(states=states, present=new_table(Present, 1))

    def add_nodes(self, nodes: Table[Node]) -> Array:
        """Returns their numbers."""
        self.nodes = joined(self.nodes, nodes)
        return np.arange(len(self.nodes) - len(nodes), len(self.nodes))

    def add_edges(self, edges: Table[Edge]) -> None:
        """An edge without a cost gets the usual one for its link."""
        points, extra = self.nodes["position"], np.array([_LINK_COSTS.get(link, 0.0) for link in LinkKind])
        usual = lengths(points[edges["end"]] - points[edges["start"]]) + extra[edges["link"]]
        edges["cost"] = np.where(edges["cost"] > 0.0, edges["cost"], usual)
        walked = edges["link"] == LinkKind.WALK
        edges["surface"] = np.where(walked, self.nodes["surface"][edges["end"]], edges["surface"])
        self.edges = joined(self.edges, edges)

    def pairs(self, sources: Array, among: Array, reach: float) -> Table[Edge]:
        """An untried edge, one way, from each source to the nearest node `among` others in each direction."""
        nearest = np.full((len(sources), SECTORS), NO_NODE, np.int64)
        nearest_all_round(new_grid(self.nodes["position"].copy(), among), sources, reach, nearest)
        rows, sectors = np.nonzero(nearest != NO_NODE)
        first, second = sources[rows], nearest[rows, sectors]
        pairs = np.sort(np.minimum(first, second) << 32 | np.maximum(first, second))
        pairs = pairs[np.diff(pairs, prepend=-1) != 0]
        return new_edges(pairs >> 32, pairs & 0xFFFF_FFFF, NO_LINK)

    def tried(self, edges: Table[Edge], collision: CollisionWorld) -> Table[Edge]:
        """The same edges, each with the plainest link that works."""
        parallel_rows(len(edges), lambda rows: try_edges(edges[rows], self.nodes, self.tuning, collision))
        return edges


def new_edges(starts: Array, ends: Array, links: Array | int) -> Table[Edge]:
    edges = new_table(Edge, len(starts))
    edges["start"], edges["end"], edges["link"] = starts, ends, links
    return edges


def both_ways(edges: Table[Edge]) -> Table[Edge]:
    back = edges.copy()
    back["start"], back["end"] = edges["end"], edges["start"]
    return joined(edges, back)
