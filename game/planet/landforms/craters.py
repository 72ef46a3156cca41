"""Craters with raised rims. Some hold a pool of lava."""

from collections.abc import Callable, Iterable

import numpy as np

from game.core.arrays import smoothsteps
from game.core.kernels import Array
from game.planet.landforms.circles import Circles
from game.planet.landforms.settings import CratersSettings
from game.planet.planet import Surface
from game.planet.terrain import Feature, Ground, Paintwork

_BANK = 5.5  # metres from the rim down to the plain
_FLOOR = 0.55  # the radius of the level floor, which lava fills, as a share of the rim's
_RIM, _DEPTH = 0.13, 0.09  # above and below the plain, as shares of the radius. The inner wall is under 37 degrees
_SCORCH = 3.0  # metres of shore that the lava lights


class Craters(Feature):
    def __init__(self, settings: CratersSettings, ground: Ground) -> None:
        self._settings, self._radius, self._rng = settings, ground.radius, ground.rng.about("craters")
        self.craters = Circles(ground, self._rng, settings.radius, _BANK, settings.area)
        self._molten = self._rng.about("lava").between(0.0, 1.0, len(self.craters.ups)) < settings.lava_share

    def edges(self) -> Iterable[Callable[[Array], Array]]:
        return [lambda ups: self._beyond_floor(*self.craters.nearest(ups))]

    def elevations(self, ups: Array, heights: Array) -> Array:
        crater, outside = self.craters.nearest(ups)
        radius, plain = self.craters.radii[crater], self.craters.heights[crater] * 0.7
        wall = np.clip(self._beyond_floor(crater, outside) / ((1.0 - _FLOOR) * radius), 0.0, 1.0)
        bowl = plain + radius * ((_RIM + _DEPTH) * wall * (0.5 + 0.5 * wall) - _DEPTH)
        down = np.clip(outside / _BANK, 0.0, 1.0)
        return np.asarray(bowl + (heights - bowl) * down * (1.5 - 0.5 * down))

    def paint(self, work: Paintwork) -> None:
        crater, outside = self.craters.nearest(work.ups)
        work.colours[:, :3] *= (1.0 + 0.3 * smoothsteps(np.abs(outside), 2.0, 0.5) - 0.3 * (outside < -1.0))[:, None]
        shore = np.where(self._molten[crater], self._beyond_floor(crater, outside), _SCORCH)
        lit = np.flatnonzero(shore < _SCORCH)
        heat = smoothsteps(shore[lit], _SCORCH, -1.0)[:, np.newaxis]
        work.colours[lit] += ((170.0, 50.0, 30.0, 30.0) - work.colours[lit]) * heat
        pool = np.flatnonzero(shore < 0.0)
        work.fill(pool, self._settings.colour, 0.24, Surface.LAVA)
        swirl = self._rng.noise(work.ups[pool] * (self._radius / 2.5)) + self._rng.between(-0.4, 0.4, len(pool))
        work.colours[pool, 1] *= 1.0 + 0.45 * swirl

    def room(self, ups: Array) -> Array:
        """Only the floor of a dry crater, and the plain, take props."""
        crater, outside = self.craters.nearest(ups)
        on_floor = np.where(self._molten[crater], -np.inf, -self._beyond_floor(crater, outside))
        return np.asarray(np.maximum(outside, on_floor))

    def spawn_room(self, ups: Array) -> Array:
        return self.craters.nearest(ups)[1] - _BANK / 2.0

    def _beyond_floor(self, crater: Array, outside: Array) -> Array:
        return np.asarray(outside + (1.0 - _FLOOR) * self.craters.radii[crater])
