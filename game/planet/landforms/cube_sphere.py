"""Divides the sphere into squares: the six faces of a cube, each cut into equal angles."""

import itertools
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.core.arrays import circle, units
from game.core.kernels import Array
from game.planet.sphere_grid import Grid


@dataclass(frozen=True)
class CubeSphere:
    """A square's number is `(face * side + rank) * side + file`. Faces are +x, -x, +y, -y, +z and -z."""

    side: int  # squares along each edge of a face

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
        out, first, second = np.take_along_axis(ups, (axes[:, np.newaxis] + np.arange(3)) % 3, axis=1).T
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
