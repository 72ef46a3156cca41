"""Rings that lie on uneven ground."""

import numpy as np

from game.core.arrays import circle, units
from game.core.kernels import Array
from game.core.vec import X_AXIS, Vec3, cross, length, tangent, unit
from game.planet.planet import Planet
from game.planet.traces import ray

_ABOVE, _BELOW = 2.0, 5.0  # the ground is looked for between these, from the height of the middle
_LIFT = 0.1


def draped_ring(planet: Planet, middle: Vec3, radius: float, segments: int) -> Array:
    """`segments + 1` points just above the ground. The last is the first again."""
    ahead = tangent(X_AXIS, unit(middle))
    cosines, sines = circle(np.arange(segments + 1) / segments)
    ups = units((np.outer(cosines, ahead) + np.outer(sines, cross(unit(middle), ahead))) * radius + middle)
    level, heights = length(middle), []
    for up in map(Vec3._make, ups.tolist()):
        ground = ray(planet.collision, up * (level + _ABOVE), up * (level - _BELOW))
        heights.append(length(ground.point) if ground.hit else level)
    points: Array = ups * (np.array(heights)[:, np.newaxis] + _LIFT)
    return points
