"""The ground: layers of noise, levelled around clearings, under the features of a biome's landform."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np

from game.core.arrays import centres, dots, face_normals, lengths, smoothsteps, units
from game.core.kernels import Array, Table
from game.core.shapes import channels, icosphere_grid
from game.planet.biome import Palette, ReliefLayer
from game.planet.breaking.pieces import Piece
from game.planet.landforms.sphere_grid import Grid, clearances, cut
from game.planet.planet import Mesh, Surface
from game.planet.rng import Rng

NO_PLATE = -1

_USUAL_RADIUS = 90.0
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


class Fixtures(NamedTuple):
    """Props that a feature places itself, on the ground."""

    names: list[str]
    ups: Array
    headings: Array
    lifts: Array | float = 0.0  # metres above the ground


class Paintwork(NamedTuple):
    """The ground's triangles, while features paint them."""

    ups: Array  # of their middles
    corners: Array
    palette: Palette
    colours: Array  # (n, 4) floats from 0 to 255: sRGB, and glow
    surfaces: Array

    def fill(self, where: Array, colour: int, glow: float = 0.0, surface: Surface | None = None) -> None:
        self.colours[where] = (*channels(colour), glow * 255.0)
        if surface is not None:
            self.surfaces[where] = surface


class PlateWork(NamedTuple):
    """The plates of the crust, while a feature marks those that it has labelled."""

    pieces: Table[Piece]
    labels: Array  # for each piece, the feature's own label; NO_PLATE for others, and for one merged with a site's
    ups: Array  # of the triangles,
    plate_of: Array  # their pieces,
    colours: Array  # and their colours, which may be changed
    ship: Array  # the up vector of its site


class Feature:
    """One part of a landform, laid out for one planet. A subclass overrides what it changes.

    It must leave clearings level, and the ground within `MAX_RELIEF` of the planet's radius.
    """

    paints_all = False  # the usual colours need not be worked out

    def grid(self) -> Grid | None:
        """Triangles to use in place of the usual icosphere."""
        return None

    def edges(self) -> Iterable[Callable[[Array], Array]]:
        """Functions of up vectors. The triangles are cut where each is zero, to make a shore a clean line."""
        return ()

    def elevations(self, ups: Array, heights: Array) -> Array:
        """The new height of the ground in each direction, given the `heights` beneath this feature."""
        return heights

    def paint(self, work: Paintwork) -> None:
        """Change the colours and surfaces of triangles."""

    def room(self, ups: Array) -> Array:
        """Metres to the nearest place where no scattered prop may stand; negative within one."""
        return np.full(len(ups), math.inf)

    def spawn_room(self, ups: Array) -> Array:
        """The same for spawns, and so for checkpoints and the ship."""
        return self.room(ups)

    def plates(self, ups: Array) -> Array:
        """The number of the plate of crust in each direction, or `NO_PLATE` where any plate will do."""
        return np.full(len(ups), NO_PLATE)

    def mark_plates(self, work: PlateWork) -> None:
        """Say how its own plates break, by setting the fields of their pieces."""

    def fixtures(self) -> Iterable[Fixtures]:
        return ()


SomeFeature = TypeVar("SomeFeature", bound=Feature)


