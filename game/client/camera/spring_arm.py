"""The spring arm: it holds a camera out from a safe point, and shortens to keep it from clipping the world."""

import math
from typing import Annotated, Any, cast

from game.core.kernels import ArrayLayout, Table, Vector, inline, kernel, new_row
from game.core.scalars import clamp, mix, smoothstep
from game.core.vec import Vec3, cross, dot, length, store, tangent, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray, sweep_ball
from game.tuning.camera import BoomSettings
from game.tuning.tuning import packed

_RAYS_A_SIDE = 10
_FAN_RAYS = 3 * _RAYS_A_SIDE  # left, above and right: the ground below never comes as a surprise
_FANS_A_SECOND = 60  # at a higher frame rate, each frame traces only its share of the rays
_GOLDEN = 0.618034  # shifts the fan each time, so that no gap between two rays stays unseen
_SETTLED = 0.02  # an arm so near to its goal is still held there


class ArmProbe:
    """The worst obstacle that one ray of the fan has met and can still see."""

    known: bool
    point: Vector


class Arm:
    radius: float  # of the sphere that it carries
    room: float  # how long the arm may be now
    hold: float  # seconds until it may grow
    shift: float  # of the fan, as a fraction of the gap between two rays
    next_ray: int
    probes: Annotated[Table[ArmProbe], ArrayLayout(ArmProbe, (_FAN_RAYS,))]


class SpringArm:
    """Carries a sphere of `radius`. It pulls in at once and eases out, the same at any frame rate."""

    def __init__(self, collision: CollisionWorld, settings: BoomSettings, radius: float) -> None:
        self._collision, self._settings = collision, packed(settings)
        self._arm = new_row(Arm, radius=radius, room=settings.length)

    def resize(self, length: float) -> None:
        """An unobstructed arm takes its new length at once."""
        if self._arm.room >= self._settings.length - _SETTLED:
            self._arm.room = length
        self._arm.room = min(self._arm.room, length)
        cast(Any, self._settings).length = length  # a record, and this arm's own

    def room(self, start: Vec3, direction: Vec3, elapsed: float) -> float:
        """How far the sphere may go along the unit `direction`. It must be free at `start`. Call once a frame."""
        return extend_arm(self._arm, self._settings, self._collision, start, direction, elapsed)


@kernel
def extend_arm(
    arm: Arm, settings: BoomSettings, collision: CollisionWorld, start: Vec3, direction: Vec3, elapsed: float
) -> float:
    reach = settings.length + settings.margin
    free = reach * sweep_ball(collision, start, start + direction * reach, arm.radius).fraction
    goal = max(free - settings.margin, 0.0)
    if settings.fan_degrees > 0.0:
        goal = min(goal, _anticipate(arm, settings, collision, start, direction, elapsed))

    if goal < arm.room:
        arm.room = mix(goal, arm.room, math.exp(-elapsed / settings.ease_in_seconds))
    else:
        arm.room = mix(goal, arm.room, math.exp(-max(elapsed - arm.hold, 0.0) / settings.ease_out_seconds))
    arm.room = min(arm.room, free)
    held_in = goal < min(arm.room + _SETTLED, settings.length - _SETTLED)
    arm.hold = settings.hold_seconds if held_in else max(arm.hold - elapsed, 0.0)
    return arm.room


@inline
def _anticipate(
    arm: Arm, settings: BoomSettings, collision: CollisionWorld, start: Vec3, direction: Vec3, elapsed: float
) -> float:
    """The length that clears what the arm may hit next, found with a fan of rays around it.

    Each ray also traces to what it hit before, so that a thin pole, once seen, is not lost between two rays.
    """
    across = cross(tangent(direction, unit(start)), unit(start))
    above = cross(across, direction)
    reach, shortest = settings.length + arm.radius, settings.length
    for _ in range(min(math.ceil(elapsed * _FANS_A_SECOND * _FAN_RAYS), _FAN_RAYS)):
        index, arm.next_ray = arm.next_ray, (arm.next_ray + 1) % _FAN_RAYS
        if index == 0:
            arm.shift = (arm.shift + _GOLDEN) % 1.0
        spoke, step = divmod(index, _RAYS_A_SIDE)
        outwards = above if spoke == 1 else across * (spoke - 1.0)
        angle = math.radians(settings.fan_degrees) * (step + arm.shift) / _RAYS_A_SIDE
        probe = arm.probes[index]
        remembered, allowed = probe.known, settings.length
        lines = unit(vec(probe.point) - start), direction * math.cos(angle) + outwards * math.sin(angle)
        probe.known = False
        for attempt in range(0 if remembered else 1, 2):
            trace = ray(collision, start, start + lines[attempt] * reach)
            if trace.hit and _allowed(settings, trace.point - start, direction, arm.radius) < allowed:
                probe.known, allowed = True, _allowed(settings, trace.point - start, direction, arm.radius)
                store(probe.point, trace.point)
    for index in range(_FAN_RAYS):
        if arm.probes[index].known:
            shortest = min(shortest, _allowed(settings, vec(arm.probes[index].point) - start, direction, arm.radius))
    return shortest


@inline
def _allowed(settings: BoomSettings, offset: Vec3, direction: Vec3, radius: float) -> float:
    """An obstacle counts fully where the sphere would touch it, and not at all at the edge of the fan."""
    degrees = math.degrees(math.acos(clamp(dot(unit(offset), direction), -1.0, 1.0)))
    touching = min(math.degrees(radius / length(offset)), settings.fan_degrees / 2.0)
    short_of_it = clamp(length(offset) - radius - settings.margin, 0.0, settings.length)
    return mix(short_of_it, settings.length, smoothstep(degrees, touching, settings.fan_degrees))
