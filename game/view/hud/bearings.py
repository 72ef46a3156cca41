"""Bearings on the surface of a spherical planet."""

import math
from functools import lru_cache

from game.client.frame import Viewpoint
from game.core.vec import Vec3, cross, dot, tangent


def bearing_of(viewpoint: Viewpoint, direction: Vec3) -> float:
    """The angle to turn to the right, from -pi to pi, in order to face along `direction`."""
    ahead, right = _level_axes(viewpoint.forward, viewpoint.up)
    return math.atan2(dot(direction, right), dot(direction, ahead))


@lru_cache(maxsize=1)
def _level_axes(forward: Vec3, up: Vec3) -> tuple[Vec3, Vec3]:
    ahead = tangent(forward, up)
    return ahead, cross(ahead, up)


def on_horizon(viewpoint: Viewpoint, place: Vec3) -> Vec3:
    """The point level with the camera that one walks towards to reach `place`, however far round the planet it is."""
    return viewpoint.position + tangent(place - viewpoint.position, viewpoint.up) * 30.0
