"""Divides the sphere into squares: the six faces of a cube, each cut into equal angles."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.core.arrays import circle, units
from game.core.kernels import Array
from game.planet.landforms.sphere_grid import Grid

_LOOKUP_CELL = 7.0  # metres


@dataclass(frozen=True)
class CubeSphere:
    """A square's number is `(face * side + rank) * side + file`. Faces are +x, -x, +y, -y, +z and -z."""

    side: int  # squares along each edge of a face

    @classmethod
    def with_cells(cls, radius: float, width: float) -> "CubeSphere":
        """Squares that are no more than `width` across."""
        return cls(math.ceil(radius * math.pi / 2.0 / width))

    @cached_property
    def addresses(self) -> Array:
        """The face, rank and file of every square, as three rows."""
        return np.indices((6, self.side, self.side)).reshape(3, -1)

    def ups(self, faces: Array, ranks: Array, files: Array) -> Array:
        """The direction of a place on a face, measured in squares. It may lie beyond the face's edge."""
        across = np.stack([np.where(faces % 2, -1.0, 1.0), self._tangents(ranks), self._tangents(files)], axis=1)
        return units(np.take_along_axis(across, (np.arange(3) - faces[:, np.newaxis] // 2) % 3, axis=1))

    def within(self, rank_part: float, file_part: float) -> Array:
        """The same place in every square, where (0.5, 0.5) is the middle."""
        faces, ranks, files = self.addresses
        return self.ups(faces, ranks + rank_part, files + file_part)

    def squares(self, ups: Array) -> Array:
        """The square in each direction."""
        axes = np.abs(ups).argmax(axis=1)
        out, first, second = (ups.take(np.arange(0, ups.size, 3) + (axes + turn) % 3) for turn in range(3))
        borders = self._tangents(np.arange(1, self.side))
        ranks, files = (np.searchsorted(borders, across / np.abs(out)) for across in (first, second))
        squares: Array = ((axes * 2 + (out < 0.0)) * self.side + ranks) * self.side + files
        return squares

    def neighbours(self) -> Array:
        """For every square, the four that share a side with it: (4, squares)."""
        beyond = (-0.1, 0.5), (1.1, 0.5), (0.5, -0.1), (0.5, 1.1)
        return np.stack([self.squares(self.within(*place)) for place in beyond])

    def grid(self, parts: list[float]) -> Grid:
        """Each square cut at the same `parts` of its width, both ways. They start at 0, and are symmetrical."""
        lines = self._tangents(np.append((np.arange(self.side)[:, np.newaxis] + parts).ravel(), self.side))
        last = len(lines) - 1
        rows, columns = np.indices((last, last)).reshape(2, -1, 1)
        rows, columns = rows + (0, 1, 1, 0, 1, 0), columns + (0, 0, 1, 0, 1, 1)
        keys = []  # of the corners, in a lattice that fills the cube, so that two faces agree along their edge
        for axis, level in itertools.product(range(3), (last, 0)):
            x, y, z = np.roll([np.full_like(rows, level), rows, columns], axis, axis=0)
            keys.append(((x * len(lines) + y) * len(lines) + z).reshape(-1, 3)[:, :: 1 if level else -1])
        points, faces = np.unique(keys, return_inverse=True)
        return Grid(units(lines[np.stack(np.unravel_index(points, (len(lines),) * 3), axis=1)]), faces.reshape(-1, 3))

    def _tangents(self, places: Array) -> Array:
        cosines, sines = circle((places / self.side - 0.5) / 4.0)
        tangents: Array = sines / cosines
        return tangents


class Nearby:
    """Finds the nearest of many shapes that lie well apart, by measuring only to the two nearest to a coarse square."""

    def __init__(self, radius: float, count: int, measure: Callable[[Array, Array], Array]) -> None:
        """`measure(ups, shapes)` gives the distance from directions to the shapes with those numbers."""
        self._squares, self._measure = CubeSphere.with_cells(radius, _LOOKUP_CELL), measure
        distances = measure(self._squares.within(0.5, 0.5)[:, np.newaxis], np.arange(count))
        first = distances.argmin(axis=1)
        distances[np.arange(len(first)), first] = np.inf
        self._candidates = np.stack([first, distances.argmin(axis=1)])

    def nearest(self, ups: Array) -> tuple[Array, Array]:
        """The nearest shape to each of `ups`, and the distance to it."""
        candidates = self._candidates.take(self._squares.squares(ups), axis=1)
        first, second = self._measure(ups, candidates)
        return np.where(first <= second, candidates[0], candidates[1]), np.minimum(first, second)

    def distances(self, ups: Array) -> Array:
        return self.nearest(ups)[1]
