"""Decodes a net state into the animation's inputs: vectors in the character's own frame, and weights from 0 to 1."""

import math
from typing import NamedTuple

from game.core.kernels import inline
from game.core.quat import Quat, oriented, rotate
from game.core.scalars import clamp, mix, ramp, smoothstep
from game.core.vec import TINY, Vec3, cross, dot, length, lerp, limited, tangent, turned, unit
from game.planet.bvh import CollisionWorld, tick_of
from game.planet.traces import ray
from game.sim.character.limbs import MOST_TWIST
from game.sim.net_state import (
    BLEND_STEPS,
    PHASE_STEPS,
    SWING_STEPS,
    VELOCITY_STEPS,
    Archetype,
    MoveMode,
    NetState,
    gaze_of,
    grip_of,
    inward_of,
    pull_towards,
    root_of,
    velocity_of,
)
from game.sim.pose.keyframes import Track
from game.sim.pose.playback import ClipTime, body_time, handling_time, weight
from game.tuning.movement import Movement

_TURNING = 0.2  # of a traversal move goes to facing the obstacle, and as much to facing the gaze again
_FLOOR_REACH = 2.5
_FLOOR_BACK = 0.3  # from the wall
_BREATH_TICKS = 200
_UNDER_WAY_IN_THE_AIR = 8.0  # m/s. With no ground to keep pace with, the legs need not turn at the first nudge


class PoseInput(NamedTuple):
    root: Vec3
    scale: float  # of the body. Every length below is divided by it, so one set of animations serves every size
    frame: Quat  # from the character's axes to the planet's
    velocity: Vec3
    grip: Vec3
    floor: float  # its height before the wall that is being climbed
    pitch: float  # of the gaze
    speed: float  # over the ground
    pace: float  # that speed, as a fraction of a sprint
    travel: Vec3  # the level direction of travel; it shrinks to nothing at a standstill
    still: float  # 1 at a standstill
    cycle: float  # of the gait; the left foot is under the body at 0
    height: float  # of the top of the head
    crouch: float
    low: float  # down in a slide
    lean: float
    airborne: float
    hanging: float  # from the cable
    reach: float  # of the left arm, along it
    pull: Vec3  # its direction
    twists: tuple[float, float]  # of the left and the right foot, to the left
    pivot: float  # how far a step on the spot has got; negative for the left foot
    breath: float  # 0 with the lungs full, and 1 with them empty
    body: ClipTime
    handling: ClipTime
    scripted: float  # how far the body's clip rules the trunk and the legs


@inline
def read_motion(net_state: NetState, movement: Movement, scale: float, collision: CollisionWorld) -> PoseInput:
    root, gaze, progress = root_of(net_state), gaze_of(net_state), net_state.progress / PHASE_STEPS
    up = unit(root) if length(root) > TINY else Vec3(0.0, 0.0, 1.0)
    heading, grip, floor, low = tangent(gaze, up), grip_of(net_state), -_FLOOR_REACH, progress
    if net_state.mode == MoveMode.TRAVERSE:
        inward = inward_of(net_state)
        before_wall = root + inward * (dot(grip - root, inward) - _FLOOR_BACK)
        floor, low = floor * ray(collision, before_wall, before_wall + up * floor).fraction, 0.0
        turn = math.atan2(dot(cross(heading, inward), up), dot(heading, inward))
        heading = turned(heading, up, turn * smoothstep(min(progress, 1.0 - progress), 0.0, _TURNING))
    frame = oriented(up, heading)
    into_frame = Quat(frame.x, frame.y, frame.z, -frame.w)

    jolt = Vec3(1.0 * net_state.jolt_x, 1.0 * net_state.jolt_y, 1.0 * net_state.jolt_z) / VELOCITY_STEPS
    velocity = rotate(into_frame, velocity_of(net_state) + jolt) / scale
    speed = math.hypot(velocity.x, velocity.y)
    crouch, airborne, body = net_state.crouch / BLEND_STEPS, net_state.airborne / BLEND_STEPS, body_time(net_state)
    under_way = mix(1.0, _UNDER_WAY_IN_THE_AIR, airborne)
    reach = smoothstep(net_state.cabled + net_state.reach_lag / SWING_STEPS, 0.0, 1.0)
    pull = Vec3(1.0 * net_state.pull_lag_x, 1.0 * net_state.pull_lag_y, 1.0 * net_state.pull_lag_z) / SWING_STEPS
    if net_state.cabled:
        pull += pull_towards(grip, root)
    return PoseInput(
        root,
        scale,
        frame,
        velocity,
        rotate(into_frame, grip - root) / scale,
        floor / scale,
        math.asin(clamp(dot(gaze, up), -1.0, 1.0)),
        speed,
        ramp(speed, 0.0, movement.run.sprint_speed),
        Vec3(velocity.x, velocity.y, 0.0) / max(speed, under_way),
        1.0 - ramp(speed, 0.0, under_way),
        net_state.gait / PHASE_STEPS,
        mix(movement.hull.stand_height, movement.hull.crouch_height, crouch),
        crouch,
        low,
        clamp(net_state.lean / BLEND_STEPS, -1.0, 1.0),
        airborne,
        airborne * reach,
        reach,
        rotate(into_frame, limited(pull, 1.0)),
        (_signed(net_state.left_twist) * MOST_TWIST, _signed(net_state.right_twist) * MOST_TWIST),
        _signed(net_state.pivot),
        _breath(net_state, tick_of(collision)) * (1.0 - ramp(speed, 0.0, 2.0)) * (1.0 - airborne),
        body,
        handling_time(net_state),
        weight(body, Track.BODY),
    )


@inline
def _signed(swing: int) -> float:
    return clamp(swing / SWING_STEPS, -1.0, 1.0)


@inline
def _breath(net_state: NetState, tick: int) -> float:
    """It follows the tick, so it costs nothing on the wire. The gait keeps a crowd from breathing as one."""
    if net_state.archetype == Archetype.DUMMY:
        return 0.0
    return 0.5 - 0.5 * math.cos(math.tau * (tick % _BREATH_TICKS / _BREATH_TICKS + net_state.gait / PHASE_STEPS))


@inline
def clear_of_wall(point: Vec3, room: float, headroom: float, motion: PoseInput) -> Vec3:
    """`point`, given `room` before the wall that is being climbed, and `headroom` over the floor at its foot."""
    furthest = motion.grip.y - room + 3.0 * max(point.z - motion.grip.z + 0.05, 0.0)  # free above the ledge
    clear = Vec3(point.x, min(point.y, furthest), max(point.z, motion.floor + headroom))
    return lerp(point, clear, weight(motion.body, Track.BEFORE_WALL))
