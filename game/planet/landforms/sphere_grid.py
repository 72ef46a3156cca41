"""Points and triangles on the unit sphere, from which the ground is made."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.core.arrays import along_axes, dots, lengths, units
from game.core.kernels import Array
from game.planet.rng import Rng, spiral

_NEAREST_CUT = 2e-4  # radians. A cut nearer to a corner would leave a triangle too thin for single precision


class Grid(NamedTuple):
    """A closed surface."""

    ups: Array
    faces: Array  # (n, 3) indices into `ups`, anticlockwise from outside


def scattered(rng: Rng, radius: float, spacing: float) -> Array:
    """Unit vectors all over a sphere, whose points are about `spacing` apart and never much under half of that."""
    count = int(4.0 * math.pi * radius * radius / (spacing * spacing))
    pole = rng.about("pole").directions(1)
    side = rng.about("side").headings(pole)
    ups = along_axes(spiral(count), np.cross(side, pole), side, pole)
    return units(ups + rng.about("jitter").directions(count) * (0.19 * spacing / radius))


def clearances(ups: Array, radius: float, centres: Array, reaches: Array) -> Array:
    """How far, over a sphere, each of `ups` lies outside the nearest of some circles."""
    nearest = np.full(len(ups), math.inf)
    centres = units(centres)
    for first in range(0, len(centres), 64):  # in blocks, to stay in the processor's cache
        block = slice(first, first + 64)
        chords = np.sqrt(np.maximum(2.0 - 2.0 * dots(centres[block, np.newaxis], ups), 0.0))
        nearest = np.minimum(nearest, (chords * radius - reaches[block, np.newaxis]).min(axis=0))
    return nearest


def cut(grid: Grid, field: Callable[[Array], Array]) -> Grid:
    """Split the triangles along the line where a function of up vectors passes through zero (marching triangles)."""
    ups, faces = grid
    values = field(ups)
    inside = values[faces] < 0.0
    crossed = inside.any(axis=1) & ~inside.all(axis=1)
    # Turn each crossed triangle so that its first corner is the one that is alone on its side of the line.
    alone = (inside[crossed] == (inside[crossed].sum(axis=1, keepdims=True) == 1)).argmax(axis=1)
    tip, left, right = np.take_along_axis(faces[crossed], (alone[:, np.newaxis] + np.arange(3)) % 3, axis=1).T

    others = np.stack([left, right])
    edges, edge_of = np.unique(np.minimum(tip, others) * len(ups) + np.maximum(tip, others), return_inverse=True)
    first, second = edges // len(ups), edges % len(ups)
    crossings = _crossings(ups[first], ups[second], values[first], values[second], field)

    on_left, on_right = edge_of.reshape(2, -1) + len(ups)
    parts = [(tip, on_left, on_right), (on_left, left, right), (on_left, right, on_right)]
    return Grid(np.concatenate([ups, crossings]), np.concatenate([faces[~crossed], *map(np.column_stack, parts)]))


def _crossings(starts: Array, ends: Array, at_starts: Array, at_ends: Array, field: Callable[[Array], Array]) -> Array:
    """Where the field is zero on each edge, by two steps of false position: one alone cuts the corners of a curve."""
    spans = ends - starts
    guess = at_starts / (at_starts - at_ends)
    there = field(units(starts + spans * guess[:, np.newaxis]))
    short = (there < 0.0) == (at_starts < 0.0)
    along = guess + (short - guess) * there / (there - np.where(short, at_ends, at_starts))
    margin = np.minimum(_NEAREST_CUT / lengths(spans), 0.5)
    return units(starts + spans * np.clip(along, margin, 1.0 - margin)[:, np.newaxis])
