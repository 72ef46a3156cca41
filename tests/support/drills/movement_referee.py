"""Whether a hull or a camera is in the world, judged by Bullet from the triangles that are drawn."""

import itertools
import math

import numpy as np
from panda3d.core import LPoint3f

from game.core.vec import Vec3, cross, unit
from tests.support.oracle import Oracle

HULL_TOLERANCE = 0.01
NEAR_PLANE = 0.1

_SKY = 60.0  # above the tallest prop
_SLANTS = (Vec3(0.11, 0.07, 0.05), Vec3(-0.06, 0.12, -0.04), Vec3(0.03, -0.09, 0.13))


class Referee(Oracle):
    def __init__(self, *meshes):
        super().__init__(*meshes)
        a, b, c = np.concatenate(meshes).astype(float).transpose(1, 0, 2)
        self._outwards = np.cross(b - a, c - a)

    def buried(self, point):
        """Wholly inside a prop or under the terrain: a line to the sky leaves more solids than it enters.

        A line through an edge counts two faces, so three lines must agree.
        """
        return all(self._exits(point, unit(point) + slant) > 0 for slant in _SLANTS)

    def _exits(self, point, way):
        hits = self._world.ray_test_all(LPoint3f(*point), LPoint3f(*(point + way * _SKY))).get_hits()
        return sum(np.sign(self._outwards[self._triangle(hit)] @ way) for hit in hits)

    def _triangle(self, hit):
        """A body is named after its first triangle."""
        return int(hit.get_node().name) + hit.get_triangle_index()

    def hull_inside(self, feet, height, radius=0.35):
        up = unit(feet)
        bottom, top = feet + up * radius, feet + up * (height - radius)
        return self.touches(bottom, top, radius - HULL_TOLERANCE) or self.buried(bottom)

    def passed_through(self, feet_before, feet, radius=0.35):
        return self.ray(feet_before + unit(feet_before) * radius, feet + unit(feet) * radius) is not None

    def view_clipped(self, view):
        """For a 32:9 window. The rays are exact at the plane's rim; the ball finds what pokes through its middle."""
        half_height = NEAR_PLANE * math.tan(math.radians(view.fov_degrees / 2)) * 9 / 16
        right = unit(cross(view.forward, view.up))
        across, above = right * (half_height * 32 / 9), cross(right, view.forward) * half_height
        middle = view.position + view.forward * NEAR_PLANE
        corners = [middle + across * x + above * y for x in (-1.0, 1.0) for y in (-1.0, 1.0)]
        return (
            any(self.ray(start, end) for start, end in itertools.combinations([view.position, *corners], 2))
            or self.ball_touches(view.position, math.dist(view.position, corners[0]))
            or self.buried(view.position)
        )
