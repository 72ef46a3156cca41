"""The boss's replicated state, and its pose in one view. The pose is both drawn and hit."""

import math
from enum import IntEnum
from typing import Annotated

from game.core.kernels import Array, ArrayLayout, Bits, Vector, inline
from game.core.vec import Vec3, tangent, turned, unit, vec

WEAK_POINTS = 7  # the balls 1 to 7. A hit's `part` is a ball's number
SHELL = 0
EIGHT = 8  # the `part` of the event that pots it

CENTRE_STEPS = 128  # in a metre
MARK_STEPS = 16
RADIUS_STEPS = 16
ORBIT_STEPS = 512  # in a radian
HEADING_BITS = 13
ROTATION_STEPS = 1023
FRACTION_STEPS = 255
HEALTH_BITS = 4  # for each weak point
HEALTH_STEPS = (1 << HEALTH_BITS) - 1

WEAK_RADIUS = 0.24  # this and the next two are in radii of the shell
_ORBIT, _SWAY = 1.36, 0.3


class Stance(IntEnum):
    ABSENT = 0
    ASLEEP = 1
    HATCHING = 2
    STALKING = 3  # on the wing, towards its prey
    AIMING = 4
    CHARGING = 5
    WINDING = 6  # up for a lap
    LAPPING = 7  # round the whole planet
    LEAPING = 8
    STUNNED = 9  # its weak points are out
    LOOSE = 10  # it has none left, and rolls where it is shot
    FALLING = 11
    POTTED = 12


class BossSample:
    """Made in one tick, it says where the boss will be `foresight_ticks` later, as a flock's sample does."""

    x: Annotated[int, Bits(32, signed=True)]
    y: Annotated[int, Bits(32, signed=True)]
    z: Annotated[int, Bits(32, signed=True)]
    rotation_x: Annotated[int, Bits(11, signed=True)]
    rotation_y: Annotated[int, Bits(11, signed=True)]
    rotation_z: Annotated[int, Bits(11, signed=True)]
    rotation_w: Annotated[int, Bits(11, signed=True)]
    heading_u: Annotated[int, Bits(HEADING_BITS, signed=True)]
    heading_v: Annotated[int, Bits(HEADING_BITS, signed=True)]
    progress: Annotated[int, Bits(8)]  # of its stance
    mark_x: Annotated[int, Bits(32, signed=True)]  # the end of a charge, the start of a lap, a landing or the pocket
    mark_y: Annotated[int, Bits(32, signed=True)]
    mark_z: Annotated[int, Bits(32, signed=True)]
    orbit: Annotated[int, Bits(32)]  # how far the weak points have circled
    opening: Annotated[int, Bits(8)]  # and how far out they are
    wings: Annotated[int, Bits(8)]  # how far they are spread
    daze: Annotated[int, Bits(8)]  # when it is full, the boss is stunned
    healths: Annotated[int, Bits(WEAK_POINTS * HEALTH_BITS)]  # the 1 ball's is in the lowest bits
    claimant: Annotated[int, Bits(8)]  # who last struck it while it was loose, plus one
    stance: Annotated[int, Bits(4)]
    bared: Annotated[int, Bits(WEAK_POINTS)]  # a bit for each weak point that comes out
    phase: Annotated[int, Bits(3)]
    radius: Annotated[int, Bits(7)]


class PosedBoss:
    stance: int
    phase: int
    claimant: int
    healths: int
    bared: int
    radius: float
    progress: float
    daze: float
    wings: float
    opening: float
    orbit: float
    orbit_speed: float  # radians a second
    centre: Vector
    velocity: Vector
    heading: Vector
    mark: Vector
    rotation: Annotated[Array, ArrayLayout("f8", (4,))]


@inline
def is_solid(stance: int) -> bool:
    """Whether it can be hit."""
    return Stance.ASLEEP <= stance <= Stance.LOOSE


@inline
def is_fighting(stance: int) -> bool:
    return Stance.HATCHING <= stance <= Stance.LOOSE


@inline
def is_bared(posed: PosedBoss, number: int) -> bool:
    return posed.opening > 0.0 and posed.bared >> (number - 1) & 1 == 1


@inline
def weak_point(posed: PosedBoss, number: int, later: float) -> Vec3:
    """Where a ball is, or will be `later` seconds on if the boss stays. It rises and sinks as it circles."""
    centre = vec(posed.centre)
    up = unit(centre)
    angle = posed.orbit + posed.orbit_speed * later + math.tau * 3.0 * number / WEAK_POINTS
    outwards = unit(turned(tangent(vec(posed.heading), up), up, angle) + up * (_SWAY * math.sin(2.0 * angle + number)))
    inside = 1.0 - WEAK_RADIUS
    return centre + outwards * (posed.radius * (inside + (_ORBIT - inside) * posed.opening))
