"""The meshes that only a breaking planet needs: its cliffs, its cracks, its core and its embers."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.core.arrays import centres, dots, face_normals, lengths, units
from game.core.kernels import Array, Table, new_table
from game.core.shapes import Shape, icosphere
from game.planet.breaking.pieces import BEDROCK, Piece, PieceKind
from game.planet.breaking.plates import adjacent_triangles
from game.planet.planet import Planet
from game.planet.rng import Rng, spiral
from game.view.render.geoms import Node, geom_node, make_geom, make_vertices
from game.view.render.selection import Grouped, Selection

_EMBER_AREA = 14.0  # square metres of ground for each
_SHARDS = 110  # into which the core bursts, and a planet that has no plates
_SPOT = np.array([(-1.8, -1.0), (1.8, -1.0), (0.0, 2.0)])  # a triangle round a spot of radius 1


class Rims(NamedTuple):
    """The outlines of the plates, as edges that have their plate to the left."""

    starts: Array
    inwards: Array  # along the ground
    plates: Array
    neighbours: Array
    following: Array  # the edge that starts where this one ends


def rims_of(planet: Planet) -> Rims:
    corners, plates = planet.terrain.corners, planet.terrain.pieces
    if not planet.core:
        return Rims(np.zeros((0, 3)), np.zeros((0, 3)), plates[:0], plates[:0], plates[:0])
    beyond = plates[adjacent_triangles(corners)]
    triangles, edges = np.nonzero(beyond != plates[:, np.newaxis])
    starts, ends, plates = corners[triangles, edges], corners[triangles, (edges + 1) % 3], plates[triangles]
    following = np.empty(len(starts), np.int64)
    following[np.lexsort((*ends.T, plates))] = np.lexsort((*starts.T, plates))
    inwards = units(np.cross(face_normals(corners[triangles]), ends - starts))
    inwards[following] += inwards.copy()  # mitred, so that a strip along them has no gaps
    inwards /= np.maximum(dots(inwards, inwards) / 2.0, 0.9)[:, np.newaxis]
    return Rims(starts, inwards, plates, beyond[triangles, edges], following)


def cracks(rims: Rims, pieces: Table[Piece]) -> Selection:
    """By cliff, counted from the first: a strip on the ground along its top, and a curtain of light above that."""
    walls = pieces[pieces["kind"] == PieceKind.CLIFF]
    names = walls["support"] * len(pieces) + walls["replaces"]
    order = np.argsort(names)
    under = order[np.searchsorted(names[order], rims.plates * len(pieces) + rims.neighbours).clip(max=len(order) - 1)]
    count, roles = len(rims.starts), np.array([(0, 0), (1, 0), (0, 1), (1, 1)])  # how far across; whether the curtain
    vertices = make_vertices(
        vertex=np.tile(rims.starts, (4, 1)),
        inwards=np.tile(rims.inwards, (4, 1)),
        role=roles.repeat(count, axis=0),
        piece=np.tile(rims.plates, 4),
    )
    here, there = np.arange(count), rims.following
    strip = np.stack([here, there, there + count, here, there + count, here + count], axis=1)
    triangles = np.hstack([strip, strip + 2 * count]).reshape(-1, 3)
    return Selection("cracks", Grouped(vertices, under.repeat(4), triangles))


def cliffs(planet: Planet) -> Selection:
    """By cliff, counted from the first."""
    walls, kinds = planet.interior.only(planet.interior.pieces != BEDROCK), planet.pieces["kind"]
    vertices = make_vertices(
        vertex=walls.corners.reshape(-1, 3),
        color=walls.colours.repeat(3, axis=0),
        piece=planet.pieces["support"][walls.pieces].repeat(3),
        buried=lengths(walls.corners).ravel() < lengths(planet.terrain.corners).min() - 0.5,
    )
    return Selection("cliffs", Grouped(vertices, walls.pieces - np.searchsorted(kinds, PieceKind.CLIFF)))


def embers(planet: Planet) -> Selection:
    """By plate: the sparks that rise from its place once it has gone."""
    rng, terrain = Rng(0).about("embers"), planet.terrain
    count = round(4.0 * np.pi * planet.core * planet.radius / _EMBER_AREA)
    under = rng.below(len(terrain.corners), count)
    vertices = make_vertices(
        vertex=units(centres(terrain.corners[under])).repeat(3, axis=0),
        corner=np.tile(_SPOT, (count, 1)),
        luck=rng.about("luck").between(0.0, 1.0, 3 * count).reshape(-1, 3).repeat(3, axis=0),
        piece=terrain.pieces[under].repeat(3),
    )
    return Selection("embers", Grouped(vertices, terrain.pieces[under]))


def molten_core(radius: float) -> Node:
    ball, shards = icosphere(4), _shard_middles()
    shard = shards[(ball.centres @ shards.T).argmax(axis=1)]
    return geom_node("core", make_geom(vertex=ball.corners.reshape(-1, 3) * radius, shard=shard.repeat(3, axis=0)))


def in_shards(planet: Planet, *shapes: Shape) -> tuple[Table[Piece], list[Shape]]:
    """Plates for a planet from an old replay, which has none, and `shapes` tagged with them. The burst needs them."""
    middles, pieces = _shard_middles().astype(np.float32), new_table(Piece, _SHARDS + 1)
    pieces["kind"][1:], pieces["centre"][1:] = PieceKind.PLATE, middles * planet.radius
    nearest = ((shape.centres.astype(np.float32) @ middles.T).argmax(axis=1) + 1 for shape in shapes)
    return pieces, [replace(shape, tags=tags) for shape, tags in zip(shapes, nearest, strict=True)]


def _shard_middles() -> Array:
    return units(spiral(_SHARDS) + Rng(0).about("shards").directions(_SHARDS) * 0.14)
