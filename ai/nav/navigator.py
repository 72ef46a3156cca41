"""The Python interface to one planet's navigation: reachability, and claiming tactical spots."""

import numpy as np

from ai.nav.build import build_graph
from ai.nav.clearance import level_distance
from ai.nav.floor import is_good
from ai.nav.graph import NO_NODE, Graph, floor_of
from ai.nav.hazards import Hazards
from ai.nav.known_ground import heed_warnings, new_known_ground
from ai.nav.regions import connects, merge_regions
from ai.nav.search import HEEDLESS, locate, new_workspace, surface_distance
from ai.nav.survey.pockets import PASSAGE
from ai.nav.tactical_query import Need, Spot, choose_spot
from game.core.kernels import Array
from game.core.vec import Vec3, length, vec
from game.planet.planet import Planet
from game.sim.limits import ticks
from game.tuning.tuning import Tuning

_NEAR = 3.0  # a place that is further from every node is not on the graph
_SAME_LEVEL = 1.2
_NO_SHORT_CUT = 80.0  # metres. By a pocket, the way to anywhere nearer is longer


class Navigator:
    def __init__(
        self, planet: Planet, tuning: Tuning, hazards: Hazards | None = None, graph: Graph | None = None
    ) -> None:
        """It follows the breaks of this copy of the planet. Several rounds may share a `graph`."""
        graph = graph or build_graph(planet, tuning)
        self.graph, self.ground = graph._replace(regions=graph.regions.copy()), new_known_ground(planet)
        self.workspace = new_workspace(self.graph, self.ground)
        self.hazards = hazards or Hazards()
        self.tuning, self._hull = tuning, tuning.movement.hull
        self._warned_since = self.ground.warnings["since"]
        passages, nodes = self.graph.edges[self.graph.passages], self.graph.nodes
        entries, twins = nodes[passages["start"]], nodes[passages["end"]]
        self._passages = [  # as plain values, since `distance` is called for every offer
            (vec(entry.position.tolist()), vec(twin.position.tolist()), int(floor_of(entry)), int(floor_of(twin)))
            for entry, twin in zip(entries, twins, strict=True)
        ]
        self._claims: dict[int, Vec3] = {}
        self.heed(planet.collision.present[0].tick, 0.0)

    def heed(self, tick: int, warning_seconds: float) -> None:
        """Call whenever pieces may have come or gone."""
        heed_warnings(self.ground, tick, ticks(warning_seconds))
        merge_regions(self.graph, self.ground, tick)

    def distance(self, start: Vec3, goal: Vec3, noticed: int) -> float:
        """Over the ground, or by a pocket if that is shorter."""
        least = surface_distance(start, goal)
        for entry, twin, plate, twin_plate in self._passages if least > _NO_SHORT_CUT else ():
            if min(self._warned_since[plate], self._warned_since[twin_plate]) > noticed:
                least = min(least, surface_distance(start, entry) + PASSAGE + surface_distance(goal, twin))
        return least

    def is_good_at(self, place: Vec3, noticed: int) -> bool:
        """Whether the floor there holds, and is not one to avoid."""
        return is_good(self.ground, place, noticed, self.tuning)

    def node_at(self, place: Vec3) -> int:
        return locate(self.graph, self.ground, self._hull, place, NO_NODE, False, HEEDLESS, self.tuning)

    def can_reach(self, start: Vec3, goal: Vec3, boosts: bool = False) -> bool:
        """Whether someone standing at `start` can come to stand at `goal`, without the cable."""
        first, last, nodes = self.node_at(start), self.node_at(goal), self.graph.nodes
        if NO_NODE in (first, last):
            return False
        end = vec(nodes[last].position)
        is_there = level_distance(goal, end) < _NEAR and abs(length(goal) - length(end)) < _SAME_LEVEL
        return is_there and connects(self.graph.regions, first, last, boosts)

    def claim_spot(self, slot: int, need: Need) -> Spot | None:
        """Choose a spot, and keep it for `slot` until that claims again or releases it."""
        others = [claim for other, claim in self._claims.items() if other != slot]
        claims: Array = np.array(others, np.float64).reshape(-1, 3)
        spot = choose_spot(need, max(self.node_at(need.place), 0), self.graph, claims, self.tuning, self.ground)
        if spot.node == NO_NODE:
            return None
        self._claims[slot] = spot.position
        return spot

    def still_serves(self, spot: Spot, noticed: int) -> bool:
        """Whether its floor and its cover are there, and give no warning."""
        return bool(min(self._warned_since[spot.floor], self._warned_since[spot.cover]) > noticed)

    def release(self, slot: int) -> None:
        self._claims.pop(slot, None)
