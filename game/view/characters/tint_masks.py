"""Placeholder colours in character meshes. They mark the triangles that the shader recolours or animates."""

from enum import IntEnum

import numpy as np

from game.core.kernels import Array
from game.core.shapes import Shape

TEAM, DEEP_TEAM = 0xFF00FF, 0xD000D0
HAIR, DEEP_HAIR = 0x00FF00, 0x00D800
LAMP, KEY, HATCH, HATCH_INK, WORKS = 0x18E8C1, 0xF2F2FD, 0xFFF6E1, 0x201831, 0x4A2A21


class TintMask(IntEnum):
    """As numbered in character.glsl."""

    NONE = 0
    TEAM = 1
    HAIR = 2
    LAMP = 3  # an eye, which turns red as a warning
    KEY = 4  # turns about its part's z axis
    HATCH = 5  # is gone while its wearer is exposed,
    WORKS = 6  # and these glow


_STAND_INS = {
    TintMask.TEAM: (TEAM, DEEP_TEAM),
    TintMask.HAIR: (HAIR, DEEP_HAIR),
    TintMask.LAMP: (LAMP,),
    TintMask.KEY: (KEY,),
    TintMask.HATCH: (HATCH, HATCH_INK),
    TintMask.WORKS: (WORKS,),
}


def tint_masks_of(shape: Shape) -> Array:
    """A `TintMask` for each triangle."""
    colours = shape.colours[:, :3] @ np.array((1 << 16, 1 << 8, 1))
    return np.select([np.isin(colours, stand_ins) for stand_ins in _STAND_INS.values()], list(_STAND_INS))
