"""The plates of the planet's crust. Lava shows between them, and at the end they fly apart."""

from typing import NamedTuple

import numpy as np

from game.core.arrays import centres, lengths, units
from game.core.kernels import Array
from game.planet.planet import Planet
from game.planet.rng import Rng, spiral

_PLATE_WIDTH = 30.0  # so that a crack is always within the horizon
_MOST_PLATES = 200
_WANDERING = ((19.0, 2.6), (6.0, 0.9), (1.3, 0.45))  # the length and the depth of a crack's bends, in metres


class Plates(NamedTuple):
    middles: Array  # (plates, 3) directions
    of_ground: Array  # the plate of each triangle of the terrain
    faults: Array
    """(triangles, 3, 2): at each corner, how far it is to the cracks shared with the two next-nearest plates.

    The distances are signed, so they blend across a triangle, and a crack far thinner than a triangle stays sharp.
    """


_last: list[tuple[Planet, Plates]] = []


def plates_of(planet: Planet) -> Plates:
    """The last planet's result is cached, since the static geometry and the destruction both need it."""
    known = _last[:]
    if not known or known[0][0] is not planet:
        _last[:] = known = [(planet, _divide(planet))]
    return known[0][1]


def _divide(planet: Planet) -> Plates:
    count = min(round(4.0 * np.pi * (planet.radius / _PLATE_WIDTH) ** 2), _MOST_PLATES)
    jitter = Rng(planet.spec.seed).about("plates").directions(count) * (1.5 / np.sqrt(count))
    middles = units(spiral(count) + jitter).astype(np.float32)

    corners = planet.terrain.corners
    bent = corners.copy()
    for length, depth in _WANDERING:
        bent += np.sin((corners[..., (1, 2, 0)] + 0.6 * corners[..., (2, 0, 1)]) * (np.pi / length)) * depth
    ups = units(bent)

    nearness, distances, nearest = centres(ups) @ middles.T, [], []
    for _ in range(3):
        nearest.append(nearness.argmax(axis=1))
        nearness[np.arange(len(ups)), nearest[-1]] = -1.0
        distances.append(lengths(ups - middles[nearest[-1], np.newaxis]) * (planet.radius / 2))
    own, *others = distances
    return Plates(middles, nearest[0], np.stack([other - own for other in others], axis=-1))
