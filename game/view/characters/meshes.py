"""Builds and caches each model's mesh, and simplifies it for the distance."""

from collections.abc import Callable

import numpy as np

from game.core.arrays import dots, face_normals, units
from game.core.kernels import Array
from game.core.shapes import Shape, join
from game.sim.net_state import Archetype
from game.tuning.skeleton import Part, Skeleton
from game.tuning.species import MAX_SPECIES
from game.tuning.tuning import Tuning
from game.tuning.weapons import WeaponModel
from game.view.characters.models.astronaut import astronaut
from game.view.characters.models.card_soldier import card_soldier
from game.view.characters.models.clockwork import clockwork
from game.view.characters.models.grinner import grinner
from game.view.characters.models.mannequin import mannequin
from game.view.characters.models.rook import rook
from game.view.characters.weapon_visuals import weapon_mesh

MODELS: dict[str, Callable[[Skeleton], dict[Part, Shape]]] = {
    "astronaut": astronaut,
    "card_soldier": card_soldier,
    "clockwork": clockwork,
    "grinner": grinner,
    "mannequin": mannequin,
    "rook": rook,
}
_CELL, _HEAD_CELL = 0.1, 0.04  # a face must keep its eyes
_PLUMPING = 0.012  # makes up for the flat sides between the corners that are left
_cache: dict[str, tuple[Skeleton, Shape]] = {}


def character_mesh(model: str, skeleton: Skeleton) -> Shape:
    """Each triangle is tagged with its part. A server may name a model that is missing here: that is a mannequin."""
    model = model if model in MODELS else "mannequin"
    if model not in _cache or _cache[model][0] != skeleton:
        _cache[model] = skeleton, join(*(shape.tagged(part) for part, shape in MODELS[model](skeleton).items()))
    return _cache[model][1]


def meshes_of(tuning: Tuning) -> dict[int, Shape]:
    """The meshes of the NPCs and the weapons, numbered as packing.py has them. Players are in outfits.py."""
    rows = list(enumerate(tuning.species.rows))[Archetype.DUMMY :]
    characters = {archetype: character_mesh(row.model, tuning.bodies[archetype].rig) for archetype, row in rows}
    return characters | {MAX_SPECIES + model: weapon_mesh(model) for model in WeaponModel}


def plain_mesh(shape: Shape) -> Shape:
    """A low-detail mesh, by vertex clustering: the corners of a part that share a grid cell are merged."""
    points, parts = shape.corners.reshape(-1, 3), shape.tags.repeat(3)
    sizes = np.where(parts == Part.HEAD, _HEAD_CELL, _CELL)[:, np.newaxis]
    cells = (np.floor(points / sizes).astype(np.int64) + 512) @ (1, 1 << 10, 1 << 20) + (parts << 30)
    merged = np.unique(cells, return_inverse=True)[1]
    normals = face_normals(shape.corners).repeat(3, axis=0)
    means, outwards = (_sums(values, merged) for values in (points / np.bincount(merged)[merged, np.newaxis], normals))
    # A mean lies inside a curved surface, and the character would be thinner than what can be hit.
    outwards, bulges = units(outwards), np.zeros(len(means))
    np.maximum.at(bulges, merged, dots(points - means[merged], outwards[merged]))
    bulges[merged[parts != Part.HEAD]] += _PLUMPING
    corners = (means + outwards * bulges[:, np.newaxis])[merged].reshape(-1, 3, 3)
    a, b, c = merged.reshape(-1, 3).T
    return Shape(corners, shape.colours, shape.tags).only((a != b) & (b != c) & (c != a))


def _sums(vectors: Array, groups: Array) -> Array:
    return np.column_stack([np.bincount(groups, axis) for axis in vectors.T])
