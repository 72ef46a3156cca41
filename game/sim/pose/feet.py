"""Where the feet go: the stride, the air, and the ground beneath them."""

import math
from typing import NamedTuple

from game.core.kernels import inline
from game.core.quat import Quat, rotate
from game.core.scalars import clamp, mix, ramp, smoothstep
from game.core.vec import Z_AXIS, ZERO, Vec3, lerp, turned
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.pose.keyframes import Track
from game.sim.pose.motion import PoseInput, clear_of_wall
from game.sim.pose.playback import played
from game.tuning.skeleton import Gait

LEFT, RIGHT = -1.0, 1.0

_MOST_PLANTED = 0.6  # of a cycle, at a slow walk
_GROUND_REACH = 0.75  # the ground is sought so far above and below the root,
_GROUND_FADE = 0.55  # and matters less and less from here
_TOE_ROOM = 0.2
_TRAIL = 0.14  # a sprinter's feet push from behind the body
_PIVOT_LIFT = 0.075


class Foot(NamedTuple):
    sole: Vec3  # under the ankle
    angles: Vec3  # while it is planted
    lift: float  # above where it would be planted


class Footing(NamedTuple):
    height: float
    angles: Vec3  # that lay something flat on it


@inline
def hip_turn(motion: PoseInput) -> float:
    """The hips turn into a sidestep, and the other way when backing off, so that the legs never tangle."""
    sidestep = -0.85 * motion.travel.x * clamp(1.0 + 3.0 * motion.travel.y, -1.0, 1.0)
    return sidestep - 0.45 * motion.still


@inline
def place_foot(motion: PoseInput, stride: Gait, side: float) -> Foot:
    """Place a foot as if the ground were level."""
    turn, still = hip_turn(motion), motion.still
    aside = side * (0.08 + 0.1 * still + 0.05 * motion.crouch)
    ahead, lift = _step(motion, stride, side)
    ahead -= _TRAIL * motion.pace
    stance = Vec3(math.cos(turn) * aside, math.sin(turn) * aside - 0.06 * (1.0 - still + motion.crouch), lift)
    twist = motion.twists[0] if side == LEFT else motion.twists[1]
    stance = turned(stance, Z_AXIS, twist) + Z_AXIS * (_PIVOT_LIFT * math.sin(math.pi * max(side * motion.pivot, 0.0)))
    sole = lerp(stance + motion.travel * ahead, _in_the_air(motion, side), motion.airborne)
    keyed = played(motion.body, Track.LEFT_FOOT if side == LEFT else Track.RIGHT_FOOT)
    sole = lerp(sole, clear_of_wall(keyed, _TOE_ROOM, 0.0, motion), motion.scripted)
    angles = Vec3(0.0, 0.0, (turn + twist) * (1.0 - motion.scripted) - side * (0.06 + 0.2 * still))
    return Foot(sole, angles, min(abs(sole.z), abs(sole.z - motion.floor)))


@inline
def _step(motion: PoseInput, stride: Gait, side: float) -> tuple[float, float]:
    """How far a foot is along the direction of travel, and how high. Planted, it goes back as fast as the ground."""
    cycle_length = stride.base + stride.per_speed * motion.speed
    planted = min(stride.planted * (1.0 - 0.25 * motion.crouch) / cycle_length, _MOST_PLANTED)
    phase = (motion.cycle + (side + 1.0) / 4.0 + planted / 2.0) % 1.0
    if phase < planted:
        return (planted / 2.0 - phase) * cycle_length, 0.0
    # The swing leaves and meets the ground at the ground's speed. The heel kicks up early in it.
    swing = (phase - planted) / (1.0 - planted)
    ahead = (planted / 2.0 - phase + smoothstep(swing, 0.0, 1.0)) * cycle_length
    arc = math.sin(math.pi * swing) * (1.0 + 0.75 * motion.pace * motion.travel.y * (1.0 - 2.0 * swing))
    arc *= 1.0 + 2.0 * motion.pace * (swing - 0.5) * (swing - 0.5)
    height = stride.lift * mix(0.2, 1.0, motion.pace) * ramp(motion.speed, 0.0, 1.0) * (1.0 - 0.4 * motion.crouch)
    return ahead, arc * height


@inline
def _in_the_air(motion: PoseInput, side: float) -> Vec3:
    """One knee up while rising, both legs reaching down while falling, and trailing on the cable."""
    falling = smoothstep(-motion.velocity.z, -5.0, 7.0)
    tucked = Vec3(side * 0.11, -0.08 - side * 0.14, 0.25 - side * 0.13)
    reaching = Vec3(side * 0.17, -side * 0.1, 0.1 - side * 0.04)
    sole = lerp(tucked, reaching, falling) - motion.travel * (side * 0.22 * motion.pace)
    trailing = Vec3(side * 0.09, -0.1 + side * 0.1, 0.2 - side * 0.08) - motion.travel * (0.3 * motion.pace)
    sole = lerp(sole, trailing - towards_anchor(motion) * 0.75, motion.hanging)
    return Vec3(sole.x, sole.y, sole.z * (1.0 - 0.6 * motion.crouch) + 0.25 * motion.hanging * motion.pace)


@inline
def towards_anchor(motion: PoseInput) -> Vec3:
    """The level part of the cable's direction."""
    return Vec3(motion.pull.x, motion.pull.y, 0.0)


@inline
def find_ground(collision: CollisionWorld, motion: PoseInput, spot: Vec3, weight: float) -> Footing:
    """The ground above or below `spot`, scaled by `weight`. Ground that is far off or steep fades to level."""
    if weight <= 0.0:
        return Footing(0.0, ZERO)
    frame = motion.frame
    start = motion.root + rotate(frame, Vec3(spot.x, spot.y, _GROUND_REACH) * motion.scale)
    trace = ray(collision, start, motion.root + rotate(frame, Vec3(spot.x, spot.y, -_GROUND_REACH) * motion.scale))
    height = _GROUND_REACH * (1.0 - 2.0 * trace.fraction)
    normal = rotate(Quat(frame.x, frame.y, frame.z, -frame.w), trace.normal)
    weight *= ramp(-abs(height), -_GROUND_REACH, -_GROUND_FADE) * ramp(normal.z, 0.3, 0.6)
    angles = Vec3(math.atan2(-normal.y, normal.z), math.asin(clamp(normal.x, -1.0, 1.0)), 0.0)
    return Footing(height * weight, angles * weight)


@inline
def on_ground(foot: Foot, ground: Footing) -> Foot:
    return Foot(foot.sole + Vec3(0.0, 0.0, ground.height), foot.angles + ground.angles, foot.lift)
