"""What matters to a viewpoint. It need not be a player's, so spectators need nothing special."""

from game.core.kernels import Array, Table, kernel
from game.core.vec import Vec3, dot, length, vec
from game.sim.events import Event, EventKind
from game.sim.figure import Figure, root_of
from game.sim.limits import MAX_CHARACTERS
from netcode.replication import RING

NEAREST = 24  # so many characters are in every snapshot
_MIN_GAIN = 0.125  # and none waits for more than eight, while there is room
_FAREWELL_TICKS = 20  # for so long, snapshots say that a slot has been given up
_EARSHOT = 50.0


@kernel
def weigh_figures(gains: Array, nearest: Array, figures: Table[Figure], tick: int, eye: Vec3, own_slot: int) -> None:
    """Set each slot's claim on a snapshot. `nearest` is scratch, with room for NEAREST distances."""
    count = 0
    for slot in range(MAX_CHARACTERS):
        gains[slot] = 0.0
        if figures[tick % RING, slot].archetype and slot != own_slot:
            gains[slot] = distance = length(root_of(figures[tick % RING, slot]) - eye) + 1.0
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
            gains[slot] = 100.0 * nearness if nearness >= 1.0 else max(0.5 * nearness * nearness, _MIN_GAIN)
        elif slot != own_slot and figures[(tick - _FAREWELL_TICKS) % RING, slot].archetype:
            gains[slot] = 1.0


@kernel
def choose_sights(chosen: Array, events: Table[Event], eye: Vec3, own_slot: int) -> int:
    """List the events near `eye` that merely decorate. The client has predicted its own, and is told of its wounds."""
    count = 0
    for index in range(len(events)):
        event = events[index]
        offset = vec(event.position) - eye
        concerned = event.actor == own_slot or (event.kind == EventKind.HIT and event.target == own_slot)
        if not concerned and dot(offset, offset) <= _EARSHOT * _EARSHOT and count < len(chosen):
            chosen[count] = index
            count += 1
    return count
