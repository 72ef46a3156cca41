"""Finding the node for a place, and A* between two nodes."""

import math
from typing import Annotated, NamedTuple

from ai.nav.clearance import fuel_needed, is_clear
from ai.nav.floor import has_floor_along
from ai.nav.graph import NO_NODE, Graph, floor_of, gather
from ai.nav.hazards import HazardTable, is_safe
from ai.nav.known_ground import Access, KnownGround, access, is_near_edge
from ai.nav.regions import connects
from ai.nav.surface_costs import AVOIDED, surface_cost
from game.core.kernels import ArrayLayout, Table, Vector, inline, kernel, new_table
from game.core.vec import Vec3, length, store, vec
from game.planet.bvh import ALWAYS
from game.planet.planet import Surface
from game.sim.ai_debug import MAX_WAYPOINTS, LinkKind
from game.tuning.movement import Hull
from game.tuning.tuning import Tuning

MAX_EXPANSIONS = 1200
NO_EDGE = -1
HEEDLESS = ALWAYS  # as the tick that was `noticed`: whatever is still there will do

_MAX_OPEN = 4096
_HEURISTIC_WEIGHT = 1.25  # weighted A*: slightly longer paths, for a fraction of the search
_DANGER = 12.0  # times the cost, inside a hazard, or where a large body may not fit
_DOOMED = 3.0  # times the cost, on the way off ground that shudders
_SNAP_REACH = 4.5
_WIDE_SNAP_REACH = 24.0


class PathStep:
    position: Vector
    node: int
    edge: int  # by which it is reached, or NO_EDGE
    link: int
    elevated: bool
    access: int  # when it was planned


class Path:
    count: int
    whole: bool  # else it leads only part of the way
    steps: Annotated[Table[PathStep], ArrayLayout(PathStep, (MAX_WAYPOINTS,))]


class MoveAbilities(NamedTuple):
    archetype: int
    team: int
    shunned: int  # a node that it has failed to reach
    threat: Vec3
    avoid_radius: float  # how far to keep from the threat
    noticed: int  # the tick up to which it knows of warnings


class SearchNode:
    search: int  # the other fields are stale unless this is the current search's number
    cost: float
    edge: int
    depth: int
    closed: bool
    access: int


class HeapEntry:
    estimate: float
    node: int


class Workspace(NamedTuple):
    """What a search runs over, and its scratch tables."""

    graph: Graph
    ground: KnownGround
    visits: Table[SearchNode]  # one for each node, and a last one that counts the searches
    heap: Table[HeapEntry]


def new_workspace(graph: Graph, ground: KnownGround) -> Workspace:
    return Workspace(graph, ground, new_table(SearchNode, len(graph.nodes) + 1), new_table(HeapEntry, _MAX_OPEN))


@kernel
def locate(
    graph: Graph, ground: KnownGround, hull: Hull, place: Vec3, origin: int, boosts: bool, noticed: int, tuning: Tuning
) -> int:
    """The open node to walk to from `place`, or failing that the nearest.

    With an `origin` it is a goal, which must be in the same region and fit to stay on.
    """
    best, least = NO_NODE, math.inf
    for reach in (_SNAP_REACH, _WIDE_SNAP_REACH):
        for index in range(gather(graph.grid, place, reach)):
            number = graph.grid.nearby[index]
            node = graph.nodes[number]
            position = vec(node.position)
            rise = abs(length(position) - length(place))
            cost = length(position - place) + rise
            if cost >= least or (origin != NO_NODE and not connects(graph.regions, origin, number, boosts)):
                continue
            if access(ground.warnings, node.conditions, noticed) != Access.OPEN:
                continue
            if origin != NO_NODE and surface_cost(node.surface, noticed, tuning) >= AVOIDED:
                continue
            if rise > 0.4 + 0.3 * cost or not is_clear(ground.collision, hull, place, position):
                cost += 4.0 * _SNAP_REACH
            if is_near_edge(ground.warnings, floor_of(node)) and not has_floor_along(ground, place, position):
                cost += 8.0 * _SNAP_REACH
            if cost < least:
                best, least = number, cost
        if best != NO_NODE:
            break
    return best


@inline
def surface_distance(start: Vec3, end: Vec3) -> float:
    """The great-circle distance. It uses no vector helpers, because Python calls it often in each decision."""
    (a, b, c), (x, y, z) = start, end
    radius = math.sqrt(a * a + b * b + c * c)
    cosine = (a * x + b * y + c * z) / (radius * math.sqrt(x * x + y * y + z * z))
    return math.acos(min(max(cosine, -1.0), 1.0)) * radius


