"""Three-dimensional vectors that work alike in kernels and in plain Python, without allocating."""

import math
import operator
from typing import Any, NamedTuple

import numpy as np

from game.core.kernels import Array, extend, inline

TINY = 1e-12


class Vec3(NamedTuple):
    x: float
    y: float
    z: float

    def __add__(self, other: "Vec3") -> "Vec3":  # type: ignore[override]
        return Vec3(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: "Vec3") -> "Vec3":
        return Vec3(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, other: float) -> "Vec3":  # type: ignore[override]
        return Vec3(self.x * other, self.y * other, self.z * other)

    def __truediv__(self, other: float) -> "Vec3":
        return Vec3(self.x / other, self.y / other, self.z / other)

    def __neg__(self) -> "Vec3":
        return Vec3(-self.x, -self.y, -self.z)

    def __rmul__(self, other: float) -> "Vec3":  # type: ignore[override]
        raise TypeError("write the vector first, as kernels require")  # a tuple would repeat itself


ZERO = Vec3(0.0, 0.0, 0.0)
X_AXIS = Vec3(1.0, 0.0, 0.0)
Y_AXIS = Vec3(0.0, 1.0, 0.0)
Z_AXIS = Vec3(0.0, 0.0, 1.0)


def _is_vec(numba_type: Any) -> bool:
    return getattr(numba_type, "instance_class", None) is Vec3


def _overload_in_kernels(method: Any, *operations: Any) -> None:
    def choose(self: Any, other: Any) -> Any:
        return method if _is_vec(self) else None

    for operation in operations:
        extend(operation)(choose)


_overload_in_kernels(Vec3.__add__, operator.add, operator.iadd)
_overload_in_kernels(Vec3.__sub__, operator.sub, operator.isub)
_overload_in_kernels(Vec3.__mul__, operator.mul, operator.imul)
_overload_in_kernels(Vec3.__truediv__, operator.truediv)
extend(operator.neg)(lambda self: Vec3.__neg__ if _is_vec(self) else None)


def vec(field: Array) -> Vec3:
    """Read a vector from a record's field or an array. It is 64 bits wide whatever the field is."""
    values = field.tolist() if isinstance(field, np.ndarray) else field
    return tuple.__new__(Vec3, (float(values[0]), float(values[1]), float(values[2])))  # twice as quick as Vec3()


extend(vec)(lambda field: lambda field: Vec3(field[0] * 1.0, field[1] * 1.0, field[2] * 1.0))


@inline
def store(field: Array, value: Vec3) -> None:
    """Write a vector to a record's field or an array."""
    field[0], field[1], field[2] = value.x, value.y, value.z


@inline
def dot(a: Vec3, b: Vec3) -> float:
    return a.x * b.x + a.y * b.y + a.z * b.z


@inline
def cross(a: Vec3, b: Vec3) -> Vec3:
    return Vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)


@inline
def length(v: Vec3) -> float:
    return math.sqrt(v.x * v.x + v.y * v.y + v.z * v.z)


@inline
def unit(v: Vec3) -> Vec3:
    """`v` scaled to length one; zero stays zero."""
    return v / max(length(v), TINY)


@inline
def limited(v: Vec3, most: float) -> Vec3:
    """`v`, shortened to `most` if it is longer."""
    size = length(v)
    return v * (most / size) if size > most else v


@inline
def lerp(a: Vec3, b: Vec3, t: float) -> Vec3:
    return a + (b - a) * t


@inline
def flat(v: Vec3, up: Vec3) -> Vec3:
    """The part of `v` at right angles to the unit vector `up`."""
    return v - up * dot(v, up)


@inline
def tangent(v: Vec3, up: Vec3) -> Vec3:
    """The level unit vector nearest to `v`; some level unit vector if `v` points straight up or down."""
    level = flat(v, up)
    if dot(level, level) < TINY:
        level = cross(up, X_AXIS if abs(up.x) < 0.7 else Y_AXIS)
    return unit(level)


@inline
def turned(v: Vec3, axis: Vec3, angle: float) -> Vec3:
    """`v` turned anticlockwise around the unit vector `axis`."""
    cosine = math.cos(angle)
    return v * cosine + cross(axis, v) * math.sin(angle) + axis * (dot(axis, v) * (1.0 - cosine))


@inline
def carried(v: Vec3, old_up: Vec3, new_up: Vec3) -> Vec3:
    """Parallel transport: `v`, rotated by the shortest turn from one up to another. A sphere has no global yaw."""
    alignment = 1.0 + dot(old_up, new_up)
    if alignment < 1e-9:
        return v - old_up * (2.0 * dot(v, old_up))
    axis = cross(old_up, new_up)
    swing = cross(axis, v)
    return v + swing + cross(axis, swing) / alignment


@inline
def lowest(a: Vec3, b: Vec3) -> Vec3:
    return Vec3(min(a.x, b.x), min(a.y, b.y), min(a.z, b.z))


@inline
def highest(a: Vec3, b: Vec3) -> Vec3:
    return Vec3(max(a.x, b.x), max(a.y, b.y), max(a.z, b.z))
