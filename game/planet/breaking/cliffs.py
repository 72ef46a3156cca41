"""What lies under the ground: the sides of the plates, and the molten core that they stand on."""

import numpy as np

from game.core.arrays import lengths, smoothsteps, units
from game.core.kernels import Array
from game.core.shapes import channels, icosphere
from game.planet.breaking.pieces import BEDROCK
from game.planet.breaking.plates import Borders
from game.planet.planet import Mesh, Surface
from game.planet.rng import Rng

_CRUST = 30.0  # metres thick, or a third of a small planet's radius
_SHEER = 2.0, 5.0  # a cliff is upright down to so far below the lowest ground, so that it can be climbed
_CRAGS = 1.1  # metres by which the foot of that part strays sideways
_UNDERCUT = 28.0, 75.0  # metres from the ship, between which the crust stops tapering
_MAGMA = 0xFF7A28


def core_under(radius: float) -> float:
    """The radius of the molten core."""
    return radius - min(_CRUST, radius / 3.0)


def cliffs_along(borders: Borders, pieces: Array, radius: float, ship: Array, rock: int, rng: Rng) -> Mesh:
    """Four triangles under each edge, which belongs to one of `pieces`: first all the upper ones, and then the lower.

    Two plates have the same wall between them, so the crust has no hollows. Under the ship it tapers to a stem.
    """
    tops = np.stack([borders.starts, borders.ends]).astype(np.float64)
    ups, lowest = units(tops), lengths(tops).min()
    noise = [rng.about(name).noise(ups.reshape(-1, 3) * (radius / 3.5)).reshape(2, -1) for name in "xyz"]
    depths = _SHEER[0] + (_SHEER[1] - _SHEER[0]) * (noise[0] + noise[1] + 2.0) / 4.0
    ledges = units(ups + np.stack(noise, axis=-1) * (_CRAGS / radius)) * (lowest - depths)[..., np.newaxis]
    pull = 1.5 * smoothsteps(lengths(ups - ship) * radius, _UNDERCUT[1], _UNDERCUT[0])
    feet = units(ups + ship * pull[..., np.newaxis]) * (core_under(radius) * 0.98)  # within the core's facets

    bands = [(tops, ledges), (ledges, feet)]
    corners = [np.stack(face, axis=1) for (a, b), (c, d) in bands for face in ((b, a, c), (b, c, d))]
    shades = np.repeat([1.0, 0.9, 0.62, 0.55], len(pieces)) * rng.about("shade").between(0.85, 1.1, 4 * len(pieces))
    colours = np.pad(np.minimum(np.outer(shades, channels(rock)), 255), ((0, 0), (0, 1))).astype(np.uint8)
    return Mesh(np.concatenate(corners).astype(np.float32), colours, _stone(len(colours)), np.tile(pieces, 4))


def molten_core(radius: float) -> Mesh:
    ball = icosphere(3).scaled(core_under(radius)).painted(_MAGMA, 1.0)
    return Mesh(ball.corners.astype(np.float32), ball.colours, _stone(len(ball)), np.full(len(ball), BEDROCK))


def _stone(count: int) -> Array:
    return np.full(count, Surface.STONE)
