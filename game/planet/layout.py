"""Arrangements of props that are drawn on a flat plan, and wrapped onto level ground."""

import math
from dataclasses import dataclass

import numpy as np

from game.core.arrays import along_axes, circle, lengths, units
from game.core.kernels import Array, Table, new_table
from game.planet.biome import Prop
from game.planet.catalogue import PropCatalogue
from game.planet.planet import Placement
from game.planet.rng import Rng


@dataclass(frozen=True)
class PropLayout:
    """Metres to the right of and ahead of a point on a sphere. Lines along y meet as meridians do."""

    origin: Array
    ahead: Array

    def points(self, places: Array, lift: Array | float = 0.0) -> Array:
        """Where (..., 2) places lie on the sphere, or `lift` above it."""
        radius = lengths(self.origin)
        (cos_x, sin_x), (cos_y, sin_y) = (circle(places[..., axis] / (radius * math.tau)) for axis in (0, 1))
        lifted: Array = self._to_planet(sin_x * cos_y, sin_y, cos_x * cos_y) * np.asarray(radius + lift)[..., None]
        return lifted

    def headings(self, places: Array, degrees: Array | float) -> Array:
        """The plan's y direction at each place, turned anticlockwise."""
        cos_x, sin_x = circle(places[..., 0] / (lengths(self.origin) * math.tau))
        right = self._to_planet(cos_x, np.zeros_like(cos_x), -sin_x)
        cosine, sine = circle(np.asarray(degrees)[..., np.newaxis] / 360.0)
        return units(np.cross(units(self.points(places)), right) * cosine - right * sine)

    def place(self, props: list[Prop], catalogue: PropCatalogue, rng: Rng) -> Table[Placement]:
        places = np.array([prop.at for prop in props]).reshape(-1, 2)
        placements = new_table(Placement, len(props))
        placements["model"] = catalogue.choose([prop.model for prop in props], rng.below(60, len(props)))
        placements["position"] = self.points(places, np.array([prop.lift for prop in props]))
        placements["heading"] = self.headings(places, np.array([prop.turn for prop in props]))
        placements["scale"] = 1.0
        return placements

    def _to_planet(self, right: Array, ahead: Array, up: Array) -> Array:
        vertical = units(self.origin)
        return along_axes(np.stack([right, ahead, up], axis=-1), np.cross(self.ahead, vertical), self.ahead, vertical)
