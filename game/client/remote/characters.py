"""Entity interpolation: other characters are drawn in the past, between two snapshots that have already arrived.

For each one, `bracket` finds the samples on either side of the view time, and the pose is blended between them. The
position is taken `view.lead` later, to hide some of the delay, and is extrapolated if that is past the newest sample.
The server's lag compensation calls the same functions with the same view, so what is drawn is what is hit.

Only those who can be seen are posed here; bullets pose their own targets.
"""

from game.client.remote.culling import Culling, has_turn, is_occluded, is_out_of_view
from game.core.kernels import Array, Table, inline, kernel
from game.core.vec import Vec3, length, lerp, store, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.lag_compensation.client_view import SUBTICKS, ClientView, samples_of
from game.sim.lag_compensation.history import History
from game.sim.lag_compensation.interpolation import bracket, sample_pose, sample_root
from game.sim.limits import MAX_CHARACTERS, TICK
from game.sim.net_state import Archetype, MoveMode, root_of, velocity_of
from game.sim.posed_character import PosedCharacter
from game.tuning.body import Body
from game.tuning.skeleton import Part
from game.tuning.tuning import Tuning
from netcode.replication.entities import NEVER, RING

_NAME_DISTANCE = 45.0
_MIN_MARGIN = 1.0  # metres between the rough position used for culling and the true one


@kernel
def interpolate_characters(
    posed: Table[PosedCharacter],
    history: History,
    sent_masks: Array,
    view: ClientView,
    tuning: Tuning,
    collision: CollisionWorld,
    culling: Culling,
) -> int:
    """Fill `posed` with everyone in a view that ends at the newest snapshot. Returns how many there are."""
    count, lead = 0, view.lead / SUBTICKS * TICK
    for slot in range(MAX_CHARACTERS):
        samples = samples_of(view, sent_masks[slot], view.newest)
        if not samples:
            continue
        span, other = bracket(history.net_states, slot, samples, view, view.time, 0), posed[count]
        early, late = history.net_states[span.early % RING, slot], history.net_states[span.late % RING, slot]
        if span.early == NEVER or early.archetype == Archetype.ABSENT:
            continue
        count, body = count + 1, tuning.bodies[early.archetype]
        smoothed, velocity = lerp(root_of(early), root_of(late), span.fraction), velocity_of(early)
        margin = _MIN_MARGIN + length(velocity) * (lead + tuning.rewind.max_extrapolation_seconds)
        may_be_hidden = other.culled or other.slot != slot or has_turn(culling, slot)
        other.culled = is_out_of_view(culling, early, body, smoothed + velocity * lead, margin)
        if other.culled:
            other.slot, other.net_state, other.extrapolated = slot, early, False
            store(other.smoothed, smoothed)
            store(other.root, smoothed + velocity * lead)
        else:
            sample_root(other, history.net_states, slot, samples, view, tuning, collision)
            other.culled = may_be_hidden and is_occluded(culling, early, body, vec(other.root), collision)
        if other.culled:
            _place_head_and_chest(other, body)
        else:
            sample_pose(other, history, span, tuning, collision)
    return count


@inline
def _place_head_and_chest(posed: PosedCharacter, body: Body) -> None:
    """Place a culled character's head and chest, for speech tags and flying loot. Its other bones are stale."""
    root = vec(posed.root)
    store(posed.bones[Part.CHEST.value].position, root + unit(root) * body.chest_height)
    store(posed.bones[Part.HEAD.value].position, root + unit(root) * body.eye_height)


@kernel
def list_in_sight(slots: Array, posed: Table[PosedCharacter], eye: Vec3, collision: CollisionWorld) -> int:
    """Fill `slots` with the living characters that are near and in line of sight. Returns how many there are."""
    count = 0
    for index in range(len(posed)):
        other, head = posed[index], vec(posed[index].bones[Part.HEAD.value].position)
        near = not other.culled and other.net_state.mode != MoveMode.DEAD and length(head - eye) <= _NAME_DISTANCE
        if near and not ray(collision, eye, head).hit:
            slots[count] = other.slot
            count += 1
    return count
