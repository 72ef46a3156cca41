"""The pelvis, belly, chest and head."""

import math

from game.core.kernels import Table, inline
from game.core.quat import rotate
from game.core.scalars import mix, smoothstep
from game.core.vec import Z_AXIS, Vec3, lerp
from game.sim.net_state import BLEND_STEPS, Bone, NetState
from game.sim.pose.feet import Foot, hip_turn, towards_anchor
from game.sim.pose.keyframes import Track
from game.sim.pose.motion import PoseInput, clear_of_wall
from game.sim.pose.playback import played
from game.sim.pose.rig import place, tilted
from game.tuning.skeleton import Part, Skeleton
from game.tuning.tuning import Tuning

_LANDING_DIP = 0.26
_MOST_SAG = 0.45  # of the hips, towards a foot on lower ground
_HIP_ROOM = 0.24
_HIP_HEADROOM = 0.7
_BREATH_DIP = 0.018  # of the head. It only ever sinks, so that it never shows over cover


@inline
def pose_trunk(
    net_state: NetState, tuning: Tuning, motion: PoseInput, twist: float, left: Foot, right: Foot, bones: Table[Bone]
) -> None:
    """Bend the spine, then hang it from where the head should be. `twist` is the chest's turn to the left."""
    body = tuning.bodies[net_state.archetype]
    skeleton, clip, scripted = body.rig, motion.body, motion.scripted
    landing = smoothstep(net_state.landing / BLEND_STEPS, 0.0, 1.0) * (1.0 - 0.7 * motion.crouch)
    pelvis_angles, chest_angles, head_angles = _bend(net_state, motion, twist, landing)
    pelvis_angles = lerp(pelvis_angles, played(clip, Track.PELVIS), scripted)
    chest_angles = lerp(chest_angles, played(clip, Track.CHEST), scripted) + played(motion.handling, Track.CHEST)
    head_angles = lerp(head_angles, played(clip, Track.HEAD), scripted) + played(motion.handling, Track.HEAD)
    pelvis, belly = tilted(pelvis_angles), tilted(lerp(pelvis_angles, chest_angles, 0.5))
    chest, head = tilted(chest_angles), tilted(head_angles)

    joints = skeleton.joints
    to_belly = rotate(pelvis, Z_AXIS) * joints.waist
    to_chest = to_belly + rotate(belly, Z_AXIS) * joints.ribs
    to_head = to_chest + (rotate(chest, Z_AXIS) + rotate(head, Z_AXIS)) * (joints.neck / 2.0)

    running = smoothstep(motion.pace, 0.0, 0.6) * (1.0 - motion.airborne)
    bounce = skeleton.stride.bounce * running * (2.0 + math.cos(2.0 * math.tau * motion.cycle))
    skull = skeleton.shapes[Part.HEAD.value]
    head_height = motion.height - skull.radius - skull.half_length - bounce - _LANDING_DIP * landing
    head_height -= _BREATH_DIP * motion.breath
    head_ahead = body.movement.hull.radius / body.scale - skull.radius  # at most, or it would show through cover
    hips = Vec3(
        motion.lean * tuning.movement.stance.lean_reach - to_head.x * mix(0.6, 1.0, abs(motion.lean)),
        min(-to_head.y * mix(0.45, 1.0, motion.hanging), head_ahead - to_head.y),
        head_height - to_head.z,
    )
    sag = max(_sag(skeleton, hips, left), _sag(skeleton, hips, right))
    keyed_hips = clear_of_wall(played(clip, Track.HIPS), _HIP_ROOM, _HIP_HEADROOM, motion)
    hips = lerp(hips - Z_AXIS * sag, keyed_hips, scripted)

    place(bones[Part.PELVIS.value], hips, pelvis)
    place(bones[Part.BELLY.value], hips + to_belly, belly)
    place(bones[Part.CHEST.value], hips + to_chest, chest)
    place(bones[Part.HEAD.value], hips + to_head, head)


@inline
def _bend(net_state: NetState, motion: PoseInput, twist: float, landing: float) -> tuple[Vec3, Vec3, Vec3]:
    """The angles of the pelvis, the chest and the head."""
    hurt = net_state.flinch / BLEND_STEPS
    jolt = 6.75 * hurt * hurt * (1.0 - hurt)  # `flinch` starts at full, so the jolt starts at nothing
    aiming = net_state.aiming / BLEND_STEPS
    swing = math.sin(math.tau * motion.cycle) * motion.pace * (1.0 - motion.airborne)
    drive = motion.travel * (motion.pace * mix(0.44, 0.14, motion.airborne))
    pull = towards_anchor(motion) * (0.75 * motion.hanging)
    stoop = 0.7 * motion.crouch + 0.35 * landing + max(drive.y, 0.3 * drive.y) + pull.y
    roll = 0.5 * motion.lean + 0.5 * drive.x + pull.x
    pelvis_turn = hip_turn(motion) + 0.3 * swing + 0.25 * (twist + 0.5)
    pelvis_turn += 0.3 * (motion.twists[0] + motion.twists[1])
    sigh = 0.07 * motion.breath
    head_pitch = 0.7 * motion.pitch - 0.2 * stoop + 0.3 * jolt - 0.08 * aiming
    return (
        Vec3(0.08 * motion.pitch - 0.8 * stoop + 0.5 * sigh, 0.75 * roll + 0.06 * swing, pelvis_turn),
        Vec3(0.35 * motion.pitch - stoop + 0.25 * jolt - sigh, roll + 0.08 * jolt, twist - 0.2 * swing),
        Vec3(head_pitch - 0.4 * sigh, 0.6 * roll + 0.16 * aiming - 0.15 * jolt, 0.1 * twist),
    )


@inline
def _sag(skeleton: Skeleton, hips: Vec3, foot: Foot) -> float:
    """How far the hips must sink for a leg to reach its foot. A lifted foot pulls on them less and less."""
    shapes = skeleton.shapes
    leg = 2.0 * (shapes[Part.LEFT_THIGH.value].half_length + shapes[Part.LEFT_SHIN.value].half_length)
    away = min(math.hypot(foot.sole.x - hips.x, foot.sole.y - hips.y), 0.7 * skeleton.stride.planted)
    ankle_height = foot.sole.z + shapes[Part.LEFT_FOOT.value].radius
    highest = ankle_height + math.sqrt(max(0.97 * leg * leg - away * away, 0.0)) + foot.lift
    return min(max(hips.z - highest, 0.0), _MOST_SAG)
