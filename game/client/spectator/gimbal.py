"""Angles on a sphere."""

import math

from game.core.scalars import clamp
from game.core.vec import Vec3, carried, cross, dot, tangent, turned

STEEPEST = math.radians(85.0)


class Gimbal:
    """A sphere has no global yaw, so this carries its own north along. No place is then a pole."""

    def __init__(self, up: Vec3, north: Vec3) -> None:
        self.up, self.north = up, tangent(north, up)

    def carry(self, up: Vec3) -> None:
        self.up, self.north = up, tangent(carried(self.north, self.up, up), up)

    def direction(self, yaw: float, pitch: float) -> Vec3:
        """`yaw` runs to the right of north."""
        return turned(self.north, self.up, -yaw) * math.cos(pitch) + self.up * math.sin(pitch)

    def yaw_of(self, direction: Vec3, near: float = 0.0) -> float:
        """Within half a turn of `near`, so that smoothing takes the short way round."""
        yaw = math.atan2(dot(direction, cross(self.north, self.up)), dot(direction, self.north))
        return near + math.remainder(yaw - near, math.tau)

    def pitch_of(self, direction: Vec3) -> float:
        return clamp(math.asin(clamp(dot(direction, self.up), -1.0, 1.0)), -STEEPEST, STEEPEST)
