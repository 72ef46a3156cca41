"""The billiard moon's landform: cloth, and three pairs of pockets. Each lies exactly opposite its twin.

A chalk line runs round the moon through every two pairs, so that any line leads to a pocket.
"""

import itertools
from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from game.core.arrays import circle, dots, smoothsteps, units
from game.core.kernels import Array
from game.planet.landforms.cube_sphere import CubeSphere
from game.planet.landforms.settings import PocketsSettings
from game.planet.landforms.sphere_grid import Grid, clearances
from game.planet.planet import Surface
from game.planet.rng import spiral
from game.planet.terrain import NO_PLATE, Feature, Fixtures, Ground, Paintwork

# Metres from a pocket's middle.
_FLOOR = 1.9
_THROAT = 2.8  # the surface of a pocket begins here, so that treading on the lip does nothing
_MOUTH = 3.2
_BRASS = 3.7
_COLLAR = 5.0
_CLEAR = 8.0  # whoever comes up lands within this
_JAWS = 10.5

_DEPTH = 4.5
_PAIRS = 3
_LINE = 0.2  # half the width of a chalk line
_CELL = 2.0  # metres between the mesh's points, so that several lie on each pocket's floor
_CANDIDATES = 1500
_DARK, _GILT, _CHALK = 0x080410, 0xE8B050, 0xE8F0E8


class Pockets(Feature):
    def __init__(self, settings: PocketsSettings, ground: Ground) -> None:
        self._settings, self._radius, self._rng = settings, ground.radius, ground.rng.about("pockets")
        axes = _axes(ground)
        self._middles = np.concatenate([axes, -axes])
        self._lines = [units(np.cross(first, second)) for first, second in itertools.combinations(axes, 2)]

    def grid(self) -> Grid:
        return CubeSphere.with_cells(self._radius, _CELL).grid([0.0])

    def edges(self) -> Iterable[Callable[[Array], Array]]:
        yield from (partial(self._outside, reach) for reach in (_MOUTH, _COLLAR, _BRASS, _FLOOR, _THROAT))
        yield from (partial(self._beside, line * side) for line in self._lines for side in (1.0, -1.0))

    def elevations(self, ups: Array, heights: Array) -> Array:
        """Twins are the same shape at the same height, so whoever fits in one fits in the other."""
        out = self._outside(0.0, ups)
        sunk = np.clip((_MOUTH - out) / (_MOUTH - _FLOOR), 0.0, 1.0) * _DEPTH
        lowered: Array = heights * smoothsteps(out, _COLLAR, _CLEAR + 2.0) - sunk
        return lowered

    def paint(self, work: Paintwork) -> None:
        out = self._outside(0.0, work.ups)
        work.surfaces[:] = Surface.FELT
        for line in self._lines:
            work.fill(np.abs(dots(work.ups, line)) * self._radius < _LINE, _CHALK, 0.03)
        work.fill(out < _COLLAR, work.palette.rock)
        work.fill(out < _BRASS, _GILT, 0.25)
        work.fill(out < _MOUTH, _DARK)
        work.fill(out < _THROAT, _DARK, surface=Surface.POCKET)

    def room(self, ups: Array) -> Array:
        return self._outside(_CLEAR, ups)

    def plates(self, ups: Array) -> Array:
        """A pocket falls whole."""
        nearest = dots(ups[:, np.newaxis], self._middles).argmax(axis=1)
        return np.where(self._outside(_COLLAR, ups) < 0.0, nearest, NO_PLATE)

    def fixtures(self) -> Iterable[Fixtures]:
        """Two cushions meet at each pocket, like the corner of a table."""
        ahead = self._rng.headings(self._middles)
        aside = np.cross(ahead, self._middles)
        cosine, sine = circle(1.0 / 8.0)
        for side in (1.0, -1.0):
            ups = units(self._middles + (ahead * cosine + aside * (sine * side)) * (_JAWS / self._radius))
            yield Fixtures([self._settings.jaw] * len(ups), ups, units(np.cross(ups, self._middles)))

    def _outside(self, reach: float, ups: Array) -> Array:
        return clearances(ups, self._radius, self._middles, np.full(len(self._middles), reach))

    def _beside(self, line: Array, ups: Array) -> Array:
        return dots(ups, line) * self._radius - _LINE


def _axes(ground: Ground) -> Array:
    """One direction for each pair, with both ends as far as can be from the zones and from the other pockets."""
    candidates = spiral(_CANDIDATES)
    room = np.minimum(ground.outside_clearings(candidates), ground.outside_clearings(-candidates))
    axes = []
    for _ in range(_PAIRS):
        axes.append(candidates[room.argmax()])
        ends = np.array([axes[-1], -axes[-1]])
        room = np.minimum(room, 0.3 * clearances(candidates, ground.radius, ends, np.zeros(2)))
    return np.array(axes)
