"""Maths on whole arrays that gives the same bits on every machine.

Only + - * / and sqrt are used, in a fixed order. numpy's sin, matmul and sum depend on the processor.
Vectors lie along the last axis.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from game.core.kernels import Array


def dots(a: Array, b: Array) -> Array:
    product: Array = a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1] + a[..., 2] * b[..., 2]
    return product


def lengths(vectors: Array) -> Array:
    sizes: Array = np.sqrt(dots(vectors, vectors))
    return sizes


def units(vectors: Array) -> Array:
    """Each vector scaled to length one; zero stays zero."""
    scaled: Array = vectors / np.maximum(lengths(vectors), 1e-30)[..., np.newaxis]
    return scaled


def along_axes(points: Array, right: Array, forward: Array, up: Array) -> Array:
    """The points, with x measured along `right`, y along `forward` and z along `up`."""
    mapped: Array = points[..., 0:1] * right + points[..., 1:2] * forward + points[..., 2:3] * up
    return mapped


def face_normals(corners: Array) -> Array:
    """The outward unit normals of (n, 3, 3) triangles."""
    return units(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))


def centres(corners: Array) -> Array:
    """The centres of (n, 3, 3) triangles."""
    middles: Array = (corners[:, 0] + corners[:, 1] + corners[:, 2]) / 3.0
    return middles


def smoothsteps(values: Array, start: float, end: float) -> Array:
    """0 up to `start`, 1 from `end`, and level at both."""
    t = np.clip((values - start) / (end - start), 0.0, 1.0)
    eased: Array = t * t * (3.0 - 2.0 * t)
    return eased


def circle(turns: ArrayLike) -> tuple[Array, Array]:
    """The cosines and sines of angles given in whole turns, from their power series."""
    turns = np.asarray(turns, np.float64)
    angle = (turns - np.rint(turns)) * math.tau
    cosine = sine = np.ones_like(angle)
    for power in range(28, 0, -2):
        cosine = 1.0 - cosine * angle * angle / (power * (power - 1))
        sine = 1.0 - sine * angle * angle / (power * (power + 1))
    return cosine, sine * angle
