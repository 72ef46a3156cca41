"""Other characters in one frame. Only those who can be seen are posed; bullets pose their own targets."""

from game.client.remote.culling import Culling, is_out_of_view, is_screened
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
from game.tuning.skeleton import Part
from game.tuning.tuning import Tuning
from netcode.replication.entities import NEVER, RING

_NAME_DISTANCE = 45.0
_LEAST_DOUBT = 1.0  # metres between a rough place and the true one
_CHEST, _HEAD = 1.3, 1.6


@kernel
def interpolate_characters(
    shown: Table[PosedCharacter],
    history: History,
    held: Array,
    view: ClientView,
    tuning: Tuning,
    collision: CollisionWorld,
    sight: Culling,
) -> int:
    """Fill `shown` with everyone in a view that ends at the newest snapshot. Returns how many there are."""
    count, lead = 0, view.lead / SUBTICKS * TICK
    for slot in range(MAX_CHARACTERS):
        samples = samples_of(view, held[slot], view.newest)
        if not samples:
            continue
        posed, other = bracket(history.net_states, slot, samples, view, view.time, 0), shown[count]
        early, late = history.net_states[posed.early % RING, slot], history.net_states[posed.late % RING, slot]
        if posed.early == NEVER or early.archetype == Archetype.ABSENT:
            continue
        count += 1
        smoothed, velocity = lerp(root_of(early), root_of(late), posed.share), velocity_of(early)
        doubt = _LEAST_DOUBT + length(velocity) * (lead + tuning.rewind.max_extrapolation_seconds)
        other.culled = is_out_of_view(sight, early, smoothed + velocity * lead, doubt)
        if other.culled:
            other.slot, other.net_state, other.extrapolated = slot, early, False
            store(other.smoothed, smoothed)
            store(other.root, smoothed + velocity * lead)
        else:
            sample_root(other, history.net_states, slot, samples, view, tuning, collision)
            other.culled = is_screened(sight, early, vec(other.root), collision)
        if other.culled:
            _stand_in(other)
        else:
            sample_pose(other, history, posed, tuning, collision)
    return count


@inline
def _stand_in(shown: PosedCharacter) -> None:
    """Speech tags hang on the head, and loot flies to the chest. No other body of a culled character means anything."""
    root = vec(shown.root)
    store(shown.bones[Part.CHEST.value].position, root + unit(root) * _CHEST)
    store(shown.bones[Part.HEAD.value].position, root + unit(root) * _HEAD)


@kernel
def list_in_sight(slots: Array, shown: Table[PosedCharacter], eye: Vec3, collision: CollisionWorld) -> int:
    """Returns how many of `slots` it has filled."""
    count = 0
    for index in range(len(shown)):
        other, head = shown[index], vec(shown[index].bones[Part.HEAD.value].position)
        near = not other.culled and other.net_state.mode != MoveMode.DEAD and length(head - eye) <= _NAME_DISTANCE
        if near and not ray(collision, eye, head).hit:
            slots[count] = other.slot
            count += 1
    return count
