"""Delta compression for replays: a sample holds only the rows that differ from their prediction.

A row is predicted to go on changing as it last did. Both ends start from zeros, so the first sample is a keyframe.
"""

from typing import NamedTuple

from netcode.jit.decorators import checked_kernel, inline, kernel
from netcode.jit.records import Array, Table
from netcode.replication.bits import bit_length, overran, read_bits, write_bits
from netcode.replication.delta import read_row, write_row
from netcode.replication.fields import Field

NO_SOURCE = -1


class ColumnLimits:
    """A column's bounds, and how it is predicted."""

    low: int
    high: int
    pace: int  # a change up to this size is expected to happen again


class CodecState(NamedTuple):
    """The state that the encoder and the decoder both keep from one sample to the next."""

    fields: Table[Field]
    limits: Table[ColumnLimits]
    rows: Array  # [slot, field], in the last sample
    predicted: Array  # the same, as predicted for the next
    row: Array  # scratch


class ColumnSource:
    """Where one of this release's fields comes from, in rows that another release may have written."""

    index: int  # NO_SOURCE if they lack it
    scale: float
    first_code: int  # where its values are looked up; NO_SOURCE for a plain number
    low: int
    high: int


@inline
def _accept(state: CodecState, slot: int) -> None:
    for index in range(len(state.row)):
        value = state.row[index]
        change = value - state.rows[slot, index]
        state.rows[slot, index] = value
        state.predicted[slot, index] = value + change if abs(change) <= state.limits[index].pace else value


@kernel
def write_sample(buffer: Array, cursor: int, state: CodecState, rows: Array) -> int:
    slot_bits = bit_length(len(state.rows) - 1)
    for slot in range(len(state.rows)):
        mispredicted = motion = 0
        for index in range(len(state.row)):
            mispredicted |= rows[slot, index] ^ state.predicted[slot, index]
            motion |= rows[slot, index] ^ state.rows[slot, index]
        if mispredicted or motion:
            for index in range(len(state.row)):
                state.row[index] = min(max(rows[slot, index], state.limits[index].low), state.limits[index].high)
            if mispredicted:
                cursor = write_bits(buffer, cursor, slot << 1 | 1, slot_bits + 1)
                cursor = write_row(buffer, cursor, state.fields, state.row, state.predicted[slot])
            _accept(state, slot)
    return write_bits(buffer, cursor, 0, 1)


@inline
def _next_slot(buffer: Array, cursor: int, slots: int) -> tuple[int, int]:
    """Read the next changed slot, or -1 after the last, and return it with the new cursor."""
    more, cursor = read_bits(buffer, cursor, 1)
    return read_bits(buffer, cursor, bit_length(slots - 1)) if more else (-1, cursor)


@checked_kernel
def read_sample(buffer: Array, cursor: int, state: CodecState) -> int:
    """Returns the new cursor, or -1 if the sample is damaged."""
    named, cursor = _next_slot(buffer, cursor, len(state.rows))
    for slot in range(len(state.rows)):
        if slot == named:
            cursor = read_row(buffer, cursor, state.fields, state.row, state.predicted[slot])
            named, cursor = _next_slot(buffer, cursor, len(state.rows))
            _accept(state, slot)
            continue
        motion = 0
        for index in range(len(state.row)):
            state.row[index] = state.predicted[slot, index]
            motion |= state.row[index] ^ state.rows[slot, index]
        if motion:
            _accept(state, slot)
    return -1 if named >= 0 or overran(buffer, cursor) else cursor


@checked_kernel
def translate(rows: Array, stored: Array, sources: Table[ColumnSource], codes: Array) -> None:
    """Fill `rows` from `stored`. Whatever that holds, every value comes out within its field's bounds."""
    for slot in range(min(len(rows), len(stored))):
        for index in range(len(sources)):
            source = sources[index]
            value = 0 if source.index == NO_SOURCE else stored[slot, source.index]
            if source.first_code != NO_SOURCE:
                value = codes[source.first_code + value]
            elif source.scale != 1.0:
                value = round(value * source.scale)
            rows[slot, index] = min(max(value, source.low), source.high)
