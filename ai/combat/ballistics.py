"""Ballistics: leading a moving target, and finding a clear arc for a lobbed projectile."""

import math
from enum import IntEnum

from game.core.geometry import nearest_fraction
from game.core.kernels import inline, kernel
from game.core.vec import ZERO, Vec3, length, lerp, unit
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.limits import TICK
from game.tuning.weapons import Projectile

_LONGEST_LEAD = 0.8  # seconds
_STEP_SECONDS = 0.125
_DIRECT_HIT = 0.7  # metres from the mark


class Arc(IntEnum):
    LOW = 0
    HIGH = 1
    BLOCKED = 2


@inline
def _launch_velocity(offset: Vec3, drift: Vec3, fall: Vec3, drag: float, seconds: float) -> Vec3:
    """The velocity that covers `offset` in `seconds`, to a target whose own velocity is `drift`."""
    coast = (1.0 - math.exp(-drag * seconds)) / drag
    return (offset + drift * min(seconds, _LONGEST_LEAD) - fall * ((seconds - coast) / drag)) / coast


@kernel
def firing_line(muzzle: Vec3, mark: Vec3, drift: Vec3, bullet: Projectile, gravity: float, high: bool) -> Vec3:
    """The direction that meets a moving mark. A bullet that falls has a low arc and a `high` one."""
    offset = mark - muzzle
    if bullet.gravity == 0.0:
        return unit(offset + drift * min(length(offset) / bullet.speed, _LONGEST_LEAD))
    fall, drag = unit(muzzle * 2.0 + mark) * (-bullet.gravity * gravity), max(bullet.drag, 1e-3)
    # The speed needed is least for one time of flight, and each arc is on one side of that.
    easiest = math.sqrt(2.0 * length(offset) / length(fall))
    extreme = max(bullet.seconds, easiest) if high else 0.0
    for _ in range(12):
        middle = (easiest + extreme) / 2.0
        if length(_launch_velocity(offset, drift, fall, drag, middle)) < bullet.speed:
            easiest = middle
        else:
            extreme = middle
    return unit(_launch_velocity(offset, drift, fall, drag, max(easiest, TICK)))


@kernel
def open_arc(muzzle: Vec3, mark: Vec3, bullet: Projectile, gravity: float, collision: CollisionWorld) -> int:
    """The lowest arc that meets nothing on its way. A high one need only come down within its blast."""
    for high in range(2):
        position, velocity = muzzle, firing_line(muzzle, mark, ZERO, bullet, gravity, high == 1) * bullet.speed
        near = max(_DIRECT_HIT, 0.5 * bullet.blast.radius * high)
        for _ in range(int(bullet.seconds / _STEP_SECONDS)):
            change = (velocity * -bullet.drag - unit(position) * (bullet.gravity * gravity)) * _STEP_SECONDS
            flown = ray(collision, position, position + (velocity + change * 0.5) * _STEP_SECONDS)
            if length(lerp(position, flown.point, nearest_fraction(position, flown.point, mark)) - mark) < near:
                return Arc.HIGH.value if high else Arc.LOW.value
            if flown.hit:
                break
            position, velocity = flown.point, velocity + change
    return Arc.BLOCKED.value
