"""What matters to a viewpoint. It need not be a player's, so spectators need nothing special."""

from game.core.kernels import Array, Table, Vector, kernel
from game.core.vec import Vec3, length, store, vec
from game.sim.limits import MAX_CHARACTERS
from game.sim.net_state import NetState, root_of
from netcode.replication.entities import RING

NEAREST = 24  # so many characters are in every snapshot
_FAREWELL_TICKS = 20  # for so long, snapshots say that a slot has been given up


class Whereabouts:
    """Of one slot. Every viewpoint reads them all, so they are kept close together."""

    root: Vector
    present: bool
    just_left: bool


@kernel
def locate_figures(whereabouts: Table[Whereabouts], figures: Table[NetState], tick: int) -> None:
    for slot in range(MAX_CHARACTERS):
        figure, row = figures[tick % RING, slot], whereabouts[slot]
        store(row.root, root_of(figure))
        row.present = figure.archetype != 0
        row.just_left = not row.present and figures[(tick - _FAREWELL_TICKS) % RING, slot].archetype != 0


@kernel
def weigh_figures(
    gains: Array, nearest: Array, whereabouts: Table[Whereabouts], eye: Vec3, own_slot: int, least_gain: float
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
