"""Where nodes go: a lattice over open ground, finer in the zones, and a ring around the foot of every obstacle."""

import math

import numpy as np

from ai.nav.clearance import roomy_hull
from ai.nav.graph import Node
from ai.nav.survey.parallel import parallel_rows
from game.core.arrays import dots, lengths, units
from game.core.kernels import Array, Table, long_kernel, new_table
from game.core.vec import Vec3, cross, dot, length, store, tangent, unit, vec
from game.planet.breaking.pieces import BEDROCK, PieceKind
from game.planet.bvh import CollisionWorld
from game.planet.planet import Planet, is_ground
from game.planet.traces import overlap, ray
from game.tuning.movement import Hull

STAND_OFF = 0.7  # of a node from the obstacle that it stands beside
FLAT_TOP = 0.85  # the cosine of the steepest top that is worth standing on

_OPEN_SPACING = 3.6
_ZONE_SPACING = 1.7
_ZONE_REACH = 15.0
_WALL_SPACING = 1.3
_RIDGE_SPACING = 1.2
_WALL_END = 0.45  # the last node is so far from the end of a wall: hidden, and a lean away from a view
_RELIEF = 7.0  # the ground lies so near to the planet's radius
_FOOTING = 0.3  # a top reaches at least so far on each side of its node


def lattice(planet: Planet) -> Table[Node]:
    zones = units(planet.zones["position"])
    coarse, fine = _spiral(planet.radius, _OPEN_SPACING), _spiral(planet.radius, _ZONE_SPACING)
    inside = math.cos(_ZONE_REACH / planet.radius)
    in_open, in_zone = ~(coarse @ zones.T > inside).any(axis=1), (fine @ zones.T > inside).any(axis=1)
    ups = np.concatenate([coarse[in_open], fine[in_zone]])
    nodes = new_table(Node, len(ups))
    nodes["position"] = ups * planet.radius
    return nodes


def along_fallen(planet: Planet, toppled: CollisionWorld) -> Table[Node]:
    """Candidates on the ridge of each fallen prop, by which it serves as a ramp or a bridge."""
    tops = []
    for number in np.flatnonzero(planet.pieces["kind"] == PieceKind.FALLEN).tolist():
        piece = planet.pieces[number]
        pivot = vec(piece.centre)
        for distance in np.arange(0.0, piece.height, _RIDGE_SPACING).tolist():
            up = unit(pivot + cross(vec(piece.axis), unit(pivot)) * distance)
            top = ray(toppled, up * (length(pivot) + piece.height), up * (planet.radius - _RELIEF))
            tops += [top.point] if top.piece == number else []
    nodes = new_table(Node, len(tops))
    nodes["position"], nodes["elevated"] = np.reshape(tops, (-1, 3)), True
    return nodes


def settled(nodes: Table[Node], collision: CollisionWorld, hull: Hull, radius: float) -> Array:
    """Put each node on its floor. Returns which have room to stand, and the obstacle that they are meant to have."""
    usable = np.zeros(len(nodes), bool)
    parallel_rows(len(nodes), lambda rows: _settle(nodes[rows], usable[rows], collision, hull, radius))
    return usable


def one_a_cell(points: Array, cell: float) -> tuple[Array, Array]:
    """The first point in each occupied cell, and for every point which of those stands for it."""
    x, y, z = (np.floor(points / cell).astype(np.int64) + 2**19).T
    _, first, stand_in = np.unique(x << 40 | y << 20 | z, return_index=True, return_inverse=True)
    return first, stand_in


def _spiral(radius: float, spacing: float) -> Array:
    """Directions spread evenly along a golden spiral."""
    count = round(4.0 * math.pi * (radius / spacing) ** 2)
    heights = 1.0 - (2.0 * np.arange(count) + 1.0) / count
    angles, widths = np.arange(count) * math.pi * (3.0 - math.sqrt(5.0)), np.sqrt(1.0 - heights**2)
    return np.stack([widths * np.cos(angles), widths * np.sin(angles), heights], axis=1)


def beside_walls(planet: Planet, pieces: Array) -> Table[Node]:
    """Candidates along each steep triangle of those pieces; where they crowd, those of the widest."""
    faces = planet.collision.triangles
    faces = faces[np.flatnonzero(pieces[faces["piece"]])]
    heights = lengths(faces["a"].astype(np.float64))
    steep = np.abs(dots(faces["normal"], faces["a"])) < 0.6 * heights
    faces = faces[np.flatnonzero(steep & (heights < planet.radius + 2.0 * _RELIEF))]
    a, b, c = (faces[corner].astype(np.float64) for corner in "abc")
    ups = units(a + b + c)
    along = units(np.cross(ups, faces["normal"]))
    outward = np.cross(along, ups)
    spans = np.stack([dots(corner, along) for corner in (a, b, c)])
    widths, middles = np.ptp(spans, axis=0), (spans.min(axis=0) + spans.max(axis=0)) / 2.0
    centres = (a + b + c) / 3.0 + along * middles[:, np.newaxis] + outward * STAND_OFF

    widest = np.argsort(-widths, kind="stable")
    counts = np.maximum(np.ceil(widths[widest] / _WALL_SPACING - 0.3), 1).astype(np.int64)
    face = np.repeat(widest, counts)
    rank, last = np.arange(len(face)) - np.repeat(np.cumsum(counts) - counts, counts), np.repeat(counts, counts) - 1
    shift = (rank - last / 2.0) / np.maximum(last, 1) * (widths[face] - 2.0 * _WALL_END)
    points = units(centres[face] + along[face] * shift[:, np.newaxis]) * planet.radius
    kept, _ = one_a_cell(points, _WALL_SPACING)
    nodes = new_table(Node, len(kept))
    nodes["position"], nodes["inward"] = points[kept], -outward[face[kept]]
    walls = faces["piece"][face[kept]]
    nodes["conditions"]["needs"][:, 1] = np.where(planet.pieces["kind"][walls] == PieceKind.FALLEN, walls, BEDROCK)
    return nodes


@long_kernel
def _settle(nodes: Table[Node], usable: Array, collision: CollisionWorld, hull: Hull, radius: float) -> None:
    for index in range(len(nodes)):
        node = nodes[index]
        feet, inward = vec(node.position), vec(node.inward)
        up = unit(feet)
        if node.elevated:
            ahead = tangent(Vec3(1.0, 0.0, 0.0), up) * _FOOTING
            floor = ray(collision, feet + up * 0.5, feet - up * 0.5)
            valid = floor.hit and dot(floor.normal, up) > FLAT_TOP
            for offset in (ahead, -ahead, cross(ahead, up), cross(up, ahead)):
                edge = floor.point + offset
                valid = valid and ray(collision, edge + up * hull.step_height, edge - up * hull.step_height).hit
        else:  # from below, where the foundation of a prop comes before the ground inside it
            floor = ray(collision, up * (radius - _RELIEF), up * (radius + _RELIEF))
            valid = (
                floor.hit and is_ground(floor.surface) and abs(dot(floor.normal, up)) >= hull.min_ground_slope_cosine
            )
        if valid and length(inward) > 0.0:
            valid = False
            for height in (hull.step_height + 0.1, hull.crouch_height):
                eye = floor.point + up * height
                valid = valid or ray(collision, eye, eye + inward * (1.5 * STAND_OFF)).hit
        usable[index] = valid and overlap(collision, roomy_hull(hull, floor.point))[0] == 0.0
        store(node.position, floor.point)
        node.surface, node.conditions.needs[0] = floor.surface, floor.piece
