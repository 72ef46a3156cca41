"""Entity replication: each row is delta-coded against its baseline, the newest version that the client has acked.

The sender keeps one ring of past states for all clients, and for each client only which entities were sent when.
"""

from typing import NamedTuple

import numpy as np

from netcode.jit.decorators import checked_kernel, kernel
from netcode.jit.records import Array
from netcode.replication.bits import bit_length, overran, read_bits, write_bits
from netcode.replication.delta import read_row, write_row
from netcode.replication.entities import MAX_AGE, NEVER, RING, Stream

_AGE_BITS = MAX_AGE.bit_length()
_MASK_BITS = 62


class AckState(NamedTuple):
    """What one client has been sent of one stream, and has acknowledged, by slot."""

    sent_mask: Array  # bit n: this entity was in the nth snapshot before the newest
    acknowledged: Array  # the tick of its baseline: the newest that is known to have arrived


def new_ack_state(sent_mask: Array) -> AckState:
    """Clear `sent_mask` and use it in place, so that the caller can share it."""
    sent_mask[:] = 0
    return AckState(sent_mask, np.full(len(sent_mask), NEVER, np.int64))


@kernel
def age_ack_state(ack_state: AckState, snapshots: int) -> None:
    """Shift the sent masks, because the newest snapshot has advanced by `snapshots`."""
    snapshots = min(snapshots, _MASK_BITS)
    for slot in range(len(ack_state.sent_mask)):
        ack_state.sent_mask[slot] = (ack_state.sent_mask[slot] & ((1 << (_MASK_BITS - snapshots)) - 1)) << snapshots


@kernel
def acknowledge(ack_state: AckState, arrived: int, newest: int, interval: int) -> None:
    """Advance the baselines. Bit n of `arrived` means that the client has the nth snapshot before tick `newest`."""
    for slot in range(len(ack_state.sent_mask)):
        acked = ack_state.sent_mask[slot] & arrived
        if acked:
            tick = newest - interval * (bit_length(acked & -acked) - 1)
            ack_state.acknowledged[slot] = max(ack_state.acknowledged[slot], tick)


@checked_kernel
def write_entities(
    buffer: Array, cursor: int, limit: int, stream: Stream, ack_state: AckState, order: Array, tick: int, interval: int
) -> int:
    """Write the slots in `order` until the cursor would pass `limit`. Returns the new cursor."""
    slot_bits, last_age = bit_length(len(ack_state.sent_mask) - 1), 0
    for slot in order:
        baseline_tick = ack_state.acknowledged[slot]
        age = (tick - baseline_tick) // interval if tick - baseline_tick <= MAX_AGE * interval else 0
        end = write_bits(buffer, cursor, slot << 1 | 1, slot_bits + 1)
        # Most entities were last acknowledged together, so an age is written only when it changes.
        end = write_bits(buffer, end, 0, 1) if age == last_age else write_bits(buffer, end, age << 1 | 1, _AGE_BITS + 1)
        baseline = stream.states[baseline_tick % RING, slot] if age else stream.blank
        end = write_row(buffer, end, stream.fields, stream.states[tick % RING, slot], baseline)
        if end >= limit:
            break
        cursor, last_age = end, age
        ack_state.sent_mask[slot] |= 1
    return write_bits(buffer, cursor, 0, 1)


@checked_kernel
def read_entities(
    buffer: Array, cursor: int, stream: Stream, ack_state: AckState, tick: int, lateness: int, interval: int
) -> int:
    """Read a snapshot that is `lateness` snapshots behind the newest. Returns the new cursor; -1 if it is damaged."""
    slots, age = len(ack_state.sent_mask), 0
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
        ack_state.sent_mask[slot] |= 1 << lateness
        more, cursor = read_bits(buffer, cursor, 1)
    return cursor
