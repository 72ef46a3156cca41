"""The pose of a character: a pure function of its net state, the tuning, and the world at that state's tick."""

from game.core.kernels import Table, inline, kernel
from game.core.quat import quat, rotate
from game.core.scalars import smoothstep
from game.core.vec import ZERO, Vec3, vec
from game.planet.bvh import CollisionWorld
from game.sim.net_state import BLEND_STEPS, PHASE_STEPS, Bone, MoveMode, NetState
from game.sim.pose.arms import EMPTY_HANDS, choose_hold, pose_arms, pose_empty_arms
from game.sim.pose.feet import LEFT, RIGHT, find_ground, on_ground, place_foot
from game.sim.pose.legs import pose_leg
from game.sim.pose.motion import PoseInput, read_motion
from game.sim.pose.rig import compose, place, tilted
from game.sim.pose.trunk import pose_trunk
from game.tuning.skeleton import Part
from game.tuning.tuning import Tuning


@kernel
def pose(net_state: NetState, tuning: Tuning, collision: CollisionWorld, bones: Table[Bone]) -> None:
    """Write each part's centre, from the root along the planet's axes, and its rotation in the planet's frame."""
    body = tuning.bodies[net_state.archetype]
    skeleton, motion = body.rig, read_motion(net_state, tuning.movement, body.scale, collision)
    footing = 1.0 - motion.airborne
    if net_state.mode == MoveMode.TRAVERSE or net_state.mode == MoveMode.DEAD or net_state.prone or net_state.supine:
        footing *= 1.0 - motion.scripted
    left, right = place_foot(motion, skeleton.stride, LEFT), place_foot(motion, skeleton.stride, RIGHT)
    left = on_ground(left, find_ground(collision, motion, left.sole, footing))
    right = on_ground(right, find_ground(collision, motion, right.sole, footing))

    is_armed = tuning.species.rows[net_state.archetype].leap.reach == 0.0
    hold = choose_hold(net_state, tuning.weapons.weapons[net_state.weapon], motion) if is_armed else EMPTY_HANDS
    pose_trunk(net_state, tuning, motion, hold.twist, left, right, bones)
    pose_leg(skeleton, motion, left, LEFT, bones)
    pose_leg(skeleton, motion, right, RIGHT, bones)
    if is_armed:
        pose_arms(net_state, tuning, motion, hold, bones)
    else:
        pose_empty_arms(skeleton, motion, bones)
    _turn_to_planet(net_state, motion, collision, bones)
    if not is_armed:
        bones[Part.WEAPON.value].position[3] = -1.0  # a scale of nothing, so no weapon is drawn


@inline
def _turn_to_planet(net_state: NetState, motion: PoseInput, collision: CollisionWorld, bones: Table[Bone]) -> None:
    """Leave the character's own frame. That of anyone who is not upright is tilted to lie along the slope."""
    fallen = smoothstep(net_state.progress / PHASE_STEPS, 0.1, 0.55) if net_state.mode == MoveMode.DEAD else 0.0
    bed = find_ground(collision, motion, ZERO, max(fallen, max(net_state.prone, net_state.supine) / BLEND_STEPS))
    frame, shift = compose(motion.frame, tilted(bed.angles)), rotate(motion.frame, Vec3(0.0, 0.0, bed.height))
    for part in range(len(bones)):
        bone = bones[part]
        place(bone, (rotate(frame, vec(bone.position)) + shift) * motion.scale, compose(frame, quat(bone.rotation)))
        bone.position[3] = motion.scale - 1.0
