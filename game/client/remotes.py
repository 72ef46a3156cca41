"""Other characters in one frame."""

from game.core.kernels import Array, Table, kernel
from game.core.vec import Vec3, length, vec
from game.planet.bvh import Solid
from game.planet.traces import ray
from game.sim.combat.history import History
from game.sim.combat.show import embody, place
from game.sim.combat.view import View, samples_of
from game.sim.figure import Mode
from game.sim.limits import MAX_CHARACTERS
from game.sim.shown import Shown
from game.tuning.skeleton import Part
from game.tuning.tuning import Tuning
from netcode.replication import NEVER

_NAME_DISTANCE = 45.0


@kernel
def show_others(shown: Table[Shown], history: History, held: Array, view: View, tuning: Tuning, solid: Solid) -> int:
    """Fill `shown` with everyone in a view that ends at the newest snapshot. Returns how many there are."""
    count = 0
    for slot in range(MAX_CHARACTERS):
        samples = samples_of(view, held[slot], view.newest)
        if samples:
            posed = place(shown[count], history.figures, slot, samples, view, tuning, solid)
            if posed.early != NEVER:
                embody(shown[count], history, posed, tuning, solid)
                count += 1
    return count


@kernel
def mark_in_sight(in_sight: Array, shown: Table[Shown], eye: Vec3, solid: Solid) -> None:
    for index in range(len(shown)):
        head = vec(shown[index].bodies[Part.HEAD.value].position)
        near = shown[index].figure.mode != Mode.DEAD and length(head - eye) <= _NAME_DISTANCE
        in_sight[index] = near and not ray(solid, eye, head).hit
