"""Replicated entities: both ends keep a ring of their recent states, from which baselines.py codes each new one."""

from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from netcode.jit.records import Array, Table, sparse_table, words_of
from netcode.replication.fields import Field, fields_of

T = TypeVar("T")

RING = 128
"""Ticks of past states that both ends keep. It must cover a late snapshot and that snapshot's oldest baseline."""

MAX_AGE = 31  # in snapshots: of a baseline, and of a late snapshot that is still read
NEVER = -(1 << 62)


class Stream(NamedTuple):
    """The recent states of one table."""

    fields: Table[Field]
    states: Array  # [tick % RING, slot] -> row of words
    ticks: Array  # [tick % RING, slot] -> the tick which that row is from
    blank: Array  # a row of zeros


def new_stream(declaration: type[T], slots: int) -> tuple[Stream, Table[T]]:
    """Returns a stream, and a view of its states as records."""
    records = sparse_table(declaration, RING, slots)
    return stream_of(records, fields_of(cast(Any, declaration))), records


def stream_of(records: Table[T], fields: Table[Field]) -> Stream:
    """A stream whose states are `records`, which are indexed by [tick % RING, slot]."""
    states = words_of(records)
    return Stream(fields, states, np.full(states.shape[:2], NEVER, np.int64), np.zeros(len(fields), np.int64))
