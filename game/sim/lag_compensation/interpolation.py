"""Snapshot interpolation and extrapolation: from a character's samples and a client view to its posed bones.

Others are drawn in the past, at the view time, by blending the poses of the two samples around it. To hide some of
that delay the root is placed `view.lead` later: between samples if they have arrived, and otherwise extrapolated
from the newest, with collision and for a limited time. Nothing is blended across a respawn or a pocket.

It keeps no state. The renderer, the client's predicted shots and the server's lag compensation all call it, and
given the same view they get the same bits: that is why what you see is what you hit.
"""

from typing import NamedTuple

from game.core.kernels import Table, inline, kernel
from game.core.quat import blend, quat, store_quat
from game.core.scalars import ramp
from game.core.vec import ZERO, Vec3, flat, length, lerp, limited, store, unit, vec
from game.planet.bvh import CollisionWorld, at_tick
from game.sim.character.hull import travel, walking_reach
from game.sim.character.pockets import same_side
from game.sim.lag_compensation.client_view import SUBTICKS, VIEW_SAMPLES, ClientView, samples_around
from game.sim.lag_compensation.history import History, pose_once
from game.sim.limits import TICK
from game.sim.net_state import PHASE_STEPS, Archetype, Bone, MoveMode, NetState, root_of, velocity_of
from game.sim.posed_character import PosedCharacter
from game.tuning.movement import Hull
from game.tuning.skeleton import PARTS
from game.tuning.tuning import Tuning
from netcode.replication.entities import NEVER, RING

_MAX_SAMPLE_AGE = 48  # ticks without a sample, after which a character is not shown
_LEAD_FADE = 0.25  # the fraction of a traversal move over which the extrapolation offset fades


class Bracket(NamedTuple):
    """The samples around a time. `early` is NEVER if there is none, and equals `late` if nothing follows it."""

    before: int  # the sample before `early`, or NEVER
    early: int
    late: int
    fraction: float  # from `early` to `late`


@kernel
def bracket(
    net_states: Table[NetState], slot: int, samples: int, view: ClientView, time: int, generation: int
) -> Bracket:
    """Find the samples of one `generation` around `time`. With 0, use the generation that was current then.

    `time` is in subticks. `samples` is a mask like `view.samples`, of the snapshots that held this slot.
    """
    before = early = late = NEVER
    for _ in range(VIEW_SAMPLES + 1):  # nearly always once
        before, early, late = samples_around(view, samples, time)
        foreign = _of_other_generations(net_states, slot, view, generation, (before, early, late)) if generation else 0
        if not foreign:
            break
        samples &= ~foreign
    if early == NEVER or time - early * SUBTICKS > _MAX_SAMPLE_AGE * SUBTICKS:
        return Bracket(NEVER, late, late, 0.0)  # a newcomer waits at its first sample, as after the viewer's respawn
    if late == NEVER or not _continues(net_states[early % RING, slot], net_states[late % RING, slot]):
        return Bracket(before, early, early, 0.0)
    return Bracket(before, early, late, (time - early * SUBTICKS) / ((late - early) * SUBTICKS))


@inline
def _of_other_generations(
    net_states: Table[NetState], slot: int, view: ClientView, generation: int, ticks: tuple[int, int, int]
) -> int:
    """Those of `ticks` whose sample is of another generation, as a mask of the view's samples."""
    foreign = 0
    for tick in ticks:
        if tick != NEVER and net_states[tick % RING, slot].generation != generation:
            foreign |= 1 << (view.newest - tick) // view.spacing
    return foreign


@inline
def _continues(early: NetState, late: NetState) -> bool:
    is_same_life = early.generation == late.generation and early.archetype == late.archetype
    return is_same_life and same_side(root_of(early), root_of(late))


