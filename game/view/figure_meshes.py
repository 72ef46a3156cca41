"""The characters' meshes."""

from collections.abc import Callable

import numpy as np

from game.core.shapes import Shape, join
from game.sim.figure import Archetype
from game.tuning.skeleton import Part, Skeleton
from game.view.costumes.astronaut import astronaut
from game.view.costumes.card_soldier import card_soldier
from game.view.costumes.clockwork import clockwork
from game.view.costumes.mannequin import mannequin

_COSTUMES: dict[Archetype, Callable[[Skeleton], dict[Part, Shape]]] = {
    Archetype.PLAYER: astronaut,
    Archetype.DUMMY: mannequin,
    Archetype.GRUNT: card_soldier,
    Archetype.DROID: clockwork,
}
_CELL = 0.1
_made: dict[Archetype, tuple[Skeleton, Shape]] = {}


def figure_mesh(archetype: Archetype, skeleton: Skeleton) -> Shape:
    """Each triangle is tagged with its part."""
    if archetype not in _made or _made[archetype][0] != skeleton:
        parts = _COSTUMES[archetype](skeleton).items()
        _made[archetype] = skeleton, join(*(shape.tagged(part) for part, shape in parts))
    return _made[archetype][1]


def plain_mesh(shape: Shape) -> Shape:
    """For the distance. The corners of a part that share a cell become one, so most triangles collapse."""
    points = shape.corners.reshape(-1, 3)
    cells = np.column_stack([np.floor(points / _CELL), shape.tags.repeat(3)])
    merged = np.unique(cells, return_inverse=True, axis=0)[1].ravel()
    means = np.column_stack([np.bincount(merged, axis) for axis in points.T]) / np.bincount(merged)[:, np.newaxis]
    a, b, c = merged.reshape(-1, 3).T
    return Shape(means[merged].reshape(-1, 3, 3), shape.colours, shape.tags).only((a != b) & (b != c) & (c != a))
