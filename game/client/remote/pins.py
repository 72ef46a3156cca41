"""Map pins on a client: team mates and marked carriers who are out of sight, moving smoothly between their samples."""

from game.client.frame import PosedPin
from game.core.kernels import Array, Table, kernel
from game.core.vec import lerp, store
from game.protocol.pins import PIN_SNAPSHOTS, Pin, place_of
from game.sim.lag_compensation.client_view import SUBTICKS, ClientView, samples_around, samples_of
from game.sim.limits import MAX_SEATS, SNAPSHOT_TICKS
from game.sim.posed_character import PosedCharacter
from netcode.replication.entities import NEVER, RING

_DELAY = PIN_SNAPSHOTS * SNAPSHOT_TICKS * SUBTICKS  # behind the view time, so that a sample lies on each side


@kernel
def interpolate_pins(
    posed: Table[PosedPin], pins: Table[Pin], sent_masks: Array, view: ClientView, shown: Table[PosedCharacter]
) -> int:
    """Fill `posed`, but for those who are `shown` as characters. A pin ends once its last sample has left the view."""
    count, time = 0, view.time - _DELAY
    for slot in range(MAX_SEATS):
        samples = samples_of(view, sent_masks[slot], view.newest)
        for index in range(len(shown) if samples else 0):
            samples = 0 if shown[index].slot == slot else samples
        if not samples:
            continue
        _, early, late = samples_around(view, samples, time)
        early, late = late if early == NEVER else early, early if late == NEVER else late
        start, end, row = pins[early % RING, slot], pins[late % RING, slot], posed[count]
        t = (time / SUBTICKS - early) / (late - early) if late > early else 0.0
        row.slot, row.team, row.marked, count = slot, end.team, end.marked != 0, count + 1
        row.downed = end.downed
        store(row.place, lerp(place_of(start), place_of(end), t))
    return count
