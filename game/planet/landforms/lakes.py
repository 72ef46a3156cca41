"""Frozen lakes. Their ice is a few floes, each a plate that can be shot away."""

from collections.abc import Callable, Iterable

import numpy as np

from game.core.arrays import along_axes, circle, dots, smoothsteps, units
from game.core.kernels import Array
from game.planet.landforms.circles import Circles
from game.planet.landforms.settings import LakesSettings
from game.planet.planet import Surface
from game.planet.terrain import NO_PLATE, Feature, Ground, Paintwork, PlateWork

_BANK = 7.0
_BAYS = 2.0  # metres by which the shore may lie inside its circle
_RING = 6  # floes round the one in the middle
_SUNK = 0.7


class Lakes(Feature):
    def __init__(self, settings: LakesSettings, ground: Ground) -> None:
        self._settings, self._radius, self._rng = settings, ground.radius, ground.rng.about("lakes")
        self.lakes = Circles(ground, self._rng, settings.radius, _BANK, settings.area)
        ups, ahead = self.lakes.ups[:, np.newaxis], self._rng.headings(self.lakes.ups)[:, np.newaxis]
        cosines, sines = circle(np.arange(_RING) / _RING)
        ring = np.concatenate([[(0.0, 0.0, 0.0)], np.stack([cosines, sines, np.zeros(_RING)], axis=1)])
        spread = (0.65 * self.lakes.radii / ground.radius)[:, np.newaxis, np.newaxis]
        self._floes = units(ups + along_axes(ring, np.cross(ahead, ups), ahead, ups) * spread)  # by lake

    def edges(self) -> Iterable[Callable[[Array], Array]]:
        return [self.room]

    def elevations(self, ups: Array, heights: Array) -> Array:
        lake, outside = self._shores(ups)
        level = self.lakes.heights[lake] * 0.6 - _SUNK
        return np.asarray(level + (heights - level) * smoothsteps(outside, 0.0, _BANK))

    def paint(self, work: Paintwork) -> None:
        floes = self.plates(work.ups)
        ice = floes != NO_PLATE
        work.fill(ice, self._settings.colour, 0.02, Surface.ICE)
        shades = self._rng.about("shades").between(0.95, 1.05, len(self._floes) * (_RING + 1))
        shades *= np.tile([0.7, *[0.88, 1.12] * (_RING // 2)], len(self._floes))
        work.colours[ice, :3] *= shades[floes[ice], np.newaxis]

    def room(self, ups: Array) -> Array:
        return self._shores(ups)[1]

    def spawn_room(self, ups: Array) -> Array:
        """Nobody arrives at the brink of what may be a hole by then."""
        return self.room(ups) - 3.0

    def plates(self, ups: Array) -> Array:
        lake, outside = self._shores(ups)
        plates, ice = np.full(len(ups), NO_PLATE), np.flatnonzero(outside < 0.0)
        plates[ice] = lake[ice] * (_RING + 1) + dots(ups[ice, np.newaxis], self._floes[lake[ice]]).argmax(axis=1)
        return plates

    def mark_plates(self, work: PlateWork) -> None:
        work.pieces["toughness"][work.labels != NO_PLATE] = self._settings.toughness

    def _shores(self, ups: Array) -> tuple[Array, Array]:
        """The nearest lake, and the metres to its shore."""
        lake, outside = self.lakes.nearest(ups)
        near = np.flatnonzero(outside < _BANK)
        bays = (self._rng.about("bays").noise(ups[near] * (self._radius / 7.0)) + 1.0) * (_BAYS / 2.0)
        outside[near] += bays * smoothsteps(outside[near], _BANK, 0.0)
        return lake, outside
