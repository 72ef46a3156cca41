"""The weapon, and the arms that hold it, the cable or a ledge."""

import math
from typing import NamedTuple

from game.core.kernels import Table, inline
from game.core.quat import quat, rotate
from game.core.scalars import mix, ramp, smoothstep
from game.core.vec import ZERO, Vec3, dot, length, lerp, limited, unit, vec
from game.sim.net_state import BLEND_STEPS, PHASE_STEPS, Action, Bone, NetState
from game.sim.pose.feet import LEFT, RIGHT
from game.sim.pose.keyframes import Track
from game.sim.pose.motion import PoseInput, clear_of_wall
from game.sim.pose.playback import played, weight
from game.sim.pose.rig import place, place_limb, tilted
from game.tuning.movement import Movement
from game.tuning.skeleton import Part, Skeleton
from game.tuning.tuning import Tuning
from game.tuning.weapons import Blade, Weapon, WeaponModel

# Every weapon's origin is in the right hand.
FOREGRIP = Vec3(0.0, 0.2, 0.0)  # where the left hand holds a gun
BLADE_LENGTH = 1.8

_LEDGE_HOLD = Vec3(0.24, 0.04, 0.06)  # the right hand, from the middle of the ledge
_REST = Vec3(0.6, 0.8, 0.0)  # the middle of the right arm's range
_ELBOW = unit(Vec3(0.2, -0.15, -1.0))


class Hold(NamedTuple):
    """How a weapon is held, in the frame of the gaze."""

    hand: Vec3  # from the point where shots leave the chest
    angles: Vec3
    twist: float  # of the chest, to the left
    support: float  # how far the left hand joins in
    cutting: float  # how far a blade is on the path of its cut


EMPTY_HANDS = Hold(ZERO, ZERO, 0.0, 0.0, 0.0)


@inline
def choose_hold(net_state: NetState, weapon: Weapon, motion: PoseInput) -> Hold:
    stir = math.tau * motion.cycle
    sway = Vec3(0.025 * math.sin(stir), 0.0, -0.015 * math.sin(2.0 * stir)) * (motion.pace * (1.0 - motion.airborne))
    if weapon.model == WeaponModel.BLADE:
        return _hold_blade(net_state, weapon.blade, sway)
    aiming, sprinting = net_state.aiming / BLEND_STEPS, smoothstep(motion.pace, 0.72, 0.95) * (1.0 - motion.airborne)
    carried = Vec3(0.2 + 0.05 * sprinting, 0.24, -0.17) + sway
    hand = lerp(carried, Vec3(0.17, 0.27, -0.06), aiming)
    # It must clear the legs when the character looks down, or lies back in a slide.
    hand = lerp(hand, Vec3(0.2, 0.26, 0.1), max(smoothstep(-motion.pitch, 0.2, 1.5), motion.low))
    support = max(1.0 - sprinting, weight(motion.handling, Track.ARMS))
    twist = mix(mix(-0.55, -0.7, aiming), -0.1, max(sprinting, motion.hanging))
    return Hold(Vec3(hand.x * (1.0 - abs(motion.lean)), hand.y, hand.z), ZERO, twist, support, 0.0)


@inline
def _hold_blade(net_state: NetState, blade: Blade, sway: Vec3) -> Hold:
    progress, half_arc = net_state.action_progress / PHASE_STEPS, math.radians(blade.arc_degrees) / 2.0
    cutting = angle = 0.0
    if net_state.action == Action.WIND_UP:
        cutting, angle = smoothstep(progress, 0.0, 0.7), -half_arc - 0.9 * math.sin(math.pi * progress * progress)
    elif net_state.action == Action.CUT:
        cutting, angle = 1.0, mix(-half_arc, half_arc, progress)
    elif net_state.action == Action.RECOVER:
        cutting, angle = smoothstep(1.0 - progress, 0.0, 0.8), half_arc + 2.5 * progress * (1.0 - progress) ** 3.0
    on_arc = Vec3(-math.sin(angle), math.cos(angle), 0.0) * (blade.reach - BLADE_LENGTH)
    hand = lerp(Vec3(0.33, 0.27, -0.25) + sway, on_arc, cutting)
    angles = lerp(Vec3(0.85, 0.0, -0.3), Vec3(0.0, 0.0, angle), cutting)
    return Hold(hand, angles, mix(0.1, 0.3 + 0.7 * angle, cutting), 0.0, cutting)


