"""Notes which plates each node and link depends on, and which fallen props would block it."""

import numpy as np

from ai.nav.clearance import roomy_hull
from ai.nav.graph import Conditions, Edge, Node, add_piece
from ai.nav.survey.parallel import parallel_rows
from ai.nav.survey.survey import Survey
from game.core.kernels import Array, Table, inline, long_kernel
from game.core.vec import ZERO, Vec3, dot, length, unit, vec
from game.planet.breaking.pieces import PieceKind
from game.planet.bvh import CollisionWorld, build_collision
from game.planet.bvh_search import DONE, first_triangle, next_triangle
from game.planet.planet import Planet
from game.planet.traces import Capsule, first_face, overlap_triangle, probe_of, sweep
from game.sim.ai_debug import LinkKind
from game.tuning.movement import Hull

_BRINK = 0.6  # metres. What is nearer to the border between two plates needs both
_DEPTH = 0.5  # under the feet, where the cliffs along the borders are met even if the ground dips
_TALLEST = 20.0


def add_conditions(survey: Survey) -> None:
    """The edges must be sorted, and the nodes must know theirs."""
    planet, nodes, edges, hull = survey.planet, survey.nodes, survey.edges, survey.hull
    kinds, supports = planet.pieces["kind"], planet.pieces["support"].copy()
    if not (kinds == PieceKind.CLIFF).any():
        return
    cliffs, fallen = _only(planet, kinds == PieceKind.CLIFF), _only(planet, kinds == PieceKind.FALLEN)
    tested = (kinds[nodes["conditions"]["needs"]] == PieceKind.FALLEN).any(axis=1)  # among the fallen props already
    parallel_rows(len(nodes), lambda rows: _mark_nodes(nodes[rows], tested[rows], supports, hull, cliffs, fallen))
    parallel_rows(len(edges), lambda rows: _mark_edges(edges[rows], nodes, tested, supports, hull, cliffs, fallen))
    _mark_ways_back(edges, nodes)


def _only(planet: Planet, pieces: Array) -> CollisionWorld:
    """A small tree of those pieces, without their triangles that are far under the ground."""
    faces = planet.collision.triangles
    chosen = np.flatnonzero(pieces[faces["piece"]])
    corners = np.stack([faces[corner][chosen] for corner in "abc"], axis=1)
    shallow = (corners * corners).sum(axis=2).min(axis=1) > (planet.core + 1.0) ** 2
    owners = faces["piece"][chosen[shallow]]
    return build_collision(corners[shallow], np.zeros(len(owners)), owners, len(pieces))


@long_kernel
def _mark_nodes(
    nodes: Table[Node], tested: Array, supports: Array, hull: Hull, cliffs: CollisionWorld, fallen: CollisionWorld
) -> None:
    for index in range(len(nodes)):
        node = nodes[index]
        feet = vec(node.position)
        if not node.elevated:
            _need_plates(node.conditions, feet, feet, supports, cliffs)
        if not tested[index]:
            up = unit(feet)
            fraction, above = first_face(fallen, feet + up * hull.step_height, feet + up * _TALLEST)
            inside = above >= 0 and dot(vec(fallen.triangles[above].normal), up) > 0.0
            if inside or fraction * _TALLEST < hull.stand_height:
                add_piece(node.conditions.blockers, fallen.triangles[above].piece)


@long_kernel
def _mark_edges(
    edges: Table[Edge],
    nodes: Table[Node],
    tested: Array,
    supports: Array,
    hull: Hull,
    cliffs: CollisionWorld,
    fallen: CollisionWorld,
) -> None:
    for edge in edges:
        if _is_way_back(edge, nodes):
            continue
        first, second = nodes[edge.start], nodes[edge.end]
        start, end = vec(first.position), vec(second.position)
        if (edge.link == LinkKind.WALK or edge.link == LinkKind.VAULT) and not (first.elevated and second.elevated):
            _need_plates(edge.conditions, start, end, supports, cliffs)
        if not (tested[edge.start] or tested[edge.end]) and length(end - start) < _TALLEST:
            add_piece(edge.conditions.blockers, sweep(fallen, roomy_hull(hull, start), end - start).piece)


@long_kernel
def _mark_ways_back(edges: Table[Edge], nodes: Table[Node]) -> None:
    for edge in edges:
        if _is_way_back(edge, nodes):
            for index in range(nodes[edge.end].first_edge, nodes[edge.end].end_edge):
                if edges[index].end == edge.start and edges[index].link == LinkKind.WALK:
                    for piece in edges[index].conditions.needs:
                        add_piece(edge.conditions.needs, piece)
                    for piece in edges[index].conditions.blockers:
                        add_piece(edge.conditions.blockers, piece)


@inline
def _is_way_back(edge: Edge, nodes: Table[Node]) -> bool:
    """Walks on the ground come in pairs, and testing one of each halves the work."""
    on_ground = not (nodes[edge.start].elevated or nodes[edge.end].elevated)
    return edge.link == LinkKind.WALK and edge.start > edge.end and on_ground


@inline
def _need_plates(conditions: Conditions, start: Vec3, end: Vec3, supports: Array, cliffs: CollisionWorld) -> None:
    """A cliff hangs from each side of every border, so the cliffs near a line name the plates near it."""
    line = Capsule(_buried(start), _buried(end), _BRINK)
    probe, last = probe_of(line, ZERO), -1
    search = first_triangle(cliffs, probe)
    while search.triangle != DONE:
        face = cliffs.triangles[search.triangle]
        if face.piece != last and overlap_triangle(face, line)[0] > 0.0:
            add_piece(conditions.needs, supports[face.piece])
            last = face.piece
        search = next_triangle(cliffs, probe, 1.0, search)


@inline
def _buried(feet: Vec3) -> Vec3:
    return feet - unit(feet) * _DEPTH
