"""Thighs, shins and feet, from the hips to wherever the feet go."""

import math

from game.core.kernels import Table, inline
from game.core.quat import Quat, blend, quat, rotate
from game.core.scalars import smoothstep
from game.core.vec import Z_AXIS, Vec3, unit, vec
from game.sim.net_state import Bone
from game.sim.pose.feet import LEFT, Foot
from game.sim.pose.keyframes import Track
from game.sim.pose.motion import PoseInput
from game.sim.pose.playback import weight
from game.sim.pose.rig import compose, place, place_limb, tilted
from game.tuning.skeleton import Part, Skeleton

# A foot's capsule lies along its z axis, which points from the heel to the toes; its y axis is up.
_LAID_FLAT = Quat(0.0, math.sqrt(0.5), math.sqrt(0.5), 0.0)
_POINTED = tilted(Vec3(-0.45, 0.0, 0.0))
_REST = Vec3(0.0, 0.6, -0.8)  # the middle of a leg's range


@inline
def pose_leg(skeleton: Skeleton, motion: PoseInput, foot: Foot, side: float, bones: Table[Bone]) -> None:
    thigh = Part.LEFT_THIGH.value if side == LEFT else Part.RIGHT_THIGH.value
    shin, boot = thigh + 1, thigh + 2
    shapes, pelvis = skeleton.shapes, bones[Part.PELVIS.value]
    facing, planted = quat(pelvis.rotation), tilted(foot.angles)
    hip = vec(pelvis.position) + rotate(facing, Vec3(side * skeleton.joints.hip_aside, 0.0, 0.0))
    goal = foot.sole + Z_AXIS * (shapes[boot].radius / rotate(planted, Z_AXIS).z)
    splay = 0.12 + 0.2 * motion.crouch + motion.scripted * weight(motion.body, Track.KNEES_OUT)
    knee = unit(Vec3(side * splay, 0.8, 0.6))
    upper, lower = 2.0 * shapes[thigh].half_length, 2.0 * shapes[shin].half_length
    ankle = place_limb(bones[thigh], bones[shin], upper, lower, hip, goal, rotate(facing, _REST), rotate(facing, knee))
    loose = max(smoothstep(foot.lift, 0.0, 0.22), smoothstep(rotate(facing, Vec3(0.0, 1.0, 0.0)).z, 0.85, 1.0))
    rotation = blend(planted, compose(quat(bones[shin].rotation), _POINTED), loose)
    centre = ankle + rotate(rotation, Vec3(0.0, shapes[boot].half_length, 0.0))
    place(bones[boot], centre, compose(rotation, _LAID_FLAT))
