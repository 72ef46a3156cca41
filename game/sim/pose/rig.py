"""Bones and inverse kinematics.

A pose is built in the character's own frame: the root at the origin, x to its right, y ahead and z up.
"""

import math

from game.core.kernels import inline
from game.core.quat import Quat, oriented, store_quat
from game.core.scalars import clamp
from game.core.vec import Vec3, carried, cross, length, store, unit
from game.sim.net_state import Bone

_LEAST_REACH = 0.2  # of a limb's length: no joint folds flat
_MOST_REACH = 0.999


@inline
def compose(outer: Quat, inner: Quat) -> Quat:
    """The rotation `inner`, followed by `outer`."""
    return Quat(
        outer.w * inner.x + outer.x * inner.w + outer.y * inner.z - outer.z * inner.y,
        outer.w * inner.y - outer.x * inner.z + outer.y * inner.w + outer.z * inner.x,
        outer.w * inner.z + outer.x * inner.y - outer.y * inner.x + outer.z * inner.w,
        outer.w * inner.w - outer.x * inner.x - outer.y * inner.y - outer.z * inner.z,
    )


@inline
def tilted(angles: Vec3) -> Quat:
    """Turned left by `angles.z`, then leant right by `angles.y`, then pitched up by `angles.x`; in radians.

    Poses are mixed as angles, which never flip the other way round as blended rotations can.
    """
    pitch, roll, yaw = angles.x * 0.5, angles.y * 0.5, angles.z * 0.5
    sine_x, cosine_x, sine_y, cosine_y = math.sin(pitch), math.cos(pitch), math.sin(roll), math.cos(roll)
    tilt = Quat(sine_x * cosine_y, cosine_x * sine_y, sine_x * sine_y, cosine_x * cosine_y)
    return compose(tilt, Quat(0.0, 0.0, math.sin(yaw), math.cos(yaw)))


@inline
def place(bone: Bone, centre: Vec3, rotation: Quat) -> None:
    store(bone.position, centre)
    store_quat(bone.rotation, rotation)


@inline
def place_limb(
    upper: Bone, lower: Bone, upper_length: float, lower_length: float, start: Vec3, goal: Vec3, rest: Vec3, bend: Vec3
) -> Vec3:
    """Reach from `start` towards `goal` with two bones, and return where they end.

    The joint points along `bend` when the limb points along `rest`, and is carried along from there, so it
    could flip only if the limb pointed straight against `rest`. Each bone's z axis points towards the trunk.
    """
    full = upper_length + lower_length
    along = unit(goal - start)
    span = clamp(length(goal - start), full * _LEAST_REACH, full * _MOST_REACH)
    outward = carried(bend, rest, along)
    ahead = (span * span + upper_length * upper_length - lower_length * lower_length) / (2.0 * span)
    joint = start + along * ahead + outward * math.sqrt(max(upper_length * upper_length - ahead * ahead, 0.0))
    end = start + along * span
    hinge = cross(along, outward)
    _place_bone(upper, start, joint, hinge)
    _place_bone(lower, joint, end, hinge)
    return end


@inline
def _place_bone(bone: Bone, start: Vec3, end: Vec3, hinge: Vec3) -> None:
    axis = unit(start - end)
    place(bone, (start + end) * 0.5, oriented(axis, cross(axis, hinge)))
