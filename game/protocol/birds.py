"""Flock replication: one row is a rack and then its sixteen birds, delta-coded like any other entity."""

from game.core.kernels import Table, joined
from game.sim.birds.sample import BirdSample, FlockSample, RackSample
from game.sim.limits import FLOCK_SIZE
from netcode.replication.entities import Stream, stream_of
from netcode.replication.fields import fields_of

_FIELDS = joined(fields_of(RackSample), *[fields_of(BirdSample)] * FLOCK_SIZE)


def flock_stream(samples: Table[FlockSample]) -> Stream:
    """Wrap `Combat.flocks`, the history of flock samples, as a replication stream."""
    return stream_of(samples, _FIELDS)
