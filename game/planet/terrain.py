"""The ground: layers of noise, levelled around clearings."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from game.core.arrays import centres, dots, face_normals, lengths, smoothsteps, units
from game.core.kernels import Array
from game.core.shapes import channels, icosphere_grid
from game.planet.biome import Palette, ReliefLayer
from game.planet.planet import Mesh, Surface
from game.planet.rng import Rng

_SUBDIVISIONS = 6
_JITTER = 0.004  # of the radius: under a quarter of an edge, so that no triangle folds over
_BANK = 12.0  # metres over which a clearing blends into the hills
_FORMS: dict[str, Callable[[Array], Array]] = {  # each reshapes noise, and keeps it between -1 and 1
    "hills": lambda noise: noise,
    "ridges": lambda noise: 1.0 - 2.0 * np.abs(noise),
    "peaks": lambda noise: smoothsteps(noise, 0.3, 0.9),
    "pits": lambda noise: -smoothsteps(noise, 0.2, 0.6),
    "terraces": lambda noise: np.rint(noise * 3.0) / 3.0,
}


class Clearing(NamedTuple):
    """Level ground: part of a true sphere."""

    up: Array
    reach: float
    elevation: float  # above the planet's radius


@dataclass(frozen=True)
class Ground:
    rng: Rng
    radius: float
    relief: list[ReliefLayer]
    clearings: tuple[Clearing, ...] = ()

    def elevations(self, ups: Array) -> Array:
        """How far the ground lies above the planet's radius, in each direction."""
        heights = np.zeros(len(ups))
        for layer in self.relief:
            noise = self.rng.about(f"hills {layer.width}").noise(ups * (self.radius / layer.width))
            heights += _FORMS[layer.form](noise) * layer.height
        for clearing in self.clearings:
            wild = smoothsteps(lengths(ups - clearing.up) * self.radius, clearing.reach, clearing.reach + _BANK)
            heights = clearing.elevation + (heights - clearing.elevation) * wild
        return heights

    def points(self, ups: Array) -> Array:
        """The ground in each direction. The mesh cuts corners between such points, by up to a hand's width."""
        return ups * (self.radius + self.elevations(ups))[:, np.newaxis]

    def unevenness(self, ups: Array, reaches: Array) -> Array:
        """The most that the ground rises or falls at some distance from each of `ups`."""
        ahead = self.rng.headings(ups) * (reaches / self.radius)[:, np.newaxis]
        aside = np.cross(ahead, ups)
        around = units(np.concatenate([ups, ups + ahead, ups - ahead, ups + aside, ups - aside]))
        here, *others = self.elevations(around).reshape(5, -1)
        worst: Array = np.abs(np.array(others) - here).max(axis=0)
        return worst

    def mesh(self, palette: Palette) -> Mesh:
        ups, faces = _grid()
        points = self.points(units(ups + self.rng.about("jitter").directions(len(ups)) * _JITTER))
        corners = points[faces]
        return Mesh(corners.astype(np.float32), self._colours(corners, palette), np.full(len(faces), Surface.GROUND))

    def _colours(self, corners: Array, palette: Palette) -> Array:
        middles = centres(corners)
        dark, light, rock = (np.array(channels(colour)) for colour in (*palette.ground, palette.rock))
        patches = self.rng.about("patches").noise(middles / 8.0)
        speckle = self.rng.about("speckle").between(-0.1, 0.1, len(corners))
        lightness = np.clip(0.33 + patches * 0.6 + (lengths(middles) - self.radius) * 0.1, 0.1, 0.9) + speckle
        colours = dark + (light - dark) * lightness[:, np.newaxis]
        bare = smoothsteps(dots(face_normals(corners), units(middles)), 0.955, 0.91)
        colours += (rock - colours) * bare[:, np.newaxis] * 0.8
        return np.pad(colours, ((0, 0), (0, 1))).astype(np.uint8)


@cache
def _grid() -> tuple[Array, Array]:
    return icosphere_grid(_SUBDIVISIONS)