@dataclass(frozen=True)
class Ground:
    rng: Rng
    radius: float
    relief: list[ReliefLayer]
    clearings: tuple[Clearing, ...] = ()
    features: tuple[Feature, ...] = ()

    @property
    def coarseness(self) -> float:
        """A factor on the size of features with many triangles, so that a larger planet does not have too many."""
        return math.sqrt(max(self.radius / _USUAL_RADIUS, 1.0))

    def feature(self, kind: type[SomeFeature]) -> SomeFeature | None:
        return next((feature for feature in self.features if isinstance(feature, kind)), None)

    def elevations(self, ups: Array) -> Array:
        """How far the ground lies above the planet's radius, in each direction."""
        heights = np.zeros(len(ups))
        for layer in self.relief:
            noise = self.rng.about(f"hills {layer.width}").noise(ups * (self.radius / layer.width))
            heights += _FORMS[layer.form](noise) * layer.height
        for clearing in self.clearings:
            heights = clearing.elevation + (heights - clearing.elevation) * self._wildness(ups, clearing)
        for feature in self.features:
            heights = feature.elevations(ups, heights)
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

    def wildness(self, ups: Array) -> Array:
        """0 in a clearing, and 1 beyond its bank."""
        return _least([np.ones(len(ups)), *(self._wildness(ups, clearing) for clearing in self.clearings)])

    def outside_clearings(self, ups: Array) -> Array:
        """How far each of `ups` lies outside the nearest clearing."""
        middles, reaches, _ = (np.array(values) for values in zip(*self.clearings, strict=True))
        return clearances(ups, self.radius, middles, reaches)

    def room(self, ups: Array) -> Array:
        """How far each of `ups` lies from where no scattered prop may stand."""
        return _least([self.outside_clearings(ups), *(feature.room(ups) for feature in self.features)])

    def spawn_room(self, ups: Array) -> Array:
        return _least([self.outside_clearings(ups), *(feature.spawn_room(ups) for feature in self.features)])

    def mesh(self, palette: Palette) -> Mesh:
        """A closed surface. Triangles that share a corner have the same bits for it."""
        grid = next(filter(None, (feature.grid() for feature in self.features)), None) or self._icosphere()
        for edge in (edge for feature in self.features for edge in feature.edges()):
            grid = cut(grid, edge)
        corners = self.points(grid.ups)[grid.faces]
        surfaces = np.full(len(corners), Surface.GROUND)
        is_covered = any(feature.paints_all for feature in self.features)
        beneath = np.zeros((len(corners), 4)) if is_covered else self._colours(corners, palette)
        work = Paintwork(units(centres(corners)), corners, palette, beneath, surfaces)
        for feature in self.features:
            feature.paint(work)
        colours = np.clip(work.colours, 0, 255).astype(np.uint8)
        return Mesh(corners.astype(np.float32), colours, surfaces, np.zeros_like(surfaces))

    def plates(self, ups: Array) -> Array:
        """The plate in each direction, numbered from 0, or `NO_PLATE` where no feature chooses one."""
        plates = np.full(len(ups), NO_PLATE)
        for feature in self.features:
            own = feature.plates(ups)
            plates = np.where(own == NO_PLATE, plates, own + plates.max() + 1)
        return plates

    def _wildness(self, ups: Array, clearing: Clearing) -> Array:
        return smoothsteps(lengths(ups - clearing.up) * self.radius, clearing.reach, clearing.reach + _BANK)

    def _icosphere(self) -> Grid:
        ups, faces = _grid()
        return Grid(units(ups + self.rng.about("jitter").directions(len(ups)) * _JITTER), faces)

    def _colours(self, corners: Array, palette: Palette) -> Array:
        middles = centres(corners)
        dark, light, rock = (np.array(channels(colour)) for colour in (*palette.ground, palette.rock))
        patches = self.rng.about("patches").noise(middles / 8.0)
        speckle = self.rng.about("speckle").between(-0.1, 0.1, len(corners))
        lightness = np.clip(0.33 + patches * 0.6 + (lengths(middles) - self.radius) * 0.1, 0.1, 0.9) + speckle
        colours = dark + (light - dark) * lightness[:, np.newaxis]
        bare = smoothsteps(dots(face_normals(corners), units(middles)), 0.955, 0.91)
        colours += (rock - colours) * bare[:, np.newaxis] * 0.8
        return np.pad(colours, ((0, 0), (0, 1)))


def _least(values: list[Array]) -> Array:
    least: Array = np.minimum.reduce(values)
    return least


@cache
def _grid() -> tuple[Array, Array]:
    return icosphere_grid(_SUBDIVISIONS)