@inline
def _bracket_ahead(
    net_states: Table[NetState], slot: int, samples: int, view: ClientView, time: int, posed: NetState
) -> Bracket:
    """The samples around a later time, but only those that continue `posed`: the root must stay with its pose."""
    ahead = bracket(net_states, slot, samples, view, time, posed.generation)
    while ahead.early != NEVER and not same_side(root_of(net_states[ahead.early % RING, slot]), root_of(posed)):
        samples &= ~(1 << (view.newest - ahead.early) // view.spacing)
        ahead = bracket(net_states, slot, samples, view, time, posed.generation)
    return ahead


@inline
def _lead_weight(net_state: NetState) -> float:
    """During a traversal move the root waits for the pose, so that hands stay on the ledge."""
    if net_state.mode != MoveMode.TRAVERSE:
        return 1.0
    progress = net_state.progress / PHASE_STEPS
    return 1.0 - ramp(progress, 0.0, _LEAD_FADE) + ramp(progress, 1.0 - _LEAD_FADE, 1.0)


@inline
def hull_height(net_state: NetState, hull: Hull) -> float:
    low = net_state.mode == MoveMode.TRAVERSE or net_state.progress > 0 or net_state.downed > 0
    return hull.slide_height if low else hull.crouch_height if net_state.crouch else hull.stand_height


@kernel
def extrapolate(
    net_state: NetState, acceleration: Vec3, seconds: float, tuning: Tuning, collision: CollisionWorld
) -> Vec3:
    """Where the root will be, if the character goes on as it is and the world stops it where it must."""
    hull, root = tuning.bodies[net_state.archetype].movement.hull, root_of(net_state)
    velocity = velocity_of(net_state) + acceleration * ((seconds + TICK) / 2)  # the simulation accelerates, then moves
    if not tuning.rewind.collision_response or length(velocity) * seconds < 1e-4:
        return root + velocity * seconds
    walking = net_state.mode == MoveMode.GROUND or net_state.mode == MoveMode.SLIDE
    if walking:
        velocity = flat(velocity, unit(root))
    reach = walking_reach(hull, velocity, seconds) if walking else 0.0
    return travel(collision, hull, root, hull_height(net_state, hull), velocity, seconds, walking, reach).position


@kernel
def sample_root(
    posed: PosedCharacter,
    net_states: Table[NetState],
    slot: int,
    samples: int,
    view: ClientView,
    tuning: Tuning,
    collision: CollisionWorld,
) -> Bracket:
    """Fill in everything but the bones. Returns the samples for those; `early` is NEVER if nobody is there."""
    around = bracket(net_states, slot, samples, view, view.time, 0)
    if around.early == NEVER or net_states[around.early % RING, slot].archetype == Archetype.ABSENT:
        return Bracket(NEVER, NEVER, NEVER, 0.0)
    early, late = net_states[around.early % RING, slot], net_states[around.late % RING, slot]
    posed.slot, posed.net_state = slot, early
    store(posed.smoothed, lerp(root_of(early), root_of(late), around.fraction))

    weight = _lead_weight(early) + (_lead_weight(late) - _lead_weight(early)) * around.fraction
    time = view.time + int(view.lead * weight)
    ahead = _bracket_ahead(net_states, slot, samples, view, time, early)
    if ahead.early == NEVER:
        ahead = around
    start = net_states[ahead.early % RING, slot]
    posed.extrapolated = ahead.late == ahead.early and time > ahead.early * SUBTICKS
    if not posed.extrapolated:
        store(posed.root, lerp(root_of(start), root_of(net_states[ahead.late % RING, slot]), ahead.fraction))
        return around

    rewind, acceleration, previous = tuning.rewind, ZERO, net_states[ahead.before % RING, slot]
    is_steady = previous.mode == start.mode and start.mode != MoveMode.TRAVERSE and _continues(previous, start)
    if ahead.before != NEVER and is_steady:
        change = (velocity_of(start) - velocity_of(previous)) / ((ahead.early - ahead.before) * TICK)
        acceleration = limited(change, rewind.max_acceleration)
    seconds = min((time / SUBTICKS - ahead.early) * TICK, rewind.max_extrapolation_seconds)
    store(posed.root, extrapolate(start, acceleration, seconds, tuning, at_tick(collision, ahead.early)))
    return around


@kernel
def blend_bones(bones: Table[Bone], root: Vec3, early: Table[Bone], late: Table[Bone], t: float) -> None:
    """Blend two poses, which are relative to their roots, and set the result at `root`."""
    for part in range(PARTS):
        store(bones[part].position, root + lerp(vec(early[part].position), vec(late[part].position), t))
        bones[part].position[3] = early[part].position[3]  # the bone's scale
        store_quat(bones[part].rotation, blend(quat(early[part].rotation), quat(late[part].rotation), t))


@inline
def sample_pose(
    posed: PosedCharacter, history: History, around: Bracket, tuning: Tuning, collision: CollisionWorld
) -> None:
    """Fill in the bones after `sample_root`. This is the expensive half, which culled characters skip."""
    pose_once(history, around.early, posed.slot, tuning, collision)
    pose_once(history, around.late, posed.slot, tuning, collision)
    early, late = history.bones[around.early % RING, posed.slot, :], history.bones[around.late % RING, posed.slot, :]
    blend_bones(posed.bones[:], vec(posed.root), early, late, around.fraction)
