"""Unit vectors as two integers: the octahedral mapping, which has no poles."""

import math

from game.core.kernels import inline
from game.core.vec import TINY, Vec3, unit


@inline
def _folded(u: float, v: float) -> tuple[float, float]:
    return math.copysign(1.0 - abs(v), u), math.copysign(1.0 - abs(u), v)


@inline
def encode_direction(direction: Vec3, bits: int) -> tuple[int, int]:
    """Two signed integers of `bits` bits each."""
    size = max(abs(direction.x) + abs(direction.y) + abs(direction.z), TINY)
    u, v = direction.x / size, direction.y / size
    if direction.z < 0.0:
        u, v = _folded(u, v)
    steps = (1 << (bits - 1)) - 1
    return round(u * steps), round(v * steps)


@inline
def decode_direction(code_u: int, code_v: int, bits: int) -> Vec3:
    steps = (1 << (bits - 1)) - 1
    u, v = code_u / steps, code_v / steps
    z = 1.0 - abs(u) - abs(v)
    if z < 0.0:
        u, v = _folded(u, v)
    return unit(Vec3(u, v, z))
