"""The meshes of the expedition, and its rings on the ground. Meshes that are tinted for each instance are white."""

from functools import cache

import numpy as np

from game.core.arrays import circle, units
from game.core.kernels import Array
from game.core.shapes import Shape, box, icosphere, join, lathe
from game.core.vec import X_AXIS, Vec3, cross, length, tangent, unit
from game.planet.bvh import CollisionWorld
from game.planet.models.paints import GOLD, IVORY
from game.planet.traces import ray
from game.view.characters.models.parts import facets_of

_WHITE, _PALE = 0xFFFFFF, 0xB8C8E0
_MINT = 0x50F0A0

_ABOVE, _BELOW = 2.0, 5.0  # the ground is looked for between these, from the height of the middle
_LIFT = 0.1


def crystals() -> Shape:
    """A cluster, 1 high."""
    spike = lathe([(0.0, 0.0), (0.2, 0.55), (0.15, 0.76), (0.0, 1.0)], 5)
    spike = spike.painted(_WHITE, 0.2).painted(_PALE, 0.1, where=np.arange(len(spike)) % 3 == 0)
    sides = ((0.62, 34, 0), (0.5, 40, 125), (0.7, 28, 235))
    return join(spike, *(spike.scaled(size).turned("y", lean).turned("z", turn) for size, lean, turn in sides))


def cargo_pack() -> Shape:
    """Crystals in a basket, around the origin. It is scaled as it fills."""
    basket = lathe([(0.0, -0.3), (0.2, -0.3), (0.3, 0.0), (0.33, 0.06), (0.0, 0.0)], 6).painted(0x585078)
    return join(basket, crystals().scaled(1.15, 1.0, 0.95).moved(0, 0, -0.22))


def crests() -> Shape:
    """Each team's suit on a stalk, above the head's middle."""
    ball = lathe([(0.0, -0.055), (0.042, -0.038), (0.057, 0.0), (0.042, 0.038), (0.0, 0.055)], 6)
    lobes = join(ball.moved(-0.048, 0, 0), ball.moved(0.048, 0, 0))
    heart = join(lobes.moved(0, 0, 0.04), lathe([(0.0, -0.1), (0.1, 0.015), (0.0, 0.03)], 8).scaled(1, 0.5, 1))
    foot = lathe([(0.0, -0.11), (0.05, -0.11), (0.0, -0.02)], 6)
    spade = join(heart.scaled(1, 1, -1).moved(0, 0, 0.03), foot)
    diamond = lathe([(0.0, -0.12), (0.08, 0.0), (0.0, 0.12)], 4).turned("z", 45)
    club = join(lobes.scaled(1.2, 1, 1).moved(0, 0, -0.015), ball.moved(0, 0, 0.075), foot)
    stalk = lathe([(0.012, 0.18), (0.008, 0.36)], 3).painted(0x505050)
    raised = (shape.painted(_WHITE, 0.14).moved(0, 0, 0.39) for shape in (spade, heart, diamond, club))
    return join(*(join(stalk, shape).tagged(emblem) for emblem, shape in enumerate(raised)))


def parasol() -> Shape:
    """Held at the origin."""
    canopy = _striped(lathe([(0.0, 1.3), (0.95, 1.05), (0.6, 1.36), (0.0, 1.5)], 12), 12, _WHITE, 0x9890A8, 0.05)
    return join(canopy, lathe([(0.015, 0.0), (0.015, 1.55), (0.0, 1.68)], 4).painted(0x404040))


def boulder() -> Shape:
    """About 1 in radius, with embers in it."""
    rock = icosphere(0).scaled(1.0, 0.75, 0.85).painted(0x48283C)
    return rock.painted(0xFF5A18, 0.3, where=np.arange(len(rock)) % 4 == 0)


@cache
def balloon() -> Shape:
    """A checkpoint's sign: a striped balloon that carries a great key, whose tip is at the origin."""
    outline = [(0.0, 7.0), (0.8, 7.0), (2.4, 9.2), (3.3, 11.2), (3.2, 12.8), (2.1, 14.3), (0.0, 14.9)]
    envelope = _striped(lathe(outline, 12), 12, _MINT, 0xFFF8E8, 0.1)
    collar = lathe([(0.0, 6.6), (0.95, 6.7), (0.95, 7.2)], 12).painted(GOLD, 0.2)
    rope = lathe([(0.04, 4.6), (0.04, 6.7)], 3).painted(IVORY)
    bow = join(*(box(0.72, 0.26, 0.26).moved(0, 0, 0.72).turned("y", 45 * step) for step in range(8))).moved(0, 0, 3.9)
    teeth = (box(0.75, 0.22, 0.3).moved(0.45, 0, height) for height in (0.3, 0.95))
    key = join(bow, lathe([(0.0, 0.0), (0.17, 0.05), (0.17, 3.2)], 6), *teeth).painted(0xFFC030, 0.16)
    return join(envelope, collar, rope, key)


def _striped(lathed: Shape, sides: int, first: int, second: int, glow: float) -> Shape:
    return lathed.painted(first, glow).painted(second, glow, where=facets_of(lathed, sides) % 2 == 0)


def draped_ring(collision: CollisionWorld, middle: Vec3, radius: float, segments: int) -> Array:
    """`segments + 1` points just above the ground. The last is the first again."""
    ahead = tangent(X_AXIS, unit(middle))
    cosines, sines = circle(np.arange(segments + 1) / segments)
    ups = units((np.outer(cosines, ahead) + np.outer(sines, cross(unit(middle), ahead))) * radius + middle)
    level, heights = length(middle), []
    for up in map(Vec3._make, ups.tolist()):
        ground = ray(collision, up * (level + _ABOVE), up * (level - _BELOW))
        heights.append(length(ground.point) if ground.hit else level)
    points: Array = ups * (np.array(heights)[:, np.newaxis] + _LIFT)
    return points
