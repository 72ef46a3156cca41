"""A cache of one tick's coded rows. Clients with a like ping have the same baselines, so they can share each code."""

from typing import Annotated, NamedTuple

from netcode.jit.decorators import inline
from netcode.jit.records import Array, ArrayLayout, Table, new_row, sparse_table
from netcode.replication.delta import write_row
from netcode.replication.entities import MAX_AGE, NEVER, RING, Stream

_BYTES = 1 << 20
_FULL = 8 * _BYTES // 2  # bits. The other half has room for any row


class CodedRow:
    filling: int  # of the store. It is there only if this is the present one
    start: int  # in bits
    end: int


class RowStore:
    """The codes, end to end. It starts again in each tick, and when it is full."""

    tick: int
    filling: int  # counts those starts
    used: int
    data: Annotated[Array, ArrayLayout("u1", (_BYTES,))]


class RowCache(NamedTuple):
    """A state must not change once it has been written through the cache."""

    rows: Table[CodedRow]  # [stream's number, the baseline's age, slot]
    store: RowStore


def new_row_cache(streams: int, slots: int) -> RowCache:
    return RowCache(sparse_table(CodedRow, streams, MAX_AGE + 1, slots), new_row(RowStore, tick=NEVER))


@inline
def coded_row(cache: RowCache, number: int, stream: Stream, slot: int, tick: int, age: int, interval: int) -> CodedRow:
    """The code of a state against the one that is `age` snapshots older or, for age 0, against a row of zeros."""
    coded, store = cache.rows[number, age, slot], cache.store
    if store.tick != tick or store.used > _FULL:
        store.tick, store.filling, store.used = tick, store.filling + 1, 0
    if coded.filling != store.filling:
        baseline = stream.states[(tick - age * interval) % RING, slot] if age else stream.blank
        coded.filling, coded.start = store.filling, store.used
        coded.end = write_row(store.data[:], store.used, stream.fields, stream.states[tick % RING, slot], baseline)
        store.used = coded.end
    return coded
