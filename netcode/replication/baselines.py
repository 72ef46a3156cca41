"""Entity replication: each row is delta-coded against its baseline, the newest version that the client has acked.

The sender keeps one ring of past states for all clients. For each client it keeps only a **sent mask** for each entity,
whose bit n says that the entity was in the nth snapshot before the newest. The transport gives a like mask of the
snapshots that have arrived, so the baseline's age is the lowest bit that both masks have.
"""

from netcode.jit.decorators import checked_kernel, inline
from netcode.jit.intrinsics import lowest_bit
from netcode.jit.records import Array
from netcode.replication.bits import bit_length, copy_bits, overran, read_bits, write_bits
from netcode.replication.delta import read_row
from netcode.replication.entities import MAX_AGE, RING, Stream
from netcode.replication.row_cache import RowCache, coded_row

MASK_BITS = 62
_AGE_BITS = MAX_AGE.bit_length()
_USABLE = (1 << MAX_AGE + 1) - 2  # the ages from 1 to MAX_AGE, as a mask


@inline
def age_masks(sent_masks: Array, snapshots: int) -> None:
    """Shift them, because the newest snapshot has advanced by `snapshots`."""
    snapshots = min(snapshots, MASK_BITS)
    for slot in range(len(sent_masks)):
        sent_masks[slot] = (sent_masks[slot] & ((1 << (MASK_BITS - snapshots)) - 1)) << snapshots


@inline
def baseline_age(sent_mask: int, acked: int) -> int:
    """In snapshots; 0 if the entity has no baseline. Bit 0 of both masks is the snapshot that is being written."""
    known = sent_mask & acked & _USABLE
    return lowest_bit(known) if known else 0


@checked_kernel
def write_entities(
    buffer: Array,
    cursor: int,
    limit: int,
    stream: Stream,
    sent_masks: Array,
    acked: int,
    order: Array,
    tick: int,
    interval: int,
    cache: RowCache,
    number: int,
) -> int:
    """Write the slots in `order` until the cursor would pass `limit`. Returns the new cursor.

    `number` tells this stream from the others that share the `cache`.
    """
    slot_bits, last_age = bit_length(len(sent_masks) - 1), 0
    for slot in order:
        age = baseline_age(sent_masks[slot], acked)
        head, width = slot << 1 | 1, slot_bits + 2
        if age != last_age:  # most entities were last acknowledged together, so an age is written only if it changes
            head, width = head | (age << 1 | 1) << slot_bits + 1, width + _AGE_BITS
        row = coded_row(cache, number, stream, slot, tick, age, interval)
        if cursor + width + row.end - row.start >= limit:
            break
        cursor = write_bits(buffer, cursor, head, width)
        cursor, last_age = copy_bits(buffer, cursor, cache.store.data[:], row.start, row.end - row.start), age
        sent_masks[slot] |= 1
    return write_bits(buffer, cursor, 0, 1)


@checked_kernel
def read_entities(
    buffer: Array, cursor: int, stream: Stream, sent_masks: Array, tick: int, lateness: int, interval: int
) -> int:
    """Read a snapshot that is `lateness` snapshots behind the newest. Returns the new cursor; -1 if it is damaged."""
    slots, age = len(sent_masks), 0
    more, cursor = read_bits(buffer, cursor, 1)
    while more:
        slot, cursor = read_bits(buffer, cursor, bit_length(slots - 1))
        new_age, cursor = read_bits(buffer, cursor, 1)
        if new_age:
            age, cursor = read_bits(buffer, cursor, _AGE_BITS)
        baseline_tick = tick - age * interval
        if slot >= slots or (age and stream.ticks[baseline_tick % RING, slot] != baseline_tick):
            return -1
        baseline = stream.states[baseline_tick % RING, slot] if age else stream.blank
        cursor = read_row(buffer, cursor, stream.fields, stream.states[tick % RING, slot], baseline)
        if overran(buffer, cursor):
            return -1
        stream.ticks[tick % RING, slot] = tick
        sent_masks[slot] |= 1 << lateness
        more, cursor = read_bits(buffer, cursor, 1)
    return cursor
