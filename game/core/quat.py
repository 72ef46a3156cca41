"""Rotations. A body's own axes are x to its right, y forward and z up, as in Panda3D."""

import math
from typing import NamedTuple

from game.core.kernels import Array, inline
from game.core.vec import Vec3, cross, tangent


class Quat(NamedTuple):
    x: float
    y: float
    z: float
    w: float


@inline
def quat(field: Array) -> Quat:
    return Quat(field[0] * 1.0, field[1] * 1.0, field[2] * 1.0, field[3] * 1.0)


@inline
def store_quat(field: Array, value: Quat) -> None:
    field[0], field[1], field[2], field[3] = value.x, value.y, value.z, value.w


@inline
def rotate(rotation: Quat, v: Vec3) -> Vec3:
    axis = Vec3(rotation.x, rotation.y, rotation.z)
    swing = cross(axis, v) * 2.0
    return v + swing * rotation.w + cross(axis, swing)


@inline
def normalised(q: Quat) -> Quat:
    size = math.sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w)
    return Quat(q.x / size, q.y / size, q.z / size, q.w / size)


@inline
def blend(a: Quat, b: Quat, t: float) -> Quat:
    """Normalised linear interpolation (nlerp) from `a` to `b`, the short way round."""
    keep = 1.0 - t
    take = t if a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w >= 0.0 else -t
    mixed = Quat(a.x * keep + b.x * take, a.y * keep + b.y * take, a.z * keep + b.z * take, a.w * keep + b.w * take)
    return normalised(mixed)


@inline
def oriented(up: Vec3, towards: Vec3) -> Quat:
    """The rotation that takes z to the unit vector `up`, and y as near to `towards` as that allows."""
    forward = tangent(towards, up)
    right = cross(forward, up)
    # Start from the largest component, so that nothing is divided by almost zero.
    if up.z < 0.0:
        if right.x > forward.y:
            q = Quat(1.0 + right.x - forward.y - up.z, right.y + forward.x, up.x + right.z, forward.z - up.y)
        else:
            q = Quat(right.y + forward.x, 1.0 - right.x + forward.y - up.z, forward.z + up.y, up.x - right.z)
    elif right.x < -forward.y:
        q = Quat(up.x + right.z, forward.z + up.y, 1.0 - right.x - forward.y + up.z, right.y - forward.x)
    else:
        q = Quat(forward.z - up.y, up.x - right.z, right.y - forward.x, 1.0 + right.x + forward.y + up.z)
    return normalised(q)
