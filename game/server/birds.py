"""Which flocks go in a snapshot."""

from game.core.kernels import Array, Table, kernel
from game.core.vec import Vec3, length
from game.sim.birds.sample import FlockSample, centre_of
from game.sim.limits import MAX_FLOCKS, SNAPSHOT_TICKS
from game.tuning.birds import Samples
from netcode.replication.entities import RING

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