@inline
def pose_arms(net_state: NetState, tuning: Tuning, motion: PoseInput, hold: Hold, bones: Table[Bone]) -> None:
    skeleton, clip = tuning.bodies[net_state.archetype].rig, motion.body
    chest, scripted = vec(bones[Part.CHEST.value].position), weight(clip, Track.ARMS)
    gaze = tilted(Vec3(motion.pitch, 0.0, 0.0))
    hand = _pivot(tuning.movement, skeleton, motion, hold, bones)
    hand += rotate(gaze, hold.hand + played(motion.handling, Track.RIGHT_HAND))
    angles = hold.angles + played(motion.handling, Track.WEAPON) + Vec3(motion.pitch, 0.0, 0.0)
    rotation = tilted(lerp(angles, played(clip, Track.WEAPON), scripted))
    foregrip = rotate(rotation, FOREGRIP)

    # Draw the weapon in until the left hand can reach it.
    stretch = hand + foregrip - _shoulder(skeleton, LEFT, bones)
    hand += (limited(stretch, 0.99 * _arm_length(skeleton)) - stretch) * (hold.support * (1.0 - motion.reach))
    hand = lerp(hand, _keyed_hand(motion, RIGHT, chest), scripted)
    reached = _pose_arm(skeleton, RIGHT, motion, hand, bones)
    hand = lerp(reached, hand, hold.cutting * (1.0 - scripted))  # a cut is drawn exactly where it hits
    place(bones[Part.WEAPON.value], hand, rotation)

    supporting = hand + foregrip + rotate(gaze, played(motion.handling, Track.LEFT_HAND))
    other = lerp(_free_hand(skeleton, motion, hold, bones), supporting, hold.support)
    other = _towards_cable(skeleton, motion, other, bones)
    _pose_arm(skeleton, LEFT, motion, lerp(other, _keyed_hand(motion, LEFT, chest), scripted), bones)


@inline
def pose_empty_arms(skeleton: Skeleton, motion: PoseInput, bones: Table[Bone]) -> None:
    """Both swing with the stride."""
    chest, scripted = bones[Part.CHEST.value], weight(motion.body, Track.ARMS)
    for side in (LEFT, RIGHT):
        swing = -side * math.sin(math.tau * motion.cycle + 0.3) * ramp(motion.speed, 0.0, 2.0)
        arm = rotate(quat(chest.rotation), Vec3(side * 0.2, 0.1 + 0.22 * swing, -0.42))
        hand = lerp(_shoulder(skeleton, side, bones) + arm, _keyed_hand(motion, side, vec(chest.position)), scripted)
        place(bones[Part.WEAPON.value], _pose_arm(skeleton, side, motion, hand, bones), quat(chest.rotation))


@inline
def _keyed_hand(motion: PoseInput, side: float, chest: Vec3) -> Vec3:
    keyed = chest + played(motion.body, Track.LEFT_HAND if side == LEFT else Track.RIGHT_HAND)
    ledge = motion.grip + Vec3(side * _LEDGE_HOLD.x, _LEDGE_HOLD.y, _LEDGE_HOLD.z)
    holding = weight(motion.body, Track.LEFT_ON_LEDGE if side == LEFT else Track.RIGHT_ON_LEDGE)
    return lerp(keyed, ledge, holding)


