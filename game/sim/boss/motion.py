"""How the boss moves over the crust, and turns. Over a gap it keeps its height, on its wings."""

import math

from game.core.quat import Quat, blend, normalised, oriented
from game.core.scalars import clamp
from game.core.vec import Vec3, carried, cross, dot, length, tangent, turned, unit
from game.sim.boss.state import Boss
from game.sim.limits import TICK

_SETTLING = 7.0  # a second, of the way to its height; more at speed, so that it follows the hills
_RIGHTING = 6.0


def move(boss: Boss, lift: float = 0.0) -> None:
    """One tick along a great circle, `lift` metres above the ground."""
    before, height = boss.up, length(boss.centre)
    up = unit(boss.centre + boss.velocity * TICK)
    floor = boss.ground.floor(up)
    settling = min((_SETTLING + 0.6 * length(boss.velocity)) * TICK, 1.0)
    boss.centre = up * (height + (length(floor.point) + boss.rules.radius + lift - height) * settling)
    boss.velocity, boss.heading = carried(boss.velocity, before, up), tangent(carried(boss.heading, before, up), up)
    boss.is_over_gap = boss.ground.goes(floor.plate) <= boss.tick


def spin(boss: Boss, axis: Vec3, angle: float) -> None:
    """Turn its body about a unit vector of the world."""
    a, w = axis * math.sin(angle / 2.0), math.cos(angle / 2.0)
    b = Vec3(*boss.rotation[:3])
    boss.rotation = normalised(Quat(*(b * w + a * boss.rotation.w + cross(a, b)), w * boss.rotation.w - dot(a, b)))


def roll(boss: Boss) -> None:
    spin(boss, unit(cross(boss.up, boss.velocity)), length(boss.velocity) * TICK / boss.rules.radius)


def face(boss: Boss, tilt: float = 0.0) -> None:
    """Bring its face round to its heading, leaning `tilt` radians to the side."""
    upright = oriented(turned(boss.up, boss.heading, tilt), boss.heading)
    boss.rotation = blend(boss.rotation, upright, _RIGHTING * TICK)


def steer(boss: Boss, goal: Vec3, degrees_per_second: float) -> None:
    up, most = boss.up, math.radians(degrees_per_second) * TICK
    towards = tangent(goal - boss.centre, up)
    astray = math.atan2(dot(cross(boss.heading, towards), up), dot(boss.heading, towards))
    boss.heading = turned(boss.heading, up, clamp(astray, -most, most))


def ahead(boss: Boss, metres: float) -> Vec3:
    """The point so far along its heading, at the height of its foot."""
    size = length(boss.centre) - boss.rules.radius
    return (boss.up * math.cos(metres / size) + boss.heading * math.sin(metres / size)) * size
