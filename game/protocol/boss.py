"""The boss's replication: one row, which is in every snapshot while there is a boss."""

from game.core.kernels import Table
from game.sim.boss.sample import BossSample
from netcode.replication.entities import Stream, stream_of
from netcode.replication.fields import fields_of


def boss_stream(samples: Table[BossSample]) -> Stream:
    """Wrap `Combat.boss`, the history of its samples, as a replication stream."""
    return stream_of(samples, fields_of(BossSample))
