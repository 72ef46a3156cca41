"""Flock replication: one row is a rack and then its sixteen birds, delta-coded like any other entity."""

import numpy as np

from game.core.kernels import Table, joined, words_of
from game.sim.birds.sample import BirdSample, FlockSample, RackSample
from game.sim.limits import FLOCK_SIZE, MAX_FLOCKS
from netcode.replication.delta import fields_of
from netcode.replication.entities import NEVER, RING, Stream

_FIELDS = joined(fields_of(RackSample), *[fields_of(BirdSample)] * FLOCK_SIZE)


def flock_stream(samples: Table[FlockSample]) -> Stream:
    """Wrap `Combat.flocks`, the history of flock samples, as a replication stream."""
    ticks = np.full((RING, MAX_FLOCKS), NEVER, np.int64)
    return Stream(_FIELDS, words_of(samples), ticks, np.zeros(len(_FIELDS), np.int64))