@inline
def _pivot(movement: Movement, skeleton: Skeleton, motion: PoseInput, hold: Hold, bones: Table[Bone]) -> Vec3:
    """The point that the weapon turns around: it rides on the body, except in a cut."""
    head = vec(bones[Part.HEAD.value].position)
    below = movement.stance.muzzle_below_top
    top = head.z + skeleton.shapes[Part.HEAD.value].radius
    riding = Vec3(head.x, mix(head.y, vec(bones[Part.CHEST.value].position).y, 0.6), top - below)
    height = mix(motion.height, movement.hull.slide_height, motion.low)
    return lerp(riding, Vec3(motion.lean * movement.stance.lean_reach, 0.0, height - below), hold.cutting)


@inline
def _free_hand(skeleton: Skeleton, motion: PoseInput, hold: Hold, bones: Table[Bone]) -> Vec3:
    """The left hand when no gun needs it. It pumps with the stride."""
    shoulder = _shoulder(skeleton, LEFT, bones)
    pump = math.sin(math.tau * motion.cycle + 0.3) * motion.pace * (1.0 - motion.airborne)
    spread = max(motion.airborne, hold.cutting)
    arm = Vec3(-0.1 - 0.25 * spread, 0.12 + 0.3 * pump, -0.36 + 0.25 * spread + 0.14 * motion.pace + 0.1 * pump)
    return shoulder + rotate(quat(bones[Part.CHEST.value].rotation), arm)


@inline
def _towards_cable(skeleton: Skeleton, motion: PoseInput, hand: Vec3, bones: Table[Bone]) -> Vec3:
    """The left hand, on its way from `hand` to the cable."""
    if motion.reach == 0.0:
        return hand
    cable, outwards = motion.pull, Vec3(-_REST.x, _REST.y, 0.0)
    # The arm goes round the head, and cannot reach behind the other shoulder: it points upwards instead.
    beyond = max(-dot(cable, outwards), 0.0)
    arm = cable + outwards * (1.2 * beyond + 1.0 - length(cable)) + Vec3(-0.2, 0.0, 0.6 * beyond)
    on_cable = _shoulder(skeleton, LEFT, bones) + limited(arm, 1.0) * _arm_length(skeleton)
    # It swings out on the way, since the elbow would whirl if the hand passed close by the shoulder.
    return lerp(hand, on_cable, motion.reach) + outwards * (0.8 * motion.reach * (1.0 - motion.reach))


@inline
def _arm_length(skeleton: Skeleton) -> float:
    shapes = skeleton.shapes
    return 2.0 * (shapes[Part.LEFT_UPPER_ARM.value].half_length + shapes[Part.LEFT_FOREARM.value].half_length)


@inline
def _shoulder(skeleton: Skeleton, side: float, bones: Table[Bone]) -> Vec3:
    chest, joints = bones[Part.CHEST.value], skeleton.joints
    offset = Vec3(side * joints.shoulder_aside, 0.0, joints.shoulder_rise)
    return vec(chest.position) + rotate(quat(chest.rotation), offset)


@inline
def _pose_arm(skeleton: Skeleton, side: float, motion: PoseInput, goal: Vec3, bones: Table[Bone]) -> Vec3:
    """Returns where the hand is."""
    upper = Part.LEFT_UPPER_ARM.value if side == LEFT else Part.RIGHT_UPPER_ARM.value
    forearm, hand = upper + 1, upper + 2
    facing = quat(bones[Part.CHEST.value].rotation)
    wrist = place_limb(
        bones[upper],
        bones[forearm],
        2.0 * skeleton.shapes[upper].half_length,
        2.0 * skeleton.shapes[forearm].half_length,
        _shoulder(skeleton, side, bones),
        lerp(goal, clear_of_wall(goal, skeleton.shapes[hand].radius, 0.0, motion), ramp(motion.scripted, 0.0, 0.2)),
        rotate(facing, Vec3(side * _REST.x, _REST.y, _REST.z)),
        rotate(facing, Vec3(side * _ELBOW.x, _ELBOW.y, _ELBOW.z)),
    )
    place(bones[hand], wrist, quat(bones[forearm].rotation))
    return wrist
