"""Random numbers and noise for a planet, from integer hashes of its seed."""

import itertools
import zlib
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from game.core.arrays import circle, smoothsteps, units
from game.core.hashing import combine, scramble
from game.core.kernels import Array

_LATTICE = 32  # noise repeats after this many cells


@dataclass(frozen=True)
class Rng:
    """Stateless: the same seed always gives the same numbers, so derive a new `Rng` with `about` for each purpose."""

    seed: int

    def about(self, purpose: str) -> "Rng":
        return Rng(combine(self.seed, zlib.crc32(purpose.encode())))

    def between(self, low: float, high: float, count: int) -> Array:
        hashes = scramble(scramble(np.arange(count, dtype=np.int64)) ^ self.seed)
        return low + hashes * ((high - low) / 2**32)

    def below(self, limit: int, count: int) -> Array:
        """Whole numbers from 0 up to `limit`."""
        return self.between(0.0, limit, count).astype(np.int64)

    def directions(self, count: int) -> Array:
        """Unit vectors, equally likely to point anywhere."""
        return _on_sphere(self.about("height").between(-1.0, 1.0, count), self.about("turn").between(0.0, 1.0, count))

    def headings(self, ups: Array) -> Array:
        """A level unit vector for each up."""
        return units(np.cross(ups, self.directions(len(ups))))

    def noise(self, points: Array) -> Array:
        """Smooth value noise from -1 to 1, with features about one unit apart."""
        lattice = _lattice(self)
        cells = np.floor(points.T)
        weights = smoothsteps(points.T - cells, 0.0, 1.0)
        sides = [
            [(cell % _LATTICE * stride, 1.0 - t), ((cell + 1) % _LATTICE * stride, t)]
            for cell, t, stride in zip(cells.astype(np.int64), weights, (1, _LATTICE, _LATTICE**2), strict=True)
        ]
        total = np.zeros(len(points))
        for (x, x_weight), (y, y_weight), (z, z_weight) in itertools.product(*sides):
            total += lattice[x + y + z] * x_weight * y_weight * z_weight
        return total


@lru_cache(16)
def _lattice(rng: Rng) -> Array:
    return rng.between(-1.0, 1.0, _LATTICE**3)


def spiral(count: int) -> Array:
    """A Fibonacci sphere: unit vectors spread evenly, each a golden angle round from the one above."""
    steps = np.arange(count)
    return _on_sphere(1.0 - (2.0 * steps + 1.0) / count, steps * 0.3819660112501051)


def _on_sphere(heights: Array, turns: Array) -> Array:
    cosines, sines = circle(turns)
    widths = np.sqrt(1.0 - heights * heights)
    return np.stack([cosines * widths, sines * widths, heights], axis=-1)
