"""Stand-in colours for character meshes. The shader replaces them with each character's own."""

from enum import IntEnum

import numpy as np

from game.core.kernels import Array
from game.core.shapes import Shape

TEAM, DEEP_TEAM = 0xFF00FF, 0xD000D0
HAIR, DEEP_HAIR = 0x00FF00, 0x00D800


class Dye(IntEnum):
    """As numbered in figure.vert."""

    NONE = 0
    TEAM = 1
    HAIR = 2


def dyes_of(shape: Shape) -> Array:
    """A `Dye` for each triangle."""
    colours = shape.colours[:, :3] @ np.array((1 << 16, 1 << 8, 1))
    return np.select([np.isin(colours, (TEAM, DEEP_TEAM)), np.isin(colours, (HAIR, DEEP_HAIR))], [Dye.TEAM, Dye.HAIR])
