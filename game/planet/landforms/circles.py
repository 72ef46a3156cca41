"""Round places that keep apart from each other, such as mazes, lakes and craters."""

import math

import numpy as np

from game.core.arrays import dots, lengths
from game.core.kernels import Array
from game.planet.landforms.cube_sphere import CubeSphere
from game.planet.landforms.sphere_grid import scattered
from game.planet.rng import Rng
from game.planet.terrain import Ground

_SQUARE = 4.0  # metres. The nearest circle is looked up in a table of squares this wide
_GAP = 6.0  # between two banks: more than a square's diagonal, so that no square meets two circles
_CANDIDATE_SPACING = 12.0
_NOWHERE = 1000.0


class Circles:
    """Each has a radius, and a bank around it over which it blends into the ground."""

    def __init__(self, ground: Ground, rng: Rng, radii: tuple[float, float], bank: float, area: float) -> None:
        """One for each `area` square metres of the planet, as far as the ground has room."""
        self._planet_radius = ground.radius
        ups = scattered(rng, ground.radius, _CANDIDATE_SPACING)
        ups = ups[np.argsort(rng.about("order").between(0.0, 1.0, len(ups)), kind="stable")]
        sizes, room = rng.about("radii").between(*radii, len(ups)), ground.room(ups) - bank
        wanted, chosen = round(4.0 * math.pi * ground.radius * ground.radius / area), list[int]()
        while len(chosen) < wanted and (room > sizes).any():
            chosen.append(index := int((room > sizes).argmax()))
            room = np.minimum(room, lengths(ups - ups[index]) * ground.radius - sizes[index] - 2.0 * bank - _GAP)
        self.count = len(chosen)
        # Without any, one that is far from everywhere stands in, so that every place has a nearest.
        self.ups, self.radii = (ups[chosen], sizes[chosen]) if chosen else (ups[:1], np.array([-_NOWHERE]))
        self.heights = ground.elevations(self.ups)  # of the ground at their middles, as it was

        self._squares = CubeSphere(math.ceil(ground.radius * math.pi / 2.0 / _SQUARE))
        middles = self._squares.within(0.5, 0.5)
        self._nearest, least = np.zeros(len(middles), np.int64), np.full(len(middles), math.inf)
        for index, (up, size) in enumerate(zip(self.ups, self.radii, strict=True)):
            outside = np.sqrt(np.maximum(2.0 - 2.0 * dots(middles, up), 0.0)) * ground.radius - size
            self._nearest[outside < least] = index
            least = np.minimum(least, outside)

    def nearest(self, ups: Array) -> tuple[Array, Array]:
        """The index of the nearest circle, and how far outside it each place lies."""
        index = self._nearest[self._squares.squares(ups)]
        return index, lengths(ups - self.ups[index]) * self._planet_radius - self.radii[index]