@kernel
def find_path(
    path: Path, space: Workspace, hazards: HazardTable, start: int, goal: int, mover: MoveAbilities, tuning: Tuning
) -> int:
    """Fill `path`, from `start` on. A search that runs out leads as near as it came. Returns its expansions."""
    graph, ground, visits, heap = space
    target = vec(graph.nodes[goal].position)
    booster, body = tuning.species.rows[mover.archetype].booster, tuning.bodies[mover.archetype]
    visits[-1].search += 1
    search, first = visits[-1].search, visits[start]
    first.search, first.cost, first.depth, first.closed = search, 0.0, 0, False
    first.access = access(ground.warnings, graph.nodes[start].conditions, mover.noticed)
    heap[0].node, waiting, expansions, nearest, least = start, 1, 0, start, math.inf
    while waiting and expansions < MAX_EXPANSIONS and least > 0.0:
        current = heap[0].node
        waiting -= 1
        _pop(heap, waiting)
        visit, node = visits[current], graph.nodes[current]
        if visit.closed:
            continue
        visit.closed, expansions = True, expansions + 1
        here = vec(node.position)
        left = length(target - here)
        if left < least and (visit.access == Access.OPEN or current == goal):
            nearest, least = current, left
        for index in range(node.first_edge, node.end_edge):
            edge = graph.edges[index]
            onward, position = visits[edge.end], vec(graph.nodes[edge.end].position)
            if onward.search == search and onward.closed:
                continue
            if edge.link == LinkKind.BOOST and fuel_needed(booster, here, position) > booster.fuel_seconds:
                continue
            state = edge_access(graph, ground, index, mover.noticed)
            if state > visit.access:  # it may leave ground that shudders, but not enter it
                continue
            risky = edge.end == mover.shunned or length(position - mover.threat) < mover.avoid_radius
            risky = risky or not is_safe(hazards, position, mover.team)
            if body.bulk > 1.0 and not risky:  # links are tested with a player's hull
                risky = edge.link != LinkKind.WALK or not is_clear(ground.collision, body.movement.hull, here, position)
            factor = (_DANGER if risky else 1.0) * (_DOOMED if state == Access.DOOMED else 1.0)
            if edge.surface != Surface.GROUND:
                factor *= surface_cost(edge.surface, mover.noticed, tuning)
            cost = visit.cost + edge.cost * factor
            if (onward.search != search or cost < onward.cost) and waiting < len(heap):
                onward.search, onward.cost, onward.closed = search, cost, False
                onward.edge, onward.depth, onward.access = index, visit.depth + 1, state
                _push(heap, waiting, cost + _HEURISTIC_WEIGHT * surface_distance(target, position), edge.end)
                waiting += 1

    depth = visits[nearest].depth
    path.count, path.whole = min(depth + 1, MAX_WAYPOINTS - 1), least == 0.0 and depth + 1 < MAX_WAYPOINTS
    for rank in range(depth, -1, -1):
        edge = graph.edges[visits[nearest].edge]
        if rank < path.count:
            step = path.steps[rank]
            store(step.position, vec(graph.nodes[nearest].position))
            step.node, step.elevated, step.link = nearest, graph.nodes[nearest].elevated, edge.link if rank else 0
            step.edge, step.access = visits[nearest].edge if rank else NO_EDGE, visits[nearest].access
        nearest = edge.start
    return expansions


@inline
def edge_access(graph: Graph, ground: KnownGround, number: int, noticed: int) -> int:
    """Of the edge and of its end, whichever is worse."""
    edge, warnings = graph.edges[number], ground.warnings
    return max(access(warnings, edge.conditions, noticed), access(warnings, graph.nodes[edge.end].conditions, noticed))


@inline
def _push(heap: Table[HeapEntry], place: int, estimate: float, node: int) -> None:
    """Push an entry, sifting up from the heap's end, `place`."""
    while place and heap[(place - 1) // 2].estimate > estimate:
        heap[place] = heap[(place - 1) // 2]
        place = (place - 1) // 2
    heap[place].estimate, heap[place].node = estimate, node


@inline
def _pop(heap: Table[HeapEntry], count: int) -> None:
    """Pop the first entry, sifting down the last, which is at `count`."""
    place, child = 0, 1
    while child < count:
        if child + 1 < count and heap[child + 1].estimate < heap[child].estimate:
            child += 1
        if heap[child].estimate >= heap[count].estimate:
            break
        heap[place] = heap[child]
        place, child = child, 2 * child + 1
    heap[place] = heap[count]
