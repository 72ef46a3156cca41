"""The boss's replication: one row, which is in every snapshot while there is a boss."""

import numpy as np

from game.core.kernels import Table, words_of
from game.sim.boss.sample import BossSample
from netcode.replication.delta import fields_of
from netcode.replication.entities import NEVER, RING, Stream

_FIELDS = fields_of(BossSample)


def boss_stream(samples: Table[BossSample]) -> Stream:
    """Wrap `Combat.boss`, the history of its samples, as a replication stream."""
    return Stream(_FIELDS, words_of(samples), np.full((RING, 1), NEVER, np.int64), np.zeros(len(_FIELDS), np.int64))
