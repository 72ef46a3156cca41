"""A table from one sample to the next: only the rows that differ from a guess, each in the delta codec.

The guess is that a row goes on as it was going. Both ends start from zeros, so a run's first sample is a keyframe.
"""

from typing import NamedTuple

from netcode.jit.decorators import checked_kernel, inline, kernel
from netcode.jit.records import Array, Table
from netcode.replication.bits import bit_length, overran, read_bits, write_bits
from netcode.replication.delta import Field, read_row, write_row

NO_SOURCE = -1


class Trait:
    low: int
    high: int
    pace: int  # a change up to this size is expected to happen again


class RowRun(NamedTuple):
    """What both ends of a series of samples know."""

    fields: Table[Field]
    traits: Table[Trait]
    rows: Array  # [slot, field], in the last sample
    guesses: Array  # the same, for the next
    row: Array  # scratch


class ColumnSource:
    """Where one of this release's fields comes from, in rows that another release may have written."""

    index: int  # NO_SOURCE if they lack it
    scale: float
    first_code: int  # where its values are looked up; NO_SOURCE for a plain number
    low: int
    high: int


@inline
def _accept(run: RowRun, slot: int) -> None:
    for index in range(len(run.row)):
        value = run.row[index]
        change = value - run.rows[slot, index]
        run.rows[slot, index] = value
        run.guesses[slot, index] = value + change if abs(change) <= run.traits[index].pace else value


@kernel
def write_sample(buffer: Array, cursor: int, run: RowRun, rows: Array) -> int:
    slot_bits = bit_length(len(run.rows) - 1)
    for slot in range(len(run.rows)):
        surprise = motion = 0
        for index in range(len(run.row)):
            surprise |= rows[slot, index] ^ run.guesses[slot, index]
            motion |= rows[slot, index] ^ run.rows[slot, index]
        if surprise or motion:
            for index in range(len(run.row)):
                run.row[index] = min(max(rows[slot, index], run.traits[index].low), run.traits[index].high)
            if surprise:
                cursor = write_bits(buffer, cursor, slot << 1 | 1, slot_bits + 1)
                cursor = write_row(buffer, cursor, run.fields, run.row, run.guesses[slot])
            _accept(run, slot)
    return write_bits(buffer, cursor, 0, 1)


@inline
def _next_slot(buffer: Array, cursor: int, slots: int) -> tuple[int, int]:
    """-1 after the last."""
    more, cursor = read_bits(buffer, cursor, 1)
    return read_bits(buffer, cursor, bit_length(slots - 1)) if more else (-1, cursor)


@checked_kernel
def read_sample(buffer: Array, cursor: int, run: RowRun) -> int:
    """Returns the new cursor, or -1 if the sample is damaged."""
    named, cursor = _next_slot(buffer, cursor, len(run.rows))
    for slot in range(len(run.rows)):
        if slot == named:
            cursor = read_row(buffer, cursor, run.fields, run.row, run.guesses[slot])
            named, cursor = _next_slot(buffer, cursor, len(run.rows))
            _accept(run, slot)
            continue
        motion = 0
        for index in range(len(run.row)):
            run.row[index] = run.guesses[slot, index]
            motion |= run.row[index] ^ run.rows[slot, index]
        if motion:
            _accept(run, slot)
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
