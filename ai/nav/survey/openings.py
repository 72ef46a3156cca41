"""Links that are of use only once the planet has broken: through cover that has gone, and over chasms."""

import numpy as np

from ai.nav.clearance import is_clear, is_clear_above, jump_height, jump_length, level_distance, roomy_hull
from ai.nav.graph import Edge, Node, add_piece
from ai.nav.survey.ground import toppled_world
from ai.nav.survey.links import NO_LINK
from ai.nav.survey.parallel import parallel_rows
from ai.nav.survey.survey import Survey, both_ways
from game.core.arrays import lengths
from game.core.kernels import Array, Table, inline, long_kernel
from game.core.vec import Vec3, length, lerp, unit, vec
from game.planet.breaking.pieces import PieceKind
from game.planet.bvh import CollisionWorld
from game.planet.planet import Surface
from game.planet.traces import ray, sweep
from game.sim.ai_debug import LinkKind
from game.tuning.movement import Hull
from game.tuning.tuning import Tuning

_LEAP_REACH = 14.0  # from node to node
_RIM = 4.5  # a node so near to one in a chasm may be on its rim
_STEP = 0.4  # between two tests of the floor
_RUN_UP = 1.0  # the least floor before and after the gap
_LEAP_FRACTION = 0.8  # of the longest jump from a sprint


def add_breaches(survey: Survey) -> None:
    """Walks that are blocked only by props which shots break or quakes topple."""
    pieces, edges, ground = survey.planet.pieces, survey.edges, ~survey.nodes["elevated"]
    gives = (pieces["kind"] == PieceKind.PROP) & ((pieces["toughness"] > 0.0) | (pieces["quake"] > 0))
    failed = np.flatnonzero((edges["link"] == NO_LINK) & (edges["start"] < edges["end"]))
    walks = edges[failed[ground[edges["start"][failed]] & ground[edges["end"][failed]]]]
    nodes, intact, cleared = survey.nodes, survey.intact, survey.world_of(survey.standing & ~gives)
    parallel_rows(len(walks), lambda rows: _try_breaches(walks[rows], nodes, gives, survey.hull, intact, cleared))
    walks["cost"] = 0.0
    survey.add_edges(both_ways(walks[walks["link"] != NO_LINK]))


def add_leaps(survey: Survey) -> None:
    """A leap is always open, but costs more than the walk does while there is ground to walk on."""
    pieces, nodes, edges = survey.planet.pieces, survey.nodes, survey.edges
    opens = (pieces["kind"] == PieceKind.PLATE) & (pieces["quake"] > 0)
    inside, needs = opens[nodes["conditions"]["needs"][:, 0]], nodes["conditions"]["needs"]
    outward = edges[np.flatnonzero(inside[edges["start"]] & (edges["link"] == LinkKind.WALK))]
    outward = outward[lengths(nodes["position"][outward["end"]] - nodes["position"][outward["start"]]) < _RIM]
    rim = np.unique(outward["end"])
    rim = rim[~inside[rim] & ~nodes["elevated"][rim] & (needs[rim, 1] == 0)]
    leaps = survey.pairs(rim, rim, _LEAP_REACH)
    _try_leaps(leaps, nodes, opens, survey.tuning, survey.intact, toppled_world(survey))
    survey.add_edges(both_ways(leaps[leaps["link"] != NO_LINK]))


@long_kernel
def _try_breaches(
    edges: Table[Edge], nodes: Table[Node], gives: Array, hull: Hull, intact: CollisionWorld, cleared: CollisionWorld
) -> None:
    for edge in edges:
        start, end = vec(nodes[edge.start].position), vec(nodes[edge.end].position)
        first = sweep(intact, roomy_hull(hull, start), end - start).piece
        if gives[first] and is_clear(cleared, hull, start, end):
            edge.link = LinkKind.WALK
            add_piece(edge.conditions.blockers, first)
            add_piece(edge.conditions.blockers, sweep(intact, roomy_hull(hull, end), start - end).piece)


@long_kernel
def _try_leaps(
    edges: Table[Edge],
    nodes: Table[Node],
    opens: Array,
    tuning: Tuning,
    intact: CollisionWorld,
    toppled: CollisionWorld,
) -> None:
    hull, air = tuning.movement.hull, tuning.movement.air
    apex, longest = jump_height(air), jump_length(air, _LEAP_FRACTION * tuning.movement.run.sprint_speed)
    for edge in edges:
        start, end = vec(nodes[edge.start].position), vec(nodes[edge.end].position)
        gap = _gap_under(edge, start, end, opens, intact)
        # A jump that must gain height falls short, and the link serves both ways.
        if 0.0 < gap < longest * (1.0 - abs(length(end) - length(start)) / (3.0 * apex)) and (
            _is_leapable(intact, hull, start, end, apex) and _is_leapable(toppled, hull, start, end, apex)
        ):
            edge.link = LinkKind.LEAP


@inline
def _is_leapable(collision: CollisionWorld, hull: Hull, start: Vec3, end: Vec3, apex: float) -> bool:
    return is_clear(collision, hull, start, end) and is_clear_above(collision, hull, start, end, apex)


@inline
def _gap_under(edge: Edge, start: Vec3, end: Vec3, opens: Array, intact: CollisionWorld) -> float:
    """The length of the chasm, or 0 if there is no room to take off and land. The edge needs all other floors."""
    distance, first, last = level_distance(start, end), -1.0, -1.0
    for step in range(int(distance / _STEP) + 1):
        point = lerp(start, end, step * _STEP / distance)
        floor = ray(intact, point + unit(point) * 2.0, point - unit(point) * 2.0)
        if opens[floor.piece] or not floor.hit:
            first, last = step * _STEP if first < 0.0 else first, step * _STEP
        elif (
            floor.surface != Surface.GROUND and floor.surface != Surface.FELT
        ):  # nobody reaches a sprint in tea or on ice
            return 0.0
        else:
            add_piece(edge.conditions.needs, floor.piece)
    return last - first + _STEP if first > _RUN_UP and last < distance - _RUN_UP else 0.0
