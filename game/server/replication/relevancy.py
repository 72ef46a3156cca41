"""What matters to a viewpoint. It need not be a player's, so spectators need nothing special."""

from game.core.kernels import Array, Table, Vector, kernel
from game.core.vec import Vec3, length, store, vec
from game.sim.birds.sample import FlockSample, centre_of
from game.sim.limits import MAX_CHARACTERS, MAX_FLOCKS, SNAPSHOT_TICKS
from game.sim.net_state import NetState, root_of
from game.tuning.birds import Samples
from netcode.replication.entities import RING

NEAREST = 24  # so many characters are in every snapshot
_FAREWELL_TICKS = 20  # for so long, snapshots say that a slot has been given up


class EntityLocation:
    """Of one slot. Every viewpoint reads them all, so they are kept close together."""

    root: Vector
    present: bool
    just_left: bool


@kernel
def locate_characters(whereabouts: Table[EntityLocation], net_states: Table[NetState], tick: int) -> None:
    for slot in range(MAX_CHARACTERS):
        net_state, row = net_states[tick % RING, slot], whereabouts[slot]
        store(row.root, root_of(net_state))
        row.present = net_state.archetype != 0
        row.just_left = not row.present and net_states[(tick - _FAREWELL_TICKS) % RING, slot].archetype != 0


@kernel
def prioritise_characters(
    gains: Array, nearest: Array, whereabouts: Table[EntityLocation], eye: Vec3, own_slot: int, least_gain: float
) -> None:
    """Set each slot's claim on a snapshot. `nearest` is scratch, with room for NEAREST distances."""
    count = 0
    for slot in range(MAX_CHARACTERS):
        gains[slot] = 0.0
        if whereabouts[slot].present and slot != own_slot:
            gains[slot] = distance = length(vec(whereabouts[slot].root) - eye) + 1.0
            if count < NEAREST or distance < nearest[NEAREST - 1]:
                count = min(count + 1, NEAREST)
                place = count - 1
                while place > 0 and nearest[place - 1] > distance:
                    nearest[place] = nearest[place - 1]
                    place -= 1
                nearest[place] = distance

    for slot in range(MAX_CHARACTERS):
        if gains[slot] > 0.0:
            nearness = nearest[count - 1] / gains[slot]
            # The nearest outrank whatever a far one can accumulate.
            gains[slot] = 100.0 * nearness if nearness >= 1.0 else max(0.5 * nearness * nearness, least_gain)
        elif slot != own_slot and whereabouts[slot].just_left:
            gains[slot] = 1.0


FLOCKS_IN_SNAPSHOT = 3  # at most, so that birds never crowd out characters


@kernel
def choose_flocks(chosen: Array, flocks: Table[FlockSample], tick: int, eye: Vec3, tuning: Samples) -> int:
    """List the flocks near `eye` whose turn it is, the nearest first. Returns how many there are."""
    count, last = 0, -1.0
    while count < len(chosen):
        nearest, least = -1, tuning.reach
        for flock in range(tick // SNAPSHOT_TICKS % tuning.snapshots_apart, MAX_FLOCKS, tuning.snapshots_apart):
            sample = flocks[tick % RING, flock]
            distance = length(centre_of(sample) - eye)
            if sample.rack.spread and last < distance < least:
                nearest, least = flock, distance
        if nearest < 0:
            break
        chosen[count], last = nearest, least
        count += 1
    return count
